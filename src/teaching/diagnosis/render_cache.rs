//! Renders windows of guesses, and keeps them for the next guess and the next file.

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

/// All that a rendering depends on.
#[derive(PartialEq)]
struct CacheKey {
    deviations: Vec<Deviation>,
    view: ViewTransform,
    window: CropWindow,
}

pub struct RenderCache {
    pub setup: Setup,
    library: SceneLoader,
    /// The right one: the setup's, with no mistake switched on.
    pub scene: Arc<Scene>,
    engine: Engine,
    /// The most recently used last.
    entries: VecDeque<(CacheKey, Arc<[RenderedPixel]>)>,
    /// The pixels rendered so far.
    pub pixels_rendered: usize,
}

impl RenderCache {
    pub async fn new(setup: &Setup) -> Result<Self, Problem> {
        let (mut setup, mut library) = (setup.job(), SceneLoader::default());
        (setup.render.mistakes, setup.code.draw, setup.code.log) = (Mistakes::default(), None, None);
        let scene = Arc::new(library.build_in_slices(&setup).await?);
        Ok(Self {
            setup,
            library,
            engine: Engine::new(Arc::clone(&scene)),
            scene,
            entries: VecDeque::new(),
            pixels_rendered: 0,
        })
    }

    /// The scene as a guess has it, from our own camera.
    pub fn scene_of(&mut self, guess: &Hypothesis) -> Result<Scene, Problem> {
        let mut setup = self.setup.clone();
        for change in &guess.0 {
            if let Deviation::Cause(suspect) = change {
                suspect.apply_to_setup(&mut setup);
            }
        }
        let mut scene = if setup == self.setup { Scene::clone(&self.scene) } else { self.library.build(&setup)? };
        guess
            .0
            .iter()
            .filter(|change| !change.affects_only_output())
            .for_each(|change| change.apply_to_scene(&mut scene));
        Ok(scene)
    }

    /// The pixels of some windows, one window after another.
    pub async fn render(
        &mut self,
        guess: &Hypothesis,
        view: ViewTransform,
        windows: &[CropWindow],
    ) -> Result<Arc<[RenderedPixel]>, Problem> {
        let changes: Vec<Deviation> = guess.0.iter().filter(|change| !change.affects_only_output()).cloned().collect();
        let (mut parts, mut scene) = (Vec::new(), None);
        for &window in windows {
            pause().await;
            let shot = CacheKey { deviations: changes.clone(), view, window };
            let points =
                match self.entries.iter().position(|(kept, _)| *kept == shot).and_then(|at| self.entries.remove(at)) {
                    Some((_, points)) => points,
                    None => {
                        let built = scene.take().map_or_else(|| self.scene_of(guess), Ok)?;
                        self.render_window(scene.insert(built), view, window).await?
                    }
                };
            self.entries.push_back((shot, Arc::clone(&points)));
            parts.push(points);
        }
        while self.entries.len() > 1
            && self.entries.iter().map(|(_, points)| size_of_val(&points[..])).sum::<usize>() > CACHE_BYTES
        {
            self.entries.pop_front();
        }
        Ok(if let [whole] = &parts[..] { Arc::clone(whole) } else { parts.concat().into() })
    }

    async fn render_window(
        &mut self,
        scene: &Scene,
        view: ViewTransform,
        window: CropWindow,
    ) -> Result<Arc<[RenderedPixel]>, Problem> {
        let (scene, pixels) = view.scene_for_window(scene, window);
        let (lens, scene) = (scene.lens(), Arc::new(scene));
        self.pixels_rendered += scene.size.area();
        self.engine.load(Arc::clone(&scene));
        while self.engine.render_for(SLICE)? < 1.0 {
            pause().await;
        }
        let picture = self.engine.render(None)?;
        let point = |pixel: Pixel| {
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
        Ok(pixels.into_par_iter().with_min_len(1024).map(point).collect::<Vec<_>>().into())
    }

    /// The step that gives a pixel its final value, or failing that the first that is about it.
    pub async fn step_that_writes(&mut self, pixel: Pixel) -> Anchor {
        // Radiosity steps through patches, and no step of it is about a pixel.
        if self.scene.uses(Technique::Patches) {
            return Anchor::default();
        }
        self.engine.load(Arc::clone(&self.scene));
        let Ok(debugger) = self.engine.timeline() else { return Anchor::at(pixel) };
        debugger.finish_in_slices().await;
        let last = debugger.pixel_history(pixel).into_iter().rfind(|visit| visit.result.color.is_some());
        last.and_then(|last| debugger.seek(last.step)).map_or(Anchor::at(pixel), |(_, anchor)| anchor)
    }
}
