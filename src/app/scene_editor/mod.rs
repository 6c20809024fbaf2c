//! TODO: say what this folder holds.

pub mod objects_section;
mod vertices_dialog;
