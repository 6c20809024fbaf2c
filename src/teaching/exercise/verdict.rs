//! Marks the blanks of a sheet together, so that one slip costs one mark however far it is carried.

use super::{ExerciseSheet, Slip};
use crate::teaching::working::{LineId, LineValues, Quantity};
use std::{cell::LazyCell, collections::BTreeMap};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Right,
    /// The answer is not the key, but it is worked correctly from the student's own earlier answers.
    FollowsThrough,
    /// The slip is the likely cause, if one is known.
    Wrong(Option<Slip>),
    Unanswered,
}

impl Verdict {
    pub fn earns_mark(&self) -> bool {
        matches!(self, Self::Right | Self::FollowsThrough)
    }
}

/// A student's answers by the lines that they belong to.
type OwnAnswers = BTreeMap<LineId, Quantity>;

/// Returns the number that some quantities consist of, if they are all made of the same one.
fn only_number<'a>(quantities: impl Iterator<Item = &'a Quantity>) -> Option<f64> {
    let mut numbers = quantities.flat_map(Quantity::numbers);
    let first = numbers.next()?;
    numbers.all(|number| number == first).then_some(first)
}

impl ExerciseSheet {
    /// Judges each blank, given the text that is typed into each. The list of texts may stop short.
    pub fn verdicts(&self, typed: &[String]) -> Vec<Verdict> {
        let typed_in = |number: usize| typed.get(number).map_or("", String::as_str);
        let own_answers = |numbers: std::ops::Range<usize>| -> OwnAnswers {
            let answer = |number: usize| Some((self.blanks[number].line?, self.blanks[number].read(typed_in(number))?));
            numbers.filter_map(answer).collect()
        };
        let all_answers = LazyCell::new(|| own_answers(0..self.blanks.len()));
        let from_all_answers = LazyCell::new(|| self.work_from(&all_answers));
        let mut verdicts: Vec<Verdict> = Vec::new();
        for stage in &self.stages {
            // Once a stage is marked its right values are shown, and the student may go on from those.
            let from_this_stage = LazyCell::new(|| self.work_from(&own_answers(stage.blanks.clone())));
            for number in stage.blanks.clone() {
                let blank = &self.blanks[number];
                let answer = typed_in(number);
                let verdict = if answer.trim().is_empty() {
                    Verdict::Unanswered
                } else if blank.is_right(answer) {
                    Verdict::Right
                } else if let Some(line) = blank.line
                    && blank.agrees_with(answer, &[from_all_answers[line].clone(), from_this_stage[line].clone()])
                {
                    // A line may use a blank that comes after it, as an edge's x uses its Δx.
                    let is_faulty = |other: usize| match verdicts.get(other) {
                        Some(verdict) => *verdict != Verdict::Right,
                        None => !self.blanks[other].is_right(typed_in(other)),
                    };
                    self.verdict_on_own_working(line, &all_answers, &own_answers(stage.blanks.clone()), is_faulty)
                } else {
                    Verdict::Wrong(self.likely_slip(number, stage.blanks.clone(), typed))
                };
                verdicts.push(verdict);
            }
        }
        verdicts
    }

    fn work_from(&self, answers: &OwnAnswers) -> LineValues {
        self.working.evaluate(|line, result| match answers.get(&line) {
            // Nothing can be worked out from a dash, so carrying it on would make every later dash follow.
            Some(Quantity::Nothing) => self.working.value(line).clone(),
            answer => answer.unwrap_or(result).clone(),
        })
    }

    /// Judges an answer that agrees with the student's own other answers. `is_faulty` tells which blanks are not right.
    fn verdict_on_own_working(
        &self,
        line: LineId,
        answers: &OwnAnswers,
        in_stage: &OwnAnswers,
        is_faulty: impl Fn(usize) -> bool,
    ) -> Verdict {
        let inputs = self.working.inputs(line, |input| answers.contains_key(&input));
        let own_inputs = Vec::from_iter(inputs.into_iter().filter(|input| answers.contains_key(input)));
        if !own_inputs.iter().any(|&input| self.blank_of(input).is_some_and(&is_faulty)) {
            // The inputs were right, and differ from the key only by their rounding.
            return Verdict::Right;
        }
        if self.is_filler(line, &own_inputs, answers, in_stage) {
            Verdict::Wrong(None)
        } else {
            Verdict::FollowsThrough
        }
    }

    /// Whether an answer is one number that has been typed everywhere, which often follows from itself with no work at
    /// all. That is a real slip only where the stage's keys are all alike too, as a flat rectangle's depths are, or where
    /// the number does not come from itself but from a wrong choice.
    fn is_filler(&self, line: LineId, inputs: &[LineId], answers: &OwnAnswers, in_stage: &OwnAnswers) -> bool {
        let is_number = |answer: &Quantity| matches!(answer, Quantity::Number(_) | Quantity::Vector(_));
        let inputs = inputs.iter().map(|input| &answers[input]);
        let numbers = in_stage.iter().filter(|(_, answer)| is_number(answer));
        let Some(repeated) = only_number(inputs.clone().chain(numbers.clone().map(|(_, answer)| answer))) else {
            return false;
        };
        let comes_from_itself = only_number(inputs).is_some();
        let are_keys_alike = only_number(numbers.map(|(&other, _)| self.working.value(other))).is_some();
        answers.get(&line).is_some_and(is_number) && (repeated == 0.0 || comes_from_itself && !are_keys_alike)
    }
}
