//! The Phong model, for a register of pixels at a time.

use super::{
    lanes::{Lanes, Vector, dot, load, multiply_add, normalize, numbered, power, scale, splat},
    surfaces::{Run, Surfaces},
};
use crate::{
    algorithms::scan::Input,
    base::{Pixel, Rgb},
    raster::depth::KEY_RANGE,
    scene::{Material, light::Source, options::Specular},
};
use fearless_simd::prelude::*;
use glam::{DVec3, Vec4};

/// The diffuse and the specular light, as in [`crate::shade::Lit`].
pub type Gathered<S> = [Vector<S>; 2];

/// A light, from the eye and in units of the scene's depth, so that `f32` serves at any scale.
struct Lamp {
    /// w is 1 for a point and 0 for a direction.
    place: Vec4,
    color: Rgb,
    falloff: f32,
}

/// A scene's lights, ready for the kernel.
pub struct Lamps<'a> {
    input: &'a Input,
    lamps: Vec<Lamp>,
    /// The world length of 1.
    unit: f64,
}

impl<'a> Lamps<'a> {
    pub fn new(input: &'a Input) -> Self {
        let (lens, unit) = (&input.screen.lens, input.screen.lens.occupied[1]);
        let lamps = input.scene.lights.iter().map(|light| match light.source {
            Source::Point(position) => Lamp {
                place: ((position - lens.eye) / unit).as_vec3().extend(1.0),
                color: light.color,
                falloff: (f64::from(light.falloff) * unit * unit) as f32,
            },
            Source::Direction(direction) => {
                Lamp { place: direction.as_vec3().extend(0.0), color: light.color, falloff: 0.0 }
            }
        });
        Self { input, lamps: lamps.collect(), unit }
    }

    /// Lights a run. A highlight whose cosine is below `faint` may be left out.
    #[inline(always)]
    pub fn light<S: Simd>(
        &self,
        simd: S,
        (surfaces, run): (&Surfaces, &Run),
        (material, faint): (&Material, f32),
        out: &mut [Gathered<S>],
    ) {
        // From the eye, a pixel's point is `sideways` (times w in perspective) plus z times `back`.
        let screen = &self.input.screen;
        let (lens, world) = (&screen.lens, |seen: DVec3| (screen.lens.eye_from_world.transpose() * seen).as_vec3());
        let shrink = if lens.perspective { 1.0 } else { 1.0 / self.unit };
        let first = world(lens.unproject(Pixel::new(run.columns.start, run.y).center(), -1.0).with_z(0.0) * shrink);
        let (across, back) = (world(DVec3::X * shrink / lens.scale), world(DVec3::Z));
        let nearest = (screen.depth.z_of_key(KEY_RANGE) / self.unit) as f32;

        let ([x, y, z, keys], mut column, mut at) = (&surfaces.channels, numbered(simd), run.start);
        for out in out {
            let (normal, key) = ([load(simd, x, at), load(simd, y, at), load(simd, z, at)], load(simd, keys, at));
            let (point, view) = if lens.perspective {
                let toward_eye = multiply_add::<S>(splat(simd, -across), column, splat(simd, back - first));
                (scale::<S>(toward_eye, Lanes::<S>::splat(simd, nearest) / key), toward_eye)
            } else {
                let sideways = multiply_add::<S>(splat(simd, across), column, splat(simd, first));
                (multiply_add::<S>(splat(simd, back), key * (nearest + 1.0) - 1.0, sideways), splat(simd, back))
            };
            *out = self.phong(simd, material, faint, [point, normalize::<S>(normal), normalize::<S>(view)]);
            (column, at) = (column + Lanes::<S>::LEN as f32, at + Lanes::<S>::LEN);
        }
    }

    #[inline(always)]
    fn phong<S: Simd>(&self, simd: S, material: &Material, faint: f32, [point, n, v]: [Vector<S>; 3]) -> Gathered<S> {
        let (zero, one) = (Lanes::<S>::splat(simd, 0.0), Lanes::<S>::splat(simd, 1.0));
        let (mut diffuse, mut specular) = ([zero; 3], [zero; 3]);
        for lamp in &self.lamps {
            let toward =
                multiply_add::<S>(point, Lanes::<S>::splat(simd, -lamp.place.w), splat(simd, lamp.place.truncate()));
            let (l, mut intensity) = (normalize::<S>(toward), splat(simd, lamp.color));
            if lamp.falloff > 0.0 {
                intensity = scale::<S>(intensity, one / (dot::<S>(toward, toward) * lamp.falloff + 1.0));
            }
            let n_dot_l = dot::<S>(n, l);
            if material.kdt == Rgb::ZERO {
                diffuse = multiply_add::<S>(intensity, n_dot_l.max(zero), diffuse);
            } else {
                for i in 0..3 {
                    diffuse[i] += intensity[i] * (n_dot_l * material.kd[i]).max(n_dot_l * -material.kdt[i]);
                }
            }
            let cosine = match self.input.scene.options.specular {
                Specular::Reflect => (n_dot_l + n_dot_l) * dot::<S>(n, v) - dot::<S>(l, v),
                Specular::Halfway => dot::<S>(n, normalize::<S>(multiply_add::<S>(l, one, v))),
            };
            let shines = n_dot_l.simd_gt(zero);
            if (shines & cosine.simd_gt(faint)).any_true() {
                specular = multiply_add::<S>(intensity, shines.select(power(simd, cosine, material.n), zero), specular);
            }
        }
        [diffuse, specular]
    }
}
