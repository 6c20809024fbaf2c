//! Share strings for a stop in a given state, with all that a reader needs to see the same.
//!
//! The state is written either as a whole setup, which holds even if the lesson is revised, or as the keys in which it
//! differs from the stop, which is much shorter. A reader does not have a lecturer's own course, so the state of one of
//! its stops comes after a full stop and a packed course that holds that stop alone.

use super::{Lesson, PackNotes, course, shipped_courses};
use crate::{
    base::{self, Problem, files, text, toml_file},
    engine::setup::{Setup, dotted_keys, share_string},
};
use std::path::Path;
use toml::Table;

/// The prefix of a state that is written as its changes to a stop.
const CHANGES_PREFIX: &str = "pixelstep-stop1~";

impl Lesson {
    /// Encodes a stop in the state `setup`.
    pub fn share_stop(&self, stop: usize, setup: &Setup) -> Result<String, Problem> {
        if self.folder.is_none() {
            return share_string::encode(setup);
        }
        // A whole setup may name no file, but changes may name those that are packed with the stop.
        let state = if setup.files().is_empty() {
            share_string::encode(&Setup { lesson: None, ..setup.clone() })?
        } else {
            self.encode_changes(stop, setup)?
        };
        self.after_packed_stop(stop, setup, &state)
    }

    /// Like [`Self::share_stop`], but as short as it can be, for a QR code.
    pub fn share_stop_briefly(&self, stop: usize, setup: &Setup) -> Result<String, Problem> {
        let (origin, stop) = self.origin(stop);
        let changes = origin.encode_changes(stop, setup)?;
        if origin.folder.is_none() { Ok(changes) } else { origin.after_packed_stop(stop, setup, &changes) }
    }

    fn after_packed_stop(&self, stop: usize, setup: &Setup, state: &str) -> Result<String, Problem> {
        let pack = self.pack(stop..stop + 1, PackNotes::Omit)?;
        if let Some(file) = setup.files().iter().find(|file| !pack.0.contains_key(self.name_in_folder(file))) {
            return Err(Problem::new(text!("problem-not-brought")).in_file(file));
        }
        Ok(format!("{}.{state}", pack.to_share_string()?))
    }

    fn encode_changes(&self, stop: usize, setup: &Setup) -> Result<String, Problem> {
        let authored = self.portable(self.setup(stop)?).to_table();
        let mut changes = dotted_keys::difference(&self.portable(setup.clone()).to_table(), &authored);
        if self.folder.is_none() {
            share_string::require_no_files(setup)?;
            changes.insert("lesson".to_owned(), self.address(stop).into());
        }
        base::share_string::encode(CHANGES_PREFIX, &changes.to_string())
    }

    /// Removes from a stop's setup all that tells where the lesson is on this computer.
    fn portable(&self, mut setup: Setup) -> Setup {
        setup.lesson = None;
        setup.map_paths(&|path| self.name_in_folder(path).to_string_lossy().replace('\\', "/").into());
        setup
    }

    fn name_in_folder<'a>(&self, path: &'a Path) -> &'a Path {
        self.folder.as_ref().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path)
    }

    /// Finds the state that came with this packed stop in a link. Returns `None` if the link holds a course alone.
    pub fn shared_state(&self, pasted: &str) -> Option<Result<Setup, Problem>> {
        if self.stops().len() > 1 {
            return None;
        }
        let setup = match find_changes(pasted) {
            Some(changes) => changes.and_then(|changes| self.apply_changes(0, &changes)),
            None => share_string::decode(pasted)?,
        };
        Some(setup.map(|setup| Setup { lesson: Some(self.address(0)), ..setup }))
    }

    /// The changes may come from a stranger, so they must name no file outside the packed course.
    fn apply_changes(&self, stop: usize, changes: &Table) -> Result<Setup, Problem> {
        let mut setup = self.portable(self.setup(stop)?).merged(changes)?;
        let Some(folder) = &self.folder else { return share_string::require_no_files(&setup).map(|()| setup) };
        setup.resolve_paths(folder);
        match setup.files().iter().find(|file| !files::may_reach(folder, file)) {
            Some(file) => Err(Problem::new(text!("problem-outside-course", file = file.display().to_string()))),
            None => Ok(setup),
        }
    }
}

fn find_changes(pasted: &str) -> Option<Result<Table, Problem>> {
    let source = base::share_string::decode_all(CHANGES_PREFIX, pasted).into_iter().next()?;
    Some(source.and_then(|source| toml_file::parse(&source)))
}

/// Finds a setup in a share string or link, in either form. Returns `None` if `pasted` holds neither.
pub fn decode_shared_setup(pasted: &str) -> Option<Result<Setup, Problem>> {
    match find_changes(pasted) {
        Some(changes) => Some(changes.and_then(|changes| apply_to_built_in_stop(&changes))),
        None => share_string::decode(pasted),
    }
}

fn apply_to_built_in_stop(changes: &Table) -> Result<Setup, Problem> {
    // Changes that name no stop belong to a packed one, which only the app unpacks.
    let address = changes.get("lesson").and_then(toml::Value::as_str);
    let address = address.ok_or_else(|| Problem::new(text!("problem-code-needs-course")))?;
    let lessons = course().iter().chain(shipped_courses());
    let mut stops = lessons.flat_map(|lesson| (0..lesson.stops().len()).map(move |stop| (lesson, stop)));
    let unknown = || Problem::new(text!("problem-not-built-in", name = address));
    let (lesson, stop) = stops.find(|(lesson, stop)| lesson.address(*stop) == address).ok_or_else(unknown)?;
    lesson.apply_changes(stop, changes)
}
