//! The second stage of the fast rasteriser. It stores texels, reflections, and any lighting other than plain Phong
//! shading, as layers of per-pixel colours.
//!
//! Layers are computed for materials whose coefficients are all 1, so they stay valid when only coefficients change.
//! [`super::simd_layers`] computes the common cases, and the rest go through the textbook code.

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
        shading::{self, LightSum, Phong, PhongTerms, Surface, shadow_map::ShadowMaps},
        visibility::VisibleBand,
    },
    scene::{
        Material, Options, PolygonIx, Scene,
        render_options::{Channels, Normalization, Shading, Shadows},
    },
    step::{Break, PixelSample, Place, Silent, uninterrupted},
};
use fearless_simd::prelude::*;
use std::{
    cell::RefCell,
    collections::HashMap,
    ops::Range,
    sync::{Arc, Weak},
};

/// One kind of colour that is stored for each pixel of a run.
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

/// The subset of [`Layer::ALL`] that a run has.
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

/// Which layers a scene needs, and the inputs from which they are computed.
pub struct LayerPlan {
    pub input: RasterInput,
    /// The scene with 1 in place of each coefficient that the last stage applies.
    pub unit_input: RasterInput,
    /// Whether the last stage can do all the lighting itself, so that no light layers are needed.
    pub is_plain: bool,
    /// Whether the SIMD Phong model applies, given each pixel's normal and the visibility of each light.
    pub is_phong: bool,
    /// Whether each pixel's normal is stored, for lighting or for environment mapping.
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
        let mirrors = if scene.environment.is_some() { 1.0 } else { 0.0 };
        let unit_material = |material: &Material| Material {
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
        let unit_scene = Scene {
            options: Options { ambient: Channels::Grey(1.0), exposure: 1.0, ..options },
            materials: scene.materials.iter().map(unit_material).collect(),
            lights: if is_plain { Vec::new() } else { scene.lights.clone() },
            ..Scene::clone(scene)
        };
        let input = RasterInput::of_samples(scene, ShadowMaps::of(scene));
        let plan = Self {
            unit_input: RasterInput { scene: Arc::new(unit_scene), ..input.clone() },
            input,
            is_plain,
            is_phong,
            has_normals,
            has_layers: false,
        };
        let materials = (0..scene.materials.len() as u32).map(Some);
        Self {
            has_layers: materials.chain([None]).any(|material| plan.layers(material) != LayerSet::default()),
            ..plan
        }
    }

    /// Returns whether two plans for the same view have the same layers.
    pub fn same_layers(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|Self { unit_input, is_plain, .. }| {
            let Scene { options, materials, lights, environment, .. } = &*unit_input.scene;
            let sky = environment.as_ref().map(|sky| (sky.faces.each_ref().map(Arc::as_ptr), sky.filter));
            (is_plain, options, materials, lights, sky)
        });
        ours == theirs && !self.has_student_light() && !other.has_student_light()
    }

    /// Returns whether a student's function does the lighting. Its whole result is stored as the specular layer.
    #[inline]
    pub fn has_student_light(&self) -> bool {
        self.input.scene.code.light().is_some()
    }

    /// Returns the input to light with. A student's function needs the real coefficients, since it applies them itself.
    fn lit_input(&self) -> &RasterInput {
        if self.has_student_light() { &self.input } else { &self.unit_input }
    }

    fn split_into_layers(&self, lit: LightSum) -> LightSum {
        if self.has_student_light() { LightSum { diffuse: Rgb::ZERO, specular: lit.diffuse } } else { lit }
    }

    /// Returns the layers of a material, or for `None` those of the background.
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

    /// Fills `values` with a band's layers, ordered by run, then by layer, then by channel.
    ///
    /// It resumes after the first `done` runs. It returns `false` if it stopped early because `is_late` said so.
    #[inline(always)]
    pub fn fill_layers<S: Simd>(
        &self,
        simd: S,
        (g_buffer, visible): (&BandGBuffer, &VisibleBand),
        (simd_layers, scratch): (&SimdLayers, &mut LayerScratch),
        (values, done): (&mut Vec<f32>, &mut usize),
        is_late: impl Fn() -> bool,
    ) -> bool {
        let runs = &g_buffer.runs;
        let mut prepared = HashMap::new();
        let mut points = Vec::new();
        let first = *done;
        if first == 0 {
            values.clear();
        }
        // A band's result must not depend on which bands its thread has processed before.
        if self.has_layers {
            scratch.clear_caches();
        }
        for run in &runs[first..] {
            *done += 1;
            let layers = self.layers(run.material);
            let length = run.columns.len();
            let start = values.len();
            if layers == LayerSet::default() {
                continue;
            }
            scratch.fallback_columns.clear();
            if !simd_layers.read(simd, RunInBand { run, g_buffer, visible }, scratch, &mut points, values) {
                values.resize(start + 3 * count(&layers.0) * length, 0.0);
                scratch.fallback_columns.push(run.columns.clone());
            }
            for columns in &scratch.fallback_columns {
                let mut run_layers = RunLayers { values: &mut values[start..], columns: run.columns.clone(), layers };
                self.shade_columns(run, columns.clone(), visible, &mut prepared, &mut run_layers);
            }
            if !scratch.fallback_columns.is_empty() && *done < runs.len() && self.has_student_light() && is_late() {
                return false;
            }
        }
        values.extend([0.0; MAX_LANES]);
        true
    }

    /// Fills some columns of a run with the textbook code.
    #[inline(never)]
    fn shade_columns(
        &self,
        run: &MaterialRun,
        columns: Range<u32>,
        visible: &VisibleBand,
        prepared: &mut HashMap<u32, Option<Box<LitPolygon>>>,
        run_layers: &mut RunLayers,
    ) {
        if run.material.is_none() {
            let background =
                |x| shading::background_at(&self.unit_input.scene, &self.unit_input.screen.lens, Pixel::new(x, run.y));
            run_layers.fill(Layer::Surroundings, columns, background);
            return;
        }
        let mut x = columns.start;
        for same in visible.polygons_from(Pixel::new(x, run.y))[..columns.len()].chunk_by(|a, b| a == b) {
            let columns = x..x + same.len() as u32;
            let lit_polygon =
                prepared.entry(same[0]).or_insert_with(|| prepare(self.lit_input(), PolygonIx(same[0])).map(Box::new));
            if let Some(lit_polygon) = lit_polygon {
                for span in &lit_polygon.polygon.spans(run.y) {
                    let shared = span.columns.start.max(columns.start)..span.columns.end.min(columns.end);
                    if !shared.is_empty() {
                        uninterrupted(self.shade(lit_polygon, span, shared, run_layers));
                    }
                }
            }
            x = columns.end;
        }
    }

    /// Shades some columns of a span as [`span_shader::SpanShader`] does, but stores each term in its own layer.
    #[inline]
    fn shade(
        &self,
        lit_polygon: &LitPolygon,
        span: &Span,
        columns: Range<u32>,
        run_layers: &mut RunLayers,
    ) -> Result<(), Break> {
        let input = &self.unit_input;
        let polygon = &lit_polygon.polygon;
        let counters = &mut RasterCounters::default();
        let scene = &*input.scene;
        let shading = input.scene.options.shading;
        if shading != Shading::Phong {
            let [first, last] = if shading == Shading::Gouraud {
                let ends = gouraud::span_ends(input, lit_polygon, span, &mut Silent)?;
                let at = |x| gouraud::blend(input, lit_polygon, span, ends, Pixel::new(x, span.y), &mut Silent);
                [at(columns.start)?, at(columns.end - 1)?]
            } else {
                [lit_polygon.lit[0]; 2]
            };
            let step = 1.0 / (columns.len() - 1).max(1) as f32;
            let lit = |x: u32| self.split_into_layers(first.lerp(last, (x - columns.start) as f32 * step));
            run_layers.fill(Layer::Diffuse, columns.clone(), |x| lit(x).diffuse);
            run_layers.fill(Layer::Specular, columns.clone(), |x| lit(x).specular);
        }

        let material = scene.material(polygon.index);
        let is_lit_here = shading == Shading::Phong && !self.is_plain;
        let is_mapped = material.has_maps();
        if !(is_lit_here || is_mapped || material.uses_vertex_colors || run_layers.layers.has(Layer::Surroundings)) {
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
            let mut put = |layer, color| run_layers.fill(layer, pixel.x..pixel.x + 1, |_| color);
            if is_lit_here {
                let material = self.lit_input().scene.material(polygon.index);
                let lit = self.split_into_layers(self.lit_input().light_at(&Surface { material, ..surface }));
                put(Layer::Diffuse, lit.diffuse);
                put(Layer::Specular, lit.specular);
            }
            // With unit coefficients the ambient term is the texel, and with unit light the specular term is the gloss.
            let terms = PhongTerms::local(scene, &surface, LightSum { diffuse: Rgb::ZERO, specular: Rgb::ONE });
            put(Layer::Texel, terms.ambient);
            put(Layer::Gloss, terms.specular);
            put(Layer::Surroundings, Phong::at(scene, &surface).surroundings());
        }
        Ok(())
    }
}

/// The layers of one run, while they are being filled.
struct RunLayers<'a> {
    values: &'a mut [f32],
    columns: Range<u32>,
    layers: LayerSet,
}

impl RunLayers<'_> {
    /// Sets the colours of some columns of a layer, if the run has that layer.
    #[inline(always)]
    fn fill(&mut self, layer: Layer, columns: Range<u32>, color: impl Fn(u32) -> Rgb) {
        if self.layers.has(layer) {
            let length = self.columns.len();
            let before = count(&self.layers.0[..layer as usize]);
            for x in columns {
                let at = 3 * length * before + (x - self.columns.start) as usize;
                let color = color(x);
                self.values[at] = color.x;
                self.values[at + length] = color.y;
                self.values[at + 2 * length] = color.z;
            }
        }
    }
}

/// Projects a polygon, and lights its vertices if the shading mode needs that.
pub fn prepare(input: &RasterInput, polygon: PolygonIx) -> Option<LitPolygon> {
    Some(gouraud::light_polygon_silently(input, input.screen.project(polygon)?))
}

/// Computes the buffers' contents at a pixel that shows `polygon`, exactly as the textbook loops would.
pub fn sample(input: &RasterInput, polygon: Option<PolygonIx>, pixel: Pixel) -> Option<PixelSample> {
    thread_local! {
    /// The polygon that this thread shaded last, and its scene. The next pixel usually shows the same polygon.
            static LAST: RefCell<Option<(Weak<Scene>, LitPolygon)>> = const { RefCell::new(None) };
        }
    let Some(index) = polygon else {
        let color = shading::background_at(&input.scene, &input.screen.lens, pixel);
        return Some(PixelSample { color, depth: f64::NEG_INFINITY, polygon, uv: glam::Vec2::ZERO, work: 0 });
    };
    LAST.with_borrow_mut(|last| {
        let (_, lit_polygon) = match last {
            Some(last) if last.0.as_ptr() == Arc::as_ptr(&input.scene) && last.1.polygon.index == index => last,
            _ => last.insert((Arc::downgrade(&input.scene), prepare(input, index)?)),
        };
        let shaded = span_shader::shade_alone(input, lit_polygon, pixel, &mut Silent)?;
        let depth = input.screen.depth.z(lit_polygon.polygon.plane.at(pixel));
        Some(PixelSample { color: shaded.color, depth, polygon, uv: shaded.uv, work: 1 })
    })
}
