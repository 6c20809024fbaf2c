//! Resolves the stops of a course that have no prose of their own: those borrowed from built-in lessons, and those that
//! lead to an exercise.

use super::{Lesson, StopPlan, built_in_stops, markdown_parser::StopProse};
use crate::base::{Language, MessageId, Problem, Text, text};
use std::sync::Arc;

impl StopPlan {
    /// Fills in the stop from the built-in stop or the exercise that it names, if it names one.
    pub(super) fn resolve_references(&mut self) -> Result<(), Problem> {
        let is_bare = self.setup.is_empty() && self.controls.is_empty() && self.question.is_none();
        let kinds = [self.from.is_some(), self.exercise.is_some(), self.page, !is_bare];
        if kinds.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err(Problem::new(text!("problem-one-of", keys = "from, exercise, page, setup")));
        }
        if let Some(address) = self.from.clone() {
            let unknown = || Problem::new(text!("problem-not-built-in", name = address.as_str()));
            let (lesson, stop) =
                built_in_stops().find(|(lesson, stop)| lesson.address(*stop) == address).ok_or_else(unknown)?;
            let original = lesson.stops()[stop].clone();
            *self = Self {
                from: Some(address),
                notes: std::mem::take(&mut self.notes),
                beats: self.beats.take().or(original.beats),
                draws: original.draws.into_iter().chain(std::mem::take(&mut self.draws)).collect(),
                origin: Some((Arc::clone(lesson), stop)),
                borrowed_prose: Language::ALL
                    .map(|language| (language, lesson.stop_prose(stop, language).clone()))
                    .into(),
                ..original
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
    /// Returns the lesson in which a stop is written, and its index there.
    pub fn origin(&self, stop: usize) -> (&Self, usize) {
        self.stops()[stop].origin.as_ref().map_or((self, stop), |(lesson, stop)| (lesson, *stop))
    }

    pub(super) fn origin_lesson(&self, stop: usize) -> &Self {
        self.origin(stop).0
    }
}
