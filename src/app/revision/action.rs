//! The actions of a student who revises.

use crate::teaching::{
    assignment::StudentWork,
    exercise::Difficulty,
    revision::{Item, Place},
};

#[derive(Clone)]
pub enum RevisionAction {
    ShowOverview,
    ShowAttempts,
    /// Shows the marks of a finished mock paper.
    ShowPaperMarks(StudentWork),
    /// Returns to a task as it was left, or has a stop ask its question again.
    Reopen(Place),
    /// Asks a question afresh, or begins an exercise with new numbers at this level.
    Practise(Item, Difficulty),
    /// Sets a mock paper of this many tasks, and begins it.
    BeginPaper(usize),
}
