//! Revision: what a student has mastered and missed in the whole course, the slips that recur, what to do next, and
//! mock papers.
//!
//! All of it is worked out from the stored [`Progress`]. No sheet is generated and nothing is rendered.

mod mock_paper;
mod next_steps;
mod recurring_slips;
#[cfg(test)]
mod tests;
mod tries;

pub use mock_paper::{ChapterMarks, PAPER_LENGTHS, PaperMarks};
pub use next_steps::NextStep;
pub use recurring_slips::{RECENT_ATTEMPTS, RecurringSlip};
pub use tries::{Item, MASTERY_PERCENT, Place, Try, TryOutcome};

use super::{
    assignment::Answers,
    exercise,
    lesson::{Lesson, course},
    progress::Progress,
};
use std::{cmp::Reverse, sync::Arc};

/// How well a student knows a lesson, a question or an exercise. Only a lesson can be `Begun`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Mastered,
    Weak,
    Begun,
    NotTried,
}

impl Standing {
    /// What a task's answers show, if they were given with no help.
    pub fn of_answers(answers: &Answers) -> Self {
        let Some((marks, of)) = answers.marks() else { return Self::NotTried };
        // An empty cell also tells of "Show me" in an attempt that has no record of it. Spare cells come after the
        // real ones, and do not make up for it.
        let has_empty_cell = (0..of).any(|blank| answers.is_empty_in(blank));
        let is_mastered = 100.0 * marks >= f64::from(MASTERY_PERCENT) * of as f64 && !has_empty_cell;
        if is_mastered { Self::Mastered } else { Self::Weak }
    }
}

/// A question or an exercise, with the try that decides its standing.
#[derive(Clone)]
pub struct ItemReview {
    pub item: Item,
    pub latest: Option<Try>,
}

impl ItemReview {
    pub fn standing(&self) -> Standing {
        match &self.latest {
            Some(latest) if latest.outcome == TryOutcome::Mastered => Standing::Mastered,
            Some(_) => Standing::Weak,
            None => Standing::NotTried,
        }
    }
}

pub struct LessonReview {
    pub lesson: Arc<Lesson>,
    /// Its questions in teaching order, and then its exercises. One in code is optional, and is here only once tried.
    pub items: Vec<ItemReview>,
}

impl LessonReview {
    fn new(lesson: &Arc<Lesson>, tries: &tries::Tries) -> Self {
        // A borrowed stop belongs to the lesson that it is borrowed from.
        let has_own_question = |&stop: &usize| {
            let plan = &lesson.stops()[stop];
            plan.origin.is_none() && plan.question.as_ref().is_some_and(|question| question.keys().next().is_some())
        };
        let stops = lesson.sequence().iter().copied().filter(has_own_question);
        let questions = stops.map(|stop| Item::Question(Arc::clone(lesson), stop));
        let items = questions
            .chain(exercise::taught_by(lesson).map(Item::Exercise))
            .map(|item| ItemReview { latest: tries.latest(&item), item })
            .filter(|review| review.latest.is_some() || !review.item.is_coding());
        Self { lesson: Arc::clone(lesson), items: items.collect() }
    }

    pub fn count(&self, standing: Standing) -> usize {
        self.items.iter().filter(|item| item.standing() == standing).count()
    }

    pub fn standing(&self) -> Standing {
        if self.count(Standing::Weak) > 0 {
            Standing::Weak
        } else if self.count(Standing::Mastered) == 0 {
            Standing::NotTried
        } else if self.count(Standing::NotTried) > 0 {
            Standing::Begun
        } else {
            Standing::Mastered
        }
    }

    /// The first question or exercise with this standing.
    pub fn first(&self, standing: Standing) -> Option<&ItemReview> {
        self.items.iter().find(|item| item.standing() == standing)
    }
}

/// A question or an exercise whose latest try fell short.
pub struct Miss {
    pub lesson: Arc<Lesson>,
    pub item: Item,
    pub latest: Try,
}

/// Everything that the revision page shows.
pub struct Revision {
    /// The built-in lessons, in the order of the course.
    pub lessons: Vec<LessonReview>,
    /// The latest is first.
    pub missed: Vec<Miss>,
    /// The commonest is first.
    pub slips: Vec<RecurringSlip>,
    pub next_steps: Vec<NextStep>,
}

impl Revision {
    /// `courses` are the courses that the student may have followed besides the built-in lessons.
    pub fn new(progress: &Progress, courses: &[Arc<Lesson>]) -> Self {
        let tries = tries::Tries::new(progress, course().iter().chain(courses));
        let review = |lessons: &[Arc<Lesson>]| Vec::from_iter(lessons.iter().map(|it| LessonReview::new(it, &tries)));
        let lessons = review(course());
        let mut missed = Vec::new();
        for LessonReview { lesson, items } in lessons.iter().chain(&review(courses)) {
            for weak in items.iter().filter(|item| item.standing() == Standing::Weak).cloned() {
                missed.extend(weak.latest.map(|latest| Miss { lesson: Arc::clone(lesson), item: weak.item, latest }));
            }
        }
        missed.sort_by_key(|miss| Reverse(miss.latest.at));
        let slips = recurring_slips::find(progress);
        let next_steps = next_steps::choose(progress, &lessons, &missed, &slips);
        Self { lessons, missed, slips, next_steps }
    }

    /// Groups the lessons by chapter.
    pub fn chapters(&self) -> impl Iterator<Item = &[LessonReview]> {
        self.lessons.chunk_by(|a, b| a.lesson.chapter() == b.lesson.chapter())
    }
}
