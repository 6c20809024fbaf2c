//! TODO: say what this folder holds.

pub mod active_tables;
pub mod edge_chains;
