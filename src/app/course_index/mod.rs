//! The dialog that leads to everything there is to open: lessons, exercises, courses and the glossary.

pub mod action;
mod chapter_columns;
pub mod courses_page;
mod exercises_page;
mod glossary_page;
pub mod handler;
pub mod index_dialog;
mod lessons_page;
mod search_results;
pub mod state;
mod welcome_page;
