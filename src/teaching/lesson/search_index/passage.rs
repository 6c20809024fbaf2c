//! The pieces of text that are searched, and how much a match in each is worth.

use super::{
    query::{Matches, Query},
    words::{Words, is_ideograph},
};
use crate::base::Language;
use std::ops::Range;

/// What a passage is to the stop that it leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A name of a glossary term that the stop teaches.
    Term,
    /// The title of the lesson that the stop opens.
    LessonTitle,
    StopTitle,
    /// A term that the stop's text defines.
    BoldTerm,
    FoldTitle,
    Sentence,
    /// The title of a lesson that opens with another stop. It lets "Phong summary" find that summary.
    Background,
}

/// A title, a name or a sentence.
pub struct Passage {
    pub role: Role,
    pub language: Language,
    text: String,
    words: Words,
}

/// A passage in which some of a query's words were found.
pub struct Hit<'a> {
    pub passage: &'a Passage,
    pub matches: Matches,
    pub quality: f32,
}

/// A line of text, and the parts of it that match a query.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    pub text: String,
    /// These ranges of bytes are in order, and do not overlap.
    pub highlights: Vec<Range<usize>>,
}

impl Passage {
    pub fn new(role: Role, language: Language, text: &str) -> Self {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        Self { role, language, words: Words::of(&text), text }
    }

    /// Finds the passages that have any of the query's words, provided that together they have all of them.
    pub fn search<'a>(passages: &'a [Self], query: &Query) -> Option<Vec<Hit<'a>>> {
        let hit = |passage: &'a Self| {
            let matches = query.find_in(&passage.words)?;
            Some(Hit { passage, quality: query.quality(&matches), matches })
        };
        let hits = Vec::from_iter(passages.iter().filter_map(hit));
        let mut together = Matches::default();
        for hit in &hits {
            together.include(&hit.matches);
        }
        query.is_satisfied_by(&together).then_some(hits)
    }

    pub fn excerpt(&self, query: &Query) -> Excerpt {
        let mut highlights: Vec<Range<usize>> = Vec::new();
        let found = query.find_in(&self.words).unwrap_or_default().found;
        for run in found.chunk_by(|a, b| a + 1 == *b) {
            highlights.push(self.words.list[run[0]].span.start..self.words.list[run[run.len() - 1]].span.end);
        }
        Excerpt { text: self.text.clone(), highlights }
    }
}

impl Hit<'_> {
    /// A name is worth more the more of it the query has, so that "vertex" finds a vertex before a vertex normal.
    pub fn score(&self) -> f32 {
        let words = &self.passage.words.list;
        let found = self.matches.found.iter().filter(|&&index| !words[index].is_common).count();
        let fraction = found as f32 / words.iter().filter(|word| !word.is_common).count().max(1) as f32;
        let as_name = 1.0 + 4.0 * fraction * fraction;
        let weight = match self.passage.role {
            Role::Term => 10.0 * as_name,
            Role::LessonTitle => 9.0 * as_name,
            Role::StopTitle => 8.0 * as_name,
            Role::BoldTerm => 6.0 * as_name,
            Role::FoldTitle => 3.0 * as_name,
            Role::Sentence => 3.0,
            Role::Background => 0.5,
        };
        weight * self.quality
    }
}

impl Excerpt {
    /// Highlights the query's words in any line of text.
    pub fn of(text: &str, query: &Query) -> Self {
        Passage::new(Role::Sentence, Language::ENGLISH, text).excerpt(query)
    }

    /// Drops the beginning if the longest highlight would otherwise end beyond this many Latin letters' width.
    #[must_use]
    pub fn fitted_to(&self, columns: usize) -> Self {
        let width = |text: &str| text.chars().map(|c| if is_ideograph(c) { 2 } else { 1 }).sum::<usize>();
        let longest = self.highlights.iter().rev().max_by_key(|highlight| highlight.len());
        let Some(longest) = longest.filter(|longest| width(&self.text[..longest.end]) > columns) else {
            return self.clone();
        };
        let before = &self.text[..longest.start];
        let mut starts = before.char_indices().filter(|&(_, c)| c == ' ' || is_ideograph(c)).map(|(at, _)| at);
        let start = starts.find(|&at| width(&before[at..]) <= columns / 3).unwrap_or(longest.start);
        let moved = |at: usize| at.max(start) - start + '…'.len_utf8();
        let kept = self.highlights.iter().filter(|highlight| highlight.end > start);
        Self {
            text: format!("…{}", &self.text[start..]),
            highlights: kept.map(|highlight| moved(highlight.start)..moved(highlight.end)).collect(),
        }
    }
}
