//! What the algorithms are built from: rasterisation, visibility, ray casting and shading.

pub mod bvh;
pub mod raster;
pub mod shading;
pub mod visibility;
