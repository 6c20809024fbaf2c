//! The recent documents in a store. Each is a text of its own, so two windows do not overwrite each other's.

use super::store::Store;
use crate::{
    app::document::{
        recent_document::{RecentDocument, RecentEntry},
        state::TrackedFile,
        thumbnail::Thumbnail,
    },
    engine::{setup::Setup, timeline::Anchor},
    teaching::progress::unix_millis,
};
use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    sync::Arc,
};

const PREFIX: &str = "recent-";

/// The open document, as far as it is saved.
#[derive(Clone, PartialEq)]
pub struct DocumentToSave {
    pub setup: Arc<Setup>,
    pub cursor: Anchor,
    /// This stays the same for as long as one document is worked on.
    pub lineage: u64,
    /// Whether the document is anything other than a stop as its author made it.
    pub has_own_work: bool,
    pub unsaved: bool,
    pub is_stop: bool,
    pub file: Option<TrackedFile>,
    pub thumbnail: Option<Thumbnail>,
}

impl DocumentToSave {
    pub(super) fn name(&self) -> String {
        name_for(&self.setup, self.file.as_ref())
    }

    /// Lists the files that the document refers to, and the path of its course.
    pub(super) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let file = self.file.as_ref().map(|file| file.path.clone());
        let course = self.setup.lesson.as_ref().and_then(|address| Some(address.rsplit_once(':')?.0.into()));
        self.setup.files().into_iter().chain(file).chain(course)
    }

    pub(super) fn setup_text(&self) -> String {
        Setup { cursor: self.cursor.clone(), ..Setup::clone(&self.setup) }.to_text(Path::new(""))
    }

    /// Makes the recent document that takes the place of `old`, which has the same name.
    pub(super) fn to_recent(&self, old: Option<&RecentDocument>) -> RecentDocument {
        RecentDocument {
            at: unix_millis(),
            unsaved: self.unsaved || self.file.is_none() && old.is_some_and(|old| old.unsaved),
            is_stop: self.is_stop,
            file: self.file.clone(),
            title: old.and_then(|old| old.title.clone()),
            setup: self.setup_text(),
            thumbnail: self.thumbnail.clone().or_else(|| old?.thumbnail.clone()),
        }
    }
}

/// The name that a document is stored under.
pub fn name_for(setup: &Setup, file: Option<&TrackedFile>) -> String {
    format!("{PREFIX}{}", RecentDocument::name(setup, file))
}

/// Whether a recent document could have this name. The names in a backup become file names, so this is strict.
pub fn is_recent_name(name: &str) -> bool {
    name.strip_prefix(PREFIX).is_some_and(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

pub fn read(store: &dyn Store, name: &str) -> Option<RecentDocument> {
    RecentDocument::parse(&store.get(name)?.ok()?).ok()
}

/// Lists the recent documents, the latest first.
pub fn list(store: &dyn Store) -> Vec<RecentEntry> {
    let names = store.names().into_iter().filter(|name| is_recent_name(name));
    let mut entries: Vec<_> = names.filter_map(|name| RecentEntry::parse(&name, &store.get(&name)?.ok()?)).collect();
    entries.sort_by_key(|entry| Reverse(entry.at));
    entries
}

/// Removes all but the latest `kept` of the documents that can be opened again from their file, stop or link. Those
/// with unsaved changes are never removed.
pub(super) fn prune(store: &dyn Store, kept: usize) {
    for entry in list(store).iter().filter(|entry| !entry.unsaved).skip(kept) {
        // An entry that stays does no harm.
        drop(store.remove(&entry.name));
    }
}

/// Removes the thumbnails, which take most of the room. Each is made again when its document is next opened.
pub(super) fn remove_thumbnails(store: &dyn Store) {
    for entry in list(store) {
        if let Some(mut recent) = read(store, &entry.name)
            && recent.thumbnail.take().is_some()
        {
            drop(store.set(&entry.name, &recent.to_text()));
        }
    }
}
