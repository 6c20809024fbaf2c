//! [`Query`], which finds the words that a user has typed in a piece of text.

use super::{
    plain_text::formula_text,
    words::{Word, Words},
};
use std::ops::Range;

/// Whatever is typed or pasted beyond this many words is ignored.
const MAX_WORDS: usize = 32;
/// A word of this many letters may be the beginning of a longer one, as "clip" is of "clipping".
const MIN_PREFIX: usize = 4;
/// The beginning of a word counts for this fraction of a whole word.
const PREFIX_CREDIT: f32 = 0.7;

/// One word of the query, or two neighbours joined. A pair finds a phrase, a compound that the text writes as one word,
/// and the words of Chinese that is typed with no spaces.
struct Pattern {
    key: String,
    initial: char,
    /// The indices of the query's words that it stands for.
    words: Range<usize>,
    may_be_prefix: bool,
}

pub struct Query {
    patterns: Vec<Pattern>,
    /// Whether each word must be found.
    is_required: Vec<bool>,
    is_loose: bool,
}

/// What a query has found in some text.
#[derive(Clone, Default)]
pub struct Matches {
    /// How well each of the query's words was found, from 0 to 1.
    credits: [f32; MAX_WORDS],
    /// Whether each word was found directly before the next.
    is_in_phrase: [bool; MAX_WORDS],
    /// The indices of the text's words that were found, in order.
    pub found: Vec<usize>,
}

impl Matches {
    /// Adds the query's words that were found in another text.
    pub fn include(&mut self, other: &Self) {
        for (credit, &other) in self.credits.iter_mut().zip(&other.credits) {
            *credit = credit.max(other);
        }
    }
}

impl Query {
    pub fn new(typed: &str) -> Self {
        Self::read(typed, false)
    }

    /// Makes a query for when the ordinary one finds nothing. Its last word may stop in the middle of a phrase, as `rayt`
    /// does, and a run of Chinese may begin or end with a word of one character.
    pub fn loose(typed: &str) -> Self {
        Self::read(typed, true)
    }

    fn read(typed: &str, is_loose: bool) -> Self {
        let words = Words::of(&formula_text(typed));
        let list = &words.list[..words.list.len().min(MAX_WORDS)];
        let are_all_common = list.iter().all(|word| word.is_common);
        let is_required = Vec::from_iter(list.iter().map(|word| are_all_common || !word.is_common));
        let pattern = |range: Range<usize>| {
            let key = String::from_iter(list[range.clone()].iter().map(|word| words.key(word)));
            let may_be_prefix = range.end == list.len() || range.len() == 1 && key.len() >= MIN_PREFIX;
            Pattern { key, initial: list[range.start].initial, words: range, may_be_prefix }
        };
        let singles = (0..list.len()).filter(|&i| is_required[i] && stands_alone(list, i, is_loose)).map(|i| i..i + 1);
        let pairs = (1..list.len()).filter(|&i| is_required[i - 1] || is_required[i]).map(|i| i - 1..i + 1);
        Self { patterns: singles.chain(pairs).map(pattern).collect(), is_required, is_loose }
    }

    pub(super) fn find_in(&self, text: &Words) -> Option<Matches> {
        let mut matches: Option<Matches> = None;
        for (first, word) in text.list.iter().enumerate() {
            for pattern in self.patterns.iter().filter(|pattern| pattern.initial == word.initial) {
                let Some((count, credit)) = self.match_at(pattern, text, first) else { continue };
                let matches = matches.get_or_insert_default();
                for best in &mut matches.credits[pattern.words.clone()] {
                    *best = best.max(credit);
                }
                matches.is_in_phrase[pattern.words.start] |= pattern.words.len() > 1;
                let next = matches.found.last().map_or(first, |&last| first.max(last + 1));
                matches.found.extend(next..first + count);
            }
        }
        matches
    }

    /// If the text has the pattern at its word `first`, returns how many of its words that takes, and the credit for it.
    fn match_at(&self, pattern: &Pattern, text: &Words, first: usize) -> Option<(usize, f32)> {
        let start = text.list[first].key.start;
        if !text.keys[start..].starts_with(&pattern.key) {
            return None;
        }
        let end = start + pattern.key.len();
        let count = text.list[first..].iter().take_while(|word| word.key.start < end).count();
        let taken = &text.list[first..first + count];
        let joins_words = count > pattern.words.len();
        // This keeps "area" from finding "are a".
        if joins_words && taken.iter().any(|word| word.is_common) {
            return None;
        }
        if taken.last()?.key.end == end {
            Some((count, 1.0))
        } else if pattern.may_be_prefix && (self.is_loose || !joins_words) {
            Some((count, PREFIX_CREDIT))
        } else {
            None
        }
    }

    fn required_credits(&self, matches: &Matches) -> impl Iterator<Item = f32> {
        self.is_required.iter().zip(matches.credits).filter(|&(&is_required, _)| is_required).map(|(_, credit)| credit)
    }

    /// Whether every word was found that has to be.
    pub(super) fn is_satisfied_by(&self, matches: &Matches) -> bool {
        !self.patterns.is_empty() && self.required_credits(matches).all(|credit| credit > 0.0)
    }

    /// Rates some matches from 0 to 1. It is 1 if all the words were found whole, and as one phrase.
    pub(super) fn quality(&self, matches: &Matches) -> f32 {
        let coverage = self.required_credits(matches).sum::<f32>() / self.required_credits(matches).count() as f32;
        let pairs = self.patterns.iter().filter(|pattern| pattern.words.len() > 1).count();
        let pairs_found = matches.is_in_phrase.iter().filter(|&&is_found| is_found).count();
        let in_order = if pairs == 0 { 1.0 } else { pairs_found as f32 / pairs as f32 };
        coverage.powi(3) * (1.0 + in_order) / 2.0
    }
}

/// Whether a word of the query may be found apart from its neighbours. One character of a Chinese word may not, since it
/// occurs in many others.
fn stands_alone(words: &[Word], index: usize, is_loose: bool) -> bool {
    if !words[index].is_ideograph() {
        return true;
    }
    let continues_run = |pair: &&[Word]| {
        pair.iter().all(|word| word.is_ideograph() && !word.is_common) && pair[0].span.end == pair[1].span.start
    };
    let before = words[..=index].windows(2).rev().take_while(continues_run).count();
    let after = words[index..].windows(2).take_while(continues_run).count();
    before + after == 0 || is_loose && before + after >= 2 && before.min(after) == 0
}
