//! [`Host`], which is what the app needs from the desktop or the browser that it runs in.

use super::{
    action::Action,
    files::{action::FileAction, purpose::FilePurpose},
    platform::worker::Scheduling,
    preferences::Preferences,
    presenter::state::SpeakerNotes,
    sharing::state::{CopyStatus, SelectableText},
    storage::{autosave::Saver, store::Store},
};
use crate::base::{InputDevice, Problem, files, sliced_task::SlicedTask};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// The default methods suit a host that saves nothing and offers nothing, such as that of a screenshot.
pub trait Host {
    fn scheduling(&self) -> Scheduling;

    /// Where the user's work is kept from one run to the next.
    fn store(&self) -> Option<Arc<dyn Store>> {
        None
    }

    /// Changes the stored preferences into those that the app starts with.
    fn adjust_preferences(&self, _preferences: &mut Preferences) {}

    /// Has `saver` save, either at once or soon on another thread.
    fn schedule_save(&self, saver: &Arc<Saver>) {
        saver.save();
    }

    /// Tries again to save whatever the host has reported that it could not.
    fn retry_saving(&mut self) {}

    /// Asks the system not to clear the store of its own accord. A host whose system might do so sends the answer as an
    /// action.
    fn request_persistence(&self) {}

    /// Forgets the documents and names that it has recorded for going Back.
    fn forget_history(&self) {}

    /// Called in every frame. A host whose window the app cannot keep open asks the user itself before it closes.
    fn set_has_unsaved_work(&mut self, _has_unsaved_work: bool) {}

    /// Replaces the list of watched files. When one of them changes, the host sends [`FileAction::Reload`].
    fn watch(&mut self, _files: Vec<PathBuf>) {}

    /// The actions that have come from outside the window since the last frame, such as a drop or a changed file.
    fn external_actions(&mut self, context: &egui::Context) -> Vec<Action> {
        dropped_files_action(context).into_iter().collect()
    }

    /// Whether files that are dropped on the window reach the app.
    fn accepts_drops(&self) -> bool {
        true
    }

    /// Opens the system's file dialog. A host that must wait for its answer returns a task that does so.
    fn browse(&self, _purpose: FilePurpose, _near: PathBuf) -> Option<SlicedTask<Action>> {
        None
    }

    /// Puts text on the clipboard. A host that must wait for the outcome sends it later as an action.
    fn copy_text(&mut self, _text: &str) -> CopyStatus {
        CopyStatus::Failed
    }

    /// Called in every frame, with the text that the user should be able to select by the system's own means.
    fn show_selectable_text(&mut self, _context: &egui::Context, _text: Option<&SelectableText>) {}

    /// Opens the window for the speaker's notes, or opens it again.
    fn open_speaker_notes(&mut self) -> Result<(), Problem> {
        Ok(())
    }

    fn show_speaker_notes(&mut self, _notes: &SpeakerNotes) {}

    fn set_fullscreen(&self, context: &egui::Context, is_fullscreen: bool) {
        context.send_viewport_cmd(egui::ViewportCommand::Fullscreen(is_fullscreen));
    }

    /// The folder in which courses that arrive as links are stored.
    fn courses_folder(&self) -> PathBuf {
        self.default_folder()
    }

    /// What the user works the app with, if the platform can tell.
    fn input_device(&self) -> Option<InputDevice> {
        None
    }

    /// Whether the system asks for less motion.
    fn prefers_reduced_motion(&self) -> bool {
        false
    }

    /// Writes a file, or in a browser downloads it.
    fn write_file(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        files::write(path, bytes)
    }

    /// The folder to suggest for new files.
    fn default_folder(&self) -> PathBuf {
        PathBuf::new()
    }

    /// The web page's address in a browser, and `None` elsewhere.
    fn site(&self) -> Option<String> {
        None
    }
}

/// The action for the files that were dropped on the window in this frame, if there are any.
pub fn dropped_files_action(context: &egui::Context) -> Option<Action> {
    let paths: Vec<_> =
        context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
    (!paths.is_empty()).then_some(Action::File(FileAction::Dropped(paths)))
}
