//! [`Gradebook`], which holds the collected hand-ins and their marks, and the state of the gradebook's two dialogs.

use crate::teaching::lesson::Lesson;
use crate::{
    base::{Language, Problem, Text, id, text},
    teaching::assignment::{
        Assignment, CollectedHandIns, HandIn, StoredHandIn,
        marking::{ClassMarks, TaskScores},
    },
};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Default)]
pub struct Gradebook {
    /// These are the lecturer's work, and are saved. The other fields are worked out from them.
    pub hand_ins: Arc<CollectedHandIns>,
    /// The assignment whose marks were last asked for.
    pub(super) chosen: Option<Assignment>,
    /// The scores of hand-ins, by the language of their slips and by their codes. `None` is still being worked out.
    pub(super) scores: BTreeMap<(Language, String), Option<TaskScores>>,
    /// This is `None` if there is nothing to show.
    pub(super) shown: Option<ShownMarks>,
    /// Whether `chosen` or `scores` has changed since `shown` was put together.
    pub(super) is_stale: bool,
}

/// The marks of one assignment, as far as they are known.
pub(super) struct ShownMarks {
    /// What these marks were put together from. Another window may have changed the hand-ins since.
    pub source: Arc<CollectedHandIns>,
    pub language: Language,
    pub class_list: String,
    /// One for each hand-in of `marks`, in the same order.
    pub rows: Vec<ShownHandIn>,
    pub marks: ClassMarks,
    /// The number of hand-ins that are still being marked.
    pub waiting: usize,
}

pub(super) struct ShownHandIn {
    pub stored: StoredHandIn,
    pub read: HandIn,
}

#[cfg(test)]
impl Gradebook {
    pub fn marks(&self) -> &ClassMarks {
        &self.shown.as_ref().unwrap().marks
    }
}

/// The assignment that is being set is kept in the preferences, so that it outlasts the dialog and the app.
#[derive(Clone, Default)]
pub struct AssignmentDialog {
    /// Whether the list on the left offers the lessons' questions instead of exercises.
    pub(super) shows_questions: bool,
    /// The lecturer's own lessons, once they have been looked for.
    pub(super) own_lessons: Option<Vec<Arc<Lesson>>>,
    /// Why the question that was chosen last could not be added.
    pub(super) refusal: Option<Problem>,
}

#[derive(Clone, Default)]
pub struct MarksDialog {
    pub(super) selected: Option<StoredHandIn>,
    /// What became of the hand-ins that arrived last.
    pub(super) arrivals: Arrivals,
    /// Whether they have arrived since the dialog was last drawn.
    pub(super) has_new_arrivals: bool,
}

/// Counts some hand-ins that arrived together, by what became of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrivals {
    pub added: usize,
    pub known: usize,
    pub for_other_assignments: usize,
}

impl Arrivals {
    /// A sentence for each count that is not zero.
    pub fn sentences(self) -> impl Iterator<Item = Text> {
        let counts = [
            (self.added, id!("marks.added")),
            (self.known, id!("marks.known")),
            (self.for_other_assignments, id!("marks.elsewhere")),
        ];
        counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, message)| text!(message, count = count))
    }
}
