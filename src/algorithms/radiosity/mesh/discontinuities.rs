//! The lines along which other polygons stand on a flat surface. Light does not cross such a line, so neither may a
//! patch or the interpolation between patches.

use super::{grid::PatchGrid, planar_regions::vertex_positions};
use crate::scene::{Geometry, PolygonIx};
use glam::{DVec2, DVec3};
use smallvec::SmallVec;

/// A polygon that comes this near to a surface, in cells, counts as standing on it.
const GAP: f64 = 0.15;
/// Discontinuities are lengthened by this much, in cells, so that two that touch leave no gap.
const OVERLAP: f64 = 1e-3;

/// A line segment in the grid of a planar mesh.
#[derive(Clone, Copy, Debug)]
pub struct Discontinuity(pub [DVec2; 2]);

impl Discontinuity {
    fn between(from: DVec2, to: DVec2) -> Option<Self> {
        let extra = (to - from).try_normalize()? * OVERLAP;
        Some(Self([from - extra, to + extra]))
    }

    /// A value that is positive on one side of its line and negative on the other.
    #[inline]
    pub fn side(&self, point: DVec2) -> f64 {
        (self.0[1] - self.0[0]).perp_dot(point - self.0[0])
    }

    /// Whether it stands between two points.
    pub fn separates(&self, a: DVec2, b: DVec2) -> bool {
        self.side(a) * self.side(b) < 0.0 && Self([a, b]).side(self.0[0]) * Self([a, b]).side(self.0[1]) <= 0.0
    }

    /// Whether its line has some of the `vertices` clearly on each side. A line along the edge of a surface has not.
    pub fn divides(&self, vertices: &[DVec3]) -> bool {
        let clear = 0.01 * self.0[0].distance(self.0[1]);
        [1.0, -1.0].into_iter().all(|sign| vertices.iter().any(|corner| sign * self.side(corner.truncate()) > clear))
    }

    /// Whether its line touches the unit cell with this lowest corner.
    pub fn intersects_cell(&self, corner: DVec2) -> bool {
        self.side(corner + 0.5).abs() <= (self.0[1] - self.0[0]).abs().element_sum() * (0.5 + OVERLAP)
    }
}

/// The discontinuities that a polygon makes on a flat surface. The surface's `grid` has heights as z, and its own
/// polygons are within `thickness` of z = 0.
pub fn footprint(
    geometry: &Geometry,
    polygon: PolygonIx,
    grid: &PatchGrid,
    thickness: f64,
) -> SmallVec<[Discontinuity; 4]> {
    let vertices: SmallVec<[DVec3; 4]> = vertex_positions(geometry, polygon).map(|p| grid.coordinates(p)).collect();
    let (low, high) = vertices.iter().fold((f64::MAX, f64::MIN), |(low, high), p| (low.min(p.z), high.max(p.z)));
    let sides = vertices.iter().zip(vertices.iter().cycle().skip(1));
    if low > GAP || high < -thickness {
        return SmallVec::new();
    }
    if high <= GAP && low >= -thickness {
        // The polygon lies flat on the surface, like a rug or a ceiling light.
        return sides.filter_map(|(from, to)| Discontinuity::between(from.truncate(), to.truncate())).collect();
    }
    let level = low.max(0.0) + thickness;
    let crossing = sides.filter(|(from, to)| (from.z > level) != (to.z > level));
    let mut feet: SmallVec<[DVec2; 2]> =
        crossing.map(|(from, to)| from.lerp(*to, (level - from.z) / (to.z - from.z)).truncate()).collect();
    let along = feet.get(1).map_or(DVec2::X, |second| second - feet[0]);
    feet.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
    feet.as_chunks().0.iter().filter_map(|&[from, to]| Discontinuity::between(from, to)).collect()
}
