//! A stop's question: the two states that it is about, its words, and whether an answer is right.
//!
//! The states are worked out from the setup alone, so stepping, picking, undoing and reloading cannot change them.

use super::{
    ClickTarget, Lesson, Question,
    expression::{Facts, SetAside, is_within},
    paragraph_template::ParagraphTemplate,
    stop_facts::{JOB_SECTIONS, StopFacts},
};
use crate::{
    base::{Language, Problem, Value, number::Number},
    engine::{
        session::{CurrentStep, MoveResult, Session, SessionRequest, Snapshot},
        setup::{Setup, dotted_keys},
        timeline::Breakpoints,
    },
    exhibit::{Edit, View},
};
use std::sync::Arc;
use toml::Table;

/// How many degrees off a clicked direction may be.
const DIRECTION_TOLERANCE: f64 = 6.0;

/// How a question is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum AnswerForm {
    Number,
    Choice(Vec<String>),
    Pixel,
    Edge,
    /// With the direction that a ray comes from.
    Direction(Option<f64>),
    /// What it asks for cannot be typed, so it can only be revealed.
    RevealOnly,
}

/// A question's Markdown, with its numbers in.
#[derive(Clone, Debug, PartialEq)]
pub struct PosedQuestion {
    pub question: String,
    pub form: AnswerForm,
    pub hint: String,
    pub answer: String,
    /// A right answer, if the lesson names one. A choice is its number, from 1.
    pub key: Option<Value>,
}

/// The settled states before and after the reveal.
pub type QuestionStates = [Snapshot; 2];

/// The edits that take back whatever `then` sets under `prefix`.
fn undo_edits(then: &Table, prefix: &str, authored: &Table) -> Vec<Edit> {
    let edits = |(name, change): (&String, &toml::Value)| {
        let key = format!("{prefix}{name}");
        match (change, dotted_keys::get(authored, &key)) {
            (toml::Value::Table(inner), Some(_)) => undo_edits(inner, &format!("{key}."), authored),
            (_, value) => vec![Edit { key, value: value.cloned() }],
        }
    };
    then.iter().rev().flat_map(edits).collect()
}

/// The keys of `then`, with the values that they have in the `revealed` stop: paths resolved, and rows renumbered.
fn with_revealed_values(then: &Table, prefix: &str, revealed: &Table) -> Table {
    let entry = |(name, change): (&String, &toml::Value)| {
        let key = format!("{prefix}{name}");
        let value = match change {
            toml::Value::Table(inner) => with_revealed_values(inner, &format!("{key}."), revealed).into(),
            _ => dotted_keys::get(revealed, &key).unwrap_or(change).clone(),
        };
        (name.clone(), value)
    };
    then.iter().map(entry).collect()
}

impl Lesson {
    /// The state that a stop's question is about, when the student has made `setup` of the stop.
    fn question_setup(&self, stop: usize, setup: &Setup) -> Result<Setup, Problem> {
        let (authored, plan) = (self.authored_setup(stop, false, setup)?, &self.stops()[stop]);
        let is_followed = |name: &str| {
            plan.controls
                .iter()
                .chain(plan.free.iter().flatten())
                .any(|key| is_within(&format!("view.figure.{name}"), key))
        };
        let mut figure = authored.view.figure.clone();
        figure.extend(setup.view.figure.clone().into_iter().filter(|(name, _)| is_followed(name)));
        let view = View { figure, ..authored.view.clone() };
        let own = Setup { view, cursor: authored.cursor.clone(), breakpoints: Breakpoints::default(), ..setup.clone() };
        let mut undone =
            plan.question.as_ref().map(|it| undo_edits(&it.then, "", &authored.to_table())).unwrap_or_default();
        undone.retain(|edit| {
            JOB_SECTIONS.iter().chain(&["compare", "view.figure"]).any(|part| is_within(&edit.key, part))
        });
        // Taking out what is not there would leave its empty parent behind.
        undone.retain(|edit| edit.value.is_some() || own.get(&edit.key).is_some());
        own.edited(&undone)
    }

    /// The same lesson, with the values that `seed` picks for a worksheet. Seed 0 keeps its own.
    #[must_use]
    pub fn worksheet_variant(&self, seed: u64) -> Self {
        let (mut varied, mut random) = (self.clone(), fastrand::Rng::with_seed(seed));
        for stop in varied.plan.stop.iter_mut().filter(|_| seed != 0) {
            let choices = stop.question.iter().flat_map(|question| &question.vary);
            stop.worksheet_edits = choices
                .filter_map(|(key, values)| {
                    Some(Edit::set(key, values.get(random.u64(..values.len().max(1) as u64) as usize)?.clone()))
                })
                .collect();
        }
        varied
    }

    /// `setup` with what revealing changes.
    fn apply_reveal(&self, stop: usize, setup: &Setup) -> Result<Setup, Problem> {
        let then = self.stops()[stop].question.as_ref().map(|question| question.then.clone()).unwrap_or_default();
        let mut revealed =
            setup.merged(&with_revealed_values(&then, "", &self.authored_setup(stop, true, setup)?.to_table()))?;
        revealed.view.revealed = true;
        Ok(revealed)
    }

    /// `setup` with its question open, and the screen back on the question's subject.
    pub fn reopened(&self, stop: usize, setup: &Setup) -> Result<Setup, Problem> {
        let asked = self.question_setup(stop, setup)?;
        let pixel = asked.view.pixel.or(setup.view.pixel);
        let view = View { pixel, explore: setup.view.explore, orbit: setup.view.orbit, ..asked.view.clone() };
        Ok(Setup { view, breakpoints: setup.breakpoints.clone(), ..asked })
    }

    /// What revealing makes of `setup`. A pixel that was picked as the answer stays picked.
    pub fn revealed(&self, stop: usize, setup: &Setup) -> Result<Setup, Problem> {
        let mut open = self.reopened(stop, setup)?;
        if self.stops()[stop].question.as_ref().is_some_and(|question| question.click == Some(ClickTarget::Pixel)) {
            open.view.pixel = setup.view.pixel.or(open.view.pixel);
        }
        let View { panels, widths, by, .. } = setup.view.clone();
        self.apply_reveal(stop, &Setup { view: View { panels, widths, by, ..open.view.clone() }, ..open })
    }

    /// What a session must work out for the [`QuestionStates`].
    pub fn question_requests(&self, stop: usize, setup: &Setup) -> Result<[SessionRequest; 2], Problem> {
        let asked = self.question_setup(stop, setup)?;
        let request = |setup: Setup| SessionRequest {
            hides_answer: !setup.view.revealed,
            setup: Arc::new(setup),
            panels: self.question_panels(stop),
            ..SessionRequest::default()
        };
        let answered = self.apply_reveal(stop, &asked)?;
        Ok([asked, answered].map(request))
    }

    /// Works out the [`QuestionStates`] in `session`.
    pub async fn question_states(
        &self,
        stop: usize,
        setup: &Setup,
        session: &mut Session,
    ) -> Result<QuestionStates, Problem> {
        let [asked, answered] = self.question_requests(stop, setup)?;
        Ok([session.evaluate(asked).await?, session.evaluate(answered).await?])
    }

    /// The words of a stop's question, unless it no longer holds.
    pub fn pose(&self, stop: usize, states: &QuestionStates, language: Language) -> Result<PosedQuestion, SetAside> {
        let (question, words) =
            (self.stops()[stop].question.as_ref().ok_or(SetAside::UnmetCondition)?, self.stop_prose(stop, language));
        let before = StopFacts::new(self, stop, &states[0]);
        let after = StopFacts::new(self, stop, &states[1]).after(&before);
        before.check_scene()?;
        // In the author's own scene, a near step is the one that the author saw.
        let is_found =
            |step: &CurrentStep| step.move_result == MoveResult::Exact || before.changed_job_keys().next().is_none();
        if !states.iter().all(|state| state.problem.is_none() && state.step.as_ref().is_some_and(is_found)) {
            return Err(SetAside::UnmetCondition);
        }
        let each = |passages: &[ParagraphTemplate], moment: &StopFacts| {
            passages.iter().map(|passage| passage.render(moment, language)).collect::<Result<Vec<_>, _>>()
        };
        let key = answer_key(question, &after)?;
        let form = match question.click {
            _ if key.is_none() && question.right.is_none() => AnswerForm::RevealOnly,
            Some(ClickTarget::Pixel) => AnswerForm::Pixel,
            Some(ClickTarget::Edge) => AnswerForm::Edge,
            Some(ClickTarget::Direction) => {
                let from = question.from.as_ref().map(|from| from.value(&after)).transpose()?;
                AnswerForm::Direction(from.and_then(|from| from.as_number()).map(|from| from.value))
            }
            None if !question.choices.is_empty() => AnswerForm::Choice(each(&words.choices, &before)?),
            None if question.right.is_some() || key.as_ref().and_then(Value::as_number).is_some() => AnswerForm::Number,
            None => AnswerForm::RevealOnly,
        };
        Ok(PosedQuestion {
            question: each(&words.question, &before)?.join("\n\n"),
            hint: each(&words.hint, &before)?.join("\n\n"),
            answer: each(&words.answer, &after)?.join("\n\n"),
            form,
            key,
        })
    }

    /// Whether `given` answers a stop's question, with `screen` showing whatever the student has picked.
    pub fn is_right(&self, stop: usize, states: &QuestionStates, screen: &Snapshot, given: &Value) -> bool {
        let Some(question) = &self.stops()[stop].question else { return false };
        let (before, now) = (StopFacts::new(self, stop, &states[0]), StopFacts::new(self, stop, screen));
        let mut after = StopFacts::new(self, stop, &states[1]).after(&before);
        (after.now, after.given) = (Some(&now), Some(given));
        let chosen = given.as_number().and_then(|number| question.choices.get((number.value as usize).checked_sub(1)?));
        if let Some(test) = chosen.or(question.right.as_ref()) {
            return test.holds(&after) == Ok(true);
        }
        let Ok(Some(key)) = answer_key(question, &after) else { return false };
        match (given.as_number(), key.as_number()) {
            (Some(given), Some(key)) if question.click == Some(ClickTarget::Direction) => {
                ((given.value - key.value + 180.0).rem_euclid(360.0) - 180.0).abs()
                    <= question.within.unwrap_or(DIRECTION_TOLERANCE)
            }
            (Some(given), Some(number)) => {
                let usual =
                    if matches!(key, Value::Integer(_) | Value::Count(_)) { 0.0 } else { default_tolerance(number) };
                given.value == number.value
                    || (given.value - number.value).abs() <= question.within.unwrap_or(usual) + 1e-9
            }
            _ => given.localize(Language::ENGLISH) == key.localize(Language::ENGLISH),
        }
    }
}

/// 1%, or a unit of the last digit that is shown. A whole number that is shown as one has only to be the nearest.
fn default_tolerance(key: Number) -> f64 {
    let unit = if key.decimals == 0 { 0.5 } else { 0.1_f64.powi(key.decimals as i32) };
    if key.value.is_finite() { unit.max(key.value.abs() / 100.0) } else { 0.0 }
}

fn answer_key(question: &Question, after: &StopFacts) -> Result<Option<Value>, SetAside> {
    for (number, choice) in (1..).zip(&question.choices) {
        if choice.holds(after)? {
            return Ok(Some(Value::Integer(number)));
        }
    }
    if question.choices.is_empty() {
        Ok(question.answer.as_ref().and_then(|key| after.fact(key).ok()))
    } else {
        Err(SetAside::UnmetCondition)
    }
}
