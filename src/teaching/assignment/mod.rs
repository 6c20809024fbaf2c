//! Assignments: the tasks that a lecturer sets, as a TOML file or a share string.
//!
//! Neither an assignment nor a hand-in holds an answer key. Each student's numbers follow from the assignment and the
//! student's number or name, so [`marking`] generates the same sheets again.

mod attendance;
mod class_list;
mod collected;
mod exercise_address;
mod hand_in;
mod hand_in_files;
pub mod marking;
mod score;
mod student;
mod student_work;
#[cfg(test)]
mod tests;

pub use class_list::{parse_class_list, read_class_list};
pub use collected::{CollectedHandIns, HandInList, StoredHandIn};
pub use hand_in::HandIn;
pub use hand_in_files::{ARCHIVE_EXTENSION, holds_hand_ins, read_hand_ins};
pub use score::{BlankResult, Credit, Score, blank_results};
pub use student::Student;
pub use student_work::{Answers, HAND_IN_EXTENSION, StudentWork};

use super::{
    exercise::{self, Difficulty, ExerciseSheet, SheetGenerator, find_question},
    normalize_name::normalize_name,
};
use crate::{
    base::{Conventions, Language, Problem, Reader, Text, files, limits, share_string, text, toml_file},
    engine::setup::FORMAT,
};
use serde::{Deserialize, Serialize};
use std::{path::Path, sync::Arc};

const SHARE_PREFIX: &str = "pixelstep-set1~";
/// An input that starts with this names an exercise.
pub const EXERCISE_SCHEME: &str = "exercise:";

/// One `[[task]]` of an assignment. It names either an exercise or a lesson's question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Task {
    pub exercise: Option<String>,
    /// The address of the stop that asks the question, as `ID:STOP`.
    pub question: Option<String>,
    pub level: Difficulty,
    /// If there is a seed, every student gets the same numbers.
    pub seed: Option<u64>,
    /// The vertices to use in place of a random polygon.
    pub polygon: Option<String>,
}

impl Task {
    pub fn title(&self, language: Language) -> String {
        let stop = self.question.as_ref().and_then(|address| find_question(address).ok());
        match (stop, &self.exercise) {
            (Some((lesson, stop)), _) => lesson.stop_prose(stop, language).title.clone(),
            (None, Some(id)) => Text::named("exercise", id).localize(language),
            (None, None) => self.question.clone().unwrap_or_default(),
        }
    }
}

/// The contents of an assignment's file. One with no title is free practice: it asks for no name and is not handed in.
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

impl Assignment {
    pub fn free_practice(task: Task, conventions: Conventions) -> Self {
        Self { conventions, tasks: vec![task], ..Self::default() }
    }

    /// Whether a lecturer set this, as opposed to its being free practice.
    pub fn is_assigned(&self) -> bool {
        !self.title.is_empty()
    }

    /// Returns the same exercises, levels and polygons, with no particular numbers.
    #[must_use]
    pub fn without_seeds(&self) -> Self {
        let tasks = self.tasks.iter().map(|task| Task { seed: None, ..task.clone() }).collect();
        Self { tasks, ..self.clone() }
    }

    /// Loads the assignment that `input` names: a file, a share string, a link, or `exercise:ID…`.
    /// Returns `None` if `input` names something else.
    pub fn find(input: &str, conventions: Conventions) -> Option<Result<Self, Problem>> {
        if let Some(name) = input.strip_prefix(EXERCISE_SCHEME) {
            return Some(exercise_address::parse(name, conventions).map(|task| Self::free_practice(task, conventions)));
        }
        if let Some(decoded) = Self::from_share_string(input) {
            return Some(decoded.and_then(Self::validate_tasks));
        }
        let path = Path::new(input);
        if files::extension(path) != "toml" {
            return None;
        }
        let source = toml_file::read(path).ok()?;
        if !Self::is_assignment_toml(&source) {
            return None;
        }
        let assignment = Self::parse(&source).and_then(Self::validate_tasks);
        Some(assignment.map_err(|problem| toml_file::locate(problem, &source, &[""]).in_file(path)))
    }

    /// Whether some TOML is meant as an assignment, and not as a setup.
    pub fn is_assignment_toml(source: &str) -> bool {
        toml_file::parse(source).is_ok_and(|table| table.contains_key("assignment") || table.contains_key("task"))
    }

    pub fn parse(source: &str) -> Result<Self, Problem> {
        let assignment = toml_file::parse_as(source).and_then(Self::validated);
        assignment.map_err(|problem| toml_file::locate(problem, source, &[""]))
    }

    /// Checks the format, the title and the number of tasks, which an assignment needs in order to be handed out.
    pub fn validated(self) -> Result<Self, Problem> {
        let error = |key: &str, cause: Text| Err(Problem::new(cause).at_key(key));
        if self.format != FORMAT {
            return error("format", text!("problem-format", found = self.format, known = FORMAT));
        }
        if self.title.trim().is_empty() {
            return error("assignment", text!("assignment-untitled"));
        }
        if self.tasks.is_empty() {
            return error("task", text!("assignment-empty"));
        }
        if self.tasks.len() > limits::TASKS {
            return error("task", text!("problem-too-many", limit = limits::TASKS));
        }
        Ok(self)
    }

    /// Checks that each task names exactly one exercise or question, and that it exists.
    pub fn validate_tasks(self) -> Result<Self, Problem> {
        for (index, task) in self.tasks.iter().enumerate() {
            let at_key = |problem: Problem, key: &str| problem.at_key(format!("task.{index}{key}"));
            match (&task.exercise, &task.question) {
                (Some(id), None) => {
                    let exercise = exercise::by_id(id).map_err(|problem| at_key(problem, ".exercise"))?;
                    if let Some(vertices) = &task.polygon {
                        exercise
                            .polygon_setup(vertices, self.conventions)
                            .map_err(|problem| at_key(problem, ".polygon"))?;
                    }
                }
                (None, Some(address)) => {
                    find_question(address).map_err(|problem| at_key(problem, ".question"))?;
                }
                _ => return Err(at_key(Problem::new(text!("problem-one-of", keys = "exercise, question")), "")),
            }
        }
        Ok(self)
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }

    pub fn share_string(&self) -> Result<String, Problem> {
        share_string::encode(SHARE_PREFIX, &self.to_text())
    }

    /// Returns the text by which [`Self::find`] opens this again: an assignment's share string, or for free practice
    /// `exercise:ID[:SEED[:LEVEL[:VERTICES]]]`.
    pub fn address(&self) -> Result<String, Problem> {
        match self.tasks.as_slice() {
            [task] if !self.is_assigned() => Ok(format!("{EXERCISE_SCHEME}{}", exercise_address::format(task))),
            _ => self.share_string(),
        }
    }

    /// Decodes the first assignment in some pasted text, or returns `None` if there is none.
    pub fn from_share_string(pasted: &str) -> Option<Result<Self, Problem>> {
        let source = share_string::decode_all(SHARE_PREFIX, pasted).into_iter().next()?;
        Some(source.and_then(|source| Self::parse(&source)))
    }

    /// Returns the seed of one student's numbers for one task.
    pub fn seed(&self, task: usize, student: &str) -> u64 {
        let identity = format!("{}\n{task}\n{}", self.title.trim(), normalize_name(student));
        self.tasks[task].seed.unwrap_or_else(|| crc32fast::hash(identity.as_bytes()).into())
    }

    /// Generates one student's sheet for one task. Only the sheet of a lesson's question depends on `reader`.
    pub async fn sheet(
        &self,
        generator: &mut SheetGenerator,
        index: usize,
        student: &str,
        reader: impl Into<Reader>,
    ) -> Result<Arc<ExerciseSheet>, Problem> {
        let task = &self.tasks[index];
        let seed = self.seed(index, student);
        if let Some(address) = &task.question {
            let (lesson, stop) = find_question(address)?;
            return generator.question_sheet(lesson, stop, seed, self.conventions, reader).await;
        }
        let exercise = exercise::by_id(task.exercise.as_deref().unwrap_or_default())?;
        let sheet = match &task.polygon {
            Some(vertices) => exercise.polygon_sheet(generator, vertices, task.level, seed, self.conventions)?,
            None => exercise.sheet(generator, task.level, seed, self.conventions)?,
        };
        Ok(Arc::new(sheet))
    }
}
