//! What the panes read.

use super::recent::Thumbnail;
use super::{
    attempt::Attempt,
    document::{Document, Source},
    layout,
    practice::Practice,
    preferences::Preferences,
    reader::Reader,
};
use super::{ink::Ink, writing::Writing};
use crate::exhibit::view::in_front;
use crate::setup::{Setup, editing};
use crate::{
    base::{Mistake, Pixel, Problem, Text, Value},
    catalog,
    exhibit::Panel,
    lesson::{Form, Posed, progress::Progress},
    scene::options::Method,
    session::{Request, Snapshot, Step},
    step::Level,
};
use glam::DVec2;
use std::collections::BTreeMap;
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
    pub is_given_up: bool,
    /// What the correct code says at the first step that went wrong.
    pub instead: Option<Text>,
}

/// How the chosen object is shown in the picture and the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grasp {
    #[default]
    None,
    /// A pixel of it was picked, and a button offers to take hold of it.
    Offered,
    /// It has a frame and handles, and a drag moves it.
    Held,
}

/// How far a canvas is zoomed in, and where to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Zoom {
    /// The size of the bounds that it is for.
    pub extent: DVec2,
    pub factor: f64,
    pub pan: DVec2,
}

impl Zoom {
    /// Where a panel's is found among egui's data.
    pub fn id(panel: &str) -> egui::Id {
        egui::Id::unique(("zoom", panel))
    }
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
    /// Whether the panels on the screen belong to a setup that has been closed.
    pub has_leftovers: bool,
    /// Whether the screen is a phone's or a tablet's; and there, the panel under the figure, if the words are not.
    pub is_upright: bool,
    pub sheet: Option<String>,
    /// Whether it is one stop in someone else's page.
    pub is_embedded: bool,
    /// Whether the means to step have been asked for, at a stop that has nothing to step.
    pub shows_transport: bool,
    /// The front door's picture of each chapter, once it has been asked for.
    pub covers: BTreeMap<u32, Option<Thumbnail>>,
    pub reader: Reader,
    pub attempt: Attempt,
    pub progress: Arc<Progress>,
    /// Whether the user has done anything to the document since it was opened.
    pub touched: bool,
    /// While playing, the time up to which steps have been counted.
    pub playing: Option<f64>,
    /// The beats that the clicker has played at this stop.
    pub beat: usize,
    pub ink: Ink,
    /// The lecturer's own lesson, from when they begin to change it.
    pub writing: Option<Writing>,
    pub blank: bool,
    pub spotlight: bool,
    /// Whether presenting shows a stop's whole text, and not only its formulas and question.
    pub wordy: bool,
    pub notice: Option<Notice>,
    /// The section of Explore that is open, and the object that it edits.
    pub section: usize,
    pub object: usize,
    pub grasp: Grasp,
    /// How an exported canvas is zoomed.
    pub zoom: Option<Zoom>,
    /// The corners of a polygon that is being drawn on the picture.
    pub sketch: Option<Vec<DVec2>>,
    /// The verdict on a student's picture.
    pub report: Option<Arc<Panel>>,
    /// That picture's file, which is checked again when it changes.
    pub checked: Option<Source>,
    pub inquiry: Inquiry,
    pub practice: Option<Practice>,
}

impl State {
    pub fn new(preferences: Preferences) -> Self {
        Self { preferences, ..Self::default() }
    }

    /// The practice, while it has the screen.
    pub fn practising(&self) -> Option<&Practice> {
        self.practice.as_ref().filter(|practice| !practice.is_aside)
    }

    /// The practice, while it is done in the open document's code.
    pub fn coding(&self) -> Option<&Practice> {
        self.practice.as_ref().filter(|practice| practice.desk.is_some())
    }

    /// Whether the stop is anything but as its author made it.
    pub fn is_stop_changed(&self) -> bool {
        let (document, step) = (&self.document, self.snapshot.step.as_ref());
        document.authored.as_ref().is_some_and(|authored| {
            let is_there = |step: &Step| {
                if authored.cursor.is_end() { step.at_end } else { authored.cursor.matches(step.line, &step.place) }
            };
            *authored != *document.setup || self.touched && !step.is_none_or(is_there)
        })
    }

    /// The stop's question, while it holds.
    pub fn posed(&self) -> Option<&Posed> {
        self.reader.question.as_ref()?.as_ref().ok()
    }

    /// Whether a field for a number is on the screen.
    pub fn awaits_number(&self) -> bool {
        let is_shown = !self.preferences.presenting && !self.document.setup.view.explore;
        is_shown
            && self.document.open_question().is_some()
            && self.posed().is_some_and(|posed| posed.form == Form::Number)
    }

    /// The object that Explore edits.
    pub fn chosen(&self) -> usize {
        self.object.min(self.document.setup.object.len().saturating_sub(1))
    }

    /// Whether the list of objects is on the screen.
    pub fn lists_objects(&self) -> bool {
        let view = &self.document.setup.view;
        (view.explore || self.document.lesson.is_none()) && !view.mystery && self.report.is_none() && self.section == 0
    }

    /// A key's value: the one written, or else the one in effect. `None` if the key means nothing in this setup.
    pub fn value(&self, key: &str) -> Option<toml::Value> {
        self.document
            .get(key)
            .cloned()
            .or_else(|| editing::implied(&self.document.setup, self.snapshot.scene.as_deref(), key))
    }

    /// The lesson that is being written, while its editor is on the screen.
    pub fn writer(&self) -> Option<&Writing> {
        let is_free = !self.preferences.presenting && !self.document.setup.view.explore && self.practising().is_none();
        self.writing.as_ref().filter(|writing| writing.is_shown && is_free)
    }

    /// Whether the stop shows a finished picture, and no one has begun to step.
    pub fn is_still(&self) -> bool {
        let document = &self.document;
        document.lesson.is_some()
            && !document.setup.view.explore
            && document.setup.cursor.is_end()
            && document.place.is_end()
            && !self.shows_transport
    }

    /// Whether a hall is being shown a lesson.
    pub fn is_lecture(&self) -> bool {
        self.preferences.presenting
            && self.document.lesson.is_some()
            && !self.document.setup.view.explore
            && self.report.is_none()
    }

    pub fn method(&self) -> Method {
        self.document.setup.method()
    }

    /// The size of step: the view's, if the algorithm offers it.
    pub fn level(&self) -> Level {
        catalog::level(&self.document.setup.view, self.method())
    }

    /// The open panels, column by column. A lecture hall gets three at most; the rest go behind tabs.
    pub fn layout(&self) -> Vec<Vec<String>> {
        let Setup { view, code, .. } = &*self.document.setup;
        let is_coded = view.panels.is_empty() && code.light.is_some() && self.method() != catalog::OWN;
        let layout =
            if is_coded { catalog::written(catalog::CODED_LIGHT) } else { catalog::layout(view, self.method()) };
        if self.preferences.presenting { layout::folded(layout, 3) } else { layout }
    }

    /// Whether an open question covers this panel.
    pub fn is_hidden(&self, id: &str) -> bool {
        self.document.open_question().is_some_and(|question| question.hide.iter().any(|hidden| hidden == id))
    }

    /// What the worker should build: the panels in front, and those whose facts the lesson quotes.
    pub fn request(&self) -> Request {
        let layout = self.layout();
        let mut panels: Vec<String> = in_front(&layout).map(str::to_owned).collect();
        panels.extend(self.document.body_panels.iter().cloned());
        panels.extend(self.sheet.clone().filter(|_| self.is_upright));
        panels.sort();
        panels.dedup();
        let question = self.document.open_question();
        let authored = self.document.authored.as_ref();
        let fenced = question.filter(|question| question.then.contains_key("cursor"));
        let is_named = |&pixel: &Pixel| {
            self.posed()
                .is_some_and(|posed| posed.question.contains(&Value::Pixel(pixel).say(self.preferences.language)))
        };
        Request {
            setup: Arc::clone(&self.document.setup),
            panels,
            veiled: question.is_some(),
            fence: fenced.and(authored).map(|authored| authored.cursor.clone()),
            subject: authored.and_then(|authored| authored.view.pixel).filter(is_named),
        }
    }
}
