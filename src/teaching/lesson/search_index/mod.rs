//! Finds the stops and the glossary terms that have all of a query's words, in any order and in any language.
//!
//! Each stop is cut into *passages*, such as its title, its sentences and the terms that it teaches. A search reads through
//! the keys of all their words, and ranks each stop by its best passage.

mod entries;
mod passage;
mod plain_text;
mod query;
#[cfg(test)]
mod tests;
mod words;

pub use passage::Excerpt;
pub use query::Query;

use super::{GlossaryTerm, Lesson, linked_stop};
use crate::base::Language;
use entries::{STOPS, StopEntry, TERMS};
use passage::{Hit, Passage, Role};
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// A summary repeats all its lesson's terms and teaches none, so its score is multiplied by this.
const SUMMARY_FACTOR: f32 = 0.6;

#[derive(Clone)]
pub struct FoundStop {
    pub lesson: &'static Arc<Lesson>,
    pub stop: usize,
    /// The sentence that best shows why the stop was found.
    pub context: Excerpt,
}

/// Finds the built-in stops that match what was typed, best first. An address such as `phong:3`, or the number of a lecture
/// slide, finds the stops that it names before any others.
pub fn search(typed: &str, language: Language) -> Vec<FoundStop> {
    let query = Query::new(typed);
    let mut ranked = rank_stops(&query, language);
    if ranked.is_empty() {
        ranked = rank_stops(&Query::loose(typed), language);
    }
    let named = named_stops(typed);
    ranked
        .retain(|found| !named.iter().any(|entry| entry.stop == found.stop && Arc::ptr_eq(entry.lesson, found.lesson)));
    named.into_iter().map(|entry| found_stop(entry, &[], &query, language)).chain(ranked).collect()
}

/// Finds the glossary terms whose names or definitions match, best first.
pub fn search_glossary(query: &Query) -> Vec<GlossaryTerm> {
    let scored = TERMS.iter().filter_map(|(term, passages)| Some((score(&Passage::search(passages, query)?), *term)));
    best_first(scored.collect())
}

/// Whether a title has all the query's words. `title_in` gives it in each language.
pub fn title_matches(query: &Query, title_in: impl Fn(Language) -> String) -> bool {
    let passages = Language::ALL.map(|language| Passage::new(Role::StopTitle, language, &title_in(language)));
    Passage::search(&passages, query).is_some()
}

fn rank_stops(query: &Query, language: Language) -> Vec<FoundStop> {
    let scored = |entry: &StopEntry| {
        let hits = Passage::search(&entry.passages, query)?;
        let factor = if entry.lesson.stops()[entry.stop].summary { SUMMARY_FACTOR } else { 1.0 };
        Some((factor * score(&hits), found_stop(entry, &hits, query, language)))
    };
    best_first(STOPS.iter().filter_map(scored).collect())
}

/// The best passage decides. Between stops that are equal in that, the one with more to say comes first.
fn score(hits: &[Hit]) -> f32 {
    let best = hits.iter().map(Hit::score).fold(0.0, f32::max);
    best * (1.0 + 0.03 * hits.iter().map(Hit::score).sum::<f32>().ln_1p())
}

/// Equal scores stay in teaching order.
fn best_first<T>(mut scored: Vec<(f32, T)>) -> Vec<T> {
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, item)| item).collect()
}

/// The context is the first of the best sentences, in the reader's language if possible. If only a title matches, it is the
/// stop's opening sentence.
fn found_stop(entry: &StopEntry, hits: &[Hit], query: &Query, language: Language) -> FoundStop {
    let merit = |hit: &Hit| hit.quality * if hit.passage.language == language { 1.0 } else { 0.45 };
    let shown = hits.iter().filter(|hit| matches!(hit.passage.role, Role::Sentence | Role::FoldTitle));
    let best = shown.min_by(|a, b| merit(b).total_cmp(&merit(a))).map(|hit| hit.passage);
    let opening =
        || entry.passages.iter().find(|passage| passage.role == Role::Sentence && passage.language == language);
    let context = best.or_else(opening).map(|passage| passage.excerpt(query)).unwrap_or_default();
    FoundStop { lesson: entry.lesson, stop: entry.stop, context }
}

/// Lists the stops that a query names by their address or by a slide that they treat.
fn named_stops(typed: &str) -> Vec<&'static StopEntry> {
    let typed = String::from_iter(typed.nfkc().filter(|c| !c.is_whitespace())).to_lowercase();
    if let Some((lesson, stop)) = linked_stop(&format!("lesson:{typed}"))
        && typed.contains(':')
    {
        return STOPS.iter().filter(|entry| entry.stop == stop && Arc::ptr_eq(entry.lesson, lesson)).collect();
    }
    let Some(slide) = slide_number(&typed) else { return Vec::new() };
    let treats_slide = |lesson: &Lesson, stop: usize| lesson.stops()[stop].slides.contains(&slide);
    // A lesson that has the slide, and does not say at which stop, opens at its first.
    let opens_for_slide = |&&StopEntry { lesson, stop, .. }: &&StopEntry| {
        stop == lesson.first_stop()
            && lesson.slides().contains(&slide)
            && !lesson.sequence().iter().any(|&other| treats_slide(lesson, other))
    };
    let exact = STOPS.iter().filter(|entry| treats_slide(entry.lesson, entry.stop));
    exact.chain(STOPS.iter().filter(opens_for_slide)).collect()
}

/// Reads the number in a query such as `28`, `slide28` or `第28页`.
fn slide_number(typed: &str) -> Option<u32> {
    let words = ["slides", "slide", "page", "ppt", "p.", "#", "幻灯片", "课件", "第", "页", "张"];
    words.iter().fold(typed.to_owned(), |rest, word| rest.replace(word, "")).parse().ok()
}
