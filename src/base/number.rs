//! Numbers as people read them: a real minus sign, and no more digits than are needed.

use super::Rgb;

/// `value` with exactly `decimals` decimals, or in scientific form where that would say nothing.
pub fn fixed(value: impl Into<f64>, decimals: usize) -> String {
    let value: f64 = value.into();
    let digits = match value.abs() {
        size if size.is_nan() => return "?".to_owned(),
        size if size.is_infinite() => "∞".to_owned(),
        size if size >= 1e7 => format!("{size:.decimals$e}"),
        size => format!("{size:.decimals$}"),
    };
    let is_zero = digits.bytes().all(|b| matches!(b, b'0' | b'.'));
    if value < 0.0 && !is_zero { format!("−{digits}") } else { digits }
}

/// The decimals that show `digits` significant digits of `value`.
pub fn decimals_for(value: f64, digits: i32) -> usize {
    if value.is_normal() { (digits - 1 - value.abs().log10().floor() as i32).clamp(0, 12) as usize } else { 0 }
}

/// `value` to four significant digits, without trailing zeros.
pub fn short(value: impl Into<f64>) -> String {
    let value = value.into();
    let digits = fixed(value, decimals_for(value, 4).min(6));
    if digits.contains('.') && !digits.contains('e') {
        digits.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        digits
    }
}

/// Two values with at least `decimals` decimals, and as many more as it takes to tell them apart.
pub fn apart(a: f64, b: f64, decimals: usize) -> [String; 2] {
    let enough = (decimals..14).find(|&d| fixed(a, d) != fixed(b, d)).unwrap_or(decimals);
    [fixed(a, enough), fixed(b, enough)]
}

/// A list of numbers in brackets: (0.10, 0.25, −1.00).
pub fn tuple<T: Into<f64>>(values: impl IntoIterator<Item = T>, decimals: usize) -> String {
    let parts: Vec<String> = values.into_iter().map(|value| fixed(value, decimals)).collect();
    format!("({})", parts.join(", "))
}

/// A colour: one number if it is grey, or else three.
pub fn rgb(color: Rgb, decimals: usize) -> String {
    let [r, g, b] = color.to_array().map(|channel| fixed(channel, decimals));
    if r == g && g == b { r } else { tuple(color.to_array(), decimals) }
}

/// A count with its thousands set apart: 1,234,567.
pub fn count(value: u64) -> String {
    if value < 1000 { value.to_string() } else { format!("{},{:03}", count(value / 1000), value % 1000) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(fixed(-0.001, 2), "0.00");
        assert_eq!(fixed(f64::NEG_INFINITY, 2), "−∞");
        assert_eq!(short(0.471_19), "0.4712");
        assert_eq!(short(2000.0), "2000");
        assert_eq!(apart(-4.1001, -4.1004, 2), ["−4.1001", "−4.1004"]);
        assert_eq!(rgb(Rgb::splat(0.5), 1), "0.5");
        assert_eq!(count(1_002_003), "1,002,003");
    }
}
