//! The glossary, which is written among the messages.

use super::{Lesson, linked_stop};
use crate::base::{Language, MessageId, Text};
use std::sync::{Arc, LazyLock};

/// An entry of the glossary. It is the message `glossary-ID`, whose attribute `.about` defines it, `.also` lists its
/// other names, and `.lesson` is the stop that teaches it.
#[derive(Clone, Copy, Debug)]
pub struct GlossaryTerm(MessageId);

impl GlossaryTerm {
    pub fn name(self) -> Text {
        self.0.into()
    }

    /// The term's other names, with commas between them.
    pub fn other_names(self) -> Text {
        self.0.attribute("also").map(Text::from).unwrap_or_default()
    }

    pub fn definition(self) -> Text {
        self.0.attribute("about").map(Text::from).unwrap_or_default()
    }

    pub fn stop(self) -> Option<(&'static Arc<Lesson>, usize)> {
        let address = Text::from(self.0.attribute("lesson")?).localize(Language::ENGLISH);
        linked_stop(&format!("lesson:{address}"))
    }
}

/// Lists the terms in the order in which they are taught.
pub fn glossary() -> &'static [GlossaryTerm] {
    static TERMS: LazyLock<Vec<GlossaryTerm>> = LazyLock::new(|| {
        let lines = Language::ENGLISH.catalogues().flat_map(str::lines);
        let keys = lines.filter(|line| line.starts_with("glossary-")).filter_map(|line| line.split_once(" ="));
        let mut terms = Vec::from_iter(keys.filter_map(|(key, _)| MessageId::find(&[key])).map(GlossaryTerm));
        terms.sort_by_cached_key(|term| {
            term.stop().map(|(lesson, stop)| (lesson.chapter(), lesson.plan.order, lesson.position(stop)))
        });
        terms
    });
    &TERMS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_term_is_defined_and_taught() {
        assert!(glossary().len() > 40);
        for term in glossary() {
            assert!(term.stop().is_some() && term.definition().try_localize(Language::CHINESE).is_some(), "{term:?}");
        }
        assert!(glossary().is_sorted_by_key(|term| term.stop().map(|(lesson, _)| lesson.chapter())));
    }
}
