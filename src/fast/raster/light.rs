//! The Phong model and the sRGB encoding, for a register of pixels at a time.

use super::{
    LANES,
    surfaces::{Run, Surfaces},
};
use crate::{
    algorithms::scan::Input,
    base::{Pixel, Rgb, Srgb8},
    raster::depth::KEY_RANGE,
    scene::{
        Material, Options,
        light::Source,
        options::{Shading, Specular},
    },
    shade,
};
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3, Vec4};

type Lanes<S> = <S as Simd>::f32s;
type Vector<S> = [Lanes<S>; 3];

/// A light, from the eye and in units of the scene's depth, so that `f32` serves at any scale.
struct Lamp {
    /// w is 1 for a point and 0 for a direction.
    place: Vec4,
    color: Rgb,
    falloff: f32,
}

/// A scene's lighting, ready for the kernel.
pub struct Lamps<'a> {
    input: &'a Input,
    lamps: Vec<Lamp>,
    /// Whether the kernel knows all that the scene's options and lights ask for.
    is_plain: bool,
    /// The world length of 1.
    unit: f64,
}

impl<'a> Lamps<'a> {
    pub fn new(input: &'a Input) -> Self {
        let (scene, lens) = (&input.scene, &input.screen.lens);
        let (options, usual, unit) = (&scene.options, Options::default(), lens.occupied[1]);
        let lamps = scene.lights.iter().map(|light| match light.source {
            Source::Point(position) => Lamp {
                place: ((position - lens.eye) / unit).as_vec3().extend(1.0),
                color: light.color,
                falloff: (f64::from(light.falloff) * unit * unit) as f32,
            },
            Source::Direction(direction) => {
                Lamp { place: direction.as_vec3().extend(0.0), color: light.color, falloff: 0.0 }
            }
        });
        let is_plain = options.shading == Shading::Phong
            && options.normalization == usual.normalization
            && !(options.light_at_infinity || options.eye_at_infinity)
            && scene.lights.iter().all(|light| light.projector.is_none());
        Self { input, lamps: lamps.collect(), is_plain, unit }
    }

    /// Paints a run on row `y`, or returns `false` if it needs more than the kernel does.
    #[inline(always)]
    pub fn light<S: Simd>(&self, simd: S, surfaces: &Surfaces, run: &Run, y: u32, out: &mut [Srgb8]) -> bool {
        let (scene, screen) = (&*self.input.scene, &self.input.screen);
        let Some(material) = run.material.map(|index| &scene.materials[index as usize]) else {
            let (pattern, (blocks, rest)) = ([shade::display(scene, scene.background); 32], out.as_chunks_mut());
            blocks.fill(pattern);
            rest.fill(pattern[0]);
            return scene.environment.is_none();
        };
        let mirrors = material.kr + material.kt;
        if !self.is_plain
            || material.texture.is_some()
            || material.gloss.is_some()
            || mirrors != Rgb::ZERO && scene.environment.is_some()
        {
            return false;
        }
        let constant =
            material.emit + material.ka * material.color * scene.options.ambient.rgb() + mirrors * scene.background;

        // From the eye, a pixel's point is `sideways` (times w in perspective) plus z times `back`.
        let (lens, world) = (&screen.lens, |seen: DVec3| (screen.lens.eye_from_world.transpose() * seen).as_vec3());
        let shrink = if lens.perspective { 1.0 } else { 1.0 / self.unit };
        let first = world(lens.unproject(Pixel::new(run.columns.start, y).center(), -1.0).with_z(0.0) * shrink);
        let (across, back) = (world(DVec3::X * shrink / lens.scale), world(DVec3::Z));
        let nearest = (screen.depth.z_of_key(KEY_RANGE) / self.unit) as f32;

        let mut column = Lanes::<S>::from_fn(simd, |lane| lane as f32);
        for (number, out) in out.chunks_mut(Lanes::<S>::LEN).enumerate() {
            let at = run.start + number * Lanes::<S>::LEN..run.start + (number + 1) * Lanes::<S>::LEN;
            let [x, y, z, keys] = &surfaces.channels;
            let key = Lanes::<S>::from_slice(simd, &keys[at.clone()]);
            let normal = [
                Lanes::<S>::from_slice(simd, &x[at.clone()]),
                Lanes::<S>::from_slice(simd, &y[at.clone()]),
                Lanes::<S>::from_slice(simd, &z[at]),
            ];
            let sideways = multiply_add::<S>(splat(simd, across), column, splat(simd, first));
            let (point, view) = if lens.perspective {
                let toward_eye = multiply_add::<S>(sideways, Lanes::<S>::splat(simd, -1.0), splat(simd, back));
                (scale::<S>(toward_eye, Lanes::<S>::splat(simd, nearest) / key), normalize::<S>(toward_eye))
            } else {
                (multiply_add::<S>(splat(simd, back), key * (nearest + 1.0) - 1.0, sideways), splat(simd, back))
            };
            let color = self.phong(simd, material, splat(simd, constant), [point, normalize::<S>(normal), view]);
            store::<S>(simd, scale::<S>(color, Lanes::<S>::splat(simd, scene.options.exposure as f32)), out);
            column += Lanes::<S>::LEN as f32;
        }
        true
    }

    #[inline(always)]
    fn phong<S: Simd>(
        &self,
        simd: S,
        material: &Material,
        mut color: Vector<S>,
        [point, n, v]: [Vector<S>; 3],
    ) -> Vector<S> {
        let (zero, one) = (Lanes::<S>::splat(simd, 0.0), Lanes::<S>::splat(simd, 1.0));
        for lamp in &self.lamps {
            let toward =
                multiply_add::<S>(point, Lanes::<S>::splat(simd, -lamp.place.w), splat(simd, lamp.place.truncate()));
            let l = normalize::<S>(toward);
            let share = if lamp.falloff > 0.0 { one / (dot::<S>(toward, toward) * lamp.falloff + 1.0) } else { one };
            let n_dot_l = dot::<S>(n, l);
            color = multiply_add::<S>(
                splat(simd, lamp.color * material.kd * material.color),
                n_dot_l.max(zero) * share,
                color,
            );
            if material.kdt != Rgb::ZERO {
                color = multiply_add::<S>(
                    splat(simd, lamp.color * material.kdt * material.color),
                    (-n_dot_l).max(zero) * share,
                    color,
                );
            }
            let cosine = match self.input.scene.options.specular {
                Specular::Reflect => (n_dot_l + n_dot_l) * dot::<S>(n, v) - dot::<S>(l, v),
                Specular::Halfway => dot::<S>(n, normalize::<S>(multiply_add::<S>(l, one, v))),
            };
            let highlight = n_dot_l.simd_gt(zero).select(power::<S>(simd, cosine, material.n) * share, zero);
            color = multiply_add::<S>(splat(simd, lamp.color * material.ks), highlight, color);
        }
        color
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, v: Vec3) -> Vector<S> {
    [Lanes::<S>::splat(simd, v.x), Lanes::<S>::splat(simd, v.y), Lanes::<S>::splat(simd, v.z)]
}

#[inline(always)]
fn dot<S: Simd>(a: Vector<S>, b: Vector<S>) -> Lanes<S> {
    a[0].mul_add(b[0], a[1].mul_add(b[1], a[2] * b[2]))
}

#[inline(always)]
fn scale<S: Simd>(a: Vector<S>, by: Lanes<S>) -> Vector<S> {
    [a[0] * by, a[1] * by, a[2] * by]
}

#[inline(always)]
fn multiply_add<S: Simd>(a: Vector<S>, by: Lanes<S>, b: Vector<S>) -> Vector<S> {
    [a[0].mul_add(by, b[0]), a[1].mul_add(by, b[1]), a[2].mul_add(by, b[2])]
}

#[inline(always)]
fn normalize<S: Simd>(a: Vector<S>) -> Vector<S> {
    scale::<S>(a, dot::<S>(a, a).sqrt().recip())
}

#[inline(always)]
fn polynomial<S: Simd, const N: usize>(simd: S, x: Lanes<S>, highest_first: [f32; N]) -> Lanes<S> {
    let mut sum = Lanes::<S>::splat(simd, highest_first[0]);
    for &coefficient in &highest_first[1..] {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}

/// max(x, 0)ⁿ as 2^(n·log₂ x). The logarithm keeps its relative accuracy near 1, where a large n magnifies it.
#[inline(always)]
fn power<S: Simd>(simd: S, x: Lanes<S>, n: f32) -> Lanes<S> {
    const MANTISSA: f32 = (1 << 23) as f32;
    let bits: S::i32s = x.max(1e-30).bitcast();
    let exponent = (bits - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) & -(1 << 23);
    let near_one: Lanes<S> = (bits - exponent).bitcast();
    let s = (near_one - 1.0) / (near_one + 1.0);
    let artanh = s * polynomial::<S, 4>(simd, s * s, [1.0 / 7.0, 0.2, 1.0 / 3.0, 1.0]);
    let log = artanh * (2.0 * std::f32::consts::LOG2_E) + exponent.to_float::<Lanes<S>>() * (1.0 / MANTISSA);
    let scaled = (log * n).max(-60.0).min(1.0);
    let whole = scaled.round_ties_even();
    let fraction =
        polynomial::<S, 5>(simd, (scaled - whole) * std::f32::consts::LN_2, [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]);
    let result: Lanes<S> = (fraction.bitcast::<S::i32s>() + (whole * MANTISSA).to_int::<S::i32s>()).bitcast();
    x.simd_gt(0.0).select(result, Lanes::<S>::splat(simd, f32::from(u8::from(n == 0.0))))
}

/// The sRGB level of a linear value, by a polynomial in its square root that is within 0.05 of a level.
#[inline(always)]
fn encode<S: Simd>(simd: S, linear: Lanes<S>) -> S::i32s {
    const LEVEL: [f32; 8] = [470.24188, -1927.3223, 3275.403, -3012.4875, 1664.8594, -618.61847, 414.107, -10.664968];
    let linear = linear.simd_gt(0.0).select(linear.min(1.0), Lanes::<S>::splat(simd, 0.0));
    let curve = polynomial::<S, 8>(simd, linear.sqrt(), LEVEL);
    linear.simd_lt(0.003_130_8).select(linear * (12.92 * 255.0) + 0.5, curve).to_int()
}

#[inline(always)]
fn store<S: Simd>(simd: S, [r, g, b]: Vector<S>, out: &mut [Srgb8]) {
    let mut packed = [0; LANES];
    (encode::<S>(simd, r) | encode::<S>(simd, g) << 8 | encode::<S>(simd, b) << 16)
        .store_slice(&mut packed[..Lanes::<S>::LEN]);
    for (pixel, word) in out.iter_mut().zip(packed) {
        let [r, g, b, _] = word.to_le_bytes();
        *pixel = [r, g, b];
    }
}
