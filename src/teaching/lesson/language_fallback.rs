//! Shows readers of one language whatever has been written only in another.

use super::{
    markdown_parser::{Prose, StopProse},
    paragraph_template::ParagraphTemplate,
};
use crate::base::{Language, MessageId, Text, id};
use std::{collections::BTreeMap, sync::LazyLock};

/// Whether `words` are blank, or are still those that the course editor suggested for its author to replace.
pub(super) fn is_unwritten(words: &str) -> bool {
    const PLACEHOLDERS: [MessageId; 4] =
        [id!("write.asking"), id!("write.because"), id!("write.page"), id!("new-stop")];
    /// Courses that were made with an earlier release still have these.
    const EARLIER_PLACEHOLDERS: [&str; 1] = ["新的一站"];
    static IN_ALL_LANGUAGES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let in_language = |language| PLACEHOLDERS.map(|id| Text::from(id).localize(language));
        Language::ALL.into_iter().flat_map(in_language).collect()
    });
    let words = words.trim();
    words.is_empty()
        || EARLIER_PLACEHOLDERS.contains(&words)
        || IN_ALL_LANGUAGES.iter().any(|placeholder| placeholder == words)
}

fn is_placeholder(paragraph: &ParagraphTemplate) -> bool {
    paragraph.as_literal().is_some_and(is_unwritten)
}

/// Fills each part that is unwritten in one language from another language, trying English first.
pub(super) fn fill_unwritten_parts(all: &mut BTreeMap<Language, Prose>) {
    for stop in all.values_mut().flat_map(|prose| &mut prose.stops) {
        for part in [&mut stop.question, &mut stop.hint, &mut stop.answer] {
            part.retain(|paragraph| !is_placeholder(paragraph));
        }
    }
    let mut written = Vec::from_iter(all.clone());
    written.sort_by_key(|(language, _)| *language != Language::ENGLISH);
    for (language, prose) in all {
        for (other_language, other) in written.iter().filter(|(other, _)| other != language) {
            fill_title(&mut prose.title, &other.title);
            for (stop, other_stop) in prose.stops.iter_mut().zip(&other.stops) {
                if fill_stop(stop, other_stop) {
                    stop.fallback_languages.push(*other_language);
                }
            }
        }
    }
}

/// Returns whether the title was filled. A suggested title is better than none.
fn fill_title(title: &mut String, other: &str) -> bool {
    let is_better = if title.is_empty() { !other.is_empty() } else { is_unwritten(title) && !is_unwritten(other) };
    if is_better {
        other.clone_into(title);
    }
    is_better
}

/// Returns whether any part was filled.
fn fill_stop(stop: &mut StopProse, other: &StopProse) -> bool {
    let mut is_filled = fill_title(&mut stop.title, &other.title);
    if stop.body.is_empty() {
        stop.sections.clone_from(&other.sections);
    }
    let parts = [&mut stop.body, &mut stop.question, &mut stop.hint, &mut stop.answer];
    for (part, other_part) in parts.into_iter().zip([&other.body, &other.question, &other.hint, &other.answer]) {
        if part.is_empty() && !other_part.is_empty() {
            part.clone_from(other_part);
            is_filled = true;
        }
    }
    for (choice, other_choice) in stop.choices.iter_mut().zip(&other.choices) {
        if is_placeholder(choice) && !is_placeholder(other_choice) {
            choice.clone_from(other_choice);
            is_filled = true;
        }
    }
    is_filled
}
