//! Compares names regardless of how they were typed.

use unicode_normalization::UnicodeNormalization;

/// Removes the differences of case, spacing and character width from a name.
///
/// A student's seed is a hash of the result, so a change here would change the numbers of assignments already set.
pub fn normalize_name(name: &str) -> String {
    name.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}
