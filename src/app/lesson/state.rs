//! [`StopState`]: the open stop's text, and what the student has done there.

use super::stop_text::StopText;
use crate::{
    base::Value,
    engine::{setup::Setup, timeline::Anchor},
    exhibit::Subject,
    teaching::{lesson::Lesson, progress::StopChanges, working::LineId},
};
use std::sync::Arc;

#[derive(Default)]
pub struct StopState {
    pub(super) text: StopText,
    pub(super) attempts: AnswerAttempts,
    /// The text in the field for a numeric answer.
    pub(super) typed: String,
    /// The line of the question's working that is being read.
    pub(super) lit_line: Option<LineId>,
    /// The stop whose link led here.
    pub(super) linked_from: Option<(Arc<Lesson>, usize)>,
    /// Whether the user has edited or stepped since the stop was opened.
    pub(super) is_touched: bool,
    /// The setup and cursor that were last written to the student's progress.
    pub(super) recorded: Option<(Arc<Setup>, Anchor)>,
    /// The saved changes that this window has seen or made. Any others in the progress are another window's.
    pub(super) known_changes: StopChanges,
}

/// A student's attempts at the stop's question.
#[derive(Default)]
pub(super) struct AnswerAttempts {
    /// The edge or direction that has been clicked but not yet submitted.
    pub selected: Option<Value>,
    /// The answer that has been submitted but not yet judged.
    pub submitted: Option<Value>,
    pub wrong: Vec<Value>,
    pub right: Option<Value>,
    /// The right answer that the attempts were judged by. When an edit changes it, the attempts start again.
    pub key: Option<Value>,
}

impl StopState {
    pub fn text(&self) -> &StopText {
        &self.text
    }

    pub fn text_mut(&mut self) -> &mut StopText {
        &mut self.text
    }

    /// Returns the parts of the figure that the line being read points at. They belong to the objects that the question
    /// is about, so there are none if the screen shows others.
    pub fn lit_subjects(&self, screen: &Setup) -> Option<&[Subject]> {
        let lit = self.lit_line?;
        let [asked, _] = self.text.question_states()?;
        let working = &self.text.question()?.as_ref().ok()?.numeric.as_ref()?.working;
        let applies = screen.view.revealed && screen.object == asked.setup.object;
        (applies && working.lines().any(|line| line == lit)).then(|| &working[lit].subjects[..])
    }

    pub fn is_touched(&self) -> bool {
        self.is_touched
    }

    pub fn mark_touched(&mut self) {
        self.is_touched = true;
    }

    pub fn clear_attempts(&mut self) {
        self.attempts = AnswerAttempts::default();
    }

    #[cfg(test)]
    pub fn wrong_answers(&self) -> &[Value] {
        &self.attempts.wrong
    }
}
