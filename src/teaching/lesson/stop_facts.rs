//! Looks up the facts of a stop in a snapshot, renders the stop's body from them, and finds the panels that those facts
//! come from.

use super::{
    Lesson, WORKED_ANSWER,
    expression::{Expression, Facts, SetAside, is_within},
    paragraph_template::ParagraphTemplate,
};
use crate::{
    base::{Problem, Reader, Value, limits, text},
    engine::{
        session::Snapshot,
        setup::{Setup, dotted_keys},
    },
    scene::Geometry,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// The sections of a setup that determine its picture.
pub const JOB_SECTIONS: [&str; 9] =
    ["conventions", "image", "camera", "render", "code", "drawing", "environment", "light", "object"];
/// The most facts that one fact may expand to through `let`s. This also catches a `let` that refers to itself.
const MAX_FACTS: usize = 500;

/// A paragraph's Markdown, or why it is set aside.
pub type RenderedParagraph = Result<String, SetAside>;

/// The facts of a stop in one state.
#[derive(Clone)]
pub struct StopFacts<'a> {
    lesson: &'a Lesson,
    stop: usize,
    snapshot: &'a Snapshot,
    changed: Arc<[String]>,
    /// The states that supply `before.KEY`, `after.KEY` and `now.KEY`. Where there is none, this state does.
    before: Option<&'a Self>,
    after: Option<&'a Self>,
    pub now: Option<&'a Self>,
    pub given: Option<&'a Value>,
    /// The right answer, as the question's working finds it.
    pub answer: Option<Value>,
}

impl<'a> StopFacts<'a> {
    pub fn new(lesson: &'a Lesson, stop: usize, snapshot: &'a Snapshot) -> Self {
        let setup = &snapshot.setup;
        let authored = lesson.unchanged_setup(stop, setup).unwrap_or_default();
        let changed = changed_keys(setup, &authored).into();
        Self { lesson, stop, snapshot, changed, before: None, after: None, now: None, given: None, answer: None }
    }

    /// Marks this as the state after the reveal, so that `before.KEY` refers to `before`.
    pub fn after(self, before: &'a Self) -> Self {
        Self { before: Some(before), ..self }
    }

    /// Marks this as the state before the reveal, so that `after.KEY` refers to `after`.
    pub fn before(self, after: &'a Self) -> Self {
        Self { after: Some(after), ..self }
    }

    pub fn geometry(&self) -> Option<&Geometry> {
        self.snapshot.scene.as_ref().map(|scene| &*scene.geometry)
    }

    pub fn changed_job_keys(&self) -> impl Iterator<Item = &String> {
        self.changed.iter().filter(|key| JOB_SECTIONS.iter().any(|section| is_within(key, section)))
    }

    /// Fails if the job has changed in a way that the stop's prose is not written for.
    pub fn check_scene(&self) -> Result<(), SetAside> {
        let stop = &self.lesson.stops()[self.stop];
        let Some(free) = &stop.free else { return Ok(()) };
        let is_free = |key: &String| free.iter().chain(&stop.controls).any(|section| is_within(key, section));
        if self.changed_job_keys().all(is_free) { Ok(()) } else { Err(SetAside::UnmetCondition) }
    }
}

impl Facts for StopFacts<'_> {
    fn fact(&self, key: &str) -> Result<Value, SetAside> {
        let value = match key.split_once('.') {
            Some(("before", key)) => return self.before.unwrap_or(self).fact(key),
            Some(("after", key)) => return self.after.unwrap_or(self).fact(key),
            Some(("now", key)) => return self.now.unwrap_or(self).fact(key),
            Some(("given", "answer")) => self.given.cloned(),
            _ if key == WORKED_ANSWER => self.answer.clone(),
            Some(("let", name)) => self.lesson.let_expression(self.stop, name).map(|it| it.value(self)).transpose()?,
            _ => self.snapshot.fact(key),
        };
        value.filter(Value::is_known).ok_or_else(|| SetAside::MissingFact(key.to_owned()))
    }

    fn changed_keys(&self) -> Arc<[String]> {
        Arc::clone(&self.changed)
    }
}

/// Lists the keys at which two setups differ, down to single numbers.
fn changed_keys(a: &Setup, b: &Setup) -> Vec<String> {
    let [a, b] = [a, b].map(|setup| {
        let mut leaves = BTreeMap::new();
        dotted_keys::for_each_leaf(&setup.to_table(), &mut |key, value| {
            let key = match value.as_str() {
                Some(id) if is_within(key, "render.mistakes") => format!("mistake.{id}"),
                _ => key.to_owned(),
            };
            leaves.insert(key, value.clone());
        });
        leaves
    });
    a.keys().chain(b.keys()).filter(|&key| a.get(key) != b.get(key)).cloned().collect()
}

/// Returns the first part of each key, which for a panel's fact is the panel's id.
fn owners(facts: BTreeSet<&str>) -> Vec<String> {
    let ids = BTreeSet::from_iter(facts.into_iter().filter_map(|key| Some(key.split_once('.')?.0)));
    ids.into_iter().map(str::to_owned).collect()
}

impl Lesson {
    /// Renders the paragraphs of a stop's body for the state that `snapshot` shows.
    pub fn body(&self, stop: usize, snapshot: &Snapshot, reader: impl Into<Reader>) -> Vec<RenderedParagraph> {
        let reader = reader.into();
        let facts = StopFacts::new(self, stop, snapshot);
        let paragraphs = self.stop_prose(stop, reader.language).body.iter();
        paragraphs.map(|paragraph| facts.check_scene().and_then(|()| paragraph.render(&facts, reader))).collect()
    }

    /// Lists the panels whose facts are needed to render the body, and to judge what the student picks on the screen.
    pub fn body_panels(&self, stop: usize) -> Vec<String> {
        let body =
            self.stop_prose_in_all_languages(stop).flat_map(|prose| &prose.body).flat_map(|paragraph| paragraph.keys());
        let judging = self.stops()[stop].question.iter().flat_map(|question| &question.right).flat_map(|it| &it.keys);
        self.panels_of_facts(stop, body.chain(judging)).unwrap_or_default()
    }

    /// Lists the panels whose facts are needed in the states before and after the reveal.
    pub(super) fn question_panels(&self, stop: usize) -> Vec<String> {
        owners(self.question_facts(stop))
    }

    /// Checks that every `let` that a stop uses is defined, and does not expand without end.
    pub(super) fn validate_lets(&self, stop: usize) -> Result<(), Problem> {
        let prose = self.stop_prose_in_all_languages(stop);
        let quoted = prose
            .flat_map(|prose| prose.body.iter().chain(prose.question_paragraphs()))
            .flat_map(|paragraph| paragraph.keys());
        let judging = self.stops()[stop].question.iter().flat_map(|question| question.keys());
        self.panels_of_facts(stop, quoted.chain(judging)).map(drop)
    }

    fn let_expression(&self, stop: usize, name: &str) -> Option<&Expression> {
        self.stops()[stop].lets.get(name).or(self.origin_lesson(stop).plan.lets.get(name))
    }

    /// Whether a paragraph quotes a fact of a panel, or of the step, that `snapshot` has kept from an earlier setup.
    pub fn quotes_outdated_facts(&self, stop: usize, paragraph: &ParagraphTemplate, snapshot: &Snapshot) -> bool {
        let owners = self.panels_of_facts(stop, paragraph.keys()).unwrap_or_default();
        owners.iter().any(|id| snapshot.outdated.contains(id.as_str()))
    }

    /// Lists the facts that a stop's question is worded and worked out from.
    pub(super) fn question_facts(&self, stop: usize) -> BTreeSet<&str> {
        let prose = self
            .stop_prose_in_all_languages(stop)
            .flat_map(|prose| prose.question_paragraphs())
            .flat_map(|paragraph| paragraph.keys());
        let judging = self.stops()[stop].question.iter().flat_map(|question| question.keys());
        self.expand_lets(stop, prose.chain(judging)).unwrap_or_default()
    }

    /// Returns the ids of the panels that some facts may belong to.
    fn panels_of_facts<'a>(
        &'a self,
        stop: usize,
        keys: impl Iterator<Item = &'a String>,
    ) -> Result<Vec<String>, Problem> {
        Ok(owners(self.expand_lets(stop, keys)?))
    }

    /// Replaces each `let` among some keys by the facts that it is made from, and drops the prefixes that name a state.
    fn expand_lets<'a>(
        &'a self,
        stop: usize,
        keys: impl Iterator<Item = &'a String>,
    ) -> Result<BTreeSet<&'a str>, Problem> {
        let mut facts = BTreeSet::new();
        let mut total = 0;
        for key in keys {
            let mut pending = vec![key.as_str()];
            let mut budget = MAX_FACTS;
            while let Some(next) = pending.pop() {
                budget = budget
                    .checked_sub(1)
                    .ok_or_else(|| Problem::new(text!("problem-let-endless", key = key.as_str())))?;
                match next.split_once('.') {
                    Some(("before" | "after" | "now", rest)) => pending.push(rest),
                    Some(("let", name)) => {
                        let unknown = || Problem::new(text!("problem-let-unknown", key = next));
                        pending.extend(
                            self.let_expression(stop, name).ok_or_else(unknown)?.keys.iter().map(String::as_str),
                        );
                    }
                    _ => {
                        facts.insert(next);
                    }
                }
            }
            total += MAX_FACTS - budget;
            if total > limits::STOP_FACTS {
                return Err(Problem::new(text!("problem-too-many-facts", limit = limits::STOP_FACTS)));
            }
        }
        Ok(facts)
    }
}
