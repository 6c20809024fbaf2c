//! Light sources.

use super::texture::Map;
use crate::base::Rgb;
use glam::DVec3;

/// Where a light is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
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
    pub slide: Map,
}

/// A lamp.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    pub source: Source,
    /// Il.
    pub color: Rgb,
    /// Il is divided by 1 + falloff·d².
    pub falloff: f32,
    pub projector: Option<Projector>,
}

impl Light {
    pub fn new(source: Source, color: Rgb) -> Self {
        Self { source, color, falloff: 0.0, projector: None }
    }

    /// L, and the distance to the light along it.
    #[inline]
    pub fn seen_from(&self, point: DVec3) -> (DVec3, f64) {
        match self.source {
            Source::Point(position) => (position - point).normalize_and_length(),
            Source::Direction(direction) => (direction, f64::INFINITY),
        }
    }
}
