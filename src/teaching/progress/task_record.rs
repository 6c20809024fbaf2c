//! [`TaskRecord`]: what revision needs to know about one task of an attempt, beyond its answers and score.

use crate::base::{Language, MessageId, Text, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The names of the arguments that the explanation of a slip may have.
const SLIP_ARGUMENTS: [&str; 2] = ["centre", "decimals"];

/// The explanation of a slip, stored so that it can be shown in any language without the sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedSlip {
    message: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    arguments: BTreeMap<String, String>,
}

impl SavedSlip {
    fn new(explanation: &Text) -> Option<Self> {
        let Text::Message(id, arguments) = explanation else { return None };
        let arguments = arguments.iter().map(|(name, value)| ((*name).to_owned(), value.localize(Language::ENGLISH)));
        Some(Self { message: id.as_str().to_owned(), arguments: arguments.collect() })
    }

    /// Returns `None` for a slip that only another version knows.
    pub fn explanation(&self) -> Option<Text> {
        let argument = |name: &'static str| Some((name, Value::Name(self.arguments.get(name)?.clone())));
        let arguments = SLIP_ARGUMENTS.into_iter().filter_map(argument).collect();
        let text = Text::Message(MessageId::find(&[&self.message])?, arguments);
        text.try_localize(Language::ENGLISH).is_some().then_some(text)
    }
}

/// Nothing is ever taken out of a record, so two versions merge into their union.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TaskRecord {
    /// The index of the task in its attempt.
    pub(super) task: usize,
    /// When the task got its score, in milliseconds since 1970.
    pub(super) finished_at: Option<u64>,
    /// Whether the student chose "Show me" at any stage.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) was_shown: bool,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) slips: BTreeSet<SavedSlip>,
}

impl TaskRecord {
    pub(super) fn add_slips(&mut self, explanations: &[Text]) {
        self.slips.extend(explanations.iter().filter_map(SavedSlip::new));
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.finished_at = self.finished_at.into_iter().chain(other.finished_at).min();
        self.was_shown |= other.was_shown;
        self.slips.extend(other.slips.iter().cloned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slip_can_be_explained_from_what_is_stored() {
        let slips = Vec::from_iter(MessageId::all().filter(|id| id.as_str().starts_with("slip-")));
        assert!(slips.len() > 50);
        for id in slips {
            let explanation = Text::Message(id, SLIP_ARGUMENTS.map(|name| (name, Value::Integer(2))).into());
            let stored = SavedSlip::new(&explanation).unwrap().explanation().unwrap_or_else(|| panic!("{id:?}"));
            for language in Language::ALL {
                assert_eq!(stored.localize(language), explanation.localize(language));
            }
        }
        assert_eq!(
            SavedSlip { message: "slip-of-a-later-version".to_owned(), ..Default::default() }.explanation(),
            None
        );
    }
}
