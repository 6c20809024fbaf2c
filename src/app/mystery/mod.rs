//! The mystery: a picture is rendered with a hidden mistake, and the student must name it.

pub mod action;
pub mod handler;
pub mod mystery_panel;
pub mod state;
