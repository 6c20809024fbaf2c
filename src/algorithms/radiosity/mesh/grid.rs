//! Convex pieces of polygons, and the grids that divide them into patches.

use crate::scene::{Geometry, PolygonIx, geometry::triangulate};
use glam::{DAffine3, DVec3, IVec3};
use smallvec::SmallVec;

/// A convex part of one polygon.
#[derive(Clone, Debug)]
pub struct ConvexPiece {
    pub polygon: PolygonIx,
    pub vertices: SmallVec<[DVec3; 4]>,
}

impl ConvexPiece {
    /// The polygon itself if it is convex, or else its triangles.
    pub fn all_of(geometry: &Geometry, polygon: PolygonIx) -> SmallVec<[Self; 1]> {
        let vertices = geometry.vertices_of(polygon);
        let piece =
            |vertices: &[_]| Self { polygon, vertices: vertices.iter().map(|&c| geometry.position(c)).collect() };
        let whole = piece(vertices);
        let normal = geometry.plane(polygon).normal;
        let sides = || whole.edges().map(|[from, to]| to - from);
        if vertices.len() == 3 || sides().zip(sides().cycle().skip(1)).all(|(a, b)| a.cross(b).dot(normal) > 0.0) {
            return [whole].into();
        }
        triangulate(&geometry.positions, vertices).iter().map(|triangle| piece(triangle)).collect()
    }

    pub fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> + Clone {
        self.vertices.iter().zip(self.vertices.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    /// A fan of triangles that covers it, each with its area.
    pub fn fan(&self) -> impl Iterator<Item = ([DVec3; 3], f64)> + Clone {
        self.vertices.windows(2).skip(1).map(|pair| {
            let [a, b, c] = [self.vertices[0], pair[0], pair[1]];
            ([a, b, c], (b - a).cross(c - a).length() / 2.0)
        })
    }

    pub fn area(&self) -> f64 {
        self.fan().map(|(_, area)| area).sum()
    }

    pub fn centroid(&self) -> DVec3 {
        self.fan().map(|([a, b, c], area)| (a + b + c) * area).sum::<DVec3>() / (3.0 * self.area())
    }

    /// Whether a point lies over it, seen along `normal`.
    pub fn contains(&self, point: DVec3, normal: DVec3) -> bool {
        self.edges().all(|[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0)
    }

    /// The parts where the linear function `height` is negative, and where it is not.
    pub fn split(&self, height: impl Fn(DVec3) -> f64) -> [Option<Self>; 2] {
        let mut parts = [SmallVec::new(), SmallVec::new()];
        for [from, to] in self.edges() {
            let here = height(from);
            let there = height(to);
            parts[usize::from(here >= 0.0)].push(from);
            if (here >= 0.0) != (there >= 0.0) {
                for part in &mut parts {
                    part.push(from.lerp(to, here / (here - there)));
                }
            }
        }
        parts.map(|vertices| (vertices.len() >= 3).then_some(Self { polygon: self.polygon, vertices }))
    }
}

/// A box of cells, each one unit across in the grid's own coordinates.
#[derive(Clone, Copy, Debug)]
pub struct PatchGrid {
    pub from_world: DAffine3,
    /// The cell opposite (0, 0, 0).
    pub last_cell: IVec3,
}

impl PatchGrid {
    #[inline]
    pub fn coordinates(&self, point: DVec3) -> DVec3 {
        self.from_world.transform_point3(point)
    }

    /// The cell nearest to some grid coordinates.
    #[inline]
    pub fn cell(&self, coordinates: DVec3) -> IVec3 {
        coordinates.as_ivec3().max(IVec3::ZERO).min(self.last_cell)
    }

    /// Divides a piece along the grid, and calls `visit` with each part and its cell.
    pub fn subdivide(&self, piece: ConvexPiece, visit: &mut impl FnMut(IVec3, ConvexPiece)) {
        self.subdivide_within(piece, [IVec3::ZERO, self.last_cell], visit);
    }

    fn subdivide_within(
        &self,
        piece: ConvexPiece,
        [first, last]: [IVec3; 2],
        visit: &mut impl FnMut(IVec3, ConvexPiece),
    ) {
        let cells = piece.vertices.iter().map(|&vertex| self.cell(self.coordinates(vertex)).clamp(first, last));
        let [first, last] = cells.fold([last, first], |[low, high], cell| [low.min(cell), high.max(cell)]);
        let Some(axis) = (0..3).find(|&axis| first[axis] < last[axis]) else {
            visit(first, piece);
            return;
        };
        let middle = (first[axis] + last[axis] + 1) / 2;
        let mut halves = [[first, last]; 2];
        halves[0][1][axis] = middle - 1;
        halves[1][0][axis] = middle;
        let parts = piece.split(|point| self.coordinates(point)[axis] - f64::from(middle));
        for (part, half) in parts.into_iter().zip(halves) {
            if let Some(part) = part {
                self.subdivide_within(part, half, visit);
            }
        }
    }
}

/// The offsets from a cell to itself and to each cell that it touches.
pub fn neighbour_offsets() -> impl Iterator<Item = IVec3> + Clone {
    (0..27).map(|i| IVec3::new(i % 3, i / 3 % 3, i / 9) - 1)
}
