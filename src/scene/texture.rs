//! Images, and the maps made from them.

use super::options::{Filter, Wrap};
use crate::base::Srgb8;
use glam::UVec3;
use std::sync::Arc;

/// Texels in one, two or three dimensions.
#[derive(Debug)]
pub struct Image {
    /// Width, height and depth.
    pub size: UVec3,
    /// Slice by slice, each with its top row first.
    pub texels: Vec<Srgb8>,
}

impl Image {
    pub fn new(size: UVec3, texels: Vec<Srgb8>) -> Self {
        Self { size, texels }
    }
}

/// An image with the rules for sampling it.
#[derive(Clone, Debug)]
pub struct Map {
    pub image: Arc<Image>,
    pub filter: Filter,
    pub wrap: Wrap,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image) && (self.filter, self.wrap) == (other.filter, other.wrap)
    }
}

/// Six images around the scene, in the order +x, −x, +y, −y, +z, −z.
#[derive(Clone, Debug)]
pub struct CubeMap {
    pub faces: [Arc<Image>; 6],
    pub filter: Filter,
}
