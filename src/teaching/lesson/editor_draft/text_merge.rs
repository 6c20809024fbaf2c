//! Merges two edited versions of a text. Where both have changed the same words, both versions are kept.

use super::list_merge::{merge_lists, pick_changed};
use std::ops::Range;

/// The one stretch of `base` that must be replaced to give another text.
struct Change<'a> {
    range: Range<usize>,
    inserted: &'a str,
}

impl<'a> Change<'a> {
    fn between(base: &str, edited: &'a str) -> Self {
        fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
            a.zip(b).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
        }
        let prefix = shared(base.chars(), edited.chars());
        let suffix = shared(base[prefix..].chars().rev(), edited[prefix..].chars().rev());
        Self { range: prefix..base.len() - suffix, inserted: &edited[prefix..edited.len() - suffix] }
    }
}

/// The share of pairs of texts, from 0 to 1, that is the same at their starts and ends.
pub fn similarity<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> f64 {
    let mut shared = 0;
    let mut total = 0;
    for (a, b) in pairs {
        shared += 2 * (a.len() - Change::between(a, b).range.len());
        total += a.len() + b.len();
    }
    shared as f64 / total.max(1) as f64
}

/// Applies the changes of both sides to one line, unless they are changes to the same words.
pub fn merge_line([base, ours, theirs]: [&str; 3]) -> Option<String> {
    if let Some(line) = pick_changed([base, ours, theirs]) {
        return Some(line.to_owned());
    }
    let mut changes = [Change::between(base, ours), Change::between(base, theirs)];
    changes.sort_by_key(|change| (change.range.start, change.range.end));
    let [first, second] = changes;
    let between = base.get(first.range.end..second.range.start)?;
    let are_in_one_word = between.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if are_in_one_word && !first.range.is_empty() && !second.range.is_empty() {
        return None;
    }
    Some([&base[..first.range.start], first.inserted, between, second.inserted, &base[second.range.end..]].concat())
}

/// Merges something that must stay one line, such as a title.
pub fn merge_phrase(versions: [&str; 3]) -> String {
    let [_, ours, theirs] = versions;
    merge_line(versions).unwrap_or_else(|| format!("{} / {}", theirs.trim_end(), ours.trim_start()))
}

/// Cuts a text into lines, each with the line ends that come before it. Blank lines are too alike to be items.
fn lines_with_breaks(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut pending = String::new();
    for line in text.split('\n') {
        pending.extend(["\n", line]);
        if !line.is_empty() {
            lines.push(std::mem::take(&mut pending));
        }
    }
    lines
}

pub fn merge_text(versions: [&str; 3]) -> String {
    if let Some(text) = pick_changed(versions) {
        return text.to_owned();
    }
    let lines = versions.map(lines_with_breaks);
    let merge_item = |[base, ours, theirs]: [&String; 3]| match merge_line([base, ours, theirs]) {
        Some(line) => vec![line],
        None => vec![theirs.clone(), ours.clone()],
    };
    let are_alike = |a: &String, b: &String| similarity([(a.trim_start(), b.trim_start())]);
    let merged = merge_lists(lines.each_ref().map(Vec::as_slice), are_alike, merge_item).concat();
    merged.strip_prefix('\n').unwrap_or(&merged).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_words_of_either_side_are_lost() {
        let cases = [
            (["first words", "first wordsx", "### Added\n\nfirst words"], "### Added\n\nfirst wordsx"),
            (["a red ball", "a big red ball", "a red ball rolls"], "a big red ball rolls"),
            (["扫描线", "扫描线算法", "区间扫描线"], "区间扫描线算法"),
            (["One.", "One.\n\nOurs.", "One.\n\nTheirs."], "One.\n\nTheirs.\n\nOurs."),
            (["the cat", "the bat", "the car"], "the car\nthe bat"),
            (["One.\n\nTwo.", "One.", "One.\n\nTwo, edited."], "One.\n\nTwo, edited."),
            (["", "ours", "theirs"], "theirs\nours"),
        ];
        for (versions, expected) in cases {
            assert_eq!(merge_text(versions), expected);
        }
        assert_eq!(merge_phrase(["Old", "Ours", "Theirs"]), "Theirs / Ours");
    }
}
