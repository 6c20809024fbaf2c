//! What a student has done in the course. It stays on their own machine.

use super::lesson::Lesson;
use crate::{
    base::Problem,
    engine::setup::{Setup, dotted_keys},
    teaching::assignment::StudentWork,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use toml::Table;
use web_time::{SystemTime, UNIX_EPOCH};

/// Milliseconds since 1970.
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

/// What is known of a stop that has been seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StopRecord {
    /// When it last changed, in milliseconds since 1970.
    at: u64,
    pub outcome: Option<AnswerOutcome>,
    /// How the student left the stop. What they left alone follows the lesson.
    #[serde(skip_serializing_if = "Table::is_empty")]
    changes: Table,
}

impl StopRecord {
    /// Notes how `left` differs from the stop as its author made it.
    pub fn save_changes(&mut self, left: &Setup, authored: &Setup) {
        self.changes = dotted_keys::difference(&left.to_table(), &authored.to_table());
    }

    pub fn discard_changes(&mut self) {
        self.changes.clear();
    }

    /// The stop as the student left it.
    pub fn saved_setup(&self, authored: &Setup) -> Result<Setup, Problem> {
        authored.merged(&self.changes)
    }
}

/// Work on an exercise or an assignment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedWork {
    at: u64,
    /// Whether it was on the screen when the app was closed.
    is_open: bool,
    work: StudentWork,
}

impl SavedWork {
    /// An exercise has one place, whatever its numbers. Each student's work on an assignment has its own.
    fn is_replaced_by(&self, work: &StudentWork) -> bool {
        let exercise = |work: &StudentWork| {
            work.set.tasks.first().filter(|_| !work.set.is_assigned()).map(|task| task.exercise.clone())
        };
        self.work.is_same_as(work) || exercise(work).is_some() && exercise(work) == exercise(&self.work)
    }
}

/// `progress.toml`. Keys that it does not know are passed over, so that any version can read any other's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By `ID:STOP`.
    stop: BTreeMap<String, StopRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    work: Vec<SavedWork>,
}

impl Progress {
    pub fn parse(source: &str) -> Result<Self, Problem> {
        dotted_keys::parse(source).and_then(dotted_keys::deserialize)
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }

    /// With whatever another window has `stored` since.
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
        stored.work.sort_by_key(|kept| kept.at);
        stored
    }

    pub fn save_work(&mut self, work: &StudentWork, is_open: bool) {
        let at = self.next_timestamp();
        self.work.retain(|kept| !kept.is_replaced_by(work));
        self.work.push(SavedWork { at, is_open, work: work.clone() });
    }

    /// The latest first.
    pub fn saved_work(&self) -> impl Iterator<Item = &StudentWork> {
        self.work.iter().rev().map(|kept| &kept.work).filter(|work| work.is_valid())
    }

    /// The work that was on the screen last, unless it was left.
    pub fn open_work(&self) -> Option<&StudentWork> {
        self.work.last().filter(|kept| kept.is_open && kept.work.is_valid()).map(|kept| &kept.work)
    }

    /// A time that is later than all the others, even if the clock has been put back.
    fn next_timestamp(&self) -> u64 {
        let times = self.stop.values().map(|record| record.at).chain(self.work.iter().map(|kept| kept.at));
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

    /// A stop's record, which becomes the latest of all.
    pub fn visit(&mut self, lesson: &Lesson, stop: usize) -> &mut StopRecord {
        let at = self.next_timestamp();
        let record = self.stop.entry(lesson.address(stop)).or_default();
        record.at = at;
        record
    }

    /// The folders of the lecturers' own lessons that have been opened, the latest first.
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

    /// The stop at which a lesson was left, if it was begun.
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
            .flat_map(|it| (0..it.stops().len()).map(|stop| it.setup(stop, true).unwrap()));
        for pair in stops.collect::<Vec<_>>().windows(2) {
            let mut record = StopRecord::default();
            record.save_changes(&pair[0], &pair[1]);
            let stored: StopRecord = toml::from_str(&toml::to_string(&record).unwrap()).unwrap();
            assert_eq!(stored.saved_setup(&pair[1]).as_ref(), Ok(&pair[0]));
        }
    }

    #[test]
    fn two_windows_keep_each_others_progress() {
        let lesson = &crate::teaching::lesson::course()[0];
        let (mut first, mut second) = (Progress::default(), Progress::default());
        first.visit(lesson, 1).outcome = Some(AnswerOutcome::Missed);
        let [left, authored] = [0, 2].map(|stop| lesson.setup(stop, false).unwrap());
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
