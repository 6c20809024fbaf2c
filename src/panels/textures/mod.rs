//! The panels about textures: texture and surface space, interpolation along a span, the projector and cube maps.

pub mod coordinate_error;
pub mod cube_map;
pub mod normal_length;
pub mod projector;
mod read_rasterised_uv;
pub mod span_geometry;
pub mod span_interpolation;
#[cfg(test)]
mod tests;
pub mod texel_close_up;
pub mod texel_lookup;
pub mod texture_space;
pub mod uv_on_face;

use read_rasterised_uv::CoordinateReader;
