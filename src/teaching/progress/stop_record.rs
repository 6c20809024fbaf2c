//! What a student has done at one stop of a lesson.

use crate::{
    base::{Problem, merge},
    engine::setup::{Setup, dotted_keys},
};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

/// A right answer counts as helped for this long after the student has been given a hint or shown the answer.
pub const HELP_MINUTES: u64 = 10;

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
    /// When the question was last answered, or else when its answer was first shown.
    pub(super) tried_at: Option<u64>,
    /// When a hint or the answer was last shown, other than after a right answer.
    helped_at: Option<u64>,
    /// The answer that has been typed but not yet checked.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub typed: String,
    #[serde(skip_serializing_if = "StopChanges::is_empty")]
    pub changes: StopChanges,
}

impl StopRecord {
    /// Records an answer, at the time of this visit. A wrong one gets a hint or the answer.
    pub fn record_answer(&mut self, outcome: AnswerOutcome) {
        self.outcome = Some(outcome);
        self.tried_at = Some(self.at);
        if outcome == AnswerOutcome::Missed {
            self.helped_at = Some(self.at);
        }
    }

    /// Records that the student has asked to see the answer. One who has already found it loses nothing by that.
    pub fn record_help(&mut self) {
        if self.outcome != Some(AnswerOutcome::Right) {
            self.helped_at = Some(self.at);
            self.tried_at.get_or_insert(self.at);
        }
    }

    pub fn tried_at(&self) -> u64 {
        self.tried_at.unwrap_or(self.at)
    }

    /// Whether the latest try came soon after a hint or the answer, or was no more than a look at the answer.
    pub fn was_helped(&self) -> bool {
        self.helped_at.is_some_and(|at| self.tried_at().saturating_sub(at) < HELP_MINUTES * 60_000)
    }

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
        // An outcome and its time belong together. Of two answers, the later counts.
        let [base_try, newer_try, older_try] = [base, newer, older].map(|record| (record.outcome, record.tried_at));
        let (outcome, tried_at) = match (newer.tried_at, older.tried_at) {
            _ if newer.outcome.is_none() && older.outcome.is_some() => older_try,
            (Some(newer_time), Some(older_time)) if older.outcome.is_some() && older_time > newer_time => older_try,
            _ => merge::value(&base_try, &newer_try, &older_try),
        };
        Self {
            at: newer.at,
            outcome,
            tried_at,
            helped_at: newer.helped_at.max(older.helped_at),
            typed: merge::value(&base.typed, &newer.typed, &older.typed),
            changes: StopChanges::merged(&base.changes, &newer.changes, &older.changes),
        }
    }
}
