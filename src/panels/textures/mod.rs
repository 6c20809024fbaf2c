//! The panels about textures: texture and surface space, interpolation along a span, the projector and cube maps.

pub mod coordinate_error;
mod coordinate_reader;
pub mod cube_map;
pub mod normal_length;
pub mod projector;
pub mod span_interpolation;
pub mod surface_space;
#[cfg(test)]
mod tests;
pub mod texel_lookup;
pub mod texture_space;

use coordinate_reader::CoordinateReader;
