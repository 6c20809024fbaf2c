//! The panels about textures: their three spaces, interpolation, the projector and cube maps.

pub mod coordinates;
pub mod cube;
pub mod normals;
pub mod projector;
mod reader;
pub mod sheet;
pub mod span;
pub mod surface;
#[cfg(test)]
mod tests;
pub mod texel;

use reader::Reader;
