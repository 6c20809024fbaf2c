//! What the last stage is given ready: maps, the environment, and all light but plain Phong shading.
//!
//! It is worked out for materials whose coefficients are all 1, and kept while only coefficients change. The common
//! kinds come from [`super::simd_layers`]. Whatever those leave goes through the textbook's own code.

use super::{
    g_buffer::{BandGBuffer, MaterialRun},
    simd_layers::{LayerScratch, RunInBand, SimdLayers},
    simd_math::MAX_LANES,
};
use crate::{
    algorithms::raster_common::{
        LitPolygon, RasterCounters, RasterInput, Varyings, gouraud, span_shader, texture_interpolation::Interpolator,
    },
    base::{Pixel, Rgb},
    pipeline::{
        raster::Span,
        shading,
        shading::{LightSum, Phong, PhongTerms, Surface},
        visibility::VisibleBand,
    },
    scene::{
        Material, Options, PolygonIx, Scene,
        render_options::{Channels, Normalization, Shading, Shadows},
    },
    step::{Break, PixelSample, Place, Silent},
};
use fearless_simd::prelude::*;
use std::{
    cell::RefCell,
    collections::HashMap,
    ops::Range,
    sync::{Arc, Weak},
};

/// A colour for each pixel of a run.
#[derive(Clone, Copy, Debug)]
pub enum Layer {
    Diffuse,
    Specular,
    Texel,
    Gloss,
    Surroundings,
}

impl Layer {
    pub const ALL: [Self; 5] = [Self::Diffuse, Self::Specular, Self::Texel, Self::Gloss, Self::Surroundings];
}

/// Which of [`Layer::ALL`] a run has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LayerSet([bool; 5]);

impl LayerSet {
    #[inline]
    pub fn has(self, layer: Layer) -> bool {
        self.0[layer as usize]
    }
}

#[inline(always)]
fn count(layers: &[bool]) -> usize {
    layers.iter().filter(|&&has| has).count()
}

/// A scene, and what its layers are made from.
pub struct LayerPlan {
    pub input: RasterInput,
    /// The scene without the coefficients that the last stage applies.
    pub unit_input: RasterInput,
    /// Whether the kernel knows all that the options and lights ask for.
    pub is_plain: bool,
    /// Whether it can light the pixels, given their normals and what reaches them of each light.
    pub is_phong: bool,
    /// Whether each pixel's normal is kept, for that or for looking up the environment.
    pub has_normals: bool,
    pub has_layers: bool,
}

impl LayerPlan {
    pub fn new(scene: &Arc<Scene>) -> Self {
        let options = scene.options;
        let is_exact = options.normalization == Normalization::Exact && !options.eye_at_infinity;
        let is_phong =
            is_exact && options.shading == Shading::Phong && scene.code.light().is_none() && !options.light_at_infinity;
        let is_plain = is_phong
            && options.shadows == Shadows::None
            && !shading::normal_map::is_used(scene)
            && scene.lights.iter().all(|light| light.projector.is_none());
        let has_normals = is_phong || is_exact && scene.environment.is_some();
        let mirrors = f32::from(u8::from(scene.environment.is_some()));
        let bare = |material: &Material| Material {
            color: Rgb::ONE,
            ka: Rgb::ONE,
            kd: if is_plain || material.kdt == Rgb::ZERO { Rgb::ONE } else { material.kd },
            kdt: if is_plain { Rgb::ZERO } else { material.kdt },
            ks: Rgb::ONE,
            n: if is_plain { 0.0 } else { material.n },
            kr: material.kr * mirrors,
            kt: material.kt * mirrors,
            emit: Rgb::ZERO,
            ..material.clone()
        };
        let bare = Scene {
            options: Options { ambient: Channels::Grey(1.0), exposure: 1.0, ..options },
            materials: scene.materials.iter().map(bare).collect(),
            lights: if is_plain { Vec::new() } else { scene.lights.clone() },
            ..Scene::clone(scene)
        };
        let input = RasterInput::of_samples(scene);
        let recipe = Self {
            unit_input: RasterInput { scene: Arc::new(bare), ..input.clone() },
            input,
            is_plain,
            is_phong,
            has_normals,
            has_layers: false,
        };
        let materials = (0..scene.materials.len() as u32).map(Some);
        Self {
            has_layers: materials.chain([None]).any(|material| recipe.layers(material) != LayerSet::default()),
            ..recipe
        }
    }

    /// Whether the layers of another scene with this view hold here too.
    pub fn same_layers(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|Self { unit_input, is_plain, .. }| {
            let Scene { options, materials, lights, environment, .. } = &*unit_input.scene;
            let sky = environment.as_ref().map(|sky| (sky.faces.each_ref().map(Arc::as_ptr), sky.filter));
            (is_plain, options, materials, lights, sky)
        });
        ours == theirs && !self.has_student_light() && !other.has_student_light()
    }

    /// Whether a student's function does the lighting. All that it returns is kept as the specular layer.
    #[inline]
    pub fn has_student_light(&self) -> bool {
        self.input.scene.code.light().is_some()
    }

    /// The scene that is lit. Such a function reads the coefficients itself.
    fn lit_input(&self) -> &RasterInput {
        if self.has_student_light() { &self.input } else { &self.unit_input }
    }

    fn split_into_layers(&self, lit: LightSum) -> LightSum {
        if self.has_student_light() { LightSum { diffuse: Rgb::ZERO, specular: lit.diffuse } } else { lit }
    }

    /// The layers of a material's runs, or of the background's.
    #[inline]
    pub fn layers(&self, material: Option<u32>) -> LayerSet {
        let scene = &*self.unit_input.scene;
        LayerSet(match material.map(|index| &scene.materials[index as usize]) {
            Some(material @ Material { gloss, kr, kt, .. }) => {
                let is_glossed = gloss.is_some() && !self.has_student_light();
                [!self.is_plain, !self.is_plain, material.has_varying_color(), is_glossed, kr + kt != Rgb::ZERO]
            }
            None => [false, false, false, false, scene.environment.is_some()],
        })
    }

    /// Fills `values` with a band's layers: run by run, layer by layer, channel by channel.
    /// It goes on after the runs that are `done`, and says whether it came to the end before it was late.
    #[inline(always)]
    pub fn fill_layers<S: Simd>(
        &self,
        simd: S,
        (surfaces, seen): (&BandGBuffer, &VisibleBand),
        (readers, scratch): (&SimdLayers, &mut LayerScratch),
        (values, done): (&mut Vec<f32>, &mut usize),
        is_late: impl Fn() -> bool,
    ) -> bool {
        let (runs, mut prepared, mut points, first) = (&surfaces.runs, HashMap::new(), Vec::new(), *done);
        values.truncate(if first == 0 { 0 } else { values.len() });
        // What a band gives must not depend on which bands its thread has had before.
        if self.has_layers {
            scratch.clear_caches();
        }
        for run in &runs[first..] {
            *done += 1;
            let (layers, length, start) = (self.layers(run.material), run.columns.len(), values.len());
            if layers == LayerSet::default() {
                continue;
            }
            scratch.fallback_columns.clear();
            if !readers.read(simd, RunInBand { run, surfaces, seen }, scratch, &mut points, values) {
                values.resize(start + 3 * count(&layers.0) * length, 0.0);
                scratch.fallback_columns.push(run.columns.clone());
            }
            for columns in &scratch.fallback_columns {
                let mut strip = RunLayers { values: &mut values[start..], columns: run.columns.clone(), layers };
                self.shade_columns(run, columns.clone(), seen, &mut prepared, &mut strip);
            }
            if !scratch.fallback_columns.is_empty() && *done < runs.len() && self.has_student_light() && is_late() {
                return false;
            }
        }
        values.extend([0.0; MAX_LANES]);
        true
    }

    /// Fills some columns of a run by the textbook's own code.
    #[inline(never)]
    fn shade_columns(
        &self,
        run: &MaterialRun,
        columns: Range<u32>,
        seen: &VisibleBand,
        prepared: &mut HashMap<u32, Option<Box<LitPolygon>>>,
        strip: &mut RunLayers,
    ) {
        if run.material.is_none() {
            let behind =
                |x| shading::background_at(&self.unit_input.scene, &self.unit_input.screen.lens, Pixel::new(x, run.y));
            return strip.fill(Layer::Surroundings, columns, behind);
        }
        let mut x = columns.start;
        for same in seen.polygons_from(Pixel::new(x, run.y))[..columns.len()].chunk_by(|a, b| a == b) {
            let columns = x..x + same.len() as u32;
            let drawn =
                prepared.entry(same[0]).or_insert_with(|| prepare(self.lit_input(), PolygonIx(same[0])).map(Box::new));
            if let Some(drawn) = drawn {
                for span in &drawn.polygon.spans(run.y) {
                    let shared = span.columns.start.max(columns.start)..span.columns.end.min(columns.end);
                    if !shared.is_empty() {
                        let _never_stopped = self.shade(drawn, span, shared, strip);
                    }
                }
            }
            x = columns.end;
        }
    }

    /// What a [`span_shader::SpanShader`] does to some columns of a span, but with the terms kept apart.
    #[inline]
    fn shade(&self, drawn: &LitPolygon, span: &Span, columns: Range<u32>, strip: &mut RunLayers) -> Result<(), Break> {
        let (input, polygon, counters) = (&self.unit_input, &drawn.polygon, &mut RasterCounters::default());
        let (scene, shading) = (&*input.scene, input.scene.options.shading);
        if shading != Shading::Phong {
            let [first, last] = if shading == Shading::Gouraud {
                let ends = gouraud::span_ends(input, drawn, span, &mut Silent)?;
                let at = |x| gouraud::blend(input, drawn, span, ends, Pixel::new(x, span.y), &mut Silent);
                [at(columns.start)?, at(columns.end - 1)?]
            } else {
                [drawn.lit[0]; 2]
            };
            let step = 1.0 / (columns.len() - 1).max(1) as f32;
            let lit = |x: u32| self.split_into_layers(first.lerp(last, (x - columns.start) as f32 * step));
            strip.fill(Layer::Diffuse, columns.clone(), |x| lit(x).diffuse);
            strip.fill(Layer::Specular, columns.clone(), |x| lit(x).specular);
        }

        let (material, is_lit_here) = (scene.material(polygon.index), shading == Shading::Phong && !self.is_plain);
        let is_mapped = material.has_maps();
        if !(is_lit_here || is_mapped || material.uses_vertex_colors || strip.layers.has(Layer::Surroundings)) {
            return Ok(());
        }
        let mut interpolator =
            if is_mapped { Interpolator::new(input, polygon, span, counters, &mut Silent)? } else { None };
        for pixel in columns.map(|x| Pixel::new(x, span.y)) {
            let mut varyings = Varyings { at: pixel.center(), depth: polygon.plane.at(pixel), coords: None, lit: None };
            if let Some(interpolator) = &mut interpolator {
                varyings.coords = Some(interpolator.coords(pixel.x, Place::NOWHERE, counters, &mut Silent)?);
            }
            let surface = varyings.surface(input, polygon.index);
            let mut put = |layer, color| strip.fill(layer, pixel.x..pixel.x + 1, |_| color);
            if is_lit_here {
                let material = self.lit_input().scene.material(polygon.index);
                let lit = self.split_into_layers(self.lit_input().light_at(&Surface { material, ..surface }));
                put(Layer::Diffuse, lit.diffuse);
                put(Layer::Specular, lit.specular);
            }
            // Under unit coefficients the ambient term is the texel, and under unit light the specular is the gloss.
            let terms = PhongTerms::local(scene, &surface, LightSum { diffuse: Rgb::ZERO, specular: Rgb::ONE });
            put(Layer::Texel, terms.ambient);
            put(Layer::Gloss, terms.specular);
            put(Layer::Surroundings, Phong::at(scene, &surface).surroundings());
        }
        Ok(())
    }
}

/// The layers of one run, being filled.
struct RunLayers<'a> {
    values: &'a mut [f32],
    columns: Range<u32>,
    layers: LayerSet,
}

impl RunLayers<'_> {
    /// Gives some columns of a layer their colours, if the run has that layer.
    #[inline(always)]
    fn fill(&mut self, layer: Layer, columns: Range<u32>, color: impl Fn(u32) -> Rgb) {
        if self.layers.has(layer) {
            let (length, before) = (self.columns.len(), count(&self.layers.0[..layer as usize]));
            for x in columns {
                let at = 3 * length * before + (x - self.columns.start) as usize;
                [self.values[at], self.values[at + length], self.values[at + 2 * length]] = color(x).to_array();
            }
        }
    }
}

pub fn prepare(input: &RasterInput, polygon: PolygonIx) -> Option<LitPolygon> {
    Some(gouraud::light_polygon_silently(input, input.screen.project(polygon)?))
}

/// The buffers at a pixel that sees `polygon`, or nothing, exactly as the textbook's loops leave them.
pub fn sample(input: &RasterInput, polygon: Option<PolygonIx>, pixel: Pixel) -> Option<PixelSample> {
    thread_local! {
        /// The polygon that this thread read last, and its scene. The next pixel most often sees it too.
        static LAST: RefCell<Option<(Weak<Scene>, LitPolygon)>> = const { RefCell::new(None) };
    }
    let Some(index) = polygon else {
        let color = shading::background_at(&input.scene, &input.screen.lens, pixel);
        return Some(PixelSample { color, depth: f64::NEG_INFINITY, polygon, uv: glam::Vec2::ZERO, work: 0 });
    };
    LAST.with_borrow_mut(|last| {
        let (_, drawn) = match last {
            Some(last) if last.0.as_ptr() == Arc::as_ptr(&input.scene) && last.1.polygon.index == index => last,
            _ => last.insert((Arc::downgrade(&input.scene), prepare(input, index)?)),
        };
        let shaded = span_shader::shade_alone(input, drawn, pixel, &mut Silent)?;
        let depth = input.screen.depth.z(drawn.polygon.plane.at(pixel));
        Some(PixelSample { color: shaded.color, depth, polygon, uv: shaded.uv, work: 1 })
    })
}
