//! The working: how each number of a solution comes about.
//!
//! A working is a list of lines. Each line is a given, or a named quantity with a formula over earlier lines:
//!
//! ```text
//! x₃ = x₂ + Δx = 3/2 + 1/3 = 11/6
//! ```
//!
//! The formula is a tree, so one definition serves every use. Written out, it is the worked solution. Evaluated on the
//! givens as the screen rounds them, it gives the right answers, and on a student's own earlier answers it gives the
//! follow-through marks. The engine's value stays the key, and a test holds each formula to it.

mod evaluate;
pub mod formula;
pub mod judge;
mod misworking;
mod own_working;
mod quantity;
mod reading;
mod steps;
mod symbol_name;
#[cfg(test)]
mod tests;
mod write;
mod write_formula;
mod written;

pub use formula::Formula;
pub use judge::Precision;
pub use misworking::Misworking;
pub use own_working::OwnWorking;
pub use quantity::Quantity;
pub use reading::{Reading, split_items};
pub use symbol_name::symbol_name;
pub use write::WrittenLine;

use crate::{
    base::{Text, Value},
    exhibit::{Mark, Subject},
};
use formula::{Function, Operator};
use std::collections::BTreeSet;

/// Names a line of one working. Operators on it build a [`Formula`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineId(usize);

#[derive(Clone, Debug, PartialEq)]
enum Definition {
    Given(Value),
    Computed(Formula),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// A literal is set as TeX, such as `k_d` or `x_{10}`. A message is a name in words.
    pub symbol: Text,
    /// What the quantity is, or how it is found.
    pub meaning: Text,
    /// The marks that are laid over the figure while the line is read.
    pub marks: Vec<Mark>,
    /// The subjects that are highlighted while the line is read.
    pub subjects: Vec<Subject>,
    definition: Definition,
    /// Whether a computed value is written with a degree sign.
    is_angle: bool,
    /// The value as it is printed. Later lines are computed from this, so the printed numbers always agree.
    printed: Quantity,
    /// The value that the givens lead to if nothing is rounded on the way.
    unrounded: Quantity,
}

impl Line {
    /// Whether two lines are the same step for different pixels, corners or patches.
    pub fn is_same_step(&self, other: &Self) -> bool {
        match (&self.meaning, &other.meaning) {
            (Text::Message(ours, _), Text::Message(theirs, _)) => ours == theirs,
            (ours, theirs) => ours == theirs,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Working {
    lines: Vec<Line>,
}

impl std::ops::Index<LineId> for Working {
    type Output = Line;

    fn index(&self, line: LineId) -> &Line {
        &self.lines[line.0]
    }
}

/// The value of every line of a working.
pub struct LineValues(Vec<Quantity>);

impl std::ops::Index<LineId> for LineValues {
    type Output = Quantity;

    fn index(&self, line: LineId) -> &Quantity {
        &self.0[line.0]
    }
}

impl Working {
    /// Adds a number that the problem states. `value` must be formatted as the screen shows it.
    pub fn given(&mut self, symbol: impl Into<Text>, meaning: impl Into<Text>, value: impl Into<Value>) -> LineId {
        self.push(symbol.into(), meaning.into(), Definition::Given(value.into()), false)
    }

    /// Adds a line that is computed from earlier ones.
    pub fn line(&mut self, symbol: impl Into<Text>, meaning: impl Into<Text>, formula: impl Into<Formula>) -> LineId {
        self.push(symbol.into(), meaning.into(), Definition::Computed(formula.into()), false)
    }

    /// Adds a computed line whose value is an angle in degrees, to one decimal.
    pub fn angle(&mut self, symbol: impl Into<Text>, meaning: impl Into<Text>, formula: impl Into<Formula>) -> LineId {
        self.push(symbol.into(), meaning.into(), Definition::Computed(formula.into()), true)
    }

    /// Whether a formula's value is an angle: an inverse trigonometric function, or a sum, multiple or part of an angle.
    pub fn gives_angle(&self, formula: &Formula) -> bool {
        match formula {
            &Formula::Line(line) => match &self[line].definition {
                Definition::Given(value) => value.as_number().is_some_and(|number| number.to_string().ends_with('°')),
                Definition::Computed(_) => self[line].is_angle,
            },
            Formula::Call(Function::Asin | Function::Acos | Function::Atan, _) => true,
            Formula::Call(Function::Abs | Function::Min | Function::Max, operands) => {
                operands.iter().any(|operand| self.gives_angle(operand))
            }
            Formula::Negated(operand) => self.gives_angle(operand),
            Formula::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, left, right) => {
                self.gives_angle(left) || self.gives_angle(right)
            }
            Formula::Binary(Operator::Divide, left, right) => self.gives_angle(left) && !self.gives_angle(right),
            Formula::When(parts) => self.gives_angle(&parts[1]),
            _ => false,
        }
    }

    fn push(&mut self, symbol: Text, meaning: Text, definition: Definition, is_angle: bool) -> LineId {
        let printed = match &definition {
            Definition::Given(value) => Quantity::as_shown(value),
            Definition::Computed(formula) if is_angle => self.evaluate_as_printed(formula).rounded(1),
            Definition::Computed(formula) => self.value_to_print(formula),
        };
        let unrounded = match &definition {
            Definition::Given(_) => printed.clone(),
            Definition::Computed(formula) => self.evaluate_unrounded(formula),
        };
        self.lines.push(Line {
            symbol,
            meaning,
            marks: Vec::new(),
            subjects: Vec::new(),
            definition,
            is_angle,
            printed,
            unrounded,
        });
        LineId(self.lines.len() - 1)
    }

    pub fn highlight(&mut self, line: LineId, marks: impl IntoIterator<Item = Mark>) {
        self.lines[line.0].marks.extend(marks);
    }

    pub fn point_at(&mut self, line: LineId, subjects: impl IntoIterator<Item = Subject>) {
        self.lines[line.0].subjects.extend(subjects);
    }

    /// Returns a line's value as the worked solution prints it.
    pub fn value(&self, line: LineId) -> &Quantity {
        &self[line].printed
    }

    /// Lists the lines in order, the givens included.
    pub fn lines(&self) -> impl Iterator<Item = LineId> + use<> {
        (0..self.lines.len()).map(LineId)
    }

    pub fn is_given(&self, line: LineId) -> bool {
        matches!(self[line].definition, Definition::Given(_))
    }

    /// Lists in order the lines that `line` is computed from. The search does not go behind those that `is_known`.
    pub fn inputs(&self, line: LineId, is_known: impl Fn(LineId) -> bool) -> BTreeSet<LineId> {
        let mut found = BTreeSet::new();
        let mut waiting = vec![line];
        while let Some(next) = waiting.pop() {
            let Definition::Computed(formula) = &self[next].definition else { continue };
            for input in formula.lines() {
                if found.insert(input) && !is_known(input) {
                    waiting.push(input);
                }
            }
        }
        found
    }

    /// Returns the first of some lines to which another working of the same problem gives another value.
    pub fn first_difference(&self, other: &Self, lines: &[LineId]) -> Option<LineId> {
        let counterpart = |line: LineId| other.lines.get(line.0).filter(|it| it.symbol == self[line].symbol);
        lines.iter().copied().find(|&line| counterpart(line).is_some_and(|it| it.printed != self[line].printed))
    }

    fn evaluate_as_printed(&self, formula: &Formula) -> Quantity {
        formula.evaluate(&|line| self.value(line).clone())
    }

    fn evaluate_unrounded(&self, formula: &Formula) -> Quantity {
        formula.evaluate(&|line| self[line].unrounded.clone())
    }

    /// What is worked from rounded numbers must not look exact.
    fn value_to_print(&self, formula: &Formula) -> Quantity {
        let value = self.evaluate_as_printed(formula);
        let error = value.distance(&self.evaluate_unrounded(formula));
        if error <= quantity::EPSILON { value.as_printed() } else { value.as_approximation(error) }
    }

    /// Works through the lines from the givens as they are shown, and returns what each formula gives. `carry` turns
    /// that into the value that later lines use, which may be rounded, or be a student's own answer.
    pub fn evaluate(&self, carry: impl Fn(LineId, &Quantity) -> Quantity) -> LineValues {
        let mut results = Vec::new();
        let mut carried: Vec<Quantity> = Vec::new();
        for id in self.lines() {
            let result = match &self[id].definition {
                Definition::Given(_) => self.value(id).clone(),
                Definition::Computed(formula) => formula.evaluate(&|line| carried[line.0].clone()),
            };
            carried.push(carry(id, &result));
            results.push(result);
        }
        LineValues(results)
    }

    /// Works through the lines from the givens at their full precision, as the engine does.
    pub fn evaluate_exactly(&self) -> LineValues {
        self.evaluate(|line, result| match &self[line].definition {
            Definition::Given(value) => Quantity::of(value),
            Definition::Computed(_) => result.clone(),
        })
    }
}
