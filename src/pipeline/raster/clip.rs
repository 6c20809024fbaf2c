//! Clipping to the near and far planes and a guard band around the screen.
//!
//! An outline is clipped as a set of edges, not as one ring. A concave polygon may fall into several pieces, and a ring
//! would join them by bridges that snapping could open into stray pixels.

use crate::scene::Lens;
use glam::{DVec3, DVec4};
use smallvec::SmallVec;

/// How far from the screen's centre, in pixels, a vertex may lie. Edge arithmetic is exact within it.
pub const GUARD_BAND: f64 = 16_384.0;

/// The vertices of a polygon in eye space.
pub type EyeVertices = SmallVec<[DVec3; 4]>;

/// A polygon's boundary in eye space.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClipOutline {
    pub points: EyeVertices,
    /// Pairs of indices into `points`.
    pub edges: SmallVec<[[u32; 2]; 4]>,
}

impl ClipOutline {
    /// Returns the outline that joins `points` in order.
    pub fn ring(points: EyeVertices) -> Self {
        let count = points.len() as u32;
        Self { points, edges: (0..count).map(|i| [i, (i + 1) % count]).collect() }
    }

    /// Keeps the part where `plane · (x, y, z, 1) ≥ 0`. Points that are cut away stay in the list, unused.
    pub fn clip(&mut self, plane: DVec4) {
        let Self { points, edges } = self;
        let first_new = points.len();
        edges.retain_mut(|edge| {
            let distances = edge.map(|i| plane.dot(points[i as usize].extend(1.0)));
            let (inside, outside) = match distances.map(|distance| distance >= 0.0) {
                [true, true] => return true,
                [false, false] => return false,
                [true, false] => (0, 1),
                [false, true] => (1, 0),
            };
            // Interpolating from the inside end gives exactly the same point for both polygons that share this edge.
            let from = points[edge[inside] as usize];
            let to = points[edge[outside] as usize];
            edge[outside] = points.len() as u32;
            points.push(from + (to - from) * (distances[inside] / (distances[inside] - distances[outside])));
            true
        });
        // The new points lie on one line. By the even-odd rule, they are joined in pairs in their order along it.
        let cut = &points[first_new..];
        let along = cut.iter().map(|&p| p - cut[0]).max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let position = |&i: &u32| (points[i as usize] - cut[0]).dot(along.unwrap_or_default());
        let mut order: Vec<u32> = (first_new as u32..points.len() as u32).collect();
        order.sort_by(|a, b| position(a).total_cmp(&position(b)));
        edges.extend(order.as_chunks::<2>().0.iter().copied());
    }
}

/// Returns the near plane, the far plane and the four sides of the guard band, each as a linear form in (x, y, z, w).
pub fn planes(lens: &Lens) -> [DVec4; 6] {
    let w = if lens.perspective { DVec4::NEG_Z } else { DVec4::W } * (GUARD_BAND / lens.scale);
    let near = DVec4::new(0.0, 0.0, -1.0, -lens.near);
    let far = DVec4::new(0.0, 0.0, 1.0, lens.far);
    [near, far, w + DVec4::X, w - DVec4::X, w + DVec4::Y, w - DVec4::Y]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_u_cut_across_its_arms_leaves_two_pieces_and_no_bridge() {
        let u = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)];
        let mut outline = ClipOutline::ring(u.map(|(x, y)| DVec3::new(x.into(), y.into(), 0.0)).into_iter().collect());
        outline.clip(DVec4::new(0.0, 1.0, 0.0, -2.0));
        let length = |[a, b]: &[u32; 2]| outline.points[*a as usize].distance(outline.points[*b as usize]);
        assert_eq!(outline.edges.iter().map(length).collect::<Vec<_>>(), [1.0; 8]);
    }
}
