//! TODO: say what this folder holds.

pub mod code_section;
