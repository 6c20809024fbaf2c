//! Gathers the passages of every built-in stop. This is done once, at the first search.

use super::{
    passage::{Passage, Role},
    plain_text::{bold_terms, formula_text, plain_text, sentences},
};
use crate::{
    base::Language,
    teaching::lesson::{GlossaryTerm, Lesson, Symbol, built_in_stops, course, glossary},
};
use std::sync::{Arc, LazyLock};

/// Everything that leads to one stop, in all the languages.
pub struct StopEntry {
    pub lesson: &'static Arc<Lesson>,
    pub stop: usize,
    pub passages: Vec<Passage>,
}

/// The entries, in teaching order.
pub static STOPS: LazyLock<Vec<StopEntry>> = LazyLock::new(|| {
    let entry = |(lesson, stop): (&'static Arc<Lesson>, usize)| {
        let passages = lesson.languages().flat_map(|language| stop_passages(lesson, stop, language)).collect();
        StopEntry { lesson, stop, passages }
    };
    let mut entries = Vec::from_iter(built_in_stops().map(entry));
    let mut add = |(lesson, stop): (&Arc<Lesson>, usize), passages: Vec<Passage>| {
        if let Some(entry) = entries.iter_mut().find(|entry| entry.stop == stop && Arc::ptr_eq(entry.lesson, lesson)) {
            entry.passages.extend(passages);
        }
    };
    for (term, stop) in glossary().iter().filter_map(|&term| Some((term, term.stop()?))) {
        add(stop, term_passages(term));
    }
    for lesson in course() {
        for language in lesson.languages() {
            for symbol in &lesson.prose(language).symbols.0 {
                let meaning = format!("{}: {}", formula_text(&symbol.tex), symbol.meaning);
                let passage = Passage::new(Role::Sentence, language, &meaning);
                add((lesson, first_use(lesson, symbol, language)), vec![passage]);
            }
        }
    }
    entries
});

pub static TERMS: LazyLock<Vec<(GlossaryTerm, Vec<Passage>)>> =
    LazyLock::new(|| glossary().iter().map(|&term| (term, term_passages(term))).collect());

fn stop_passages(lesson: &Lesson, stop: usize, language: Language) -> Vec<Passage> {
    let prose = lesson.stop_prose(stop, language);
    let mut passages = Vec::new();
    let mut add = |role, text: &str| passages.push(Passage::new(role, language, text));

    let role_of_lesson = if stop == lesson.first_stop() { Role::LessonTitle } else { Role::Background };
    add(role_of_lesson, &lesson.prose(language).title);
    add(role_of_lesson, &lesson.id);
    add(Role::StopTitle, &prose.title);
    for title in prose.sections.iter().filter_map(|section| section.fold.as_ref()) {
        add(Role::FoldTitle, title);
    }
    for paragraph in prose.body.iter().chain(prose.question_paragraphs()) {
        let markdown = paragraph.all_wordings(language);
        for sentence in sentences(&plain_text(&markdown)) {
            add(Role::Sentence, sentence);
        }
        for term in bold_terms(&markdown) {
            add(Role::BoldTerm, &term);
        }
    }
    passages
}

fn term_passages(term: GlossaryTerm) -> Vec<Passage> {
    let mut passages = Vec::new();
    for language in Language::ALL {
        let name = term.name().localize(language);
        let other_names = term.other_names().localize(language);
        let names = [&name, &other_names].into_iter().flat_map(|names| names.split([',', '，', '、', '(', '（']));
        passages.extend(names.map(|name| Passage::new(Role::Term, language, name)));
        // These are shown as the context of a match that the stop's own text lacks.
        for about in [term.definition().localize(language), other_names.replace(',', ", ")] {
            passages.push(Passage::new(Role::Sentence, language, &format!("{name}: {about}")));
        }
    }
    passages
}

/// Finds the first stop whose formulas have a symbol, or else the lesson's opening stop.
fn first_use(lesson: &Lesson, symbol: &Symbol, language: Language) -> usize {
    let has_symbol = |&stop: &usize| {
        let mut formulas = lesson.stop_prose(stop, language).source.split('$').skip(1).step_by(2);
        formulas.any(|formula| formula.contains(&symbol.tex))
    };
    lesson.sequence().iter().copied().find(has_symbol).unwrap_or(lesson.first_stop())
}
