//! [`Task`]: one exercise or question of an assignment.

use crate::{
    base::{Conventions, Language, Problem, Text, files, limits, sliced_task::block_on, text},
    teaching::{
        exercise::{self, BlankKind, Difficulty, SheetGenerator, find_question},
        lesson::{self, CarriedStop, Lesson},
        working::Precision,
    },
};
use serde::{Deserialize, Serialize};
use std::{path::Path, sync::Arc};

/// One `[[task]]` of an assignment. It names either an exercise or a lesson's question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Task {
    pub exercise: Option<String>,
    /// The address of the stop that asks the question, as `ID:STOP` or `FOLDER:STOP`.
    pub question: Option<String>,
    pub level: Difficulty,
    /// If there is a seed, every student gets the same numbers.
    pub seed: Option<u64>,
    /// The vertices to use in place of a random polygon.
    pub polygon: Option<String>,
    /// See [`Task::weight`].
    pub weight: Option<f64>,
    /// The stop that asks the question, if it is a lecturer's own. `question` then only says where it came from.
    pub stop: Option<CarriedStop>,
}

fn no_question(address: &str) -> Problem {
    Problem::new(text!("assignment-no-question", found = address))
}

impl Task {
    /// Makes a task of a stop's question. One that is not built in is packed, so that the task needs nothing else.
    pub fn for_question(lesson: &Lesson, stop: usize) -> Result<Self, Problem> {
        if !lesson.has_assignable_question(stop) {
            return Err(no_question(&lesson.address(stop)));
        }
        let (lesson, stop) = lesson.origin(stop);
        if lesson.folder.is_none() {
            return Ok(Self { question: Some(lesson.address(stop)), ..Self::default() });
        }
        let carried = CarriedStop::pack(lesson, stop)?;
        require_markable(&*carried.lesson()?)?;
        // The folder's whole path would differ between computers, and is no business of the students'.
        Ok(Self { question: Some(format!("{}:{}", lesson.id, stop + 1)), stop: Some(carried), ..Self::default() })
    }

    /// How much the task counts in comparison with the others.
    pub fn weight(&self) -> f64 {
        self.weight.unwrap_or(1.0)
    }

    pub fn set_weight(&mut self, weight: f64) {
        self.weight = (weight != 1.0).then_some(weight);
    }

    /// Whether the two set the same problem, whatever they count for and wherever their question was found.
    pub fn asks_same_as(&self, other: &Self) -> bool {
        let is_same_question = self.stop == other.stop && (self.stop.is_some() || self.question == other.question);
        is_same_question
            && self.exercise == other.exercise
            && self.level == other.level
            && self.seed == other.seed
            && self.polygon == other.polygon
    }

    pub fn title(&self, language: Language) -> String {
        match &self.exercise {
            Some(id) => Text::named("exercise", id).localize(language),
            None => match self.find_question() {
                Ok((lesson, stop)) => lesson.stop_prose(stop, language).title.clone(),
                Err(_) => self.question.clone().unwrap_or_default(),
            },
        }
    }

    /// Returns the lesson and the stop that ask the task's question.
    pub fn find_question(&self) -> Result<(Arc<Lesson>, usize), Problem> {
        let address = self.question.as_deref().unwrap_or_default();
        let Some(carried) = &self.stop else {
            return find_question(address).map(|(lesson, stop)| (Arc::clone(lesson), stop));
        };
        let lesson = carried.lesson()?;
        if lesson.has_assignable_question(0) { Ok((lesson, 0)) } else { Err(no_question(address)) }
    }

    /// If the task names a question in a lecturer's own lesson, whose path starts at `folder`, takes that question in.
    pub(super) fn bring_question(&mut self, folder: &Path) -> Result<(), Problem> {
        let Some(address) = &self.question else { return Ok(()) };
        if self.stop.is_some() || find_question(address).is_ok() {
            return Ok(());
        }
        let shipped = lesson::find(address).filter(|it| it.as_ref().is_ok_and(|(lesson, _)| lesson.folder.is_none()));
        let found = shipped.or_else(|| lesson::find(&files::absolute(&folder.join(address)).to_string_lossy()));
        let (lesson, stop) =
            found.ok_or_else(|| Problem::new(text!("assignment-no-lesson", found = address.as_str())))??;
        let Self { question, stop, .. } = Self::for_question(&lesson, stop)?;
        self.question = question;
        self.stop = stop;
        Ok(())
    }

    pub(super) fn validate_weight(&self) -> Result<(), Problem> {
        if (0.0..=limits::TASK_WEIGHT).contains(&self.weight()) {
            Ok(())
        } else {
            Err(Problem::new(text!("assignment-weight", limit = limits::TASK_WEIGHT as u32)))
        }
    }

    /// Checks that the task names exactly one exercise or question, and that it exists. `index` is its place.
    pub(super) fn validate(&self, index: usize, conventions: Conventions) -> Result<(), Problem> {
        let at_key = |problem: Problem, key: &str| problem.at_key(format!("task.{index}{key}"));
        match (&self.exercise, &self.question) {
            (Some(id), None) if self.stop.is_none() => {
                let exercise = exercise::by_id(id).map_err(|problem| at_key(problem, ".exercise"))?;
                if let Some(vertices) = &self.polygon {
                    exercise.polygon_setup(vertices, conventions).map_err(|problem| at_key(problem, ".polygon"))?;
                }
                Ok(())
            }
            (None, Some(_)) => self.find_question().map(drop).map_err(|problem| at_key(problem, ".question")),
            _ => Err(at_key(Problem::new(text!("problem-one-of", keys = "exercise, question")), "")),
        }
    }
}

/// Fails if the answer to a lesson's first question can only be revealed, since no student could then earn its mark.
fn require_markable(lesson: &Lesson) -> Result<(), Problem> {
    let mut generator = SheetGenerator::default();
    let sheet = block_on(generator.question_sheet(lesson, 0, 0, Conventions::default(), Language::ENGLISH))?;
    let is_unmarkable = sheet
        .blanks
        .iter()
        .any(|blank| !blank.key.is_known() && matches!(blank.kind, BlankKind::Number(Precision::Exact)));
    if is_unmarkable { Err(Problem::new(text!("assignment-unmarkable"))) } else { Ok(()) }
}
