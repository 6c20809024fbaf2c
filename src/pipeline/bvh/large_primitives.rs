//! A short cut past the hierarchy. Most scenes have a floor and a sphere or two, with a mesh of small triangles that
//! most rays miss. So a packet tests the few large primitives directly, and traverses the hierarchy only if it enters
//! the bounding sphere of the rest.

use super::{primitives::BvhPrimitive, ray_packet::RayPacket, simd_vector::SimdVec3};
use crate::scene::Bounds;
use fearless_simd::{f64x8, prelude::*};
use glam::{DVec3, Vec3};

/// Up to this many primitives are quicker to test directly than through their boxes.
const MAX_LARGE_PRIMITIVES: usize = 8;
/// Incoherent rays share no boxes. Up to this many primitives, it is quicker for a packet to test them all than for
/// each ray to traverse the hierarchy alone.
const MAX_SMALL_SCENE_PRIMITIVES: usize = 64;
/// A primitive is large if the diagonal of its box exceeds this fraction of the scene's radius.
const MIN_LARGE_DIAGONAL: f32 = 0.1;
/// The bounding sphere is widened by this fraction of the scene's radius, which is far more than the rounding error of
/// the boxes.
const MARGIN: f64 = 1e-4;

/// The primitives that a packet tests directly. Both lists are in the order of their polygons.
pub struct LargePrimitives {
    pub list: Vec<BvhPrimitive>,
    /// A sphere round all the other primitives, if there are any.
    pub sphere_around_rest: Option<BoundingSphere>,
    /// Every primitive, if the scene is small.
    pub whole_scene: Option<Vec<BvhPrimitive>>,
}

/// A sphere whose position is relative to the scene's centre.
pub struct BoundingSphere {
    center: DVec3,
    radius: f64,
}

impl LargePrimitives {
    /// The `boxes` of the primitives are in units of the scene's `radius`.
    pub fn new(primitives: &[BvhPrimitive], boxes: &[[Vec3; 2]], radius: f64) -> Self {
        let is_large = |[min, max]: &[Vec3; 2]| {
            boxes.len() <= MAX_LARGE_PRIMITIVES || min.distance_squared(*max) > MIN_LARGE_DIAGONAL * MIN_LARGE_DIAGONAL
        };
        let are_few = boxes.iter().filter(|corners| is_large(corners)).nth(MAX_LARGE_PRIMITIVES).is_none();
        let is_listed = |corners| are_few && is_large(corners);
        let listed = primitives
            .iter()
            .zip(boxes)
            .filter(|(_, corners)| is_listed(corners))
            .map(|(primitive, _)| primitive.clone());
        let rest = boxes.iter().filter(|corners| !is_listed(corners)).map(|corners| corners.map(Vec3::as_dvec3));
        let center = Bounds::around(rest.clone().flatten()).center();
        let farthest = rest.map(|[min, max]| (center - min).max(max - center).length_squared()).reduce(f64::max);
        let sphere =
            |squared: f64| BoundingSphere { center: center * radius, radius: (squared.sqrt() + MARGIN) * radius };
        Self {
            list: listed.collect(),
            sphere_around_rest: farthest.map(sphere),
            whole_scene: (primitives.len() <= MAX_SMALL_SCENE_PRIMITIVES).then(|| primitives.to_vec()),
        }
    }
}

impl BoundingSphere {
    /// A bit for each ray that is inside the sphere somewhere before the distance `reach`.
    #[inline(always)]
    pub fn intersected_lanes<S: Simd>(&self, rays: &RayPacket<S>, reach: f64x8<S>) -> u8 {
        let origin = rays.origin - SimdVec3::splat(reach.simd, self.center.into());
        let closest = origin + rays.direction.scaled((-origin.dot(rays.direction)).max(rays.t_min).min(reach));
        closest.dot(closest).simd_le(self.radius * self.radius).to_bitmask() as u8
    }
}
