//! Texturing exercises: bilinear weights, perspective-correct and hyperbolic interpolation along a span, a projector,
//! and a cube map.

mod cube_map;
mod projector;
mod spans;
mod texels;

pub use cube_map::{cube_map, cube_map_setup};
pub use projector::{projector, projector_setup};
pub use spans::{hyperbolic, hyperbolic_setup, perspective, perspective_setup};
pub use texels::{texels, texels_setup};

/// The width of `builtin:mosaic` in texels.
const TEXELS: f64 = 8.0;
