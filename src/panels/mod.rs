//! The panels that belong to no one algorithm.

pub mod buffers;
pub mod compare;
pub mod lighting;
pub mod rays;
pub mod row;
pub mod steps;
pub mod studies;
pub mod textures;
pub mod world;
