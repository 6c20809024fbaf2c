//! Finds the changes to one formula, such as a factor left out, that lead to a wrong answer.

use super::{
    Definition, Formula, LineId, Precision, Quantity, Working,
    formula::{Operator, binary},
};
use crate::base::{MessageId, id};
use std::collections::BTreeSet;

/// A change is named only if arbitrary wrong answers would match some change less often than this.
const MAX_COINCIDENCE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    /// The formula's variant with this index.
    Operation(usize),
    LostMinus(LineId),
    Swap(LineId, LineId),
}

/// A line that is worked by a wrong formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Misworking {
    pub line: LineId,
    pub formula: Formula,
    /// Says what kind of change it is.
    pub explanation: MessageId,
    change: Change,
    /// The number of different answers that changes as likely as this one lead to.
    rivals: usize,
    /// The chance that an arbitrary answer is the one that this change leads to.
    chance: f64,
}

impl Misworking {
    /// Whether another line has gone wrong in the same way.
    pub fn is_repeated_by(&self, other: &Self, working: &Working) -> bool {
        let is_same_step = working[self.line].is_same_step(&working[other.line]);
        (self.change, self.explanation) == (other.change, other.explanation)
            && (is_same_step || !matches!(self.change, Change::Operation(_)))
    }

    /// Whether the answers that this and its repetitions lead to have too many digits to match by chance.
    pub fn is_convincing<'a>(&self, repetitions: impl Iterator<Item = &'a Self>) -> bool {
        self.rivals as f64 * self.chance * repetitions.map(|it| it.chance).product::<f64>() < MAX_COINCIDENCE
    }
}

/// Lists the ways to get one operation wrong.
fn wrong_operations(operator: Operator, left: &Formula, right: &Formula) -> Vec<(Formula, MessageId)> {
    let [left, right] = [left, right].map(Formula::clone);
    match operator {
        Operator::Add => vec![
            (left.clone(), id!("slip-no-term")),
            (right.clone(), id!("slip-no-term")),
            (left - right, id!("slip-term-sign")),
        ],
        Operator::Subtract => vec![(left.clone(), id!("slip-no-term")), (left + right, id!("slip-term-sign"))],
        Operator::Multiply => vec![(left, id!("slip-no-factor")), (right, id!("slip-no-factor"))],
        Operator::Divide => vec![(left.clone(), id!("slip-no-division")), (right / left, id!("slip-upside-down"))],
        Operator::Power => vec![(left, id!("slip-no-exponent"))],
        _ => Vec::new(),
    }
}

/// Lists the formulas that differ from this one in a single operation.
fn variants(formula: &Formula) -> Vec<(Formula, MessageId)> {
    let within = |part: &Formula, rebuild: &dyn Fn(Formula) -> Formula| {
        Vec::from_iter(variants(part).into_iter().map(|(changed, explanation)| (rebuild(changed), explanation)))
    };
    match formula {
        Formula::Binary(operator, left, right) => {
            let mut found = wrong_operations(*operator, left, right);
            found.extend(within(left, &|changed| binary(*operator, changed, Formula::clone(right))));
            found.extend(within(right, &|changed| binary(*operator, Formula::clone(left), changed)));
            found
        }
        Formula::Negated(operand) => {
            let mut found = vec![(Formula::clone(operand), id!("slip-term-sign"))];
            found.extend(within(operand, &|changed| -changed));
            found
        }
        Formula::Call(function, operands) => {
            let with_operand = |index: usize, changed| {
                let mut operands = operands.clone();
                operands[index] = changed;
                Formula::Call(*function, operands)
            };
            (0..operands.len()).flat_map(|i| within(&operands[i], &|changed| with_operand(i, changed))).collect()
        }
        Formula::Constant(_) | Formula::Line(_) | Formula::Component(..) | Formula::When(_) => Vec::new(),
    }
}

/// A formula that has been changed, with the change and its explanation.
type Changed = (Formula, Change, MessageId);

impl Working {
    /// Lists the changes to one of `lines` that make the last of them come to `given`. Two quantities can be swapped in
    /// many ways, so that is tried only if no simpler change fits.
    pub fn misworkings(&self, lines: &[LineId], given: &Quantity, precision: Precision) -> Vec<Misworking> {
        let formula_of = |&line: &LineId| match &self[line].definition {
            Definition::Computed(formula) => Some((line, self.applied(formula, &mut Vec::new()))),
            Definition::Given(_) => None,
        };
        let formulas = Vec::from_iter(lines.iter().filter_map(formula_of));
        let Some((_, last)) = formulas.last() else { return Vec::new() };
        let right = self.evaluate_as_printed(last);
        let tolerance = precision.slip_tolerance(given);
        let mut results = vec![right.clone()];
        let mut matching = Vec::new();
        for changes in [Self::simple_changes, Self::swaps] {
            for &(line, ref formula) in &formulas {
                for (formula, change, explanation) in changes(self, formula, lines) {
                    let result = self.result_with(line, &formula, lines);
                    if result.distance(given) <= tolerance {
                        let chance = chance_of(given, &right);
                        matching.push(Misworking { line, formula, explanation, change, rivals: 0, chance });
                    }
                    if results.iter().all(|other| result.distance(other) > tolerance) {
                        results.push(result);
                    }
                }
            }
            if !matching.is_empty() {
                break;
            }
        }
        matching.into_iter().map(|found| Misworking { rivals: results.len() - 1, ..found }).collect()
    }

    /// Gets one operation wrong, or loses the minus sign of a number that is not worked out in `lines`.
    fn simple_changes(&self, formula: &Formula, lines: &[LineId]) -> Vec<Changed> {
        let numbered = |(index, (formula, explanation))| (formula, Change::Operation(index), explanation);
        let mut found = Vec::from_iter(variants(formula).into_iter().enumerate().map(numbered));
        for input in BTreeSet::from_iter(formula.lines()).into_iter().filter(|input| !lines.contains(input)) {
            if let &Quantity::Number(value) = self.value(input)
                && value < 0.0
            {
                let changed = formula.substitute(&|line| if line == input { (-value).into() } else { line.into() });
                found.push((changed, Change::LostMinus(input), id!("slip-term-sign")));
            }
        }
        found
    }

    /// Swaps two numbers, or two vectors, wherever the formula has them.
    fn swaps(&self, formula: &Formula, _: &[LineId]) -> Vec<Changed> {
        let inputs = Vec::from_iter(BTreeSet::from_iter(formula.lines()));
        let size = |line| self.value(line).numbers().len();
        let mut found = Vec::new();
        for (index, &a) in inputs.iter().enumerate() {
            for &b in inputs[index + 1..].iter().filter(|&&b| size(b) == size(a)) {
                let other = |line| match line {
                    _ if line == a => b.into(),
                    _ if line == b => a.into(),
                    _ => Formula::Line(line),
                };
                found.push((formula.substitute(&other), Change::Swap(a, b), id!("slip-swapped")));
            }
        }
        found
    }
}

/// Estimates the chance that an arbitrary answer of about the right size has exactly the digits of `given`.
fn chance_of(given: &Quantity, right: &Quantity) -> f64 {
    let chance = |(given, right): (f64, f64)| {
        let number = Quantity::Number(given);
        let decimals = (0..3).find(|&decimals| number.rounded(decimals).distance(&number) < 1e-9).unwrap_or(3);
        let last_digit = 0.1_f64.powi(decimals.into());
        (last_digit / (2.0 * given.abs().max(right.abs()))).min(1.0)
    };
    // A component that is right says nothing about the cause.
    let pairs = given.numbers().into_iter().zip(right.numbers());
    pairs.filter(|(given, right)| (given - right).abs() > 0.01 * right.abs()).map(chance).product()
}
