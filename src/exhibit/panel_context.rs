//! [`PanelContext`], which holds everything that a panel is built from, and [`PanelSpec`], which declares a panel.

use super::{
    AnyPaused, Canvas, Cells, Edit, Explain, Identity, Mark, Panel, PanelOption, Subject, Tone, View, diagram_3d,
};
use crate::{
    base::{MessageId, Pixel, Srgb8, TaskCache, Text, sliced_task, text},
    scene::Scene,
    step::{Buffers, Counter, HistoryEntry, Paused},
};
use std::{any::Any, cell::RefCell, sync::Arc};

/// A finished picture, or a coarse preview of it.
#[derive(Clone)]
pub struct Picture {
    /// The 8-bit colours, in reading order.
    pub pixels: Arc<Vec<Srgb8>>,
    pub buffers: Buffers,
}

/// One of the jobs in a comparison, run to its end.
#[derive(Clone)]
pub struct ComparedJob {
    /// Says how this job differs from the others.
    pub label: Text,
    pub scene: Arc<Scene>,
    pub buffers: Buffers,
    /// The 8-bit picture, in reading order.
    pub pixels: Arc<Vec<Srgb8>>,
    /// The counters are empty while a fast path's picture stands in for the textbook loop's.
    pub counters: Vec<Counter>,
}

/// Everything that is currently known about the job, the cursor and the view.
#[derive(Clone, Copy)]
pub struct PanelContext<'a> {
    pub scene: &'a Arc<Scene>,
    pub view: &'a View,
    /// The algorithm paused at the cursor, once the timeline has got there.
    pub step: Option<&'a dyn AnyPaused>,
    /// The number of that step.
    pub step_number: u64,
    /// Whether the cursor is at the end.
    pub at_end: bool,
    /// The finished picture, if a fast path can render it. It is ready long before the last step is.
    pub finished: Option<&'a Picture>,
    /// The picked pixel's history, once it is known.
    pub history: Option<&'a [HistoryEntry]>,
    /// Whether the setup names jobs to compare with.
    pub comparing: bool,
    /// The compared jobs followed by this one. The list is empty until all of them have a picture.
    pub compared: &'a [ComparedJob],
    /// Whether a question is open, so that nothing after the cursor may be shown.
    pub hides_answer: bool,
    /// The pixel that a question is about.
    pub question_pixel: Option<Pixel>,
    /// The pixels that have breakpoints.
    pub breakpoints: &'a [Pixel],
    /// Without one, nothing is kept and all work is done at once.
    pub tasks: Option<&'a RefCell<TaskCache>>,
}

impl<'a> PanelContext<'a> {
    /// Returns whether the compared jobs' counters are still being computed.
    pub fn awaits_counters(&self) -> bool {
        self.comparing && self.compared.first().is_none_or(|job| job.counters.is_empty())
    }

    /// Returns a context with the cursor at the end, and nothing computed yet.
    pub fn new(scene: &'a Arc<Scene>, view: &'a View) -> Self {
        Self {
            scene,
            view,
            step: None,
            step_number: u64::MAX,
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

    /// Returns the result of a sliced task, which is cached while `key` stays the same, or `None` until it has finished.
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

    /// Returns the paused algorithm, if it is an `A`.
    pub fn paused<A: Explain>(&self) -> Option<&'a Paused<A>> {
        (self.step? as &dyn Any).downcast_ref()
    }

    /// Looks up, by its type, a part of the state that several algorithms have, such as their edge table.
    pub fn shared_state<T: Any>(&self) -> Option<&'a T> {
        self.step?.shared_state().into_iter().find_map(<dyn Any>::downcast_ref)
    }

    /// Returns the buffers at the cursor. At the end, the finished picture's buffers serve until the last step is known.
    pub fn buffers(&self) -> Option<Buffers> {
        match self.step {
            Some(step) => Some(step.buffers()),
            None if self.at_end => Some(self.finished?.buffers.clone()),
            None => None,
        }
    }

    pub fn picked_pixel(&self) -> Option<Pixel> {
        self.view.pixel.filter(|&pixel| self.scene.size.contains(pixel))
    }

    /// Returns the pixel to explain, which is the current step's or else the picked one.
    pub fn focused_pixel(&self) -> Option<Pixel> {
        self.step.and_then(|step| step.place().pixel()).or(self.picked_pixel())
    }

    /// Returns a canvas of the picture's pixels, with picking, linked highlighting and the algorithm's overlay.
    pub fn pixel_canvas(&self, cells: Cells) -> Canvas {
        let size = self.scene.size;
        let geometry = Arc::clone(&self.scene.geometry);
        let buffers = self.buffers();
        let subjects = move |point| {
            let pixel = size.pixel_at(point);
            let polygon = pixel.zip(buffers.as_ref()).and_then(|(pixel, buffers)| buffers(pixel)?.polygon);
            pixel.map(Subject::Pixel).into_iter().chain(polygon.map(|p| Subject::Polygon(geometry.id(p)))).collect()
        };
        let locate = |subject| if let Subject::Pixel(pixel) = subject { Some(pixel.center()) } else { None };
        let mut marks = self.step.map(|step| step.overlay(self).picture).unwrap_or_default();
        let mut labelled: Vec<_> =
            self.breakpoints.iter().map(|&pixel| (pixel, Tone::Bad, text!("mark-breakpoint"))).collect();
        if let Some(pixel) = self.question_pixel
            && Some(pixel) != self.picked_pixel()
        {
            labelled.push((pixel, Tone::Light, text!("mark-question")));
        }
        for (pixel, tone, label) in labelled {
            marks.extend([Mark::pixel(pixel, tone), Mark::dot(pixel.center(), tone).weight(0.1).label(label)]);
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
    /// Returns `None` while something that the panel needs is not ready. Its previous contents then stay on screen.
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

    /// Builds the panel, and records which scene it shows.
    pub fn show(&self, cx: &PanelContext) -> Option<Panel> {
        Some(Panel { scene: Identity::of(cx.scene), ..(self.build)(cx)? })
    }
}
