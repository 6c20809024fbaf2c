//! Going through the course: turning pages, answering, and keeping what was done at each stop.

use super::answer_attempts::AnswerAttempts;
use crate::{
    app::{action::Action, exercise::state::ExerciseAction, state::Notice, window::App},
    base::{Conventions, Problem, text},
    engine::{session::CursorMove, setup::Setup},
    exhibit::Subject,
    teaching::{
        assignment::Assignment,
        lesson,
        lesson::{AnswerForm, Lesson},
        progress::{AnswerOutcome, StopRecord},
    },
};
use std::sync::Arc;

impl App {
    /// Opens a stop as the student left it. A lecture hall gets it fresh, whatever was rehearsed.
    pub fn go_to(&mut self, lesson: Arc<Lesson>, stop: usize) -> Result<(), Problem> {
        self.keep_changes();
        self.wander(Some(&lesson));
        self.leave_practice();
        if self.state.document.lesson.as_ref().is_none_or(|(open, _)| open.address(0) != lesson.address(0)) {
            self.state.preferences.language = lesson.language().unwrap_or(self.state.preferences.language);
        }
        let record = self.state.progress.record(&lesson, stop).filter(|_| !self.state.preferences.presenting);
        let authored = lesson.setup(stop, false)?;
        let left = record.map(|record| record.saved_setup(&authored)).transpose();
        let setup = left.clone().unwrap_or_default().unwrap_or(authored);
        let mut setup =
            lesson.in_conventions(stop, setup, lesson.conventions().unwrap_or(self.state.preferences.conventions));
        setup.view.explore = false;
        self.state.document.open(setup, Some((lesson, stop)));
        self.arrive();
        left.map(drop)
    }

    /// Changes the open stop's record. What is done in a lecture is not the student's.
    pub fn record(&mut self, change: impl FnOnce(&mut StopRecord)) {
        let state = &mut self.state;
        if let Some((lesson, stop)) = state.document.lesson.as_ref().filter(|_| !state.preferences.presenting) {
            change(Arc::make_mut(&mut state.progress).visit(lesson, *stop));
        }
    }

    /// Writes down what has been done to the open stop since it was last written down.
    pub fn keep_changes(&mut self) {
        let whole = (Arc::clone(&self.state.document.setup), self.state.document.cursor.clone());
        if self.state.preferences.presenting {
            self.state.touched = false;
        }
        if self.state.touched && self.kept.replace(whole.clone()) != Some(whole) {
            let Some((lesson, stop)) = &self.state.document.lesson else { return };
            let authored = lesson.setup(*stop, false).unwrap_or_default();
            let left = lesson.in_conventions(*stop, self.state.document.setup_with_cursor(), authored.conventions);
            self.record(|record| record.save_changes(&left, &authored));
        }
    }

    pub fn restore(&mut self) -> Result<(), Problem> {
        let Some((lesson, stop)) = self.state.document.lesson.clone() else { return Ok(()) };
        let setup = lesson.authored_setup(stop, false, &self.state.document.setup)?;
        self.state.document.open(setup, Some((lesson, stop)));
        self.arrive();
        self.record(StopRecord::discard_changes);
        Ok(())
    }

    /// Makes some conventions the user's, and those of whatever is open. A lesson that is written for its own keeps them.
    pub fn adopt_conventions(&mut self, conventions: Conventions) {
        self.state.preferences.conventions = conventions;
        // An exercise begins again in them, behind the dialog where they were chosen.
        if let Some(practice) = self
            .state
            .exercise_on_screen()
            .filter(|practice| !practice.work.set.is_assigned() && practice.work.set.conventions != conventions)
        {
            let (set, dialog) = (Assignment { conventions, ..practice.work.set.clone() }, self.dialog.take());
            self.act(Action::Exercise(ExerciseAction::Begin(set)));
            self.dialog = dialog;
        }
        let document = &mut self.state.document;
        let carried = match &document.lesson {
            Some((lesson, stop)) => lesson.in_conventions(*stop, document.setup_with_cursor(), conventions),
            None => document.setup_with_cursor().with_conventions(conventions),
        };
        if carried.conventions != document.setup.conventions {
            let place = carried.cursor.clone();
            let cursor = document.setup.with_conventions(conventions).cursor;
            document.replace(Setup { cursor, ..carried });
            self.state.attempt = AnswerAttempts::default();
            self.send(CursorMove::To(place));
        }
    }

    pub fn turn(&mut self, forward: bool) {
        if let Some((lesson, stop)) =
            self.state.document.lesson.as_ref().and_then(|(lesson, stop)| lesson::neighbour(lesson, *stop, forward))
        {
            self.act(Action::Lesson(Some(lesson), stop));
        }
    }

    pub fn reveal(&mut self) -> Result<(), Problem> {
        let document = &self.state.document;
        if let Some((lesson, stop)) = document.lesson.as_ref().filter(|_| document.open_question().is_some()) {
            self.turn_question(lesson.revealed(*stop, &document.setup)?);
        }
        Ok(())
    }

    pub fn reopen(&mut self) -> Result<(), Problem> {
        let document = &self.state.document;
        if let Some((lesson, stop)) = document.lesson.as_ref().filter(|_| document.setup.view.revealed) {
            self.turn_question(lesson.reopened(*stop, &document.setup)?);
            (self.state.attempt, self.state.beat) = (AnswerAttempts::default(), 0);
        }
        Ok(())
    }

    fn turn_question(&mut self, setup: Setup) {
        let (state, cursor) = (&mut self.state, setup.cursor.clone());
        let unsaved = state.document.unsaved;
        state.document.replace(setup);
        (state.playing, state.notice, state.document.unsaved, state.touched) = (None, None, unsaved, true);
        self.send(CursorMove::To(cursor));
    }

    /// Takes a click on an edge as the answer to be checked, if the question asks for one.
    pub fn point_out(&mut self, subjects: &[Subject]) {
        let state = &mut self.state;
        let is_asked = state.posed_question().is_some_and(|posed| posed.form == AnswerForm::Edge);
        let Some(scene) = state.snapshot.scene.as_ref().filter(|_| is_asked) else { return };
        for subject in subjects {
            if let &Subject::Edge(polygon, ends) = subject {
                state.attempt.selected = Some(scene.geometry.edge_name(polygon, ends).into());
            }
        }
    }

    /// Judges the answer that has been given, as soon as the question and the screen have caught up.
    pub fn judge(&mut self) -> Result<(), Problem> {
        let state = &mut self.state;
        let (Some(Ok(posed)), Some(states), Some((lesson, stop))) =
            (&state.reader.question, &state.reader.states, &state.document.lesson)
        else {
            return Ok(());
        };
        if state.attempt.key != posed.key {
            state.attempt = AnswerAttempts {
                key: posed.key.clone(),
                submitted: state.attempt.submitted.take(),
                ..AnswerAttempts::default()
            };
        }
        let is_ready = state.reader.is_current(&state.document)
            && (posed.form != AnswerForm::Pixel || state.is_snapshot_current && state.snapshot.settled);
        let Some(given) = state.attempt.submitted.take_if(|_| is_ready) else { return Ok(()) };
        if state.document.open_question().is_none() || state.attempt.wrong.contains(&given) {
            return Ok(());
        }
        let is_right = lesson.is_right(*stop, states, &state.snapshot, &given);
        if is_right {
            state.attempt.right = Some(given);
        } else {
            state.attempt.wrong.push(given);
        }
        // A second try at two choices is no test.
        let tries = if matches!(&posed.form, AnswerForm::Choice(choices) if choices.len() < 3) { 1 } else { 2 };
        let is_over = is_right || state.attempt.wrong.len() >= tries;
        self.record(|record| {
            record.outcome = Some(if is_right { AnswerOutcome::Right } else { AnswerOutcome::Missed })
        });
        if is_over { self.reveal() } else { Ok(()) }
    }

    /// Says why a move that the fence stops does nothing.
    pub fn explain_fence(&mut self, motion: &CursorMove) {
        let goes_on = match motion {
            CursorMove::By(_, count) => *count > 0,
            CursorMove::ToNextBreakpoint => true,
            CursorMove::ToPreviousBreakpoint => false,
            CursorMove::To(anchor) => anchor.is_end(),
            _ => false,
        };
        let state = &mut self.state;
        if goes_on
            && state.is_snapshot_current
            && state.document.open_question().is_some()
            && state.snapshot.step.as_ref().is_some_and(|step| step.at_limit)
        {
            state.notice = Some(Notice::Done(text!("question-fenced")));
        }
    }
}
