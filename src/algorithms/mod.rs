//! The textbook algorithms, one folder each: the loop, its pseudocode, and its exhibits.
//!
//! Algorithms do not import each other. [`scan`] holds what the rasterisers have in common, and [`figure`] what
//! those that work on a drawing have.

pub mod bvh;
pub mod clipping;
pub mod constant_z;
pub mod curves;
pub mod edge_function;
pub mod figure;
pub mod interval;
pub mod lines;
pub mod one_depth;
pub mod own;
pub mod pathtrace;
pub mod radiosity;
pub mod raytrace;
pub mod scan;
pub mod scanline;
pub mod transforms;
pub mod zbuffer;
