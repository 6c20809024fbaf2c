//! TODO: say what this folder holds.

pub mod answer_attempts;
mod direction_dial;
mod handler;
mod question_card;
pub mod stop_panel;
pub mod stop_text;
pub mod text_page;
