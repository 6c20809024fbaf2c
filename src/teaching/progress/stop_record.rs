//! What a student has done at one stop of a lesson.

use crate::{
    base::{Problem, merge},
    engine::setup::{Setup, dotted_keys},
};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

/// How a stop's question was last answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AnswerOutcome {
    Right,
    Missed,
}

/// The keys of a stop's setup that the student changed. The other keys follow the lesson, even if it is revised.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StopChanges(Table);

impl StopChanges {
    pub fn applied_to(&self, authored: &Setup) -> Result<Setup, Problem> {
        authored.merged(&self.0)
    }

    /// Merges key by key. Where both changed one key ours is taken, and their version stays in the recent documents.
    #[must_use]
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        Self(merge_tables(&base.0, &ours.0, &theirs.0))
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn merge_tables(base: &Table, ours: &Table, theirs: &Table) -> Table {
    let merge_key = |key: &String| {
        let versions = [base, ours, theirs].map(|table| table.get(key));
        let [base, ours, theirs] = versions;
        let have_both_changed = base != ours && base != theirs;
        // The keys of a cursor name one step together, so they cannot be mixed.
        if have_both_changed && key != "cursor" && versions.iter().flatten().all(|value| value.is_table()) {
            let [base, ours, theirs] =
                versions.map(|value| value.and_then(Value::as_table).cloned().unwrap_or_default());
            Some(Value::Table(merge_tables(&base, &ours, &theirs)))
        } else if have_both_changed && key == dotted_keys::UNSET {
            let [base, ours, theirs] =
                versions.map(|value| value.and_then(Value::as_array).cloned().unwrap_or_default());
            Some(Value::Array(merge::list(&base, &ours, &theirs)))
        } else {
            merge::value(&base, &ours, &theirs).cloned()
        }
    };
    ours.keys().chain(theirs.keys()).filter_map(|key| Some((key.clone(), merge_key(key)?))).collect()
}

/// The record of a stop that the student has seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StopRecord {
    /// The time of the last change, in milliseconds since 1970.
    pub(super) at: u64,
    pub outcome: Option<AnswerOutcome>,
    /// The answer that has been typed but not yet checked.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub typed: String,
    #[serde(skip_serializing_if = "StopChanges::is_empty")]
    pub changes: StopChanges,
}

impl StopRecord {
    /// Records how `left`, the setup as the student left it, differs from the author's.
    pub fn save_changes(&mut self, left: &Setup, authored: &Setup) {
        self.changes = StopChanges(dotted_keys::difference(&left.to_table(), &authored.to_table()));
    }

    pub fn discard_changes(&mut self) {
        self.changes = StopChanges::default();
    }

    /// Returns the stop's setup as the student left it.
    pub fn saved_setup(&self, authored: &Setup) -> Result<Setup, Problem> {
        self.changes.applied_to(authored)
    }

    pub(super) fn merged(base: Option<&Self>, ours: &Self, theirs: &Self) -> Self {
        let (newer, older) = if ours.at >= theirs.at { (ours, theirs) } else { (theirs, ours) };
        let unvisited = Self::default();
        let base = base.unwrap_or(&unvisited);
        Self {
            at: newer.at,
            outcome: merge::value(&base.outcome, &newer.outcome, &older.outcome),
            typed: merge::value(&base.typed, &newer.typed, &older.typed),
            changes: StopChanges::merged(&base.changes, &newer.changes, &older.changes),
        }
    }
}
