//! A patch: the part of a surface that has one radiosity.

use super::grid::ConvexPiece;
use crate::scene::{Geometry, PolygonIx};
use glam::{DVec2, DVec3, IVec3, Vec3};

/// An index into [`super::PatchMesh::patches`]: a row or a column of the matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatchIx(pub u32);

impl PatchIx {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A point on a polygon.
#[derive(Clone, Copy, Debug)]
pub struct SurfacePoint {
    pub polygon: PolygonIx,
    pub point: DVec3,
}

/// A patch that takes part in the interpolation on another.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub patch: PatchIx,
    /// The position of its cell along each axis: 0 if it is before the other patch's cell, 1 if level with it, and 2 if
    /// after it.
    pub side: [u8; 3],
}

impl Neighbour {
    pub fn new(patch: PatchIx, offset: IVec3) -> Self {
        Self { patch, side: offset.to_array().map(|step| (step + 1) as u8) }
    }
}

/// The geometry of one patch.
#[derive(Clone, Debug)]
pub struct Patch {
    pub area: f64,
    pub centre: SurfacePoint,
    /// The mean normal.
    pub normal: Vec3,
    /// Its cell in the grid that made it.
    pub cell: IVec3,
    /// All of its pieces, or a fair sample where there are many.
    pub pieces: Vec<ConvexPiece>,
    /// Its neighbours, which include the patch itself.
    pub neighbours: Vec<Neighbour>,
}

impl Patch {
    /// The `k`th of `count` points that cover the patch evenly. They lie on a grid where they fit one, which is more
    /// accurate.
    pub fn stratified_point(&self, k: u32, count: u32) -> SurfacePoint {
        let side = count.isqrt();
        if let [ConvexPiece { polygon, vertices }] = &self.pieces[..]
            && let [a, b, c, d] = vertices[..]
            && side * side == count
            && (a + c).distance(b + d) < 1e-3 * a.distance(c)
        {
            let [across, up] = [k % side, k / side].map(|step| (f64::from(step) + 0.5) / f64::from(side));
            return SurfacePoint { polygon: *polygon, point: a + (b - a) * across + (d - a) * up };
        }
        self.sequence_point(k)
    }

    /// The `k`th of a sequence of points that cover the patch evenly however many are taken.
    pub fn sequence_point(&self, k: u32) -> SurfacePoint {
        // Multiples of the inverse plastic number and of its square are spread evenly over the unit square.
        let square = (DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2) * f64::from(k) + 0.37).fract();
        let triangles = self.pieces.iter().flat_map(|piece| piece.fan().map(move |triangle| (piece.polygon, triangle)));
        let mut left = square.x * self.pieces.iter().map(ConvexPiece::area).sum::<f64>();
        for (polygon, ([a, b, c], area)) in triangles {
            if left < area {
                return SurfacePoint { polygon, point: a.lerp(b.lerp(c, left / area), square.y.sqrt()) };
            }
            left -= area;
        }
        self.centre
    }
}

/// A patch that is still collecting its pieces.
#[derive(Clone, Debug, Default)]
pub struct PatchBuilder {
    pub area: f64,
    /// The sum of each piece's centroid times its area.
    moment: DVec3,
    normal_sum: DVec3,
    pieces: Vec<ConvexPiece>,
    pieces_added: usize,
}

impl PatchBuilder {
    const MAX_PIECES: usize = 32;

    pub fn add(&mut self, geometry: &Geometry, piece: ConvexPiece) {
        let area = piece.area();
        self.area += area;
        self.moment += piece.centroid() * area;
        self.normal_sum += geometry.plane(piece.polygon).normal * area;
        self.pieces_added += 1;
        if self.pieces.len() < Self::MAX_PIECES {
            self.pieces.push(piece);
        } else if let Some(old) =
            self.pieces.get_mut(fastrand::Rng::with_seed(self.pieces_added as u64).usize(..self.pieces_added))
        {
            *old = piece;
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.area += other.area;
        self.moment += other.moment;
        self.normal_sum += other.normal_sum;
        self.pieces.extend(other.pieces);
    }

    pub fn centroid(&self) -> DVec3 {
        self.moment / self.area
    }

    /// Finishes the patch, which must have a piece. Its centre is its centroid, unless the centroid lies off the patch.
    pub fn finish(mut self, geometry: &Geometry, cell: IVec3) -> Patch {
        let centroid = self.centroid();
        let under = self.pieces.iter().find_map(|piece| {
            let normal = geometry.plane(piece.polygon).normal;
            let point = centroid - normal * normal.dot(centroid - piece.vertices[0]);
            piece.contains(point, normal).then_some(SurfacePoint { polygon: piece.polygon, point })
        });
        let centroids =
            self.pieces.iter().map(|piece| SurfacePoint { polygon: piece.polygon, point: piece.centroid() });
        let nearest = || centroids.min_by(|a, b| a.point.distance(centroid).total_cmp(&b.point.distance(centroid)));
        let centre = under.or_else(nearest).expect("a builder is made for its first piece");
        self.pieces.shrink_to_fit();
        let normal = self.normal_sum.normalize_or_zero().as_vec3();
        Patch { area: self.area, centre, normal, cell, pieces: self.pieces, neighbours: Vec::new() }
    }
}
