//! A student's progress: the stops that they have seen, their attempts at exercises, and the code that they have set
//! aside. It is stored only on their own machine.

mod attempt;
mod stop_record;
mod task_record;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, OtherAnswer};
pub use stop_record::{AnswerOutcome, HELP_MINUTES, StopChanges, StopRecord};

use super::{assignment::StudentWork, lesson::Lesson};
use crate::{
    base::{Text, merge},
    scene::student_code::CodePart,
};
use serde::{Deserialize, Serialize};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};
use web_time::{SystemTime, UNIX_EPOCH};

/// Returns the time in milliseconds since 1970.
pub fn unix_millis() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// A student's GLSL that was taken out of a document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetAsideCode {
    /// When it was set aside, in milliseconds since 1970.
    pub at: u64,
    pub part: CodePart,
    pub source: String,
}

/// The contents of `progress.toml`. Unknown keys are ignored, so that any version can read the file of any other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The records of stops, by their address `ID:STOP`.
    stop: BTreeMap<String, StopRecord>,
    /// The attempts, in the order in which they were last on the screen.
    #[serde(rename = "work", skip_serializing_if = "Vec::is_empty")]
    attempts: Vec<Attempt>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    code: Vec<SetAsideCode>,
}

// This lets an `Arc<Progress>` be compared by its address first, as autosave does in every frame.
impl Eq for Progress {}

impl Progress {
    /// Merges two versions that were made separately from `base`.
    #[must_use]
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let by_identity = |progress: &Self| -> BTreeMap<String, Attempt> {
            progress.attempts.iter().map(|attempt| (attempt.work.identity(), attempt.clone())).collect()
        };
        let attempts = merge::map(&by_identity(base), &by_identity(ours), &by_identity(theirs), Attempt::merged);
        let mut merged = Self {
            stop: merge::map(&base.stop, &ours.stop, &theirs.stop, StopRecord::merged),
            attempts: attempts.into_values().collect(),
            code: merge::list(&base.code, &ours.code, &theirs.code),
        };
        merged.attempts.sort_by_key(|attempt| attempt.at);
        merged.code.sort_by_key(|code| code.at);
        merged
    }

    /// Lists every attempt at an exercise or an assignment, beginning with the one that was last on the screen.
    pub fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().rev().filter(|attempt| attempt.work.is_valid())
    }

    /// Lists the free practice of one exercise, beginning with the attempt that was started last.
    pub fn attempts_at(&self, exercise: &str) -> Vec<&Attempt> {
        let is_at_exercise =
            |attempt: &&Attempt| attempt.practice().is_some_and(|(task, _)| task.exercise.as_deref() == Some(exercise));
        let mut attempts: Vec<&Attempt> = self.attempts().filter(is_at_exercise).collect();
        attempts.sort_by_key(|attempt| Reverse(attempt.started_at()));
        attempts
    }

    /// Finds the attempt of which `work` is a version.
    pub fn attempt(&self, work: &StudentWork) -> Option<&Attempt> {
        self.attempts().find(|attempt| attempt.work.is_same_as(work))
    }

    pub fn attempt_mut(&mut self, work: &StudentWork) -> Option<&mut Attempt> {
        self.attempts.iter_mut().find(|attempt| attempt.work.is_valid() && attempt.work.is_same_as(work))
    }

    /// Records the work that is on the screen, or that has just left it.
    pub fn save_work(&mut self, work: &StudentWork, is_open: bool) {
        if self.attempts.last().is_some_and(|last| last.work == *work && last.is_open == is_open) {
            return;
        }
        let at = self.next_timestamp();
        let earlier = self.attempt(work).cloned().unwrap_or(Attempt { at, ..Attempt::default() });
        self.delete_attempt(work);
        let had_score = |task: usize| earlier.work.answers.get(task).is_some_and(|answers| answers.score.is_some());
        let is_just_finished = |&task: &usize| work.answers[task].score.is_some() && !had_score(task);
        let just_finished = Vec::from_iter((0..work.answers.len()).filter(is_just_finished));
        let started_at = Some(earlier.started_at());
        let mut attempt = Attempt { at, started_at, is_open, work: work.clone(), ..earlier };
        for task in just_finished {
            attempt.task_record(task).finished_at = Some(at);
        }
        // One empty attempt is kept at each level, since the student may have begun it on paper.
        if attempt.is_empty() {
            let problem_kind = work.set.without_seeds();
            self.attempts.retain(|other| !other.is_empty() || other.work.set.without_seeds() != problem_kind);
        }
        self.attempts.push(attempt);
    }

    /// Merges `work`, which may come from a hand-in, into the attempt of which it is a version. Returns the result, or
    /// `work` itself if there is no such attempt.
    pub fn merge_work(&mut self, work: StudentWork) -> StudentWork {
        let Some(attempt) = self.attempt_mut(&work) else { return work };
        // A student who signs again may be correcting their name.
        if !work.name.is_empty() {
            attempt.work.name.clone_from(&work.name);
        }
        *attempt = Attempt::merged(None, attempt, &Attempt { work, ..Attempt::default() });
        attempt.work.clone()
    }

    /// Adds slips to the record of a task of the attempt of which `work` is a version.
    pub fn record_slips(&mut self, work: &StudentWork, task: usize, explanations: &[Text]) {
        if !explanations.is_empty()
            && let Some(attempt) = self.attempt_mut(work)
        {
            attempt.task_record(task).add_slips(explanations);
        }
    }

    /// Records that the student chose "Show me" in the task that `work` is at.
    pub fn record_show_me(&mut self, work: &StudentWork) {
        if let Some(attempt) = self.attempt_mut(work) {
            attempt.task_record(work.task).was_shown = true;
        }
    }

    pub fn delete_attempt(&mut self, work: &StudentWork) {
        self.attempts.retain(|attempt| !attempt.work.is_same_as(work));
    }

    /// Returns the work that was last on the screen, unless the student had closed it.
    pub fn open_work(&self) -> Option<&StudentWork> {
        self.attempts().next().filter(|attempt| attempt.is_open).map(Attempt::work)
    }

    /// Lists the code that has been set aside, the latest first.
    pub fn code_set_aside(&self) -> impl Iterator<Item = &SetAsideCode> {
        self.code.iter().rev()
    }

    pub fn set_code_aside(&mut self, part: CodePart, source: String) {
        let at = self.next_timestamp();
        self.code.retain(|code| code.part != part || code.source != source);
        self.code.push(SetAsideCode { at, part, source });
    }

    pub fn delete_code(&mut self, code: &SetAsideCode) {
        self.code.retain(|other| other != code);
    }

    /// Returns a time that is later than every stored one, even if the clock has been put back.
    fn next_timestamp(&self) -> u64 {
        let stops = self.stop.values().map(|record| record.at);
        let attempts = self.attempts.iter().map(|attempt| attempt.at);
        let code = self.code.iter().map(|code| code.at);
        stops.chain(attempts).chain(code).map(|at| at + 1).fold(unix_millis(), u64::max)
    }

    /// Whether no more than the first stop has been seen.
    pub fn is_new(&self) -> bool {
        self.stop.len() <= 1 && self.attempts.is_empty()
    }

    pub fn record(&self, lesson: &Lesson, stop: usize) -> Option<&StopRecord> {
        self.stop.get(&lesson.address(stop))
    }

    /// Returns a stop's record for changing, and makes it the most recent.
    pub fn visit(&mut self, lesson: &Lesson, stop: usize) -> &mut StopRecord {
        let at = self.next_timestamp();
        let record = self.stop.entry(lesson.address(stop)).or_default();
        // An answer that was stored with no time of its own must not seem newer for each visit.
        if record.outcome.is_some() {
            record.tried_at.get_or_insert(record.at);
        }
        record.at = at;
        record
    }

    /// Lists the folders of the lecturers' own lessons that have been opened, the latest first.
    pub fn folders(&self) -> Vec<&str> {
        let mut seen: Vec<_> =
            self.stop.iter().filter_map(|(address, it)| Some((it.at, address.rsplit_once(':')?.0))).collect();
        seen.sort_by(|a, b| b.cmp(a));
        let mut known: BTreeSet<&str> = super::lesson::course()
            .iter()
            .chain(super::lesson::shipped_courses())
            .map(|lesson| lesson.id.as_str())
            .collect();
        seen.into_iter().map(|(_, name)| name).filter(|name| known.insert(name)).collect()
    }

    /// Returns the stop of a lesson that was visited last, if the lesson has been begun.
    pub fn last_visited_stop(&self, lesson: &Lesson) -> Option<usize> {
        let seen = (0..lesson.stops().len()).filter_map(|stop| Some((self.record(lesson, stop)?.at, stop)));
        seen.max().map(|(_, stop)| stop)
    }
}
