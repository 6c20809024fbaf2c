//! Binning, which projects each vertex once and sorts the polygons into the bands of rows that they reach.

use super::BAND;
use crate::{
    pipeline::raster::{Screen, ScreenPolygon, SubpixelPoint, edge_stepping::first_center},
    scene::{PolygonIx, mesh::FaceVertex},
};
use rayon::prelude::*;
use std::ops::Range;

/// The number of polygons that one task sorts.
const CHUNK: usize = 4096;

/// A vertex on the screen, with its unrounded depth key.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProjectedVertex {
    pub at: SubpixelPoint,
    pub key: f64,
}

impl ProjectedVertex {
    /// A vertex that needs clipping has no key, and keeps its outcode in place of a position.
    fn outside(outcode: u8) -> Self {
        Self { at: SubpixelPoint { x: outcode.into(), y: 0 }, key: f64::NAN }
    }

    fn outcode(self) -> i32 {
        if self.key.is_nan() { self.at.x } else { 0 }
    }
}

/// A polygon that faces away, with the bounds that are needed to tell whether it is hidden.
#[derive(Clone, Copy, Debug)]
pub struct BackFace {
    pub polygon: PolygonIx,
    pub columns: [u16; 2],
    /// No pixel of the polygon has a greater depth key than this.
    pub nearest: i64,
}

/// The polygons of one chunk that reach one band.
#[derive(Debug, Default)]
pub struct Bin {
    /// The front faces that are triangles or convex quadrilaterals and need no clipping.
    pub front_faces: Vec<PolygonIx>,
    /// The back faces of the same kinds.
    pub back_faces: Vec<BackFace>,
    /// All other polygons, as indices into [`Chunk::general`].
    pub general: Vec<u32>,
}

impl Bin {
    pub fn is_empty(&self) -> bool {
        self.front_faces.is_empty() && self.back_faces.is_empty() && self.general.is_empty()
    }
}

/// Up to [`CHUNK`] consecutive polygons, sorted into one bin for each band.
#[derive(Debug, Default)]
pub struct Chunk {
    pub bins: Vec<Bin>,
    pub general: Vec<ScreenPolygon>,
    /// The columns that any of its polygons can touch.
    pub columns: Range<u32>,
}

/// The projected vertices of a scene, and its polygons sorted by band.
#[derive(Debug, Default)]
pub struct Bins {
    vertices: Vec<ProjectedVertex>,
    pub chunks: Vec<Chunk>,
}

impl Bins {
    pub fn sort(&mut self, screen: &Screen) {
        let geometry = &*screen.geometry;
        let lens = &screen.lens;
        // The view volume is convex, so if it contains the scene's bounding box then no vertex needs a test of its own.
        let all_inside = geometry.bounds.corners().iter().all(|&corner| screen.outcode(lens.to_eye(corner)) == 0);
        let project = |&position| {
            let eye = lens.to_eye(position);
            let outcode = if all_inside { 0 } else { screen.outcode(eye) };
            match outcode {
                0 => ProjectedVertex { at: SubpixelPoint::new(lens.project(eye)), key: screen.depth.key(eye.z) },
                outcode => ProjectedVertex::outside(outcode),
            }
        };
        geometry.positions.par_iter().with_min_len(CHUNK).map(project).collect_into_vec(&mut self.vertices);

        let mut chunks = std::mem::take(&mut self.chunks);
        chunks.resize_with(geometry.polygons.len().div_ceil(CHUNK), Chunk::default);
        chunks.par_iter_mut().enumerate().for_each(|(number, chunk)| {
            chunk.clear(screen);
            for index in number * CHUNK..geometry.polygons.len().min((number + 1) * CHUNK) {
                let index = PolygonIx(index as u32);
                match *geometry.vertices_of(index) {
                    [a, b, c] => chunk.add(screen, index, [self.at(a), self.at(b), self.at(c)]),
                    [a, b, c, d] => chunk.add(screen, index, [self.at(a), self.at(b), self.at(c), self.at(d)]),
                    _ => chunk.add_general(screen, index),
                }
            }
        });
        self.chunks = chunks;
    }

    #[inline(always)]
    pub fn at(&self, vertex: FaceVertex) -> ProjectedVertex {
        self.vertices[vertex.position as usize]
    }
}

impl Chunk {
    fn clear(&mut self, screen: &Screen) {
        self.bins.resize_with(screen.lens.size.height.div_ceil(BAND) as usize, Bin::default);
        for Bin { front_faces, back_faces, general } in &mut self.bins {
            front_faces.clear();
            back_faces.clear();
            general.clear();
        }
        self.general.clear();
        self.columns = screen.lens.size.width..0;
    }

    #[inline(always)]
    fn add<const N: usize>(&mut self, screen: &Screen, polygon: PolygonIx, vertices: [ProjectedVertex; N]) {
        if vertices.iter().any(|vertex| vertex.key.is_nan()) {
            if vertices.iter().fold(!0, |all, vertex| all & vertex.outcode()) == 0 {
                self.add_general(screen, polygon);
            }
            return;
        }
        let size = screen.lens.size;
        let at = |i: usize| vertices[i % N].at;
        let rows = centers::<N>(std::array::from_fn(|i| at(i).y), size.height);
        let columns = centers::<N>(std::array::from_fn(|i| at(i).x), size.width);
        if rows.is_empty() | columns.is_empty() {
            return;
        }
        // The areas at all the vertices of a convex polygon have one sign, which tells the way that it faces.
        let areas = (0..if N == 3 { 1 } else { N }).map(|i| signed_area(at(i), at(i + 1), at(i + 2)));
        if areas.clone().all(|area| area <= 0) {
            for bin in self.bins_for(rows, &columns) {
                bin.front_faces.push(polygon);
            }
        } else if areas.clone().all(|area| area >= 0) {
            let back_face =
                BackFace { polygon, columns: [columns.start as u16, columns.end as u16], nearest: nearest(&vertices) };
            for bin in self.bins_for(rows, &columns) {
                bin.back_faces.push(back_face);
            }
        } else {
            self.add_general(screen, polygon);
        }
    }

    #[inline(never)]
    fn add_general(&mut self, screen: &Screen, index: PolygonIx) {
        if let Some(polygon) = screen.project(index) {
            let number = self.general.len() as u32;
            for bin in self.bins_for(polygon.rows.clone(), &polygon.columns) {
                bin.general.push(number);
            }
            self.general.push(polygon);
        }
    }

    /// Extends the chunk's columns by those of a polygon, and returns the bins of its rows.
    #[inline(always)]
    fn bins_for(&mut self, rows: Range<u32>, columns: &Range<u32>) -> &mut [Bin] {
        self.columns = self.columns.start.min(columns.start)..self.columns.end.max(columns.end);
        &mut self.bins[(rows.start / BAND) as usize..rows.end.div_ceil(BAND) as usize]
    }
}

/// Returns an upper bound on the depth keys of a polygon's pixels. Snapping and a slight warp can take a key past those
/// of the vertices by less than their spread, and rounding by half a unit for each row and column.
#[inline(always)]
fn nearest(vertices: &[ProjectedVertex]) -> i64 {
    let [low, high] = vertices.iter().fold([f64::MAX, f64::MIN], |[low, high], &ProjectedVertex { key, .. }| {
        [if key < low { key } else { low }, if key > high { key } else { high }]
    });
    (high + 2.0 * (high - low) + 65_536.0) as i64
}

/// Returns twice a triangle's area, which is positive if it runs clockwise on the screen.
#[inline(always)]
pub fn signed_area(a: SubpixelPoint, b: SubpixelPoint, c: SubpixelPoint) -> i64 {
    i64::from(b.x - a.x) * i64::from(c.y - a.y) - i64::from(b.y - a.y) * i64::from(c.x - a.x)
}

/// Returns the rows or columns below `limit` whose centres lie between the least and the greatest of some subpixel
/// coordinates.
#[inline(always)]
pub fn centers<const N: usize>(coordinates: [i32; N], limit: u32) -> Range<u32> {
    let (low, high) = coordinates.into_iter().fold((i32::MAX, i32::MIN), |(low, high), c| (low.min(c), high.max(c)));
    first_center(low).max(0) as u32..(first_center(high).max(0) as u32).min(limit)
}
