//! Depth as an integer that is linear on the screen, and the test that compares two of them.

use super::edge_stepping::round;
use crate::{
    base::{Mistake, Mistakes, Pixel},
    scene::{Lens, PolygonIx},
    step::{SourceFile, this_source},
};
use glam::{DVec2, DVec3};

pub const SOURCE: SourceFile = this_source!("depth.rs");

/// A depth *key*, which is larger for nearer points. It is proportional to 1/w in perspective, and linear in z in a
/// parallel view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(pub i64);

impl Depth {
    pub const FARTHEST: Self = Self(i64::MIN);
    pub const NEAREST: Self = Self(i64::MAX);

    /// Steps to the next pixel: z ← z + Δz or, in perspective, 1/z ← 1/z + Δ(1/z).
    #[inline]
    pub fn step(&mut self, by: i64) -> Self {
        self.0 += by;
        *self
    }
}

/// The key of the nearest possible point. Gradients and screen coordinates fit in the remaining bits.
pub const KEY_RANGE: f64 = (1u64 << 42) as f64;

/// A polygon's depth over the whole screen. It is in integers, so stepping by `dx` and evaluating directly agree
/// exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthPlane {
    /// The key at pixel (0, 0).
    pub origin: i64,
    pub dx: i64,
    pub dy: i64,
}

impl DepthPlane {
    /// Rounds the plane `key = x·column + y·row + z` of a polygon whose vertices have keys `low..=high`.
    ///
    /// Snapping the vertices can make a sliver that is seen edge-on cover a pixel where its plane is far outside that
    /// range. So a gradient that would cross the whole range in under 1/16 of a pixel is flattened about `middle`,
    /// which gives a point of the polygon and its key.
    #[inline]
    pub fn new(exact: DVec3, [low, high]: [f64; 2], middle: impl FnOnce() -> (DVec2, f64)) -> Self {
        let steepness = exact.x.abs() + exact.y.abs();
        let allowed = 16.0 * (high - low).min(KEY_RANGE) + 1024.0;
        let plane = if steepness <= allowed {
            exact
        } else {
            let gradient = if steepness.is_finite() { exact.truncate() * (allowed / steepness) } else { DVec2::ZERO };
            let (point, key) = middle();
            gradient.extend(key - gradient.dot(point - 0.5))
        };
        Self { origin: round(plane.z), dx: round(plane.x), dy: round(plane.y) }
    }

    #[inline]
    pub fn at(&self, pixel: Pixel) -> Depth {
        Depth(self.origin.wrapping_add(self.dx * i64::from(pixel.x) + self.dy * i64::from(pixel.y)))
    }

    /// Returns the unrounded key at any point of the screen.
    pub fn key_at(&self, point: DVec2) -> f64 {
        self.origin as f64 + self.dx as f64 * (point.x - 0.5) + self.dy as f64 * (point.y - 0.5)
    }
}

/// The depth of one polygon at one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fragment {
    pub depth: Depth,
    /// The polygon, or `None` for the background.
    pub polygon: Option<PolygonIx>,
}

/// The conversion between depth keys and z in eye space, and the depth test.
#[derive(Clone, Copy, Debug)]
pub struct DepthRule {
    perspective: bool,
    /// The key is `scale` / w in perspective, and `scale` · (z + `farthest`) in a parallel view.
    scale: f64,
    farthest: f64,
    mistakes: Mistakes,
}

impl DepthRule {
    pub fn new(lens: &Lens, mistakes: Mistakes) -> Self {
        let [nearest, farthest] = lens.depth_range;
        let perspective = lens.perspective && !mistakes.contains(Mistake::LinearDepth);
        let scale = if perspective { KEY_RANGE * nearest } else { KEY_RANGE / (farthest - nearest) };
        Self { perspective, scale, farthest, mistakes }
    }

    /// Returns the unrounded key of a `z` in eye space.
    #[inline]
    pub fn key(&self, z: f64) -> f64 {
        if self.perspective { self.scale / -z } else { self.scale * (z + self.farthest) }
    }

    /// Returns the z in eye space of an unrounded key.
    #[inline]
    pub fn z_of_key(&self, key: f64) -> f64 {
        if self.perspective { -self.scale / key } else { key / self.scale - self.farthest }
    }

    /// Converts an unrounded key to the quantity that the pseudocode interpolates: z in a parallel view, and 1/z in
    /// perspective.
    pub fn interpolated(&self, key: f64) -> f64 {
        if self.perspective { -key / self.scale } else { self.z_of_key(key) }
    }

    /// Returns the z in eye space that the panels show for a key.
    #[inline]
    pub fn z(&self, depth: Depth) -> f64 {
        match depth {
            Depth::FARTHEST => f64::NEG_INFINITY,
            Depth::NEAREST => 0.0,
            Depth(key) => self.z_of_key(key as f64),
        }
    }

    /// Returns the keys of the plane `normal · p = offset` in eye space, as the change per column, the change per row
    /// and the key at pixel (0, 0).
    #[inline]
    pub fn plane(&self, lens: &Lens, normal: DVec3, offset: f64) -> DVec3 {
        let corner = 0.5 - lens.principal_point;
        let slope = DVec2::new(normal.x, normal.y * lens.upward) / lens.scale;
        if self.perspective {
            slope.extend(slope.dot(corner) - normal.z) * (self.scale / offset)
        } else {
            slope.extend(slope.dot(corner) - offset - self.farthest * normal.z) * (-self.scale / normal.z)
        }
    }

    /// Returns the fragment that a depth buffer is cleared to.
    pub fn cleared(&self) -> Fragment {
        let at_the_eye =
            self.mistakes.contains(Mistake::DepthClearedToZero) != self.mistakes.contains(Mistake::ReversedDepthTest);
        Fragment { depth: if at_the_eye { Depth::NEAREST } else { Depth::FARTHEST }, polygon: None }
    }

    /// Returns a polygon's fragment, at the precision with which depth is stored.
    #[inline]
    pub fn fragment(&self, polygon: PolygonIx, depth: Depth) -> Fragment {
        const FIVE_BITS: i64 = KEY_RANGE as i64 >> 5;
        let coarse = self.mistakes.contains(Mistake::FewDepthBits);
        let depth = if coarse { Depth(depth.0 & !(FIVE_BITS - 1) | (FIVE_BITS / 2)) } else { depth };
        Fragment { depth, polygon: Some(polygon) }
    }

    /// The depth test. A tie goes to the earlier polygon, in whatever order the two arrive.
    #[inline]
    pub fn nearer(&self, new: Fragment, old: Fragment) -> bool {
        if new.depth == old.depth {
            return new.polygon < old.polygon;
        }
        (new.depth > old.depth) != self.mistakes.contains(Mistake::ReversedDepthTest)
    }
}
