//! A stop's words, as they are true of a state.

use super::{
    Lesson,
    expression::{Expression, Facts, SetAside, is_within},
};
use crate::{
    base::{Language, Problem, Value, text},
    engine::{
        session::Snapshot,
        setup::{Setup, dotted_keys},
    },
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// The parts of a setup that make its picture.
pub const JOB_SECTIONS: [&str; 9] =
    ["conventions", "image", "camera", "render", "code", "drawing", "environment", "light", "object"];
/// The most facts that one fact may come to, through `let`s. It also ends a `let` that names itself.
const MAX_FACTS: usize = 500;

/// A paragraph's Markdown, or why it is set aside.
pub type RenderedParagraph = Result<String, SetAside>;

/// The facts of a stop in one state.
pub struct StopFacts<'a> {
    lesson: &'a Lesson,
    stop: usize,
    snapshot: &'a Snapshot,
    changed: Arc<[String]>,
    /// The states whose facts are `before.KEY` and `now.KEY`, where those are not this one.
    before: Option<&'a Self>,
    pub now: Option<&'a Self>,
    pub given: Option<&'a Value>,
}

impl<'a> StopFacts<'a> {
    pub fn new(lesson: &'a Lesson, stop: usize, snapshot: &'a Snapshot) -> Self {
        let setup = &snapshot.setup;
        let authored = lesson.authored_setup(stop, setup.view.revealed, setup).unwrap_or_default();
        let changed = changed_keys(setup, &authored).into();
        Self { lesson, stop, snapshot, changed, before: None, now: None, given: None }
    }

    /// The same, as the state that revealing makes of `before`.
    pub fn after(self, before: &'a Self) -> Self {
        Self { before: Some(before), ..self }
    }

    pub fn changed_job_keys(&self) -> impl Iterator<Item = &String> {
        self.changed.iter().filter(|key| JOB_SECTIONS.iter().any(|part| is_within(key, part)))
    }

    /// Fails if the job has changed in a way that the stop's words are not written for.
    pub fn check_scene(&self) -> Result<(), SetAside> {
        let stop = &self.lesson.stops()[self.stop];
        let Some(free) = &stop.free else { return Ok(()) };
        let is_free = |key: &String| free.iter().chain(&stop.controls).any(|part| is_within(key, part));
        self.changed_job_keys().all(is_free).then_some(()).ok_or(SetAside::UnmetCondition)
    }
}

impl Facts for StopFacts<'_> {
    fn fact(&self, key: &str) -> Result<Value, SetAside> {
        let value = match key.split_once('.') {
            Some(("before", key)) => return self.before.unwrap_or(self).fact(key),
            Some(("now", key)) => return self.now.unwrap_or(self).fact(key),
            Some(("given", "answer")) => self.given.cloned(),
            Some(("let", name)) => self.lesson.let_expression(self.stop, name).map(|it| it.value(self)).transpose()?,
            _ => self.snapshot.fact(key),
        };
        value.filter(Value::is_known).ok_or_else(|| SetAside::MissingFact(key.to_owned()))
    }

    fn changed_keys(&self) -> Arc<[String]> {
        Arc::clone(&self.changed)
    }
}

/// The keys in which two setups differ, down to single numbers.
fn changed_keys(a: &Setup, b: &Setup) -> Vec<String> {
    let [a, b] = [a, b].map(|setup| {
        let mut leaves = BTreeMap::new();
        dotted_keys::for_each_leaf(&setup.to_table(), &mut |key, value| {
            let key = value
                .as_str()
                .filter(|_| is_within(key, "render.mistakes"))
                .map_or(key.to_owned(), |id| format!("mistake.{id}"));
            leaves.insert(key, value.clone());
        });
        leaves
    });
    a.keys().chain(b.keys()).filter(|&key| a.get(key) != b.get(key)).cloned().collect()
}

impl Lesson {
    /// The paragraphs of a stop's body, about the state that `snapshot` shows.
    pub fn body(&self, stop: usize, snapshot: &Snapshot, language: Language) -> Vec<RenderedParagraph> {
        let moment = StopFacts::new(self, stop, snapshot);
        let passages = self.stop_prose(stop, language).body.iter();
        passages.map(|passage| moment.check_scene().and_then(|()| passage.render(&moment, language))).collect()
    }

    /// The panels whose facts the screen must have, for the body and to judge what is picked on it.
    pub fn body_panels(&self, stop: usize) -> Vec<String> {
        let body =
            self.stop_prose_in_all_languages(stop).flat_map(|words| &words.body).flat_map(|passage| passage.keys());
        let judging = self.stops()[stop].question.iter().flat_map(|question| &question.right).flat_map(|it| &it.keys);
        self.panels_of_facts(stop, body.chain(judging)).unwrap_or_default()
    }

    /// The same for the states before and after the reveal.
    pub fn question_panels(&self, stop: usize) -> Vec<String> {
        let words = self
            .stop_prose_in_all_languages(stop)
            .flat_map(|words| words.question_paragraphs())
            .flat_map(|passage| passage.keys());
        let judging = self.stops()[stop].question.iter().flat_map(|question| question.keys());
        self.panels_of_facts(stop, words.chain(judging)).unwrap_or_default()
    }

    /// Holds every `let` that a stop names to exist, and to end.
    pub fn validate_lets(&self, stop: usize) -> Result<(), Problem> {
        let words = self.stop_prose_in_all_languages(stop);
        let quoted = words
            .flat_map(|words| words.body.iter().chain(words.question_paragraphs()))
            .flat_map(|passage| passage.keys());
        let judging = self.stops()[stop].question.iter().flat_map(|question| question.keys());
        self.panels_of_facts(stop, quoted.chain(judging)).map(drop)
    }

    fn let_expression(&self, stop: usize, name: &str) -> Option<&Expression> {
        self.stops()[stop].lets.get(name).or(self.origin_lesson(stop).plan.lets.get(name))
    }

    /// The ids of the panels that some facts may belong to.
    fn panels_of_facts<'a>(
        &'a self,
        stop: usize,
        keys: impl Iterator<Item = &'a String>,
    ) -> Result<Vec<String>, Problem> {
        let mut ids = BTreeSet::new();
        for key in keys {
            let (mut left, mut budget) = (vec![key.as_str()], MAX_FACTS);
            while let Some(next) = left.pop() {
                budget = budget
                    .checked_sub(1)
                    .ok_or_else(|| Problem::new(text!("problem-let-endless", key = key.as_str())))?;
                match next.split_once('.') {
                    Some(("before" | "now", rest)) => left.push(rest),
                    Some(("let", name)) => {
                        let unknown = || Problem::new(text!("problem-let-unknown", key = next));
                        left.extend(
                            self.let_expression(stop, name).ok_or_else(unknown)?.keys.iter().map(String::as_str),
                        );
                    }
                    owned => ids.extend(owned.map(|(id, _)| id.to_owned())),
                }
            }
        }
        Ok(ids.into_iter().collect())
    }
}
