//! Saves the preferences, the student's progress and the open document from one run to the next.
//!
//! The open document is written to the recent documents at every change, so nothing needs saving when it is replaced or
//! the window closes. Each recent document is stored separately, so two windows do not overwrite each other's.

use super::{recent_document::RecentDocument, state::TrackedFile, thumbnail::Thumbnail};
use crate::{
    app::preferences::Preferences,
    base::{Problem, limits, text},
    engine::{setup::Setup, timeline::Anchor},
    teaching::progress::{self, Progress},
};
use std::{cmp::Reverse, path::Path, sync::Arc};

const PREFERENCES: &str = "preferences";
const PROGRESS: &str = "progress";
pub const LAST: &str = "last";
/// The prefix of the names of recent documents.
const RECENT: &str = "recent-";

/// Named texts that outlast the app: files in a folder on the desktop, or the site's storage in a browser.
pub trait Store {
    fn names(&self) -> Vec<String>;
    fn get(&self, name: &str) -> Option<Result<String, Problem>>;
    fn set(&self, name: &str, text: &str) -> Result<(), Problem>;
    fn remove(&self, name: &str);
    /// Keeps a copy of a text that cannot be parsed, since the next save will replace it.
    fn back_up_damaged(&self, name: &str);
    /// The folder that relative paths in the stored setups start from.
    fn folder(&self) -> &Path;
}

/// The part of the app's state that is saved.
#[derive(Clone, PartialEq)]
pub struct StateToSave {
    pub preferences: Preferences,
    pub progress: Arc<Progress>,
    pub setup: Arc<Setup>,
    pub cursor: Anchor,
    /// This stays the same for as long as one document is worked on.
    pub lineage: u64,
    /// Whether the document is anything other than a stop as its author made it.
    pub has_own_work: bool,
    pub unsaved: bool,
    pub file: Option<TrackedFile>,
    pub thumbnail: Option<Thumbnail>,
}

/// What an earlier run saved.
#[derive(Default)]
pub struct SavedState {
    pub preferences: Preferences,
    pub progress: Progress,
    pub last: Option<RecentDocument>,
    /// The reason why some of it could not be read.
    pub problem: Option<Problem>,
}

fn read<T>(
    store: &dyn Store,
    name: &str,
    parse: impl FnOnce(&str) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    let read = store.get(name).map(|source| parse(&source?)).transpose();
    read.inspect_err(|_| store.back_up_damaged(name))
        .map_err(|problem| problem.in_file(&store.folder().join(name).with_extension("toml")))
}

pub fn load(store: &dyn Store) -> SavedState {
    let last = read(store, LAST, |source| {
        let mut setup = Setup::parse(source)?;
        setup.resolve_paths(store.folder());
        let setup = setup.to_text(Path::new(""));
        let listed = recents(store).into_iter().find(|recent| recent.setup == setup);
        Ok(listed.unwrap_or(RecentDocument { setup, unsaved: true, ..RecentDocument::default() }))
    });
    let progress = read(store, PROGRESS, Progress::parse);
    SavedState {
        preferences: Preferences::parse(&store.get(PREFERENCES).and_then(Result::ok).unwrap_or_default()),
        problem: last.as_ref().err().or(progress.as_ref().err()).cloned(),
        progress: progress.ok().flatten().unwrap_or_default(),
        last: last.ok().flatten(),
    }
}

fn read_recent(store: &dyn Store, name: &str) -> Option<RecentDocument> {
    RecentDocument::parse(&store.get(name)?.ok()?).ok()
}

fn named_recents(store: &dyn Store) -> Vec<(RecentDocument, String)> {
    let names = store.names().into_iter().filter(|name| name.starts_with(RECENT));
    let mut all: Vec<_> = names.filter_map(|name| Some((read_recent(store, &name)?, name))).collect();
    all.sort_by_key(|(recent, _)| Reverse(recent.at));
    all
}

/// The recent documents, latest first.
pub fn recents(store: &dyn Store) -> Vec<RecentDocument> {
    named_recents(store).into_iter().map(|(recent, _)| recent).collect()
}

/// Writes one window's state to a store.
#[derive(Default)]
pub struct Autosave {
    last_saved: Option<StateToSave>,
    /// The lineage and name of the recent document that this window added last. The next of that lineage replaces it.
    added: Option<(u64, String)>,
    is_failing: bool,
}

impl Autosave {
    /// Returns a problem only when saving first fails, so that the user is not told again at every change.
    pub fn save(&mut self, store: &dyn Store, state: &StateToSave) -> Option<Problem> {
        let last_saved = self.last_saved.take();
        let setup = Setup { cursor: state.cursor.clone(), ..Setup::clone(&state.setup) }.to_text(Path::new(""));
        let mut results = vec![self.save_as_recent(store, state, &setup), store.set(LAST, &setup)];
        if last_saved.as_ref().is_none_or(|last_saved| last_saved.progress != state.progress) {
            let stored = read(store, PROGRESS, Progress::parse).ok().flatten().unwrap_or_default();
            results.push(store.set(PROGRESS, &state.progress.merged(stored).to_text()));
        }
        if last_saved.is_none_or(|last_saved| last_saved.preferences != state.preferences) {
            results.push(store.set(PREFERENCES, &state.preferences.to_text()));
        }
        let problem = results.into_iter().find_map(Result::err);
        self.last_saved = problem.is_none().then(|| state.clone());
        let was_failing = std::mem::replace(&mut self.is_failing, problem.is_some());
        if was_failing {
            return None;
        }
        problem.map(|problem| Problem { cause: text!("problem-not-kept", cause = problem.cause), ..problem })
    }

    fn save_as_recent(&mut self, store: &dyn Store, state: &StateToSave, setup: &str) -> Result<(), Problem> {
        if !state.has_own_work {
            return Ok(());
        }
        let name = format!("{RECENT}{}", RecentDocument::name(&state.setup, state.file.as_ref()));
        let old = read_recent(store, &name);
        let new = RecentDocument {
            at: progress::unix_millis(),
            unsaved: state.unsaved || state.file.is_none() && old.as_ref().is_some_and(|old| old.unsaved),
            is_stop: state.setup.lesson.is_some() && !state.preferences.presenting,
            file: state.file.clone(),
            setup: setup.to_owned(),
            thumbnail: state.thumbnail.clone().or_else(|| old.as_ref()?.thumbnail.clone()),
        };
        store.set(&name, &new.to_text())?;
        let previous_name = self.added.take().filter(|(lineage, _)| *lineage == state.lineage).map(|(_, name)| name);
        self.added = (old.is_none() || previous_name.as_ref() == Some(&name)).then(|| (state.lineage, name.clone()));
        match previous_name {
            Some(previous_name) if previous_name != name => store.remove(&previous_name),
            None if old.is_none() => prune(store),
            _ => {}
        }
        Ok(())
    }
}

/// Removes the oldest recent documents. The unsaved ones have a limit of their own, so that browsing through any number
/// of files and stops pushes none of them out.
fn prune(store: &dyn Store) {
    let (recoverable, unsaved): (Vec<_>, Vec<_>) =
        named_recents(store).into_iter().partition(|(recent, _)| recent.is_recoverable());
    let oldest = recoverable.iter().skip(limits::SAVED_STATES).chain(unsaved.iter().skip(limits::UNSAVED_STATES));
    for (_, name) in oldest {
        store.remove(name);
    }
}
