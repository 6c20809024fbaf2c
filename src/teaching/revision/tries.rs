//! Finds the latest try at each question and exercise, wherever it was made, and says whether it shows mastery.

use super::Standing;
use crate::{
    base::Language,
    teaching::{
        assignment::{StudentWork, Task},
        exercise::{self, Difficulty, Exercise, find_question},
        lesson::{Lesson, course},
        progress::{AnswerOutcome, Attempt, HELP_MINUTES, Progress, StopRecord},
    },
};
use std::{collections::BTreeMap, sync::Arc};

/// The share of a task's marks that shows mastery.
pub const MASTERY_PERCENT: u32 = 80;

/// Something that can be mastered.
#[derive(Clone)]
pub enum Item {
    /// The question of this stop.
    Question(Arc<Lesson>, usize),
    Exercise(&'static Exercise),
}

impl Item {
    /// Returns `None` if the task is not part of the built-in course.
    pub fn of(task: &Task) -> Option<Self> {
        match &task.exercise {
            Some(id) => exercise::by_id(id).ok().map(Self::Exercise),
            None if task.stop.is_some() => None,
            None => {
                let (lesson, stop) = find_question(task.question.as_ref()?).ok()?;
                Some(Self::Question(Arc::clone(lesson), stop))
            }
        }
    }

    /// The stop's address or the exercise's id, by which a task names it.
    pub fn name(&self) -> String {
        match self {
            Self::Question(lesson, stop) => lesson.address(*stop),
            Self::Exercise(exercise) => exercise.id.to_owned(),
        }
    }

    pub fn title(&self, language: Language) -> String {
        match self {
            Self::Question(lesson, stop) => lesson.stop_prose(*stop, language).title.clone(),
            Self::Exercise(exercise) => exercise.title().localize(language),
        }
    }

    /// The lesson that teaches it.
    pub fn lesson(&self) -> Option<&Arc<Lesson>> {
        match self {
            Self::Question(lesson, _) => Some(lesson),
            Self::Exercise(exercise) => course().iter().find(|lesson| lesson.id == exercise.lesson),
        }
    }

    pub fn is_exercise(&self) -> bool {
        matches!(self, Self::Exercise(_))
    }

    pub(super) fn is_coding(&self) -> bool {
        matches!(self, Self::Exercise(exercise) if exercise.is_coding())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TryOutcome {
    Mastered,
    /// The answer was shown, or a hint led to it.
    Helped,
    Missed,
}

/// Where a try was made, and so where it is reopened.
#[derive(Clone)]
pub enum Place {
    Stop(Arc<Lesson>, usize),
    /// The task with this index.
    Task(Box<StudentWork>, usize),
}

impl Place {
    pub(super) fn in_attempt(attempt: &Attempt, task: usize) -> Self {
        Self::Task(Box::new(attempt.work().clone()), task)
    }
}

/// An answer to a lesson's question, or a task that has been marked.
#[derive(Clone)]
pub struct Try {
    /// The time in milliseconds since 1970.
    pub at: u64,
    pub outcome: TryOutcome,
    pub place: Place,
}

impl Try {
    fn at_stop(record: &StopRecord, lesson: &Arc<Lesson>, stop: usize) -> Option<Self> {
        let outcome = match record.outcome {
            Some(AnswerOutcome::Missed) => TryOutcome::Missed,
            _ if record.was_helped() => TryOutcome::Helped,
            Some(AnswerOutcome::Right) => TryOutcome::Mastered,
            None => return None,
        };
        Some(Self { at: record.tried_at(), outcome, place: Place::Stop(Arc::clone(lesson), stop) })
    }

    fn at_task(attempt: &Attempt, task: usize) -> Option<Self> {
        let outcome = match Standing::of_answers(&attempt.work().answers[task]) {
            Standing::NotTried => return None,
            _ if attempt.was_shown(task) => TryOutcome::Helped,
            Standing::Mastered => TryOutcome::Mastered,
            Standing::Weak | Standing::Begun => TryOutcome::Missed,
        };
        Some(Self { at: attempt.task_time(task), outcome, place: Place::in_attempt(attempt, task) })
    }

    /// The marks that a task earned, and those that it could have.
    pub fn marks(&self) -> Option<(f64, usize)> {
        let Place::Task(work, task) = &self.place else { return None };
        work.answers[*task].marks()
    }

    pub fn level(&self) -> Difficulty {
        match &self.place {
            Place::Task(work, task) => work.set.tasks[*task].level,
            Place::Stop(..) => Difficulty::Easy,
        }
    }
}

/// The tries at each item, by the item's name.
pub(super) struct Tries(BTreeMap<String, Vec<Try>>);

impl Tries {
    pub fn new<'a>(progress: &Progress, lessons: impl Iterator<Item = &'a Arc<Lesson>>) -> Self {
        let mut tries = Self(BTreeMap::new());
        for lesson in lessons {
            for stop in 0..lesson.stops().len() {
                if let Some(tried) = progress.record(lesson, stop).and_then(|it| Try::at_stop(it, lesson, stop)) {
                    let (origin, index) = lesson.origin(stop);
                    tries.add(origin.address(index), tried);
                }
            }
        }
        for attempt in progress.attempts() {
            for (index, task) in attempt.work().set.tasks.iter().enumerate() {
                // A lecturer's own question may have the address of a built-in one.
                if task.stop.is_none()
                    && let Some(name) = task.exercise.as_ref().or(task.question.as_ref())
                    && let Some(tried) = Try::at_task(attempt, index)
                {
                    tries.add(name.clone(), tried);
                }
            }
        }
        tries
    }

    fn add(&mut self, name: String, tried: Try) {
        self.0.entry(name).or_default().push(tried);
    }

    pub fn latest(&self, item: &Item) -> Option<Try> {
        let tries = self.0.get(&item.name())?;
        let mut latest = tries.iter().max_by_key(|tried| tried.at)?.clone();
        // A question may have the same answer on a paper as in its lesson, so missing it in one helps in the other.
        let has_helped =
            |other: &Try| other.outcome != TryOutcome::Mastered && latest.at - other.at < HELP_MINUTES * 60_000;
        if latest.outcome == TryOutcome::Mastered && !item.is_exercise() && tries.iter().any(has_helped) {
            latest.outcome = TryOutcome::Helped;
        }
        Some(latest)
    }
}
