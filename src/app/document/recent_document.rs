//! An entry in the list of recent documents, and the state of the dialog that lists them.

use super::{state::TrackedFile, thumbnail::Thumbnail};
use crate::{
    base::{Problem, toml_file},
    engine::setup::Setup,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// A document as autosave stores it. Unknown keys are ignored, so that any version can read any other's files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecentDocument {
    /// When it was saved, in milliseconds since 1970.
    pub at: u64,
    /// Whether it has changes that are in no file.
    pub unsaved: bool,
    /// Whether it is a stop whose changes are also in the student's progress.
    pub is_stop: bool,
    pub file: Option<TrackedFile>,
    /// The name of the file that it had on the device that it was restored from.
    pub title: Option<String>,
    /// The text of a setup file.
    pub setup: String,
    pub thumbnail: Option<Thumbnail>,
}

impl RecentDocument {
    pub fn parse(source: &str) -> Result<Self, Problem> {
        toml_file::parse_as(source)
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }

    /// The name to store a document under. Documents that differ only in their view or cursor share a name.
    pub fn name(setup: &Setup, file: Option<&TrackedFile>) -> String {
        let without_view = Setup { lesson: setup.lesson.clone(), compare: setup.compare.clone(), ..setup.job() };
        let identity = format!("{:?}{}", file.map(|file| &file.path), without_view.to_table());
        format!("{:08x}{:x}", crc32fast::hash(identity.as_bytes()), identity.len())
    }
}

/// What is needed to sort and prune the recent documents, of which there may be thousands.
#[derive(Clone, Debug, PartialEq)]
pub struct RecentEntry {
    /// The name that the document is stored under.
    pub name: String,
    pub at: u64,
    pub unsaved: bool,
}

impl RecentEntry {
    /// Parses only the keys before the setup and the thumbnail, which are nearly all of the text.
    pub fn parse(name: &str, source: &str) -> Option<Self> {
        let head = RecentDocument::parse(source.split("\nsetup = ").next()?).ok()?;
        Some(Self::of(name, &head))
    }

    fn of(name: &str, recent: &RecentDocument) -> Self {
        Self { name: name.to_owned(), at: recent.at, unsaved: recent.unsaved }
    }
}

#[derive(Clone)]
pub struct RecentsDialog {
    /// The latest is first.
    pub(super) entries: Arc<Vec<RecentEntry>>,
    /// The documents that are not in the store yet, by name.
    pub(super) waiting: Arc<BTreeMap<String, RecentDocument>>,
    /// The cards that are on the screen, by name. The other documents are not read.
    pub(super) cards: BTreeMap<String, RecentCard>,
}

#[derive(Clone)]
pub(super) struct RecentCard {
    pub recent: Arc<RecentDocument>,
    pub title: String,
    pub texture: Option<egui::TextureHandle>,
}

impl RecentsDialog {
    pub(super) fn new(stored: Vec<RecentEntry>, waiting: BTreeMap<String, RecentDocument>) -> Self {
        let mut entries: Vec<_> = waiting.iter().map(|(name, recent)| RecentEntry::of(name, recent)).collect();
        entries.extend(stored.into_iter().filter(|entry| !waiting.contains_key(&entry.name)));
        Self { entries: Arc::new(entries), waiting: Arc::new(waiting), cards: BTreeMap::new() }
    }

    pub(super) fn remove(&mut self, name: &str) {
        Arc::make_mut(&mut self.entries).retain(|entry| entry.name != name);
    }
}
