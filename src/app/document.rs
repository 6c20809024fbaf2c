//! The open setup, the lesson that it belongs to, and the way back.

use crate::{
    base::{
        Pixel, Problem,
        files::{self, Stamp},
    },
    debugger::Anchor,
    exhibit::Edit,
    lesson::{Click, Lesson, Question, StopPlan},
    scene::{Scene, light},
    setup::{Setup, document},
};
use serde::{Deserialize, Serialize};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use toml::{Table, Value};

const UNDO_DEPTH: usize = 200;

/// A lesson, and one of its stops counted from 0.
pub type Stop = (Arc<Lesson>, usize);

/// A document's file, and how that was when it was last read or written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub path: PathBuf,
    stamp: Option<Stamp>,
}

impl Source {
    pub fn at(path: &Path) -> Self {
        Self { path: files::absolute(path), stamp: files::stamp(path) }
    }

    /// Whether something else has written to it since.
    pub fn has_changed(&self) -> bool {
        files::stamp(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }
}

/// An earlier or later state.
struct Version {
    setup: Arc<Setup>,
    /// `None` if it is just an edit away.
    other: Option<Other>,
}

/// What belongs to another document, and no edit changes.
struct Other {
    lesson: Option<Stop>,
    file: Option<Source>,
    unsaved: bool,
    place: Anchor,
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
    pub file: Option<Source>,
    /// Whether it has been edited since.
    pub unsaved: bool,
    /// Whether it is more than a stop as its author made it.
    pub is_own: bool,
    /// Whether someone has chosen its panels' sizes, so that they are not fitted to the window.
    pub is_sized: bool,
    /// Where the cursor now is. The setup's own cursor is where it started.
    pub place: Anchor,
    /// Counts the documents opened, so that zoom and scrolling start afresh with each.
    pub epoch: u64,
    /// The same, but counting too each time that a file has replaced it.
    pub lineage: u64,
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

    /// Whether it is a stop that has no scene.
    pub fn is_page(&self) -> bool {
        self.stop().is_some_and(|stop| stop.page)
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
        self.turn_to(Other { lesson, file: None, unsaved: false, place: setup.cursor.clone() });
        self.set(Arc::new(setup));
    }

    /// Takes what its file or its lesson now says, as one step to undo.
    pub fn reread(&mut self, setup: Setup) {
        if setup.cursor != self.setup.cursor {
            self.place = setup.cursor.clone();
        }
        self.branch(setup);
        self.unsaved = false;
    }

    /// Shows a setup that a beat has made, which is no edit of the user's.
    pub fn stage(&mut self, setup: Setup) {
        if setup != *self.setup {
            self.set(Arc::new(setup));
        }
    }

    /// Goes back to an earlier setup as one step to undo, and leaves this one among the recent states.
    pub fn branch(&mut self, setup: Setup) {
        self.replace(setup);
        self.lineage += 1;
    }

    /// A pixel that the stop's author named, in the conventions that the stop is now shown in.
    pub fn as_authored(&self, pixel: Pixel) -> Pixel {
        let carried = |(lesson, stop): &Stop| {
            let mut authored = lesson.setup(*stop, false).ok()?;
            authored.view.pixel = Some(pixel);
            lesson.carried(*stop, authored, self.setup.conventions).view.pixel
        };
        self.lesson.as_ref().and_then(carried).unwrap_or(pixel)
    }

    /// Takes another reading of its lesson, and stays as it is.
    pub fn reword(&mut self, stop: Stop) {
        self.lesson = Some(stop);
        self.set(Arc::new(Setup::clone(&self.setup)));
    }

    fn turn_to(&mut self, other: Other) {
        Other { lesson: self.lesson, file: self.file, unsaved: self.unsaved, place: self.place } = other;
        (self.epoch, self.lineage) = (self.epoch + 1, self.lineage + 1);
    }

    /// Makes edits, as one step to undo for as long as the gesture lasts. `scene` is what the setup now gives.
    pub fn edit(&mut self, edits: &[Edit], scene: Option<&Scene>) -> Result<(), Problem> {
        const OF_SURFACE: [&str; 11] = ["name", "color", "ka", "kd", "ks", "n", "kr", "kt", "kdt", "ior", "emit"];
        let moves_things = edits.iter().any(|edit| match Vec::from_iter(edit.key.split('.'))[..] {
            ["object", _, name, ..] => !OF_SURFACE.contains(&name),
            [part, ..] => ["camera", "light", "object"].contains(&part),
            [] => false,
        });
        let pins = scene.filter(|_| moves_things).map(|scene| self.pins(scene)).unwrap_or_default();
        let edited = self.setup.edited(&[&pins[..], edits].concat())?;
        let only_looks = edits.iter().all(|edit| edit.key.starts_with("view.") && !edit.key.starts_with("view.figure"));
        if edited != *self.setup && !only_looks {
            if !std::mem::replace(&mut self.in_gesture, true) {
                self.remember(false);
            }
            self.unsaved = true;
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
        if let (None, Some(light::Source::Point(position))) =
            (&self.setup.light, scene.lights.first().map(|light| light.source))
        {
            pins.push(Edit::numbers("light.0.position", position.to_array()));
        }
        pins
    }

    /// Changes the setup as one step to undo.
    pub fn replace(&mut self, setup: Setup) {
        self.remember(false);
        self.unsaved = true;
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
        let is_other = version.other.is_some();
        let left = self.version(is_other);
        if forward { &mut self.past } else { &mut self.future }.push(left);
        match version.other {
            Some(other) => self.turn_to(other),
            None => self.unsaved = true,
        }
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

    fn version(&self, is_other: bool) -> Version {
        let other = || Other {
            lesson: self.lesson.clone(),
            file: self.file.clone(),
            unsaved: self.unsaved,
            place: self.place.clone(),
        };
        Version { setup: Arc::clone(&self.setup), other: is_other.then(other) }
    }

    fn remember(&mut self, is_other: bool) {
        self.past.push(self.version(is_other));
        self.past.drain(..self.past.len().saturating_sub(UNDO_DEPTH));
        self.future.clear();
    }

    fn set(&mut self, setup: Arc<Setup>) {
        (self.table, self.setup) = (setup.to_table(), setup);
        self.authored = self.lesson.as_ref().and_then(|(lesson, stop)| lesson.authored(*stop, false, &self.setup).ok());
        let revealed =
            |(lesson, stop): &Stop| lesson.authored(*stop, self.setup.view.revealed, &self.setup).unwrap_or_default();
        let authored = self.lesson.as_ref().map(revealed);
        self.is_own =
            authored.as_ref().is_none_or(|it| it.job() != self.setup.job() || it.compare != self.setup.compare);
        let is_built_in = self.lesson.as_ref().is_some_and(|(lesson, stop)| lesson.origin(*stop).0.folder.is_none());
        self.is_sized = match authored.filter(|_| is_built_in) {
            Some(authored) => authored.view.widths != self.setup.view.widths,
            None => !self.setup.view.panels.is_empty(),
        };
        self.body_panels = self.lesson.as_ref().map(|(lesson, stop)| lesson.body_panels(*stop)).unwrap_or_default();
    }
}
