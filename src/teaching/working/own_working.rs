//! A student's own working, as far as it can be told from their answers.

use super::{Definition, Formula, LineId, Quantity, Working};
use std::collections::{BTreeMap, BTreeSet};

/// The ways in which a student's working differs from the solution.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnWorking {
    /// The values that later lines are worked from.
    pub answers: BTreeMap<LineId, Quantity>,
    /// A line that is worked by another formula, which may be just a wrong number.
    pub misworked: Option<(LineId, Formula)>,
}

impl Working {
    /// Returns the working as the student did it. A line that they answered keeps its formula, and ends in their answer.
    pub fn as_worked_in(&self, own: &OwnWorking) -> Self {
        let mut theirs = Self::default();
        for id in self.lines() {
            let line = &self[id];
            let answer = own.answers.get(&id);
            let definition = match (&own.misworked, answer) {
                (Some((misworked, formula)), _) if *misworked == id => Definition::Computed(formula.clone()),
                (_, Some(answer)) if self.is_given(id) => Definition::Computed(Formula::Constant(answer.clone())),
                _ => line.definition.clone(),
            };
            theirs.push(line.symbol.clone(), line.meaning.clone(), definition, line.is_angle);
            if let Some(answer) = answer {
                theirs.lines[id.0].printed = answer.clone();
                theirs.lines[id.0].unrounded = answer.clone();
            }
        }
        theirs
    }

    /// Returns the student's working, and those of its lines that differ from the solution on the way to `last`.
    pub fn own_way_to(&self, last: LineId, own: &OwnWorking) -> (Self, Vec<LineId>) {
        let theirs = self.as_worked_in(own);
        let mut lines = BTreeSet::from([last]);
        let mut waiting = vec![last];
        while let Some(line) = waiting.pop() {
            let differs =
                |input: &LineId| !own.answers.contains_key(input) && theirs.value(*input) != self.value(*input);
            waiting.extend(theirs.named_lines(line).into_iter().filter(differs).filter(|&input| lines.insert(input)));
        }
        (theirs, Vec::from_iter(lines))
    }

    /// Works through `lines` with another formula for one line, which may be a given, and returns the last result.
    pub fn result_with(&self, changed: LineId, formula: &Formula, lines: &[LineId]) -> Quantity {
        let mut values = BTreeMap::from([(changed, self.evaluate_as_printed(formula))]);
        for &line in lines.iter().filter(|&&line| line > changed) {
            if let Definition::Computed(formula) = &self[line].definition {
                let value = formula.evaluate(&|input| values.get(&input).unwrap_or(self.value(input)).clone());
                values.insert(line, value);
            }
        }
        lines.last().and_then(|last| values.remove(last)).unwrap_or(Quantity::Nothing)
    }

    /// Lists wrong values of a line that may make the last of `lines` come to `given`, the simplest first. They have still
    /// to be tried.
    pub fn wrong_values_for(&self, line: LineId, lines: &[LineId], given: &Quantity) -> Vec<f64> {
        let &Quantity::Number(right) = self.value(line) else { return Vec::new() };
        let mut values = vec![-right, right - 1.0, right + 1.0];
        if let Quantity::Columns(columns) = given {
            values.extend(columns.first().into_iter().chain(columns.last()).map(|&end| f64::from(end)));
        } else if let Some(solution) = self.solve_for(line, right, lines, given) {
            values.extend((0..=6).flat_map(|decimals| Quantity::Number(solution).rounded(decimals).numbers()));
        }
        values.retain(|&value| value != right);
        values.dedup();
        values
    }

    /// Finds the value of a line, which should be `right`, that leads to `given`. It is exact if the line is a term, a
    /// factor or a divisor, since such a function keeps the cross-ratio of any four numbers.
    fn solve_for(&self, line: LineId, right: f64, lines: &[LineId], given: &Quantity) -> Option<f64> {
        let scale = right.abs().max(0.1);
        let [x0, x1, x2] = [right, right + 0.013 * scale, right - 0.017 * scale];
        let results = [x0, x1, x2].map(|x| self.result_with(line, &x.into(), lines).numbers());
        given.numbers().into_iter().enumerate().find_map(|(component, y)| {
            let [y0, y1, y2] = [results[0].get(component)?, results[1].get(component)?, results[2].get(component)?];
            let ratio = (y - y0) * (y1 - y2) / ((y - y2) * (y1 - y0)) * (x1 - x0) / (x1 - x2);
            Some((x0 - ratio * x2) / (1.0 - ratio)).filter(|x| x.is_finite())
        })
    }
}
