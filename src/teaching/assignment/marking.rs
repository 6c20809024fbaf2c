//! Marks a class's hand-ins. Each student's answer key is generated again from the assignment and their number.

use crate::{
    base::{
        Language, Text, join_sentences,
        sliced_task::{block_on, pause},
        text,
    },
    teaching::{
        assignment::{Assignment, HandIn, Score, Student, StudentWork, attendance::Attendance, review::answered_sheet},
        exercise::SheetGenerator,
        normalize_name::normalize_name,
    },
};
use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    fmt::Debug,
    iter::once,
    panic, thread,
};

/// Each thread has to fill the caches of its own generator, which is not worth it for fewer hand-ins than this.
const MIN_HAND_INS_PER_THREAD: usize = 100;

/// Returns the assignment that most of the hand-ins are for.
pub fn most_common_assignment(hand_ins: &[HandIn]) -> Option<Assignment> {
    most_common(hand_ins.iter().filter_map(|it| Some(&it.work.as_ref().ok()?.set))).map(|(set, _)| set.clone())
}

/// Returns the most frequent item and its count. A tie goes to the earliest.
pub(super) fn most_common<T: Debug>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    // The items hold floating-point numbers and so cannot be hashed, but their descriptions can.
    let mut counts: HashMap<String, (T, usize, Reverse<usize>)> = HashMap::new();
    for (place, item) in items.enumerate() {
        counts.entry(format!("{item:?}")).or_insert((item, 0, Reverse(place))).1 += 1;
    }
    counts.into_values().max_by_key(|&(_, count, place)| (count, place)).map(|(item, count, _)| (item, count))
}

/// One hand-in's score for each task, or the reason why it was not marked.
pub type TaskScores = Result<Vec<Score>, Text>;

#[derive(Clone, Debug)]
pub struct MarkedHandIn {
    pub source: String,
    /// Whose it is, with the number and the name of the class list if they are on it.
    pub student: Student,
    pub scores: TaskScores,
    /// Whether the same student has handed in different work that has an equal claim to count.
    pub has_rival: bool,
    /// Whether there is a class list, and the student is not on it.
    pub is_unlisted: bool,
}

impl MarkedHandIn {
    pub fn needs_attention(&self) -> bool {
        self.scores.is_err() || self.has_rival || self.is_unlisted
    }

    fn is_finished(&self) -> bool {
        self.scores.as_ref().is_ok_and(|scores| scores.iter().all(|score| score.is_finished))
    }

    pub fn note(&self, language: Language) -> Option<String> {
        let notes = [
            self.scores.as_ref().err().cloned(),
            self.has_rival.then(|| text!("marks-rival")),
            (self.scores.is_ok() && !self.is_finished()).then(|| text!("marks-unfinished")),
            self.is_unlisted.then(|| text!("marks-unlisted")),
        ];
        let note = join_sentences(notes.into_iter().flatten(), language);
        (!note.is_empty()).then_some(note)
    }
}

/// How far a hand-in has got. All finished ones have got equally far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    Unfinished { stages: usize, blanks: usize },
    Finished,
}

impl Extent {
    fn of(work: &StudentWork, marked: &MarkedHandIn) -> Self {
        let blanks = work.answers.iter().map(|answers| answers.filled_blanks()).sum();
        if marked.is_finished() { Self::Finished } else { Self::Unfinished { stages: work.stages_marked(), blanks } }
    }
}

/// Of one student's hand-ins, given with their places in `marked`, leaves the scores of only those that have got
/// furthest. If those differ, it is for the lecturer to choose, so they are all marked and flagged.
fn settle_repeats(works: &[(usize, &StudentWork)], marked: &mut [MarkedHandIn]) {
    let extents: Vec<Extent> = works.iter().map(|&(index, work)| Extent::of(work, &marked[index])).collect();
    let furthest = extents.iter().max();
    let mut versions = HashSet::new();
    let mut counted = Vec::new();
    for (&(index, work), extent) in works.iter().zip(&extents) {
        if Some(extent) == furthest && versions.insert(format!("{:?}", work.answers)) {
            counted.push(index);
        } else {
            marked[index].scores = Err(text!("marks-repeated"));
        }
    }
    for &index in &counted {
        marked[index].has_rival = counted.len() > 1;
    }
}

/// The marks of a whole class for one assignment.
#[derive(Clone, Debug)]
pub struct ClassMarks {
    pub assignment: Assignment,
    pub hand_ins: Vec<MarkedHandIn>,
    pub has_class_list: bool,
    /// The students on the class list from whom there is no hand-in.
    pub missing: Vec<Student>,
}

/// Marks a class on all cores. `class` is empty if there is no class list.
pub fn mark(assignment: Assignment, hand_ins: &[HandIn], class: &[Student], language: Language) -> ClassMarks {
    let scores = map_work(&assignment, hand_ins, |work, generator| block_on(score_tasks(work, generator, language)));
    ClassMarks::new(assignment, hand_ins, class, |index, _| scores[&index].clone())
}

/// Runs `job` on the work of each hand-in that answers the assignment, and returns the results by the hand-ins' indices.
pub fn map_work<T: Send>(
    assignment: &Assignment,
    hand_ins: &[HandIn],
    job: impl Fn(&StudentWork, &mut SheetGenerator) -> T + Sync,
) -> HashMap<usize, T> {
    let readable = hand_ins.iter().enumerate().filter_map(|(index, it)| Some((index, it.work.as_ref().ok()?)));
    let works = Vec::from_iter(readable.filter(|(_, work)| work.set.asks_same_as(assignment)));
    let run = |share: &[(usize, &StudentWork)]| {
        let mut generator = SheetGenerator::default();
        Vec::from_iter(share.iter().map(|&(index, work)| (index, job(work, &mut generator))))
    };
    let per_thread = works.len().div_ceil(rayon::current_num_threads()).max(MIN_HAND_INS_PER_THREAD);
    // These are not rayon's threads, which would begin another share while the engine has them wait in the middle of one.
    thread::scope(|scope| {
        let threads = Vec::from_iter(works.chunks(per_thread).map(|share| scope.spawn(|| run(share))));
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    })
}

pub async fn score_tasks(work: &StudentWork, generator: &mut SheetGenerator, language: Language) -> TaskScores {
    let mut scores = Vec::new();
    for (task, answers) in work.answers.iter().enumerate() {
        let sheet = answered_sheet(work, task, generator, language).await?;
        scores.push(Score::new(&sheet, answers));
        pause().await;
    }
    Ok(scores)
}

impl ClassMarks {
    /// Asks `scores_of` for the scores of the hand-ins that answer the assignment, by their index and their work, and
    /// decides which of them count. `class` is empty if there is no class list.
    pub fn new(
        assignment: Assignment,
        hand_ins: &[HandIn],
        class: &[Student],
        mut scores_of: impl FnMut(usize, &StudentWork) -> TaskScores,
    ) -> Self {
        let mut attendance = Attendance::new(class);
        let mut by_student: HashMap<(String, bool), Vec<(usize, &StudentWork)>> = HashMap::new();
        let mut marked = Vec::new();
        for (index, hand_in) in hand_ins.iter().enumerate() {
            let is_foreign = hand_in.work.as_ref().is_ok_and(|work| work.set.title != assignment.title);
            let scores = match &hand_in.work {
                Err(reason) => Err(reason.clone()),
                Ok(work) if is_foreign => Err(text!("marks-foreign", title = work.set.title.as_str())),
                Ok(work) if !work.set.asks_same_as(&assignment) => Err(text!("marks-other-version")),
                Ok(work) => scores_of(index, work),
            };
            let signed = hand_in.student();
            let is_expected = !class.is_empty() && !is_foreign && !signed.id.is_empty();
            let listed = if is_expected { attendance.tick_off(&signed) } else { None };
            let is_unlisted = is_expected && listed.is_none();
            let student = listed.unwrap_or(signed);
            // Work that could not be marked keeps its reason, whatever else the student has handed in.
            if let (Ok(work), Ok(_)) = (&hand_in.work, &scores) {
                by_student.entry((normalize_name(&student.id), is_unlisted)).or_default().push((index, work));
            }
            marked.push(MarkedHandIn {
                source: hand_in.source.clone(),
                student,
                scores,
                has_rival: false,
                is_unlisted,
            });
        }
        for works in by_student.values() {
            settle_repeats(works, &mut marked);
        }
        Self { assignment, hand_ins: marked, has_class_list: !class.is_empty(), missing: attendance.missing() }
    }

    /// A hand-in's mark out of 100. The weights are the lecturer's, and not those that the hand-in carries.
    pub fn total(&self, hand_in: &MarkedHandIn) -> Option<f64> {
        hand_in.scores.as_ref().ok().map(|scores| self.assignment.total(scores.iter().map(Score::percent)))
    }

    /// A marked hand-in's total and then its mark for each task, all out of 100.
    pub fn percents(&self, hand_in: &MarkedHandIn) -> Option<Vec<f64>> {
        let tasks = hand_in.scores.as_ref().ok()?.iter().map(Score::percent);
        Some(once(self.total(hand_in)?).chain(tasks).collect())
    }

    /// The index of the same student's next hand-in that has an equal claim to count, going round the list.
    pub fn next_rival(&self, index: usize) -> usize {
        let student = |index: usize| normalize_name(&self.hand_ins[index].student.id);
        let mut others = (index + 1..self.hand_ins.len()).chain(0..index);
        others.find(|&other| self.hand_ins[other].has_rival && student(other) == student(index)).unwrap_or(index)
    }
}
