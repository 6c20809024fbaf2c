//! Casting rays at a scene.

use crate::scene::{Geometry, PolygonIx, Ray};
use std::sync::Arc;

/// Finds what a ray meets by trying every convex polygon.
pub struct Caster(Arc<Geometry>);

/// Where a ray meets a polygon.
pub struct Hit {
    pub distance: f64,
    pub polygon: PolygonIx,
}

impl Caster {
    pub fn faceted(geometry: &Arc<Geometry>) -> Self {
        Self(Arc::clone(geometry))
    }

    pub fn nearest(&self, ray: &Ray, limit: f64) -> Option<Hit> {
        let g = &self.0;
        let hits = g.indices().filter_map(|polygon| {
            let (plane, corners) = (g.plane(polygon), g.corners_of(polygon));
            let distance =
                (plane.offset - plane.normal.dot(ray.origin - g.bounds.center())) / plane.normal.dot(ray.direction);
            let inside = (0..corners.len()).all(|k| {
                let (a, b) = (g.position(corners[k]), g.position(corners[(k + 1) % corners.len()]));
                (b - a).cross(ray.at(distance) - a).dot(plane.normal) >= 0.0
            });
            (distance > 0.0 && distance < limit && inside).then_some(Hit { distance, polygon })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
