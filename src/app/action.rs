//! Everything that a user can ask for.

use super::{
    course_editor::state::CourseEditorAction,
    dialog::Dialog,
    document::recent_document::{RecentDocument, Thumbnail},
    exercise::state::ExerciseAction,
    files::action::FileAction,
    preferences::Preferences,
    presenter::ink::InkAction,
    state::Selection,
};
use crate::{
    base::{Conventions, Mistake, Problem, Text, Value},
    engine::{session::CursorMove, setup::typed_vertices::TypedVertices, timeline::Anchor},
    exhibit::Edit,
    teaching::{
        assignment::{Assignment, Task},
        diagnosis::CheckReport,
        exercise::Exercise,
        lesson::Lesson,
    },
};
use glam::DVec2;
use std::sync::Arc;

/// A change of state. Where one takes a `bool`, `true` is forward.
#[derive(Clone)]
pub enum Action {
    Edit(Vec<Edit>),
    /// Redo or undo.
    Travel(bool),
    Move(CursorMove),
    /// Steps into the lighting of a point, or out of it.
    Into(bool),
    Play,
    Halt(bool),
    /// Drops every task, such as a check or an export.
    CancelTasks,
    BreakOnLine(&'static str),
    /// Opens a stop of a lesson, or of the first one, as it was left.
    Lesson(Option<Arc<Lesson>>, usize),
    /// The next or previous stop of the course.
    Turn(bool),
    /// A clicker's button.
    Click(bool),
    Ink(InkAction),
    /// Opens the speaker's notes, the stop's link as a QR code, or the exercise that the stop leads to.
    Notes,
    Qr,
    Begin,
    /// The browser has left the full screen.
    #[cfg(target_arch = "wasm32")]
    Windowed,
    CourseEditor(CourseEditorAction),
    Reveal,
    /// Holds an edge or a direction as the answer to be checked.
    Draft(Value),
    /// Commits to an answer.
    Answer(Value),
    /// Opens the stop's question again.
    Reopen,
    /// Takes back all that was done to the stop.
    Restore,
    Exercise(ExerciseAction),
    SetPreferences(Preferences),
    Conventions(Conventions),
    Blank,
    Spotlight,
    Wordy,
    /// Backs out of whatever was begun last.
    Escape,
    Dialog(Option<Dialog>),
    Section(usize),
    SelectPhoneTab(Option<String>),
    ShowTransport,
    /// Asks for a chapter's picture, and brings it.
    PaintCover(u32, &'static str),
    Cover(u32, Option<Thumbnail>),
    SelectObject(usize, Selection),
    /// Of the chosen object.
    Duplicate,
    Delete,
    NewScene,
    /// Lists the recent states, or opens one.
    Recents,
    Recall(Arc<RecentDocument>),
    /// Begins a polygon on the picture, adds a corner to it, or closes it.
    Sketch,
    Corner(DVec2),
    CloseSketch,
    /// Opens a scene of one polygon.
    Polygon(TypedVertices),
    /// Opens the scene that shows a mistake.
    Demonstrate(Mistake),
    Mystery,
    Guess(Mistake),
    GiveUp,
    /// The first step that went wrong, and what it should have said.
    Culprit(Anchor, Text),
    /// Checks the picture of the document's own code.
    Diagnose,
    Report(Option<Arc<CheckReport>>),
    /// Something to do with a file.
    File(FileAction),
    ShowProblem(Problem),
    DismissNotice,
    /// The outcome of a task that has nothing to say.
    Nothing,
}

impl Action {
    pub fn exercise(exercise: &Exercise, conventions: Conventions) -> Self {
        let task = Task { exercise: Some(exercise.id.to_owned()), ..Task::default() };
        Self::Exercise(ExerciseAction::Begin(Assignment::free_practice(task, conventions)))
    }
}
