//! TODO: say what this folder holds.

mod answer_panel;
pub mod code_exercise_panel;
pub mod exercise_screen;
mod handler;
pub mod state;
mod statement_panel;
