//! The text `ID[:SEED[:LEVEL[:VERTICES]]]`, which names one problem of an exercise in a link or on the command line.

use super::Task;
use crate::{
    base::{Conventions, Problem},
    teaching::exercise::{self, Difficulty},
};

pub fn parse(name: &str, conventions: Conventions) -> Result<Task, Problem> {
    // A name that cannot be split is reported whole, as an unknown exercise.
    let task = split(name).unwrap_or_else(|| Task { exercise: Some(name.to_owned()), ..Task::default() });
    let exercise = exercise::by_id(task.exercise.as_deref().unwrap_or_default())?;
    if let Some(vertices) = &task.polygon {
        exercise.polygon_setup(vertices, conventions)?;
    }
    Ok(task)
}

fn split(name: &str) -> Option<Task> {
    let mut parts = name.splitn(4, ':');
    let exercise = parts.next().map(str::to_owned);
    let seed = parts.next().map(str::parse::<u32>).transpose().ok()?.map(u64::from);
    let level = match parts.next() {
        Some(name) => Difficulty::ALL.into_iter().find(|level| level.id() == name)?,
        None => Difficulty::Easy,
    };
    Some(Task { exercise, seed, level, polygon: parts.next().map(str::to_owned), ..Task::default() })
}

pub fn format(task: &Task) -> String {
    let id = task.exercise.as_deref().unwrap_or_default();
    let Some(seed) = task.seed else { return id.to_owned() };
    let level = task.level.id();
    match &task.polygon {
        Some(vertices) => format!("{id}:{seed}:{level}:{vertices}"),
        None if task.level.is_hard() => format!("{id}:{seed}:{level}"),
        None => format!("{id}:{seed}"),
    }
}
