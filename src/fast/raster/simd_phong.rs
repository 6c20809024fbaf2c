//! The Phong model, for a register of pixels at a time.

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

/// The diffuse and the specular light, as in [`crate::pipeline::shading::Lit`].
pub type SimdLightSum<S> = [Vector<S>; 2];

/// A light, from the eye and in units of the scene's depth, so that `f32` serves at any scale.
struct ScaledLight {
    /// w is 1 for a point and 0 for a direction.
    position: Vec4,
    color: Rgb,
    falloff: f32,
}

/// A register of pixels: where they are, as a [`Lamp`] is placed; and N and V.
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

/// The lines of sight along a run. From the eye, a pixel's point is its way `across` from the `first` (times w in
/// perspective) plus z times `back`.
#[derive(Clone, Copy)]
pub struct ViewRays<S: Simd> {
    simd: S,
    perspective: bool,
    /// Of the run's values in the channels.
    start: usize,
    first: Vec3,
    across: Vec3,
    back: Vec3,
    nearest: f32,
}

impl<S: Simd> ViewRays<S> {
    /// V at any length, for the register that starts at the run's pixel `at`.
    #[inline(always)]
    pub fn toward_eye(&self, at: usize) -> Vector<S> {
        let Self { simd, first, across, back, .. } = *self;
        match self.perspective {
            true => multiply_add::<S>(
                splat(simd, -across),
                lane_indices(simd) + at as i32 as f32,
                splat(simd, back - first),
            ),
            false => splat(simd, back),
        }
    }

    #[inline(always)]
    pub fn point(&self, surfaces: &BandGBuffer, at: usize) -> SimdPoint<S> {
        let (Self { simd, first, across, back, nearest, .. }, view) = (*self, self.toward_eye(at));
        let ([x, y, z, keys], own) = (&surfaces.channels, self.start + at);
        let (normal, key) = ([load(simd, x, own), load(simd, y, own), load(simd, z, own)], load(simd, keys, own));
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

/// A scene's lights, ready for the kernel.
pub struct SimdLights<'a> {
    input: &'a RasterInput,
    lights: Vec<ScaledLight>,
    /// The world length of 1.
    unit: f64,
}

impl<'a> SimdLights<'a> {
    pub fn new(input: &'a RasterInput) -> Self {
        let (lens, unit) = (&input.screen.lens, input.screen.lens.depth_range[1]);
        let lamps = input.scene.lights.iter().map(|light| match light.source {
            LightSource::Point(position) => ScaledLight {
                position: ((position - lens.eye) / unit).as_vec3().extend(1.0),
                color: light.color,
                falloff: (f64::from(light.falloff) * unit * unit) as f32,
            },
            LightSource::Direction(direction) => {
                ScaledLight { position: direction.as_vec3().extend(0.0), color: light.color, falloff: 0.0 }
            }
        });
        Self { input, lights: lamps.collect(), unit }
    }

    #[inline(always)]
    pub fn view_rays<S: Simd>(&self, simd: S, run: &MaterialRun) -> ViewRays<S> {
        let screen = &self.input.screen;
        let (lens, world) = (&screen.lens, |seen: DVec3| (screen.lens.eye_from_world.transpose() * seen).as_vec3());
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

    /// Lights a register of pixels. A highlight whose cosine is below `faint` may be left out.
    ///
    /// Unless `passed` is empty it holds, from `at` on, the share of each light that reaches them.
    #[inline(always)]
    pub fn phong<S: Simd>(
        &self,
        simd: S,
        (material, faint): (&Material, f32),
        point: &SimdPoint<S>,
        (passed, at): (&[ChannelRows], usize),
    ) -> SimdLightSum<S> {
        let SimdPoint { position: point, normal: n, view: v } = *point;
        let (zero, one) = (Lanes::<S>::splat(simd, 0.0), Lanes::<S>::splat(simd, 1.0));
        let (mut diffuse, mut specular) = ([zero; 3], [zero; 3]);
        for (number, lamp) in self.lights.iter().enumerate() {
            let toward = multiply_add::<S>(
                point,
                Lanes::<S>::splat(simd, -lamp.position.w),
                splat(simd, lamp.position.truncate()),
            );
            let (per_length, mut intensity) = (dot::<S>(toward, toward).sqrt().recip(), splat(simd, lamp.color));
            if lamp.falloff > 0.0 {
                intensity = scale::<S>(intensity, one / (dot::<S>(toward, toward) * lamp.falloff + 1.0));
            }
            if let Some(passed) = passed.get(number) {
                intensity = product::<S>(intensity, load_rows(simd, passed, at));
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
            let shines = n_dot_l.simd_gt(zero);
            if (shines & cosine.simd_gt(faint)).any_true() {
                specular = multiply_add::<S>(intensity, shines.select(power(simd, cosine, material.n), zero), specular);
            }
        }
        [diffuse, specular]
    }
}
