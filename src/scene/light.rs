//! Point lights, directional lights and projectors.

use super::texture::TextureMap;
use crate::base::Rgb;
use glam::DVec3;

/// Where a light is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightSource {
    Point(DVec3),
    /// A light that is infinitely far away. The unit vector points toward it.
    Direction(DVec3),
}

/// The slide and the aim that make a point light a projector.
#[derive(Clone, Debug, PartialEq)]
pub struct Projector {
    pub target: DVec3,
    pub up: DVec3,
    /// The angle across the slide's width, in degrees.
    pub apex: f64,
    pub slide: TextureMap,
}

/// A light of the scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    pub source: LightSource,
    /// The intensity Il.
    pub color: Rgb,
    /// Il is divided by 1 + falloff·d².
    pub falloff: f32,
    pub projector: Option<Projector>,
}

impl Light {
    pub fn new(source: LightSource, color: Rgb) -> Self {
        Self { source, color, falloff: 0.0, projector: None }
    }

    /// Returns L, the unit vector from a point toward the light, and the distance to the light.
    #[inline]
    pub fn direction_and_distance(&self, point: DVec3) -> (DVec3, f64) {
        match self.source {
            LightSource::Point(position) => (position - point).normalize_and_length(),
            LightSource::Direction(direction) => (direction, f64::INFINITY),
        }
    }
}
