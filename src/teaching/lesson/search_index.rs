//! The glossary, and the search that finds a lesson by its title, a term or the number of a lecture slide.

use super::{Lesson, course, markdown_parser::StopProse, paragraph_template::ParagraphTemplate};
use crate::base::{Language, MessageId, Text};
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// An entry of the glossary. It is the message `glossary-ID`, whose attribute `.about` defines it, `.also` lists its
/// other names, and `.lesson` is the stop that teaches it.
#[derive(Clone, Copy, Debug)]
pub struct GlossaryTerm(MessageId);

impl GlossaryTerm {
    pub fn name(self) -> Text {
        self.0.into()
    }

    pub fn definition(self) -> Text {
        self.0.attribute("about").map(Text::from).unwrap_or_default()
    }

    pub fn stop(self) -> Option<(&'static Arc<Lesson>, usize)> {
        let address = Text::from(self.0.attribute("lesson")?).localize(Language::ENGLISH);
        let has = |lesson| (0..Lesson::stops(lesson).len()).find(|&stop| lesson.address(stop) == address);
        course().iter().find_map(|lesson| Some((lesson, has(lesson)?)))
    }

    /// Returns all the term's names in every language, normalised for searching.
    fn names(self) -> Vec<String> {
        let lists = [self.name(), self.0.attribute("also").map(Text::from).unwrap_or_default()];
        let localized = lists.iter().flat_map(|list| Language::ALL.map(|language| list.localize(language)));
        localized.flat_map(|list| list.split(',').map(normalize).collect::<Vec<_>>()).collect()
    }
}

/// Removes the differences of case, character width, spaces and hyphens, so that `zbuffer` finds `Z-buffer`.
fn normalize(words: &str) -> String {
    words.nfkc().flat_map(char::to_lowercase).filter(|&c| !c.is_whitespace() && !"-–*".contains(c)).collect()
}

fn mentions(words: &str, query: &str) -> bool {
    normalize(words).contains(&normalize(query))
}

/// Reads the number in a query such as `28`, `slide 28` or `第28页`.
fn slide_number(query: &str) -> Option<u32> {
    let words = ["slides", "slide", "page", "ppt", "p.", "p", "#", "幻灯片", "课件", "第", "页", "张"];
    words.iter().fold(normalize(query), |rest, word| rest.replace(word, "")).parse().ok()
}

/// Lists the terms that have `query` in one of their names. Exact matches come first.
pub fn glossary_terms(query: &str) -> impl Iterator<Item = GlossaryTerm> {
    let lines = Language::ENGLISH.catalogues().flat_map(str::lines);
    let keys =
        lines.filter_map(|line| line.split_once(" =")).map(|(key, _)| key).filter(|key| key.starts_with("glossary-"));
    let all = keys.filter_map(|key| MessageId::find(&[key])).map(GlossaryTerm);
    let query = normalize(query);
    let mut found: Vec<_> = all.filter(|term| term.names().iter().any(|name| name.contains(&query))).collect();
    found.sort_by_key(|term| query.is_empty() || !term.names().contains(&query));
    found.into_iter()
}

/// Finds the lessons that match `query`, best first, each with the stop to open. A number is taken to be a slide.
pub fn search(query: &str) -> Vec<(&'static Arc<Lesson>, usize)> {
    let taught: Vec<_> = glossary_terms(query)
        .filter_map(|term| Some((term.names().contains(&normalize(query)), term.stop()?)))
        .collect();
    let rank = |lesson: &Arc<Lesson>| {
        if let Some(slide) = slide_number(query) {
            let treats = lesson.stops().iter().position(|stop| stop.slides.contains(&slide));
            return treats.map(|stop| (0, stop)).or(lesson.slides().contains(&slide).then_some((1, 0)));
        }
        let proses = || lesson.languages().map(|language| lesson.prose(language));
        let stop_with = |has: &dyn Fn(&StopProse) -> bool| proses().find_map(|prose| prose.stops.iter().position(has));
        let term = |exact| {
            taught
                .iter()
                .find(|(is_exact, (teacher, _))| *is_exact == exact && Arc::ptr_eq(teacher, lesson))
                .map(|(_, (_, stop))| *stop)
        };
        let titles = || proses().map(|prose| &prose.title).chain([&lesson.id]);
        // These are the ways to match, from the best to the worst.
        let ways = [
            titles().any(|title| normalize(title) == normalize(query)).then_some(0),
            term(true),
            titles().any(|title| mentions(title, query)).then_some(0),
            term(false),
            stop_with(&|stop| mentions(&stop.title, query)),
            stop_with(&|stop| {
                stop.body.iter().flat_map(ParagraphTemplate::literals).any(|words| mentions(words, query))
            }),
        ];
        (0..).zip(ways).find_map(|(rank, stop)| Some((rank, stop?)))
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
    fn the_names_that_students_use_lead_to_the_stop_that_treats_them() {
        let names = "BVH,aliasing,AET,浓淡图,光照明模型,反射指数,平分向量,马赫效应,色彩渗透,高光贴图,环境映射,全局光照,光线追踪";
        for name in names.split(',') {
            assert!(glossary_terms(name).next().is_some() && !search(name).is_empty(), "{name}");
        }
        let first = |query| search(query).first().map(|(lesson, stop)| lesson.address(*stop));
        assert_eq!(
            first("ＢＶＨ"),
            glossary_terms("bvh").next().and_then(GlossaryTerm::stop).map(|(lesson, stop)| lesson.address(stop))
        );
        assert_eq!(first("30").unwrap(), "interval:3");
        assert_eq!(Vec::from_iter((1..=45).filter(|slide: &u32| search(&slide.to_string()).is_empty())), [0; 0]);
        assert_eq!(["slide 28", "２８", "第28页"].map(first), [(); 3].map(|()| first("28")));
    }

    #[test]
    fn every_term_is_defined_and_taught() {
        assert!(glossary_terms("").count() > 40);
        for term in glossary_terms("") {
            assert!(term.stop().is_some() && term.definition().try_localize(Language::CHINESE).is_some(), "{term:?}");
        }
    }
}
