//! Renders windows of the picture that a hypothesis predicts, and caches them for later hypotheses and later files.

use super::{
    expected_buffer::{EMPTY_ID, RenderedPixel},
    hypothesis::{Deviation, Hypothesis},
    view_transform::{CropWindow, ViewTransform},
};
use crate::{
    base::{
        Mistakes, Pixel, Problem,
        sliced_task::{SLICE, pause},
    },
    engine::{
        catalog::Engine,
        setup::{SceneLoader, Setup},
        timeline::Anchor,
    },
    scene::{Scene, Technique},
};
use glam::Vec2;
use rayon::prelude::*;
use std::{collections::VecDeque, sync::Arc};

const CACHE_BYTES: usize = 256 << 20;

/// Everything that a render depends on.
#[derive(PartialEq)]
struct CacheKey {
    deviations: Vec<Deviation>,
    view: ViewTransform,
    window: CropWindow,
}

pub struct RenderCache {
    pub setup: Setup,
    loader: SceneLoader,
    /// The correct scene, which is the setup's with no mistake switched on.
    pub scene: Arc<Scene>,
    engine: Engine,
    /// The most recently used entry is the last.
    entries: VecDeque<(CacheKey, Arc<[RenderedPixel]>)>,
    /// The number of pixels rendered so far.
    pub pixels_rendered: usize,
}

impl RenderCache {
    pub async fn new(setup: &Setup) -> Result<Self, Problem> {
        let mut setup = setup.job();
        let mut loader = SceneLoader::default();
        setup.render.mistakes = Mistakes::default();
        setup.code.draw = None;
        setup.code.log = None;
        let scene = Arc::new(loader.build_in_slices(&setup).await?);
        Ok(Self {
            setup,
            loader,
            engine: Engine::new(Arc::clone(&scene)),
            scene,
            entries: VecDeque::new(),
            pixels_rendered: 0,
        })
    }

    /// Builds the scene that a hypothesis describes, as our own camera sees it.
    pub fn scene_of(&mut self, hypothesis: &Hypothesis) -> Result<Scene, Problem> {
        let mut setup = self.setup.clone();
        for deviation in &hypothesis.0 {
            if let Deviation::Cause(cause) = deviation {
                cause.apply_to_setup(&mut setup);
            }
        }
        let mut scene = if setup == self.setup { Scene::clone(&self.scene) } else { self.loader.build(&setup)? };
        for deviation in hypothesis.0.iter().filter(|deviation| !deviation.affects_only_output()) {
            deviation.apply_to_scene(&mut scene);
        }
        Ok(scene)
    }

    /// Returns the pixels of some windows, one window after another.
    pub async fn render(
        &mut self,
        hypothesis: &Hypothesis,
        view: ViewTransform,
        windows: &[CropWindow],
    ) -> Result<Arc<[RenderedPixel]>, Problem> {
        let mut deviations = hypothesis.0.clone();
        deviations.retain(|deviation| !deviation.affects_only_output());
        let mut parts = Vec::new();
        // The scene is built only if some window is not in the cache.
        let mut scene = None;
        for &window in windows {
            pause().await;
            let key = CacheKey { deviations: deviations.clone(), view, window };
            let pixels = match self.remove(&key) {
                Some(pixels) => pixels,
                None => {
                    let scene = match &scene {
                        Some(scene) => scene,
                        None => scene.insert(self.scene_of(hypothesis)?),
                    };
                    self.render_window(scene, view, window).await?
                }
            };
            self.entries.push_back((key, Arc::clone(&pixels)));
            parts.push(pixels);
        }
        self.evict();
        Ok(if let [whole] = &parts[..] { Arc::clone(whole) } else { parts.concat().into() })
    }

    fn remove(&mut self, key: &CacheKey) -> Option<Arc<[RenderedPixel]>> {
        let index = self.entries.iter().position(|(cached, _)| cached == key)?;
        self.entries.remove(index).map(|(_, pixels)| pixels)
    }

    /// Drops the least recently used entries until the rest fit in [`CACHE_BYTES`].
    fn evict(&mut self) {
        while self.entries.len() > 1
            && self.entries.iter().map(|(_, pixels)| size_of_val(&pixels[..])).sum::<usize>() > CACHE_BYTES
        {
            self.entries.pop_front();
        }
    }

    async fn render_window(
        &mut self,
        scene: &Scene,
        view: ViewTransform,
        window: CropWindow,
    ) -> Result<Arc<[RenderedPixel]>, Problem> {
        let (scene, pixels) = view.scene_for_window(scene, window);
        let lens = scene.lens();
        let scene = Arc::new(scene);
        self.pixels_rendered += scene.size.area();
        self.engine.load(Arc::clone(&scene));
        while self.engine.render_for(SLICE)? < 1.0 {
            pause().await;
        }
        let picture = self.engine.render(None)?;
        let read_pixel = |pixel: Pixel| {
            let ray_length_per_depth =
                if lens.perspective { lens.unproject(pixel.center(), -1.0).length() as f32 } else { 1.0 };
            match (picture.buffers)(pixel) {
                Some(sample) => {
                    let id = sample.polygon.map_or(EMPTY_ID, |polygon| scene.geometry.id(polygon).0 as i32);
                    RenderedPixel {
                        color: sample.color,
                        depth: sample.depth as f32,
                        ray_length_per_depth,
                        id,
                        uv: sample.uv,
                    }
                }
                None => RenderedPixel {
                    color: scene.background,
                    depth: f32::NEG_INFINITY,
                    ray_length_per_depth,
                    id: EMPTY_ID,
                    uv: Vec2::ZERO,
                },
            }
        };
        Ok(pixels.into_par_iter().with_min_len(1024).map(read_pixel).collect::<Vec<_>>().into())
    }

    /// Finds the step that gives a pixel its final value, or else the first step that concerns it.
    pub async fn step_that_writes(&mut self, pixel: Pixel) -> Anchor {
        // Radiosity steps through patches, so none of its steps concerns a pixel.
        if self.scene.uses(Technique::Patches) {
            return Anchor::default();
        }
        self.engine.load(Arc::clone(&self.scene));
        let Ok(timeline) = self.engine.timeline() else { return Anchor::at(pixel) };
        timeline.finish_in_slices().await;
        let last = timeline.pixel_history(pixel).into_iter().rfind(|visit| visit.result.color.is_some());
        last.and_then(|last| timeline.seek(last.step)).map_or(Anchor::at(pixel), |(_, anchor)| anchor)
    }
}
