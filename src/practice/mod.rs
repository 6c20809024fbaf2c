//! Doing an algorithm by hand.
//!
//! An exercise draws a setup from a seed. Its [`script`] steps the engine through that setup, and takes cells out of
//! the real panels to make a [`Sheet`]: what it takes out is the key. The same script on a setup with a mistake
//! switched on gives the value that a student who slips that way would write.

mod blank;
mod dice;
mod exercises;
pub mod marking;
mod question;
mod run;
mod script;
mod sheet;
#[cfg(test)]
pub mod tests;
mod trial;

pub use blank::{Kind, Slip};
pub use exercises::{EXERCISES, Exercise};
pub use question::askable;
pub use run::Bench;
pub use sheet::{Card, Sheet, Stage};
pub use trial::{Failure, Trial};

use crate::lesson::Lesson;
use crate::{
    assignment::{Assignment, Task},
    base::{Conventions, Language, Problem, Text, files, text},
    catalog,
    setup::document,
};
use std::{path::Path, sync::Arc};

/// What an exercise's name starts with where a setup's could stand.
const SCHEME: &str = "exercise:";

pub fn exercise(id: &str) -> Result<&'static Exercise, Problem> {
    let unknown = || catalog::unknown(id, EXERCISES.iter().map(|exercise| exercise.id));
    EXERCISES.iter().find(|exercise| exercise.id == id).ok_or_else(unknown)
}

/// The exercises that a lesson of the course teaches.
pub fn of(lesson: &Lesson) -> impl Iterator<Item = &'static Exercise> {
    EXERCISES.iter().filter(|exercise| exercise.lesson == lesson.id && lesson.folder.is_none())
}

/// The assignment that `input` names: a file, a code, a link, or `exercise:ID[:SEED]`. `None` if it names none.
pub fn find(input: &str, conventions: Conventions) -> Option<Result<Assignment, Problem>> {
    if let Some(name) = input.strip_prefix(SCHEME) {
        let numbered = name.split_once(':').and_then(|(id, seed)| Some((id, seed.parse::<u32>().ok()?.into())));
        let (id, seed) = numbered.map_or((name, None), |(id, seed)| (id, Some(seed)));
        let task = Task { exercise: Some(id.to_owned()), seed, ..Task::default() };
        return Some(exercise(id).map(|_| Assignment::of(task, conventions)));
    }
    if let Some(decoded) = Assignment::decode(input) {
        return Some(decoded.and_then(checked));
    }
    let path = Path::new(input);
    let source = (files::extension(path) == "toml").then(|| document::read(path))?.ok()?;
    let read = Assignment::is_in(&source).then(|| Assignment::parse(&source).and_then(checked))?;
    Some(read.map_err(|problem| document::locate(problem, &source, &[""]).in_file(path)))
}

/// Holds each task to name one thing that can be set.
pub fn checked(assignment: Assignment) -> Result<Assignment, Problem> {
    for (i, task) in assignment.tasks.iter().enumerate() {
        let at = |key: &'static str| move |problem: Problem| problem.at_key(format!("task.{i}{key}"));
        match (&task.exercise, &task.question) {
            (Some(id), None) => {
                let exercise = exercise(id).map_err(at(".exercise"))?;
                let own = task.polygon.as_ref().map(|corners| exercise.on_polygon(corners, assignment.conventions));
                own.transpose().map_err(at(".polygon"))?;
            }
            (None, Some(address)) => _ = question::find(address).map_err(at(".question"))?,
            _ => return Err(at("")(Problem::new(text!("problem-one-of", keys = "exercise, question")))),
        }
    }
    Ok(assignment)
}

pub fn title(task: &Task, language: Language) -> String {
    let asked = task.question.as_ref().and_then(|address| question::find(address).ok());
    match (asked, &task.exercise) {
        (Some((lesson, stop)), _) => lesson.words(stop, language).title.clone(),
        (None, Some(id)) => Text::named("exercise", id).say(language),
        (None, None) => task.question.clone().unwrap_or_default(),
    }
}

impl Bench {
    /// One student's sheet for one task. Only a question's words depend on `language`.
    pub async fn sheet(
        &mut self,
        assignment: &Assignment,
        index: usize,
        student: &str,
        language: Language,
    ) -> Result<Arc<Sheet>, Problem> {
        let (task, seed, conventions) =
            (&assignment.tasks[index], assignment.seed(index, student), assignment.conventions);
        match &task.question {
            Some(address) => {
                let (lesson, stop) = question::find(address)?;
                self.question(lesson, stop, seed, conventions, language).await
            }
            None => exercise(task.exercise.as_deref().unwrap_or_default())?
                .sheet(self, task, seed, conventions)
                .map(Arc::new),
        }
    }
}
