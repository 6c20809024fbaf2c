//! The exact rules that every rasteriser shares: clipping, snapping, edge stepping and depth.
//!
//! All of them are integer rules, which is why the algorithms agree to the last pixel.

pub mod clip;
pub mod depth;
pub mod edge_stepping;
pub mod projection;
pub mod screen_polygon;

pub use depth::{Depth, DepthPlane, DepthRule, Fragment};
pub use edge_stepping::{Edge, SubpixelPoint};
pub use projection::Screen;
pub use screen_polygon::{ScreenPolygon, Span};
