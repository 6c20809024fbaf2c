//! TODO: say what this folder holds.

pub mod autosave;
pub mod conventions_dialog;
pub mod recent_document;
mod recents_dialog;
pub mod share_dialog;
pub mod state;
