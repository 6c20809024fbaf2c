//! The last stage of the fast rasteriser: it multiplies each term by its coefficient, and encodes the sum as sRGB.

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

/// An amount of light that changes a pixel by at most a thirtieth of an 8-bit level.
const INVISIBLE: f32 = 1e-5;
/// How many registers go through one step before the next. Short loops let their square roots and divisions overlap.
const BATCH: usize = 16;

/// The factor by which a material multiplies each term, including the exposure.
#[derive(Clone, Copy, Default)]
struct TermWeights {
    constant: Rgb,
    ambient: Rgb,
    diffuse: Rgb,
    specular: Rgb,
    /// The cosine below which the material's highlights are too faint to see.
    min_cosine: f32,
}

impl TermWeights {
    fn new(scene: &Scene, material: &Material) -> Self {
        let exposure = scene.options.exposure as f32;
        let background = if scene.environment.is_none() { scene.background } else { Rgb::ZERO };
        let kd = if material.kdt == Rgb::ZERO { material.kd } else { Rgb::ONE };
        let brightest = (scene.lights.iter().map(|light| light.color).sum::<Rgb>() * material.ks).max_element();
        Self {
            constant: (material.emit + (material.kr + material.kt) * background) * exposure,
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

/// A scene's lights and materials, prepared for the SIMD loop.
pub struct Painter<'a> {
    plan: &'a LayerPlan,
    lights: SimdLights<'a>,
    weights: Vec<TermWeights>,
    /// One whole row of background pixels, to copy from.
    background: Vec<Srgb8>,
}

impl<'a> Painter<'a> {
    pub fn new(plan: &'a LayerPlan) -> Self {
        let scene = &*plan.input.scene;
        let weights = scene.materials.iter().map(|material| TermWeights::new(scene, material)).collect();
        let background = vec![shading::display(scene, scene.background); scene.size.width as usize];
        Self { plan, lights: SimdLights::new(&plan.input), weights, background }
    }

    /// Paints a band, whose `layers` were filled by [`LayerPlan::fill_layers`].
    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, g_buffer: &BandGBuffer, mut layers: &[f32], pixels: &mut [Srgb8]) {
        let scene = &*self.plan.input.scene;
        let zero = splat(simd, Rgb::ZERO);
        let width = scene.size.width as usize;
        let exposure = Lanes::<S>::splat(simd, scene.options.exposure as f32);
        let mut points = [SimdPoint::zero(simd); BATCH];
        let mut light_sums: [SimdLightSum<S>; BATCH] = [[zero; 2]; BATCH];
        for run in &g_buffer.runs {
            let length = run.columns.len();
            let wanted = self.plan.layers(run.material);
            // Runs come in reading order, so whatever one writes past its end is overwritten by the next.
            let out = &mut pixels[(run.y % BAND) as usize * width + run.columns.start as usize..];
            if run.material.is_none() && scene.environment.is_none() {
                out[..length].copy_from_slice(&self.background[..length]);
                continue;
            }
            let mut take = |layer: Layer| {
                if !wanted.has(layer) {
                    return None;
                }
                let stored = StoredLayer { channels: layers, length };
                layers = &layers[3 * length..];
                Some(stored)
            };
            let [diffuse, specular, texel, gloss, surroundings] = Layer::ALL.map(&mut take);
            let weights = run.material.map_or_else(TermWeights::default, |index| self.weights[index as usize]);
            let lit_here = match run.material {
                Some(index) if diffuse.is_none() || specular.is_none() => {
                    Some((self.lights.view_rays(simd, run), &scene.materials[index as usize]))
                }
                _ => None,
            };

            let registers = length.div_ceil(Lanes::<S>::LEN);
            for first in (0..registers).step_by(BATCH) {
                let light_sums = &mut light_sums[..BATCH.min(registers - first)];
                if let Some((diffuse, specular)) = diffuse.zip(specular) {
                    for (i, light_sums) in (first..).zip(&mut *light_sums) {
                        *light_sums = [diffuse.at(simd, i), specular.at(simd, i)];
                    }
                } else if let Some((view_rays, material)) = lit_here {
                    for (i, point) in (first..).zip(&mut points[..light_sums.len()]) {
                        *point = view_rays.point(g_buffer, i * Lanes::<S>::LEN);
                    }
                    for (light_sums, point) in light_sums.iter_mut().zip(&points) {
                        *light_sums = self.lights.phong(simd, (material, weights.min_cosine), point, (&[], 0));
                    }
                } else {
                    light_sums.fill([zero; 2]);
                }

                for (i, &mut [diffuse, mut specular]) in (first..).zip(light_sums) {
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
    /// Loads the colours of the run's `register`th register.
    #[inline(always)]
    fn at<S: Simd>(self, simd: S, register: usize) -> Vector<S> {
        let at = register * Lanes::<S>::LEN;
        let Self { channels, length } = self;
        [load(simd, channels, at), load(simd, channels, at + length), load(simd, channels, at + 2 * length)]
    }
}

/// Writes a register of pixels, or as many as fit. It may also overwrite the two pixels after them.
#[inline(always)]
fn store<S: Simd>(simd: S, [r, g, b]: Vector<S>, out: &mut [Srgb8]) {
    // Each group of four pixels is packed into the first twelve of its sixteen bytes.
    let packing = S::u8s::from_fn(simd, |i| (i % 16 * 4 / 3).min(15) as u8);
    let words = encode_srgb(simd, r) | encode_srgb(simd, g) << 8 | encode_srgb(simd, b) << 16;
    let bytes = words.bitcast::<S::u8s>().swizzle_dyn_within_blocks(packing);
    let blocks = bytes.as_slice().as_chunks::<16>().0;
    let out = out.as_flattened_mut();
    if let Some(room) = out.get_mut(..12 * blocks.len() + 4) {
        for (k, block) in blocks.iter().enumerate() {
            room[12 * k..][..16].copy_from_slice(block);
        }
    } else {
        for (out, &byte) in out.iter_mut().zip(blocks.iter().flat_map(|block| &block[..12])) {
            *out = byte;
        }
    }
}
