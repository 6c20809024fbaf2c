//! What the panes read.

use super::{
    course_editor::state::CourseEditor,
    document::{
        recent_document::Thumbnail,
        state::{Document, TrackedFile},
    },
    exercise::state::ActiveExercise,
    exhibits::dock_layout,
    lesson::{answer_attempts::AnswerAttempts, stop_text::StopText},
    preferences::Preferences,
    presenter::ink::Ink,
};
use crate::{
    base::{Mistake, Pixel, Problem, Text, Value},
    engine::{
        catalog,
        session::{CurrentStep, SessionRequest, Snapshot},
        setup::{Setup, edits},
    },
    exhibit::{Panel, view_settings::visible_panels},
    scene::render_options::Method,
    step::Level,
    teaching::{
        lesson::{AnswerForm, PosedQuestion},
        progress::Progress,
    },
};
use glam::DVec2;
use std::{collections::BTreeMap, sync::Arc};

/// Something to tell the user, until they dismiss it.
#[derive(Clone, Debug)]
pub enum Notice {
    Done(Text),
    Problem(Problem),
}

/// How far a mystery has got.
#[derive(Clone, Debug, Default)]
pub struct Mystery {
    pub ruled_out: Vec<Mistake>,
    pub solved: Option<Mistake>,
    pub is_given_up: bool,
    /// What the correct code says at the first step that went wrong.
    pub correct_step: Option<Text>,
}

/// How the chosen object is shown in the picture and the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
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
    pub is_snapshot_current: bool,
    /// Whether a task, such as an export, is under way.
    pub is_busy: bool,
    /// Whether the panels on the screen belong to a setup that has been closed.
    pub has_stale_panels: bool,
    /// Whether the screen is a phone's or a tablet's; and there, the panel under the figure, if the words are not.
    pub is_phone_layout: bool,
    pub phone_tab: Option<String>,
    /// Whether it is one stop in someone else's page.
    pub is_embedded: bool,
    /// Whether the means to step have been asked for, at a stop that has nothing to step.
    pub shows_transport: bool,
    /// The front door's picture of each chapter, once it has been asked for.
    pub covers: BTreeMap<u32, Option<Thumbnail>>,
    pub reader: StopText,
    pub attempt: AnswerAttempts,
    pub progress: Arc<Progress>,
    /// Whether the user has done anything to the document since it was opened.
    pub touched: bool,
    /// While playing, the time up to which steps have been counted.
    pub playing: Option<f64>,
    /// The beats that the clicker has played at this stop.
    pub beat: usize,
    pub ink: Ink,
    /// The lecturer's own lesson, from when they begin to change it.
    pub course_editor: Option<CourseEditor>,
    pub blank: bool,
    pub spotlight: bool,
    /// Whether presenting shows a stop's whole text, and not only its formulas and question.
    pub wordy: bool,
    pub notice: Option<Notice>,
    /// The section of Explore that is open, and the object that it edits.
    pub section: usize,
    pub object: usize,
    pub grasp: Selection,
    /// How an exported canvas is zoomed.
    pub export_zoom: Option<Zoom>,
    /// The corners of a polygon that is being drawn on the picture.
    pub sketch: Option<Vec<DVec2>>,
    /// The verdict on a student's picture.
    pub report: Option<Arc<Panel>>,
    /// That picture's file, which is checked again when it changes.
    pub checked: Option<TrackedFile>,
    pub inquiry: Mystery,
    pub exercise: Option<ActiveExercise>,
}

impl State {
    pub fn new(preferences: Preferences) -> Self {
        Self { preferences, ..Self::default() }
    }

    /// The practice, while it has the screen.
    pub fn exercise_on_screen(&self) -> Option<&ActiveExercise> {
        self.exercise.as_ref().filter(|practice| !practice.is_in_debugger)
    }

    /// The practice, while it is done in the open document's code.
    pub fn code_exercise(&self) -> Option<&ActiveExercise> {
        self.exercise.as_ref().filter(|practice| practice.code_document.is_some())
    }

    /// Whether the stop is anything but as its author made it.
    pub fn is_stop_changed(&self) -> bool {
        let (document, step) = (&self.document, self.snapshot.step.as_ref());
        document.authored.as_ref().is_some_and(|authored| {
            let is_there = |step: &CurrentStep| {
                if authored.cursor.is_end() { step.at_end } else { authored.cursor.matches(step.line, &step.place) }
            };
            *authored != *document.setup || self.touched && !step.is_none_or(is_there)
        })
    }

    /// The stop's question, while it holds.
    pub fn posed_question(&self) -> Option<&PosedQuestion> {
        self.reader.question.as_ref()?.as_ref().ok()
    }

    /// Whether a field for a number is on the screen.
    pub fn awaits_number(&self) -> bool {
        let is_shown = !self.preferences.presenting && !self.document.setup.view.explore;
        is_shown
            && self.document.open_question().is_some()
            && self.posed_question().is_some_and(|posed| posed.form == AnswerForm::Number)
    }

    /// The object that Explore edits.
    pub fn selected_object(&self) -> usize {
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
            .or_else(|| edits::implied_value(&self.document.setup, self.snapshot.scene.as_deref(), key))
    }

    /// The lesson that is being written, while its editor is on the screen.
    pub fn visible_course_editor(&self) -> Option<&CourseEditor> {
        let is_free =
            !self.preferences.presenting && !self.document.setup.view.explore && self.exercise_on_screen().is_none();
        self.course_editor.as_ref().filter(|writing| writing.is_shown && is_free)
    }

    /// Whether the stop shows a finished picture, and no one has begun to step.
    pub fn hides_transport(&self) -> bool {
        let document = &self.document;
        document.lesson.is_some()
            && !document.setup.view.explore
            && document.setup.cursor.is_end()
            && document.cursor.is_end()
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
        catalog::step_level(&self.document.setup.view, self.method())
    }

    /// The open panels, column by column. A lecture hall gets three at most; the rest go behind tabs.
    pub fn layout(&self) -> Vec<Vec<String>> {
        let Setup { view, code, .. } = &*self.document.setup;
        let is_coded = view.panels.is_empty() && code.light.is_some() && self.method() != catalog::STUDENT_CODE;
        let layout = if is_coded {
            catalog::owned_layout(catalog::STUDENT_LIGHT_LAYOUT)
        } else {
            catalog::layout(view, self.method())
        };
        if self.preferences.presenting { dock_layout::fold_into_tabs(layout, 3) } else { layout }
    }

    /// Whether an open question covers this panel.
    pub fn is_hidden(&self, id: &str) -> bool {
        self.document.open_question().is_some_and(|question| question.hide.iter().any(|hidden| hidden == id))
    }

    /// What the worker should build: the panels in front, and those whose facts the lesson quotes.
    pub fn request(&self) -> SessionRequest {
        let layout = self.layout();
        let mut panels: Vec<String> = visible_panels(&layout).map(str::to_owned).collect();
        panels.extend(self.document.body_panels.iter().cloned());
        panels.extend(self.phone_tab.clone().filter(|_| self.is_phone_layout));
        panels.sort();
        panels.dedup();
        let question = self.document.open_question();
        let authored = self.document.authored.as_ref();
        let fenced = question.filter(|question| question.then.contains_key("cursor"));
        let is_named = |&pixel: &Pixel| {
            self.posed_question()
                .is_some_and(|posed| posed.question.contains(&Value::Pixel(pixel).localize(self.preferences.language)))
        };
        SessionRequest {
            setup: Arc::clone(&self.document.setup),
            panels,
            hides_answer: question.is_some(),
            step_limit: fenced.and(authored).map(|authored| authored.cursor.clone()),
            question_pixel: authored.and_then(|authored| authored.view.pixel).filter(is_named),
        }
    }
}
