//! What is kept from one run to the next, in whatever store the surroundings have.
//!
//! The open state is written to the recent ones as it changes, so nothing has to happen when it is replaced or closed.
//! Each has a text of its own, so windows do not overwrite each other's.

use super::{
    recent_document::{RecentDocument, Thumbnail},
    state::TrackedFile,
};
use crate::{
    app::preferences::Preferences,
    base::{Problem, limits, text},
    engine::{setup::Setup, timeline::Anchor},
    teaching::{progress, progress::Progress},
};
use std::{cmp::Reverse, path::Path, sync::Arc};

const PREFERENCES: &str = "preferences";
const PROGRESS: &str = "progress";
pub const LAST: &str = "last";
/// What the name of a recent state begins with.
const RECENT: &str = "recent-";

/// Texts by name.
pub trait Store {
    fn names(&self) -> Vec<String>;
    fn get(&self, name: &str) -> Option<Result<String, Problem>>;
    fn set(&self, name: &str, text: &str) -> Result<(), Problem>;
    fn remove(&self, name: &str);
    /// Copies a text that cannot be read, since the next save would replace it.
    fn back_up_damaged(&self, name: &str);
    /// What the relative paths in its setups start from.
    fn folder(&self) -> &Path;
}

/// The app's state, as far as it is kept.
#[derive(Clone, PartialEq)]
pub struct StateToSave {
    pub preferences: Preferences,
    pub progress: Arc<Progress>,
    pub setup: Arc<Setup>,
    pub cursor: Anchor,
    /// The same for as long as one document is worked on.
    pub lineage: u64,
    /// Whether it is more than a stop as its author made it.
    pub has_own_work: bool,
    pub unsaved: bool,
    pub file: Option<TrackedFile>,
    pub thumbnail: Option<Thumbnail>,
}

/// What was kept.
#[derive(Default)]
pub struct SavedState {
    pub preferences: Preferences,
    pub progress: Progress,
    pub last: Option<RecentDocument>,
    /// Why some of it is missing.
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

/// The latest first.
pub fn recents(store: &dyn Store) -> Vec<RecentDocument> {
    named_recents(store).into_iter().map(|(recent, _)| recent).collect()
}

/// Writes one window's memory to a store.
#[derive(Default)]
pub struct Autosave {
    last_saved: Option<StateToSave>,
    /// The recent state that this window added last, which the next of the same lineage replaces.
    added: Option<(u64, String)>,
    is_failing: bool,
}

impl Autosave {
    /// Gives what to tell the user, when the store has just begun to fail.
    pub fn save(&mut self, store: &dyn Store, memory: &StateToSave) -> Option<Problem> {
        let kept = self.last_saved.take();
        let setup = Setup { cursor: memory.cursor.clone(), ..Setup::clone(&memory.setup) }.to_text(Path::new(""));
        let mut outcomes = vec![self.save_as_recent(store, memory, &setup), store.set(LAST, &setup)];
        if kept.as_ref().is_none_or(|kept| kept.progress != memory.progress) {
            let stored = read(store, PROGRESS, Progress::parse).ok().flatten().unwrap_or_default();
            outcomes.push(store.set(PROGRESS, &memory.progress.merged(stored).to_text()));
        }
        if kept.is_none_or(|kept| kept.preferences != memory.preferences) {
            outcomes.push(store.set(PREFERENCES, &memory.preferences.to_text()));
        }
        let problem = outcomes.into_iter().find_map(Result::err);
        self.last_saved = problem.is_none().then(|| memory.clone());
        let was_failing = std::mem::replace(&mut self.is_failing, problem.is_some());
        problem
            .filter(|_| !was_failing)
            .map(|problem| Problem { cause: text!("problem-not-kept", cause = problem.cause), ..problem })
    }

    fn save_as_recent(&mut self, store: &dyn Store, memory: &StateToSave, setup: &str) -> Result<(), Problem> {
        if !memory.has_own_work {
            return Ok(());
        }
        let name = format!("{RECENT}{}", RecentDocument::name(&memory.setup, memory.file.as_ref()));
        let old = read_recent(store, &name);
        let new = RecentDocument {
            at: progress::unix_millis(),
            unsaved: memory.unsaved || memory.file.is_none() && old.as_ref().is_some_and(|old| old.unsaved),
            is_stop: memory.setup.lesson.is_some() && !memory.preferences.presenting,
            file: memory.file.clone(),
            setup: setup.to_owned(),
            thumbnail: memory.thumbnail.clone().or_else(|| old.as_ref()?.thumbnail.clone()),
        };
        store.set(&name, &new.to_text())?;
        let before = self.added.take().filter(|(lineage, _)| *lineage == memory.lineage).map(|(_, name)| name);
        self.added = (old.is_none() || before.as_ref() == Some(&name)).then(|| (memory.lineage, name.clone()));
        match before {
            Some(before) if before != name => store.remove(&before),
            None if old.is_none() => prune(store),
            _ => {}
        }
        Ok(())
    }
}

/// Browsing through any number of files and stops pushes out no unsaved scene.
fn prune(store: &dyn Store) {
    let (spare, only): (Vec<_>, Vec<_>) =
        named_recents(store).into_iter().partition(|(recent, _)| recent.is_recoverable());
    let oldest = spare.iter().skip(limits::SAVED_STATES).chain(only.iter().skip(limits::UNSAVED_STATES));
    oldest.for_each(|(_, name)| store.remove(name));
}
