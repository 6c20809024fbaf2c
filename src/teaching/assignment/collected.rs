//! The hand-ins that a lecturer has collected, in one list for each assignment. Only the hand-ins are stored, since their
//! marks can always be worked out again.

use super::{Assignment, StudentWork, marking::HandIn};
use crate::base::{merge, text};
use serde::{Deserialize, Serialize};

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
    pub assignment: Assignment,
    /// The hand-ins in the order of their arrival.
    #[serde(rename = "hand-in")]
    pub hand_ins: Vec<StoredHandIn>,
}

/// A hand-in in the compact form in which it arrived. One that could not be read is kept too, so that the lecturer
/// knows whom to ask again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredHandIn {
    /// The name of the file that it came from. It is empty for one that was pasted.
    source: String,
    /// The work's share string, which is empty if there is a fault.
    code: String,
    fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
        Self { source: hand_in.source.clone(), fault: code.as_ref().err().copied(), code: code.unwrap_or_default() }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn read(&self) -> HandIn {
        let work = match (self.fault, StudentWork::from_share_strings(&self.code).pop()) {
            (None, Some(Ok(work))) => Ok(work),
            (None | Some(Fault::Damaged), _) => Err(text!("marks-damaged")),
            (Some(Fault::NoHandIn), _) => Err(text!("marks-no-hand-in")),
            (Some(Fault::UnreadableFile), _) => Err(text!("marks-unreadable")),
        };
        HandIn { source: self.source.clone(), work }
    }

    /// The same work is one hand-in, whichever files it came in.
    fn is_same_as(&self, other: &Self) -> bool {
        if self.fault.is_none() { self.code == other.code } else { self == other }
    }
}

impl CollectedHandIns {
    pub fn lists(&self) -> &[HandInList] {
        &self.lists
    }

    /// Adds a hand-in to an assignment's list. Returns whether it was new.
    pub fn add(&mut self, assignment: &Assignment, hand_in: StoredHandIn) -> bool {
        let Some(list) = self.lists.iter_mut().find(|list| list.assignment == *assignment) else {
            self.lists.push(HandInList { assignment: assignment.clone(), hand_ins: vec![hand_in] });
            return true;
        };
        let is_new = !list.hand_ins.iter().any(|known| known.is_same_as(&hand_in));
        if is_new {
            list.hand_ins.push(hand_in);
        }
        is_new
    }

    pub fn remove(&mut self, assignment: &Assignment, hand_in: &StoredHandIn) {
        for list in self.lists.iter_mut().filter(|list| list.assignment == *assignment) {
            list.hand_ins.retain(|known| known != hand_in);
        }
        self.lists.retain(|list| !list.hand_ins.is_empty());
    }

    pub fn remove_list(&mut self, assignment: &Assignment) {
        self.lists.retain(|list| list.assignment != *assignment);
    }

    /// Merges two versions that were made separately from `base`, hand-in by hand-in. Deleting a list therefore deletes
    /// only those that it held at the time.
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let [base, ours, theirs] = [base, ours, theirs].map(|version| Vec::from_iter(version.entries()));
        let mut merged = Self::default();
        for (hand_in, assignment) in merge::list(&base, &ours, &theirs) {
            merged.add(assignment, hand_in.clone());
        }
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
            filed_under == assignment || filed_under.title == assignment.title && hand_in.fault.is_none()
        };
        self.entries().filter(belongs).map(|(hand_in, _)| hand_in)
    }
}
