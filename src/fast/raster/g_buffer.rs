//! The depth and normal of each pixel of a band: all that lighting needs, whatever the lights and materials.

use super::{
    screen_gradient::DirectMappedCache,
    simd_math::{Lanes, MAX_LANES, lane_indices},
};
use crate::{
    base::Pixel,
    pipeline::{
        raster::{Screen, depth::KEY_RANGE},
        visibility::{NO_POLYGON, VisibleBand, simd_depth_test::BandBuffer},
    },
    scene::{PolygonIx, mesh::ABSENT},
};
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3A, Vec4};
use std::ops::Range;

/// Neighbouring pixels with one material.
#[derive(Clone, Debug)]
pub struct MaterialRun {
    pub y: u32,
    pub columns: Range<u32>,
    /// `None` for the background.
    pub material: Option<u32>,
    /// Where its values start in [`Surfaces::channels`].
    pub start: usize,
}

/// See the module.
#[derive(Debug, Default)]
pub struct BandGBuffer {
    /// They cover the band, in reading order.
    pub runs: Vec<MaterialRun>,
    /// For the covered pixels: x, y and z of the world-space normal at any length, and the depth key over its range.
    pub channels: [Vec<f32>; 4],
    len: usize,
}

/// A polygon's four channels. The normal over w, like the key, is linear in column, row and key.
#[derive(Clone, Copy, Default)]
struct AttributePlane {
    material: u32,
    /// The first pixel that it was seen at, with its key and channels.
    pixel: Pixel,
    key: i64,
    values: Vec4,
    per_column: Vec4,
    per_row: Vec4,
    per_key: Vec4,
    /// The polygon's own normal, on the viewer's side.
    flat: Vec3A,
}

/// The planes of the polygons that were met lately.
#[derive(Default)]
pub struct PlaneCache(DirectMappedCache<AttributePlane>);

impl AttributePlane {
    #[inline(always)]
    fn new(screen: &Screen, polygon: PolygonIx, pixel: Pixel, key: i64) -> Self {
        let (geometry, lens) = (&*screen.geometry, &screen.lens);
        let flat = geometry.plane(polygon).normal.as_vec3a() * if screen.faces_viewer(polygon) { 1.0 } else { -1.0 };
        let (mut normal, mut slopes) = (flat, [Vec3A::ZERO; 3]);
        if geometry.vertices_of(polygon)[0].normal != ABSENT {
            let basis = geometry.basis(polygon);
            let corner = |i: usize| Vec3A::from(geometry.normals[basis.vertices[i].normal as usize]);
            let (a, b, c) = (corner(0), corner(1), corner(2));
            let blend = |weights: DVec3| (b - a) * weights.y as f32 + (c - a) * weights.z as f32;
            let change = |step: DVec3| blend(basis.weights_delta(step));
            let (z, axes) = (screen.depth.z_of_key(key as f64), lens.eye_from_world.transpose());
            let (point, width) = (lens.world_at(pixel.center(), z), lens.w(z) / lens.scale);
            normal = a + blend(basis.weights(point));
            let per_key = match lens.perspective {
                true => (normal - change(point - lens.eye)) / key as f32,
                false => change(axes.z_axis * ((lens.depth_range[1] - lens.depth_range[0]) / KEY_RANGE)),
            };
            slopes = [change(axes.x_axis * width), change(axes.y_axis * (width * lens.upward)), per_key];
        }
        Self {
            material: geometry.face(polygon).material,
            pixel,
            key,
            values: normal.extend(key as f32 / KEY_RANGE as f32),
            per_column: slopes[0].extend(0.0),
            per_row: slopes[1].extend(0.0),
            per_key: slopes[2].extend(1.0 / KEY_RANGE as f32),
            flat,
        }
    }

    #[inline(always)]
    fn at(&self, pixel: Pixel, key: i64) -> Vec4 {
        let [across, down] = [pixel.x as i32 - self.pixel.x as i32, pixel.y as i32 - self.pixel.y as i32];
        self.values
            + self.per_column * across as f32
            + self.per_row * down as f32
            + self.per_key * (key - self.key) as f32
    }
}

impl BandGBuffer {
    /// Without `planes`, it finds only the runs.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        screen: &Screen,
        target: &BandBuffer,
        seen: &VisibleBand,
        mut planes: Option<&mut PlaneCache>,
    ) {
        let width = screen.lens.size.width;
        let right = seen.columns.end.min(width);
        self.runs.clear();
        self.len = 0;
        planes.iter_mut().for_each(|planes| planes.0.clear());
        for y in target.rows.clone() {
            let needed = self.len + seen.columns.len() + MAX_LANES;
            for channel in self.channels.iter_mut().filter(|channel| channel.len() < needed) {
                channel.resize(needed, 0.0);
            }
            let (mut x, mut run) =
                (seen.columns.start, MaterialRun { y, columns: 0..width, material: None, start: self.len });
            let mut polygons = seen.polygons_from(Pixel::new(x, y));
            while x < right {
                let (pixel, count) = (Pixel::new(x, y), count_equal(simd, polygons, (right - x) as usize));
                if polygons[0] == NO_POLYGON {
                    self.switch_material(&mut run, None, x);
                } else if let Some(planes) = &mut planes {
                    let (key, next_key) = (target.depth(pixel), target.depth(Pixel::new(x + u32::from(count > 1), y)));
                    let make = || Some(AttributePlane::new(screen, PolygonIx(polygons[0]), pixel, key));
                    let Some(plane) = planes.0.get(polygons[0].into(), make) else { break };
                    let step = plane.per_column + plane.per_key * (next_key - key) as f32;
                    self.switch_material(&mut run, Some(plane.material), x);
                    self.add(simd, plane.at(pixel, key), step, plane.flat, count);
                } else {
                    self.switch_material(&mut run, Some(screen.geometry.face(PolygonIx(polygons[0])).material), x);
                }
                (x, polygons) = (x + count as u32, &polygons[count..]);
            }
            self.switch_material(&mut run, None, right);
            self.runs.extend((!run.columns.is_empty()).then_some(run));
        }
    }

    /// Ends `run` at column `x` and starts the next, unless it has this material already.
    #[inline(always)]
    fn switch_material(&mut self, run: &mut MaterialRun, material: Option<u32>, x: u32) {
        if run.material != material {
            let next = MaterialRun { y: run.y, columns: x..run.columns.end, material, start: self.len };
            run.columns.end = x;
            self.runs.extend(Some(std::mem::replace(run, next)).filter(|ended| !ended.columns.is_empty()));
        }
    }

    /// Adds `count` pixels of one polygon, with their normals turned to the side of `flat`.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, first: Vec4, step: Vec4, flat: Vec3A, count: usize) {
        let (mut along, mut at) = (lane_indices(simd), self.len);
        self.len += count;
        while at < self.len {
            let [x, y, z] =
                [along.mul_add(step.x, first.x), along.mul_add(step.y, first.y), along.mul_add(step.z, first.z)];
            let side = Lanes::<S>::splat(simd, 1.0).copysign(x.mul_add(flat.x, y.mul_add(flat.y, z * flat.z)));
            let values = [x * side, y * side, z * side, along.mul_add(step.w, first.w)];
            for (channel, values) in self.channels.iter_mut().zip(values) {
                values.store_slice(&mut channel[at..at + Lanes::<S>::LEN]);
            }
            (along, at) = (along + Lanes::<S>::LEN as f32, at + Lanes::<S>::LEN);
        }
    }
}

/// How many of `polygons`, up to `most`, are the same as the first.
#[inline(always)]
pub fn count_equal<S: Simd>(simd: S, polygons: &[u32], most: usize) -> usize {
    let mut count = 1;
    while count < most {
        let others =
            S::u32s::from_slice(simd, &polygons[count..count + S::u32s::LEN]).simd_ne(polygons[0]).to_bitmask();
        if others != 0 {
            return most.min(count + others.trailing_zeros() as usize);
        }
        count += S::u32s::LEN;
    }
    most
}
