//! One picture on its way: how far each band has got, and the threads that take them further.

use super::{
    final_color::Painter,
    g_buffer::{BandGBuffer, PlaneCache},
    shading_layers,
    shading_layers::LayerPlan,
    simd_layers,
    simd_layers::SimdLayers,
};
use crate::{
    base::{Pixel, Srgb8, clock::Instant},
    exhibit::panel_context::Picture,
    pipeline::visibility::{BAND, Visibility, VisibleBand, binning::Bins, simd_depth_test::BandBuffer},
    scene::Scene,
    step,
    step::Buffers,
};
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

/// The last stage that a band has been through.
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
    seen: Arc<VisibleBand>,
    surfaces: BandGBuffer,
    layers: Vec<f32>,
    /// The runs whose layers are there.
    layered_runs: usize,
}

/// One thread's working memory.
#[derive(Default)]
struct ThreadScratch {
    target: BandBuffer,
    planes: PlaneCache,
    layering: simd_layers::LayerScratch,
}

/// See the module. All its lists are kept from picture to picture, for their memory.
#[derive(Default)]
pub struct FrameInProgress {
    plan: Option<LayerPlan>,
    bins: Bins,
    is_sorted: bool,
    bands: Vec<Band>,
    scratches: Vec<ThreadScratch>,
    pixels: Arc<Vec<Srgb8>>,
    /// The pixels before those. One picture stays on the screen while the next is made.
    spare: Arc<Vec<Srgb8>>,
}

/// The value behind an `Arc` if nothing else shares it, or else a new one.
fn reclaim<T: Default + Clone>(shared: &mut Arc<T>) -> &mut T {
    if Arc::get_mut(shared).is_none() {
        *shared = Arc::default();
    }
    Arc::make_mut(shared)
}

impl FrameInProgress {
    pub fn load(&mut self, scene: &Arc<Scene>) {
        let recipe = LayerPlan::new(scene);
        let kept = match self
            .plan
            .as_ref()
            .filter(|old| old.input.scene.same_view(scene) && (old.has_normals || !recipe.has_normals))
        {
            Some(old) if old.same_layers(&recipe) => BandStage::Layered,
            Some(_) => BandStage::Visible,
            None => BandStage::Blank,
        };
        self.bands.resize_with(scene.size.height.div_ceil(BAND) as usize, Band::default);
        self.bands.iter_mut().for_each(|band| (band.stage, band.layered_runs) = (band.stage.min(kept), 0));
        self.is_sorted &= kept > BandStage::Blank;
        self.plan = Some(recipe);
        if Arc::get_mut(&mut self.pixels).is_none() {
            std::mem::swap(&mut self.pixels, &mut self.spare);
        }
    }

    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.plan.as_ref().map(|recipe| &recipe.input.scene)
    }

    /// A rough guess at the time that is left.
    pub fn estimate_time(&self) -> Duration {
        let Some(recipe) = &self.plan else { return Duration::ZERO };
        let (scene, layered) = (&recipe.input.scene, u64::from(recipe.has_layers));
        let (polygons, pixels) = (scene.geometry.polygons.len() as u64, scene.size.area() as u64);
        let stages = [
            (BandStage::Visible, 50 * polygons + 2 * pixels),
            (
                BandStage::Layered,
                layered * (100 * polygons.min(pixels) + if recipe.has_student_light() { 120 } else { 20 } * pixels),
            ),
            (BandStage::Painted, 2 * pixels + 100_000),
        ];
        let left = stages.into_iter().filter(|&(stage, _)| self.bands.iter().any(|band| band.stage < stage));
        Duration::from_nanos(left.map(|(_, nanoseconds)| nanoseconds).sum()) / rayon::current_num_threads() as u32
    }

    /// Paints bands until `budget` is spent, and one at least.
    pub fn render_for(&mut self, budget: Duration) {
        let Some(recipe) = self.plan.as_ref().filter(|_| self.progress() < 1.0) else { return };
        let (began, level, screen) = (Instant::now(), Level::new(), &recipe.input.screen);
        if !std::mem::replace(&mut self.is_sorted, true) {
            self.bins.sort(screen);
        }
        let (size, painter, pixels) = (screen.lens.size, Painter::new(recipe), reclaim(&mut self.pixels));
        let is_layered = self.bands.iter().all(|band| band.stage >= BandStage::Layered);
        let readers = (!is_layered).then(|| SimdLayers::new(recipe));
        pixels.resize(size.area(), [0; 3]);
        self.scratches.resize_with(rayon::current_num_threads().min(self.bands.len()), ThreadScratch::default);
        let bands = (0..).zip(self.bands.iter_mut().zip(pixels.chunks_mut((size.width * BAND) as usize)));
        let queue = Mutex::new(bands.filter(|(_, (band, _))| band.stage < BandStage::Painted));
        let next = || queue.lock().ok()?.next();
        self.scratches.par_iter_mut().with_max_len(1).for_each(|ThreadScratch { target, planes, layering }| {
            while let Some((number, (band, out))) = next() {
                if band.stage < BandStage::Visible {
                    let seen = reclaim(&mut band.seen);
                    seen.draw(target, screen, &self.bins, number);
                    dispatch!(level, simd => band.surfaces.fill(simd, screen, target, seen, recipe.has_normals.then_some(&mut *planes)));
                    band.stage = BandStage::Visible;
                }
                let (layers, is_late) = ((&mut band.layers, &mut band.layered_runs), || began.elapsed() >= budget);
                let found = (&band.surfaces, &*band.seen);
                if let Some(readers) = readers.as_ref().filter(|_| band.stage < BandStage::Layered)
                    && !dispatch!(level, simd => recipe.fill_layers(simd, found, (readers, layering), layers, is_late))
                {
                    break;
                }
                dispatch!(level, simd => painter.paint(simd, &band.surfaces, &band.layers, out));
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
        Visibility(self.bands.iter().map(|band| Arc::clone(&band.seen)).collect())
    }

    /// The picture, if it is finished. Its buffers are worked out as they are read, by the textbook's own shader.
    pub fn picture(&self) -> Option<Picture> {
        let input = self.plan.as_ref().filter(|_| self.progress() >= 1.0)?.input.clone();
        let visibility = self.visibility();
        let size = self.scene()?.size;
        let buffers = move |pixel: Pixel| shading_layers::sample(&input, visibility.at(pixel), pixel);
        Some(Picture { pixels: Arc::clone(&self.pixels), buffers: Buffers::new(size, buffers) })
    }
}
