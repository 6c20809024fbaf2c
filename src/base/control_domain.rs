//! The range or set of values that a control, such as a slider, offers for a key of a setup.

use super::{MessageId, Text, text};
use toml::Value;

/// The values that a control offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    Number(f64, f64),
    /// A number on a logarithmic slider.
    Log(f64, f64),
    Integer(u32, u32),
    /// A number from 0 up to this maximum, either for all colour channels together or for each.
    Channels(f64),
    Color,
    /// A point or a direction.
    Vector,
    Size,
    Toggle,
    /// One of these words, each shown as the message `choice-WORD`.
    Choice(&'static [&'static str]),
}

impl Domain {
    /// Checks at compile time that every choice has a message.
    pub const fn checked(self) -> Self {
        if let Self::Choice(words) = self {
            MessageId::require("choice", words);
        }
        self
    }
}

/// Returns the value of a TOML float or integer.
pub fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|integer| integer as f64))
}

/// Returns an error message if `value` is outside `min..=max`.
pub fn out_of_range(value: f64, (min, max): (f64, f64)) -> Option<Text> {
    let show = |number: f64| {
        if number.abs() >= 1e7 || number != 0.0 && number.abs() < 1e-4 {
            format!("{number:e}")
        } else {
            number.to_string()
        }
    };
    if (min..=max).contains(&value) {
        return None;
    }
    Some(text!("problem-range", found = show(value), min = show(min), max = show(max)))
}
