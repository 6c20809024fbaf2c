//! The open document: opening, editing, undo and the list of recent documents.

pub mod action;
pub mod conventions_dialog;
pub mod edit;
pub mod handler;
pub mod open;
pub mod recent_document;
pub mod recents_dialog;
pub mod revise;
pub mod state;
pub mod thumbnail;
