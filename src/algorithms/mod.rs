//! The textbook algorithms, one folder each: the loop, its pseudocode, and its exhibits.
//!
//! Algorithms do not import each other. [`scan`] holds what the rasterisers have in common, and [`figure`] what
//! those that work on a drawing have.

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
