//! Marks a class's hand-ins. Each student's answer key is generated again from the assignment and their name.

use crate::{
    base::{Language, Problem, Text, Value, files, limits, number, sliced_task::pause, text},
    exhibit::{Column, Row, Table, columns, row},
    teaching::{
        assignment::{Answers, Assignment, HAND_IN_EXTENSION, StudentWork},
        exercise::{ExerciseSheet, SheetGenerator},
    },
};
use std::path::{Path, PathBuf};

/// A student's work, or the reason why it cannot be read, with the name of the file that it came from.
#[derive(Clone, Debug)]
pub struct HandIn {
    pub source: String,
    pub work: Result<StudentWork, Text>,
}

impl HandIn {
    /// Finds the hand-ins in some text, which may be a whole chat with many of them.
    pub fn from_text(source: &str, pasted: &str) -> Vec<Self> {
        let mut works: Vec<_> = StudentWork::from_share_strings(pasted)
            .into_iter()
            .map(|work| work.map_err(|_| text!("marks-damaged")))
            .collect();
        if works.is_empty() {
            works.push(Err(text!("marks-no-hand-in")));
        }
        works.into_iter().map(|work| Self { source: source.to_owned(), work }).collect()
    }

    /// Whether `path` is named as a hand-in, or is a folder that holds one.
    pub fn exist_at(path: &Path) -> bool {
        files::list(path)
            .iter()
            .map(PathBuf::as_path)
            .chain([path])
            .any(|file| files::extension(file) == HAND_IN_EXTENSION)
    }

    /// Reads the hand-ins in some files, and in the files of some folders.
    pub fn from_files(paths: &[PathBuf]) -> Vec<Self> {
        let within = |path: &PathBuf| {
            let listed = files::list(path);
            if listed.is_empty() { vec![path.clone()] } else { listed }
        };
        let read = |path: PathBuf| {
            let source = path.file_name().unwrap_or_default().display().to_string();
            // A name in another encoding above the code does not harm the code.
            match files::DecodedText::read(&path, limits::SETUP_BYTES) {
                Ok(text) => Self::from_text(&source, &text.to_string_lossy()),
                Err(problem) => vec![Self { source, work: Err(problem.cause) }],
            }
        };
        paths.iter().flat_map(within).flat_map(read).collect()
    }
}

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

/// How one student did in one task.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub right: usize,
    pub total: usize,
    pub is_finished: bool,
    /// The kinds of blank that the student got wrong, each listed once.
    missed: Vec<Text>,
    /// The slips that the student made, each listed once.
    slips: Vec<Text>,
}

impl Score {
    /// Only the stages that the student has submitted for marking count.
    pub fn new(sheet: &ExerciseSheet, answers: &Answers) -> Self {
        let mut score =
            Self { total: sheet.blanks.len(), is_finished: answers.marked >= sheet.stages.len(), ..Self::default() };
        for (number, blank) in sheet.blanks_before(answers.marked).zip(&sheet.blanks) {
            if blank.is_right(answers.typed_in(number)) {
                score.right += 1;
                continue;
            }
            let kind = if blank.label() == blank.row { &blank.row } else { &blank.column };
            if !score.missed.contains(kind) {
                score.missed.push(kind.clone());
            }
            if let Some(slip) = blank.slip(answers.typed_in(number))
                && !score.slips.contains(&slip.explanation)
            {
                score.slips.push(slip.explanation);
            }
        }
        score
    }

    /// Scores are compared as percentages, since students' sheets have different numbers of blanks.
    fn percent(&self) -> f64 {
        100.0 * self.right as f64 / self.total.max(1) as f64
    }
}

/// One hand-in's score for each task, or the reason why it was not marked.
#[derive(Clone, Debug)]
pub struct MarkedHandIn {
    pub source: String,
    pub student: String,
    pub scores: Result<Vec<Score>, Text>,
}

/// The marks of a whole class for one assignment.
#[derive(Clone, Debug)]
pub struct ClassMarks {
    pub assignment: Assignment,
    pub hand_ins: Vec<MarkedHandIn>,
}

/// Returns the reason why a readable hand-in is not marked, if there is one. Of several by one student, the one that
/// has got furthest is marked.
fn reason_not_marked(assignment: &Assignment, hand_ins: &[HandIn], index: usize) -> Option<Text> {
    let work = hand_ins[index].work.as_ref().ok()?;
    if work.set != *assignment {
        let has_same_title = work.set.title == assignment.title;
        return Some(if has_same_title {
            text!("marks-other-version")
        } else {
            text!("marks-foreign", title = work.set.title.as_str())
        });
    }
    let theirs = hand_ins.iter().enumerate().filter_map(|(i, other)| Some((i, other.work.as_ref().ok()?)));
    let (best, _) =
        theirs.filter(|(_, other)| other.is_same_as(work)).rev().max_by_key(|(_, other)| other.stages_marked())?;
    (best != index).then(|| text!("marks-repeated"))
}

pub async fn mark(assignment: Assignment, hand_ins: &[HandIn], language: Language) -> Result<ClassMarks, Problem> {
    let assignment = assignment.validate_tasks()?;
    let mut generator = SheetGenerator::default();
    let mut marked = Vec::new();
    for (index, HandIn { source, work }) in hand_ins.iter().enumerate() {
        let scores = match (work, reason_not_marked(&assignment, hand_ins, index)) {
            (Err(reason), _) => Err(reason.clone()),
            (Ok(_), Some(reason)) => Err(reason),
            (Ok(work), None) => Ok(score_tasks(work, &mut generator, language).await?),
        };
        let student = work.as_ref().map(|work| work.student.clone()).unwrap_or_default();
        marked.push(MarkedHandIn { source: source.clone(), student, scores });
    }
    Ok(ClassMarks { assignment, hand_ins: marked })
}

async fn score_tasks(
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

    /// Builds a table with a row for each hand-in: its mark out of 100, its mark for each task, and any note.
    pub fn table(&self, language: Language) -> Table {
        let tasks = self.titles(language).enumerate().map(|(i, title)| Column::new(i.to_string(), title));
        let columns = [columns!["student", "mark"], tasks.collect(), columns!["note", "file"]].concat();
        let line = |MarkedHandIn { source, student, scores }: &MarkedHandIn| {
            let note = match scores {
                Ok(scores) => scores.iter().any(|score| !score.is_finished).then(|| text!("marks-unfinished")),
                Err(reason) => Some(reason.clone()),
            };
            let percent = |task: usize| mean(scores.iter().map(|scores| scores[task].percent()));
            let mut line = row![student.as_str(), mean(scores.iter().flatten().map(Score::percent))];
            line.cells
                .extend((0..self.assignment.tasks.len()).map(percent).chain([note.into(), source.as_str().into()]));
            line
        };
        Table::new(columns, self.hand_ins.iter().map(line))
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
