//! The textbook algorithms, one folder each: the loop, its pseudocode, and its exhibits.
//!
//! Algorithms do not import each other. [`scan`] holds what the rasterisers have in common.

pub mod constant_z;
pub mod edge_function;
pub mod interval;
pub mod one_depth;
pub mod own;
pub mod radiosity;
pub mod raytrace;
pub mod scan;
pub mod scanline;
pub mod zbuffer;
