//! What comes of a clicker's presses. Forward plays a stop's beats and then turns the page; Back undoes one press.

use super::state::{BeatAnimation, ClickRecord, SpeakerNotes, describe_beat};
use crate::{
    app::{action::Action, exhibits::dock_layout, window::App},
    base::{Problem, control_domain::as_number, text},
    engine::{catalog, session::CursorMove, setup::edits},
    exhibit::Edit,
    scene::Technique,
    teaching::{
        lesson,
        lesson::{Beat, Lesson},
    },
};
use std::{mem::take, sync::Arc};
use toml::Value;

/// The seconds that a slider takes to get there, and that each of several steps is seen for.
const SWEEP: f64 = 1.2;
const STEP: f64 = 0.45;

/// The value some share of the way between two. What is not a number changes at once.
fn between(from: &Value, to: &Value, share: f64) -> Value {
    match (from, to, as_number(from)) {
        (Value::Array(from), Value::Array(to), _) if from.len() == to.len() => {
            from.iter().zip(to).map(|(from, to)| between(from, to, share)).collect::<Vec<_>>().into()
        }
        (_, &Value::Integer(to), Some(from)) => ((from + (to as f64 - from) * share).round() as i64).into(),
        (_, &Value::Float(to), Some(from)) if share < 1.0 => {
            (((from + (to - from) * share) * 1e3).round() / 1e3).into()
        }
        _ => to.clone(),
    }
}

impl App {
    /// Goes on with the beat under way, and takes up the next press that waits.
    pub fn keep_time(&mut self) -> Result<(), Problem> {
        if !self.lectern.is_idle() {
            self.context.request_repaint();
        }
        self.glide()?;
        let lectern = &mut self.lectern;
        if lectern.glide.is_some() || lectern.is_stepping && !self.state.is_snapshot_current {
            return Ok(());
        }
        lectern.is_stepping = false;
        match lectern.waiting.pop_front() {
            Some(_) if take(&mut self.state.blank) || self.dialog.take().is_some() => Ok(()),
            Some(true) => self.click_on(),
            Some(false) => {
                self.click_back();
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// A press that waits ends it at once.
    fn glide(&mut self) -> Result<(), Problem> {
        let Some(mut glide) = self.lectern.glide.take() else { return Ok(()) };
        let elapsed = self.context.input(|input| input.time) - glide.began;
        let share =
            if self.lectern.waiting.is_empty() && elapsed < glide.seconds { elapsed / glide.seconds } else { 1.0 };
        let mut setup = (*self.state.document.setup).clone();
        for (key, from, to) in &glide.values {
            setup =
                setup.edited(&[edits::control(&setup, key, between(from, to, share * share * (3.0 - 2.0 * share)))])?;
        }
        self.state.document.replace_without_undo(setup);
        let [all, taken] = glide.steps;
        glide.steps[1] = all.min(1 + (share * f64::from(all.saturating_sub(1))) as u32);
        if glide.steps[1] > taken {
            self.send(CursorMove::By(self.state.level(), (glide.steps[1] - taken).into()));
            (self.lectern.is_stepping, self.state.is_snapshot_current) = (true, false);
        }
        self.lectern.glide = Some(glide).filter(|_| share < 1.0);
        Ok(())
    }

    fn bookmark(&self) -> Option<ClickRecord> {
        let (state, document) = (&self.state, &self.state.document);
        Some(ClickRecord {
            stop: document.lesson.clone()?,
            setup: Arc::clone(&document.setup),
            place: document.cursor.clone(),
            unsaved: document.unsaved,
            beat: state.beat,
            is_practising: state.exercise_on_screen().is_some(),
        })
    }

    /// The next beat that has anything to do, and its number.
    fn next_beat(&self) -> Option<(usize, Beat)> {
        let (lesson, stop) = self.state.document.lesson.as_ref()?;
        let is_open = self.state.document.open_question().is_some();
        let mut rest = lesson.beats(*stop).into_iter().enumerate().skip(self.state.beat);
        rest.find(|(_, beat)| *beat != Beat::Reveal || is_open)
    }

    fn click_on(&mut self) -> Result<(), Problem> {
        self.state.playing = None;
        if let Some(((number, beat), mark)) = self.next_beat().zip(self.bookmark()) {
            self.lectern.trail.push(mark);
            self.state.beat = number + 1;
            return self.play_beat(beat);
        }
        match self.bookmark() {
            _ if !self.lectern.home.is_empty() => self.go_home(),
            Some(mark) => {
                let Some((lesson, stop)) = lesson::neighbour(&mark.stop.0, mark.stop.1, true) else { return Ok(()) };
                let mut trail = take(&mut self.lectern.trail);
                trail.push(mark);
                let turned = self.go_to(lesson, stop);
                self.lectern.trail = trail;
                return turned;
            }
            None => self.act(Action::Move(CursorMove::By(self.state.level(), 1))),
        }
        Ok(())
    }

    fn click_back(&mut self) {
        match self.lectern.trail.pop() {
            Some(mark) => self.return_to(mark),
            None if !self.lectern.home.is_empty() => self.go_home(),
            None if self.state.document.lesson.is_some() => self.turn(false),
            None => self.act(Action::Move(CursorMove::By(self.state.level(), -1))),
        }
    }

    fn play_beat(&mut self, beat: Beat) -> Result<(), Problem> {
        let state = &self.state;
        let change = |key: String, to: Value| Some((key.clone(), state.value(&key)?, to));
        let mut glide = BeatAnimation {
            began: self.context.input(|input| input.time),
            seconds: 0.0,
            values: Vec::new(),
            steps: [0, 0],
        };
        let mut edits = Vec::new();
        match beat {
            Beat::Reveal => return self.reveal(),
            Beat::Begin => {
                self.begin_exercise();
                return Ok(());
            }
            Beat::Sweep(key) => glide.values.extend(
                state.value(&key).and_then(|now| lesson::sweep_target(&key, &now)).and_then(|to| change(key, to)),
            ),
            Beat::Set(values) => glide.values.extend(values.into_iter().filter_map(|(key, to)| change(key, to))),
            Beat::Pick(pixel) => edits.push(Edit::pick_pixel(state.document.convert_authored_pixel(pixel))),
            Beat::Tab(id) => edits.push(Edit::set("view.panels", dock_layout::bring_to_front(state.layout(), &id))),
            Beat::Steps(count) => (glide.steps[0], glide.seconds) = (count, STEP * f64::from(count.saturating_sub(1))),
        }
        // Radiosity would begin again at every frame.
        let is_slow = catalog::entry(state.method()).techniques.contains(Technique::Patches);
        if glide.values.iter().any(|(.., to)| !to.is_str() && !to.is_bool() && !is_slow) {
            glide.seconds = SWEEP;
        }
        let setup = state.document.setup.edited(&edits)?;
        self.state.document.replace_without_undo(setup);
        self.lectern.glide = Some(glide);
        self.glide()
    }

    /// Opens the exercise that the stop leads to.
    pub fn begin_exercise(&mut self) {
        let document = &self.state.document;
        let conventions = document.lesson.as_ref().and_then(|(lesson, _)| lesson.conventions());
        let action = document.stop().and_then(|stop| stop.exercise.as_deref()).map(|id| {
            let begin =
                |exercise| Action::exercise(exercise, conventions.unwrap_or(self.state.preferences.conventions));
            crate::teaching::exercise::by_id(id).map_or_else(Action::ShowProblem, begin)
        });
        action.into_iter().for_each(|action| self.act(action));
    }

    fn return_to(&mut self, mark: ClickRecord) {
        self.leave_practice();
        self.keep_changes();
        self.remember();
        let document = &mut self.state.document;
        let is_here = document.setup.lesson == mark.setup.lesson;
        if is_here {
            document.replace_as_new_lineage((*mark.setup).clone());
        } else {
            document.open((*mark.setup).clone(), Some(mark.stop));
            document.cursor = mark.place.clone();
            self.arrive();
        }
        (self.state.beat, self.state.document.unsaved, self.state.playing) = (mark.beat, mark.unsaved, None);
        self.send(CursorMove::To(mark.place));
        if mark.is_practising {
            self.begin_exercise();
        }
    }

    fn go_home(&mut self) {
        self.lectern.trail = take(&mut self.lectern.home);
        self.lectern.trail.pop().into_iter().for_each(|mark| self.return_to(mark));
    }

    /// Hears that a stop of `lesson`, or something else, is about to be opened by hand.
    pub fn wander(&mut self, lesson: Option<&Lesson>) {
        let is_of = |mark: &ClickRecord| lesson.is_some_and(|lesson| lesson.address(0) == mark.stop.0.address(0));
        let (mut trail, is_presenting) = (take(&mut self.lectern.trail), self.state.preferences.presenting);
        if !is_presenting || self.lectern.home.last().is_some_and(is_of) {
            self.lectern.home.clear();
        } else if let Some(mark) =
            self.bookmark().filter(|mark| mark.stop.0.is_standalone() && !is_of(mark) && self.lectern.home.is_empty())
        {
            trail.push(mark);
            self.lectern.home = trail;
        }
    }

    /// Where a stop has no notes, the speaker gets its words.
    pub fn cue(&self) -> SpeakerNotes {
        let (state, language) = (&self.state, self.state.preferences.language);
        let Some((lesson, stop)) = &state.document.lesson else { return SpeakerNotes::default() };
        let next = lesson::neighbour(lesson, *stop, true)
            .map(|(lesson, stop)| lesson.stop_prose(stop, language).title.clone());
        let words =
            state.reader.body.iter().flatten().flatten().chain(state.posed_question().map(|posed| &posed.answer));
        let notes = Some(lesson.stops()[*stop].notes.clone()).filter(|notes| !notes.trim().is_empty());
        let click = self.next_beat().map_or(text!("beat.turn"), |(_, beat)| describe_beat(&beat));
        SpeakerNotes {
            position: text!("stop-of", stop = stop + 1, stops = lesson.stops().len()).localize(language),
            title: lesson.stop_prose(*stop, language).title.clone(),
            notes: notes.unwrap_or_else(|| Vec::from_iter(words.cloned()).join("\n\n")),
            next_click: text!("notes.next-click", what = click).localize(language),
            next_stop: next
                .map_or(text!("notes.last"), |title| text!("notes.next-stop", title = title))
                .localize(language),
        }
    }
}
