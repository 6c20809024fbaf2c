//! [`State`], which gathers the state of all the features, and the queries that look at several features at once.

use super::{
    course_editor::state::CourseEditor,
    course_index::state::ChapterCovers,
    diagnosis::state::HomeworkCheck,
    dialog::Dialog,
    document::{state::Document, thumbnail::DocumentThumbnail},
    exercise::state::ActiveExercise,
    exhibits::dock_layout,
    explore::state::{Explore, ExploreSection},
    files::state::WorksheetSeed,
    gradebook::state::Gradebook,
    lesson::state::StopState,
    mystery::state::Mystery,
    playback::state::Playback,
    preferences::Preferences,
    presenter::state::{BeatProgress, Presenter},
    scene_editor::state::SceneEditor,
    storage::status::SaveStatus,
    widgets::screen_size::Screen,
    your_work::state::Persistence,
};
use crate::{
    base::{InputDevice, Pixel, Problem, Reader, Text, Value},
    engine::{
        catalog,
        session::{CurrentStep, SessionRequest, Snapshot},
        setup::{Setup, edits},
    },
    exhibit::view_settings::visible_panels,
    scene::render_options::Method,
    step::Level,
    teaching::{
        lesson::{
            AnswerForm, PosedQuestion, Symbol, SymbolKey, editor_draft::EditedCourse, is_panel_taught_after,
            symbols_of_panel,
        },
        progress::Progress,
    },
};
use glam::DVec2;
use std::sync::Arc;

/// A message that stays on the screen until the user dismisses it.
#[derive(Clone, Debug)]
pub enum Notice {
    Info(Text),
    Problem(Problem),
}

/// How far a canvas is zoomed and panned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Zoom {
    /// The size of the canvas's bounds. The zoom no longer applies when they change.
    pub extent: DVec2,
    pub factor: f64,
    pub pan: DVec2,
}

impl Zoom {
    /// The id under which a panel's zoom is stored in egui's data.
    pub fn id(panel: &str) -> egui::Id {
        egui::Id::unique(("zoom", panel))
    }
}

/// Everything that decides what is on the screen.
#[derive(Default)]
pub struct State {
    pub preferences: Preferences,
    pub progress: Arc<Progress>,
    pub saving: SaveStatus,
    pub persistence: Persistence,
    pub document: Document,
    pub per_document: PerDocumentState,
    /// The latest panels and step that the worker has built from the document.
    pub snapshot: Snapshot,
    /// Whether the snapshot shows the document as it now is.
    pub is_snapshot_current: bool,

    pub presenter: Presenter,
    /// Present from the first change to a lecturer's own course until a document outside that course is opened.
    pub course_editor: Option<CourseEditor>,
    /// The courses that have been left with edits which could not be written yet.
    pub unsaved_courses: Vec<EditedCourse>,
    /// Present while the student works on an exercise or an assignment.
    pub exercise: Option<ActiveExercise>,
    pub gradebook: Gradebook,
    pub explore: Explore,
    pub chapter_covers: ChapterCovers,
    pub worksheet_seed: WorksheetSeed,

    /// Whether the user is waiting for a background task, such as an export.
    pub is_busy: bool,
    pub screen: Screen,
    /// Whether the app shows a single stop inside another web page.
    pub is_embedded: bool,
    /// The zoom to draw a canvas with when it is exported.
    pub export_zoom: Option<Zoom>,
}

/// The state that lasts only as long as one document or stop is open. Opening another replaces all of it.
#[derive(Default)]
pub struct PerDocumentState {
    pub lesson: StopState,
    pub playback: Playback,
    pub beats: BeatProgress,
    pub scene_editor: SceneEditor,
    pub diagnosis: HomeworkCheck,
    pub mystery: Mystery,
    pub thumbnail: DocumentThumbnail,

    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    /// The panel under the figure in the phone layout, or `None` for the side panel.
    pub phone_tab: Option<String>,
    /// Whether the snapshot's panels still belong to the previous document.
    pub has_stale_panels: bool,
}

impl State {
    pub fn new(preferences: Preferences) -> Self {
        Self { preferences, ..Self::default() }
    }

    /// The reader to word text for. An audience is not the one who touches the screen.
    pub fn reader(&self) -> Reader {
        let device = if self.preferences.presenting { InputDevice::Mouse } else { self.screen.device };
        Reader { language: self.preferences.language, device }
    }

    pub fn show_info(&mut self, message: Text) {
        self.per_document.notice = Some(Notice::Info(message));
    }

    pub fn show_problem(&mut self, problem: Problem) {
        self.per_document.notice = Some(Notice::Problem(problem));
    }

    pub fn dismiss_notice(&mut self) {
        self.per_document.notice = None;
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.per_document.dialog.as_ref()
    }

    pub fn open_dialog(&mut self, dialog: Dialog) {
        self.per_document.dialog = Some(dialog);
    }

    /// Closes the dialog, and returns to the dialog that opened it if there is one.
    pub fn close_dialog(&mut self) {
        self.per_document.dialog = self.per_document.dialog.take().and_then(Dialog::into_parent);
    }

    /// Runs `change`, which may open another document, and leaves the dialog open as it was.
    pub fn keeping_dialog<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let dialog = self.per_document.dialog.take();
        let result = change(self);
        self.per_document.dialog = dialog;
        result
    }

    /// Saves the student's work on the exercise, if there is one, and closes it.
    pub fn leave_exercise(&mut self) {
        if let Some(exercise) = self.exercise.take() {
            exercise.close(&mut self.progress);
        }
    }

    /// The exercise, unless it has given the screen to the debugger.
    pub fn exercise_on_screen(&self) -> Option<&ActiveExercise> {
        self.exercise.as_ref().filter(|exercise| !exercise.is_in_debugger())
    }

    /// The exercise, if its answer is the open document's GLSL code.
    pub fn code_exercise(&self) -> Option<&ActiveExercise> {
        self.exercise.as_ref().filter(|exercise| exercise.has_code_document())
    }

    /// The exercise, if the open document is one of its problems, which has no title of its own.
    pub fn exercise_in_debugger(&self) -> Option<&ActiveExercise> {
        self.exercise.as_ref().filter(|exercise| exercise.is_in_debugger() && self.document.lesson().is_none())
    }

    /// The course editor, if its panel is on the screen.
    pub fn visible_course_editor(&self) -> Option<&CourseEditor> {
        if self.preferences.presenting || self.document.setup().view.explore || self.exercise_on_screen().is_some() {
            return None;
        }
        self.course_editor.as_ref().filter(|editor| editor.is_shown())
    }

    /// Whether a lecturer's menu items, keys, slide numbers and step counts are shown.
    pub fn is_teaching(&self) -> bool {
        self.preferences.teaching == Some(true)
    }

    /// Whether the course editor is offered. It always is while a course's own folder is open.
    pub fn offers_course_editor(&self) -> bool {
        self.is_teaching() || self.document.lesson().is_some_and(|(lesson, _)| lesson.writable_folder().is_some())
    }

    /// Whether a lesson is being presented to an audience.
    pub fn is_lecture(&self) -> bool {
        self.preferences.presenting
            && self.document.is_in_lesson_mode()
            && self.per_document.diagnosis.report().is_none()
    }

    /// Whether the screen shows a lesson's summary.
    pub fn shows_summary(&self) -> bool {
        self.document.is_in_lesson_mode() && self.document.stop().is_some_and(|stop| stop.summary)
    }

    /// Finds what a symbol means in a panel, or with `None` in the text beside the panels.
    pub fn find_symbol(&self, key: &SymbolKey, panel: Option<&str>) -> Option<Symbol> {
        let language = self.preferences.language;
        if let Some(exercise) = self.exercise_on_screen() {
            return Symbol::in_working(&exercise.sheet()?.working, key, language);
        }
        let stop = self.document.lesson().filter(|_| self.document.is_in_lesson_mode());
        let of_stop = stop.map(|(lesson, stop)| lesson.symbols(*stop, language)).unwrap_or_default();
        let in_panel = || Symbol::find(&symbols_of_panel(panel?, self.method(), language), key);
        let in_stop = || Symbol::find(&of_stop, key);
        let is_panel_borrowed = stop.zip(panel).is_some_and(|((lesson, _), panel)| {
            let is_authored = self.document.authored().is_some_and(|authored| {
                catalog::panel_ids(&catalog::layout(&authored.view, self.method())).any(|id| id == panel)
            });
            !is_authored && is_panel_taught_after(lesson, panel, self.method())
        });
        if is_panel_borrowed { in_panel().or_else(in_stop).cloned() } else { in_stop().or_else(in_panel).cloned() }
    }

    /// Whether the user has changed the stop's setup, or has stepped away from the step that its author chose.
    pub fn is_stop_changed(&self) -> bool {
        let Some(authored) = self.document.authored() else { return false };
        let is_authored_step = |step: &CurrentStep| {
            if authored.cursor.is_end() { step.at_end } else { authored.cursor.matches(step.line, &step.place) }
        };
        let has_stepped_away =
            self.per_document.lesson.is_touched() && !self.snapshot.step.as_ref().is_none_or(is_authored_step);
        *authored != **self.document.setup() || has_stepped_away
    }

    /// The stop's question with its numbers filled in, if that is ready and applies to the present scene.
    pub fn posed_question(&self) -> Option<&PosedQuestion> {
        self.per_document.lesson.text().question()?.as_ref().ok()
    }

    /// Whether the field for a numeric answer is on the screen.
    pub fn awaits_number(&self) -> bool {
        let is_card_shown = !self.preferences.presenting && !self.document.setup().view.explore;
        is_card_shown
            && self.document.open_question().is_some()
            && self.posed_question().is_some_and(|posed| posed.form == AnswerForm::Number)
    }

    /// The index of the object that the scene editor edits.
    pub fn selected_object(&self) -> usize {
        self.per_document.scene_editor.selected_object(self.document.setup())
    }

    /// Whether the list of objects is on the screen.
    pub fn lists_objects(&self) -> bool {
        !self.document.is_in_lesson_mode()
            && !self.document.setup().view.mystery
            && self.per_document.diagnosis.report().is_none()
            && self.explore.section() == ExploreSection::Objects
    }

    /// The value that the setup gives `key`, or else the value in effect. `None` if the key does not apply to it.
    pub fn value(&self, key: &str) -> Option<toml::Value> {
        let written = self.document.get(key).cloned();
        written.or_else(|| edits::implied_value(self.document.setup(), self.snapshot.scene.as_deref(), key))
    }

    /// A stop that shows a finished picture has no transport bar until the user begins to step.
    pub fn hides_transport(&self) -> bool {
        let document = &self.document;
        document.is_in_lesson_mode()
            && document.setup().cursor.is_end()
            && document.cursor().is_end()
            && !self.per_document.playback.is_transport_requested()
    }

    pub fn method(&self) -> Method {
        self.document.setup().method()
    }

    /// The size of a step. It is the one that the view asks for, if the algorithm offers that.
    pub fn level(&self) -> Level {
        catalog::step_level(&self.document.setup().view, self.method())
    }

    /// The open panels, column by column. While presenting, three at most are visible and the rest become tabs.
    pub fn layout(&self) -> Vec<Vec<String>> {
        let Setup { view, code, .. } = &**self.document.setup();
        let shows_student_light =
            view.panels.is_empty() && code.light.is_some() && self.method() != catalog::STUDENT_CODE;
        let layout = if shows_student_light {
            catalog::owned_layout(catalog::STUDENT_LIGHT_LAYOUT)
        } else {
            catalog::layout(view, self.method())
        };
        if self.preferences.presenting { dock_layout::fold_into_tabs(layout, 3) } else { layout }
    }

    /// Whether the open document is the code of a task whose answers are withheld.
    pub fn is_code_withheld(&self) -> bool {
        self.code_exercise().is_some_and(|exercise| exercise.work().is_withheld())
    }

    /// Whether the open question hides this panel, or it would tell whether withheld code is right.
    pub fn is_hidden(&self, id: &str) -> bool {
        id == "beside" && self.is_code_withheld()
            || self.document.open_question().is_some_and(|question| question.hide.iter().any(|hidden| hidden == id))
    }

    /// What the worker should build: the visible panels, and those whose facts the stop's text quotes.
    pub fn request(&self) -> SessionRequest {
        let layout = self.layout();
        let mut panels: Vec<String> = visible_panels(&layout).map(str::to_owned).collect();
        panels.extend_from_slice(self.document.quoted_panels());
        if self.screen.is_phone() {
            panels.extend(self.per_document.phone_tab.clone());
        }
        panels.sort();
        panels.dedup();

        let question = self.document.open_question();
        let authored = self.document.authored();
        // If the reveal moves the cursor, stepping beyond the question's step would give the answer away.
        let reveal_moves_cursor = question.is_some_and(|question| question.then.contains_key("cursor"));
        let step_limit = if reveal_moves_cursor { authored.map(|authored| authored.cursor.clone()) } else { None };
        let is_named_in_question = |&pixel: &Pixel| {
            let name = Value::Pixel(pixel).localize(self.preferences.language);
            self.posed_question().is_some_and(|posed| posed.question.contains(&name))
        };
        SessionRequest {
            setup: Arc::clone(self.document.setup()),
            panels,
            hides_answer: question.is_some(),
            step_limit,
            question_pixel: authored.and_then(|authored| authored.view.pixel).filter(is_named_in_question),
        }
    }
}
