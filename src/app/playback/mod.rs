//! TODO: say what this folder holds.

pub mod transport_bar;
