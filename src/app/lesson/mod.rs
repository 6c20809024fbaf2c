//! Going through a lesson: a stop's text, its question, and the record of what the student did there.

pub mod action;
mod direction_dial;
pub mod handler;
pub mod proofread;
pub mod question_card;
mod question_working;
pub mod record_progress;
pub mod state;
pub mod stop_body;
pub mod stop_controls;
pub mod stop_panel;
pub mod stop_text;
mod summary_page;
pub mod text_page;
