//! TODO: say what this folder holds.

mod courses_page;
mod exercises_page;
mod index_dialog;
mod welcome_page;
