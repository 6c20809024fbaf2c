//! An entry in the list of recent documents, and the state of the dialog that lists them.

use super::{state::TrackedFile, thumbnail::Thumbnail};
use crate::{
    base::{Problem, toml_file},
    engine::setup::Setup,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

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

    /// Whether the document could be opened again without this entry.
    pub fn is_recoverable(&self) -> bool {
        self.is_stop || !self.unsaved
    }

    /// The name to store a document under. Documents that differ only in their view or cursor share a name.
    pub fn name(setup: &Setup, file: Option<&TrackedFile>) -> String {
        let without_view = Setup { lesson: setup.lesson.clone(), compare: setup.compare.clone(), ..setup.job() };
        let identity = format!("{:?}{}", file.map(|file| &file.path), without_view.to_table());
        format!("{:08x}{:x}", crc32fast::hash(identity.as_bytes()), identity.len())
    }
}

#[derive(Clone)]
pub struct RecentsDialog {
    pub(super) cards: Vec<RecentCard>,
}

#[derive(Clone)]
pub(super) struct RecentCard {
    pub recent: Arc<RecentDocument>,
    pub setup: Arc<Setup>,
    /// The thumbnail, once the card has been on the screen.
    pub texture: Option<egui::TextureHandle>,
}

impl RecentsDialog {
    /// Documents whose setup cannot be read are left out.
    pub(super) fn new(recents: Vec<RecentDocument>) -> Self {
        let to_card = |recent: RecentDocument| {
            let setup = Setup::parse(&recent.setup).ok()?;
            Some(RecentCard { recent: Arc::new(recent), setup: Arc::new(setup), texture: None })
        };
        Self { cards: recents.into_iter().filter_map(to_card).collect() }
    }
}
