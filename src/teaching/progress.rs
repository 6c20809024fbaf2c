//! A student's progress: the stops that they have seen, and their work on exercises. It is stored only on their own
//! machine.

use super::lesson::Lesson;
use crate::{
    base::{Problem, toml_file},
    engine::setup::{Setup, dotted_keys},
    teaching::assignment::StudentWork,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use toml::Table;
use web_time::{SystemTime, UNIX_EPOCH};

/// Returns the time in milliseconds since 1970.
pub fn unix_millis() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// How a stop's question was last answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AnswerOutcome {
    Right,
    Missed,
}

/// The record of a stop that the student has seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StopRecord {
    /// The time of the last change, in milliseconds since 1970.
    at: u64,
    pub outcome: Option<AnswerOutcome>,
    /// The keys that the student changed. The other keys follow the lesson, even if it is revised.
    #[serde(skip_serializing_if = "Table::is_empty")]
    changes: Table,
}

impl StopRecord {
    /// Records how `left`, the setup as the student left it, differs from the author's.
    pub fn save_changes(&mut self, left: &Setup, authored: &Setup) {
        self.changes = dotted_keys::difference(&left.to_table(), &authored.to_table());
    }

    pub fn discard_changes(&mut self) {
        self.changes.clear();
    }

    /// Returns the stop's setup as the student left it.
    pub fn saved_setup(&self, authored: &Setup) -> Result<Setup, Problem> {
        authored.merged(&self.changes)
    }
}

/// Saved work on an exercise or an assignment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedWork {
    at: u64,
    /// Whether the work was on the screen when the app was closed.
    is_open: bool,
    work: StudentWork,
}

impl SavedWork {
    /// Free practice keeps one piece of work for each exercise, whatever its numbers. An assignment keeps one for each
    /// student.
    fn is_replaced_by(&self, work: &StudentWork) -> bool {
        let exercise = |work: &StudentWork| {
            if work.set.is_assigned() { None } else { work.set.tasks.first().map(|task| task.exercise.clone()) }
        };
        self.work.is_same_as(work) || exercise(work).is_some() && exercise(work) == exercise(&self.work)
    }
}

/// The contents of `progress.toml`. Unknown keys are ignored, so that any version can read the file of any other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The records of stops, by their address `ID:STOP`.
    stop: BTreeMap<String, StopRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    work: Vec<SavedWork>,
}

impl Progress {
    pub fn parse(source: &str) -> Result<Self, Problem> {
        toml_file::parse_as(source)
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }

    /// Merges this with the progress that another window has `stored` in the meantime. The newer record wins.
    #[must_use]
    pub fn merged(&self, mut stored: Self) -> Self {
        for (address, ours) in &self.stop {
            let theirs = stored.stop.entry(address.clone()).or_default();
            let (older, newer) = if ours.at >= theirs.at { (&*theirs, ours) } else { (ours, &*theirs) };
            *theirs = StopRecord { outcome: newer.outcome.or(older.outcome), ..newer.clone() };
        }
        for ours in &self.work {
            stored.work.retain(|theirs| theirs.at > ours.at || !theirs.is_replaced_by(&ours.work));
            if !stored.work.iter().any(|theirs| theirs.is_replaced_by(&ours.work)) {
                stored.work.push(ours.clone());
            }
        }
        stored.work.sort_by_key(|saved| saved.at);
        stored
    }

    pub fn save_work(&mut self, work: &StudentWork, is_open: bool) {
        let at = self.next_timestamp();
        self.work.retain(|saved| !saved.is_replaced_by(work));
        self.work.push(SavedWork { at, is_open, work: work.clone() });
    }

    /// Lists the saved work, the latest first.
    pub fn saved_work(&self) -> impl Iterator<Item = &StudentWork> {
        self.work.iter().rev().map(|saved| &saved.work).filter(|work| work.is_valid())
    }

    /// Returns the work that was last on the screen, unless the student had closed it.
    pub fn open_work(&self) -> Option<&StudentWork> {
        self.work.last().filter(|saved| saved.is_open && saved.work.is_valid()).map(|saved| &saved.work)
    }

    /// Returns a time that is later than every stored one, even if the clock has been put back.
    fn next_timestamp(&self) -> u64 {
        let times = self.stop.values().map(|record| record.at).chain(self.work.iter().map(|saved| saved.at));
        times.map(|at| at + 1).fold(unix_millis(), u64::max)
    }

    /// Whether no more than the first stop has been seen.
    pub fn is_new(&self) -> bool {
        self.stop.len() <= 1 && self.work.is_empty()
    }

    pub fn record(&self, lesson: &Lesson, stop: usize) -> Option<&StopRecord> {
        self.stop.get(&lesson.address(stop))
    }

    pub fn outcome(&self, lesson: &Lesson, stop: usize) -> Option<AnswerOutcome> {
        self.record(lesson, stop)?.outcome
    }

    /// Returns a stop's record for changing, and makes it the most recent.
    pub fn visit(&mut self, lesson: &Lesson, stop: usize) -> &mut StopRecord {
        let at = self.next_timestamp();
        let record = self.stop.entry(lesson.address(stop)).or_default();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_state_of_a_stop_comes_back_whole() {
        let stops = crate::teaching::lesson::course()
            .iter()
            .flat_map(|it| (0..it.stops().len()).map(|stop| it.revealed_setup(stop).unwrap()));
        for pair in stops.collect::<Vec<_>>().windows(2) {
            let mut record = StopRecord::default();
            record.save_changes(&pair[0], &pair[1]);
            let stored: StopRecord = toml_file::parse_as(&toml::to_string(&record).unwrap()).unwrap();
            assert_eq!(stored.saved_setup(&pair[1]).as_ref(), Ok(&pair[0]));
        }
    }

    #[test]
    fn two_windows_keep_each_others_progress() {
        let lesson = &crate::teaching::lesson::course()[0];
        let mut first = Progress::default();
        let mut second = Progress::default();
        first.visit(lesson, 1).outcome = Some(AnswerOutcome::Missed);
        let [left, authored] = [0, 2].map(|stop| lesson.setup(stop).unwrap());
        first.visit(lesson, 2).save_changes(&left, &authored);
        second.visit(lesson, 1);
        second.visit(lesson, 3).outcome = Some(AnswerOutcome::Right);
        let both = second.merged(Progress::parse(&first.to_text()).unwrap());
        assert_eq!(
            [1, 2, 3].map(|stop| both.outcome(lesson, stop)),
            [Some(AnswerOutcome::Missed), None, Some(AnswerOutcome::Right)]
        );
        assert_eq!(both.record(lesson, 2).unwrap().saved_setup(&authored), Ok(left));
    }
}
