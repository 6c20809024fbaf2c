//! TODO: say what this folder holds.

pub mod mystery_panel;
