//! Marks a class's hand-ins. Each student's answer key is generated again from the assignment and their number.

use crate::{
    base::{Language, Problem, Text, Value, number, sliced_task::pause, text},
    exhibit::{Column, Row, Table, columns, row},
    teaching::{
        assignment::{Assignment, HandIn, Score, Student, StudentWork, attendance::Attendance},
        exercise::SheetGenerator,
        normalize_name::normalize_name,
    },
};
use std::collections::{HashMap, HashSet};

/// Returns the assignment that most of the hand-ins are for.
pub fn most_common_assignment(hand_ins: &[HandIn]) -> Option<Assignment> {
    most_common(hand_ins.iter().filter_map(|it| Some(&it.work.as_ref().ok()?.set))).map(|(set, _)| set.clone())
}

/// Returns the most frequent item and its count. A tie goes to the earliest.
fn most_common<T: PartialEq>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|(known, _)| *known == item) {
            Some((_, count)) => *count += 1,
            None => counts.push((item, 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count)
}

/// One hand-in's score for each task, or the reason why it was not marked.
pub type TaskScores = Result<Vec<Score>, Text>;

#[derive(Clone, Debug)]
pub struct MarkedHandIn {
    pub source: String,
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

    fn note(&self, language: Language) -> Option<String> {
        let notes = [
            self.scores.as_ref().err().cloned(),
            self.has_rival.then(|| text!("marks-rival")),
            (self.scores.is_ok() && !self.is_finished()).then(|| text!("marks-unfinished")),
            self.is_unlisted.then(|| text!("marks-unlisted")),
        ];
        let notes: Vec<String> = notes.iter().flatten().map(|note| note.localize(language)).collect();
        (!notes.is_empty()).then(|| notes.join(" "))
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
    /// The students on the class list from whom there is no hand-in.
    pub missing: Vec<Student>,
}

/// `class` is empty if there is no class list.
pub async fn mark(
    assignment: Assignment,
    hand_ins: &[HandIn],
    class: &[Student],
    language: Language,
) -> Result<ClassMarks, Problem> {
    let assignment = assignment.validate_tasks()?;
    let mut generator = SheetGenerator::default();
    let mut scores = Vec::new();
    for hand_in in hand_ins {
        scores.push(match &hand_in.work {
            Ok(work) if work.set == assignment => score_tasks(work, &mut generator, language).await?,
            _ => Vec::new(),
        });
    }
    Ok(ClassMarks::new(assignment, hand_ins, class, |index, _| Ok(std::mem::take(&mut scores[index]))))
}

pub async fn score_tasks(
    work: &StudentWork,
    generator: &mut SheetGenerator,
    language: Language,
) -> Result<Vec<Score>, Problem> {
    let mut scores = Vec::new();
    for (task, answers) in work.answers.iter().enumerate() {
        let sheet = work.set.sheet(generator, task, &work.student, language).await?;
        scores.push(Score::new(&sheet, answers));
        pause().await;
    }
    Ok(scores)
}

fn mean(values: impl Iterator<Item = f64>) -> Value {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| number::trimmed(sum / count, 1)).into()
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
        let mut by_student: HashMap<String, Vec<(usize, &StudentWork)>> = HashMap::new();
        let mut marked = Vec::new();
        for (index, hand_in) in hand_ins.iter().enumerate() {
            let student = hand_in.student();
            let is_foreign = hand_in.work.as_ref().is_ok_and(|work| work.set.title != assignment.title);
            let scores = match &hand_in.work {
                Err(reason) => Err(reason.clone()),
                Ok(work) if is_foreign => Err(text!("marks-foreign", title = work.set.title.as_str())),
                Ok(work) if work.set != assignment => Err(text!("marks-other-version")),
                Ok(work) => {
                    by_student.entry(normalize_name(&work.student)).or_default().push((index, work));
                    scores_of(index, work)
                }
            };
            let is_expected = !class.is_empty() && !is_foreign && !student.id.is_empty();
            let is_unlisted = is_expected && !attendance.tick_off(&student);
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
        Self { assignment, hand_ins: marked, missing: attendance.missing() }
    }

    fn titles(&self, language: Language) -> impl Iterator<Item = String> {
        (1..).zip(&self.assignment.tasks).map(move |(number, task)| format!("{number}. {}", task.title(language)))
    }

    fn marked(&self) -> impl Iterator<Item = &Vec<Score>> + Clone {
        self.hand_ins.iter().filter_map(|line| line.scores.as_ref().ok())
    }

    pub fn headline(&self) -> Text {
        let marked = self.marked().count();
        text!(
            "marks-headline",
            title = self.assignment.title.as_str(),
            marked = marked,
            refused = self.hand_ins.len() - marked
        )
    }

    /// The sentences that follow the headline, about the students whom the lecturer has to look into.
    pub fn warnings(&self) -> impl Iterator<Item = Text> {
        let rivals = self.hand_ins.iter().filter(|hand_in| hand_in.has_rival).count();
        let missing = self.missing.len();
        let rivals = (rivals > 0).then(|| text!("marks-rival-count", count = rivals));
        rivals.into_iter().chain((missing > 0).then(|| text!("marks-missing-count", count = missing)))
    }

    /// The student of each row of [`Self::table`].
    pub fn students(&self) -> impl Iterator<Item = &Student> {
        self.hand_ins.iter().map(|hand_in| &hand_in.student).chain(&self.missing)
    }

    /// Builds a table with a row for each hand-in: its mark out of 100, its mark for each task, and any note. A row for
    /// each missing student follows. If any student has a name besides their number, the names are the last column.
    pub fn table(&self, language: Language) -> Table {
        let tasks = self.titles(language).enumerate().map(|(i, title)| Column::new(i.to_string(), title));
        let mut columns = [columns!["student", "mark"], tasks.collect(), columns!["note", "file"]].concat();
        let line = |student: &Student, scores: Option<&Vec<Score>>, note: Option<String>, source: &str| {
            let percent = |task: usize| mean(scores.into_iter().map(|scores| scores[task].percent()));
            let mut line = row![student.id.as_str(), mean(scores.into_iter().flatten().map(Score::percent))];
            line.cells.extend((0..self.assignment.tasks.len()).map(percent).chain([note.into(), source.into()]));
            line
        };
        let handed_in =
            self.hand_ins.iter().map(|it| line(&it.student, it.scores.as_ref().ok(), it.note(language), &it.source));
        let missing =
            self.missing.iter().map(|student| line(student, None, Some(text!("marks-missing").localize(language)), ""));
        let mut rows: Vec<Row> = handed_in.chain(missing).collect();
        if self.students().any(|student| !student.name.is_empty()) {
            columns.push(Column::new("name", text!("marks-name")));
            for (row, student) in rows.iter_mut().zip(self.students()) {
                row.cells.push(student.name.as_str().into());
            }
        }
        Table::new(columns, rows)
    }

    /// Builds a table with a row for each task: the class's mean, the most missed kind of blank, and the most common
    /// slip.
    pub fn summary(&self, language: Language) -> Table {
        let line = |(task, title): (usize, String)| -> Row {
            let scores = self.marked().map(move |scores| &scores[task]);
            let most = |found: Option<(&Text, usize)>| {
                found.map(|(what, count)| text!("marks-most", what = what.clone(), count = count))
            };
            let missed = most(most_common(scores.clone().flat_map(|score| &score.missed)));
            let slip = most(most_common(scores.clone().flat_map(|score| &score.slips)));
            row![title, mean(scores.map(Score::percent)), missed, slip]
        };
        Table::new(columns!["task", "mean", "missed", "slip"], self.titles(language).enumerate().map(line))
    }
}
