//! What the app needs of its surroundings.

use super::{
    action::Action,
    document::{
        autosave::{SavedState, StateToSave},
        recent_document::RecentDocument,
    },
    files::action::{FileAction, FilePurpose},
    platform::worker::Scheduling,
    presenter::state::SpeakerNotes,
};
use crate::base::{Problem, files, sliced_task::SlicedTask};
use std::path::{Path, PathBuf};

/// See the module. The defaults are for surroundings that keep nothing and offer nothing.
pub trait Host {
    fn pace(&self) -> Scheduling;

    fn load_saved_state(&mut self) -> SavedState;

    /// The latest first.
    fn recents(&self) -> Vec<RecentDocument> {
        Vec::new()
    }

    /// Hears of each change in what is to be kept.
    fn save_state(&mut self, _memory: &StateToSave) {}

    /// Asks for a [`FileAction::Reload`] when any of these files changes, and no longer for others.
    fn watch(&mut self, _files: Vec<PathBuf>) {}

    /// What has come from outside since the last frame.
    fn external_actions(&mut self, context: &egui::Context) -> Vec<Action> {
        dropped_files_action(context).into_iter().collect()
    }

    /// Opens the system's file dialog, and gives the work that waits for it, if any does.
    fn browse(&self, _purpose: FilePurpose, _near: PathBuf) -> Option<SlicedTask<Action>> {
        None
    }

    /// Opens the window for the speaker's notes, or opens it again.
    fn open_speaker_notes(&mut self) -> Result<(), Problem> {
        Ok(())
    }

    fn show_speaker_notes(&mut self, _cue: &SpeakerNotes) {}

    fn set_fullscreen(&self, context: &egui::Context, fills: bool) {
        context.send_viewport_cmd(egui::ViewportCommand::Fullscreen(fills));
    }

    /// Where the courses that came as links are kept.
    fn courses_folder(&self) -> PathBuf {
        self.default_folder()
    }

    /// Whether the system asks for less motion.
    fn prefers_reduced_motion(&self) -> bool {
        false
    }

    /// Hands the user a file.
    fn write_file(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        files::write(path, bytes)
    }

    /// Where to suggest that files go.
    fn default_folder(&self) -> PathBuf {
        PathBuf::new()
    }

    /// The page's address, in a browser.
    fn site(&self) -> Option<String> {
        None
    }
}

pub fn dropped_files_action(context: &egui::Context) -> Option<Action> {
    let paths: Vec<_> =
        context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
    (!paths.is_empty()).then_some(Action::File(FileAction::Dropped(paths)))
}
