//! The panels that belong to no one algorithm.

pub mod buffers;
pub mod rays;
pub mod steps;
pub mod textures;
