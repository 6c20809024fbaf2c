//! Doing an exercise or an assignment: its statement, its blanks, and the marking of each stage.

pub mod action;
mod answer_panel;
pub mod attempt_list;
mod blank_choices;
pub mod choose_attempt;
pub mod code_exercise_panel;
pub mod exercise_screen;
pub mod handler;
pub mod replay_panel;
mod second_try;
pub mod state;
mod statement_panel;
mod symbol_list;
mod task_list;
mod typing_bar;
mod withheld_controls;
mod worked_solution;
