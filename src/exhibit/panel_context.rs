//! What a panel is built from.

use super::{
    AnyPaused, Canvas, Cells, Edit, Explain, Identity, Mark, Panel, PanelOption, Subject, Tone, View, diagram_3d,
};
use crate::{
    base::{MessageId, Pixel, Srgb8, TaskCache, Text, sliced_task, text},
    scene::Scene,
    step::{Buffers, Counter, HistoryEntry, Paused},
};
use std::{any::Any, cell::RefCell, sync::Arc};

/// A finished picture, or a coarse one on the way to it.
#[derive(Clone)]
pub struct Picture {
    /// In reading order.
    pub pixels: Arc<Vec<Srgb8>>,
    pub buffers: Buffers,
}

/// A job that has been run to its end.
#[derive(Clone)]
pub struct ComparedJob {
    /// What sets it apart from the others.
    pub label: Text,
    pub scene: Arc<Scene>,
    pub buffers: Buffers,
    /// The 8-bit picture, in reading order.
    pub pixels: Arc<Vec<Srgb8>>,
    /// Empty while the tuned path's picture stands in for the textbook loop's.
    pub counters: Vec<Counter>,
}

/// Everything that is known just now.
#[derive(Clone, Copy)]
pub struct PanelContext<'a> {
    pub scene: &'a Arc<Scene>,
    pub view: &'a View,
    /// The algorithm at the cursor, once the timeline has got there.
    pub step: Option<&'a dyn AnyPaused>,
    /// The number of that step.
    pub step_number: u64,
    /// Whether the cursor is at the end.
    pub at_end: bool,
    /// The finished picture, where the tuned path can make it. It comes well before the last step does.
    pub finished: Option<&'a Picture>,
    /// The picked pixel's history, once it is known.
    pub history: Option<&'a [HistoryEntry]>,
    /// Whether the setup names jobs to compare with.
    pub comparing: bool,
    /// This job and the ones it is compared with, each run to its end; empty until all have been.
    pub compared: &'a [ComparedJob],
    /// Whether a question is open, so that nothing after the cursor may be shown.
    pub hides_answer: bool,
    /// The pixel that a question is about.
    pub question_pixel: Option<Pixel>,
    /// The pixels that running stops at.
    pub breakpoints: &'a [Pixel],
    /// Without one, nothing is kept and all work is done at once.
    pub tasks: Option<&'a RefCell<TaskCache>>,
}

impl<'a> PanelContext<'a> {
    /// Whether the compared jobs' counters are still to come.
    pub fn awaits_counters(&self) -> bool {
        self.comparing && self.compared.first().is_none_or(|outcome| outcome.counters.is_empty())
    }

    /// A context with the cursor at the end, and nothing computed yet.
    pub fn new(scene: &'a Arc<Scene>, view: &'a View) -> Self {
        let step_number = u64::MAX;
        Self {
            scene,
            view,
            step: None,
            step_number,
            at_end: true,
            finished: None,
            history: None,
            comparing: false,
            compared: &[],
            hides_answer: false,
            question_pixel: None,
            breakpoints: &[],
            tasks: None,
        }
    }

    /// The outcome of some work, which is kept while `key` stays the same. `None` while it pauses and goes on.
    pub fn cached<K, V, F>(&self, key: K, begin: impl FnOnce() -> F) -> Option<Arc<V>>
    where
        K: PartialEq + Send + Sync + 'static,
        V: Send + Sync + 'static,
        F: Future<Output = V> + Send + 'static,
    {
        match self.tasks {
            Some(tasks) => tasks.borrow_mut().get(key, begin),
            None => Some(Arc::new(sliced_task::block_on(begin()))),
        }
    }

    /// The step, if it is one of algorithm `A`.
    pub fn paused<A: Explain>(&self) -> Option<&'a Paused<A>> {
        (self.step? as &dyn Any).downcast_ref()
    }

    /// A part of the step that several algorithms have, such as their edge table.
    pub fn shared_state<T: Any>(&self) -> Option<&'a T> {
        self.step?.shared_state().into_iter().find_map(<dyn Any>::downcast_ref)
    }

    /// The buffers at the cursor.
    pub fn buffers(&self) -> Option<Buffers> {
        let early = self.finished.filter(|_| self.at_end).map(|picture| picture.buffers.clone());
        self.step.map(AnyPaused::buffers).or(early)
    }

    pub fn picked_pixel(&self) -> Option<Pixel> {
        self.view.pixel.filter(|&pixel| self.scene.size.contains(pixel))
    }

    /// The pixel to explain: the current step's, or else the picked one.
    pub fn focused_pixel(&self) -> Option<Pixel> {
        self.step.and_then(|step| step.place().pixel()).or(self.picked_pixel())
    }

    /// A canvas over the picture's pixels: it picks, links, and carries the algorithm's marks.
    pub fn pixel_canvas(&self, cells: Cells) -> Canvas {
        let (size, geometry, buffers) = (self.scene.size, Arc::clone(&self.scene.geometry), self.buffers());
        let subjects = move |point| {
            let pixel = size.pixel_at(point);
            let polygon = pixel.zip(buffers.as_ref()).and_then(|(pixel, buffers)| buffers(pixel)?.polygon);
            pixel.map(Subject::Pixel).into_iter().chain(polygon.map(|p| Subject::Polygon(geometry.id(p)))).collect()
        };
        let locate = |subject| if let Subject::Pixel(pixel) = subject { Some(pixel.center()) } else { None };
        let mut marks = self.step.map(|step| step.overlay(self).picture).unwrap_or_default();
        let strayed = self.question_pixel.filter(|&pixel| Some(pixel) != self.picked_pixel());
        let breaks = self.breakpoints.iter().map(|&pixel| (pixel, Tone::Bad, text!("mark-breakpoint")));
        for (pixel, tone, words) in breaks.chain(strayed.map(|pixel| (pixel, Tone::Light, text!("mark-question")))) {
            marks.extend([Mark::pixel(pixel, tone), Mark::dot(pixel.center(), tone).weight(0.1).label(words)]);
        }
        marks.extend(self.picked_pixel().map(|pixel| Mark::pixel(pixel, Tone::Ink)));
        marks.extend(self.step.and_then(|step| step.place().pixel()).map(|pixel| Mark::pixel(pixel, Tone::Accent)));
        Canvas {
            rulers: true,
            focus: self.focused_pixel().map(Pixel::center),
            highlight: Some(diagram_3d::polygon_highlighter(self.scene, self.scene.lens())),
            marks,
            subjects_at: Some(Arc::new(subjects)),
            locate: Some(Arc::new(locate)),
            on_click: Some(Arc::new(move |point| size.pixel_at(point).map(Edit::pick_pixel).into_iter().collect())),
            ..Canvas::picture(self.scene, cells)
        }
    }
}

/// A panel that can be opened. Its title is the message `panel-ID`.
#[derive(Debug)]
pub struct PanelSpec {
    pub id: &'static str,

    pub options: &'static [PanelOption],
    /// `None` while something that it needs is not ready; whatever was shown before then stays.
    pub build: fn(&PanelContext) -> Option<Panel>,
}

impl PanelSpec {
    pub const fn new(id: &'static str, build: fn(&PanelContext) -> Option<Panel>) -> Self {
        MessageId::require("panel", &[id]);
        Self { id, options: &[], build }
    }

    pub const fn options(self, options: &'static [PanelOption]) -> Self {
        Self { options, ..self }
    }

    /// The panel, marked with its scene.
    pub fn show(&self, cx: &PanelContext) -> Option<Panel> {
        Some(Panel { scene: Identity::of(cx.scene), ..(self.build)(cx)? })
    }
}
