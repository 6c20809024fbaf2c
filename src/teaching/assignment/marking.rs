//! Marks a class's hand-ins. Each student's answer key is generated again from the assignment and their name.

use crate::{
    base::{Language, Problem, Text, Value, files, limits, number, sliced_task::pause, text},
    exhibit::{Column, Row, Table, columns, row},
    teaching::{
        assignment::{Assignment, HAND_IN_EXTENSION, Score, StudentWork},
        exercise::SheetGenerator,
        normalize_name::normalize_name,
    },
};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

/// The kinds of file in which codes are gathered: a chat's log, a saved email, or the export of a form.
const TEXT_EXTENSIONS: [&str; 3] = ["txt", "eml", "csv"];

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

    /// Whether a code was found, but could not be read.
    pub fn is_damaged(&self) -> bool {
        self.work.as_ref().is_err_and(|reason| *reason == text!("marks-damaged"))
    }

    /// Whether `path` is named as a hand-in, or is a text file with the code of one, or is a folder that holds either.
    pub fn exist_at(path: &Path) -> bool {
        let holds_code = |file: &Path| {
            let text = files::DecodedText::read(file, limits::SETUP_BYTES);
            text.is_ok_and(|text| !StudentWork::from_share_strings(&text.to_string_lossy()).is_empty())
        };
        files::list(path).iter().map(PathBuf::as_path).chain([path]).any(|file| {
            let extension = files::extension(file);
            extension == HAND_IN_EXTENSION || TEXT_EXTENSIONS.contains(&extension.as_str()) && holds_code(file)
        })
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

/// One hand-in's score for each task, or the reason why it was not marked.
pub type TaskScores = Result<Vec<Score>, Text>;

#[derive(Clone, Debug)]
pub struct MarkedHandIn {
    pub source: String,
    pub student: String,
    pub scores: TaskScores,
}

/// The marks of a whole class for one assignment.
#[derive(Clone, Debug)]
pub struct ClassMarks {
    pub assignment: Assignment,
    pub hand_ins: Vec<MarkedHandIn>,
}

pub async fn mark(assignment: Assignment, hand_ins: &[HandIn], language: Language) -> Result<ClassMarks, Problem> {
    let mut marks = ClassMarks::new(assignment.validate_tasks()?, hand_ins, |_, _| Ok(Vec::new()));
    let mut generator = SheetGenerator::default();
    for (marked, hand_in) in marks.hand_ins.iter_mut().zip(hand_ins) {
        if let (Ok(scores), Ok(work)) = (&mut marked.scores, &hand_in.work) {
            *scores = score_tasks(work, &mut generator, language).await?;
        }
    }
    Ok(marks)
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
    /// Decides which hand-ins count, and asks `scores_of` for the scores of those, by their index and their work. Of
    /// several by one student, the one that counts is the first of those that have got furthest.
    pub fn new(
        assignment: Assignment,
        hand_ins: &[HandIn],
        mut scores_of: impl FnMut(usize, &StudentWork) -> TaskScores,
    ) -> Self {
        let mut furthest: HashMap<String, (usize, &StudentWork)> = HashMap::new();
        for (index, hand_in) in hand_ins.iter().enumerate() {
            if let Ok(work) = &hand_in.work
                && work.set == assignment
            {
                let best = furthest.entry(normalize_name(&work.student)).or_insert((index, work));
                if work.stages_marked() > best.1.stages_marked() {
                    *best = (index, work);
                }
            }
        }
        let mut marked = Vec::new();
        for (index, HandIn { source, work }) in hand_ins.iter().enumerate() {
            let scores = match work {
                Err(reason) => Err(reason.clone()),
                Ok(work) if work.set.title != assignment.title => {
                    Err(text!("marks-foreign", title = work.set.title.as_str()))
                }
                Ok(work) if work.set != assignment => Err(text!("marks-other-version")),
                Ok(work) if furthest[&normalize_name(&work.student)].0 != index => Err(text!("marks-repeated")),
                Ok(work) => scores_of(index, work),
            };
            let student = work.as_ref().map(|work| work.student.clone()).unwrap_or_default();
            marked.push(MarkedHandIn { source: source.clone(), student, scores });
        }
        Self { assignment, hand_ins: marked }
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
