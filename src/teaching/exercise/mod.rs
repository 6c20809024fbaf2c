//! Doing an algorithm by hand.
//!
//! An exercise draws a setup from a seed. Its [`script`] steps the engine through that setup, and takes cells out of
//! the real panels to make a [`Sheet`]: what it takes out is the key. The same script on a setup with a mistake
//! switched on gives the value that a student who slips that way would write.

mod blank;
mod code_judge;
mod engine_run;
mod lesson_question;
mod rng;
mod sheet;
mod sheet_builder;
#[cfg(test)]
pub mod tests;
mod topics;

pub use blank::{BlankKind, Slip};
pub use code_judge::{CodeJudge, FailedScene};
pub use engine_run::SheetGenerator;
pub use lesson_question::assignable_questions;
pub use sheet::{Card, ExerciseSheet, SheetStage};
pub use topics::{EXERCISES, Exercise};

use crate::{
    base::{Conventions, Language, Problem, Text, files, text},
    engine::{catalog, setup::dotted_keys},
    teaching::{
        assignment::{Assignment, Task},
        lesson::Lesson,
    },
};
use std::{path::Path, sync::Arc};

/// What an exercise's name starts with where a setup's could stand.
const SCHEME: &str = "exercise:";

pub fn by_id(id: &str) -> Result<&'static Exercise, Problem> {
    let unknown = || catalog::unknown_name(id, EXERCISES.iter().map(|exercise| exercise.id));
    EXERCISES.iter().find(|exercise| exercise.id == id).ok_or_else(unknown)
}

/// The exercises that a lesson of the course teaches.
pub fn taught_by(lesson: &Lesson) -> impl Iterator<Item = &'static Exercise> {
    EXERCISES.iter().filter(|exercise| exercise.lesson == lesson.id && lesson.folder.is_none())
}

/// The assignment that `input` names: a file, a code, a link, or `exercise:ID[:SEED]`. `None` if it names none.
pub fn find_assignment(input: &str, conventions: Conventions) -> Option<Result<Assignment, Problem>> {
    if let Some(name) = input.strip_prefix(SCHEME) {
        let numbered = name.split_once(':').and_then(|(id, seed)| Some((id, seed.parse::<u32>().ok()?.into())));
        let (id, seed) = numbered.map_or((name, None), |(id, seed)| (id, Some(seed)));
        let task = Task { exercise: Some(id.to_owned()), seed, ..Task::default() };
        return Some(by_id(id).map(|_| Assignment::free_practice(task, conventions)));
    }
    if let Some(decoded) = Assignment::from_share_string(input) {
        return Some(decoded.and_then(validate_tasks));
    }
    let path = Path::new(input);
    let source = (files::extension(path) == "toml").then(|| dotted_keys::read(path))?.ok()?;
    let read = Assignment::is_assignment_toml(&source).then(|| Assignment::parse(&source).and_then(validate_tasks))?;
    Some(read.map_err(|problem| dotted_keys::locate(problem, &source, &[""]).in_file(path)))
}

/// Holds each task to name one thing that can be set.
pub fn validate_tasks(assignment: Assignment) -> Result<Assignment, Problem> {
    for (i, task) in assignment.tasks.iter().enumerate() {
        let at = |key: &'static str| move |problem: Problem| problem.at_key(format!("task.{i}{key}"));
        match (&task.exercise, &task.question) {
            (Some(id), None) => {
                let exercise = by_id(id).map_err(at(".exercise"))?;
                let own = task.polygon.as_ref().map(|corners| exercise.polygon_setup(corners, assignment.conventions));
                own.transpose().map_err(at(".polygon"))?;
            }
            (None, Some(address)) => _ = lesson_question::find(address).map_err(at(".question"))?,
            _ => return Err(at("")(Problem::new(text!("problem-one-of", keys = "exercise, question")))),
        }
    }
    Ok(assignment)
}

pub fn task_title(task: &Task, language: Language) -> String {
    let asked = task.question.as_ref().and_then(|address| lesson_question::find(address).ok());
    match (asked, &task.exercise) {
        (Some((lesson, stop)), _) => lesson.stop_prose(stop, language).title.clone(),
        (None, Some(id)) => Text::named("exercise", id).localize(language),
        (None, None) => task.question.clone().unwrap_or_default(),
    }
}

impl SheetGenerator {
    /// One student's sheet for one task. Only a question's words depend on `language`.
    pub async fn sheet(
        &mut self,
        assignment: &Assignment,
        index: usize,
        student: &str,
        language: Language,
    ) -> Result<Arc<ExerciseSheet>, Problem> {
        let (task, seed, conventions) =
            (&assignment.tasks[index], assignment.seed(index, student), assignment.conventions);
        match &task.question {
            Some(address) => {
                let (lesson, stop) = lesson_question::find(address)?;
                self.question_sheet(lesson, stop, seed, conventions, language).await
            }
            None => {
                by_id(task.exercise.as_deref().unwrap_or_default())?.sheet(self, task, seed, conventions).map(Arc::new)
            }
        }
    }
}
