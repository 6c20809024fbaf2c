//! [`CourseEditor`]: the draft of the course that is being edited, and its undo history.

use crate::{
    app::{
        document::state::Document,
        undo_history::{HistoryDirection, UndoHistory},
    },
    base::{Language, Problem},
    teaching::lesson::{
        Lesson,
        editor_draft::{Draft, DraftSection},
    },
};

/// Typing in one field is a single step to undo until it pauses for this many seconds.
const TYPING_PAUSE: f64 = 2.0;

/// The course's files are written at every change, so the editor has nothing to save.
pub struct CourseEditor {
    pub(super) draft: Draft,
    /// Whether the editor's panel is beside the stop.
    pub(super) is_shown: bool,
    /// The reason why the text that was last typed cannot be parsed.
    pub(super) problem: Option<Problem>,
    /// Earlier and later drafts, each with the stop that was open.
    pub(super) history: UndoHistory<(Draft, usize)>,
    last_keystroke: Option<Keystroke>,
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
    pub(super) fn new(draft: Draft) -> Self {
        Self { draft, is_shown: false, problem: None, history: UndoHistory::default(), last_keystroke: None }
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn can_step(&self, direction: HistoryDirection) -> bool {
        self.history.peek(direction).is_some()
    }

    /// Whether `document` is a stop of this editor's course.
    pub fn is_editing(&self, document: &Document) -> bool {
        document.lesson().and_then(|(lesson, _)| lesson.writable_folder()) == Some(self.draft.folder.as_path())
    }

    #[cfg(test)]
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Takes the changes that another program has made to the course's files, as one step to undo.
    pub fn reload(&mut self, lesson: &Lesson, open_stop: usize) -> Result<(), Problem> {
        let draft = Draft::from_lesson(lesson)?;
        if draft.files() != self.draft.files() {
            self.replace_draft(draft, open_stop, None);
        }
        Ok(())
    }

    /// Replaces the draft, as one step to undo. A keystroke that continues a run of typing joins the previous step.
    pub(super) fn replace_draft(&mut self, draft: Draft, open_stop: usize, keystroke: Option<Keystroke>) {
        if draft == self.draft {
            return;
        }
        let continues_typing = keystroke.zip(self.last_keystroke).is_some_and(|(new, last)| new.continues(last));
        self.last_keystroke = keystroke;
        let old_draft = std::mem::replace(&mut self.draft, draft);
        if !continues_typing {
            self.history.push((old_draft, open_stop));
        }
    }

    pub(super) fn step_history(&mut self, direction: HistoryDirection, open_stop: usize) {
        if let Some((draft, _)) = self.history.step(direction, (self.draft.clone(), open_stop)) {
            self.draft = draft;
        }
        self.last_keystroke = None;
    }

    /// A stop's title and Markdown, in the course's language that is nearest to `language`.
    pub(super) fn title_and_markdown(&self, lesson: &Lesson, stop: usize, language: Language) -> (String, String) {
        let language = self.draft.language_for(language);
        let section = match self.draft.stops.get(stop) {
            Some(own) if own.has_prose() => own.clone(),
            // A stop that is borrowed from another lesson has its text there.
            _ => DraftSection::from_prose(language, &lesson.stop_prose(stop, language).source),
        };
        let (title, markdown) = section.prose(language);
        (title.to_owned(), markdown.to_owned())
    }
}

#[derive(Clone, Default)]
pub struct OutlineDialog {
    /// Whether the list on the left offers exercises instead of stops.
    pub(super) shows_exercises: bool,
}

/// The id of the text field that holds a stop's Markdown.
pub(super) fn markdown_field_id() -> egui::Id {
    egui::Id::unique("stop markdown")
}
