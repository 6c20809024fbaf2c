//! TODO: say what this folder holds.

mod handler;
mod outline_dialog;
pub mod state;
pub mod stop_editor_panel;
