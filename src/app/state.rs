//! What the panes read.

use super::{attempt::Attempt, document::Document, layout, preferences::Preferences, reader::Reader};
use crate::{
    base::{Mistake, Problem, Text},
    catalog,
    exhibit::Panel,
    lesson::{Click, progress::Progress},
    scene::options::Method,
    session::{Request, Snapshot},
    step::Level,
};
use glam::DVec2;
use std::sync::Arc;

/// Something to tell the user, until they dismiss it.
#[derive(Clone, Debug)]
pub enum Notice {
    Done(Text),
    Problem(Problem),
}

/// How far a mystery has got.
#[derive(Clone, Debug, Default)]
pub struct Inquiry {
    pub ruled_out: Vec<Mistake>,
    pub solved: Option<Mistake>,
    /// What the correct code says at the first step that went wrong.
    pub instead: Option<Text>,
}

/// Everything that decides what is on the screen.
#[derive(Default)]
pub struct State {
    pub document: Document,
    pub preferences: Preferences,
    pub snapshot: Snapshot,
    /// Whether the snapshot is of the document as it now is.
    pub current: bool,
    /// Whether a task, such as an export, is under way.
    pub busy: bool,
    pub reader: Reader,
    pub attempt: Attempt,
    pub progress: Arc<Progress>,
    /// Whether the user has done anything to the document since it was opened.
    pub touched: bool,
    /// While playing, the time up to which steps have been counted.
    pub playing: Option<f64>,
    /// The steps that the clicker has taken at this stop.
    pub clicks: u32,
    pub blank: bool,
    pub spotlight: bool,
    /// Whether presenting shows a stop's whole text, and not only its formulas and question.
    pub wordy: bool,
    pub notice: Option<Notice>,
    /// The section of Explore that is open, and the object that it edits.
    pub section: usize,
    pub object: usize,
    /// The corners of a polygon that is being drawn on the picture.
    pub sketch: Option<Vec<DVec2>>,
    /// The verdict on a student's picture.
    pub report: Option<Arc<Panel>>,
    pub inquiry: Inquiry,
}

impl State {
    pub fn new(preferences: Preferences) -> Self {
        Self { preferences, ..Self::default() }
    }

    /// Whether the stop is anything but as its author made it.
    pub fn is_stop_changed(&self) -> bool {
        self.touched || self.document.authored.as_ref().is_some_and(|authored| *authored != *self.document.setup)
    }

    pub fn method(&self) -> Method {
        self.document.setup.render.algorithm
    }

    /// The size of step: the view's, if the algorithm offers it.
    pub fn level(&self) -> Level {
        catalog::level(&self.document.setup.view, self.method())
    }

    /// The open panels, column by column. A lecture hall gets three at most; the rest go behind tabs.
    pub fn layout(&self) -> Vec<Vec<String>> {
        let layout = catalog::layout(&self.document.setup.view, self.method());
        if self.preferences.presenting { layout::folded(layout, 3) } else { layout }
    }

    /// Whether an open question covers this panel.
    pub fn is_hidden(&self, id: &str) -> bool {
        self.document.open_question().is_some_and(|question| question.hide.iter().any(|hidden| hidden == id))
    }

    /// What the worker should build: the panels in front, and those whose facts the lesson quotes.
    pub fn request(&self) -> Request {
        let layout = self.layout();
        let mut panels: Vec<String> = layout::in_front(&layout).map(str::to_owned).collect();
        panels.extend(self.document.body_panels.iter().cloned());
        panels.sort();
        panels.dedup();
        let question = self.document.open_question();
        let authored = self.document.authored.as_ref();
        let fenced = question.filter(|question| question.then.contains_key("cursor"));
        let pointed = self.document.question().filter(|question| question.click != Some(Click::Pixel));
        Request {
            setup: Arc::clone(&self.document.setup),
            panels,
            veiled: question.is_some(),
            fence: fenced.and(authored).map(|authored| authored.cursor.clone()),
            subject: pointed.and(authored).and_then(|authored| authored.view.pixel),
        }
    }
}
