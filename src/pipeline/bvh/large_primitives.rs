//! A short cut past the hierarchy. Most scenes are a floor and a ball or two, round a crowd of small triangles that most
//! rays miss. A packet tries the few large pieces outright, and searches the boxes only if it comes near the crowd.

use super::{primitives::BvhPrimitive, ray_packet::RayPacket, simd_vector::SimdVec3};
use crate::scene::Bounds;
use fearless_simd::{f64x8, prelude::*};
use glam::{DVec3, Vec3};

/// So few pieces are tried sooner than their boxes are.
const MAX_LARGE_PRIMITIVES: usize = 8;
/// Rays that go all ways share no boxes. Together they can still try this many pieces sooner than each searches alone.
const MAX_SMALL_SCENE_PRIMITIVES: usize = 64;
/// A piece is large if its box is this much of the scene's radius across.
const MIN_LARGE_DIAGONAL: f32 = 0.1;
/// The crowd's ball is widened by this much of the scene's radius, which is far more than its `f32` boxes lose.
const MARGIN: f64 = 1e-4;

/// See the module. Its lists are in the order of their polygons.
pub struct LargePrimitives {
    pub list: Vec<BvhPrimitive>,
    /// Round all the other pieces, if there are any.
    pub sphere_around_rest: Option<BoundingSphere>,
    /// Every piece, if the scene is small.
    pub whole_scene: Option<Vec<BvhPrimitive>>,
}

/// Relative to the scene's centre.
pub struct BoundingSphere {
    center: DVec3,
    radius: f64,
}

impl LargePrimitives {
    /// The `boxes` of the pieces are in units of the scene's `radius`.
    pub fn new(pieces: &[BvhPrimitive], boxes: &[[Vec3; 2]], radius: f64) -> Self {
        let is_large = |[min, max]: &[Vec3; 2]| {
            boxes.len() <= MAX_LARGE_PRIMITIVES || min.distance_squared(*max) > MIN_LARGE_DIAGONAL * MIN_LARGE_DIAGONAL
        };
        let are_few = boxes.iter().filter(|corners| is_large(corners)).nth(MAX_LARGE_PRIMITIVES).is_none();
        let is_loose = |corners| are_few && is_large(corners);
        let loose = pieces.iter().zip(boxes).filter(|(_, corners)| is_loose(corners)).map(|(piece, _)| piece.clone());
        let crowd = boxes.iter().filter(|corners| !is_loose(corners)).map(|corners| corners.map(Vec3::as_dvec3));
        let center = Bounds::around(crowd.clone().flatten()).center();
        let farthest = crowd.map(|[min, max]| (center - min).max(max - center).length_squared()).reduce(f64::max);
        let ball =
            |squared: f64| BoundingSphere { center: center * radius, radius: (squared.sqrt() + MARGIN) * radius };
        Self {
            list: loose.collect(),
            sphere_around_rest: farthest.map(ball),
            whole_scene: (pieces.len() <= MAX_SMALL_SCENE_PRIMITIVES).then(|| pieces.to_vec()),
        }
    }
}

impl BoundingSphere {
    /// A bit for each ray that is inside it somewhere short of `reach`.
    #[inline(always)]
    pub fn intersected_lanes<S: Simd>(&self, rays: &RayPacket<S>, reach: f64x8<S>) -> u8 {
        let origin = rays.origin - SimdVec3::splat(reach.simd, self.center.into());
        let closest = origin + rays.direction.scaled((-origin.dot(rays.direction)).max(rays.t_min).min(reach));
        closest.dot(closest).simd_le(self.radius * self.radius).to_bitmask() as u8
    }
}
