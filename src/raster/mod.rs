//! The exact rules that every rasteriser shares: clipping, snapping, edge stepping and depth.
//!
//! All of them are integer rules, which is why the algorithms agree to the last pixel.

pub mod clip;
pub mod depth;
pub mod edge;
pub mod polygon;
pub mod screen;

pub use depth::{Depth, DepthPlane, DepthRule, Fragment};
pub use edge::{Edge, Snapped};
pub use polygon::{ScreenPolygon, Span};
pub use screen::Screen;
