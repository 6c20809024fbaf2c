//! Triangles as three edge functions, which are computed in exact integers.

use crate::{
    base::Pixel,
    pipeline::raster::{FillRule, ScreenPolygon, SubpixelPoint, edge_stepping::SUBPIXELS},
    step::{SourceFile, this_source},
};
use glam::{DVec3, I64Vec2};

pub const SOURCE: SourceFile = this_source!("triangle.rs");

/// The function E(p) = (b − a) × (p − a) of the edge from a to b. It is positive on the triangle's side of the edge.
#[derive(Clone, Copy, Debug)]
struct EdgeFunction {
    from: I64Vec2,
    along: I64Vec2,
    /// Whether a sample that lies exactly on the edge is inside.
    owns_samples: bool,
}

impl EdgeFunction {
    fn new(from: I64Vec2, to: I64Vec2, fill_rule: FillRule) -> Self {
        let along = to - from;
        let is_left = along.y < 0;
        let is_top = along.y == 0 && along.x > 0;
        Self { from, along, owns_samples: is_left || is_top || fill_rule == FillRule::AllEdges }
    }
}

/// One triangle of a polygon's fan.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// Indices into the polygon's vertices, clockwise on the screen.
    pub vertices: [u32; 3],
    /// Each edge is opposite the vertex that has the same index.
    edges: [EdgeFunction; 3],
}

impl Triangle {
    /// Returns the triangles from one vertex of a polygon to each of its other sides. A sample is inside the polygon if
    /// it is inside an odd number of them.
    pub fn fan(polygon: &ScreenPolygon) -> Vec<Self> {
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
                let edges = [(b, c, true), (c, apex, beside_apex(c)), (apex, b, beside_apex(b))].map(
                    |(from, to, is_outline)| {
                        // The edges inside the fan must share out their samples, even if the polygon's own edges do not.
                        let fill_rule = if is_outline { polygon.fill_rule } else { FillRule::TopLeft };
                        EdgeFunction::new(point(from), point(to), fill_rule)
                    },
                );
                triangles.push(Self { vertices: [apex, b, c], edges });
            }
        }
        triangles
    }

    /// Returns the three edge functions at a sample. Each is twice the area of the triangle that the sample makes with
    /// that edge.
    #[inline]
    pub fn edge_functions(&self, sample: Pixel) -> [i64; 3] {
        let p = I64Vec2::new(sample.x.into(), sample.y.into()) * SUBPIXELS + SUBPIXELS / 2;
        self.edges.map(|edge| edge.along.perp_dot(p - edge.from))
    }

    /// Returns whether a sample with these edge functions is inside.
    #[inline]
    pub fn covers(&self, e: [i64; 3]) -> bool {
        (0..3).all(|i| e[i] > 0 || e[i] == 0 && self.edges[i].owns_samples)
    }
}

/// Returns the barycentric weights. A vertex's weight is the fraction of the area that lies opposite it.
#[inline]
pub fn barycentric(e: [i64; 3]) -> DVec3 {
    DVec3::from(e.map(|area| area as f64)) / (e[0] + e[1] + e[2]) as f64
}
