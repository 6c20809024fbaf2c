//! The graphical app.
//!
//! Every frame follows one cycle. The UI code reads the [`State`](state::State) and asks for
//! [`Action`](action::Action)s. Then [`App`](window::App) hands each action to the handler of its feature, which
//! changes the state.
//!
//! Each feature has a folder. In it, `state.rs` holds the feature's state, whose fields are private to the folder,
//! `action.rs` lists its actions, and `handler.rs` carries them out. The other files are mostly its panels and dialogs.

// The features.
mod code_editor;
mod course_editor;
mod course_index;
mod diagnosis;
mod document;
mod exercise;
mod explore;
mod files;
mod gradebook;
mod lesson;
mod mystery;
mod playback;
mod presenter;
mod revision;
mod scene_editor;
mod sharing;
mod storage;
mod your_work;

// What the features share.
mod action;
mod dialog;
mod exhibits;
pub mod export;
mod host;
mod keyboard_shortcuts;
mod offscreen;
pub mod platform;
mod preferences;
mod rich_text;
mod services;
mod setup_controls;
mod state;
mod ui_context;
mod undo_history;
mod widgets;
mod window;

#[cfg(test)]
mod tests;

pub use files::{
    action::FileAction,
    export_format::{ExportFormat, PrintedSide},
};
pub use lesson::action::LessonAction;
pub use playback::action::PlaybackAction;
pub use preferences::Preferences;
