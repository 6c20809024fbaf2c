//! Projects each vertex once, and sorts polygons into the bands that they reach.

use super::BAND;
use crate::{
    raster::{Screen, ScreenPolygon, Snapped, edge::first_center},
    scene::PolygonIx,
};
use rayon::prelude::*;

/// Polygons that one task sorts.
const CHUNK: usize = 8192;

/// A vertex on the screen, with its unrounded depth key. A NaN key marks one that needs clipping.
#[derive(Clone, Copy, Debug, Default)]
pub struct Projected {
    pub at: Snapped,
    pub key: f64,
}

/// A polygon in a band.
#[derive(Clone, Copy, Debug)]
pub enum Item {
    /// A triangle that needs no clipping, with its vertices.
    Triangle(PolygonIx, [u32; 3]),
    /// Anything else, as an index into its chunk's `general`.
    General(u32),
}

/// The polygons of one chunk, band by band and in order.
#[derive(Debug, Default)]
pub struct Chunk {
    pub bands: Vec<Vec<Item>>,
    pub general: Vec<ScreenPolygon>,
}

/// See the module. The lists are kept from frame to frame for their memory.
#[derive(Debug, Default)]
pub struct Bins {
    pub vertices: Vec<Projected>,
    pub chunks: Vec<Chunk>,
}

impl Bins {
    pub fn sort(&mut self, screen: &Screen) {
        let (geometry, lens) = (&screen.geometry, &screen.lens);
        // The view is convex, so if it holds the scene's box no vertex needs a test of its own.
        let all_inside = geometry.bounds.corners().iter().all(|&corner| screen.outcode(lens.to_eye(corner)) == 0);
        let project = |&position| {
            let eye = lens.to_eye(position);
            let key = if all_inside || screen.outcode(eye) == 0 { screen.depth.key(eye.z) } else { f64::NAN };
            Projected { at: Snapped::new(lens.project(eye)), key }
        };
        geometry.positions.par_iter().with_min_len(CHUNK).map(project).collect_into_vec(&mut self.vertices);
        self.chunks.resize_with(geometry.polygons.len().div_ceil(CHUNK), Chunk::default);
        self.chunks.par_iter_mut().enumerate().for_each(|(number, chunk)| {
            chunk.bands.resize_with(lens.size.height.div_ceil(BAND) as usize, Vec::new);
            chunk.bands.iter_mut().for_each(Vec::clear);
            chunk.general.clear();
            for index in number * CHUNK..geometry.polygons.len().min((number + 1) * CHUNK) {
                chunk.add(screen, &self.vertices, PolygonIx(index as u32));
            }
        });
    }
}

impl Chunk {
    #[inline]
    fn add(&mut self, screen: &Screen, vertices: &[Projected], index: PolygonIx) {
        if let [a, b, c] = screen.geometry.corners_of(index) {
            let corners = [a.position, b.position, c.position];
            let [a, b, c] =
                [vertices[corners[0] as usize], vertices[corners[1] as usize], vertices[corners[2] as usize]];
            if !(a.key + b.key + c.key).is_nan() {
                let rows = centers([a.at.y, b.at.y, c.at.y], screen.lens.size.height);
                if !rows.is_empty() && !centers([a.at.x, b.at.x, c.at.x], screen.lens.size.width).is_empty() {
                    self.place(rows, Item::Triangle(index, corners));
                }
                return;
            }
        }
        if let Some(polygon) = screen.project(index) {
            self.place(polygon.rows.clone(), Item::General(self.general.len() as u32));
            self.general.push(polygon);
        }
    }

    #[inline]
    fn place(&mut self, rows: std::ops::Range<u32>, item: Item) {
        for band in rows.start / BAND..(rows.end - 1) / BAND + 1 {
            self.bands[band as usize].push(item);
        }
    }
}

/// The rows or columns below `limit` whose centres lie within three snapped coordinates.
#[inline(always)]
pub fn centers([a, b, c]: [i32; 3], limit: u32) -> std::ops::Range<u32> {
    first_center(a.min(b).min(c)).max(0) as u32..first_center(a.max(b).max(c)).max(0).min(limit as i32) as u32
}
