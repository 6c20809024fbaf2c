//! [`Quantity`], the value of a line of working or of a student's answer.

use crate::base::{
    Value, id,
    number::{self, Number},
};

/// Numbers that differ by less than this differ only by rounding in binary.
pub const EPSILON: f64 = 1e-9;
/// The largest denominator of a fraction that is printed as such.
const MAX_DENOMINATOR: u32 = 99;
const MIN_DECIMALS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Number(f64),
    Vector(Vec<f64>),
    /// The x of some pixels in a row, in order. There is at least one.
    Columns(Vec<u32>),
    Truth(bool),
    /// One of several choices, such as a polygon or a cube's face.
    Name(Value),
    /// There is no such value. It is written as a dash.
    Nothing,
}

impl Quantity {
    /// Takes a value at its full precision.
    pub fn of(value: &Value) -> Self {
        Self::convert(value, |number| number.value)
    }

    /// Takes a value with only the digits that are shown.
    pub fn as_shown(value: &Value) -> Self {
        if let Value::Integer(_) | Value::Count(_) = value {
            return Self::of(value);
        }
        Self::convert(value, |number| number::parse(&number.to_string()).unwrap_or(number.value))
    }

    fn convert(value: &Value, read: fn(Number) -> f64) -> Self {
        if let Some(number) = value.as_number() {
            return Self::Number(read(number));
        }
        match value {
            Value::List(items) => {
                let numbers: Option<Vec<f64>> = items.iter().map(|item| item.as_number().map(read)).collect();
                numbers.map_or_else(|| Self::Name(value.clone()), Self::Vector)
            }
            Value::Color(color) => Self::Vector(color.channels().map(read).into()),
            Value::Pixel(pixel) => Self::Vector(vec![pixel.x.into(), pixel.y.into()]),
            &Value::Bool(truth) => Self::Truth(truth),
            Value::Name(_) | Value::Message(..) => Self::Name(value.clone()),
            _ => Self::Nothing,
        }
    }

    pub fn columns(columns: impl IntoIterator<Item = u32>) -> Self {
        let sorted = Vec::from_iter(std::collections::BTreeSet::from_iter(columns));
        if sorted.is_empty() { Self::Nothing } else { Self::Columns(sorted) }
    }

    pub fn to_value(&self) -> Value {
        match self {
            // Any other number of this size would be rounded to scientific notation.
            &Self::Number(value) if (1e7..1e15).contains(&value) && value.fract() == 0.0 => {
                number::count(value as u64).into()
            }
            &Self::Number(value) => printed(value).into(),
            Self::Vector(values) => Value::List(values.iter().map(|&value| printed(value).into()).collect()),
            Self::Columns(columns) => Value::List(columns.iter().map(|&x| x.into()).collect()),
            Self::Truth(true) => id!("practice-yes").into(),
            Self::Truth(false) => id!("practice-no").into(),
            Self::Name(name) => name.clone(),
            Self::Nothing => Value::Absent,
        }
    }

    /// Returns the numbers that it consists of. A name, a truth and a dash have none.
    pub fn numbers(&self) -> Vec<f64> {
        match self {
            &Self::Number(value) => vec![value],
            Self::Vector(values) => values.clone(),
            Self::Columns(columns) => columns.iter().map(|&x| x.into()).collect(),
            Self::Truth(_) | Self::Name(_) | Self::Nothing => Vec::new(),
        }
    }

    /// Applies a function to a number, or to each component of a vector. Any other quantity stays as it is.
    #[must_use]
    pub fn map(&self, function: impl Fn(f64) -> f64) -> Self {
        match self {
            &Self::Number(value) => Self::Number(function(value)),
            Self::Vector(values) => Self::Vector(values.iter().map(|&value| function(value)).collect()),
            other => other.clone(),
        }
    }

    #[must_use]
    pub fn rounded(&self, decimals: u8) -> Self {
        self.map(|value| round(value, decimals.into()))
    }

    /// Rounds it as the worked solution does. A simple fraction stays exact.
    #[must_use]
    pub(super) fn as_printed(&self) -> Self {
        self.map(|value| if is_simple_fraction(value) { value } else { round(value, printed_decimals(value)) })
    }

    /// Rounds a value that earlier rounding has put off by `error`. It is never a fraction, and has one digit fewer than
    /// usual if that digit would mislead.
    #[must_use]
    pub(super) fn as_approximation(&self, error: f64) -> Self {
        self.map(|value| {
            let usual = usual_decimals(value);
            let is_last_digit_wrong = error > 2.0 * 0.1_f64.powi(usual as i32);
            round(value, (usual - usize::from(is_last_digit_wrong)).max(MIN_DECIMALS))
        })
    }

    /// Returns the decimals that a line of working ends with. A fraction is followed there by three.
    #[must_use]
    pub fn in_decimals(&self) -> Self {
        let has_fraction = self.numbers().into_iter().any(|value| printed(value).to_string().contains('/'));
        if has_fraction { self.rounded(3) } else { self.clone() }
    }

    /// Returns the greatest difference between corresponding numbers. It is infinite if the two cannot be compared.
    pub fn distance(&self, other: &Self) -> f64 {
        let ours = self.numbers();
        let theirs = other.numbers();
        if ours.is_empty() || ours.len() != theirs.len() {
            return if self.to_value() == other.to_value() { 0.0 } else { f64::INFINITY };
        }
        let difference = |(a, b): (&f64, &f64)| match (a - b).abs() {
            // Equal infinities have no difference, and nothing is near a NaN.
            _ if a == b => 0.0,
            difference if difference.is_nan() => f64::INFINITY,
            difference => difference,
        };
        ours.iter().zip(&theirs).map(difference).fold(0.0, f64::max)
    }
}

/// Rounds as a pencil does: a half goes away from zero, even if binary arithmetic left it a little short.
fn round(value: f64, decimals: usize) -> f64 {
    let scale = 10_f64.powi(decimals as i32);
    ((value + EPSILON.copysign(value)) * scale).round() / scale
}

fn is_simple_fraction(value: f64) -> bool {
    (1..=MAX_DENOMINATOR).map(|denominator| value * f64::from(denominator)).any(|it| (it - it.round()).abs() < EPSILON)
}

/// Four significant digits are printed, and at least three decimals.
fn usual_decimals(value: f64) -> usize {
    number::decimals_for(value, 4).clamp(MIN_DECIMALS, 6)
}

/// One decimal more than usual is printed if that makes the number exact.
fn printed_decimals(value: f64) -> usize {
    let usual = usual_decimals(value);
    let is_exact = |decimals| (round(value, decimals) - value).abs() < EPSILON;
    usual + usize::from(!is_exact(usual) && is_exact(usual + 1))
}

/// Formats a number of the working: as a decimal, unless only a simple fraction would be exact.
pub(super) fn printed(value: f64) -> Number {
    let decimals = printed_decimals(value);
    let is_exact = (round(value, decimals) - value).abs() < EPSILON;
    number::trimmed(value, decimals).as_fraction(!is_exact && is_simple_fraction(value))
}
