//! TODO: say what this folder holds.

pub mod side_panel;
