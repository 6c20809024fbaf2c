//! Triangles as three edge functions, in exact integers.

use crate::{
    base::Pixel,
    pipeline::raster::{ScreenPolygon, SubpixelPoint, edge_stepping::SUBPIXELS},
    step::{SourceFile, this_source},
};
use glam::{DVec3, I64Vec2};

pub const SOURCE: SourceFile = this_source!("triangle.rs");

/// A side from a to b. E(p) = (b − a) × (p − a) is positive on the triangle's side of it.
#[derive(Clone, Copy, Debug)]
struct EdgeFunction {
    from: I64Vec2,
    along: I64Vec2,
    /// Whether a sample that lies exactly on it is inside.
    owns_samples: bool,
}

impl EdgeFunction {
    /// The fill rule: a left edge owns the samples on it, and so does a top one. A `closed` edge does anyway.
    fn new(from: I64Vec2, to: I64Vec2, closed: bool) -> Self {
        let along = to - from;
        let (is_left, is_top) = (along.y < 0, along.y == 0 && along.x > 0);
        Self { from, along, owns_samples: is_left || is_top || closed }
    }
}

/// One triangle of a polygon's fan.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// Indices into the polygon's vertices, clockwise on the screen.
    pub vertices: [u32; 3],
    /// Each is opposite the corner with its number.
    edges: [EdgeFunction; 3],
}

impl Triangle {
    /// The triangles from one corner of a polygon to each of its other sides. A sample is in the polygon if it is in an
    /// odd number of them, which for a convex one means in one. `closed` gives the outline all the samples on it.
    pub fn fan(polygon: &ScreenPolygon, closed: bool) -> Vec<Self> {
        let point = |vertex: u32| {
            let SubpixelPoint { x, y } = polygon.vertices[vertex as usize].screen;
            I64Vec2::new(x.into(), y.into())
        };
        let apex = polygon.sides[0][0];
        let beside_apex = |vertex| polygon.sides.iter().any(|&side| side == [apex, vertex] || side == [vertex, apex]);
        let mut triangles = Vec::new();
        for &[b, c] in &polygon.sides {
            let area = (point(b) - point(apex)).perp_dot(point(c) - point(apex));
            if area != 0 {
                let [b, c] = if area > 0 { [b, c] } else { [c, b] };
                let edges = [(b, c, true), (c, apex, beside_apex(c)), (apex, b, beside_apex(b))]
                    .map(|(from, to, is_outline)| EdgeFunction::new(point(from), point(to), closed && is_outline));
                triangles.push(Self { vertices: [apex, b, c], edges });
            }
        }
        triangles
    }

    /// The three edge functions at a sample. Each is twice the area between the sample and that edge.
    #[inline]
    pub fn edge_functions(&self, sample: Pixel) -> [i64; 3] {
        let p = I64Vec2::new(sample.x.into(), sample.y.into()) * SUBPIXELS + SUBPIXELS / 2;
        self.edges.map(|edge| edge.along.perp_dot(p - edge.from))
    }

    /// Whether a sample with these edge functions is inside.
    #[inline]
    pub fn covers(&self, e: [i64; 3]) -> bool {
        (0..3).all(|i| e[i] > 0 || e[i] == 0 && self.edges[i].owns_samples)
    }
}

/// Each corner's weight is the share of the area that lies opposite it.
#[inline]
pub fn barycentric(e: [i64; 3]) -> DVec3 {
    DVec3::from(e.map(|area| area as f64)) / (e[0] + e[1] + e[2]) as f64
}
