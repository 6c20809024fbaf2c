//! A short cut past the hierarchy. Most scenes are a floor and a ball or two, round a crowd of small triangles that most
//! rays miss. A packet tries the few large pieces outright, and searches the boxes only if it comes near the crowd.

use super::{lanes::Triple, packet::Packet, pieces::Piece};
use crate::scene::Bounds;
use fearless_simd::{f64x8, prelude::*};
use glam::{DVec3, Vec3};

/// So few pieces are tried sooner than their boxes are.
const FEW: usize = 8;
/// Rays that go all ways share no boxes. Together they can still try this many pieces sooner than each searches alone.
const SMALL: usize = 64;
/// A piece is large if its box is this much of the scene's radius across.
const LARGE: f32 = 0.1;
/// The crowd's ball is widened by this much of the scene's radius, which is far more than its `f32` boxes lose.
const MARGIN: f64 = 1e-4;

/// See the module. Its lists are in the order of their polygons.
pub struct Outskirts {
    pub loose: Vec<Piece>,
    /// Round all the other pieces, if there are any.
    pub crowd: Option<Ball>,
    /// Every piece, if the scene is small.
    pub all: Option<Vec<Piece>>,
}

/// Relative to the scene's centre.
pub struct Ball {
    center: DVec3,
    radius: f64,
}

impl Outskirts {
    /// The `boxes` of the pieces are in units of the scene's `radius`.
    pub fn new(pieces: &[Piece], boxes: &[[Vec3; 2]], radius: f64) -> Self {
        let is_large = |[min, max]: &[Vec3; 2]| boxes.len() <= FEW || min.distance_squared(*max) > LARGE * LARGE;
        let are_few = boxes.iter().filter(|corners| is_large(corners)).nth(FEW).is_none();
        let is_loose = |corners| are_few && is_large(corners);
        let loose = pieces.iter().zip(boxes).filter(|(_, corners)| is_loose(corners)).map(|(piece, _)| piece.clone());
        let crowd = boxes.iter().filter(|corners| !is_loose(corners)).map(|corners| corners.map(Vec3::as_dvec3));
        let center = Bounds::around(crowd.clone().flatten()).center();
        let farthest = crowd.map(|[min, max]| (center - min).max(max - center).length_squared()).reduce(f64::max);
        let ball = |squared: f64| Ball { center: center * radius, radius: (squared.sqrt() + MARGIN) * radius };
        Self {
            loose: loose.collect(),
            crowd: farthest.map(ball),
            all: (pieces.len() <= SMALL).then(|| pieces.to_vec()),
        }
    }
}

impl Ball {
    /// A bit for each ray that is inside it somewhere short of `reach`.
    #[inline(always)]
    pub fn crossed<S: Simd>(&self, rays: &Packet<S>, reach: f64x8<S>) -> u8 {
        let origin = rays.origin - Triple::splat(reach.simd, self.center.into());
        let closest = origin + rays.direction.times((-origin.dot(rays.direction)).max(rays.after).min(reach));
        closest.dot(closest).simd_le(self.radius * self.radius).to_bitmask() as u8
    }
}
