//! Axis-aligned bounding boxes.

use glam::{BVec3, DVec3};

/// The smallest axis-aligned box around some points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    /// Returns the box around `points`, or the box from −1 to 1 if there are none.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let (min, max) = points.into_iter().fold((DVec3::MAX, DVec3::MIN), |(min, max), p| (min.min(p), max.max(p)));
        if min.x <= max.x { Self { min, max } } else { Self { min: DVec3::NEG_ONE, max: DVec3::ONE } }
    }

    pub fn center(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// Returns half the diagonal, which serves as the scale of a scene. It is never zero.
    pub fn radius(&self) -> f64 {
        let radius = self.min.distance(self.max) / 2.0;
        if radius > 1e-30 { radius } else { 1.0 }
    }

    /// Corner `i` takes x, y and z from `max` where bits 0, 1 and 2 of `i` are set.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|i| DVec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }
}
