//! [`Gradebook`], which holds the collected hand-ins and their marks, and the state of the gradebook's two dialogs.

use super::student_table::StudentTable;
use crate::{
    base::{Language, Problem, Text, id, text},
    exhibit::Table,
    teaching::{
        assignment::{
            Assignment, CollectedHandIns, HandIn, StoredHandIn, StudentWork,
            marking::{ClassMarks, TaskScores},
            review::WorkReview,
        },
        lesson::Lesson,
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
    /// This is `None` unless a student's page is open, and their work can be read.
    pub(super) review: Option<Review>,
}

/// One student's answers beside the key.
pub(super) struct Review {
    /// The language, and the code of the hand-in.
    pub subject: (Language, String),
    /// This is `None` while it is being worked out.
    pub tasks: Option<WorkReview>,
}

/// The marks of one assignment, as far as they are known.
pub(super) struct ShownMarks {
    /// What these marks were put together from. Another window may have changed the hand-ins since.
    pub source: Arc<CollectedHandIns>,
    pub language: Language,
    pub class_list: String,
    /// Each of these two has one item for each hand-in of `marks`, in the same order.
    pub stored: Vec<StoredHandIn>,
    pub read: Vec<HandIn>,
    pub marks: ClassMarks,
    pub task_headings: Vec<String>,
    pub summary: Table,
    pub table: StudentTable,
    /// The number of hand-ins that are still being marked.
    pub waiting: usize,
}

impl ShownMarks {
    /// The position of a hand-in's row in the table.
    pub fn position_of(&self, hand_in: &StoredHandIn) -> Option<usize> {
        self.table.order.iter().position(|&index| self.stored[index] == *hand_in)
    }

    /// The code and the work of a hand-in, if it answers this assignment.
    pub fn work_of(&self, hand_in: &StoredHandIn) -> Option<(&str, &StudentWork)> {
        let index = self.table.order[self.position_of(hand_in)?];
        let work = self.read[index].work.as_ref().ok()?;
        work.set.asks_same_as(&self.marks.assignment).then(|| (self.stored[index].code(), work))
    }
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

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum MarksPage {
    #[default]
    Students,
    Tasks,
    ClassList,
    /// The answers of the selected hand-in.
    Answers,
}

#[derive(Clone, Default)]
pub struct MarksDialog {
    pub(super) page: MarksPage,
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
