//! [`Document`]: the open setup, the stop or file that it came from, and its undo history.

use crate::{
    app::undo_history::{HistoryDirection, UndoHistory},
    base::{
        Pixel, Problem,
        files::{self, FileVersion},
    },
    engine::{
        setup::{Setup, dotted_keys},
        timeline::Anchor,
    },
    exhibit::Edit,
    scene::{Scene, light},
    teaching::lesson::{self, ClickTarget, Lesson, Question, StopPlan},
};
use serde::{Deserialize, Serialize};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use toml::{Table, Value};

/// A lesson, and one of its stops counted from 0.
pub type LessonStop = (Arc<Lesson>, usize);

/// A file's path, and the version of it that was last read or written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrackedFile {
    pub path: PathBuf,
    #[serde(rename = "stamp")]
    version: Option<FileVersion>,
}

impl TrackedFile {
    pub fn at(path: &Path) -> Self {
        Self { path: files::absolute(path), version: files::version(path) }
    }

    /// Whether another program has written to the file since.
    pub fn has_changed(&self) -> bool {
        files::version(&self.path).is_some_and(|now| Some(now) != self.version)
    }
}

/// The part of a document that undoing an edit leaves alone. Only opening another document replaces it.
#[derive(Clone, Default)]
struct DocumentIdentity {
    lesson: Option<LessonStop>,
    file: Option<TrackedFile>,
    is_unsaved: bool,
    is_copy_of_stop: bool,
    cursor: Anchor,
}

struct UndoEntry {
    setup: Arc<Setup>,
    /// Present if the entry is another document, and absent if it is this document before or after an edit.
    identity: Option<DocumentIdentity>,
}

/// The setup that is being shown and edited.
#[derive(Default)]
pub struct Document {
    setup: Arc<Setup>,
    identity: DocumentIdentity,
    epoch: u64,
    lineage: u64,
    history: UndoHistory<UndoEntry>,
    /// Whether the drag or key press that made the last edit is still going on.
    in_gesture: bool,

    // `set_setup` derives these from the setup and the stop.
    table: Table,
    authored: Option<Setup>,
    quoted_panels: Vec<String>,
    has_own_work: bool,
    has_chosen_sizes: bool,
}

impl Document {
    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// The value of a dotted key of the setup.
    pub fn get(&self, key: &str) -> Option<&Value> {
        dotted_keys::get(&self.table, key)
    }

    /// The step that is shown now. The setup's own cursor is the step that the document opened at.
    pub fn cursor(&self) -> &Anchor {
        &self.identity.cursor
    }

    /// The setup as it would be saved, with the cursor where it now is.
    pub fn setup_with_cursor(&self) -> Setup {
        Setup { cursor: self.cursor().clone(), ..Setup::clone(&self.setup) }
    }

    /// The setup file that the document was opened from or saved to.
    pub fn file(&self) -> Option<&TrackedFile> {
        self.identity.file.as_ref()
    }

    /// Whether the document has been edited since it was opened or saved.
    pub fn is_unsaved(&self) -> bool {
        self.identity.is_unsaved
    }

    /// Whether the document is another version of a stop than the student's own, such as one from a link. Changes to it
    /// are not recorded in their progress, where they would replace their own.
    pub fn is_copy_of_stop(&self) -> bool {
        self.identity.is_copy_of_stop
    }

    /// Counts the documents that have been opened. Zoom and scroll positions are kept for one epoch.
    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// Like the epoch, but it also counts each reload from disk. Autosave keeps one recent document for each lineage.
    pub fn lineage(&self) -> u64 {
        self.lineage
    }

    /// False only while the app starts, before its first document is opened.
    pub fn has_been_opened(&self) -> bool {
        self.lineage > 0
    }

    /// Whether the document is anything other than a stop as its author made it.
    pub fn has_own_work(&self) -> bool {
        self.has_own_work
    }

    /// Whether someone has chosen the panels' sizes, so that they must not be fitted to the window.
    pub fn has_chosen_sizes(&self) -> bool {
        self.has_chosen_sizes
    }

    pub fn lesson(&self) -> Option<&LessonStop> {
        self.identity.lesson.as_ref()
    }

    /// Whether the document is a stop that is shown with its text, and not in Explore.
    pub fn is_in_lesson_mode(&self) -> bool {
        self.lesson().is_some() && !self.setup.view.explore
    }

    pub fn stop(&self) -> Option<&StopPlan> {
        self.lesson().map(|(lesson, stop)| &lesson.stops()[*stop])
    }

    /// The stop after this one in the course, which may be in the next lesson.
    pub fn next_stop(&self) -> Option<LessonStop> {
        let (lesson, stop) = self.lesson()?;
        lesson::next_stop(lesson, *stop)
    }

    pub fn previous_stop(&self) -> Option<LessonStop> {
        let (lesson, stop) = self.lesson()?;
        lesson::previous_stop(lesson, *stop)
    }

    /// The stop's setup as its author made it.
    pub fn authored(&self) -> Option<&Setup> {
        self.authored.as_ref()
    }

    /// The panels whose facts the stop's text quotes.
    pub fn quoted_panels(&self) -> &[String] {
        &self.quoted_panels
    }

    /// Whether the document is a stop that has only text or an image, and no scene.
    pub fn is_page(&self) -> bool {
        self.stop().is_some_and(|stop| stop.page)
    }

    pub fn question(&self) -> Option<&Question> {
        self.stop()?.question.as_ref()
    }

    /// The stop's question, until its answer is revealed.
    pub fn open_question(&self) -> Option<&Question> {
        if self.setup.view.revealed { None } else { self.question() }
    }

    /// Whether changing `key` would give away the answer to the open question.
    pub fn is_locked(&self, key: &str) -> bool {
        let Some(question) = self.open_question() else { return false };
        let key = if key.starts_with("mistake.") { "render.mistakes" } else { key };
        let is_the_answer = key == "view.pixel" && question.click == Some(ClickTarget::Pixel);
        question.changes(key) && !is_the_answer && !["view.panels", "view.widths", "view.by"].contains(&key)
    }

    /// Converts a pixel that the stop's author named to the conventions that the stop is now shown in.
    pub fn convert_authored_pixel(&self, pixel: Pixel) -> Pixel {
        let convert = |(lesson, stop): &LessonStop| {
            let mut authored = lesson.setup(*stop).ok()?;
            authored.view.pixel = Some(pixel);
            lesson.in_conventions(*stop, authored, self.setup.conventions).view.pixel
        };
        self.lesson().and_then(convert).unwrap_or(pixel)
    }

    pub fn set_cursor(&mut self, cursor: Anchor) {
        self.identity.cursor = cursor;
    }

    pub fn set_file(&mut self, file: Option<TrackedFile>) {
        self.identity.file = file;
    }

    pub fn set_unsaved(&mut self, is_unsaved: bool) {
        self.identity.is_unsaved = is_unsaved;
    }

    pub fn set_copy_of_stop(&mut self, is_copy: bool) {
        self.identity.is_copy_of_stop = is_copy;
    }

    /// Replaces the document by another, as one step to undo.
    pub fn open(&mut self, setup: Setup, lesson: Option<LessonStop>) {
        self.history.push(UndoEntry { setup: Arc::clone(&self.setup), identity: Some(self.identity.clone()) });
        self.switch_to(DocumentIdentity { lesson, cursor: setup.cursor.clone(), ..DocumentIdentity::default() });
        self.set_setup(setup);
    }

    /// Takes the setup that the document's file or lesson now holds, as one step to undo.
    pub fn reload(&mut self, setup: Setup) {
        if setup.cursor != self.setup.cursor {
            self.set_cursor(setup.cursor.clone());
        }
        self.replace_as_new_lineage(setup);
        self.set_unsaved(false);
    }

    /// Takes a newer version of the document's lesson, and leaves the setup as it is.
    pub fn update_lesson(&mut self, stop: LessonStop) {
        self.identity.lesson = Some(stop);
        self.set_setup(Setup::clone(&self.setup));
    }

    /// Replaces the setup, as one step to undo.
    pub fn replace(&mut self, setup: Setup) {
        self.push_undo();
        self.set_unsaved(true);
        self.set_setup(setup);
    }

    /// Like [`Self::replace`], but the present setup also stays among the recent documents.
    pub fn replace_as_new_lineage(&mut self, setup: Setup) {
        self.replace(setup);
        self.lineage += 1;
    }

    /// Shows a setup that a beat has made, which is not an edit by the user.
    pub fn replace_without_undo(&mut self, setup: Setup) {
        if setup != *self.setup {
            self.set_setup(setup);
        }
    }

    /// Applies edits. All those of one gesture are one step to undo. `scene` is the scene of the present setup.
    pub(super) fn edit(&mut self, edits: &[Edit], scene: Option<&Scene>) -> Result<(), Problem> {
        let mut all_edits = match scene {
            Some(scene) if edits.iter().any(moves_geometry) => self.pin_camera_and_light(scene),
            _ => Vec::new(),
        };
        all_edits.extend_from_slice(edits);
        let edited = self.setup.edited(&all_edits)?;
        let changes_only_view =
            edits.iter().all(|edit| edit.key.starts_with("view.") && !edit.key.starts_with("view.figure"));
        if edited != *self.setup && !changes_only_view {
            if !self.in_gesture {
                self.push_undo();
                self.in_gesture = true;
            }
            self.set_unsaved(true);
        }
        self.set_setup(edited);
        Ok(())
    }

    /// The edits that fix the automatic camera and light in place. They would otherwise follow whatever is dragged.
    fn pin_camera_and_light(&self, scene: &Scene) -> Vec<Edit> {
        let mut pins = Vec::new();
        if self.setup.is_in_pixels() {
            return pins;
        }
        if self.setup.camera.eye.is_none() {
            let vectors = [("eye", scene.camera.eye), ("target", scene.camera.target), ("up", scene.camera.up)];
            pins.extend(vectors.map(|(name, vector)| Edit::numbers(format!("camera.{name}"), vector.to_array())));
        }
        if self.setup.light.is_none()
            && let Some(light::LightSource::Point(position)) = scene.lights.first().map(|light| light.source)
        {
            pins.push(Edit::numbers("light.0.position", position.to_array()));
        }
        pins
    }

    pub fn is_in_gesture(&self) -> bool {
        self.in_gesture
    }

    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    pub fn can_step(&self, direction: HistoryDirection) -> bool {
        self.history.peek(direction).is_some()
    }

    /// Undoes or redoes one step. If that leads to another document, the epoch changes.
    pub(super) fn step_history(&mut self, direction: HistoryDirection) {
        let is_another_document = self.history.peek(direction).is_some_and(|entry| entry.identity.is_some());
        let present =
            UndoEntry { setup: Arc::clone(&self.setup), identity: is_another_document.then(|| self.identity.clone()) };
        let Some(restored) = self.history.step(direction, present) else { return };
        let mut setup = Arc::unwrap_or_clone(restored.setup);
        if let Some(identity) = restored.identity {
            self.switch_to(identity);
        } else {
            self.set_unsaved(true);
            // Picking a pixel is not a step to undo, so the picked pixel stays picked.
            if setup.view.revealed == self.setup.view.revealed
                && let Some(pixel) = self.setup.view.pixel
                && setup.image.size.contains(pixel)
            {
                setup.view.pixel = Some(pixel);
            }
        }
        self.set_setup(setup);
    }

    pub(super) fn undo_without_redo(&mut self) {
        self.step_history(HistoryDirection::Undo);
        self.history.clear_redo();
    }

    pub fn clear_history(&mut self) {
        self.history = UndoHistory::default();
    }

    fn push_undo(&mut self) {
        self.history.push(UndoEntry { setup: Arc::clone(&self.setup), identity: None });
    }

    fn switch_to(&mut self, identity: DocumentIdentity) {
        self.identity = identity;
        self.epoch += 1;
        self.lineage += 1;
    }

    fn set_setup(&mut self, setup: Setup) {
        self.table = setup.to_table();
        self.has_chosen_sizes = !setup.view.panels.is_empty();
        if let Some((lesson, stop)) = &self.identity.lesson {
            self.authored = lesson.authored_setup(*stop, &setup).ok();
            self.quoted_panels = lesson.body_panels(*stop);
            let original = lesson.unchanged_setup(*stop, &setup).unwrap_or_default();
            self.has_own_work = original.job() != setup.job() || original.compare != setup.compare;
            // The panels of a built-in stop are fitted to the window until the user resizes them.
            let (source_lesson, _) = lesson.origin(*stop);
            if source_lesson.folder.is_none() {
                self.has_chosen_sizes = original.view.widths != setup.view.widths;
            }
        } else {
            self.authored = None;
            self.quoted_panels = Vec::new();
            self.has_own_work = true;
        }
        self.setup = Arc::new(setup);
    }
}

/// Whether an edit moves or reshapes an object, a light or the camera.
fn moves_geometry(edit: &Edit) -> bool {
    const MATERIAL_KEYS: [&str; 11] = ["name", "color", "ka", "kd", "ks", "n", "kr", "kt", "kdt", "ior", "emit"];
    let parts: Vec<&str> = edit.key.split('.').collect();
    match parts[..] {
        ["object", _, name, ..] => !MATERIAL_KEYS.contains(&name),
        [table, ..] => ["camera", "light", "object"].contains(&table),
        [] => false,
    }
}
