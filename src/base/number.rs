//! Formatting numbers for display, with a real minus sign and no needless digits, and parsing the numbers that users
//! type.

use super::Rgb;
use std::fmt::{self, Display, Formatter};
use unicode_normalization::UnicodeNormalization;

/// A number with its display format. It keeps its full precision, however few digits are shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    pub decimals: usize,
    /// Whether trailing zeros are left out.
    trimmed: bool,
    /// Whether it is shown as a fraction when it is a ratio of small integers.
    as_fraction: bool,
    /// The symbol that follows the digits.
    unit: &'static str,
}

impl Number {
    #[must_use]
    pub fn degrees(self) -> Self {
        Self { unit: "°", ..self }
    }

    /// Adds a percent sign. The value is not multiplied by 100.
    #[must_use]
    pub fn percent(self) -> Self {
        Self { unit: "%", ..self }
    }

    #[must_use]
    pub fn as_fraction(self, as_fraction: bool) -> Self {
        Self { as_fraction, ..self }
    }

    /// Whether the two numbers look the same when displayed.
    pub fn displays_same_as(self, other: Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Display for Number {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let Self { value, decimals, trimmed, as_fraction, unit } = *self;
        let digits = match value.abs() {
            magnitude if magnitude.is_nan() => "?".to_owned(),
            magnitude if magnitude.is_infinite() => "∞".to_owned(),
            magnitude if magnitude >= 1e7 => format!("{magnitude:.decimals$e}"),
            magnitude if as_fraction && let Some(fraction) = fraction(magnitude) => fraction,
            magnitude if trimmed && decimals > 0 => {
                format!("{magnitude:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
            }
            magnitude => format!("{magnitude:.decimals$}"),
        };
        let is_zero = digits.bytes().all(|b| matches!(b, b'0' | b'.'));
        write!(formatter, "{}{digits}{unit}", if value < 0.0 && !is_zero { "−" } else { "" })
    }
}

/// Writes `magnitude` as a fraction in its lowest terms, if it is one whose denominator is under 1000.
fn fraction(magnitude: f64) -> Option<String> {
    let denominator = (1..1000)
        .map(f64::from)
        .find(|denominator| (magnitude * denominator - (magnitude * denominator).round()).abs() < 1e-9)?;
    Some(if denominator == 1.0 {
        format!("{magnitude:.0}")
    } else {
        format!("{:.0}/{denominator}", magnitude * denominator)
    })
}

/// Formats `value` with exactly `decimals` decimals, or in scientific notation if it is very large.
pub fn fixed(value: impl Into<f64>, decimals: usize) -> Number {
    Number { value: value.into(), decimals, trimmed: false, as_fraction: false, unit: "" }
}

/// Returns the number of decimals that shows `digits` significant digits of `value`.
pub fn decimals_for(value: f64, digits: i32) -> usize {
    if value.is_normal() { (digits - 1 - value.abs().log10().floor() as i32).clamp(0, 12) as usize } else { 0 }
}

/// Formats `value` to `digits` significant digits.
pub fn significant(value: impl Into<f64>, digits: i32) -> Number {
    let value = value.into();
    fixed(value, decimals_for(value, digits).min(8))
}

/// Formats `value` to four significant digits, without trailing zeros.
pub fn short(value: impl Into<f64>) -> Number {
    let value = value.into();
    trimmed(value, decimals_for(value, 4).min(6))
}

/// Formats `value` with at most `decimals` decimals.
pub fn trimmed(value: impl Into<f64>, decimals: usize) -> Number {
    Number { trimmed: true, ..fixed(value, decimals) }
}

/// Formats `value` with up to six decimals, which is as many as a user would have typed.
pub fn in_full(value: f64) -> Number {
    trimmed(value, 6)
}

/// Formats two values with at least `decimals` decimals, and with as many more as it takes to tell them apart.
pub fn distinguishable(a: f64, b: f64, decimals: usize) -> [Number; 2] {
    let enough = (decimals..14).find(|&d| !fixed(a, d).displays_same_as(fixed(b, d))).unwrap_or(decimals);
    [fixed(a, enough), fixed(b, enough)]
}

/// Numbers in brackets: (0.10, 0.25, −1.00).
#[derive(Clone, Debug, PartialEq)]
pub struct Tuple(pub Vec<Number>);

impl Display for Tuple {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        write!(formatter, "({})", self.0.iter().map(Number::to_string).collect::<Vec<_>>().join(", "))
    }
}

pub fn tuple<T: Into<f64>>(values: impl IntoIterator<Item = T>, decimals: usize) -> Tuple {
    Tuple(values.into_iter().map(|value| fixed(value, decimals)).collect())
}

/// A colour, which is written as one number if it is grey, or else as three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FormattedColor {
    pub rgb: Rgb,
    pub decimals: usize,
}

impl FormattedColor {
    pub fn channels(self) -> [Number; 3] {
        self.rgb.to_array().map(|channel| fixed(channel, self.decimals))
    }

    pub fn is_grey(self) -> bool {
        let [r, g, b] = self.channels();
        r.displays_same_as(g) && g.displays_same_as(b)
    }
}

impl Display for FormattedColor {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        if self.is_grey() { self.channels()[0].fmt(formatter) } else { Tuple(self.channels().into()).fmt(formatter) }
    }
}

pub fn rgb(rgb: Rgb, decimals: usize) -> FormattedColor {
    FormattedColor { rgb, decimals }
}

/// A count, which is displayed with thousands separators: 1,234,567.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count(pub u64);

impl Display for Count {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self.0 {
            small @ ..1000 => write!(formatter, "{small}"),
            large => write!(formatter, "{},{:03}", Self(large / 1000), large % 1000),
        }
    }
}

pub fn count(value: u64) -> Count {
    Count(value)
}

/// Formats sorted columns as runs, such as "2–4, 7".
pub fn runs(columns: &[u32]) -> String {
    let run = |run: &[u32]| if let [first, .., last] = run { format!("{first}–{last}") } else { run[0].to_string() };
    Vec::from_iter(columns.chunk_by(|a, b| a + 1 == *b).map(run)).join(", ")
}

/// Replaces the digits and signs of other keyboards by those of ASCII.
pub fn normalize(typed: &str) -> String {
    let mut spaced = String::new();
    for c in typed.chars() {
        // Normalisation alone would run 3¾ together as 33/4, and 3² as 32.
        match c {
            '¼'..='¾' | '⅐'..='⅞' => spaced.push(' '),
            '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' if !spaced.ends_with(['²', '³', '¹']) => spaced.push('^'),
            _ => {}
        }
        spaced.push(c);
    }
    let plain = spaced.nfkc().map(|c| match c {
        '−' | '–' | '—' => '-',
        '⁄' | '÷' => '/',
        '。' => '.',
        '又' => ' ',
        other => other,
    });
    plain.collect()
}

/// Parses a number typed on an English or Chinese keyboard, with or without its unit: −0.5, ０。５, 1/2, 3 3/4, 1,234, 0,5,
/// 30°, ∞.
pub fn parse(typed: &str) -> Option<f64> {
    let spaced = normalize(typed);
    let is_integer = |word: &str| word.trim().parse::<u64>().is_ok();
    if let Some((before, denominator)) = spaced.split_once('/')
        && let Some((whole, numerator)) = before.trim().rsplit_once(char::is_whitespace)
        && is_integer(whole.trim_start_matches(['-', '+']))
        && is_integer(numerator)
        && !denominator.contains('/')
    {
        let whole = parse(whole)?;
        return Some(whole + parse(&format!("{numerator}/{denominator}"))?.copysign(whole));
    }
    let plain: String = spaced.split_whitespace().collect();
    let plain = plain.trim_end_matches(['°', '%', '度']).replace('∞', "inf");
    // A comma separates thousands if groups of three digits follow it. Otherwise it is a decimal comma.
    let parse_decimal = |written: &str| {
        let mut groups = written.split('.').next()?.trim_start_matches(['-', '+']).split(',');
        let is_grouped = groups.next().is_some_and(|first| !first.is_empty() && !first.starts_with('0'))
            && groups.all(|it| it.len() == 3);
        written.replace(',', if is_grouped { "" } else { "." }).parse::<f64>().ok()
    };
    let value = match plain.split_once('/') {
        Some((numerator, denominator)) => {
            parse_decimal(numerator)? / parse_decimal(denominator).filter(|&denominator| denominator != 0.0)?
        }
        None => parse_decimal(&plain)?,
    };
    (!value.is_nan()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_number_is_understood() {
        let halves = ["0.5", " 1 / 2 ", "½", "０。５", "0,5", "0,500", ".5°", "5e-1", "−1/−2"];
        assert_eq!(halves.map(parse), [Some(0.5); 9]);
        assert_eq!(["1,234", "−∞", "１２％"].map(parse), [1234.0, f64::NEG_INFINITY, 12.0].map(Some));
        assert_eq!(["", "half", "1/0", "nan", "1,2,3"].map(parse), [None; 5]);
    }

    #[test]
    fn numbers_read_well() {
        assert_eq!(fixed(-0.001, 2).to_string(), "0.00");
        assert_eq!(fixed(f64::NEG_INFINITY, 2).to_string(), "−∞");
        assert_eq!(short(0.471_19).to_string(), "0.4712");
        assert_eq!(short(2000.0).to_string(), "2000");
        assert_eq!(distinguishable(-4.1001, -4.1004, 2).map(|it| it.to_string()), ["−4.1001", "−4.1004"]);
        assert_eq!(rgb(Rgb::splat(0.5), 1).to_string(), "0.5");
        assert_eq!(count(1_002_003).to_string(), "1,002,003");
    }
}
