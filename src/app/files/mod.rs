//! Asking for a path, and opening, saving, reloading and exporting files.

pub mod action;
pub mod ask_for_path;
mod dropped_files;
pub mod dropped_image_dialog;
pub mod export_format;
pub mod handler;
pub mod path_dialog;
pub mod purpose;
mod receive;
mod reload;
mod save_and_export;
pub mod state;
