//! What is kept from one run to the next, in whatever store the surroundings have.
//!
//! The open state is written to the recent ones as it changes, so nothing has to happen when it is replaced or closed.
//! Each has a text of its own, so windows do not overwrite each other's.

use super::{
    document::Source,
    preferences::Preferences,
    recent::{Recent, Thumbnail},
};
use crate::{
    base::{Problem, limits, text},
    debugger::Anchor,
    lesson::progress::{self, Progress},
    setup::Setup,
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
    fn set_aside(&self, name: &str);
    /// What the relative paths in its setups start from.
    fn folder(&self) -> &Path;
}

/// The app's state, as far as it is kept.
#[derive(Clone, PartialEq)]
pub struct Memory {
    pub preferences: Preferences,
    pub progress: Arc<Progress>,
    pub setup: Arc<Setup>,
    pub place: Anchor,
    /// The same for as long as one document is worked on.
    pub lineage: u64,
    /// Whether it is more than a stop as its author made it.
    pub is_own: bool,
    pub unsaved: bool,
    pub file: Option<Source>,
    pub thumbnail: Option<Thumbnail>,
}

/// What was kept.
#[derive(Default)]
pub struct Recalled {
    pub preferences: Preferences,
    pub progress: Progress,
    pub last: Option<Recent>,
    /// Why some of it is missing.
    pub problem: Option<Problem>,
}

fn read<T>(
    store: &dyn Store,
    name: &str,
    parse: impl FnOnce(&str) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    let read = store.get(name).map(|source| parse(&source?)).transpose();
    read.inspect_err(|_| store.set_aside(name))
        .map_err(|problem| problem.in_file(&store.folder().join(name).with_extension("toml")))
}

pub fn recall(store: &dyn Store) -> Recalled {
    let last = read(store, LAST, |source| {
        let mut setup = Setup::parse(source)?;
        setup.resolve_paths(store.folder());
        let setup = setup.to_text(Path::new(""));
        let listed = recents(store).into_iter().find(|recent| recent.setup == setup);
        Ok(listed.unwrap_or(Recent { setup, unsaved: true, ..Recent::default() }))
    });
    let progress = read(store, PROGRESS, Progress::parse);
    Recalled {
        preferences: Preferences::parse(&store.get(PREFERENCES).and_then(Result::ok).unwrap_or_default()),
        problem: last.as_ref().err().or(progress.as_ref().err()).cloned(),
        progress: progress.ok().flatten().unwrap_or_default(),
        last: last.ok().flatten(),
    }
}

fn recent(store: &dyn Store, name: &str) -> Option<Recent> {
    Recent::parse(&store.get(name)?.ok()?).ok()
}

fn named_recents(store: &dyn Store) -> Vec<(Recent, String)> {
    let names = store.names().into_iter().filter(|name| name.starts_with(RECENT));
    let mut all: Vec<_> = names.filter_map(|name| Some((recent(store, &name)?, name))).collect();
    all.sort_by_key(|(recent, _)| Reverse(recent.at));
    all
}

/// The latest first.
pub fn recents(store: &dyn Store) -> Vec<Recent> {
    named_recents(store).into_iter().map(|(recent, _)| recent).collect()
}

/// Writes one window's memory to a store.
#[derive(Default)]
pub struct Keeper {
    kept: Option<Memory>,
    /// The recent state that this window added last, which the next of the same lineage replaces.
    added: Option<(u64, String)>,
    is_failing: bool,
}

impl Keeper {
    /// Gives what to tell the user, when the store has just begun to fail.
    pub fn keep(&mut self, store: &dyn Store, memory: &Memory) -> Option<Problem> {
        let kept = self.kept.take();
        let setup = Setup { cursor: memory.place.clone(), ..Setup::clone(&memory.setup) }.to_text(Path::new(""));
        let mut outcomes = vec![self.list(store, memory, &setup), store.set(LAST, &setup)];
        if kept.as_ref().is_none_or(|kept| kept.progress != memory.progress) {
            let stored = read(store, PROGRESS, Progress::parse).ok().flatten().unwrap_or_default();
            outcomes.push(store.set(PROGRESS, &memory.progress.merged(stored).to_text()));
        }
        if kept.is_none_or(|kept| kept.preferences != memory.preferences) {
            outcomes.push(store.set(PREFERENCES, &memory.preferences.to_text()));
        }
        let problem = outcomes.into_iter().find_map(Result::err);
        self.kept = problem.is_none().then(|| memory.clone());
        let was_failing = std::mem::replace(&mut self.is_failing, problem.is_some());
        problem
            .filter(|_| !was_failing)
            .map(|problem| Problem { cause: text!("problem-not-kept", cause = problem.cause), ..problem })
    }

    fn list(&mut self, store: &dyn Store, memory: &Memory, setup: &str) -> Result<(), Problem> {
        if !memory.is_own {
            return Ok(());
        }
        let name = format!("{RECENT}{}", Recent::name(&memory.setup, memory.file.as_ref()));
        let old = recent(store, &name);
        let new = Recent {
            at: progress::now(),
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
    let (spare, only): (Vec<_>, Vec<_>) = named_recents(store).into_iter().partition(|(recent, _)| recent.is_spare());
    let oldest = spare.iter().skip(limits::SPARE_STATES).chain(only.iter().skip(limits::UNSAVED_STATES));
    oldest.for_each(|(_, name)| store.remove(name));
}
