//! Going through the course: turning pages, answering, and keeping what was done at each stop.

use super::practice::Deed;
use super::{action::Action, attempt::Attempt, state::Notice, window::App};
use crate::assignment::Assignment;
use crate::{
    base::{Conventions, Problem, text},
    exhibit::Subject,
    lesson::{
        self, Form, Lesson,
        progress::{Outcome, Record},
    },
    session::Motion,
    setup::Setup,
};
use std::sync::Arc;

impl App {
    /// Opens a stop as the student left it. A lecture hall gets it fresh, whatever was rehearsed.
    pub(super) fn go_to(&mut self, lesson: Arc<Lesson>, stop: usize) -> Result<(), Problem> {
        self.keep_changes();
        self.wander(Some(&lesson));
        self.leave_practice();
        if self.state.document.lesson.as_ref().is_none_or(|(open, _)| open.address(0) != lesson.address(0)) {
            self.state.preferences.language = lesson.language().unwrap_or(self.state.preferences.language);
        }
        let record = self.state.progress.of(&lesson, stop).filter(|_| !self.state.preferences.presenting);
        let authored = lesson.setup(stop, false)?;
        let left = record.map(|record| record.left(&authored)).transpose();
        let setup = left.clone().unwrap_or_default().unwrap_or(authored);
        let mut setup = lesson.carried(stop, setup, lesson.conventions().unwrap_or(self.state.preferences.conventions));
        setup.view.explore = false;
        self.state.document.open(setup, Some((lesson, stop)));
        self.arrive();
        left.map(drop)
    }

    /// Changes the open stop's record. What is done in a lecture is not the student's.
    pub(super) fn record(&mut self, change: impl FnOnce(&mut Record)) {
        let state = &mut self.state;
        if let Some((lesson, stop)) = state.document.lesson.as_ref().filter(|_| !state.preferences.presenting) {
            change(Arc::make_mut(&mut state.progress).visit(lesson, *stop));
        }
    }

    /// Writes down what has been done to the open stop since it was last written down.
    pub(super) fn keep_changes(&mut self) {
        let whole = (Arc::clone(&self.state.document.setup), self.state.document.place.clone());
        if self.state.preferences.presenting {
            self.state.touched = false;
        }
        if self.state.touched && self.kept.replace(whole.clone()) != Some(whole) {
            let Some((lesson, stop)) = &self.state.document.lesson else { return };
            let authored = lesson.setup(*stop, false).unwrap_or_default();
            let left = lesson.carried(*stop, self.state.document.whole(), authored.conventions);
            self.record(|record| record.leave(&left, &authored));
        }
    }

    pub(super) fn restore(&mut self) -> Result<(), Problem> {
        let Some((lesson, stop)) = self.state.document.lesson.clone() else { return Ok(()) };
        let setup = lesson.authored(stop, false, &self.state.document.setup)?;
        self.state.document.open(setup, Some((lesson, stop)));
        self.arrive();
        self.record(Record::restore);
        Ok(())
    }

    /// Makes some conventions the user's, and those of whatever is open. A lesson that is written for its own keeps them.
    pub(super) fn adopt_conventions(&mut self, conventions: Conventions) {
        self.state.preferences.conventions = conventions;
        // An exercise begins again in them, behind the dialog where they were chosen.
        if let Some(practice) = self
            .state
            .practising()
            .filter(|practice| !practice.work.set.is_set() && practice.work.set.conventions != conventions)
        {
            let (set, dialog) = (Assignment { conventions, ..practice.work.set.clone() }, self.dialog.take());
            self.act(Action::Practice(Deed::Begin(set)));
            self.dialog = dialog;
        }
        let document = &mut self.state.document;
        let carried = match &document.lesson {
            Some((lesson, stop)) => lesson.carried(*stop, document.whole(), conventions),
            None => document.whole().under(conventions),
        };
        if carried.conventions != document.setup.conventions {
            let place = carried.cursor.clone();
            let cursor = document.setup.under(conventions).cursor;
            document.replace(Setup { cursor, ..carried });
            self.state.attempt = Attempt::default();
            self.send(Motion::To(place));
        }
    }

    pub(super) fn turn(&mut self, forward: bool) {
        if let Some((lesson, stop)) =
            self.state.document.lesson.as_ref().and_then(|(lesson, stop)| lesson::neighbour(lesson, *stop, forward))
        {
            self.act(Action::Lesson(Some(lesson), stop));
        }
    }

    pub(super) fn reveal(&mut self) -> Result<(), Problem> {
        let document = &self.state.document;
        if let Some((lesson, stop)) = document.lesson.as_ref().filter(|_| document.open_question().is_some()) {
            self.turn_question(lesson.revealed(*stop, &document.setup)?);
        }
        Ok(())
    }

    pub(super) fn reopen(&mut self) -> Result<(), Problem> {
        let document = &self.state.document;
        if let Some((lesson, stop)) = document.lesson.as_ref().filter(|_| document.setup.view.revealed) {
            self.turn_question(lesson.reopened(*stop, &document.setup)?);
            (self.state.attempt, self.state.beat) = (Attempt::default(), 0);
        }
        Ok(())
    }

    fn turn_question(&mut self, setup: Setup) {
        let (state, cursor) = (&mut self.state, setup.cursor.clone());
        let unsaved = state.document.unsaved;
        state.document.replace(setup);
        (state.playing, state.notice, state.document.unsaved, state.touched) = (None, None, unsaved, true);
        self.send(Motion::To(cursor));
    }

    /// Takes a click on an edge as the answer to be checked, if the question asks for one.
    pub(super) fn point_out(&mut self, subjects: &[Subject]) {
        let state = &mut self.state;
        let is_asked = state.posed().is_some_and(|posed| posed.form == Form::Edge);
        let Some(scene) = state.snapshot.scene.as_ref().filter(|_| is_asked) else { return };
        for subject in subjects {
            if let &Subject::Edge(polygon, ends) = subject {
                state.attempt.draft = Some(scene.geometry.edge_name(polygon, ends).into());
            }
        }
    }

    /// Judges the answer that has been given, as soon as the question and the screen have caught up.
    pub(super) fn judge(&mut self) -> Result<(), Problem> {
        let state = &mut self.state;
        let (Some(Ok(posed)), Some(states), Some((lesson, stop))) =
            (&state.reader.question, &state.reader.states, &state.document.lesson)
        else {
            return Ok(());
        };
        if state.attempt.key != posed.key {
            state.attempt = Attempt { key: posed.key.clone(), given: state.attempt.given.take(), ..Attempt::default() };
        }
        let is_ready = state.reader.is_current(&state.document)
            && (posed.form != Form::Pixel || state.current && state.snapshot.settled);
        let Some(given) = state.attempt.given.take_if(|_| is_ready) else { return Ok(()) };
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
        let tries = if matches!(&posed.form, Form::Choice(choices) if choices.len() < 3) { 1 } else { 2 };
        let is_over = is_right || state.attempt.wrong.len() >= tries;
        self.record(|record| record.outcome = Some(if is_right { Outcome::Right } else { Outcome::Missed }));
        if is_over { self.reveal() } else { Ok(()) }
    }

    /// Says why a move that the fence stops does nothing.
    pub(super) fn explain_fence(&mut self, motion: &Motion) {
        let goes_on = match motion {
            Motion::By(_, count) => *count > 0,
            Motion::Run(forward) => *forward,
            Motion::To(anchor) => anchor.is_end(),
            _ => false,
        };
        let state = &mut self.state;
        if goes_on
            && state.current
            && state.document.open_question().is_some()
            && state.snapshot.step.as_ref().is_some_and(|step| step.at_fence)
        {
            state.notice = Some(Notice::Done(text!("question-fenced")));
        }
    }
}
