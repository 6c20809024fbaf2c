//! [`CourseEditor`]: the course that is being edited, what is typed in its fields, and its undo history.

use super::action::HandOutForm;
use crate::{
    app::{
        document::state::Document,
        undo_history::{HistoryDirection, UndoHistory},
    },
    base::{Language, Problem},
    teaching::lesson::editor_draft::{Draft, DraftSection, EditedCourse, RemovedParts, TypedText},
};

/// Typing in one field is a single step to undo until it pauses for this many seconds.
const TYPING_PAUSE: f64 = 2.0;

/// The course's files are written at every change. A change that cannot be written waits in [`EditedCourse`].
pub struct CourseEditor {
    pub(super) course: EditedCourse,
    /// Whether the editor's panel is beside the stop.
    pub(super) is_shown: bool,
    /// The index of the open stop.
    pub(super) stop: usize,
    pub(super) typing: Typing,
    history: UndoHistory<HistoryStep>,
    last_keystroke: Option<Keystroke>,
}

/// What the editor remembers about the open stop's text beyond what is stored.
#[derive(Default)]
pub(super) struct Typing {
    /// The text in the fields, and the title and Markdown that it was stored as. It is shown as long as those stay.
    last: Option<(TypedText, [String; 2])>,
    removed: RemovedParts,
}

impl Typing {
    pub fn set_text(&mut self, draft: &mut Draft, stop: usize, language: Language, text: (&str, &str)) {
        let typed = draft.set_stop_text(stop, language, text, &mut self.removed);
        let (title, markdown) = draft.stops[stop].prose(language);
        self.last = Some((typed, [title, markdown].map(str::to_owned)));
    }
}

/// A change that undo or redo makes. It is merged into the course as that then is, so it takes back nothing that
/// another window or program has written since.
struct HistoryStep {
    from: Draft,
    to: Draft,
    /// The stop of `to` that was open.
    stop: usize,
}

/// Where and when a change was typed.
#[derive(Clone, Copy)]
pub(super) struct Keystroke {
    pub field: &'static str,
    pub stop: usize,
    pub time: f64,
}

impl Keystroke {
    fn continues(self, earlier: Self) -> bool {
        self.field == earlier.field && self.stop == earlier.stop && self.time - earlier.time < TYPING_PAUSE
    }
}

impl CourseEditor {
    pub(super) fn new(course: EditedCourse, stop: usize) -> Self {
        let history = UndoHistory::default();
        Self { course, is_shown: false, stop, typing: Typing::default(), history, last_keystroke: None }
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn can_step(&self, direction: HistoryDirection) -> bool {
        self.history.peek(direction).is_some()
    }

    /// Whether `document` is a stop of this editor's course.
    pub fn is_editing(&self, document: &Document) -> bool {
        document.lesson().and_then(|(lesson, _)| lesson.writable_folder()) == Some(self.course.folder())
    }

    pub fn draft(&self) -> &Draft {
        self.course.draft()
    }

    /// Replaces the draft, as one step to undo. A keystroke that continues a run of typing joins the previous step.
    pub(super) fn replace_draft(&mut self, mut draft: Draft, keystroke: Option<Keystroke>) -> Result<(), Problem> {
        if draft == *self.draft() {
            return Ok(());
        }
        let old_draft = self.draft().clone();
        draft.keep_draws(&old_draft, self.course.lesson());
        self.course.set_draft(draft.clone())?;
        let continues_typing = keystroke.zip(self.last_keystroke).is_some_and(|(new, last)| new.continues(last));
        self.last_keystroke = keystroke;
        match self.history.last_mut() {
            Some(last) if continues_typing && last.from == old_draft => last.from = draft,
            _ => self.history.push(HistoryStep { from: draft, to: old_draft, stop: self.stop }),
        }
        Ok(())
    }

    /// Undoes or redoes one change, and returns the stop to open. Returns `None` if there is no such change.
    pub(super) fn step_history(&mut self, direction: HistoryDirection) -> Result<Option<usize>, Problem> {
        let Some(step) = self.history.peek(direction) else { return Ok(None) };
        let present = self.draft().clone();
        let restored = Draft::merged([&step.from, &step.to, &present]);
        let origins = restored.origins_in(&step.to);
        let stop = origins.iter().position(|&origin| origin == Some(step.stop)).unwrap_or(step.stop);
        self.course.set_draft(restored.clone())?;
        self.history.step(direction, HistoryStep { from: restored, to: present, stop: self.stop });
        self.last_keystroke = None;
        self.typing = Typing::default();
        Ok(Some(stop))
    }

    /// The open stop's text, in the course's language that is nearest to `language`.
    pub(super) fn text(&self, language: Language) -> TypedText {
        let language = self.draft().language_for(language);
        let lesson = self.course.lesson();
        let stop = self.stop.min(lesson.stops().len() - 1);
        let section = match &self.draft().stops[stop] {
            own if own.has_prose() => own.clone(),
            // A stop that is borrowed from another lesson has its text there.
            _ => DraftSection::from_prose(language, &lesson.stop_prose(stop, language).source),
        };
        let (title, markdown) = section.prose(language);
        match &self.typing.last {
            Some((typed, stored)) if *stored == [title, markdown] => typed.clone(),
            _ => TypedText { title: title.to_owned(), markdown: markdown.to_owned(), problem: None },
        }
    }
}

#[derive(Clone, Default)]
pub struct OutlineDialog {
    /// Whether the list on the left offers exercises instead of stops.
    pub(super) shows_exercises: bool,
}

/// Asks whether to keep the scenes that have been changed, before others see the course.
#[derive(Clone)]
pub struct UnkeptScenesDialog {
    /// Each stop whose scene has been changed, and whether it is ticked to be kept.
    pub(super) stops: Vec<(usize, bool)>,
    /// How the course is then handed out, or `None` if it is being presented.
    pub(super) hand_out: Option<HandOutForm>,
}

/// The id of the text field that holds a stop's Markdown.
pub(super) fn markdown_field_id() -> egui::Id {
    egui::Id::unique("stop markdown")
}
