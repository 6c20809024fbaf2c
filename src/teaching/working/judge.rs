//! The rule by which an answer is right.

use super::Quantity;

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
}

impl Precision {
    /// The greatest error that an answer may have.
    pub fn tolerance(self) -> f64 {
        match self {
            Self::Exact => KEY_ERROR,
            Self::Decimals(decimals) => last_digit(decimals) - KEY_ERROR,
            Self::Estimated(error) => error,
            Self::Aimed => AIM_TOLERANCE,
        }
    }

    /// Rounds a value as a student would who gives no more digits than are asked for.
    pub fn round(self, value: &Quantity) -> Quantity {
        match self {
            Self::Decimals(decimals) => value.rounded(decimals),
            Self::Estimated(_) => value.rounded(2),
            Self::Aimed => value.rounded(1),
            Self::Exact => value.clone(),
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
            Self::Exact => self.tolerance(),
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
    let error = nearest(right);
    error <= precision.tolerance() && (error <= precision.rounding_error(given) || error <= nearest(slips) + KEY_ERROR)
}
