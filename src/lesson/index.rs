//! Finding a lesson by its title, a term or a slide's number; and the glossary.

use super::{Lesson, course};
use crate::base::{Language, MessageId, Text};
use std::sync::Arc;

/// An entry of the glossary: the message `term-ID`, whose `.about` defines it and whose `.lesson` teaches it.
#[derive(Clone, Copy, Debug)]
pub struct Term(MessageId);

impl Term {
    pub fn name(self) -> Text {
        self.0.into()
    }

    pub fn about(self) -> Text {
        self.0.attribute("about").map(Text::from).unwrap_or_default()
    }

    pub fn lesson(self) -> Option<&'static Arc<Lesson>> {
        let id = Text::from(self.0.attribute("lesson")?).say(Language::English);
        course().iter().find(|lesson| lesson.id == id)
    }

    fn is_called(self, query: &str) -> bool {
        Language::ALL.iter().any(|&language| mentions(&self.name().say(language), query))
    }
}

/// Case, blanks and hyphens do not count, so `zbuffer` finds `Z-buffer`.
fn mentions(words: &str, query: &str) -> bool {
    let plain = |words: &str| words.to_lowercase().replace(|c: char| c.is_whitespace() || c == '-', "");
    plain(words).contains(&plain(query))
}

/// The terms whose name, in either language, has `query` in it.
pub fn terms(query: &str) -> impl Iterator<Item = Term> {
    let lines = Language::English.catalogues().flat_map(str::lines);
    let keys =
        lines.filter_map(|line| line.split_once(" =")).map(|(key, _)| key).filter(|key| key.starts_with("glossary-"));
    keys.filter_map(|key| MessageId::find(&[key])).map(Term).filter(move |term| term.is_called(query))
}

/// The lessons that `query` finds, best first, each with the stop to open. A number is a slide.
pub fn search(query: &str) -> Vec<(&'static Arc<Lesson>, usize)> {
    let taught: Vec<&str> = terms(query).filter_map(|term| Some(term.lesson()?.id.as_str())).collect();
    let rank = |lesson: &Lesson| {
        if let Ok(slide) = query.trim().parse() {
            return lesson.slides().contains(&slide).then_some((0, 0));
        }
        let proses = || lesson.languages().map(|language| lesson.prose(language));
        let stop_with = |part: fn(&super::StopProse) -> &str| {
            proses().find_map(|prose| prose.stops.iter().position(|stop| mentions(part(stop), query)))
        };
        let is_named = mentions(&lesson.id, query) || proses().any(|prose| mentions(&prose.title, query));
        let (in_title, in_body) = (stop_with(|stop| &stop.title), stop_with(|stop| &stop.body));
        let is_taught = taught.contains(&lesson.id.as_str()).then(|| in_title.or(in_body).unwrap_or(0));
        (0..).zip([is_named.then_some(0), is_taught, in_title, in_body]).find_map(|(rank, stop)| Some((rank, stop?)))
    };
    let mut found: Vec<_> = course().iter().filter_map(|lesson| Some((rank(lesson)?, lesson))).collect();
    found.sort_by_key(|&((rank, _), _)| rank);
    found.into_iter().map(|((_, stop), lesson)| (lesson, stop)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lesson_is_found_by_title_term_or_slide() {
        let first = |query| search(query)[0].0.id.as_str();
        assert_eq!([first("27"), first("Scan line Z"), first("active edge"), first("活化边表")], ["scanline"; 4]);
        assert!(search("no such thing").is_empty());
        assert_eq!(search("").len(), course().len());
    }

    #[test]
    fn every_term_is_defined_and_taught() {
        assert!(terms("").count() > 40);
        for term in terms("") {
            assert!(term.lesson().is_some() && term.about().lookup(Language::Chinese).is_some(), "{term:?}");
        }
    }
}
