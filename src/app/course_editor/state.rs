//! A lecturer's own lesson while they change it, and the changes that they can ask for.

use crate::{
    base::{Language, Problem},
    teaching::lesson::{
        Lesson,
        editor_draft::{Draft, DraftSection},
    },
};
use std::{path::PathBuf, sync::Arc};
use toml::Value;

const UNDO_DEPTH: usize = 200;

/// See the module. Its files are written at every change, so there is nothing to save.
pub struct CourseEditor {
    pub draft: Draft,
    /// Whether the editor is beside the stop.
    pub is_shown: bool,
    /// Why the words that were last typed cannot be read.
    pub problem: Option<Problem>,
    /// Earlier and later drafts, each with the stop that was open.
    undo_stack: Vec<(Draft, usize)>,
    redo_stack: Vec<(Draft, usize)>,
    /// The field that the last change was typed in, and when. A burst of typing is one step to undo.
    typing: Option<(&'static str, usize, f64)>,
}

impl CourseEditor {
    pub fn new(draft: Draft) -> Self {
        Self { draft, is_shown: false, problem: None, undo_stack: Vec::new(), redo_stack: Vec::new(), typing: None }
    }

    pub fn change(&mut self, draft: Draft, stop: usize, typed_in: Option<(&'static str, f64)>) {
        const PAUSE: f64 = 2.0;
        if draft == self.draft {
            return;
        }
        let before = std::mem::replace(&mut self.typing, typed_in.map(|(field, time)| (field, stop, time)));
        let goes_on = before.zip(self.typing).is_some_and(|(a, b)| (a.0, a.1) == (b.0, b.1) && b.2 - a.2 < PAUSE);
        let old = std::mem::replace(&mut self.draft, draft);
        self.undo_stack.extend((!goes_on).then_some((old, stop)));
        self.undo_stack.drain(..self.undo_stack.len().saturating_sub(UNDO_DEPTH));
        self.redo_stack.clear();
    }

    /// A stop's title and Markdown, in the language that a reader of `language` writes in.
    pub fn words(&self, lesson: &Lesson, stop: usize, language: Language) -> (String, String) {
        let language = self.draft.language_for(language);
        let borrowed = || DraftSection::from_prose(language, &lesson.stop_prose(stop, language).source);
        let part = self.draft.stops.get(stop).filter(|part| part.has_prose()).cloned().unwrap_or_else(borrowed);
        let (title, markdown) = part.prose(language);
        (title.to_owned(), markdown.to_owned())
    }

    /// The draft that redo or undo leads to, and its stop.
    pub fn next(&self, forward: bool) -> Option<&(Draft, usize)> {
        if forward { &self.redo_stack } else { &self.undo_stack }.last()
    }

    pub fn go(&mut self, forward: bool, stop: usize) {
        let (from, to) = if forward {
            (&mut self.redo_stack, &mut self.undo_stack)
        } else {
            (&mut self.undo_stack, &mut self.redo_stack)
        };
        to.extend(from.pop().map(|(draft, _)| (std::mem::replace(&mut self.draft, draft), stop)));
        self.typing = None;
    }
}

/// What a new course begins with.
#[derive(Clone, Debug)]
pub enum CourseTemplate {
    TitlePage,
    Copy(Arc<Lesson>, usize),
}

impl PartialEq for CourseTemplate {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Copy(a, i), Self::Copy(b, j)) => a.address(*i) == b.address(*j),
            _ => matches!((self, other), (Self::TitlePage, Self::TitlePage)),
        }
    }
}

/// A change to the open lesson; unless it names another, to the open stop.
#[derive(Clone, Debug)]
pub enum CourseEditorAction {
    /// Shows the editor, or puts it away.
    Show(bool),
    ShowOutline,
    Travel(bool),
    /// The stop's title and Markdown.
    SetText(String, String),
    /// Puts Markdown where the caret is.
    InsertText(String),
    InsertImage(PathBuf),
    /// A dotted key of the stop, or of the lesson.
    SetStopKey(&'static str, Option<Value>),
    SetLessonKey(&'static str, Option<Value>),
    SetTitle(String),
    /// Gives the stop a question, or takes it away.
    Question(bool),
    /// Makes the stop open as the screen now is.
    KeepScene,
    /// After the last stop.
    AppendStop(DraftSection),
    /// A page of words, or of this image.
    InsertPage(Option<PathBuf>),
    DuplicateStop(usize),
    RemoveStop(usize),
    MoveStop(usize, usize),
}

/// The id of the field that holds a stop's Markdown.
pub fn markdown_field_id() -> egui::Id {
    egui::Id::unique("the stop's words")
}
