//! The hand-ins that a lecturer has collected, in one list for each assignment. Only the hand-ins are stored, since their
//! marks can always be worked out again.

use super::{Assignment, HandIn, hand_in::Remains};
use crate::base::{merge, text};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// The contents of `hand-ins.toml`. Unknown keys are ignored, so that any version can read the file of any other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CollectedHandIns {
    /// No list is empty.
    #[serde(rename = "list")]
    lists: Vec<HandInList>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandInList {
    /// Its weights are those by which all the hand-ins are totalled, whichever they carry themselves.
    pub assignment: Assignment,
    /// The hand-ins in the order of their arrival.
    #[serde(rename = "hand-in")]
    pub hand_ins: Vec<StoredHandIn>,
}

/// A hand-in in the compact form in which it arrived. One that could not be read is kept too, so that the lecturer
/// knows whom to ask again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredHandIn {
    /// The name of the file that it came from. It is empty for one that was pasted.
    source: String,
    /// The work's share string, which is empty if there is a fault.
    code: String,
    fault: Option<Fault>,
    remains: Option<Remains>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Fault {
    Damaged,
    NoHandIn,
    UnreadableFile,
}

impl StoredHandIn {
    pub fn new(hand_in: &HandIn) -> Self {
        let code = match &hand_in.work {
            Ok(work) => work.share_string().map_err(|_| Fault::Damaged),
            Err(_) if hand_in.is_damaged() => Err(Fault::Damaged),
            Err(reason) if *reason == text!("marks-no-hand-in") => Err(Fault::NoHandIn),
            Err(_) => Err(Fault::UnreadableFile),
        };
        Self {
            source: hand_in.source.clone(),
            fault: code.as_ref().err().copied(),
            code: code.unwrap_or_default(),
            remains: hand_in.remains.clone(),
        }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn read(&self) -> HandIn {
        let work = match self.fault {
            None => match HandIn::from_text("", &self.code).pop() {
                Some(HandIn { work: Ok(work), .. }) => Ok(work),
                _ => Err(text!("marks-damaged")),
            },
            Some(Fault::Damaged) => Err(text!("marks-damaged")),
            Some(Fault::NoHandIn) => Err(text!("marks-no-hand-in")),
            Some(Fault::UnreadableFile) => Err(text!("marks-unreadable")),
        };
        HandIn { source: self.source.clone(), work, remains: self.remains.clone() }
    }

    /// The same work is one hand-in, whichever files it came in.
    fn identity(&self) -> Self {
        if self.fault.is_none() { Self { source: String::new(), ..self.clone() } } else { self.clone() }
    }
}

impl CollectedHandIns {
    pub fn lists(&self) -> &[HandInList] {
        &self.lists
    }

    pub fn list_for(&self, assignment: &Assignment) -> Option<&HandInList> {
        self.lists.iter().find(|list| list.assignment.asks_same_as(assignment))
    }

    /// Gives an assignment's list the weights that the assignment has.
    pub fn set_weights(&mut self, assignment: &Assignment) {
        for list in self.lists.iter_mut().filter(|list| list.assignment.asks_same_as(assignment)) {
            list.assignment = assignment.clone();
        }
    }

    /// Adds each hand-in to its assignment's list, unless it is already there. Returns whether each was new.
    pub fn add_all<'a>(&mut self, hand_ins: impl Iterator<Item = (StoredHandIn, &'a Assignment)>) -> Vec<bool> {
        let identities = |list: &HandInList| list.hand_ins.iter().map(StoredHandIn::identity).collect();
        let mut known: Vec<HashSet<StoredHandIn>> = self.lists.iter().map(identities).collect();
        let mut are_new = Vec::new();
        for (hand_in, assignment) in hand_ins {
            let index =
                self.lists.iter().position(|list| list.assignment.asks_same_as(assignment)).unwrap_or(self.lists.len());
            if index == self.lists.len() {
                self.lists.push(HandInList { assignment: assignment.clone(), hand_ins: Vec::new() });
                known.push(HashSet::new());
            }
            let is_new = known[index].insert(hand_in.identity());
            if is_new {
                self.lists[index].hand_ins.push(hand_in);
            }
            are_new.push(is_new);
        }
        are_new
    }

    pub fn remove(&mut self, assignment: &Assignment, hand_in: &StoredHandIn) {
        for list in self.lists.iter_mut().filter(|list| list.assignment.asks_same_as(assignment)) {
            list.hand_ins.retain(|known| known != hand_in);
        }
        self.lists.retain(|list| !list.hand_ins.is_empty());
    }

    pub fn remove_list(&mut self, assignment: &Assignment) {
        self.lists.retain(|list| !list.assignment.asks_same_as(assignment));
    }

    /// Merges two versions that were made separately from `base`, hand-in by hand-in. Deleting a list therefore deletes
    /// only those that it held at the time.
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        if ours == base {
            return theirs.clone();
        }
        let mut kept = Vec::new();
        for list in ours.lists.iter().chain(&theirs.lists) {
            let versions = [base, ours, theirs].map(|version| version.list_for(&list.assignment));
            let assignment = match versions {
                [Some(base), Some(ours), Some(theirs)] => {
                    merge::value(&&base.assignment, &&ours.assignment, &&theirs.assignment)
                }
                _ => &list.assignment,
            };
            let [in_base, in_ours, in_theirs] = versions
                .map(|version| version.into_iter().flat_map(|list| &list.hand_ins).collect::<HashSet<&StoredHandIn>>());
            let is_kept = |it: &&StoredHandIn| !in_base.contains(it) || in_ours.contains(it) && in_theirs.contains(it);
            kept.extend(list.hand_ins.iter().filter(is_kept).map(|hand_in| (hand_in.clone(), assignment)));
        }
        let mut merged = Self::default();
        merged.add_all(kept.into_iter());
        merged
    }

    /// Lists every hand-in with the assignment that it is filed under.
    fn entries(&self) -> impl Iterator<Item = (&StoredHandIn, &Assignment)> {
        self.lists.iter().flat_map(|list| list.hand_ins.iter().map(move |hand_in| (hand_in, &list.assignment)))
    }

    /// The hand-ins that belong in an assignment's marks. Those for another version of it are among them, so that their
    /// students are not simply missing.
    pub fn to_mark<'a>(&'a self, assignment: &'a Assignment) -> impl Iterator<Item = &'a StoredHandIn> {
        let belongs = move |&(hand_in, filed_under): &(&StoredHandIn, &Assignment)| {
            filed_under.asks_same_as(assignment) || filed_under.title == assignment.title && hand_in.fault.is_none()
        };
        self.entries().filter(belongs).map(|(hand_in, _)| hand_in)
    }
}
