//! Exercises, in which a student works an algorithm by hand or writes a part of it in GLSL.
//!
//! An exercise draws a random setup from a seed. Its *script* steps the engine through that setup, and takes cells out
//! of the real panels to make an [`ExerciseSheet`]. The empty cells are the *blanks*, and the values taken out are their
//! *keys*.
//!
//! A *slip* is a known way to get a wrong answer. Its value is found either by running the script again on a changed
//! setup, such as one with a mistake switched on, or from a formula that the script gives.

mod all_at_once;
mod blank;
mod checksum;
mod code_judge;
mod engine_run;
mod exam;
mod lesson_question;
mod likely_causes;
mod rng;
mod sheet;
mod sheet_builder;
mod sheet_tables;
mod slip;
#[cfg(test)]
pub mod tests;
mod topics;
mod verdict;

pub use all_at_once::LaidOutSheet;
pub use blank::BlankKind;
pub use code_judge::{CodeJudge, FailedScene};
pub use engine_run::SheetGenerator;
pub use lesson_question::{assignable_questions, find_question};
pub use sheet::{Card, ExerciseSheet, SheetStage};
pub use sheet_tables::AnswerTable;
pub use slip::Slip;
pub use topics::{EXERCISES, Exercise};
pub use verdict::{Carried, Verdict};

use crate::{
    base::{MessageId, Problem, id},
    engine::catalog,
    teaching::lesson::{Lesson, course},
};
use serde::{Deserialize, Serialize};

/// How hard an exercise is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    /// Simple numbers, with the formulas and the steps given
    #[default]
    Easy,
    /// Harder numbers, with no formulas
    Hard,
    /// The hard problem, with only its final results asked for
    Exam,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Hard, Self::Exam];

    /// Whether the level has the harder numbers.
    pub fn is_hard(self) -> bool {
        self != Self::Easy
    }

    /// The level's name in an address.
    pub fn id(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Hard => "hard",
            Self::Exam => "exam",
        }
    }

    pub fn label(self) -> MessageId {
        match self {
            Self::Easy => id!("practice.easy"),
            Self::Hard => id!("practice.hard"),
            Self::Exam => id!("practice.exam"),
        }
    }
}

pub fn by_id(id: &str) -> Result<&'static Exercise, Problem> {
    let unknown = || catalog::unknown_name(id, EXERCISES.iter().map(|exercise| exercise.id));
    EXERCISES.iter().find(|exercise| exercise.id == id).ok_or_else(unknown)
}

/// Lists all the exercises in the order of the lessons that teach them.
pub fn in_course_order() -> impl Iterator<Item = &'static Exercise> {
    course().iter().flat_map(|lesson| taught_by(lesson))
}

/// Returns the exercises that go with a built-in lesson.
pub fn taught_by(lesson: &Lesson) -> impl Iterator<Item = &'static Exercise> {
    EXERCISES.iter().filter(|exercise| exercise.lesson == lesson.id && lesson.folder.is_none())
}
