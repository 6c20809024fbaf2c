//! The rule by which an answer is right.

use super::{Quantity, quantity::EPSILON};
use crate::base::{Text, number, text};

/// The number of degrees by which an aimed direction may be off.
pub const AIM_TOLERANCE: f64 = 3.0;
/// The engine computes in single precision, so its keys are no more exact than this.
const KEY_ERROR: f64 = 1e-5;

/// How exactly an answer must be given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    Exact,
    /// This many decimals are asked for. The last may have been rounded either way.
    Decimals(u8),
    /// Two decimals are asked for, but the key rests on estimates, and may itself be off by this much.
    Estimated(f64),
    /// An angle in degrees, which may have been aimed with the pointer.
    Aimed,
    /// The author has said how far off an answer may be.
    Within(f64),
    /// A percentage, which may be off by this many points. 25, 25% and 0.25 all mean a quarter.
    Percentage(f64),
}

impl Precision {
    /// The greatest error that an answer may have.
    pub fn tolerance(self) -> f64 {
        match self {
            Self::Exact => KEY_ERROR,
            Self::Decimals(decimals) => last_digit(decimals) - KEY_ERROR,
            Self::Estimated(error) => error,
            Self::Aimed => AIM_TOLERANCE,
            Self::Within(error) | Self::Percentage(error) => error + EPSILON,
        }
    }

    /// The number of decimals that an answer needs. An exact one has as many as it takes.
    pub fn decimals(self) -> Option<u8> {
        match self {
            Self::Exact => None,
            Self::Decimals(decimals) => Some(decimals),
            Self::Estimated(_) => Some(2),
            Self::Aimed => Some(1),
            Self::Within(error) | Self::Percentage(error) => Some(number::decimals_for(error, 1) as u8),
        }
    }

    /// Tells the student how exactly to answer, unless the answer is exact.
    pub fn note(self) -> Option<Text> {
        Some(match self {
            Self::Exact => return None,
            Self::Decimals(0) => text!("precision-whole"),
            Self::Decimals(_) | Self::Estimated(_) => {
                text!("precision-decimals", decimals = u32::from(self.decimals()?))
            }
            Self::Aimed => text!("precision-aimed", degrees = number::short(AIM_TOLERANCE)),
            Self::Within(error) => text!("precision-within", error = number::short(error)),
            Self::Percentage(error) if error <= KEY_ERROR => text!("precision-percentage.exact"),
            Self::Percentage(error) => text!("precision-percentage", error = number::trimmed(error, 3)),
        })
    }

    /// Rounds a value as a student would who gives no more digits than are asked for.
    pub fn round(self, value: &Quantity) -> Quantity {
        self.decimals().map_or_else(|| value.clone(), |decimals| value.rounded(decimals))
    }

    /// How far `given` may be from the value of a slip, and still be that value to the digits that were typed.
    pub fn slip_tolerance(self, given: &Quantity) -> f64 {
        match self {
            // The working is itself rounded at about the fourth decimal.
            Self::Decimals(_) => self.rounding_error(given).max(last_digit(3) / 2.0) + last_digit(4),
            Self::Estimated(_) => last_digit(2),
            Self::Aimed | Self::Exact | Self::Within(_) | Self::Percentage(_) => self.tolerance(),
        }
    }

    /// The greatest error that rounding alone explains, given the digits that the answer has.
    fn rounding_error(self, given: &Quantity) -> f64 {
        match self {
            Self::Decimals(asked) => {
                let typed = (asked..6).find(|&decimals| given.rounded(decimals).distance(given) < 1e-9).unwrap_or(6);
                last_digit(typed) / 2.0 + KEY_ERROR
            }
            Self::Estimated(_) => Self::Decimals(2).rounding_error(given),
            Self::Aimed => 0.5,
            Self::Exact | Self::Within(_) | Self::Percentage(_) => self.tolerance(),
        }
    }
}

fn last_digit(decimals: u8) -> f64 {
    0.1_f64.powi(decimals.into())
}

/// Whether `given` is close enough to one of the `right` values. An answer that is not simply a right value rounded, and
/// that a known slip explains better, is wrong however close it is.
pub fn accepts(given: &Quantity, right: &[Quantity], slips: &[Quantity], precision: Precision) -> bool {
    let nearest = |values: &[Quantity]| values.iter().map(|value| given.distance(value)).fold(f64::INFINITY, f64::min);
    let mut error = nearest(right);
    if let Precision::Percentage(_) = precision {
        let as_percentage = given.map(|share| 100.0 * share);
        error = right.iter().map(|value| as_percentage.distance(value)).fold(error, f64::min);
    }
    error <= precision.tolerance() && (error <= precision.rounding_error(given) || error <= nearest(slips) + KEY_ERROR)
}
