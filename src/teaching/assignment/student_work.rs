//! A student's answers to an assignment, and their encoding as a hand-in.

use super::{Assignment, Score, Student, score};
use crate::{
    base::{Language, Problem, Text, share_string, sliced_task::pause, text, toml_file},
    teaching::{
        exercise::{ExerciseSheet, SheetGenerator},
        normalize_name::normalize_name,
    },
};
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub(super) const SHARE_PREFIX: &str = "pixelstep-done1~";
pub const HAND_IN_EXTENSION: &str = "handin";

/// What a blank held when its stage was checked and given a second try.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FirstTry {
    pub blank: usize,
    pub text: String,
}

/// A student's answers to one task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    /// The text typed into each blank, in order.
    pub typed: Vec<String>,
    /// The number of stages that have been marked, and so can no longer be changed.
    pub marked: usize,
    /// The numbers of blanks that earn a whole mark and of all blanks, once every stage is marked. This is only for
    /// display: a lecturer's marking does not trust it, and counts again.
    pub score: Option<[usize; 2]>,
    /// The number of blanks that earn half a mark, which goes with `score`.
    #[serde(skip_serializing_if = "is_zero")]
    pub halves: usize,
    /// Every blank of the stages that have had a second try, in order. In any other stage, `typed` is the first try.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub first_tries: Vec<FirstTry>,
    /// The [checksum](ExerciseSheet::checksum) of the problem that these answer. Free practice has none, and nor have
    /// the hand-ins of the first release.
    pub checksum: Option<u32>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Answers {
    pub fn typed_in(&self, blank: usize) -> &str {
        self.typed.get(blank).map_or("", String::as_str)
    }

    pub fn is_empty_in(&self, blank: usize) -> bool {
        self.typed_in(blank).trim().is_empty()
    }

    /// The blank's first try, if its stage has had a second.
    pub fn first_try_in(&self, blank: usize) -> Option<&str> {
        self.first_tries.iter().find(|first| first.blank == blank).map(|first| first.text.as_str())
    }

    /// Records what a stage's blanks hold as their first try.
    pub fn begin_second_try(&mut self, blanks: Range<usize>) {
        for blank in blanks {
            self.first_tries.push(FirstTry { blank, text: self.typed_in(blank).to_owned() });
        }
    }

    /// Lists every text of either try, with the number of its blank.
    pub fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        let first_tries = self.first_tries.iter().map(|first| (first.blank, first.text.as_str()));
        first_tries.chain(self.typed.iter().map(String::as_str).enumerate())
    }

    /// The marks that were earned, and those that could have been, once every stage is marked.
    pub fn marks(&self) -> Option<(f64, usize)> {
        self.score.map(|[right, total]| (score::marks(right, self.halves), total))
    }

    pub fn percent(&self) -> Option<f64> {
        self.marks().map(|(marks, of)| score::percent(marks, of))
    }

    /// Marks every stage, and records the score.
    pub fn mark_all(&mut self, sheet: &ExerciseSheet) -> Score {
        self.marked = sheet.stages.len();
        let score = Score::new(sheet, self);
        self.score = Some([score.right, score.total]);
        self.halves = score.halves;
        score
    }

    pub fn filled_blanks(&self) -> usize {
        self.typed.iter().filter(|text| !text.is_empty()).count()
    }

    pub fn is_begun(&self) -> bool {
        self.marked > 0 || self.filled_blanks() > 0 || !self.first_tries.is_empty()
    }
}

/// One student's work on one assignment. This is also what they hand in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StudentWork {
    /// The student's number, or their name if they gave no number. Their problems follow from this.
    pub student: String,
    /// The name that goes with a number.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The index of the task that the student is working on.
    pub task: usize,
    /// The assignment that was set.
    pub set: Assignment,
    /// The answers to each task, in order.
    pub answers: Vec<Answers>,
}

/// Work that has been marked all at once, with the score of each task.
#[derive(Clone)]
pub struct FinishedWork {
    pub work: StudentWork,
    pub scores: Vec<Score>,
}

impl StudentWork {
    pub fn new(set: Assignment, student: &str) -> Self {
        Self {
            student: student.trim().to_owned(),
            name: String::new(),
            task: 0,
            answers: vec![Answers::default(); set.tasks.len()],
            set,
        }
    }

    pub fn signature(&self) -> Student {
        Student::new(&self.student, &self.name)
    }

    pub fn is_valid(&self) -> bool {
        self.task < self.set.tasks.len() && self.answers.len() == self.set.tasks.len()
    }

    /// Whether the two are the same student's work on the same assignment.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.set == other.set && normalize_name(&self.student) == normalize_name(&other.student)
    }

    /// A text that two works share exactly when one [is the same as](Self::is_same_as) the other.
    pub fn identity(&self) -> String {
        format!("{:?} {}", self.set, normalize_name(&self.student))
    }

    /// Counts the marked stages of all tasks, which measures how far the student has got.
    pub fn stages_marked(&self) -> usize {
        self.answers.iter().fold(0, |sum, answers| sum.saturating_add(answers.marked))
    }

    pub fn tasks_done(&self) -> usize {
        self.answers.iter().filter(|answers| answers.score.is_some()).count()
    }

    pub fn tasks_begun(&self) -> usize {
        self.answers.iter().filter(|answers| answers.is_begun()).count()
    }

    /// Says how far the student has got, and nothing of how well.
    pub fn status(&self) -> Text {
        if self.is_withheld() {
            text!("withheld.begun", begun = self.tasks_begun(), tasks = self.answers.len())
        } else {
            text!("assignment.done", done = self.tasks_done(), tasks = self.answers.len())
        }
    }

    /// The mark out of 100, once every task is marked. Like the scores, it is only for display.
    pub fn total(&self) -> Option<f64> {
        let percents: Option<Vec<f64>> = self.answers.iter().map(Answers::percent).collect();
        Some(self.set.total(percents?))
    }

    /// Whether nothing may be said yet of what is right.
    pub fn is_withheld(&self) -> bool {
        self.set.withhold && self.tasks_done() < self.answers.len()
    }

    /// Whether it has been handed in for good, and its solutions have been shown.
    pub fn is_final(&self) -> bool {
        self.set.is_assigned() && self.set.withhold && !self.is_withheld()
    }

    /// Marks every task as it stands, after which no answer can be changed.
    pub async fn finish(mut self) -> Result<FinishedWork, Problem> {
        let mut scores = Vec::new();
        let mut generator = SheetGenerator::default();
        for task in 0..self.answers.len() {
            let sheet = self.set.sheet(&mut generator, task, &self.student, Language::ENGLISH).await?;
            let answers = &mut self.answers[task];
            // Code is slow to judge. This does it in slices, and the judge remembers its verdict.
            if let Some(judge) = sheet.code_judge() {
                judge.judge(answers.typed_in(0)).await;
            }
            answers.checksum.get_or_insert_with(|| sheet.checksum());
            scores.push(answers.mark_all(&sheet));
            pause().await;
        }
        Ok(FinishedWork { work: self, scores })
    }

    /// Fails if the answers to a task were given to another problem than `sheet`, and so cannot be marked by it.
    pub fn check_problem(&self, task: usize, sheet: &ExerciseSheet) -> Result<(), Text> {
        match self.answers[task].checksum {
            Some(checksum) if checksum != sheet.checksum() => Err(text!("assignment-other-problem", task = task + 1)),
            _ => Ok(()),
        }
    }

    pub fn share_string(&self) -> Result<String, Problem> {
        share_string::encode(SHARE_PREFIX, &toml::to_string(self).map_err(Problem::from_error)?)
    }

    /// Returns the text of a hand-in file: the name and the title for people to read, and then the share string.
    pub fn hand_in_text(&self) -> Result<String, Problem> {
        Ok(format!("{}\n{}\n\n{}\n", self.signature(), self.set.title, self.share_string()?))
    }

    pub(super) fn parse(source: &str) -> Result<Self, Problem> {
        let work: Self = toml_file::parse_as(source)?;
        work.set.clone().validated()?;
        if work.is_valid() { Ok(work) } else { Err(Problem::new(text!("problem-code-damaged"))) }
    }
}
