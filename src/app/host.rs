//! What the app needs of its surroundings.

use super::{
    action::Action,
    errand::{Errand, Purpose},
    keeping::{Memory, Recalled},
    lectern::Cue,
    recent::Recent,
    task::Slices,
    worker::Pace,
};
use crate::base::{Problem, files};
use std::path::{Path, PathBuf};

/// See the module. The defaults are for surroundings that keep nothing and offer nothing.
pub trait Host {
    fn pace(&self) -> Pace;

    fn recall(&mut self) -> Recalled;

    /// The latest first.
    fn recents(&self) -> Vec<Recent> {
        Vec::new()
    }

    /// Hears of each change in what is to be kept.
    fn remember(&mut self, _memory: &Memory) {}

    /// Asks for a [`Errand::Reload`] when any of these files changes, and no longer for others.
    fn watch(&mut self, _files: Vec<PathBuf>) {}

    /// What has come from outside since the last frame.
    fn arrivals(&mut self, context: &egui::Context) -> Vec<Action> {
        dropped(context).into_iter().collect()
    }

    /// Opens the system's file dialog, and gives the work that waits for it, if any does.
    fn browse(&self, _purpose: Purpose, _near: PathBuf) -> Option<Slices<Action>> {
        None
    }

    /// Opens the window for the speaker's notes, or opens it again.
    fn open_notes(&mut self) -> Result<(), Problem> {
        Ok(())
    }

    fn prompt(&mut self, _cue: &Cue) {}

    fn fill_screen(&self, context: &egui::Context, fills: bool) {
        context.send_viewport_cmd(egui::ViewportCommand::Fullscreen(fills));
    }

    /// Where the courses that came as links are kept.
    fn library(&self) -> PathBuf {
        self.folder()
    }

    /// Whether the system asks for less motion.
    fn wants_stillness(&self) -> bool {
        false
    }

    /// Hands the user a file.
    fn deliver(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        files::write(path, bytes)
    }

    /// Where to suggest that files go.
    fn folder(&self) -> PathBuf {
        PathBuf::new()
    }

    /// The page's address, in a browser.
    fn site(&self) -> Option<String> {
        None
    }
}

pub fn dropped(context: &egui::Context) -> Option<Action> {
    let paths: Vec<_> =
        context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
    (!paths.is_empty()).then_some(Action::File(Errand::Dropped(paths)))
}
