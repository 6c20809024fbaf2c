//! Marking a class's hand-ins. Each key is worked out again from the assignment and the student's name.

use crate::{
    base::{Language, Problem, Text, Value, files, limits, number, sliced_task::pause, text},
    exhibit::{Column, Row, Table, columns, row},
    teaching::{
        assignment::{Answers, Assignment, HAND_IN_EXTENSION, StudentWork},
        exercise::{ExerciseSheet, SheetGenerator},
    },
};
use std::path::{Path, PathBuf};

/// Some work, or why it cannot be read; and where it came from.
#[derive(Clone, Debug)]
pub struct HandIn {
    pub source: String,
    pub work: Result<StudentWork, Text>,
}

impl HandIn {
    /// Those in some text, which may be a whole chat with many.
    pub fn from_text(source: &str, words: &str) -> Vec<Self> {
        let mut works: Vec<_> = StudentWork::from_share_strings(words)
            .into_iter()
            .map(|work| work.map_err(|_| text!("marks-damaged")))
            .collect();
        if works.is_empty() {
            works.push(Err(text!("marks-no-hand-in")));
        }
        works.into_iter().map(|work| Self { source: source.to_owned(), work }).collect()
    }

    /// Whether a file is a hand-in by its name, or a folder has any.
    pub fn exist_at(path: &Path) -> bool {
        files::list(path)
            .iter()
            .map(PathBuf::as_path)
            .chain([path])
            .any(|file| files::extension(file) == HAND_IN_EXTENSION)
    }

    /// Those in some files, and in the files of some folders.
    pub fn from_files(paths: &[PathBuf]) -> Vec<Self> {
        let within =
            |path: &PathBuf| Some(files::list(path)).filter(|all| !all.is_empty()).unwrap_or(vec![path.clone()]);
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

/// The assignment that most of some hand-ins are for.
pub fn most_common_assignment(hand_ins: &[HandIn]) -> Option<Assignment> {
    most_common(hand_ins.iter().filter_map(|it| Some(&it.work.as_ref().ok()?.set))).map(|(set, _)| set.clone())
}

/// The item that is there most often, the earliest of several; and how often.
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
    /// The kinds of blank that they got wrong, and the slips that they made, each once.
    missed: Vec<Text>,
    slips: Vec<Text>,
}

impl Score {
    /// Only what the student has committed to counts.
    pub fn new(sheet: &ExerciseSheet, answers: &Answers) -> Self {
        let mut score =
            Self { total: sheet.blanks.len(), is_finished: answers.marked >= sheet.stages.len(), ..Self::default() };
        for (number, blank) in sheet.blanks_before(answers.marked).zip(&sheet.blanks) {
            if blank.is_right(answers.typed_in(number)) {
                score.right += 1;
                continue;
            }
            let kind = if blank.label() == blank.row { &blank.row } else { &blank.column };
            score.missed.extend(Some(kind.clone()).filter(|kind| !score.missed.contains(kind)));
            let slip = blank.slip(answers.typed_in(number)).map(|slip| slip.explanation);
            score.slips.extend(slip.filter(|slip| !score.slips.contains(slip)));
        }
        score
    }

    /// Out of 100, since students' sheets have unlike numbers of blanks.
    fn percent(&self) -> f64 {
        100.0 * self.right as f64 / self.total.max(1) as f64
    }
}

/// One hand-in's scores, or why it has none.
#[derive(Clone, Debug)]
pub struct MarkedHandIn {
    pub source: String,
    pub student: String,
    pub scores: Result<Vec<Score>, Text>,
}

/// See the module.
#[derive(Clone, Debug)]
pub struct ClassMarks {
    pub assignment: Assignment,
    pub hand_ins: Vec<MarkedHandIn>,
}

/// Why a hand-in is not marked, if it is not. Of one student's, the one that has got furthest is.
fn reason_not_marked(assignment: &Assignment, hand_ins: &[HandIn], index: usize) -> Option<Text> {
    let work = match &hand_ins[index].work {
        Ok(work) => work,
        Err(reason) => return Some(reason.clone()),
    };
    if work.set != *assignment {
        let is_namesake = work.set.title == assignment.title;
        return Some(if is_namesake {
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
    let (assignment, mut bench, mut lines) = (assignment.validate_tasks()?, SheetGenerator::default(), Vec::new());
    for (index, HandIn { source, work }) in hand_ins.iter().enumerate() {
        let (refused, mut scores) = (reason_not_marked(&assignment, hand_ins, index), Vec::new());
        let student = work.as_ref().map(|work| work.student.clone()).unwrap_or_default();
        let answers = work.iter().flat_map(|work| &work.answers).filter(|_| refused.is_none());
        for (task, answers) in Vec::from_iter(answers).into_iter().enumerate() {
            scores.push(Score::new(&*assignment.sheet(&mut bench, task, &student, language).await?, answers));
            pause().await;
        }
        lines.push(MarkedHandIn { source: source.clone(), student, scores: refused.map_or(Ok(scores), Err) });
    }
    Ok(ClassMarks { assignment, hand_ins: lines })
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

    /// A line for each hand-in: its mark out of 100, each task's, and any reason.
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

    /// A line for each task: how the class did, what most got wrong, and the slip that most made.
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
