//! The last stage: each term of the formula times its coefficients, and the sum encoded as sRGB.

use super::{
    g_buffer::BandGBuffer,
    shading_layers::{Layer, LayerPlan},
    simd_math::{Lanes, Vector, encode_srgb, load, multiply_add, product, product_add, splat},
    simd_phong::{SimdLightSum, SimdLights, SimdPoint},
};
use crate::{
    base::{Rgb, Srgb8},
    pipeline::{shading, visibility::BAND},
    scene::{Material, Scene},
};
use fearless_simd::prelude::*;

/// Light that is a thirtieth of a level at the most.
const INVISIBLE: f32 = 1e-5;
/// The registers that go through one step before the next. In short loops, their roots and quotients overlap.
const BATCH: usize = 16;

/// What a material multiplies each term by, with the exposure.
#[derive(Clone, Copy, Default)]
struct TermWeights {
    constant: Rgb,
    ambient: Rgb,
    diffuse: Rgb,
    specular: Rgb,
    /// The cosine below which its highlights cannot be seen.
    min_cosine: f32,
}

impl TermWeights {
    fn new(scene: &Scene, material: &Material) -> Self {
        let exposure = scene.options.exposure as f32;
        let mirrored = if scene.environment.is_none() { scene.background } else { Rgb::ZERO };
        let kd = if material.kdt == Rgb::ZERO { material.kd } else { Rgb::ONE };
        let brightest = (scene.lights.iter().map(|light| light.color).sum::<Rgb>() * material.ks).max_element();
        Self {
            constant: (material.emit + (material.kr + material.kt) * mirrored) * exposure,
            ambient: material.ka * material.color * scene.options.ambient.rgb() * exposure,
            diffuse: kd * material.color * exposure,
            specular: if scene.code.light().is_some() { Rgb::ONE } else { material.ks } * exposure,
            min_cosine: if material.n > 0.0 {
                (INVISIBLE / (brightest * exposure)).powf(material.n.recip())
            } else {
                -2.0
            },
        }
    }
}

/// A scene's lights and materials, ready for the kernel.
pub struct Painter<'a> {
    plan: &'a LayerPlan,
    lights: SimdLights<'a>,
    weights: Vec<TermWeights>,
    /// A whole row of it.
    background: Vec<Srgb8>,
}

impl<'a> Painter<'a> {
    pub fn new(plan: &'a LayerPlan) -> Self {
        let scene = &*plan.input.scene;
        let weights = scene.materials.iter().map(|material| TermWeights::new(scene, material)).collect();
        let background = vec![shading::display(scene, scene.background); scene.size.width as usize];
        Self { plan, lights: SimdLights::new(&plan.input), weights, background }
    }

    /// Paints a band, whose `layers` are as [`LayerPlan::record`] left them.
    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, surfaces: &BandGBuffer, mut layers: &[f32], pixels: &mut [Srgb8]) {
        let (scene, zero) = (&*self.plan.input.scene, splat(simd, Rgb::ZERO));
        let (width, exposure) = (scene.size.width as usize, Lanes::<S>::splat(simd, scene.options.exposure as f32));
        let (mut points, mut gathered): (_, [SimdLightSum<S>; BATCH]) =
            ([SimdPoint::zero(simd); BATCH], [[zero; 2]; BATCH]);
        for run in &surfaces.runs {
            let (length, wanted) = (run.columns.len(), self.plan.layers(run.material));
            // Runs come in reading order, so what one spills past its end is painted over.
            let out = &mut pixels[(run.y % BAND) as usize * width + run.columns.start as usize..];
            if run.material.is_none() && scene.environment.is_none() {
                out[..length].copy_from_slice(&self.background[..length]);
                continue;
            }
            let mut take = |layer: Layer| {
                let own = StoredLayer { channels: layers, length };
                wanted.has(layer).then(|| layers = &layers[3 * length..]).map(|()| own)
            };
            let [diffuse, specular, texel, gloss, surroundings] = Layer::ALL.map(&mut take);
            let weights = run.material.map_or_else(TermWeights::default, |index| self.weights[index as usize]);
            let lit_here = run.material.filter(|_| diffuse.zip(specular).is_none());
            let lit_here = lit_here.map(|index| (self.lights.view_rays(simd, run), &scene.materials[index as usize]));

            let registers = length.div_ceil(Lanes::<S>::LEN);
            for first in (0..registers).step_by(BATCH) {
                let gathered = &mut gathered[..BATCH.min(registers - first)];
                if let Some((diffuse, specular)) = diffuse.zip(specular) {
                    for (i, gathered) in (first..).zip(&mut *gathered) {
                        *gathered = [diffuse.at(simd, i), specular.at(simd, i)];
                    }
                } else if let Some((sight, material)) = lit_here {
                    for (i, point) in (first..).zip(&mut points[..gathered.len()]) {
                        *point = sight.point(surfaces, i * Lanes::<S>::LEN);
                    }
                    for (gathered, point) in gathered.iter_mut().zip(&points) {
                        *gathered = self.lights.phong(simd, (material, weights.min_cosine), point, (&[], 0));
                    }
                } else {
                    gathered.fill([zero; 2]);
                }

                for (i, &mut [diffuse, mut specular]) in (first..).zip(gathered) {
                    let mut matte =
                        product_add::<S>(diffuse, splat(simd, weights.diffuse), splat(simd, weights.ambient));
                    let mut rest = splat(simd, weights.constant);
                    if let Some(texel) = texel {
                        matte = product::<S>(matte, texel.at(simd, i));
                    }
                    if let Some(gloss) = gloss {
                        specular = product::<S>(specular, gloss.at(simd, i));
                    }
                    if let Some(surroundings) = surroundings {
                        rest = multiply_add::<S>(surroundings.at(simd, i), exposure, rest);
                    }
                    let [r, g, b] = product_add::<S>(specular, splat(simd, weights.specular), rest);
                    store(simd, [r + matte[0], g + matte[1], b + matte[2]], &mut out[i * Lanes::<S>::LEN..]);
                }
            }
        }
    }
}

/// One layer of one run: its red values, then its green, then its blue.
#[derive(Clone, Copy)]
struct StoredLayer<'a> {
    channels: &'a [f32],
    length: usize,
}

impl StoredLayer<'_> {
    /// The colours in the run's `register`th register.
    #[inline(always)]
    fn at<S: Simd>(self, simd: S, register: usize) -> Vector<S> {
        let (at, Self { channels, length }) = (register * Lanes::<S>::LEN, self);
        [load(simd, channels, at), load(simd, channels, at + length), load(simd, channels, at + 2 * length)]
    }
}

/// Writes a register of pixels, or as many as fit. It may spoil two more.
#[inline(always)]
fn store<S: Simd>(simd: S, [r, g, b]: Vector<S>, out: &mut [Srgb8]) {
    // Each four pixels close up into the first twelve bytes of their sixteen.
    let closed_up = S::u8s::from_fn(simd, |i| (i % 16 * 4 / 3).min(15) as u8);
    let words = encode_srgb(simd, r) | encode_srgb(simd, g) << 8 | encode_srgb(simd, b) << 16;
    let bytes = words.bitcast::<S::u8s>().swizzle_dyn_within_blocks(closed_up);
    let (blocks, out) = (bytes.as_slice().as_chunks::<16>().0, out.as_flattened_mut());
    if let Some(room) = out.get_mut(..12 * blocks.len() + 4) {
        for (k, block) in blocks.iter().enumerate() {
            room[12 * k..][..16].copy_from_slice(block);
        }
    } else {
        out.iter_mut().zip(blocks.iter().flat_map(|block| &block[..12])).for_each(|(out, &byte)| *out = byte);
    }
}
