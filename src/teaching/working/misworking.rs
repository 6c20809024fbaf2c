//! Finds the one change to a formula, such as a factor left out, that leads to a wrong answer.

use super::{
    Definition, Formula, LineId, Precision, Quantity, Working,
    formula::{Operator, binary},
};
use crate::base::{MessageId, id};
use std::collections::BTreeMap;

/// A change is named only if an arbitrary wrong answer would match some change less often than this.
const MAX_COINCIDENCE: f64 = 0.05;

/// A line that is worked by a wrong formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Misworking {
    pub line: LineId,
    pub formula: Formula,
    /// Says what kind of change it is.
    pub explanation: MessageId,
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
        Formula::Negated(operand) => within(operand, &|changed| -changed),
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

impl Working {
    /// Finds the change to one of `lines` that makes the last of them come to `given`. There is none if changes to
    /// different lines or of different kinds would do so, or if `given` has so few digits that it may match by chance.
    pub fn misworking(&self, lines: &[LineId], given: &Quantity, precision: Precision) -> Option<Misworking> {
        let right = self.value(*lines.last()?);
        let tolerance = precision.slip_tolerance(given);
        let mut tried = 0_u32;
        let mut matching = Vec::new();
        for (index, &line) in lines.iter().enumerate() {
            let Definition::Computed(formula) = &self[line].definition else { continue };
            for (formula, explanation) in variants(&self.applied(formula, &mut Vec::new())) {
                let result = self.carry_on(line, self.evaluate_as_printed(&formula), &lines[index + 1..]);
                tried += u32::from(result.distance(right) > tolerance);
                if result.distance(given) <= tolerance {
                    matching.push(Misworking { line, formula, explanation });
                }
            }
        }
        let found = matching.pop()?;
        let is_alone = matching.iter().all(|other| (other.line, other.explanation) == (found.line, found.explanation));
        (is_alone && f64::from(tried) * chance_of(given, right) < MAX_COINCIDENCE).then_some(found)
    }

    /// Works through the `later` lines from another value of one line, and returns the last result.
    fn carry_on(&self, line: LineId, value: Quantity, later: &[LineId]) -> Quantity {
        let mut result = value.clone();
        let mut changed = BTreeMap::from([(line, value)]);
        for &next in later {
            if let Definition::Computed(formula) = &self[next].definition {
                result = formula.evaluate(&|input| changed.get(&input).unwrap_or(self.value(input)).clone());
                changed.insert(next, result.clone());
            }
        }
        result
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
