//! Sets a mock paper from what a student has missed, and sums up its marks by chapter.

use super::{Item, ItemReview, Revision, Standing};
use crate::{
    base::Conventions,
    teaching::{
        assignment::{Answers, Assignment, StudentWork, Task},
        exercise::{Difficulty, find_question},
    },
};
use std::collections::BTreeMap;

/// The numbers of tasks that a student can choose from.
pub const PAPER_LENGTHS: [usize; 3] = [5, 10, 20];
/// Of every five tasks, this many are weak items, if there are enough of them.
const WEAK_IN_FIVE: usize = 3;
/// Of every five tasks, at least this many are exercises.
const EXERCISES_IN_FIVE: usize = 2;

/// A question or an exercise that can be on a paper.
struct Candidate<'a> {
    review: &'a ItemReview,
    chapter: u32,
    /// Its place in the course.
    order: usize,
}

impl Candidate<'_> {
    /// A mastered exercise is set at the hard level, and a weak one at the level at which it was missed.
    fn task(&self, seed: u64) -> Task {
        let task = Task { seed: Some(seed), ..Task::default() };
        let name = Some(self.review.item.name());
        if !self.review.item.is_exercise() {
            return Task { question: name, ..task };
        }
        let level = match &self.review.latest {
            Some(_) if self.review.standing() == Standing::Mastered => Difficulty::Hard,
            Some(latest) => latest.level(),
            None => Difficulty::Easy,
        };
        Task { exercise: name, level, ..task }
    }
}

impl Revision {
    /// Lists what can be answered with a pencil: no code, and no question that is answered by a click.
    fn candidates(&self) -> Vec<Candidate<'_>> {
        let mut candidates = Vec::new();
        for lesson in &self.lessons {
            for review in &lesson.items {
                let item = &review.item;
                if !item.is_coding() && (item.is_exercise() || find_question(&item.name()).is_ok()) {
                    candidates.push(Candidate { review, chapter: lesson.lesson.chapter(), order: candidates.len() });
                }
            }
        }
        candidates
    }

    /// Sets a paper of `length` different tasks, in the order of the course. `entropy` chooses them and their numbers.
    pub fn mock_paper(&self, length: usize, conventions: Conventions, entropy: u64) -> Assignment {
        let mut random = fastrand::Rng::with_seed(entropy);
        let mut candidates = self.candidates();
        random.shuffle(&mut candidates);
        let is_weak = |candidate: &Candidate| candidate.review.standing() == Standing::Weak;
        let mut chosen = Vec::from_iter(candidates.extract_if(.., |it| is_weak(it)).take(length * WEAK_IN_FIVE / 5));

        // The rest keep the paper mixed, and go to the chapters that it has least of.
        while chosen.len() < length {
            let exercises = chosen.iter().filter(|task| task.review.item.is_exercise()).count();
            let wants_exercise = exercises < length * EXERCISES_IN_FIVE / 5;
            let rank = |candidate: &Candidate| {
                (
                    candidate.review.item.is_exercise() != wants_exercise,
                    chosen.iter().filter(|task| task.chapter == candidate.chapter).count(),
                    !is_weak(candidate),
                    candidate.review.standing() == Standing::Mastered,
                )
            };
            let Some(best) = (0..candidates.len()).min_by_key(|&index| rank(&candidates[index])) else { break };
            chosen.push(candidates.swap_remove(best));
        }
        chosen.sort_by_key(|candidate| candidate.order);
        // Seed 0 would give a question the numbers that it has in its lesson.
        let tasks = chosen.iter().map(|candidate| candidate.task(random.u32(1..).into())).collect();
        Assignment::mock_paper(tasks, conventions)
    }
}

/// The tasks of a paper that belong to one chapter.
#[derive(Debug, PartialEq)]
pub struct ChapterMarks {
    pub chapter: u32,
    /// The indices of the tasks.
    pub tasks: Vec<usize>,
    pub percent: f64,
}

/// The marks of a finished paper. Every task counts the same, as in an assignment with no weights.
#[derive(Debug, PartialEq)]
pub struct PaperMarks {
    pub percent: f64,
    pub chapters: Vec<ChapterMarks>,
}

impl PaperMarks {
    /// Returns `None` until every task has been marked.
    pub fn of(work: &StudentWork) -> Option<Self> {
        let percents: Vec<f64> = work.answers.iter().map(Answers::percent).collect::<Option<_>>()?;
        let mut by_chapter: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
        for (index, task) in work.set.tasks.iter().enumerate() {
            let chapter = Item::of(task).and_then(|item| Some(item.lesson()?.chapter()));
            by_chapter.entry(chapter.unwrap_or(0)).or_default().push(index);
        }
        let chapters = by_chapter.into_iter().map(|(chapter, tasks)| {
            let percent = tasks.iter().map(|&task| percents[task]).sum::<f64>() / tasks.len() as f64;
            ChapterMarks { chapter, tasks, percent }
        });
        Some(Self { percent: work.total()?, chapters: chapters.collect() })
    }
}
