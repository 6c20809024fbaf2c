//! What every built-in lesson has: questions, a place in the term's order, a summary, and the words of the field.

use crate::{
    base::Language,
    teaching::lesson::{self, BodySection, Lesson, built_in_stops, course},
};
use regex_lite::Regex;

/// Fails with every fault at once, so that an author can mend them together.
fn assert_none(faults: impl Iterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Lists the address and the Markdown of every stop in one language.
fn sources(language: Language) -> impl Iterator<Item = (String, &'static str)> {
    built_in_stops()
        .map(move |(lesson, stop)| (lesson.address(stop), lesson.stop_prose(stop, language).source.as_str()))
}

#[test]
fn the_course_is_whole() {
    assert_eq!((course().len(), course()[0].id.as_str()), (37, "tour"));
    for lesson in course() {
        lesson.validate().unwrap();
        let questions = lesson.stops().iter().filter(|stop| stop.question.is_some()).count();
        assert!(lesson.languages().eq(Language::ALL) && questions >= 3, "{}", lesson.id);
        assert!((1..=7).contains(&lesson.chapter()), "{}", lesson.id);
    }
    for (lesson, index) in built_in_stops() {
        let stop = &lesson.stops()[index];
        let [english, chinese] =
            [Language::ENGLISH, Language::CHINESE].map(|language| lesson.stop_prose(index, language));
        let has_hints = !english.hint.is_empty() && !chinese.hint.is_empty();
        assert!(stop.free.is_some() && has_hints == stop.question.is_some(), "{}", lesson.address(index));
        let [english_folds, chinese_folds] =
            [english, chinese].map(|prose| prose.sections.iter().filter(|section| section.fold.is_some()).count());
        assert_eq!(english_folds, chinese_folds, "{}", lesson.address(index));
    }
}

#[test]
fn a_lesson_builds_only_on_earlier_ones() {
    for (place, lesson) in course().iter().enumerate() {
        let is_earlier = |other: &std::sync::Arc<Lesson>| course()[..place].iter().any(|it| it.id == other.id);
        assert!(lesson.builds_on().all(is_earlier), "{}", lesson.id);
    }
}

#[test]
fn every_lesson_ends_with_a_summary() {
    let is_complete = |lesson: &Lesson| {
        let last = lesson.sequence()[lesson.stops().len() - 1];
        let has = |language, headings: [&str; 3]| {
            let source = &lesson.stop_prose(last, language).source;
            source.contains("```pseudocode") && headings.iter().all(|it| source.contains(&format!("\n### {it}\n\n")))
        };
        lesson.stops()[last].summary
            && has(Language::ENGLISH, ["Pseudocode", "Cost", "Common mistakes"])
            && has(Language::CHINESE, ["伪代码", "开销", "常见错误"])
    };
    assert_none(course().iter().filter(|lesson| !is_complete(lesson)).map(|lesson| lesson.id.clone()));
}

#[test]
fn every_link_leads_to_a_stop() {
    let link = Regex::new(r"\]\((lesson:[^)]*)\)").unwrap();
    assert_none(Language::ALL.into_iter().flat_map(sources).flat_map(|(address, source)| {
        let broken = link.captures_iter(source).filter(|found| lesson::linked_stop(&found[1]).is_none());
        Vec::from_iter(broken.map(|found| format!("{address}: {}", &found[1])))
    }));
}

#[test]
fn a_stop_is_short_enough_to_read_beside_its_figure() {
    const MAX_WORDS: usize = 200;
    assert_none(built_in_stops().filter(|&(lesson, stop)| !lesson.stops()[stop].summary).filter_map(
        |(lesson, stop)| {
            let prose = lesson.stop_prose(stop, Language::ENGLISH);
            let literals =
                BodySection::unfolded(&prose.sections, &prose.body).flat_map(|paragraph| paragraph.literals());
            let words =
                literals.flat_map(str::split_whitespace).filter(|word| word.starts_with(char::is_alphabetic)).count();
            (words > MAX_WORDS).then(|| format!("{} has {words} words", lesson.address(stop)))
        },
    ));
}

#[test]
fn the_lessons_use_the_words_of_the_field() {
    // A fact such as `lamp-tally.seen` keeps its name, so a hyphen may follow "lamp".
    let unusual = [
        (Language::ENGLISH, r"(?i)\blamps?([^\w-]|$)|\bsquare to\b|\bworked out\b|\bthe (last|next|previous) stop\b"),
        (Language::CHINESE, "半程向量|[上下本这一]站"),
    ];
    for (language, pattern) in unusual {
        let pattern = Regex::new(pattern).unwrap();
        assert_none(
            sources(language)
                .filter_map(|(address, source)| Some(format!("{address}: {}", pattern.find(source)?.as_str()))),
        );
    }
}
