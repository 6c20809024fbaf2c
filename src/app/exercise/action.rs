//! The actions of a student who does an exercise or an assignment.

use crate::{
    base::Conventions,
    teaching::{
        assignment::{Assignment, FinishedWork, Student, StudentWork, Task},
        exercise::{Difficulty, Exercise, ExerciseSheet, FailedScene, Slip},
        progress::OtherAnswer,
        working::LineId,
    },
};
use std::sync::Arc;

#[derive(Clone)]
pub enum ExerciseAction {
    /// Begins an assignment or an exercise, or continues it where it was left.
    Begin(Assignment),
    /// Begins the exercise that the open stop leads to.
    BeginFromStop,
    Resume(StudentWork),
    /// Begins another attempt at the same exercise.
    NewNumbers,
    /// Returns to the attempt that was left at this level, or else begins one.
    SetLevel(Difficulty),
    DeleteAttempt(StudentWork),
    /// Swaps an answer that was typed in another window with the one that is in its blank.
    UseOtherAnswer(OtherAnswer),
    DeleteOtherAnswer(OtherAnswer),
    /// Signs the assignment. An empty signature asks for the number and name again.
    Sign(Student),
    GoToTask(usize),
    GoToStage(usize),
    /// A background task has made the sheet for the current task of this work.
    SheetReady(StudentWork, Arc<ExerciseSheet>),
    /// Sets the text of the blank with this number.
    SetAnswer(usize, String),
    FocusBlank(usize),
    Check,
    /// A background task has run this code on the test scenes, and reports the first that failed.
    CodeJudged(String, Option<FailedScene>),
    /// Marks the stage as it stands, with no further try.
    GiveUp,
    /// Ends work whose answers are withheld, and marks all of it.
    Finish,
    /// A background task has marked this work.
    Finished(FinishedWork),
    /// Lights the parts of the figure that a line of the working speaks of.
    LightLine(LineId),
    /// Opens the stage in the debugger, with the student's slip switched on if one is given.
    Replay(Option<Slip>),
    /// Ends a replay, and puts back the document that the exercise was begun from.
    LeaveDebugger,
    Leave,
}

impl ExerciseAction {
    /// Begins one exercise as free practice.
    pub fn practise(exercise: &Exercise, conventions: Conventions) -> Self {
        let task = Task { exercise: Some(exercise.id.to_owned()), ..Task::default() };
        Self::Begin(Assignment::free_practice(task, conventions))
    }
}
