//! Chooses the few things that are most worth doing next.

use super::{Item, LessonReview, Miss, RecurringSlip, Standing};
use crate::teaching::{assignment::StudentWork, exercise::Difficulty, lesson::Lesson, progress::Progress};
use std::sync::Arc;

const MAX_STEPS: usize = 3;

pub enum NextStep {
    /// The attempt that was last on the screen is unfinished.
    Finish(Box<StudentWork>),
    /// This lesson explains a slip that recurs in an exercise which is still weak.
    Reread(Arc<Lesson>),
    /// A weak exercise or question, with the level of its latest try.
    Retry(Item, Difficulty),
    /// The first thing that has not been tried in a lesson that is begun.
    Try(Item),
    Begin(Arc<Lesson>),
}

/// Lists the steps in the order of [`NextStep`]'s variants. There are none once everything is mastered.
pub(super) fn choose(
    progress: &Progress,
    lessons: &[LessonReview],
    missed: &[Miss],
    slips: &[RecurringSlip],
) -> Vec<NextStep> {
    let last_work = progress.attempts().find(|attempt| !attempt.is_empty()).map(|attempt| attempt.work());
    let unfinished = last_work.filter(|work| work.tasks_done() < work.answers.len());
    let finish = unfinished.map(|work| NextStep::Finish(Box::new(work.clone())));

    let miss_of = |item: &Item| missed.iter().find(|miss| miss.item.name() == item.name());
    let slipping = slips.iter().flat_map(|slip| &slip.items).find_map(miss_of);
    let reread = slipping.map(|miss| NextStep::Reread(Arc::clone(&miss.lesson)));

    // An exercise is worth more than a question. The oldest miss comes first, since its answer is least fresh in mind.
    let mut weak = Vec::from_iter(missed);
    weak.sort_by_key(|miss| (!miss.item.is_exercise(), miss.latest.at));
    let retry = weak.into_iter().map(|miss| NextStep::Retry(miss.item.clone(), miss.latest.level()));

    let lessons_with = |standing| lessons.iter().filter(move |lesson| lesson.standing() == standing);
    let untried = lessons_with(Standing::Begun).filter_map(|lesson| lesson.first(Standing::NotTried));
    let go_on = untried.map(|review| NextStep::Try(review.item.clone()));
    let begin = lessons_with(Standing::NotTried).map(|review| NextStep::Begin(Arc::clone(&review.lesson)));

    finish.into_iter().chain(reread).chain(retry).chain(go_on).chain(begin).take(MAX_STEPS).collect()
}
