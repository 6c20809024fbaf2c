//! The open setup, the lesson that it belongs to, and the way back.

use crate::{
    base::{Pixel, Problem, files, files::FileVersion},
    engine::{
        setup::{Setup, dotted_keys},
        timeline::Anchor,
    },
    exhibit::Edit,
    scene::{Scene, light},
    teaching::lesson::{ClickTarget, Lesson, Question, StopPlan},
};
use serde::{Deserialize, Serialize};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use toml::{Table, Value};

const UNDO_DEPTH: usize = 200;

/// A lesson, and one of its stops counted from 0.
pub type LessonStop = (Arc<Lesson>, usize);

/// A document's file, and how that was when it was last read or written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrackedFile {
    pub path: PathBuf,
    stamp: Option<FileVersion>,
}

impl TrackedFile {
    pub fn at(path: &Path) -> Self {
        Self { path: files::absolute(path), stamp: files::version(path) }
    }

    /// Whether something else has written to it since.
    pub fn has_changed(&self) -> bool {
        files::version(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }
}

/// An earlier or later state.
struct UndoEntry {
    setup: Arc<Setup>,
    /// `None` if it is just an edit away.
    identity: Option<DocumentIdentity>,
}

/// What belongs to another document, and no edit changes.
struct DocumentIdentity {
    lesson: Option<LessonStop>,
    file: Option<TrackedFile>,
    unsaved: bool,
    place: Anchor,
}

/// See the module.
#[derive(Default)]
pub struct Document {
    pub setup: Arc<Setup>,
    /// `setup` with every key written out.
    table: Table,
    pub lesson: Option<LessonStop>,
    /// That stop as its author made it, and the panels whose facts its words need.
    pub authored: Option<Setup>,
    pub body_panels: Vec<String>,
    /// The setup file that it came from or was saved to.
    pub file: Option<TrackedFile>,
    /// Whether it has been edited since.
    pub unsaved: bool,
    /// Whether it is more than a stop as its author made it.
    pub has_own_work: bool,
    /// Whether someone has chosen its panels' sizes, so that they are not fitted to the window.
    pub has_chosen_sizes: bool,
    /// Where the cursor now is. The setup's own cursor is where it started.
    pub cursor: Anchor,
    /// Counts the documents opened, so that zoom and scrolling start afresh with each.
    pub epoch: u64,
    /// The same, but counting too each time that a file has replaced it.
    pub lineage: u64,
    undo_stack: Vec<UndoEntry>,
    redo_stack: Vec<UndoEntry>,
    /// Whether the drag or key press that made the last edit is still going on.
    in_gesture: bool,
}

impl Document {
    pub fn get(&self, key: &str) -> Option<&Value> {
        dotted_keys::get(&self.table, key)
    }

    /// The whole state, as it would be saved.
    pub fn setup_with_cursor(&self) -> Setup {
        Setup { cursor: self.cursor.clone(), ..Setup::clone(&self.setup) }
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
        let is_the_answer =
            key == "view.pixel" && self.question().is_some_and(|it| it.click == Some(ClickTarget::Pixel));
        locked && !is_the_answer && !["view.panels", "view.widths", "view.by"].contains(&key)
    }

    /// Replaces the document by another.
    pub fn open(&mut self, setup: Setup, lesson: Option<LessonStop>) {
        self.push_undo(true);
        self.switch_to(DocumentIdentity { lesson, file: None, unsaved: false, place: setup.cursor.clone() });
        self.set_setup(Arc::new(setup));
    }

    /// Takes what its file or its lesson now says, as one step to undo.
    pub fn reload(&mut self, setup: Setup) {
        if setup.cursor != self.setup.cursor {
            self.cursor = setup.cursor.clone();
        }
        self.replace_as_new_lineage(setup);
        self.unsaved = false;
    }

    /// Shows a setup that a beat has made, which is no edit of the user's.
    pub fn replace_without_undo(&mut self, setup: Setup) {
        if setup != *self.setup {
            self.set_setup(Arc::new(setup));
        }
    }

    /// Goes back to an earlier setup as one step to undo, and leaves this one among the recent states.
    pub fn replace_as_new_lineage(&mut self, setup: Setup) {
        self.replace(setup);
        self.lineage += 1;
    }

    /// A pixel that the stop's author named, in the conventions that the stop is now shown in.
    pub fn convert_authored_pixel(&self, pixel: Pixel) -> Pixel {
        let carried = |(lesson, stop): &LessonStop| {
            let mut authored = lesson.setup(*stop, false).ok()?;
            authored.view.pixel = Some(pixel);
            lesson.in_conventions(*stop, authored, self.setup.conventions).view.pixel
        };
        self.lesson.as_ref().and_then(carried).unwrap_or(pixel)
    }

    /// Takes another reading of its lesson, and stays as it is.
    pub fn update_lesson(&mut self, stop: LessonStop) {
        self.lesson = Some(stop);
        self.set_setup(Arc::new(Setup::clone(&self.setup)));
    }

    fn switch_to(&mut self, other: DocumentIdentity) {
        DocumentIdentity { lesson: self.lesson, file: self.file, unsaved: self.unsaved, place: self.cursor } = other;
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
        let pins = scene.filter(|_| moves_things).map(|scene| self.pin_camera_and_light(scene)).unwrap_or_default();
        let edited = self.setup.edited(&[&pins[..], edits].concat())?;
        let only_looks = edits.iter().all(|edit| edit.key.starts_with("view.") && !edit.key.starts_with("view.figure"));
        if edited != *self.setup && !only_looks {
            if !std::mem::replace(&mut self.in_gesture, true) {
                self.push_undo(false);
            }
            self.unsaved = true;
        }
        self.set_setup(Arc::new(edited));
        Ok(())
    }

    /// Edits that write down the automatic camera and light, which would otherwise follow whatever is dragged.
    fn pin_camera_and_light(&self, scene: &Scene) -> Vec<Edit> {
        let mut pins = Vec::new();
        if self.setup.is_in_pixels() {
            return pins;
        }
        if self.setup.camera.eye.is_none() {
            let vectors = [("eye", scene.camera.eye), ("target", scene.camera.target), ("up", scene.camera.up)];
            pins.extend(vectors.map(|(name, vector)| Edit::numbers(format!("camera.{name}"), vector.to_array())));
        }
        if let (None, Some(light::LightSource::Point(position))) =
            (&self.setup.light, scene.lights.first().map(|light| light.source))
        {
            pins.push(Edit::numbers("light.0.position", position.to_array()));
        }
        pins
    }

    /// Changes the setup as one step to undo.
    pub fn replace(&mut self, setup: Setup) {
        self.push_undo(false);
        self.unsaved = true;
        self.set_setup(Arc::new(setup));
    }

    pub fn is_in_gesture(&self) -> bool {
        self.in_gesture
    }

    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    pub fn can_go(&self, forward: bool) -> bool {
        !if forward { &self.redo_stack } else { &self.undo_stack }.is_empty()
    }

    /// Redoes or undoes. Says whether that led to another document.
    pub fn go(&mut self, forward: bool) -> bool {
        let Some(version) = if forward { &mut self.redo_stack } else { &mut self.undo_stack }.pop() else {
            return false;
        };
        let is_other = version.identity.is_some();
        let left = self.undo_entry(is_other);
        if forward { &mut self.undo_stack } else { &mut self.redo_stack }.push(left);
        match version.identity {
            Some(other) => self.switch_to(other),
            None => self.unsaved = true,
        }
        let mut setup = Arc::unwrap_or_clone(version.setup);
        if !is_other && setup.view.revealed == self.setup.view.revealed {
            // Picking is no step to undo.
            setup.view.pixel =
                self.setup.view.pixel.filter(|&pixel| setup.image.size.contains(pixel)).or(setup.view.pixel);
        }
        self.set_setup(Arc::new(setup));
        is_other
    }

    pub fn clear_history(&mut self) {
        self.undo_stack.clear();
        self.redo_stack.clear();
    }

    pub fn clear_redo(&mut self) {
        self.redo_stack.clear();
    }

    fn undo_entry(&self, is_other: bool) -> UndoEntry {
        let other = || DocumentIdentity {
            lesson: self.lesson.clone(),
            file: self.file.clone(),
            unsaved: self.unsaved,
            place: self.cursor.clone(),
        };
        UndoEntry { setup: Arc::clone(&self.setup), identity: is_other.then(other) }
    }

    fn push_undo(&mut self, is_other: bool) {
        self.undo_stack.push(self.undo_entry(is_other));
        self.undo_stack.drain(..self.undo_stack.len().saturating_sub(UNDO_DEPTH));
        self.redo_stack.clear();
    }

    fn set_setup(&mut self, setup: Arc<Setup>) {
        (self.table, self.setup) = (setup.to_table(), setup);
        self.authored =
            self.lesson.as_ref().and_then(|(lesson, stop)| lesson.authored_setup(*stop, false, &self.setup).ok());
        let revealed = |(lesson, stop): &LessonStop| {
            lesson.authored_setup(*stop, self.setup.view.revealed, &self.setup).unwrap_or_default()
        };
        let authored = self.lesson.as_ref().map(revealed);
        self.has_own_work =
            authored.as_ref().is_none_or(|it| it.job() != self.setup.job() || it.compare != self.setup.compare);
        let is_built_in = self.lesson.as_ref().is_some_and(|(lesson, stop)| lesson.origin(*stop).0.folder.is_none());
        self.has_chosen_sizes = match authored.filter(|_| is_built_in) {
            Some(authored) => authored.view.widths != self.setup.view.widths,
            None => !self.setup.view.panels.is_empty(),
        };
        self.body_panels = self.lesson.as_ref().map(|(lesson, stop)| lesson.body_panels(*stop)).unwrap_or_default();
    }
}
