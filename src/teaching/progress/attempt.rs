//! [`Attempt`]: a student's work on one problem or one assignment, and how two versions of it are merged.

use super::task_record::{SavedSlip, TaskRecord};
use crate::{
    base::{Text, merge},
    teaching::assignment::{Answers, StudentWork, Task},
};
use serde::{Deserialize, Serialize};

/// A text that was typed into a blank in one window while the blank was given another in a second window.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OtherAnswer {
    pub task: usize,
    pub blank: usize,
    pub text: String,
}

/// An exercise with one level, seed and set of conventions, or an assignment under one name, with its answers.
///
/// Times are in milliseconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    /// When it was last on the screen.
    pub(super) at: u64,
    /// The files of the first release do not have this.
    pub(super) started_at: Option<u64>,
    /// Whether it was on the screen when the app was closed.
    pub(super) is_open: bool,
    pub(super) work: StudentWork,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) other_answers: Vec<OtherAnswer>,
    /// In the order of the tasks. A task of which there is nothing to record has none.
    #[serde(rename = "record", skip_serializing_if = "Vec::is_empty")]
    pub(super) records: Vec<TaskRecord>,
}

impl Attempt {
    /// The tasks, with the answers, code and score of each.
    pub fn work(&self) -> &StudentWork {
        &self.work
    }

    pub fn started_at(&self) -> u64 {
        self.started_at.unwrap_or(self.at)
    }

    /// The exercise, level and seed of free practice, with its answers. It is `None` for an assignment or a mock
    /// paper.
    pub fn practice(&self) -> Option<(&Task, &Answers)> {
        if self.work.set.is_free_practice() { self.work.set.tasks.first().zip(self.work.answers.first()) } else { None }
    }

    fn record(&self, task: usize) -> Option<&TaskRecord> {
        self.records.iter().find(|record| record.task == task)
    }

    /// Returns a task's record for changing.
    pub(super) fn task_record(&mut self, task: usize) -> &mut TaskRecord {
        let index = self.records.partition_point(|record| record.task < task);
        if self.records.get(index).is_none_or(|record| record.task != task) {
            self.records.insert(index, TaskRecord { task, ..TaskRecord::default() });
        }
        &mut self.records[index]
    }

    /// When a task was finished, or failing that when the attempt was started. Reopening it changes neither.
    pub fn task_time(&self, task: usize) -> u64 {
        self.record(task).and_then(|record| record.finished_at).unwrap_or(self.started_at())
    }

    /// Whether the student chose "Show me" in a task.
    pub fn was_shown(&self, task: usize) -> bool {
        self.record(task).is_some_and(|record| record.was_shown)
    }

    /// Lists the explanations of the slips that were made in a task, each once.
    pub fn slips(&self, task: usize) -> impl Iterator<Item = Text> {
        self.record(task).into_iter().flat_map(|record| &record.slips).filter_map(SavedSlip::explanation)
    }

    pub fn other_answers(&self) -> &[OtherAnswer] {
        &self.other_answers
    }

    /// Whether it is free practice into which the student has put nothing, not even a polygon.
    pub fn is_empty(&self) -> bool {
        let is_untouched = |(task, answers): (&Task, &Answers)| task.polygon.is_none() && !answers.is_begun();
        self.other_answers.is_empty() && self.practice().is_some_and(is_untouched)
    }

    /// Merges two versions of one attempt. No try is given back, and no typed text is lost.
    pub(super) fn merged(base: Option<&Self>, ours: &Self, theirs: &Self) -> Self {
        let unbegun = Self { work: StudentWork::new(ours.work.set.clone(), ""), ..Self::default() };
        let base = base.filter(|base| base.work.is_valid()).unwrap_or(&unbegun);
        // A browser has no lock, so a tab may put back a version that is older than the one we have already seen.
        if !theirs.work.is_valid() || theirs.at < base.at {
            return ours.clone();
        }
        if !ours.work.is_valid() {
            return theirs.clone();
        }
        let mut merged = if ours.at >= theirs.at { ours.clone() } else { theirs.clone() };
        merged.started_at = ours.started_at.into_iter().chain(theirs.started_at).min();
        merged.other_answers = merge::list(&base.other_answers, &ours.other_answers, &theirs.other_answers);
        for record in ours.records.iter().chain(&theirs.records) {
            merged.task_record(record.task).merge(record);
        }
        for task in 0..merged.work.answers.len() {
            let [base, ours, theirs] = [base, ours, theirs].map(|attempt| &attempt.work.answers[task]);
            let answers = merge_answers(base, ours, theirs);
            for (blank, text) in ours.texts().chain(theirs.texts()) {
                if !base.texts().chain(answers.texts()).any(|known| known == (blank, text)) {
                    merged.keep_other_answer(OtherAnswer { task, blank, text: text.to_owned() });
                }
            }
            merged.work.answers[task] = answers;
        }
        merged
    }

    pub fn keep_other_answer(&mut self, answer: OtherAnswer) {
        if !answer.text.is_empty() && !self.other_answers.contains(&answer) {
            self.other_answers.push(answer);
        }
    }

    pub fn delete_other_answer(&mut self, answer: &OtherAnswer) {
        self.other_answers.retain(|other| other != answer);
    }
}

fn merge_answers(base: &Answers, ours: &Answers, theirs: &Answers) -> Answers {
    // A checked stage, its first try and its score belong together, so the version that has got further is taken whole.
    let checks = |answers: &Answers| (answers.marked, answers.first_tries.last().map(|first| first.blank));
    if checks(ours) != checks(base) || checks(theirs) != checks(base) {
        let extent = |answers: &Answers| (checks(answers), answers.filled_blanks());
        return if extent(ours) > extent(theirs) { ours.clone() } else { theirs.clone() };
    }
    let merge_blank = |blank| {
        let [base, ours, theirs] = [base, ours, theirs].map(|answers| answers.typed_in(blank));
        merge::value(&base, &ours, &theirs).to_owned()
    };
    Answers {
        typed: (0..ours.typed.len().max(theirs.typed.len())).map(merge_blank).collect(),
        checksum: ours.checksum.or(theirs.checksum),
        ..ours.clone()
    }
}
