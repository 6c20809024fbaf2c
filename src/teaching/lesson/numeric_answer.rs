//! The answer to a question that asks for a number or a direction: its key, how exactly it must be given, and the
//! working that leads to it.

use super::{ClickTarget, Lesson, Question, expression::SetAside, stop_facts::StopFacts};
use crate::{
    base::{Language, Text, Value, number, number::Number, text},
    teaching::working::{LineId, Precision, Quantity, Working, judge},
};

/// The most decimals that a question may ask for. The engine's keys have no more.
pub(super) const MAX_DECIMALS: u8 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct NumericAnswer {
    key: Value,
    /// This is `None` if the question has a condition of its own for a right answer.
    pub precision: Option<Precision>,
    is_direction: bool,
    /// The working, which is empty if the question has none that holds in this state.
    pub working: Working,
    /// Why the working that the author wrote is left out.
    pub working_fault: Option<Text>,
}

impl Question {
    fn precision(&self, key: Number) -> Precision {
        let precision = match (self.within, self.decimals) {
            (Some(error), _) if error > 0.0 => Precision::Within(error),
            (Some(_), _) => Precision::Exact,
            _ if self.click == Some(ClickTarget::Direction) => Precision::Aimed,
            (None, Some(decimals)) => Precision::Decimals(decimals),
            (None, None) => usual_precision(key),
        };
        let is_percentage = self.percent || key.to_string().ends_with('%');
        if is_percentage { Precision::Percentage(precision.tolerance()) } else { precision }
    }
}

/// A number that is shown as a whole one is exact. Any other needs three significant digits, or two if it is below 1.
fn usual_precision(key: Number) -> Precision {
    if !key.value.is_finite() || key.value.fract() == 0.0 && !key.to_string().contains('.') {
        return Precision::Exact;
    }
    let digits = if key.value.abs() < 1.0 { 2 } else { 3 };
    match number::decimals_for(key.value, digits) {
        _ if key.value == 0.0 => Precision::Decimals(2),
        decimals if decimals > MAX_DECIMALS.into() => Precision::Within(0.1_f64.powi(decimals as i32)),
        decimals => Precision::Decimals(decimals as u8),
    }
}

impl Lesson {
    /// Works out the answer whose key is `key`, if that is a number. `facts` are those from before the reveal.
    pub(super) fn numeric_answer(
        &self,
        stop: usize,
        key: &Value,
        facts: &StopFacts,
        language: Language,
    ) -> Option<NumericAnswer> {
        let question = self.stops()[stop].question.as_ref().filter(|question| question.choices.is_empty())?;
        let precision = question.precision(key.as_number()?);
        let mut answer = NumericAnswer {
            key: key.clone(),
            precision: question.right.is_none().then_some(precision),
            is_direction: question.click == Some(ClickTarget::Direction),
            working: Working::default(),
            working_fault: None,
        };
        if !question.working.is_empty() {
            let filled = question.working.fill(facts, &self.symbols(stop, language), facts.geometry());
            match filled.map_err(unfilled).and_then(|working| check_result(working, key, precision)) {
                Ok(working) => answer.working = working,
                Err(fault) => answer.working_fault = Some(fault),
            }
        }
        Some(answer)
    }
}

fn unfilled(reason: SetAside) -> Text {
    match reason {
        SetAside::MissingFact(key) => text!("working-left-out.fact", key = key),
        SetAside::UnmetCondition | SetAside::TooLarge => text!("working-left-out"),
    }
}

/// A formula may cease to apply when a student changes the scene. The key is the engine's, so then the working gives way.
fn check_result(working: Working, key: &Value, precision: Precision) -> Result<Working, Text> {
    let last = working.lines().last().filter(|&line| !working.is_given(line));
    let result = working.evaluate_exactly()[last.ok_or_else(|| text!("working-left-out"))?].clone();
    if result.distance(&Quantity::of(key)) <= precision.tolerance() {
        Ok(working)
    } else {
        Err(text!("working-left-out.differs", result = result.to_value(), key = key.clone()))
    }
}

impl NumericAnswer {
    /// The line of the working that arrives at the answer.
    pub fn last_line(&self) -> Option<LineId> {
        self.working.lines().last()
    }

    /// Lists the lines of the working that are computed.
    pub fn computed_lines(&self) -> Vec<LineId> {
        self.working.lines().filter(|&line| !self.working.is_given(line)).collect()
    }

    pub fn given_lines(&self) -> Vec<LineId> {
        self.working.lines().filter(|&line| self.working.is_given(line)).collect()
    }

    /// Returns the right answer as the working finds it, which agrees with the numbers that were given.
    pub fn shown(&self) -> Value {
        match self.last_line().map(|line| self.working.value(line)) {
            Some(whole) if whole.rounded(0) == *whole => whole.to_value(),
            Some(&Quantity::Number(worked)) => number::short(worked).into(),
            _ => self.key.clone(),
        }
    }

    /// Whether `given` is the key, or is what a pencil gets from the numbers as they are shown.
    pub(super) fn accepts(&self, given: &Value) -> bool {
        let key = Quantity::of(&self.key);
        let mut given = Quantity::of(given);
        if let (true, &Quantity::Number(key)) = (self.is_direction, &key) {
            given = given.map(|degrees| degrees - 360.0 * ((degrees - key) / 360.0).round());
        }
        let mut right = vec![key];
        if let Some(line) = self.last_line() {
            right.push(self.working.evaluate(|_, result| result.clone())[line].clone());
            right.push(self.working.value(line).clone());
        }
        self.precision.is_some_and(|precision| judge::accepts(&given, &right, &[], precision))
    }
}
