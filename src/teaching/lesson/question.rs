//! A stop's question: the two states that it is about, its text, and whether an answer is right.
//!
//! The states, before and after the reveal, are computed from the setup alone. So stepping, picking a pixel, undoing
//! and reloading cannot change them.

use super::{
    ClickTarget, Lesson, NumericAnswer, Question,
    expression::{Facts, SetAside, is_within},
    markdown_parser::as_plain_line,
    paragraph_template::ParagraphTemplate,
    stop_facts::{JOB_SECTIONS, StopFacts},
};
use crate::{
    base::{Language, Problem, Reader, Value},
    engine::{
        catalog,
        session::{CurrentStep, MoveResult, Session, SessionRequest, Snapshot},
        setup::{Setup, dotted_keys},
        timeline::Breakpoints,
    },
    exhibit::{Edit, View},
};
use std::sync::Arc;
use toml::Table;

/// How a question is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum AnswerForm {
    Number,
    Choice(Vec<String>),
    Pixel,
    Edge,
    /// A direction on a dial, which may also show the direction that an incoming ray comes from.
    Direction(Option<f64>),
    /// The answer cannot be typed or clicked, so it can only be revealed.
    RevealOnly,
}

/// A question as Markdown, with its facts filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct PosedQuestion {
    pub question: String,
    pub form: AnswerForm,
    pub hint: String,
    pub answer: String,
    /// A right answer, if the lesson names one. For a choice it is the choice's number, counted from 1.
    pub key: Option<Value>,
    /// The precision and the working, if the key is a number or a direction.
    pub numeric: Option<NumericAnswer>,
}

/// The finished snapshots before and after the reveal.
pub type QuestionStates = [Snapshot; 2];

/// Returns the edits that undo whatever `then` sets under `prefix`.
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

/// Returns the keys of `then` with the values that they have in the `revealed` setup, where paths have been resolved
/// and rows renumbered for the conventions.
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
    /// Returns the state that a stop's question is about, given that the student has changed the stop to `setup`.
    fn question_setup(&self, stop: usize, setup: &Setup) -> Result<Setup, Problem> {
        let authored = self.authored_setup(stop, setup)?;
        let plan = &self.stops()[stop];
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
        // Removing a key that is not there would create its parent as an empty table.
        undone.retain(|edit| edit.value.is_some() || own.get(&edit.key).is_some());
        own.edited(&undone)
    }

    /// Applies to `setup` the changes that the reveal makes.
    fn apply_reveal(&self, stop: usize, setup: &Setup) -> Result<Setup, Problem> {
        let then = self.stops()[stop].question.as_ref().map(|question| question.then.clone()).unwrap_or_default();
        let authored = self.in_conventions(stop, self.revealed_setup(stop)?, setup.conventions);
        let mut revealed = setup.merged(&with_revealed_values(&then, "", &authored.to_table()))?;
        revealed.view.revealed = true;
        Ok(revealed)
    }

    /// Returns `setup` with its question unanswered again, and the view back on the question's subject.
    pub fn reopened(&self, stop: usize, setup: &Setup) -> Result<Setup, Problem> {
        let asked = self.question_setup(stop, setup)?;
        let pixel = asked.view.pixel.or(setup.view.pixel);
        let view = View { pixel, explore: setup.view.explore, orbit: setup.view.orbit, ..asked.view.clone() };
        Ok(Setup { view, breakpoints: setup.breakpoints.clone(), ..asked })
    }

    /// Returns `setup` as it is after the reveal. A pixel that was picked as the answer stays picked.
    pub fn revealed(&self, stop: usize, setup: &Setup) -> Result<Setup, Problem> {
        let mut open = self.reopened(stop, setup)?;
        if self.stops()[stop].question.as_ref().is_some_and(|question| question.click == Some(ClickTarget::Pixel)) {
            open.view.pixel = setup.view.pixel.or(open.view.pixel);
        }
        let View { panels, widths, by, .. } = setup.view.clone();
        self.apply_reveal(stop, &Setup { view: View { panels, widths, by, ..open.view.clone() }, ..open })
    }

    /// Returns the requests that a session must evaluate to get the [`QuestionStates`].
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

    /// Evaluates the [`QuestionStates`] in `session`.
    pub async fn question_states(
        &self,
        stop: usize,
        setup: &Setup,
        session: &mut Session,
    ) -> Result<QuestionStates, Problem> {
        let [asked, answered] = self.question_requests(stop, setup)?;
        Ok([session.evaluate(asked).await?, session.evaluate(answered).await?])
    }

    /// Renders a stop's question, unless the scene has changed so much that it no longer makes sense.
    pub fn pose(
        &self,
        stop: usize,
        states: &QuestionStates,
        reader: impl Into<Reader>,
    ) -> Result<PosedQuestion, SetAside> {
        let reader = reader.into();
        let question = self.stops()[stop].question.as_ref().ok_or(SetAside::UnmetCondition)?;
        let prose = self.stop_prose(stop, reader.language);
        let before = StopFacts::new(self, stop, &states[0]);
        let mut after = StopFacts::new(self, stop, &states[1]).after(&before);
        before.check_scene()?;
        // If the scene is unchanged, even an inexact match for the cursor is the step that the author saw.
        let is_found =
            |step: &CurrentStep| step.move_result == MoveResult::Exact || before.changed_job_keys().next().is_none();
        if !states.iter().all(|state| state.problem.is_none() && state.step.as_ref().is_some_and(is_found)) {
            return Err(SetAside::UnmetCondition);
        }
        let render_all = |paragraphs: &[ParagraphTemplate], facts: &StopFacts| {
            paragraphs.iter().map(|paragraph| paragraph.render(facts, reader)).collect::<Result<Vec<_>, _>>()
        };
        let key = answer_key(question, &after)?;
        let numeric = key
            .as_ref()
            .and_then(|key| self.numeric_answer(stop, key, &before.clone().before(&after), reader.language));
        after.answer = numeric.as_ref().map(NumericAnswer::shown).or_else(|| key.clone());
        let form = match question.click {
            _ if key.is_none() && question.right.is_none() => AnswerForm::RevealOnly,
            Some(ClickTarget::Pixel) => AnswerForm::Pixel,
            Some(ClickTarget::Edge) => AnswerForm::Edge,
            Some(ClickTarget::Direction) => {
                let from = question.from.as_ref().map(|from| from.value(&after)).transpose()?;
                AnswerForm::Direction(from.and_then(|from| from.as_number()).map(|from| from.value))
            }
            None if !question.choices.is_empty() => {
                AnswerForm::Choice(render_all(&prose.choices, &before)?.into_iter().map(as_plain_line).collect())
            }
            None if question.right.is_some() || key.as_ref().and_then(Value::as_number).is_some() => AnswerForm::Number,
            None => AnswerForm::RevealOnly,
        };
        Ok(PosedQuestion {
            question: render_all(&prose.question, &before)?.join("\n\n"),
            hint: render_all(&prose.hint, &before)?.join("\n\n"),
            answer: render_all(&prose.answer, &after)?.join("\n\n"),
            form,
            key,
            numeric,
        })
    }

    /// Whether `screen` shows other values than the question speaks of, because the student has picked another pixel or has
    /// stepped on. A question that is answered by picking a pixel expects that.
    pub fn has_left_question(&self, stop: usize, states: &QuestionStates, screen: &Snapshot) -> bool {
        let asked = &states[usize::from(screen.setup.view.revealed)];
        let picks = self.stops()[stop].question.as_ref().is_some_and(|it| it.click == Some(ClickTarget::Pixel));
        let layout = catalog::layout(&screen.setup.view, screen.setup.method());
        let is_shown = |key: &&str| {
            let owner = key.split('.').next();
            owner == Some("step")
                || catalog::panel_ids(&layout).any(|id| Some(id) == owner && screen.panels.contains_key(id))
        };
        !picks && self.question_facts(stop).into_iter().filter(is_shown).any(|key| screen.fact(key) != asked.fact(key))
    }

    /// Returns `setup` with its pixel, its step and its figures' settings back on the question's subject.
    pub fn returned_to_question(&self, stop: usize, setup: &Setup) -> Result<Setup, Problem> {
        if setup.view.revealed { self.revealed(stop, setup) } else { self.reopened(stop, setup) }
    }

    /// Whether `given` is a right answer to a stop's question. `screen` holds whatever the student has picked.
    pub fn is_right(&self, stop: usize, states: &QuestionStates, screen: &Snapshot, given: &Value) -> bool {
        let Some(question) = &self.stops()[stop].question else { return false };
        let before = StopFacts::new(self, stop, &states[0]);
        let now = StopFacts::new(self, stop, screen);
        let mut after = StopFacts::new(self, stop, &states[1]).after(&before);
        after.now = Some(&now);
        after.given = Some(given);
        let chosen = given.as_number().and_then(|number| question.choices.get((number.value as usize).checked_sub(1)?));
        if let Some(condition) = chosen.or(question.right.as_ref()) {
            return condition.holds(&after) == Ok(true);
        }
        let Ok(Some(key)) = answer_key(question, &after) else { return false };
        match self.numeric_answer(stop, &key, &before.clone().before(&after), Language::ENGLISH) {
            Some(answer) => answer.accepts(given),
            None => given.localize(Language::ENGLISH) == key.localize(Language::ENGLISH),
        }
    }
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
