//! The Phong lighting model with SIMD, for one register of pixels at a time.

use super::{
    g_buffer::{BandGBuffer, MaterialRun},
    simd_math::{
        ChannelRows, Lanes, Vector, dot, lane_indices, load, load_rows, multiply_add, normalize, power, product, scale,
        splat,
    },
};
use crate::{
    algorithms::raster_common::RasterInput,
    base::{Pixel, Rgb},
    pipeline::raster::depth::KEY_RANGE,
    scene::{Material, light::LightSource, render_options::Specular},
};
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3, Vec4};

/// The diffuse and the specular light, as in [`crate::pipeline::shading::LightSum`].
pub type SimdLightSum<S> = [Vector<S>; 2];

/// A light whose position is relative to the eye and in units of the scene's depth, so that `f32` works at any scale.
struct ScaledLight {
    /// Its w is 1 for a point light and 0 for a directional light.
    position: Vec4,
    color: Rgb,
    falloff: f32,
}

/// The positions of a register of pixels, in the same space as a [`ScaledLight`], with their N and V.
#[derive(Clone, Copy)]
pub struct SimdPoint<S: Simd> {
    position: Vector<S>,
    pub normal: Vector<S>,
    pub view: Vector<S>,
}

impl<S: Simd> SimdPoint<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        let zero = splat(simd, Vec3::ZERO);
        Self { position: zero, normal: zero, view: zero }
    }
}

/// The view rays along a run. Relative to the eye, the point at pixel i is `first` + i × `across` (multiplied by w in
/// perspective), plus z × `back`.
#[derive(Clone, Copy)]
pub struct ViewRays<S: Simd> {
    simd: S,
    perspective: bool,
    /// The index at which the run's values start in the G-buffer.
    start: usize,
    first: Vec3,
    across: Vec3,
    back: Vec3,
    nearest: f32,
}

impl<S: Simd> ViewRays<S> {
    /// Returns the unnormalised V for the register that starts at the run's pixel `at`.
    #[inline(always)]
    pub fn toward_eye(&self, at: usize) -> Vector<S> {
        let Self { simd, first, across, back, .. } = *self;
        if self.perspective {
            multiply_add::<S>(splat(simd, -across), lane_indices(simd) + at as i32 as f32, splat(simd, back - first))
        } else {
            splat(simd, back)
        }
    }

    #[inline(always)]
    pub fn point(&self, g_buffer: &BandGBuffer, at: usize) -> SimdPoint<S> {
        let Self { simd, first, across, back, nearest, .. } = *self;
        let view = self.toward_eye(at);
        let [x, y, z, keys] = &g_buffer.channels;
        let index = self.start + at;
        let normal = [load(simd, x, index), load(simd, y, index), load(simd, z, index)];
        let key = load(simd, keys, index);
        let position = if self.perspective {
            scale::<S>(view, Lanes::<S>::splat(simd, nearest) / key)
        } else {
            let sideways =
                multiply_add::<S>(splat(simd, across), lane_indices(simd) + at as i32 as f32, splat(simd, first));
            multiply_add::<S>(splat(simd, back), key * (nearest + 1.0) - 1.0, sideways)
        };
        SimdPoint { position, normal: normalize::<S>(normal), view: normalize::<S>(view) }
    }
}

/// A scene's lights, prepared for the SIMD loop.
pub struct SimdLights<'a> {
    input: &'a RasterInput,
    lights: Vec<ScaledLight>,
    /// The length in world space that is scaled to 1.
    unit: f64,
}

impl<'a> SimdLights<'a> {
    pub fn new(input: &'a RasterInput) -> Self {
        let lens = &input.screen.lens;
        let unit = input.screen.lens.depth_range[1];
        let lights = input.scene.lights.iter().map(|light| match light.source {
            LightSource::Point(position) => ScaledLight {
                position: ((position - lens.eye) / unit).as_vec3().extend(1.0),
                color: light.color,
                falloff: (f64::from(light.falloff) * unit * unit) as f32,
            },
            LightSource::Direction(direction) => {
                ScaledLight { position: direction.as_vec3().extend(0.0), color: light.color, falloff: 0.0 }
            }
        });
        Self { input, lights: lights.collect(), unit }
    }

    #[inline(always)]
    pub fn view_rays<S: Simd>(&self, simd: S, run: &MaterialRun) -> ViewRays<S> {
        let screen = &self.input.screen;
        let lens = &screen.lens;
        let world = |in_eye_space: DVec3| (screen.lens.eye_from_world.transpose() * in_eye_space).as_vec3();
        let shrink = if lens.perspective { 1.0 } else { 1.0 / self.unit };
        ViewRays {
            simd,
            perspective: lens.perspective,
            start: run.start,
            first: world(lens.unproject(Pixel::new(run.columns.start, run.y).center(), -1.0).with_z(0.0) * shrink),
            across: world(DVec3::X * shrink / lens.scale),
            back: world(DVec3::Z),
            nearest: (screen.depth.z_of_key(KEY_RANGE) / self.unit) as f32,
        }
    }

    /// Lights a register of pixels. A highlight whose cosine is below `min_cosine` may be left out.
    ///
    /// Unless `visibility` is empty, it holds the fraction of each light that reaches the pixels, from index `at` on.
    #[inline(always)]
    pub fn phong<S: Simd>(
        &self,
        simd: S,
        (material, min_cosine): (&Material, f32),
        point: &SimdPoint<S>,
        (visibility, at): (&[ChannelRows], usize),
    ) -> SimdLightSum<S> {
        let SimdPoint { position: point, normal: n, view: v } = *point;
        let zero = Lanes::<S>::splat(simd, 0.0);
        let one = Lanes::<S>::splat(simd, 1.0);
        let mut diffuse = [zero; 3];
        let mut specular = [zero; 3];
        for (number, light) in self.lights.iter().enumerate() {
            let toward = multiply_add::<S>(
                point,
                Lanes::<S>::splat(simd, -light.position.w),
                splat(simd, light.position.truncate()),
            );
            let per_length = dot::<S>(toward, toward).sqrt().recip();
            let mut intensity = splat(simd, light.color);
            if light.falloff > 0.0 {
                intensity = scale::<S>(intensity, one / (dot::<S>(toward, toward) * light.falloff + 1.0));
            }
            if let Some(visibility) = visibility.get(number) {
                intensity = product::<S>(intensity, load_rows(simd, visibility, at));
            }
            let n_dot_l = dot::<S>(n, toward) * per_length;
            if material.kdt == Rgb::ZERO {
                diffuse = multiply_add::<S>(intensity, n_dot_l.max(zero), diffuse);
            } else {
                for i in 0..3 {
                    diffuse[i] += intensity[i] * (n_dot_l * material.kd[i]).max(n_dot_l * -material.kdt[i]);
                }
            }
            let cosine = match self.input.scene.options.specular {
                Specular::Reflect => {
                    ((dot::<S>(n, toward) * 2.0).mul_sub(dot::<S>(n, v), dot::<S>(toward, v))) * per_length
                }
                Specular::Halfway => dot::<S>(n, normalize::<S>(multiply_add::<S>(toward, per_length, v))),
            };
            let is_in_front = n_dot_l.simd_gt(zero);
            if (is_in_front & cosine.simd_gt(min_cosine)).any_true() {
                specular =
                    multiply_add::<S>(intensity, is_in_front.select(power(simd, cosine, material.n), zero), specular);
            }
        }
        [diffuse, specular]
    }
}
