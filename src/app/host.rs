//! What the app needs of its surroundings.

use super::{
    action::Action,
    errand::{Errand, Purpose},
    preferences::Preferences,
    task::Slices,
    worker::Pace,
};
use crate::{
    base::{Problem, files},
    debugger::Anchor,
    lesson::progress::Progress,
    practice::marking::HandIn,
    scene::formats::MODEL_EXTENSIONS,
    setup::Setup,
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// What is kept from one run to the next.
#[derive(Clone, PartialEq)]
pub struct Memory {
    pub preferences: Preferences,
    pub setup: Arc<Setup>,
    pub place: Anchor,
    pub progress: Arc<Progress>,
}

impl Memory {
    /// The text of a setup file in `folder` that has the whole state.
    pub fn setup_text(&self, folder: &Path) -> String {
        Setup { cursor: self.place.clone(), ..Setup::clone(&self.setup) }.to_text(folder)
    }
}

/// See the module. The defaults are for surroundings that keep nothing and offer nothing.
pub trait Host {
    fn pace(&self) -> Pace;

    /// The preferences, and what was open last.
    fn recall(&mut self) -> (Preferences, Option<Result<Setup, Problem>>);

    fn progress(&mut self) -> Result<Progress, Problem> {
        Ok(Progress::default())
    }

    /// Hears of each change in what [`Host::recall`] and [`Host::progress`] should give.
    fn remember(&mut self, _memory: &Memory) {}

    /// Asks for a [`Errand::Reload`] when any of these files changes, and no longer for others.
    fn watch(&mut self, _files: Vec<PathBuf>) {}

    /// What has come from outside since the last frame.
    fn arrivals(&mut self, context: &egui::Context) -> Vec<Action> {
        dropped(context).into_iter().collect()
    }

    /// Work that asks the system's file dialog for a path.
    fn browse(&self, _purpose: Purpose, _near: PathBuf) -> Slices<Action> {
        Box::new(|| Some(Action::Dismiss))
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
    chief(context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()))
}

/// What to do about files dropped together: hand-ins are marked; or a setup or a model is opened, and the rest are what it needs.
pub fn chief(paths: Vec<PathBuf>) -> Option<Action> {
    if paths.iter().any(|path| HandIn::are_in(path)) {
        return Some(Action::File(Errand::Mark(paths)));
    }
    let rank = |path: &PathBuf| {
        let extension = files::extension(path);
        (extension != "toml", !MODEL_EXTENSIONS.contains(&extension.as_str()))
    };
    paths.into_iter().min_by_key(rank).map(|path| Action::File(Errand::Dropped(path)))
}
