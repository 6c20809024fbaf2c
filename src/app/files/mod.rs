//! TODO: say what this folder holds.

pub mod action;
mod dropped_files;
mod handler;
mod path_dialog;
