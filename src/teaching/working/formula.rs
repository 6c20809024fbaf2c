//! [`Formula`], an expression over the lines of a working, and the operators and functions that build one.

use super::{LineId, Quantity};
use crate::base::Value;

/// The names of a vector's components.
pub const AXES: [&str; 4] = ["x", "y", "z", "w"];

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Constant(Quantity),
    Line(LineId),
    Negated(Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
    Call(Function, Vec<Self>),
    /// One component of a vector, counted from 0.
    Component(Box<Self>, usize),
    /// A condition, the formula that applies if it holds, and the one that applies if it does not.
    When(Box<[Self; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Dot,
    Modulo,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
}

/// Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Sqrt,
    Abs,
    Floor,
    Ceil,
    Round,
    Log2,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Min,
    Max,
    Vector,
    /// The number of conditions that hold. Comparing a vector with a number is one condition for each component.
    Count,
    /// The pixels from the first operand to the second, both included.
    Columns,
    Union,
    /// See [`unless`].
    Unless,
}

impl Formula {
    /// Lists the lines that the formula names.
    pub(super) fn lines(&self) -> Vec<LineId> {
        match self {
            Self::Constant(_) => Vec::new(),
            &Self::Line(line) => vec![line],
            Self::Negated(operand) | Self::Component(operand, _) => operand.lines(),
            Self::Binary(_, left, right) => [left.lines(), right.lines()].concat(),
            Self::Call(_, operands) => operands.iter().flat_map(Self::lines).collect(),
            Self::When(parts) => parts.iter().flat_map(Self::lines).collect(),
        }
    }

    /// Puts another formula in the place of each line that this one names.
    pub(super) fn substitute(&self, replacement: &dyn Fn(LineId) -> Self) -> Self {
        let within = |part: &Self| part.substitute(replacement);
        match self {
            Self::Constant(_) => self.clone(),
            &Self::Line(line) => replacement(line),
            Self::Negated(operand) => -within(operand),
            Self::Binary(operator, left, right) => binary(*operator, within(left), within(right)),
            Self::Call(function, operands) => Self::Call(*function, operands.iter().map(within).collect()),
            Self::Component(vector, index) => within(vector).component(*index),
            Self::When(parts) => Self::When(Box::new(parts.each_ref().map(within))),
        }
    }
}

impl From<LineId> for Formula {
    fn from(line: LineId) -> Self {
        Self::Line(line)
    }
}

impl From<f64> for Formula {
    fn from(value: f64) -> Self {
        Self::Constant(Quantity::Number(value))
    }
}

pub(super) fn binary(operator: Operator, left: impl Into<Formula>, right: impl Into<Formula>) -> Formula {
    Formula::Binary(operator, Box::new(left.into()), Box::new(right.into()))
}

/// Implements an arithmetic operator between formulas, lines and numbers.
macro_rules! arithmetic {
    ($($Trait:ident $method:ident $operator:ident;)*) => {$(
        arithmetic!(@impl $Trait $method $operator: Formula, Formula; Formula, LineId; Formula, f64; LineId, Formula;
            LineId, LineId; LineId, f64; f64, Formula; f64, LineId;);
    )*};
    (@impl $Trait:ident $method:ident $operator:ident: $($Left:ty, $Right:ty;)*) => {$(
        impl std::ops::$Trait<$Right> for $Left {
            type Output = Formula;

            fn $method(self, right: $Right) -> Formula {
                binary(Operator::$operator, self, right)
            }
        }
    )*};
}
arithmetic! {
    Add add Add;
    Sub sub Subtract;
    Mul mul Multiply;
    Div div Divide;
}

/// Gives a formula and a line the operations that Rust has no operator for.
macro_rules! operations {
    ($($Type:ty)*) => {$(
        impl $Type {
            operations!(@methods pow Power, dot Dot, modulo Modulo, lt Less, le LessOrEqual, gt Greater,
                ge GreaterOrEqual, equals Equal, and And, or Or);

            #[allow(dead_code, reason = "a line and a formula have the same operations")]
            pub fn component(self, index: usize) -> Formula {
                Formula::Component(Box::new(self.into()), index)
            }
        }

        impl std::ops::Neg for $Type {
            type Output = Formula;

            fn neg(self) -> Formula {
                Formula::Negated(Box::new(self.into()))
            }
        }
    )*};
    (@methods $($method:ident $operator:ident),*) => {$(
        #[allow(dead_code, reason = "a line and a formula have the same operations")]
        pub fn $method(self, right: impl Into<Formula>) -> Formula {
            binary(Operator::$operator, self, right)
        }
    )*};
}
operations!(Formula LineId);

macro_rules! functions {
    (of one: $($one:ident $One:ident),*; of many: $($many:ident $Many:ident),*;) => {
        $(pub fn $one(operand: impl Into<Formula>) -> Formula {
            Formula::Call(Function::$One, vec![operand.into()])
        })*
        $(pub fn $many(operands: impl IntoIterator<Item = impl Into<Formula>>) -> Formula {
            Formula::Call(Function::$Many, operands.into_iter().map(Into::into).collect())
        })*
    };
}
functions! {
    of one: sqrt Sqrt, abs Abs, floor Floor, ceil Ceil, sin Sin, asin Asin;
    of many: min Min, max Max, vector Vector, count Count, union Union;
}

pub fn sum(terms: impl IntoIterator<Item = impl Into<Formula>>) -> Formula {
    terms.into_iter().map(Into::into).reduce(|sum: Formula, term| sum + term).unwrap_or_else(|| 0.0.into())
}

/// The pixels from `first` to `last`, both included. There are none if `last` is the smaller.
pub fn columns(first: impl Into<Formula>, last: impl Into<Formula>) -> Formula {
    Formula::Call(Function::Columns, vec![first.into(), last.into()])
}

pub fn name(choice: impl Into<Value>) -> Formula {
    Formula::Constant(Quantity::of(&choice.into()))
}

pub fn nothing() -> Formula {
    Formula::Constant(Quantity::Nothing)
}

/// Chooses between two formulas. Only the one that applies is written, with the reason why it does.
pub fn when(condition: impl Into<Formula>, then: impl Into<Formula>, otherwise: impl Into<Formula>) -> Formula {
    Formula::When(Box::new([condition.into(), then.into(), otherwise.into()]))
}

/// The `usual` formula, unless a student has decided something otherwise than the solution does. Then their working goes
/// on by `instead`, which the solution does not show.
pub fn unless(usual: impl Into<Formula>, has_strayed: Formula, instead: impl Into<Formula>) -> Formula {
    Formula::Call(Function::Unless, vec![usual.into(), has_strayed, instead.into()])
}

/// Chooses among cases that exclude each other, each a condition and its formula. The case at index `expected` is tried
/// first, so that the written reason is why it applies, and not also why the others do not.
pub fn one_of(cases: impl IntoIterator<Item = (Formula, Formula)>, expected: usize) -> Formula {
    let mut cases = Vec::from_iter(cases);
    cases.rotate_left(expected);
    cases.into_iter().rfold(nothing(), |otherwise, (condition, then)| when(condition, then, otherwise))
}
