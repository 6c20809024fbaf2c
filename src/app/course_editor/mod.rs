//! Writing a course of one's own: its stops, their text and questions, and handing it out.

pub mod action;
pub mod create_course;
mod edit_draft;
pub mod handler;
pub mod outline_dialog;
pub mod state;
pub mod stop_editor_panel;
