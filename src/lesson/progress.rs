//! What a student has done in the course. It stays on their own machine.

use super::Lesson;
use crate::{
    base::Problem,
    setup::{Setup, document},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path, sync::Arc};
use web_time::{SystemTime, UNIX_EPOCH};

/// How a stop's question was last answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Right,
    Missed,
}

/// What is known of a stop that has been seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// When it last changed, in milliseconds since 1970.
    at: u64,
    pub outcome: Option<Outcome>,
    /// The stop as the student left it, as the text of a setup file.
    left: Option<Arc<str>>,
}

impl Record {
    /// `None` leaves the stop as its author made it.
    pub fn leave(&mut self, setup: Option<&Setup>) {
        self.left = setup.map(|setup| setup.to_text(Path::new("")).into());
    }

    pub fn left(&self) -> Option<Result<Setup, Problem>> {
        self.left.as_deref().map(Setup::parse)
    }
}

/// `progress.toml`. Keys that it does not know are passed over, so that any version can read any other's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By `ID:STOP`.
    stop: BTreeMap<String, Record>,
}

impl Progress {
    pub fn parse(source: &str) -> Result<Self, Problem> {
        document::parse(source).and_then(document::deserialize)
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
            *theirs = Record { outcome: newer.outcome.or(older.outcome), ..newer.clone() };
        }
        stored
    }

    pub fn of(&self, lesson: &Lesson, stop: usize) -> Option<&Record> {
        self.stop.get(&lesson.address(stop))
    }

    pub fn outcome(&self, lesson: &Lesson, stop: usize) -> Option<Outcome> {
        self.of(lesson, stop)?.outcome
    }

    /// A stop's record, which becomes the latest of all even if the clock has been put back.
    pub fn visit(&mut self, lesson: &Lesson, stop: usize) -> &mut Record {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64);
        let at = self.stop.values().map(|record| record.at + 1).fold(now, u64::max);
        let record = self.stop.entry(lesson.address(stop)).or_default();
        record.at = at;
        record
    }

    /// The stop at which a lesson was left, if it was begun.
    pub fn left_off(&self, lesson: &Lesson) -> Option<usize> {
        let seen = (0..lesson.stops().len()).filter_map(|stop| Some((self.of(lesson, stop)?.at, stop)));
        seen.max().map(|(_, stop)| stop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_windows_keep_each_others_progress() {
        let lesson = &crate::lesson::course()[0];
        let (mut first, mut second) = (Progress::default(), Progress::default());
        first.visit(lesson, 1).outcome = Some(Outcome::Missed);
        first.visit(lesson, 2).leave(Some(&lesson.setup(0, false).unwrap()));
        second.visit(lesson, 1);
        second.visit(lesson, 3).outcome = Some(Outcome::Right);
        let both = second.merged(Progress::parse(&first.to_text()).unwrap());
        assert_eq!(
            [1, 2, 3].map(|stop| both.outcome(lesson, stop)),
            [Some(Outcome::Missed), None, Some(Outcome::Right)]
        );
        assert_eq!(both.of(lesson, 2).unwrap().left(), Some(lesson.setup(0, false)));
    }
}
