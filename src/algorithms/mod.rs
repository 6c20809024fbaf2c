//! The textbook algorithms, one to a folder. Each folder holds the loop with its lines of pseudocode, and the panels
//! that belong to that algorithm alone.
//!
//! Algorithms do not import each other. What the rasterisers share is in [`raster_common`], and what the
//! two-dimensional algorithms share is in [`drawing_common`].

pub mod bezier;
pub mod bvh;
pub mod clipping;
pub mod constant_z_texturing;
pub mod drawing_common;
pub mod edge_function;
pub mod interval_scanline;
pub mod line_drawing;
pub mod pathtrace;
pub mod radiosity;
pub mod raster_common;
pub mod raytrace;
pub mod scanline;
pub mod single_depth_zbuffer;
pub mod student_code;
pub mod transforms;
pub mod zbuffer;
