//! One picture on its way: how far each band has got, and the threads that take them further.

use super::{
    layers::{self, Recipe},
    paint::Painter,
    readers::{self, Readers},
    surfaces::{Planes, Surfaces},
};
use crate::{
    base::{Pixel, Srgb8},
    exhibit::context::Picture,
    scene::Scene,
    step,
    step::Buffers,
    visibility::{BAND, Seen, Visibility, bins::Bins, fill::Target},
};
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use std::{
    sync::{Arc, Mutex},
    time::Duration,
};
use web_time::Instant;

/// The last stage that a band has been through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    #[default]
    Blank,
    Seen,
    Layered,
    Painted,
}

#[derive(Default)]
struct Band {
    stage: Progress,
    seen: Arc<Seen>,
    surfaces: Surfaces,
    layers: Vec<f32>,
    /// The runs whose layers are there.
    recorded: usize,
}

/// One thread's working memory.
#[derive(Default)]
struct Scratch {
    target: Target,
    planes: Planes,
    layering: readers::Scratch,
}

/// See the module. All its lists are kept from picture to picture, for their memory.
#[derive(Default)]
pub struct Frame {
    recipe: Option<Recipe>,
    bins: Bins,
    is_sorted: bool,
    bands: Vec<Band>,
    scratches: Vec<Scratch>,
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

impl Frame {
    pub fn load(&mut self, scene: &Arc<Scene>) {
        let recipe = Recipe::new(scene);
        let kept = match self
            .recipe
            .as_ref()
            .filter(|old| old.input.scene.same_view(scene) && (old.has_normals || !recipe.has_normals))
        {
            Some(old) if old.same_layers(&recipe) => Progress::Layered,
            Some(_) => Progress::Seen,
            None => Progress::Blank,
        };
        self.bands.resize_with(scene.size.height.div_ceil(BAND) as usize, Band::default);
        self.bands.iter_mut().for_each(|band| (band.stage, band.recorded) = (band.stage.min(kept), 0));
        self.is_sorted &= kept > Progress::Blank;
        self.recipe = Some(recipe);
        if Arc::get_mut(&mut self.pixels).is_none() {
            std::mem::swap(&mut self.pixels, &mut self.spare);
        }
    }

    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.recipe.as_ref().map(|recipe| &recipe.input.scene)
    }

    /// A rough guess at the time that is left.
    pub fn reckon(&self) -> Duration {
        let Some(recipe) = &self.recipe else { return Duration::ZERO };
        let (scene, layered) = (&recipe.input.scene, u64::from(recipe.has_layers));
        let (polygons, pixels) = (scene.geometry.polygons.len() as u64, scene.size.area() as u64);
        let stages = [
            (Progress::Seen, 50 * polygons + 2 * pixels),
            (
                Progress::Layered,
                layered * (100 * polygons.min(pixels) + if recipe.is_coded() { 120 } else { 20 } * pixels),
            ),
            (Progress::Painted, 2 * pixels + 100_000),
        ];
        let left = stages.into_iter().filter(|&(stage, _)| self.bands.iter().any(|band| band.stage < stage));
        Duration::from_nanos(left.map(|(_, nanoseconds)| nanoseconds).sum()) / rayon::current_num_threads() as u32
    }

    /// Paints bands until `budget` is spent, and one at least.
    pub fn work(&mut self, budget: Duration) {
        let Some(recipe) = self.recipe.as_ref().filter(|_| self.progress() < 1.0) else { return };
        let (began, level, screen) = (Instant::now(), Level::new(), &recipe.input.screen);
        if !std::mem::replace(&mut self.is_sorted, true) {
            self.bins.sort(screen);
        }
        let (size, painter, pixels) = (screen.lens.size, Painter::new(recipe), reclaim(&mut self.pixels));
        let is_layered = self.bands.iter().all(|band| band.stage >= Progress::Layered);
        let readers = (!is_layered).then(|| Readers::new(recipe));
        pixels.resize(size.area(), [0; 3]);
        self.scratches.resize_with(rayon::current_num_threads().min(self.bands.len()), Scratch::default);
        let bands = (0..).zip(self.bands.iter_mut().zip(pixels.chunks_mut((size.width * BAND) as usize)));
        let queue = Mutex::new(bands.filter(|(_, (band, _))| band.stage < Progress::Painted));
        let next = || queue.lock().ok()?.next();
        self.scratches.par_iter_mut().with_max_len(1).for_each(|Scratch { target, planes, layering }| {
            while let Some((number, (band, out))) = next() {
                if band.stage < Progress::Seen {
                    let seen = reclaim(&mut band.seen);
                    seen.find(target, screen, &self.bins, number);
                    dispatch!(level, simd => band.surfaces.gather(simd, screen, target, seen, recipe.has_normals.then_some(&mut *planes)));
                    band.stage = Progress::Seen;
                }
                let (layers, is_late) = ((&mut band.layers, &mut band.recorded), || began.elapsed() >= budget);
                let found = (&band.surfaces, &*band.seen);
                if let Some(readers) = readers.as_ref().filter(|_| band.stage < Progress::Layered)
                    && !dispatch!(level, simd => recipe.record(simd, found, (readers, layering), layers, is_late))
                {
                    break;
                }
                dispatch!(level, simd => painter.paint(simd, &band.surfaces, &band.layers, out));
                band.stage = Progress::Painted;
                if is_late() {
                    break;
                }
            }
        });
    }

    pub fn progress(&self) -> f32 {
        step::share(self.bands.iter().filter(|band| band.stage == Progress::Painted).count(), self.bands.len())
    }

    pub fn visibility(&self) -> Visibility {
        Visibility(self.bands.iter().map(|band| Arc::clone(&band.seen)).collect())
    }

    /// The picture, if it is finished. Its buffers are worked out as they are read, by the textbook's own shader.
    pub fn picture(&self) -> Option<Picture> {
        let input = self.recipe.as_ref().filter(|_| self.progress() >= 1.0)?.input.clone();
        let visibility = self.visibility();
        let size = self.scene()?.size;
        let buffers = move |pixel: Pixel| layers::sample(&input, visibility.at(pixel), pixel);
        Some(Picture { pixels: Arc::clone(&self.pixels), buffers: Buffers::new(size, buffers) })
    }
}
