//! The depth and normal of each pixel of a band: all that lighting needs, whatever the lights and materials.

use super::{LANES, NOTHING};
use crate::{
    base::Pixel,
    raster::{Screen, depth::KEY_RANGE},
    scene::{PolygonIx, mesh::ABSENT},
};
use fearless_simd::prelude::*;
use glam::Vec3A;
use std::ops::Range;

/// Neighbouring pixels with one material.
#[derive(Clone, Debug)]
pub struct Run {
    /// Within the band.
    pub row: u32,
    pub columns: Range<u32>,
    /// `None` for the background.
    pub material: Option<u32>,
    /// Where its values start in [`Surfaces::channels`].
    pub start: usize,
}

/// See the module.
#[derive(Debug, Default)]
pub struct Surfaces {
    pub runs: Vec<Run>,
    /// For the covered pixels: x, y and z of the world-space normal at any length, and the depth key over its range.
    pub channels: [Vec<f32>; 4],
    len: usize,
}

impl Surfaces {
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, screen: &Screen, top: u32, polygons: &[u32], depths: &[i64]) {
        let width = screen.lens.size.width as usize;
        self.runs.clear();
        self.len = 0;
        for (row, (polygons, depths)) in (0..).zip(polygons.chunks(width + LANES).zip(depths.chunks(width + LANES))) {
            let needed = self.len + width + LANES;
            self.channels
                .iter_mut()
                .filter(|channel| channel.len() < needed)
                .for_each(|channel| channel.resize(needed, 0.0));
            let mut x = 0;
            while x < width {
                let (polygon, end) = (polygons[x], run_end(simd, polygons, x, width));
                let material = (polygon != NOTHING).then(|| screen.geometry.face(PolygonIx(polygon)).material);
                match self.runs.last_mut() {
                    Some(run) if x > 0 && run.material == material => run.columns.end = end as u32,
                    _ => self.runs.push(Run { row, columns: x as u32..end as u32, material, start: self.len }),
                }
                if polygon != NOTHING {
                    self.add(simd, screen, PolygonIx(polygon), Pixel::new(x as u32, top + row), &depths[x..end]);
                }
                x = end;
            }
        }
    }

    /// Adds pixels of one polygon. The key, and the normal over w, are linear along them, so only the ends are worked out.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, screen: &Screen, polygon: PolygonIx, first: Pixel, depths: &[i64]) {
        let (geometry, lens) = (&*screen.geometry, &screen.lens);
        let flat = geometry.plane(polygon).normal.as_vec3a() * if screen.faces_viewer(polygon) { 1.0 } else { -1.0 };
        let last = depths.len() - 1;
        let keys = [(depths[0] as f64 / KEY_RANGE) as f32, (depths[last] as f64 / KEY_RANGE) as f32];
        let mut normals = [flat; 2];
        if geometry.corners_of(polygon)[0].normal != ABSENT {
            let basis = geometry.basis(polygon);
            let corner = |i: usize| Vec3A::from(geometry.normals[basis.corners[i].normal as usize]);
            let (a, b, c) = (corner(0), corner(1), corner(2));
            for end in 0..depths.len().min(2) {
                let pixel = Pixel::new(first.x + (end * last) as u32, first.y);
                let weights = basis
                    .weights(lens.world_at(pixel.center(), screen.depth.z_of_key(depths[end * last] as f64)))
                    .as_vec3();
                normals[end] =
                    (a + (b - a) * weights.y + (c - a) * weights.z) * if lens.perspective { keys[end] } else { 1.0 };
            }
        }
        let (start, step) =
            (normals[0].extend(keys[0]), (normals[1] - normals[0]).extend(keys[1] - keys[0]) / last.max(1) as f32);
        let mut along = S::f32s::from_fn(simd, |lane| lane as f32);
        let mut done = 0;
        while done <= last {
            let [x, y, z, key] = [
                along * step.x + start.x,
                along * step.y + start.y,
                along * step.z + start.z,
                along * step.w + start.w,
            ];
            let side = S::f32s::splat(simd, 1.0).copysign(x * flat.x + y * flat.y + z * flat.z);
            for (channel, values) in self.channels.iter_mut().zip([x * side, y * side, z * side, key]) {
                values.store_slice(&mut channel[self.len + done..][..S::f32s::LEN]);
            }
            (along, done) = (along + S::f32s::LEN as f32, done + S::f32s::LEN);
        }
        self.len += depths.len();
    }
}

/// The first column after `x` that sees another polygon.
#[inline(always)]
fn run_end<S: Simd>(simd: S, polygons: &[u32], x: usize, width: usize) -> usize {
    let mut end = x + 1;
    while end < width {
        let others = S::u32s::from_slice(simd, &polygons[end..][..S::u32s::LEN]).simd_ne(polygons[x]).to_bitmask();
        if others != 0 {
            return width.min(end + others.trailing_zeros() as usize);
        }
        end += S::u32s::LEN;
    }
    width
}
