//! Everything that a user can ask for.

use super::{dialog::Dialog, errand::Errand, practice::Deed, preferences::Preferences};
use super::{ink::Touch, writing::Revision};
use super::{
    recent::{Recent, Thumbnail},
    state::Grasp,
};
use crate::{
    assignment::{Assignment, Task},
    base::{Conventions, Mistake, Problem, Text, Value},
    debugger::Anchor,
    exhibit::Edit,
    homework::Report,
    lesson::Lesson,
    practice::Exercise,
    session::Motion,
    setup::corners::Corners,
};
use glam::DVec2;
use std::sync::Arc;

/// A change of state. Where one takes a `bool`, `true` is forward.
#[derive(Clone)]
pub enum Action {
    Edit(Vec<Edit>),
    /// Redo or undo.
    Travel(bool),
    Move(Motion),
    /// Steps into the lighting of a point, or out of it.
    Into(bool),
    Play,
    Halt(bool),
    /// Drops every task, such as a check or an export.
    Cancel,
    BreakOnLine(&'static str),
    /// Opens a stop of a lesson, or of the first one, as it was left.
    Lesson(Option<Arc<Lesson>>, usize),
    /// The next or previous stop of the course.
    Turn(bool),
    /// A clicker's button.
    Click(bool),
    Ink(Touch),
    /// Opens the speaker's notes, the stop's link as a QR code, or the exercise that the stop leads to.
    Notes,
    Qr,
    Begin,
    /// The browser has left the full screen.
    #[cfg(target_arch = "wasm32")]
    Windowed,
    Revise(Revision),
    Reveal,
    /// Holds an edge or a direction as the answer to be checked.
    Draft(Value),
    /// Commits to an answer.
    Answer(Value),
    /// Opens the stop's question again.
    Reopen,
    /// Takes back all that was done to the stop.
    Restore,
    Practice(Deed),
    Prefer(Preferences),
    Conventions(Conventions),
    Blank,
    Spotlight,
    Wordy,
    /// Backs out of whatever was begun last.
    Escape,
    Dialog(Option<Dialog>),
    Section(usize),
    Sheet(Option<String>),
    ShowTransport,
    /// Asks for a chapter's picture, and brings it.
    PaintCover(u32, &'static str),
    Cover(u32, Option<Thumbnail>),
    SelectObject(usize, Grasp),
    /// Of the chosen object.
    Duplicate,
    Delete,
    NewScene,
    /// Lists the recent states, or opens one.
    Recents,
    Recall(Arc<Recent>),
    /// Begins a polygon on the picture, adds a corner to it, or closes it.
    Sketch,
    Corner(DVec2),
    CloseSketch,
    /// Opens a scene of one polygon.
    Polygon(Corners),
    /// Opens the scene that shows a mistake.
    Demonstrate(Mistake),
    Mystery,
    Guess(Mistake),
    GiveUp,
    /// The first step that went wrong, and what it should have said.
    Culprit(Anchor, Text),
    /// Checks the picture of the document's own code.
    Diagnose,
    Report(Option<Arc<Report>>),
    /// Something to do with a file.
    File(Errand),
    Complain(Problem),
    Dismiss,
    /// The outcome of a task that has nothing to say.
    Nothing,
}

impl Action {
    pub fn exercise(exercise: &Exercise, conventions: Conventions) -> Self {
        let task = Task { exercise: Some(exercise.id.to_owned()), ..Task::default() };
        Self::Practice(Deed::Begin(Assignment::of(task, conventions)))
    }
}
