//! Convex pieces of polygons, and the grids that cut them.

use crate::scene::{Geometry, PolygonIx, geometry::triangulate};
use glam::{DAffine3, DVec3, IVec3};
use smallvec::SmallVec;

/// A convex part of one polygon.
#[derive(Clone, Debug)]
pub struct Piece {
    pub polygon: PolygonIx,
    pub corners: SmallVec<[DVec3; 4]>,
}

impl Piece {
    /// The polygon itself if it is convex, or else its triangles.
    pub fn all_of(geometry: &Geometry, polygon: PolygonIx) -> SmallVec<[Self; 1]> {
        let corners = geometry.corners_of(polygon);
        let piece = |corners: &[_]| Self { polygon, corners: corners.iter().map(|&c| geometry.position(c)).collect() };
        let (whole, normal) = (piece(corners), geometry.plane(polygon).normal);
        let sides = || whole.sides().map(|[from, to]| to - from);
        if corners.len() == 3 || sides().zip(sides().cycle().skip(1)).all(|(a, b)| a.cross(b).dot(normal) > 0.0) {
            return [whole].into();
        }
        triangulate(&geometry.positions, corners).iter().map(|triangle| piece(triangle)).collect()
    }

    pub fn sides(&self) -> impl Iterator<Item = [DVec3; 2]> + Clone {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    /// A fan of triangles that covers it, each with its area.
    pub fn fan(&self) -> impl Iterator<Item = ([DVec3; 3], f64)> + Clone {
        self.corners.windows(2).skip(1).map(|pair| {
            let [a, b, c] = [self.corners[0], pair[0], pair[1]];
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
    pub fn holds(&self, point: DVec3, normal: DVec3) -> bool {
        self.sides().all(|[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0)
    }

    /// The parts where the linear function `height` is negative, and where it is not.
    pub fn split(&self, height: impl Fn(DVec3) -> f64) -> [Option<Self>; 2] {
        let mut parts = [SmallVec::new(), SmallVec::new()];
        for [from, to] in self.sides() {
            let (here, there) = (height(from), height(to));
            parts[usize::from(here >= 0.0)].push(from);
            if (here >= 0.0) != (there >= 0.0) {
                parts.iter_mut().for_each(|part| part.push(from.lerp(to, here / (here - there))));
            }
        }
        parts.map(|corners| (corners.len() >= 3).then_some(Self { polygon: self.polygon, corners }))
    }
}

/// A box of cells, each one unit across in the grid's own coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub from_world: DAffine3,
    /// The cell opposite (0, 0, 0).
    pub last: IVec3,
}

impl Grid {
    #[inline]
    pub fn coordinates(&self, point: DVec3) -> DVec3 {
        self.from_world.transform_point3(point)
    }

    /// The cell nearest to some grid coordinates.
    #[inline]
    pub fn cell(&self, coordinates: DVec3) -> IVec3 {
        coordinates.as_ivec3().max(IVec3::ZERO).min(self.last)
    }

    /// Cuts a piece along the grid, and hands each part to `visit` with its cell.
    pub fn dice(&self, piece: Piece, visit: &mut impl FnMut(IVec3, Piece)) {
        self.dice_within(piece, [IVec3::ZERO, self.last], visit);
    }

    fn dice_within(&self, piece: Piece, [first, last]: [IVec3; 2], visit: &mut impl FnMut(IVec3, Piece)) {
        let cells = piece.corners.iter().map(|&corner| self.cell(self.coordinates(corner)).clamp(first, last));
        let [first, last] = cells.fold([last, first], |[low, high], cell| [low.min(cell), high.max(cell)]);
        let Some(axis) = (0..3).find(|&axis| first[axis] < last[axis]) else { return visit(first, piece) };
        let middle = (first[axis] + last[axis] + 1) / 2;
        let mut halves = [[first, last]; 2];
        (halves[0][1][axis], halves[1][0][axis]) = (middle - 1, middle);
        let parts = piece.split(|point| self.coordinates(point)[axis] - f64::from(middle));
        for (part, half) in parts.into_iter().zip(halves) {
            if let Some(part) = part {
                self.dice_within(part, half, visit);
            }
        }
    }
}

/// The offsets from a cell to itself and to each cell that it touches.
pub fn around() -> impl Iterator<Item = IVec3> + Clone {
    (0..27).map(|i| IVec3::new(i % 3, i / 3 % 3, i / 9) - 1)
}
