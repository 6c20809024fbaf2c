//! One job's two ways to a picture: the timeline of its textbook loop, and the tuned renderer.

use super::entry;
use crate::{
    base::{
        Problem, Srgb8, Text,
        sliced_task::{SLICE, SlicedTask, pause},
    },
    engine::timeline::Debugger,
    exhibit::{PanelContext, View, panel_context::Picture},
    fast::Renderer,
    panels::student_code,
    pipeline::shading,
    scene::Scene,
    step::Buffers,
};
use rayon::prelude::*;
use std::{cell::OnceCell, sync::Arc, time::Duration};

/// Renders and steps one scene after another, reusing what it can.
pub struct Engine {
    pub scene: Arc<Scene>,
    pub renderer: Option<Box<dyn Renderer>>,
    timeline: Option<Box<dyn Debugger>>,
    /// Whether `debugger` is still on an earlier scene. It is brought up to date only when it is needed.
    stale: bool,
}

impl Engine {
    pub fn new(scene: Arc<Scene>) -> Self {
        let mut engine = Self { scene: Arc::clone(&scene), renderer: None, timeline: None, stale: true };
        engine.load(scene);
        engine
    }

    pub fn load(&mut self, scene: Arc<Scene>) {
        if scene.options.algorithm != self.scene.options.algorithm {
            (self.renderer, self.timeline) = (None, None);
        }
        let paths = entry(scene.options.algorithm).fast_paths;
        let [before, now] = [&self.scene, &scene].map(|scene| paths.iter().position(|tuned| tuned.accepts(scene)));
        let kept = self.renderer.take().filter(|_| before == now);
        self.renderer = now.map(|now| kept.unwrap_or_else(|| DisplayEncoder::wrap((paths[now].new)())));
        if let Some(renderer) = &mut self.renderer {
            renderer.load(&scene);
        }
        (self.scene, self.stale) = (scene, true);
    }

    /// Whether the tuned path, if there is one, has finished.
    pub fn is_fast_render_done(&self) -> bool {
        self.renderer.as_ref().is_none_or(|renderer| renderer.progress() >= 1.0)
    }

    /// The timeline, if it is up to date.
    pub fn ready_timeline(&self) -> Option<&dyn Debugger> {
        self.timeline.as_deref().filter(|_| !self.stale)
    }

    /// The timeline, brought up to date.
    pub fn timeline(&mut self) -> Result<&mut dyn Debugger, Problem> {
        let debugger = match self.timeline.take() {
            Some(mut debugger) if self.stale => debugger.load(&self.scene).map(|_| debugger)?,
            Some(debugger) => debugger,
            None => (entry(self.scene.options.algorithm).new_timeline)(&self.scene)?,
        };
        self.stale = false;
        Ok(self.timeline.insert(debugger).as_mut())
    }

    /// Works toward the finished picture for about `budget`, by the tuned path if there is one. Gives the share done.
    pub fn render_for(&mut self, budget: Duration) -> Result<f32, Problem> {
        if let Some(renderer) = &mut self.renderer {
            if renderer.progress() < 1.0 {
                renderer.pump(budget);
            }
            return Ok(renderer.progress());
        }
        let debugger = self.timeline()?;
        debugger.pump(budget);
        Ok(debugger.progress())
    }

    /// What went wrong in a student's code, on the way to the finished picture.
    pub fn runtime_error(&self, finished: &Picture) -> Option<Text> {
        let (view, debugger) = (View::default(), self.ready_timeline().filter(|_| self.renderer.is_none()));
        let last = debugger.and_then(|debugger| debugger.seek(debugger.steps().checked_sub(1)?));
        let step = last.as_ref().map(|(step, _)| step.as_ref());
        student_code::runtime_error(&PanelContext {
            step,
            finished: Some(finished),
            ..PanelContext::new(&self.scene, &view)
        })
    }

    /// The finished picture. `progress` hears the share done from time to time.
    pub fn render(&mut self, mut progress: Option<&mut dyn FnMut(f32)>) -> Result<Picture, Problem> {
        let (slice, mut done) = (if progress.is_some() { Duration::from_millis(200) } else { Duration::MAX }, 0.0);
        while done < 1.0 {
            done = self.render_for(slice)?;
            progress.iter_mut().for_each(|progress| progress(done));
        }
        if let Some(picture) = self.renderer.as_ref().and_then(|renderer| renderer.picture()) {
            return Ok(picture);
        }
        let debugger = self.timeline()?;
        let last = debugger.finish();
        let last = debugger.seek(last);
        let buffers = last.map_or_else(|| Buffers::new(self.scene.size, |_| None), |(step, _)| step.buffers());
        Ok(Picture { pixels: Arc::new(encode_pixels(&self.scene, &buffers)), buffers })
    }
}

/// The tuned paths write sRGB. This makes their pixels again where a scene's conventions ask for anything else.
struct DisplayEncoder {
    renderer: Box<dyn Renderer>,
    non_srgb_scene: Option<Arc<Scene>>,
    picture: OnceCell<Option<Picture>>,
}

impl DisplayEncoder {
    fn wrap(renderer: Box<dyn Renderer>) -> Box<dyn Renderer> {
        Box::new(Self { renderer, non_srgb_scene: None, picture: OnceCell::new() })
    }
}

impl Renderer for DisplayEncoder {
    fn load(&mut self, scene: &Arc<Scene>) {
        self.picture.take();
        self.non_srgb_scene = (!scene.conventions.has_default_display()).then(|| Arc::clone(scene));
        self.renderer.load(scene);
    }

    fn pump(&mut self, budget: Duration) {
        self.picture.take();
        self.renderer.pump(budget);
    }

    fn progress(&self) -> f32 {
        self.renderer.progress()
    }

    fn picture(&self) -> Option<Picture> {
        let Some(scene) = &self.non_srgb_scene else { return self.renderer.picture() };
        let again = |Picture { buffers, .. }| Picture { pixels: Arc::new(encode_pixels(scene, &buffers)), buffers };
        self.picture.get_or_init(|| self.renderer.picture().map(again)).clone()
    }
}

/// Gives the finished picture of one scene after another, by the tuned path wherever that takes it.
pub(super) fn picture_renderer() -> Box<dyn FnMut(Arc<Scene>) -> Option<Picture>> {
    let mut engine: Option<Engine> = None;
    Box::new(move |scene| {
        match &mut engine {
            Some(engine) => engine.load(scene),
            None => engine = Some(Engine::new(scene)),
        }
        engine.as_mut()?.render(None).ok()
    })
}

/// The finished picture of one scene, with pauses.
pub fn render_in_slices(scene: Arc<Scene>) -> SlicedTask<Option<Picture>> {
    SlicedTask::new(async move {
        let mut engine = Engine::new(scene);
        while engine.render_for(SLICE).ok()? < 1.0 {
            pause().await;
        }
        engine.render(None).ok()
    })
}

/// The 8-bit picture that some buffers hold.
pub fn encode_pixels(scene: &Scene, buffers: &Buffers) -> Vec<Srgb8> {
    let mut pixels = vec![[0; 3]; scene.size.area()];
    pixels.par_chunks_mut(scene.size.width as usize).enumerate().with_min_len(4).for_each(|(y, row)| {
        // Reading and encoding are kept apart, so that neither waits for the other.
        let colors = buffers.colors(y as u32, scene.size.width);
        row.iter_mut().zip(colors).for_each(|(pixel, color)| *pixel = shading::display(scene, color));
    });
    pixels
}
