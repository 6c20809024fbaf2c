//! Assignments: the tasks that a lecturer sets, as a TOML file or a share string.
//!
//! Neither an assignment nor a hand-in holds an answer key. Each student's numbers follow from the assignment and the
//! student's number or name, so [`marking`] generates the same sheets again.

mod attendance;
mod class_file;
mod class_list;
mod collected;
mod exercise_address;
mod hand_in;
mod hand_in_files;
pub mod marking;
mod marks_table;
mod quiz;
pub mod review;
mod score;
mod student;
mod student_work;
mod task;
#[cfg(test)]
pub mod task_tests;
#[cfg(test)]
mod tests;

pub use class_file::{CLASS_TEXT_EXTENSIONS, WORKBOOK_EXTENSIONS, read_class_list};
pub use class_list::{check_printable, class_list_text, parse_class_list};
pub use collected::{CollectedHandIns, HandInList, StoredHandIn};
pub use hand_in::HandIn;
pub use hand_in_files::{ARCHIVE_EXTENSION, holds_hand_ins, read_hand_ins};
pub use quiz::{PrintedNumbers, Quiz};
pub use score::{BlankResult, Credit, Score, blank_results};
pub use student::Student;
pub use student_work::{Answers, FinishedWork, HAND_IN_EXTENSION, StudentWork};
pub use task::Task;

use super::{
    exercise::{self, ExerciseSheet, SheetGenerator},
    normalize_name::normalize_name,
};
use crate::{
    base::{Conventions, Language, Problem, Reader, Text, files, limits, number, share_string, text, toml_file},
    engine::setup::FORMAT,
};
use serde::{Deserialize, Serialize};
use std::{path::Path, sync::Arc};

const SHARE_PREFIX: &str = "pixelstep-set1~";
/// An input that starts with this names an exercise.
pub const EXERCISE_SCHEME: &str = "exercise:";

/// The contents of an assignment's file. One with no title asks for no name and is not handed in. It is a mock paper if
/// it withholds its answers, and otherwise free practice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assignment {
    pub format: u32,
    #[serde(rename = "assignment")]
    pub title: String,
    /// Whether there are no checks, hints or answers until the work is handed in.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub withhold: bool,
    pub conventions: Conventions,
    #[serde(rename = "task")]
    pub tasks: Vec<Task>,
}

impl Default for Assignment {
    fn default() -> Self {
        Self {
            format: FORMAT,
            title: String::new(),
            withhold: false,
            conventions: Conventions::default(),
            tasks: Vec::new(),
        }
    }
}

impl Assignment {
    pub fn free_practice(task: Task, conventions: Conventions) -> Self {
        Self { conventions, tasks: vec![task], ..Self::default() }
    }

    /// A paper that is marked only at its end, and is handed to nobody. Each task needs a seed.
    pub fn mock_paper(tasks: Vec<Task>, conventions: Conventions) -> Self {
        Self { withhold: true, conventions, tasks, ..Self::default() }
    }

    /// Whether a lecturer set this.
    pub fn is_assigned(&self) -> bool {
        !self.title.is_empty()
    }

    pub fn is_mock_paper(&self) -> bool {
        !self.is_assigned() && self.withhold
    }

    pub fn is_free_practice(&self) -> bool {
        !self.is_assigned() && !self.withhold
    }

    /// The title, or for one that has none the name of its kind.
    pub fn display_title(&self, language: Language) -> String {
        if self.is_assigned() {
            self.title.clone()
        } else if self.is_mock_paper() {
            text!("revision-paper").localize(language)
        } else {
            text!("practice").localize(language)
        }
    }

    /// Whether the two differ in nothing but their weights, which a lecturer may change after handing it out.
    pub fn asks_same_as(&self, other: &Self) -> bool {
        self.title == other.title
            && self.withhold == other.withhold
            && self.conventions == other.conventions
            && self.tasks.len() == other.tasks.len()
            && self.tasks.iter().zip(&other.tasks).all(|(ours, theirs)| ours.asks_same_as(theirs))
    }

    /// Whether some tasks count for more than others.
    pub fn is_weighted(&self) -> bool {
        self.tasks.iter().any(|task| task.weight() != self.tasks[0].weight())
    }

    fn total_weight(&self) -> f64 {
        self.tasks.iter().map(Task::weight).sum()
    }

    /// The points that a task is worth, out of 100.
    pub fn share(&self, task: usize) -> f64 {
        100.0 * self.tasks[task].weight() / self.total_weight()
    }

    /// Says what a task is worth.
    pub fn points(&self, task: usize) -> Text {
        text!("assignment.points", points = number::trimmed(self.share(task), 1))
    }

    /// Works out a student's mark out of 100 from their percentage in each task.
    pub fn total(&self, percents: impl IntoIterator<Item = f64>) -> f64 {
        let weighted = self.tasks.iter().zip(percents).map(|(task, percent)| task.weight() * percent);
        weighted.sum::<f64>() / self.total_weight()
    }

    pub fn numbered_title(&self, task: usize, language: Language) -> String {
        format!("{}. {}", task + 1, self.tasks[task].title(language))
    }

    /// A task's number and title, and what it is worth unless all are worth the same.
    pub fn task_heading(&self, task: usize, language: Language) -> String {
        let title = self.numbered_title(task, language);
        if self.is_weighted() {
            text!("assignment.heading", title = title, points = self.points(task)).localize(language)
        } else {
            title
        }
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
        let assignment = Self::parse(&source)
            .and_then(|it| it.bring_questions(files::folder_of(path)))
            .and_then(Self::validate_tasks);
        Some(assignment.map_err(|problem| match problem.file {
            Some(_) => problem,
            None => toml_file::locate(problem, &source, &[""]).in_file(path),
        }))
    }

    /// Takes in the questions of a lecturer's own lessons that a file in `folder` names.
    fn bring_questions(mut self, folder: &Path) -> Result<Self, Problem> {
        for (index, task) in self.tasks.iter_mut().enumerate() {
            // A fault in the lesson's own files is reported at its place there.
            let locate = |problem: Problem| match problem.file {
                Some(_) => problem,
                None => problem.at_key(format!("task.{index}.question")),
            };
            task.bring_question(folder).map_err(locate)?;
        }
        Ok(self)
    }

    /// Whether some TOML is meant as an assignment, and not as a setup.
    pub fn is_assignment_toml(source: &str) -> bool {
        toml_file::parse(source).is_ok_and(|table| table.contains_key("assignment") || table.contains_key("task"))
    }

    pub fn parse(source: &str) -> Result<Self, Problem> {
        let assignment = toml_file::parse_as(source).and_then(Self::validated);
        assignment.map_err(|problem| toml_file::locate(problem, source, &[""]))
    }

    /// Checks the format, the title, the number of tasks and their weights, which an assignment needs in order to be handed out.
    pub fn validated(self) -> Result<Self, Problem> {
        let error = |key: &str, cause: Text| Err(Problem::new(cause).at_key(key));
        if self.format != FORMAT {
            return error("format", text!("problem-format", found = self.format, known = FORMAT));
        }
        let is_drawn_mock_paper = self.is_mock_paper() && self.tasks.iter().all(|task| task.seed.is_some());
        if self.title.trim().is_empty() && !is_drawn_mock_paper {
            return error("assignment", text!("assignment-untitled"));
        }
        if self.tasks.is_empty() {
            return error("task", text!("assignment-empty"));
        }
        if self.tasks.len() > limits::TASKS {
            return error("task", text!("problem-too-many", limit = limits::TASKS));
        }
        for (index, task) in self.tasks.iter().enumerate() {
            task.validate_weight().map_err(|problem| problem.at_key(format!("task.{index}.weight")))?;
        }
        if self.total_weight() == 0.0 {
            return error("task.0.weight", text!("assignment-weightless"));
        }
        Ok(self)
    }

    /// Checks that each task names exactly one exercise or question, and that it exists.
    pub fn validate_tasks(self) -> Result<Self, Problem> {
        for (index, task) in self.tasks.iter().enumerate() {
            task.validate(index, self.conventions)?;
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
            [task] if self.is_free_practice() => Ok(format!("{EXERCISE_SCHEME}{}", exercise_address::format(task))),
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
        if task.question.is_some() {
            let (lesson, stop) = task.find_question()?;
            // A carried stop may come from a stranger, so none of its variants may read this computer's files.
            if task.stop.is_some() {
                lesson.require_no_files(stop, seed)?;
            }
            return generator.question_sheet(&lesson, stop, seed, self.conventions, reader).await;
        }
        let exercise = exercise::by_id(task.exercise.as_deref().unwrap_or_default())?;
        let sheet = match &task.polygon {
            Some(vertices) => exercise.polygon_sheet(generator, vertices, task.level, seed, self.conventions)?,
            None => exercise.sheet(generator, task.level, seed, self.conventions)?,
        };
        Ok(Arc::new(sheet))
    }
}
