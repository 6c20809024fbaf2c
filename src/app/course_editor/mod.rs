//! Writing a course of one's own: its stops, their text and questions, and handing it out.

pub mod action;
mod change_course;
pub mod create_course;
mod edit_draft;
pub mod handler;
pub mod outline_dialog;
mod question_fields;
pub mod saving;
pub mod state;
pub mod stop_editor_panel;
pub mod unkept_scenes;
pub mod unkept_scenes_dialog;
