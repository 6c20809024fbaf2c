//! The exact rules that every rasteriser shares: clipping, snapping, edge stepping and depth.
//!
//! They are all computed in integers, which is why the algorithms agree on every pixel.

pub mod clip;
pub mod depth;
pub mod edge_stepping;
pub mod projection;
pub mod screen_polygon;

pub use depth::{Depth, DepthPlane, DepthRule, Fragment};
pub use edge_stepping::{Edge, FillRule, SubpixelPoint};
pub use projection::Screen;
pub use screen_polygon::{ScreenPolygon, Span};
