//! The G-buffer of a band: each pixel's material, depth and normal. It stays valid when lights and materials change.

use super::{
    linear_interpolant::DirectMappedCache,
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

/// Consecutive pixels of a row that have the same material.
#[derive(Clone, Debug)]
pub struct MaterialRun {
    pub y: u32,
    pub columns: Range<u32>,
    /// The material's index, or `None` for the background.
    pub material: Option<u32>,
    /// The index at which its values start in [`BandGBuffer::channels`].
    pub start: usize,
}

/// The materials, normals and depths of one band of rows.
#[derive(Debug, Default)]
pub struct BandGBuffer {
    /// The runs that cover the band, in reading order.
    pub runs: Vec<MaterialRun>,
    /// For each covered pixel: x, y and z of its unnormalised world-space normal, and its depth key scaled to 0..=1.
    pub channels: [Vec<f32>; 4],
    len: usize,
}

/// A polygon's four channels, as linear functions of the column, the row and the depth key.
#[derive(Clone, Copy, Default)]
struct AttributePlane {
    material: u32,
    /// The first pixel at which the polygon was seen. `key` and `values` are those of this pixel.
    pixel: Pixel,
    key: i64,
    values: Vec4,
    per_column: Vec4,
    per_row: Vec4,
    per_key: Vec4,
    /// The normal of the polygon's plane, on the viewer's side.
    face_normal: Vec3A,
}

/// A cache of the attribute planes of recently seen polygons.
#[derive(Default)]
pub struct PlaneCache(DirectMappedCache<AttributePlane>);

impl AttributePlane {
    #[inline(always)]
    fn new(screen: &Screen, polygon: PolygonIx, pixel: Pixel, key: i64) -> Self {
        let geometry = &*screen.geometry;
        let lens = &screen.lens;
        let face_normal =
            geometry.plane(polygon).normal.as_vec3a() * if screen.faces_viewer(polygon) { 1.0 } else { -1.0 };
        let mut normal = face_normal;
        let mut slopes = [Vec3A::ZERO; 3];
        if geometry.vertices_of(polygon)[0].normal != ABSENT {
            let basis = geometry.basis(polygon);
            let vertex_normal = |i: usize| Vec3A::from(geometry.normals[basis.vertices[i].normal as usize]);
            let a = vertex_normal(0);
            let b = vertex_normal(1);
            let c = vertex_normal(2);
            let blend = |weights: DVec3| (b - a) * weights.y as f32 + (c - a) * weights.z as f32;
            let change = |step: DVec3| blend(basis.weights_delta(step));
            let z = screen.depth.z_of_key(key as f64);
            let axes = lens.eye_from_world.transpose();
            let point = lens.world_at(pixel.center(), z);
            let width = lens.w(z) / lens.scale;
            normal = a + blend(basis.weights(point));
            let per_key = if lens.perspective {
                (normal - change(point - lens.eye)) / key as f32
            } else {
                change(axes.z_axis * ((lens.depth_range[1] - lens.depth_range[0]) / KEY_RANGE))
            };
            slopes = [change(axes.x_axis * width), change(axes.y_axis * (width * lens.upward)), per_key];
        }
        Self {
            material: geometry.material_index(polygon),
            pixel,
            key,
            values: normal.extend(key as f32 / KEY_RANGE as f32),
            per_column: slopes[0].extend(0.0),
            per_row: slopes[1].extend(0.0),
            per_key: slopes[2].extend(1.0 / KEY_RANGE as f32),
            face_normal,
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
    /// Fills the G-buffer from the visible polygons. Without `planes` it finds only the runs, and no normals or depths.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        screen: &Screen,
        target: &BandBuffer,
        visible: &VisibleBand,
        mut planes: Option<&mut PlaneCache>,
    ) {
        let width = screen.lens.size.width;
        let right = visible.columns.end.min(width);
        self.runs.clear();
        self.len = 0;
        if let Some(planes) = &mut planes {
            planes.0.clear();
        }
        for y in target.rows.clone() {
            let needed = self.len + visible.columns.len() + MAX_LANES;
            for channel in self.channels.iter_mut().filter(|channel| channel.len() < needed) {
                channel.resize(needed, 0.0);
            }
            let mut x = visible.columns.start;
            let mut run = MaterialRun { y, columns: 0..width, material: None, start: self.len };
            let mut polygons = visible.polygons_from(Pixel::new(x, y));
            while x < right {
                let pixel = Pixel::new(x, y);
                let count = count_equal(simd, polygons, (right - x) as usize);
                if polygons[0] == NO_POLYGON {
                    self.switch_material(&mut run, None, x);
                } else if let Some(planes) = &mut planes {
                    let key = target.depth(pixel);
                    let next_key = target.depth(Pixel::new(x + u32::from(count > 1), y));
                    let make = || Some(AttributePlane::new(screen, PolygonIx(polygons[0]), pixel, key));
                    let Some(plane) = planes.0.get(polygons[0].into(), make) else { break };
                    let step = plane.per_column + plane.per_key * (next_key - key) as f32;
                    self.switch_material(&mut run, Some(plane.material), x);
                    self.add(simd, plane.at(pixel, key), step, plane.face_normal, count);
                } else {
                    self.switch_material(&mut run, Some(screen.geometry.material_index(PolygonIx(polygons[0]))), x);
                }
                x += count as u32;
                polygons = &polygons[count..];
            }
            self.switch_material(&mut run, None, right);
            if !run.columns.is_empty() {
                self.runs.push(run);
            }
        }
    }

    /// Ends `run` at column `x` and starts a new one, unless it already has this material.
    #[inline(always)]
    fn switch_material(&mut self, run: &mut MaterialRun, material: Option<u32>, x: u32) {
        if run.material != material {
            let next = MaterialRun { y: run.y, columns: x..run.columns.end, material, start: self.len };
            run.columns.end = x;
            let ended = std::mem::replace(run, next);
            if !ended.columns.is_empty() {
                self.runs.push(ended);
            }
        }
    }

    /// Appends `count` pixels of one polygon, flipping their normals to the side of `face_normal`.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, first: Vec4, step: Vec4, face_normal: Vec3A, count: usize) {
        let mut along = lane_indices(simd);
        let mut at = self.len;
        self.len += count;
        while at < self.len {
            let [x, y, z] =
                [along.mul_add(step.x, first.x), along.mul_add(step.y, first.y), along.mul_add(step.z, first.z)];
            let side = Lanes::<S>::splat(simd, 1.0)
                .copysign(x.mul_add(face_normal.x, y.mul_add(face_normal.y, z * face_normal.z)));
            let values = [x * side, y * side, z * side, along.mul_add(step.w, first.w)];
            for (channel, values) in self.channels.iter_mut().zip(values) {
                values.store_slice(&mut channel[at..at + Lanes::<S>::LEN]);
            }
            along += Lanes::<S>::LEN as f32;
            at += Lanes::<S>::LEN;
        }
    }
}

/// Counts how many leading entries of `polygons`, up to `limit`, are equal to the first.
#[inline(always)]
pub fn count_equal<S: Simd>(simd: S, polygons: &[u32], limit: usize) -> usize {
    let mut count = 1;
    while count < limit {
        let others =
            S::u32s::from_slice(simd, &polygons[count..count + S::u32s::LEN]).simd_ne(polygons[0]).to_bitmask();
        if others != 0 {
            return limit.min(count + others.trailing_zeros() as usize);
        }
        count += S::u32s::LEN;
    }
    limit
}
