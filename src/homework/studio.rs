//! Renders windows of guesses, and keeps them for the next guess and the next file.

use super::{
    expected::{EMPTY, Point},
    guess::{Change, Guess},
    view::{View, Window},
};
use crate::{
    base::{
        Mistakes, Pixel, Problem,
        slices::{SLICE, pause},
    },
    catalog::Engine,
    debugger::Anchor,
    scene::{Scene, Technique},
    setup::{Library, Setup},
};
use glam::Vec2;
use rayon::prelude::*;
use std::{collections::VecDeque, sync::Arc};

const KEPT_BYTES: usize = 256 << 20;

/// All that a rendering depends on.
#[derive(PartialEq)]
struct Shot {
    changes: Vec<Change>,
    view: View,
    window: Window,
}

pub struct Studio {
    pub setup: Setup,
    library: Library,
    /// The right one: the setup's, with no mistake switched on.
    pub scene: Arc<Scene>,
    engine: Engine,
    /// The most recently used last.
    kept: VecDeque<(Shot, Arc<[Point]>)>,
    /// The pixels rendered so far.
    pub work: usize,
}

impl Studio {
    pub async fn new(setup: &Setup) -> Result<Self, Problem> {
        let (mut setup, mut library) = (setup.job(), Library::default());
        (setup.render.mistakes, setup.code.draw, setup.code.log) = (Mistakes::default(), None, None);
        let scene = Arc::new(library.build_in_slices(&setup).await?);
        Ok(Self { setup, library, engine: Engine::new(Arc::clone(&scene)), scene, kept: VecDeque::new(), work: 0 })
    }

    /// The scene as a guess has it, from our own camera.
    pub fn scene_of(&mut self, guess: &Guess) -> Result<Scene, Problem> {
        let mut setup = self.setup.clone();
        for change in &guess.0 {
            if let Change::Suspect(suspect) = change {
                suspect.change_setup(&mut setup);
            }
        }
        let mut scene = if setup == self.setup { Scene::clone(&self.scene) } else { self.library.build(&setup)? };
        guess.0.iter().filter(|change| !change.is_in_output()).for_each(|change| change.change_scene(&mut scene));
        Ok(scene)
    }

    /// The pixels of some windows, one window after another.
    pub async fn render(&mut self, guess: &Guess, view: View, windows: &[Window]) -> Result<Arc<[Point]>, Problem> {
        let changes: Vec<Change> = guess.0.iter().filter(|change| !change.is_in_output()).cloned().collect();
        let (mut parts, mut scene) = (Vec::new(), None);
        for &window in windows {
            pause().await;
            let shot = Shot { changes: changes.clone(), view, window };
            let points = match self.kept.iter().position(|(kept, _)| *kept == shot).and_then(|at| self.kept.remove(at))
            {
                Some((_, points)) => points,
                None => {
                    let built = scene.take().map_or_else(|| self.scene_of(guess), Ok)?;
                    self.shoot(scene.insert(built), view, window).await?
                }
            };
            self.kept.push_back((shot, Arc::clone(&points)));
            parts.push(points);
        }
        while self.kept.len() > 1
            && self.kept.iter().map(|(_, points)| size_of_val(&points[..])).sum::<usize>() > KEPT_BYTES
        {
            self.kept.pop_front();
        }
        Ok(if let [whole] = &parts[..] { Arc::clone(whole) } else { parts.concat().into() })
    }

    async fn shoot(&mut self, scene: &Scene, view: View, window: Window) -> Result<Arc<[Point]>, Problem> {
        let (scene, pixels) = view.framed(scene, window);
        let (lens, scene) = (scene.lens(), Arc::new(scene));
        self.work += scene.size.area();
        self.engine.load(Arc::clone(&scene));
        while self.engine.work(SLICE)? < 1.0 {
            pause().await;
        }
        let picture = self.engine.finish(None)?;
        let point = |pixel: Pixel| {
            let slant = if lens.perspective { lens.unproject(pixel.center(), -1.0).length() as f32 } else { 1.0 };
            match (picture.buffers)(pixel) {
                Some(sample) => {
                    let id = sample.polygon.map_or(EMPTY, |polygon| scene.geometry.id(polygon).0 as i32);
                    Point { color: sample.color, depth: sample.depth as f32, slant, id, uv: sample.uv }
                }
                None => Point { color: scene.background, depth: f32::NEG_INFINITY, slant, id: EMPTY, uv: Vec2::ZERO },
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
        let Ok(debugger) = self.engine.debugger() else { return Anchor::at(pixel) };
        debugger.finish_in_slices().await;
        let last = debugger.history(pixel).into_iter().rfind(|visit| visit.verdict.color.is_some());
        last.and_then(|last| debugger.seek(last.step)).map_or(Anchor::at(pixel), |(_, anchor)| anchor)
    }
}
