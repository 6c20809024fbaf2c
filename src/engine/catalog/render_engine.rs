//! [`Engine`], which holds a job's two ways to a picture: the timeline of its textbook loop, and its fast path.

use super::entry;
use crate::{
    base::{
        Problem, Srgb8, Text, id,
        sliced_task::{SLICE, SlicedTask, pause},
    },
    engine::timeline::Timeline,
    exhibit::{PanelContext, View, panel_context::Picture},
    fast::Renderer,
    panels::student_code,
    pipeline::shading,
    scene::{Scene, render_options::Method},
    step::{Buffers, Counter},
};
use rayon::prelude::*;
use std::{cell::OnceCell, sync::Arc, time::Duration};

/// Renders and steps one scene after another, reusing results from one scene to the next.
pub struct Engine {
    pub scene: Arc<Scene>,
    /// The fast path, if one accepts the scene.
    pub renderer: Option<Box<dyn Renderer>>,
    timeline: Option<Timeline>,
    /// Whether `timeline` still belongs to an earlier scene. It is updated only when it is needed.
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
            self.renderer = None;
            self.timeline = None;
        }
        let paths = entry(scene.options.algorithm).fast_paths;
        let [before, now] = [&self.scene, &scene].map(|scene| paths.iter().position(|path| path.accepts(scene)));
        if now != before || self.renderer.is_none() {
            self.renderer = now.map(|index| DisplayEncoder::wrap((paths[index].new)()));
        }
        if let Some(renderer) = &mut self.renderer {
            renderer.load(&scene);
        }
        self.scene = scene;
        self.stale = true;
    }

    /// Returns whether the fast path has finished, or there is none.
    pub fn is_fast_render_done(&self) -> bool {
        self.renderer.as_ref().is_none_or(|renderer| renderer.progress() >= 1.0)
    }

    /// Returns the timeline if it is up to date.
    pub fn ready_timeline(&self) -> Option<&Timeline> {
        if self.stale { None } else { self.timeline.as_ref() }
    }

    /// Brings the timeline up to date, and returns it.
    pub fn timeline(&mut self) -> Result<&mut Timeline, Problem> {
        let timeline = match self.timeline.take() {
            Some(mut timeline) => {
                if self.stale {
                    timeline.load(&self.scene)?;
                }
                timeline
            }
            None => (entry(self.scene.options.algorithm).new_timeline)(&self.scene)?,
        };
        self.stale = false;
        Ok(self.timeline.insert(timeline))
    }

    /// Renders for about `budget`, with the fast path if there is one, and returns the fraction that is done.
    pub fn render_for(&mut self, budget: Duration) -> Result<f32, Problem> {
        if let Some(renderer) = &mut self.renderer {
            if renderer.progress() < 1.0 {
                renderer.pump(budget);
            }
            return Ok(renderer.progress());
        }
        let timeline = self.timeline()?;
        timeline.pump(budget);
        Ok(timeline.progress())
    }

    /// Returns the error that a student's code produced while rendering the finished picture, if any.
    pub fn runtime_error(&self, finished: &Picture) -> Option<Text> {
        let view = View::default();
        let last = if self.renderer.is_none() { self.ready_timeline().and_then(Timeline::last_step) } else { None };
        let step = last.as_deref();
        student_code::runtime_error(&PanelContext {
            step,
            finished: Some(finished),
            ..PanelContext::new(&self.scene, &view)
        })
    }

    /// Renders the finished picture. From time to time it calls `progress` with the fraction that is done.
    pub fn render(&mut self, mut progress: Option<&mut dyn FnMut(f32)>) -> Result<Picture, Problem> {
        let slice = if progress.is_some() { Duration::from_millis(200) } else { Duration::MAX };
        let mut done = 0.0;
        while done < 1.0 {
            done = self.render_for(slice)?;
            if let Some(progress) = &mut progress {
                progress(done);
            }
        }
        if let Some(picture) = self.renderer.as_ref().and_then(|renderer| renderer.picture()) {
            return Ok(picture);
        }
        let timeline = self.timeline()?;
        timeline.finish();
        let buffers = match timeline.last_step() {
            Some(last) => last.buffers(),
            None => Buffers::new(self.scene.size, |_| None),
        };
        Ok(Picture { pixels: Arc::new(encode_pixels(&self.scene, &buffers)), buffers })
    }
}

/// Wraps a fast path, which always writes sRGB, and encodes its pixels again if the scene's conventions differ.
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
        let encode_again =
            |Picture { buffers, .. }| Picture { pixels: Arc::new(encode_pixels(scene, &buffers)), buffers };
        self.picture.get_or_init(|| self.renderer.picture().map(encode_again)).clone()
    }
}

/// Returns a function that renders one scene after another with the same [`Engine`].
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

/// Renders the finished picture of one scene as a sliced task.
pub fn render_in_slices(scene: Arc<Scene>) -> SlicedTask<Option<Picture>> {
    SlicedTask::new(async move {
        let mut engine = Engine::new(scene);
        while engine.render_for(SLICE).ok()? < 1.0 {
            pause().await;
        }
        engine.render(None).ok()
    })
}

/// Runs an algorithm's textbook loop as a sliced task, and returns its counters together with its number of steps.
pub(super) fn count_work(method: Method, scene: Arc<Scene>) -> SlicedTask<Option<Vec<Counter>>> {
    SlicedTask::new(async move {
        let mut timeline = (entry(method).new_timeline)(&scene).ok()?;
        timeline.finish_in_slices().await;
        let mut counters = timeline.last_step()?.counters();
        counters.push(Counter { name: "steps", label: id!("choice-steps"), count: timeline.steps() });
        Some(counters)
    })
}

/// Encodes the colour buffer as 8-bit pixels, in reading order.
pub fn encode_pixels(scene: &Scene, buffers: &Buffers) -> Vec<Srgb8> {
    let mut pixels = vec![[0; 3]; scene.size.area()];
    pixels.par_chunks_mut(scene.size.width as usize).enumerate().with_min_len(4).for_each(|(y, row)| {
        // Reading and encoding are separate loops, so that neither stalls the other.
        let colors = buffers.colors(y as u32, scene.size.width);
        for (pixel, color) in row.iter_mut().zip(colors) {
            *pixel = shading::display(scene, color);
        }
    });
    pixels
}
