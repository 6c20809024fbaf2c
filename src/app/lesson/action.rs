//! The actions of a student who goes through a lesson.

use crate::{
    base::Value,
    teaching::{lesson::Lesson, working::LineId},
};
use std::sync::Arc;

#[derive(Clone)]
pub enum LessonAction {
    /// Opens a stop, counted from 0, as the student left it.
    OpenStop(Arc<Lesson>, usize),
    /// Opens a stop that the text links to, with a way back.
    FollowLink(Arc<Lesson>, usize),
    OpenFirstLesson,
    NextStop,
    PreviousStop,
    /// Discards the student's changes to the stop.
    RestoreStop,
    /// Chooses a direction as the answer, without checking it yet.
    SelectAnswer(Value),
    /// Sets the text of the field for a numeric answer.
    TypeAnswer(String),
    SubmitAnswer(Value),
    RevealAnswer,
    /// Asks the stop's question again after its answer has been revealed.
    ReopenQuestion,
    /// Shows the pixel and the step that the question is about.
    ReturnToQuestion,
    /// Lights the parts of the figure that a line of the working points at.
    LightLine(LineId),
}
