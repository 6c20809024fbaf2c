//! Light sources.

use super::texture::TextureMap;
use crate::base::Rgb;
use glam::DVec3;

/// Where a light is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightSource {
    Point(DVec3),
    /// Infinitely far away; the unit vector points toward the light.
    Direction(DVec3),
}

/// What turns a point light into a slide projector.
#[derive(Clone, Debug, PartialEq)]
pub struct Projector {
    pub target: DVec3,
    pub up: DVec3,
    /// Degrees across the slide's width.
    pub apex: f64,
    pub slide: TextureMap,
}

/// A lamp.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    pub source: LightSource,
    /// Il.
    pub color: Rgb,
    /// Il is divided by 1 + falloff·d².
    pub falloff: f32,
    pub projector: Option<Projector>,
}

impl Light {
    pub fn new(source: LightSource, color: Rgb) -> Self {
        Self { source, color, falloff: 0.0, projector: None }
    }

    /// L, and the distance to the light along it.
    #[inline]
    pub fn direction_and_distance(&self, point: DVec3) -> (DVec3, f64) {
        match self.source {
            LightSource::Point(position) => (position - point).normalize_and_length(),
            LightSource::Direction(direction) => (direction, f64::INFINITY),
        }
    }
}
