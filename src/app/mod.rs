//! The window. Panes read the state and ask for [`Action`]s, which are the only way that it changes.

mod action;
mod code_editor;
mod course_editor;
mod course_index;
mod cx;
mod dialog;
mod document;
mod exercise;
mod exhibits;
mod explore;
pub mod export;
mod files;
mod gradebook;
mod host;
mod keyboard_shortcuts;
mod lesson;
mod mystery;
mod offscreen;
pub mod platform;
mod playback;
mod preferences;
mod presenter;
mod rich_text;
mod routing;
mod scene_editor;
mod setup_controls;
mod state;
#[cfg(test)]
mod tests;
mod widgets;
mod window;

pub use action::Action;
pub use files::action::{ExportFormat, FileAction, PrintedSide};
pub use preferences::Preferences;
