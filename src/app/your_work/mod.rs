//! The page that shows everything that is stored here, saves it all as one file, restores it, and deletes it.

pub mod action;
pub mod backup_file;
mod gather;
pub mod handler;
mod relocation;
mod restore;
pub mod state;
mod stored_items;
pub mod your_work_dialog;
