//! The stops of a course that have no words of their own: built-in stops, and exercises.

use super::{Lesson, StopPlan, course, markdown_parser::StopProse};
use crate::base::{Language, MessageId, Problem, Text, text};
use std::sync::Arc;

impl StopPlan {
    /// Fills in what `from` or `exercise` stands for.
    pub fn resolve_references(&mut self) -> Result<(), Problem> {
        let is_bare = self.setup.is_empty() && self.controls.is_empty() && self.question.is_none();
        let kinds = [self.from.is_some(), self.exercise.is_some(), self.page, !is_bare];
        if kinds.into_iter().filter(|&is| is).count() > 1 {
            return Err(Problem::new(text!("problem-one-of", keys = "from, exercise, page, setup")));
        }
        if let Some(address) = self.from.clone() {
            let mut stops =
                course().iter().flat_map(|lesson| (0..lesson.stops().len()).map(move |stop| (lesson, stop)));
            let unknown = || Problem::new(text!("problem-not-built-in", name = address.as_str()));
            let (lesson, stop) = stops.find(|(lesson, stop)| lesson.address(*stop) == address).ok_or_else(unknown)?;
            let theirs = lesson.stops()[stop].clone();
            *self = Self {
                from: Some(address),
                notes: std::mem::take(&mut self.notes),
                beats: self.beats.take().or(theirs.beats),
                origin: Some((Arc::clone(lesson), stop)),
                borrowed_prose: Language::ALL
                    .map(|language| (language, lesson.stop_prose(stop, language).clone()))
                    .into(),
                ..theirs
            };
        } else if let Some(id) = &self.exercise {
            let unknown = || Problem::new(text!("problem-not-built-in", name = id.as_str()));
            let title = Text::from(MessageId::find(&["exercise-", id]).ok_or_else(unknown)?);
            self.borrowed_prose = Language::ALL
                .map(|language| (language, StopProse { title: title.localize(language), ..StopProse::default() }))
                .into();
            self.page = true;
        }
        Ok(())
    }
}

impl Lesson {
    /// The lesson that a stop is written in, and its place there.
    pub fn origin(&self, stop: usize) -> (&Self, usize) {
        self.stops()[stop].origin.as_ref().map_or((self, stop), |(lesson, stop)| (lesson, *stop))
    }

    pub fn origin_lesson(&self, stop: usize) -> &Self {
        self.origin(stop).0
    }
}
