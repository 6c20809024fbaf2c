//! Finds the likely cause of a wrong answer: a slip that the exercise knows, or else one change to a formula.

use super::{BlankKind, ExerciseSheet, blank::Blank};
use crate::{
    base::{Text, Value, text},
    exhibit::Edit,
    teaching::working::{Formula, LineId, Misworking, Precision, Quantity},
};
use std::ops::Range;

/// A known way to get a wrong answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub explanation: Text,
    /// The edits that make the engine go wrong in the same way. There are none if the slip is only a formula.
    pub edits: Vec<Edit>,
    /// The line of the working at which it goes wrong, if that is known.
    pub line: Option<LineId>,
    /// The wrong formula that takes the place of that line's, if the slip was found by changing it.
    pub formula: Option<Formula>,
}

impl Slip {
    pub fn new(explanation: Text) -> Self {
        Self { explanation, edits: Vec::new(), line: None, formula: None }
    }
}

impl Blank {
    /// Records that answering `value` is the slip with this explanation.
    pub fn add_slip(&mut self, value: impl Into<Value>, explanation: Text) -> &mut Self {
        self.slips.push((value.into(), Slip::new(explanation)));
        self
    }

    /// Records a slip that is made at an earlier line than the blank's own.
    pub fn add_slip_at(&mut self, line: LineId, value: impl Into<Value>, explanation: Text) -> &mut Self {
        self.slips.push((value.into(), Slip { line: Some(line), ..Slip::new(explanation) }));
        self
    }

    /// Lists the known slips that give a wrong answer, to the digits that were typed. The likeliest comes first.
    pub fn slips_behind(&self, typed: &str) -> Vec<Slip> {
        let Some(given) = self.read(typed).filter(|_| !self.is_right(typed)) else { return Vec::new() };
        let is_near = |value: &Quantity| given.distance(value) <= self.precision().slip_tolerance(&given);
        let known = self.slips.iter().filter(|(value, _)| is_near(&Quantity::of(value)));
        let key = Quantity::of(&self.key);
        let is_negated = self.pencil_values.iter().chain([&key]).any(|right| is_near(&right.map(|value| -value)));
        let general = match self.precision() {
            Precision::Aimed if is_negated => Some(text!("slip-side")),
            _ if is_negated => Some(text!("slip-sign")),
            Precision::Decimals(decimals) if (1..decimals).any(|fewer| given.distance(&key.rounded(fewer)) < 1e-9) => {
                Some(text!("slip-few-decimals", decimals = u32::from(decimals)))
            }
            _ => None,
        };
        known.map(|(_, slip)| slip.clone()).chain(general.map(Slip::new)).collect()
    }

    /// Returns the likeliest known slip behind a wrong answer.
    #[cfg(test)]
    pub fn slip(&self, typed: &str) -> Option<Slip> {
        self.slips_behind(typed).into_iter().next()
    }
}

impl ExerciseSheet {
    /// Finds the likely cause of the wrong answer in one blank of a stage.
    pub(super) fn likely_slip(&self, number: usize, stage: Range<usize>, typed: &[String]) -> Option<Slip> {
        let slips_at = |number: usize| self.blanks[number].slips_behind(typed.get(number).map_or("", String::as_str));
        let mut slips = slips_at(number);
        if slips.len() > 1 {
            // The slip that also explains the most other answers is the likeliest.
            let all = Vec::from_iter(stage.map(slips_at));
            let explained = |slip: &Slip| {
                all.iter().filter(|others| others.iter().any(|other| other.explanation == slip.explanation)).count()
            };
            slips.sort_by_key(|slip| std::cmp::Reverse(explained(slip)));
        }
        slips.into_iter().next().or_else(|| self.misworked(number, typed.get(number)?))
    }

    /// Returns the index of the wrong number in a typed list, if all its others are right.
    pub fn only_wrong_component(&self, number: usize, typed: &str) -> Option<usize> {
        let blank = &self.blanks[number];
        let Quantity::Vector(given) = blank.read(typed)? else { return None };
        let right = self.working.value(blank.line?).numbers();
        let mut errors = given.iter().zip(right).map(|(given, right)| (given - right).abs());
        let is_wrong = |error: f64| error > blank.precision().tolerance();
        let first = errors.position(is_wrong)?;
        (!errors.any(is_wrong)).then_some(first)
    }

    fn misworked(&self, number: usize, typed: &str) -> Option<Slip> {
        let blank = &self.blanks[number];
        let BlankKind::Number(precision) = blank.kind else { return None };
        let Misworking { line, formula, explanation } =
            self.working.misworking(&self.lines_for(number), &blank.read(typed)?, precision)?;
        Some(Slip { line: Some(line), formula: Some(formula), ..Slip::new(explanation.into()) })
    }

    /// Records in each blank the key that it has in `slipped`, which is this problem as it comes out with a slip.
    pub(super) fn add_slip_from(&mut self, slipped: &Self, slip: &Slip) {
        for wrong in &slipped.blanks {
            let is_same = |blank: &Blank| blank.row == wrong.row && blank.column == wrong.column;
            if let Some(number) = self.blanks.iter().position(is_same) {
                let line = self.working.first_difference(&slipped.working, &self.lines_for(number));
                self.blanks[number].slips.push((wrong.key.clone(), Slip { line, ..slip.clone() }));
            }
        }
    }
}
