//! The values that a key may take.

use super::{MessageId, Text, text};
use toml::Value;

/// The values that a control offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    Number(f64, f64),
    /// A number on a logarithmic slider.
    Log(f64, f64),
    Integer(u32, u32),
    /// One number from 0 up to this, or one a channel.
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
    /// Holds a constant's choices each to have a message.
    pub const fn checked(self) -> Self {
        if let Self::Choice(words) = self {
            MessageId::require("choice", words);
        }
        self
    }
}

/// A number's value, however it was written.
pub fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

/// A number outside `min..=max`, as a problem.
pub fn out_of_range(value: f64, (min, max): (f64, f64)) -> Option<Text> {
    let show = |number: f64| {
        if number.abs() >= 1e7 || number != 0.0 && number.abs() < 1e-4 {
            format!("{number:e}")
        } else {
            number.to_string()
        }
    };
    (!(min..=max).contains(&value))
        .then(|| text!("problem-range", found = show(value), min = show(min), max = show(max)))
}
