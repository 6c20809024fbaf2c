//! What a lecturer sets, and what a student has done of it: as files, and as codes.
//!
//! Neither holds a key. A student's numbers follow from the assignment and their name, so marking works them out again.

pub mod marking;

use crate::{
    base::{Conventions, Problem, limits, share_string, text},
    engine::setup::{FORMAT, dotted_keys},
};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

const ASSIGNMENT_PREFIX: &str = "pixelstep-set1~";
const HAND_IN_PREFIX: &str = "pixelstep-done1~";
/// The extension of a hand-in's file.
pub const HAND_IN_EXTENSION: &str = "handin";

/// How hard an exercise is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    #[default]
    Easy,
    Hard,
}

/// `[[task]]`: an exercise, or a lesson's question as `ID:STOP`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Task {
    pub exercise: Option<String>,
    pub question: Option<String>,
    pub level: Difficulty,
    /// Gives everyone the same numbers.
    pub seed: Option<u64>,
    /// Corners to use in place of a random polygon's.
    pub polygon: Option<String>,
}

/// An assignment's file. One with no title is free practice, which asks for no name and is not handed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assignment {
    pub format: u32,
    #[serde(rename = "assignment")]
    pub title: String,
    pub conventions: Conventions,
    #[serde(rename = "task")]
    pub tasks: Vec<Task>,
}

impl Default for Assignment {
    fn default() -> Self {
        Self { format: FORMAT, title: String::new(), conventions: Conventions::default(), tasks: Vec::new() }
    }
}

/// A name as it is compared: however it was spaced, and on whichever keyboard.
pub fn normalize_name(name: &str) -> String {
    name.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

/// The names of a class list, one on each line. Where a line has several cells, they are one name.
pub fn parse_class_list(list: &str) -> Result<Vec<String>, Problem> {
    let name = |line: &str| {
        Vec::from_iter(line.split([',', '，', ';', '"', '\u{feff}']).flat_map(str::split_whitespace)).join(" ")
    };
    let names: Vec<String> = list.split(['\n', '\r']).map(name).filter(|name| !name.is_empty()).collect();
    match names.len() {
        0 => Err(Problem::new(text!("class-empty"))),
        count if count > limits::CLASS_SIZE => Err(Problem::new(text!("class-too-long", limit = limits::CLASS_SIZE))),
        _ => Ok(names),
    }
}

impl Assignment {
    /// Free practice of one task.
    pub fn free_practice(task: Task, conventions: Conventions) -> Self {
        Self { conventions, tasks: vec![task], ..Self::default() }
    }

    pub fn is_assigned(&self) -> bool {
        !self.title.is_empty()
    }

    /// Whether some TOML is meant as an assignment, and not as a setup.
    pub fn is_assignment_toml(source: &str) -> bool {
        dotted_keys::parse(source).is_ok_and(|table| table.contains_key("assignment") || table.contains_key("task"))
    }

    pub fn parse(source: &str) -> Result<Self, Problem> {
        let read = dotted_keys::parse(source).and_then(dotted_keys::deserialize).and_then(Self::validated);
        read.map_err(|problem| dotted_keys::locate(problem, source, &[""]))
    }

    /// Holds it to be one that can be handed out.
    pub fn validated(self) -> Result<Self, Problem> {
        let (key, cause) = match self.tasks.len() {
            _ if self.format != FORMAT => ("format", text!("problem-format", found = self.format, known = FORMAT)),
            _ if self.title.trim().is_empty() => ("assignment", text!("assignment-untitled")),
            0 => ("task", text!("assignment-empty")),
            count if count > limits::TASKS => ("task", text!("problem-too-many", limit = limits::TASKS)),
            _ => return Ok(self),
        };
        Err(Problem::new(cause).at_key(key))
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }

    pub fn share_string(&self) -> Result<String, Problem> {
        share_string::encode(ASSIGNMENT_PREFIX, &self.to_text())
    }

    /// The assignment in a code or link; `None` if `pasted` holds neither.
    pub fn from_share_string(pasted: &str) -> Option<Result<Self, Problem>> {
        Some(
            share_string::decode_all(ASSIGNMENT_PREFIX, pasted)
                .into_iter()
                .next()?
                .and_then(|source| Self::parse(&source)),
        )
    }

    /// What one student's numbers for one task come from.
    pub fn seed(&self, task: usize, student: &str) -> u64 {
        let own = format!("{}\n{task}\n{}", self.title.trim(), normalize_name(student));
        self.tasks[task].seed.unwrap_or_else(|| crc32fast::hash(own.as_bytes()).into())
    }
}

/// What a student has done of one task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    /// For each blank in turn, as it was typed.
    pub typed: Vec<String>,
    /// The stages that have been marked, and so cannot be changed.
    pub marked: usize,
    /// Once all are: the blanks that were right, and all of them. It is only shown; marking counts again.
    pub score: Option<[usize; 2]>,
}

impl Answers {
    pub fn typed_in(&self, blank: usize) -> &str {
        self.typed.get(blank).map_or("", String::as_str)
    }
}

/// One student's work on one assignment. This is also what they hand in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StudentWork {
    pub student: String,
    /// The task in hand.
    pub task: usize,
    pub set: Assignment,
    /// One for each task.
    pub answers: Vec<Answers>,
}

impl StudentWork {
    pub fn new(set: Assignment, student: &str) -> Self {
        Self { student: student.trim().to_owned(), task: 0, answers: vec![Answers::default(); set.tasks.len()], set }
    }

    pub fn is_valid(&self) -> bool {
        self.task < self.set.tasks.len() && self.answers.len() == self.set.tasks.len()
    }

    /// Whether the two are the same student's work on the same numbers.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.set == other.set && normalize_name(&self.student) == normalize_name(&other.student)
    }

    /// How far it has got.
    pub fn stages_marked(&self) -> usize {
        self.answers.iter().fold(0, |sum, answers| sum.saturating_add(answers.marked))
    }

    pub fn tasks_done(&self) -> usize {
        self.answers.iter().filter(|answers| answers.score.is_some()).count()
    }

    pub fn share_string(&self) -> Result<String, Problem> {
        share_string::encode(HAND_IN_PREFIX, &toml::to_string(self).map_err(Problem::from_error)?)
    }

    /// The text of its file: whose it is, for people, and then the code.
    pub fn hand_in_text(&self) -> Result<String, Problem> {
        Ok(format!("{}\n{}\n\n{}\n", self.student, self.set.title, self.share_string()?))
    }

    /// Each hand-in that some text holds.
    pub fn from_share_strings(pasted: &str) -> Vec<Result<Self, Problem>> {
        let read = |source: Result<String, Problem>| {
            let work: Self = dotted_keys::parse(&source?).and_then(dotted_keys::deserialize)?;
            work.set.clone().validated()?;
            if work.is_valid() { Ok(work) } else { Err(Problem::new(text!("problem-code-damaged"))) }
        };
        share_string::decode_all(HAND_IN_PREFIX, pasted).into_iter().map(read).collect()
    }
}
