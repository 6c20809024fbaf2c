//! Marks the blanks of a sheet together, so that one slip costs one mark however far it is carried.

use super::{ExerciseSheet, Slip};
use crate::teaching::working::{LineId, LineValues, OwnWorking, Quantity};
use std::{cell::LazyCell, collections::BTreeMap, ops::Range};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Right,
    /// The answer is not the key, but only because of an error that has cost another blank its mark.
    FollowsThrough(Carried),
    /// The slip is the likely cause, if one is known.
    Wrong(Option<Slip>),
    Unanswered,
}

/// How an error has been carried into an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Carried {
    /// The blanks that it comes from.
    pub from: Vec<usize>,
    /// Whether the answer shares the slip behind such a blank, and is not worked from what was typed there.
    pub is_same_slip: bool,
    /// The working that leads to the answer, if that is known.
    pub own_working: Option<OwnWorking>,
}

impl Verdict {
    pub fn earns_mark(&self) -> bool {
        matches!(self, Self::Right | Self::FollowsThrough(_))
    }

    pub fn carried(&self) -> Option<&Carried> {
        if let Self::FollowsThrough(carried) = self { Some(carried) } else { None }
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
        let mut verdicts = self.verdicts_without_causes(typed);
        let wrong = (0..verdicts.len()).filter(|&number| verdicts[number] == Verdict::Wrong(None));
        for cause in self.likely_causes(typed, wrong.collect()) {
            let first = cause[0].0;
            let has_work = cause[1..].iter().any(|&(number, _)| self.shows_work(typed, number, first));
            for (number, slip) in cause {
                verdicts[number] = if number != first && has_work && !slip.avoids_method() {
                    let carried = Carried { from: vec![first], is_same_slip: true, own_working: slip.own_working };
                    Verdict::FollowsThrough(carried)
                } else {
                    Verdict::Wrong(Some(slip))
                };
            }
        }
        verdicts
    }

    fn verdicts_without_causes(&self, typed: &[String]) -> Vec<Verdict> {
        let typed_in = |number: usize| typed.get(number).map_or("", String::as_str);
        let all_answers = LazyCell::new(|| self.own_answers(typed, 0..self.blanks.len()));
        let from_all_answers = LazyCell::new(|| self.work_from(&all_answers));
        let mut verdicts: Vec<Verdict> = Vec::new();
        for stage in &self.stages {
            // Once a stage is marked its right values are shown, and the student may go on from those.
            let in_stage = LazyCell::new(|| self.own_answers(typed, stage.blanks.clone()));
            let from_this_stage = LazyCell::new(|| self.work_from(&in_stage));
            for number in stage.blanks.clone() {
                let blank = &self.blanks[number];
                let answer = typed_in(number);
                let follows = |values: &LineValues, line: LineId| blank.agrees_with(answer, &[values[line].clone()]);
                // A line may use a blank that comes after it, as an edge's x uses its Δx.
                let is_faulty = |other: usize| match verdicts.get(other) {
                    Some(verdict) => *verdict != Verdict::Right,
                    None => !self.blanks[other].is_right(typed_in(other)),
                };
                let verdict = match blank.line {
                    _ if answer.trim().is_empty() => Verdict::Unanswered,
                    _ if blank.is_right(answer) => Verdict::Right,
                    Some(line) if follows(&from_all_answers, line) => {
                        self.verdict_on_own_working(line, &all_answers, &in_stage, is_faulty)
                    }
                    Some(line) if follows(&from_this_stage, line) => {
                        self.verdict_on_own_working(line, &in_stage, &in_stage, is_faulty)
                    }
                    _ => Verdict::Wrong(None),
                };
                verdicts.push(verdict);
            }
        }
        verdicts
    }

    pub(super) fn own_answers(&self, typed: &[String], numbers: Range<usize>) -> OwnAnswers {
        let answer = |number: usize| Some((self.blanks[number].line?, self.blanks[number].read(typed.get(number)?)?));
        numbers.filter_map(answer).collect()
    }

    /// Whether an answer that shares the slip of blank `first` took any work. A choice does not, nor does a copy of
    /// that blank's answer or of a number that its own formula names.
    fn shows_work(&self, typed: &[String], number: usize, first: usize) -> bool {
        let Some(line) = self.blanks[number].line else { return false };
        let answers = self.own_answers(typed, first..self.blanks.len());
        let Some(answer) = answers.get(&line).filter(|answer| !answer.numbers().is_empty()) else { return false };
        let is_copied = |input: LineId| {
            let is_on_screen = self.working.is_given(input) || self.blank_of(input).is_some();
            let mut values = [self.working.value(input)].into_iter().chain(answers.get(&input));
            is_on_screen && values.any(|value| value == answer)
        };
        let is_repeated = self.blanks[first].line.and_then(|first| answers.get(&first)) == Some(answer);
        !is_repeated && !self.working.inputs(line, |_| true).into_iter().any(is_copied)
    }

    fn work_from(&self, answers: &OwnAnswers) -> LineValues {
        self.working
            .evaluate(|line, result| answers.get(&line).map_or_else(|| result.clone(), |it| self.carried_on(line, it)))
    }

    /// Returns the value that later lines take from an answer. Nothing can be worked out from a dash, so carrying one on
    /// would make every later dash follow.
    pub(super) fn carried_on(&self, line: LineId, answer: &Quantity) -> Quantity {
        if *answer == Quantity::Nothing { self.working.value(line).clone() } else { answer.clone() }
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
        let from = Vec::from_iter(own_inputs.iter().filter_map(|&it| self.blank_of(it)).filter(|&it| is_faulty(it)));
        if from.is_empty() {
            // The inputs were right, and differ from the key only by their rounding.
            return Verdict::Right;
        }
        if self.is_filler(line, &own_inputs, answers, in_stage) {
            return Verdict::Wrong(None);
        }
        let used = own_inputs.iter().map(|&input| (input, self.carried_on(input, &answers[&input])));
        let answers = used.chain(answers.get(&line).map(|answer| (line, answer.clone()))).collect();
        let own_working = Some(OwnWorking { answers, misworked: None });
        Verdict::FollowsThrough(Carried { from, is_same_slip: false, own_working })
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
