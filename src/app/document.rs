//! The open setup, the lesson that it belongs to, and the way back.

use crate::{
    base::Problem,
    debugger::Anchor,
    exhibit::Edit,
    lesson::{Click, Lesson, Question, StopPlan},
    scene::{Scene, light::Source},
    setup::{Setup, document},
};
use std::{path::PathBuf, sync::Arc};
use toml::{Table, Value};

const UNDO_DEPTH: usize = 200;

/// A lesson, and one of its stops counted from 0.
pub type Stop = (Arc<Lesson>, usize);

/// An earlier or later state.
struct Version {
    setup: Arc<Setup>,
    lesson: Option<Stop>,
    file: Option<PathBuf>,
    /// Where the cursor was, if this version is another document and not just an edit away.
    place: Option<Anchor>,
}

/// See the module.
#[derive(Default)]
pub struct Document {
    pub setup: Arc<Setup>,
    /// `setup` with every key written out.
    table: Table,
    pub lesson: Option<Stop>,
    /// That stop as its author made it, and the panels whose facts its words need.
    pub authored: Option<Setup>,
    pub body_panels: Vec<String>,
    /// The setup file that it came from or was saved to.
    pub file: Option<PathBuf>,
    /// Where the cursor now is. The setup's own cursor is where it started.
    pub place: Anchor,
    /// Counts the documents opened, so that zoom and scrolling start afresh with each.
    pub epoch: u64,
    past: Vec<Version>,
    future: Vec<Version>,
    /// Whether the drag or key press that made the last edit is still going on.
    in_gesture: bool,
}

impl Document {
    pub fn get(&self, key: &str) -> Option<&Value> {
        document::get(&self.table, key)
    }

    /// The whole state, as it would be saved.
    pub fn whole(&self) -> Setup {
        Setup { cursor: self.place.clone(), ..Setup::clone(&self.setup) }
    }

    pub fn stop(&self) -> Option<&StopPlan> {
        self.lesson.as_ref().map(|(lesson, stop)| &lesson.stops()[*stop])
    }

    pub fn question(&self) -> Option<&Question> {
        self.stop()?.question.as_ref()
    }

    /// The stop's question, until it is revealed.
    pub fn open_question(&self) -> Option<&Question> {
        self.question().filter(|_| !self.setup.view.revealed)
    }

    /// Whether changing `key` would give the open question's answer away.
    pub fn is_locked(&self, key: &str) -> bool {
        let key = if key.starts_with("mistake.") { "render.mistakes" } else { key };
        let locked = self.open_question().is_some_and(|question| question.changes(key));
        let is_the_answer = key == "view.pixel" && self.question().is_some_and(|it| it.click == Some(Click::Pixel));
        locked && !is_the_answer && !["view.panels", "view.widths", "view.by"].contains(&key)
    }

    /// Replaces the document by another.
    pub fn open(&mut self, setup: Setup, lesson: Option<Stop>) {
        self.remember(true);
        (self.place, self.lesson, self.file) = (setup.cursor.clone(), lesson, None);
        self.epoch += 1;
        self.set(Arc::new(setup));
    }

    /// Makes edits, as one step to undo for as long as the gesture lasts. `scene` is what the setup now gives.
    pub fn edit(&mut self, edits: &[Edit], scene: Option<&Scene>) -> Result<(), Problem> {
        let moves_things =
            edits.iter().any(|edit| ["camera", "light", "object"].iter().any(|part| edit.key.starts_with(part)));
        let pins = scene.filter(|_| moves_things).map(|scene| self.pins(scene)).unwrap_or_default();
        let edited = self.setup.edited(&[&pins[..], edits].concat())?;
        let only_looks = edits.iter().all(|edit| edit.key.starts_with("view.") && !edit.key.starts_with("view.figure"));
        if edited != *self.setup && !only_looks && !self.in_gesture {
            self.remember(false);
            self.in_gesture = true;
        }
        self.set(Arc::new(edited));
        Ok(())
    }

    /// Edits that write down the automatic camera and light, which would otherwise follow whatever is dragged.
    fn pins(&self, scene: &Scene) -> Vec<Edit> {
        let mut pins = Vec::new();
        if self.setup.is_in_pixels() {
            return pins;
        }
        if self.setup.camera.eye.is_none() {
            let vectors = [("eye", scene.camera.eye), ("target", scene.camera.target), ("up", scene.camera.up)];
            pins.extend(vectors.map(|(name, vector)| Edit::numbers(format!("camera.{name}"), vector.to_array())));
        }
        if let (None, Some(Source::Point(position))) =
            (&self.setup.light, scene.lights.first().map(|light| light.source))
        {
            pins.push(Edit::numbers("light.0.position", position.to_array()));
        }
        pins
    }

    /// Changes the setup as one step to undo.
    pub fn replace(&mut self, setup: Setup) {
        self.remember(false);
        self.set(Arc::new(setup));
    }

    pub fn is_in_gesture(&self) -> bool {
        self.in_gesture
    }

    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    pub fn can_go(&self, forward: bool) -> bool {
        !if forward { &self.future } else { &self.past }.is_empty()
    }

    /// Redoes or undoes. Says whether that led to another document.
    pub fn go(&mut self, forward: bool) -> bool {
        let Some(version) = if forward { &mut self.future } else { &mut self.past }.pop() else { return false };
        let is_other = version.place.is_some();
        let left = self.version(is_other);
        if forward { &mut self.past } else { &mut self.future }.push(left);
        (self.lesson, self.file) = (version.lesson, version.file);
        self.place = version.place.unwrap_or(self.place.clone());
        self.epoch += u64::from(is_other);
        let mut setup = Arc::unwrap_or_clone(version.setup);
        if !is_other && setup.view.revealed == self.setup.view.revealed {
            // Picking is no step to undo.
            setup.view.pixel =
                self.setup.view.pixel.filter(|&pixel| setup.image.size.contains(pixel)).or(setup.view.pixel);
        }
        self.set(Arc::new(setup));
        is_other
    }

    pub fn forget_history(&mut self) {
        self.past.clear();
        self.future.clear();
    }

    pub fn forget_future(&mut self) {
        self.future.clear();
    }

    fn version(&self, with_place: bool) -> Version {
        let place = with_place.then(|| self.place.clone());
        Version { setup: Arc::clone(&self.setup), lesson: self.lesson.clone(), file: self.file.clone(), place }
    }

    fn remember(&mut self, with_place: bool) {
        self.past.push(self.version(with_place));
        self.past.drain(..self.past.len().saturating_sub(UNDO_DEPTH));
        self.future.clear();
    }

    fn set(&mut self, setup: Arc<Setup>) {
        (self.table, self.setup) = (setup.to_table(), setup);
        self.authored = self.lesson.as_ref().and_then(|(lesson, stop)| lesson.authored(*stop, false, &self.setup).ok());
        self.body_panels = self.lesson.as_ref().map(|(lesson, stop)| lesson.body_panels(*stop)).unwrap_or_default();
    }
}
