//! A quiz has the tasks of an assignment, with other numbers than each student had in the homework.

use super::Assignment;
use crate::{
    base::{Language, Problem, sliced_task::pause},
    teaching::exercise::{ExerciseSheet, SheetGenerator},
};
use std::{collections::BTreeSet, sync::Arc};

/// A question with only two variants repeats itself this many times for one student in 16 million.
const MAX_DRAWS: u32 = 24;

/// Which numbers an assignment is printed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrintedNumbers {
    /// Those that each student gets on the screen.
    Homework,
    Quiz,
}

/// Draws the problems of an assignment's quiz. They follow from the homework's seeds, so they can be drawn again.
pub struct Quiz<'a> {
    homework: &'a Assignment,
    /// A copy of the homework, whose seeds are replaced at each draw.
    reseeded: Assignment,
    /// The tasks that have turned out to have no other numbers, such as a lecturer's own polygon.
    pub fixed_tasks: BTreeSet<usize>,
}

fn is_same_problem(a: &ExerciseSheet, b: &ExerciseSheet) -> bool {
    a.statement == b.statement
        && a.instructions() == b.instructions()
        && a.blanks.iter().map(|blank| &blank.key).eq(b.blanks.iter().map(|blank| &blank.key))
}

impl<'a> Quiz<'a> {
    pub fn new(homework: &'a Assignment) -> Self {
        Self { homework, reseeded: homework.clone(), fixed_tasks: BTreeSet::new() }
    }

    /// Generates one student's sheet for one task, drawing again for as long as it repeats their homework.
    pub async fn sheet(
        &mut self,
        generator: &mut SheetGenerator,
        task: usize,
        student: &str,
        language: Language,
    ) -> Result<Arc<ExerciseSheet>, Problem> {
        let known = self.homework.sheet(generator, task, student, language).await?;
        if self.fixed_tasks.contains(&task) {
            return Ok(known);
        }
        for draw in 0..MAX_DRAWS {
            pause().await;
            let identity = format!("quiz\n{draw}\n{}", self.homework.seed(task, student));
            self.reseeded.tasks[task].seed = Some(crc32fast::hash(identity.as_bytes()).into());
            let sheet = self.reseeded.sheet(generator, task, student, language).await?;
            if !is_same_problem(&sheet, &known) {
                return Ok(sheet);
            }
        }
        self.fixed_tasks.insert(task);
        Ok(known)
    }
}
