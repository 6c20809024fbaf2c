//! The panels that belong to no one algorithm.

pub mod buffers;
pub mod bumps;
pub mod coding;
pub mod compare;
pub mod fates;
pub mod gouraud;
pub mod highlight;
pub mod journey;
pub mod lighting;
mod outside;
pub mod rays;
pub mod row;
pub mod scaling;
pub mod shadows;
pub mod steps;
pub mod studies;
#[cfg(test)]
mod tests;
pub mod textures;
#[cfg(test)]
mod truth_tests;
pub mod vectors;
pub mod world;
