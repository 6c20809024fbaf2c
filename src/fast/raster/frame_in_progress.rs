//! A picture that is being rendered: the stage that each band of rows has reached, and the threads that advance them.

use super::{
    final_color::Painter,
    g_buffer::{BandGBuffer, PlaneCache},
    shading_layers::{self, LayerPlan},
    simd_layers::{self, SimdLayers},
};
use crate::{
    base::{Pixel, Srgb8, clock::Instant},
    exhibit::panel_context::Picture,
    pipeline::visibility::{BAND, Visibility, VisibleBand, binning::Bins, simd_depth_test::BandBuffer},
    scene::Scene,
    step::{self, Buffers},
};
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

/// The last stage that a band has completed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum BandStage {
    #[default]
    Blank,
    Visible,
    Layered,
    Painted,
}

#[derive(Default)]
struct Band {
    stage: BandStage,
    visible: Arc<VisibleBand>,
    g_buffer: BandGBuffer,
    layers: Vec<f32>,
    /// How many runs have had their layers filled.
    layered_runs: usize,
}

/// One thread's working memory.
#[derive(Default)]
struct ThreadScratch {
    target: BandBuffer,
    planes: PlaneCache,
    layering: simd_layers::LayerScratch,
}

/// A picture that is being rendered. Its allocations are reused from one picture to the next.
#[derive(Default)]
pub struct FrameInProgress {
    plan: Option<LayerPlan>,
    bins: Bins,
    is_sorted: bool,
    bands: Vec<Band>,
    scratches: Vec<ThreadScratch>,
    pixels: Arc<Vec<Srgb8>>,
    /// A second pixel buffer, because one picture stays on the screen while the next is rendered.
    spare: Arc<Vec<Srgb8>>,
}

/// Returns the value in an `Arc` for reuse. If the value is shared, it is first replaced by a new one.
fn reclaim<T: Default + Clone>(shared: &mut Arc<T>) -> &mut T {
    if Arc::get_mut(shared).is_none() {
        *shared = Arc::default();
    }
    Arc::make_mut(shared)
}

impl FrameInProgress {
    /// Starts on a scene. Each band goes back only to the last stage whose results are still valid.
    pub fn load(&mut self, scene: &Arc<Scene>) {
        let plan = LayerPlan::new(scene);
        let kept = match self
            .plan
            .as_ref()
            .filter(|old| old.input.scene.same_view(scene) && (old.has_normals || !plan.has_normals))
        {
            Some(old) if old.same_layers(&plan) => BandStage::Layered,
            Some(_) => BandStage::Visible,
            None => BandStage::Blank,
        };
        self.bands.resize_with(scene.size.height.div_ceil(BAND) as usize, Band::default);
        for band in &mut self.bands {
            band.stage = band.stage.min(kept);
            band.layered_runs = 0;
        }
        if kept == BandStage::Blank {
            self.is_sorted = false;
        }
        self.plan = Some(plan);
        if Arc::get_mut(&mut self.pixels).is_none() {
            std::mem::swap(&mut self.pixels, &mut self.spare);
        }
    }

    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.plan.as_ref().map(|plan| &plan.input.scene)
    }

    /// Returns a rough estimate of the rendering time that is left.
    pub fn estimate_time(&self) -> Duration {
        let Some(plan) = &self.plan else { return Duration::ZERO };
        let scene = &plan.input.scene;
        let layered = u64::from(plan.has_layers);
        let polygons = scene.geometry.polygons.len() as u64;
        let pixels = scene.size.area() as u64;
        let stages = [
            (BandStage::Visible, 50 * polygons + 2 * pixels),
            (
                BandStage::Layered,
                layered * (100 * polygons.min(pixels) + if plan.has_student_light() { 120 } else { 20 } * pixels),
            ),
            (BandStage::Painted, 2 * pixels + 100_000),
        ];
        let left = stages.into_iter().filter(|&(stage, _)| self.bands.iter().any(|band| band.stage < stage));
        Duration::from_nanos(left.map(|(_, nanoseconds)| nanoseconds).sum()) / rayon::current_num_threads() as u32
    }

    /// Renders bands until `budget` is spent, and always makes some progress.
    pub fn render_for(&mut self, budget: Duration) {
        if self.progress() >= 1.0 {
            return;
        }
        let Some(plan) = &self.plan else { return };
        let began = Instant::now();
        let level = Level::new();
        let screen = &plan.input.screen;
        if !self.is_sorted {
            self.bins.sort(screen);
            self.is_sorted = true;
        }
        let size = screen.lens.size;
        let painter = Painter::new(plan);
        let pixels = reclaim(&mut self.pixels);
        let is_layered = self.bands.iter().all(|band| band.stage >= BandStage::Layered);
        let simd_layers = (!is_layered).then(|| SimdLayers::new(plan));
        pixels.resize(size.area(), [0; 3]);
        self.scratches.resize_with(rayon::current_num_threads().min(self.bands.len()), ThreadScratch::default);
        let bands = (0..).zip(self.bands.iter_mut().zip(pixels.chunks_mut((size.width * BAND) as usize)));
        let queue = Mutex::new(bands.filter(|(_, (band, _))| band.stage < BandStage::Painted));
        let next = || queue.lock().ok()?.next();
        self.scratches.par_iter_mut().with_max_len(1).for_each(|ThreadScratch { target, planes, layering }| {
            while let Some((number, (band, out))) = next() {
                if band.stage < BandStage::Visible {
                    let visible = reclaim(&mut band.visible);
                    visible.draw(target, screen, &self.bins, number);
                    dispatch!(level, simd => band.g_buffer.fill(simd, screen, target, visible, plan.has_normals.then_some(&mut *planes)));
                    band.stage = BandStage::Visible;
                }
                let layers = (&mut band.layers, &mut band.layered_runs);
                let is_late = || began.elapsed() >= budget;
                let inputs = (&band.g_buffer, &*band.visible);
if band.stage < BandStage::Layered
&& let Some(simd_layers) = &simd_layers
                    && !dispatch!(level, simd => plan.fill_layers(simd, inputs, (simd_layers, layering), layers, is_late))
                {
                    break;
                }
                dispatch!(level, simd => painter.paint(simd, &band.g_buffer, &band.layers, out));
                band.stage = BandStage::Painted;
                if is_late() {
                    break;
                }
            }
        });
    }

    pub fn progress(&self) -> f32 {
        step::fraction_done(self.bands.iter().filter(|band| band.stage == BandStage::Painted).count(), self.bands.len())
    }

    pub fn visibility(&self) -> Visibility {
        Visibility(self.bands.iter().map(|band| Arc::clone(&band.visible)).collect())
    }

    /// Returns the picture if it is finished. Its buffers are computed on demand by the textbook shader.
    pub fn picture(&self) -> Option<Picture> {
        if self.progress() < 1.0 {
            return None;
        }
        let input = self.plan.as_ref()?.input.clone();
        let visibility = self.visibility();
        let size = self.scene()?.size;
        let buffers = move |pixel: Pixel| shading_layers::sample(&input, visibility.at(pixel), pixel);
        Some(Picture { pixels: Arc::clone(&self.pixels), buffers: Buffers::new(size, buffers) })
    }
}
