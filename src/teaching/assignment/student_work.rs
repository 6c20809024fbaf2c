//! A student's answers to an assignment, and their encoding as a hand-in.

use super::Assignment;
use crate::{
    base::{Problem, share_string, text, toml_file},
    teaching::normalize_name::normalize_name,
};
use serde::{Deserialize, Serialize};

const SHARE_PREFIX: &str = "pixelstep-done1~";
pub const HAND_IN_EXTENSION: &str = "handin";

/// A student's answers to one task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    /// The text typed into each blank, in order.
    pub typed: Vec<String>,
    /// The number of stages that have been marked, and so can no longer be changed.
    pub marked: usize,
    /// The numbers of right blanks and of all blanks, once every stage is marked. This is only for display: a lecturer's
    /// marking does not trust it, and counts again.
    pub score: Option<[usize; 2]>,
}

impl Answers {
    pub fn typed_in(&self, blank: usize) -> &str {
        self.typed.get(blank).map_or("", String::as_str)
    }

    pub fn filled_blanks(&self) -> usize {
        self.typed.iter().filter(|text| !text.is_empty()).count()
    }

    pub fn is_begun(&self) -> bool {
        self.marked > 0 || self.filled_blanks() > 0
    }
}

/// One student's work on one assignment. This is also what they hand in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StudentWork {
    pub student: String,
    /// The index of the task that the student is working on.
    pub task: usize,
    /// The assignment that was set.
    pub set: Assignment,
    /// The answers to each task, in order.
    pub answers: Vec<Answers>,
}

impl StudentWork {
    pub fn new(set: Assignment, student: &str) -> Self {
        Self { student: student.trim().to_owned(), task: 0, answers: vec![Answers::default(); set.tasks.len()], set }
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

    pub fn share_string(&self) -> Result<String, Problem> {
        share_string::encode(SHARE_PREFIX, &toml::to_string(self).map_err(Problem::from_error)?)
    }

    /// Returns the text of a hand-in file: the name and the title for people to read, and then the share string.
    pub fn hand_in_text(&self) -> Result<String, Problem> {
        Ok(format!("{}\n{}\n\n{}\n", self.student, self.set.title, self.share_string()?))
    }

    /// Decodes every hand-in in some pasted text.
    pub fn from_share_strings(pasted: &str) -> Vec<Result<Self, Problem>> {
        share_string::decode_all(SHARE_PREFIX, pasted).into_iter().map(|source| Self::parse(&source?)).collect()
    }

    fn parse(source: &str) -> Result<Self, Problem> {
        let work: Self = toml_file::parse_as(source)?;
        work.set.clone().validated()?;
        if work.is_valid() { Ok(work) } else { Err(Problem::new(text!("problem-code-damaged"))) }
    }
}
