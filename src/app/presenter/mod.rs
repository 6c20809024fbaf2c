//! Giving a lecture: the clicker, a stop's beats, the speaker's notes, the pen and the spotlight.

pub mod action;
mod beats;
pub mod click_history;
pub mod clicker;
pub mod handler;
pub mod ink;
pub mod ink_overlay;
pub mod lecture_banner;
pub mod speaker_notes;
pub mod spotlight_overlay;
pub mod state;
