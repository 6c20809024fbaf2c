//! Checks that every symbol in a stop's formulas and pseudocode has a meaning.

use super::Stop;
use crate::{
    app::{
        lesson::action::LessonAction,
        platform::headless::Headless,
        widgets::{
            markdown_parser,
            math::{self, MathMode},
        },
    },
    base::Language,
    exhibit::Exhibit,
    teaching::lesson::{AnswerForm, SymbolKey, symbol_key},
};
use std::collections::BTreeSet;

/// Pseudocode is plain text, in which a short word is taken for a symbol unless it is one of these.
const SHORT_WORDS: &str = "an as at be by do go if in is it no of on or so to up we";

/// A symbol that is used in a panel, or with `None` in the stop's text.
type Use = (SymbolKey, Option<String>);

fn looks_like_symbol(word: &str) -> bool {
    let is_short = word.len() <= 2 && !SHORT_WORDS.split(' ').any(|known| known == word);
    is_short || word.chars().any(|c| !c.is_ascii_alphabetic()) || word.len() == 3 && word.contains(char::is_uppercase)
}

fn uses(window: &mut Headless, language: Language) -> BTreeSet<Use> {
    let state = &window.app.state;
    let mut markdown = Vec::from_iter(state.per_document.lesson.text().body().iter().flatten().flatten().cloned());
    if let Some(posed) = state.posed_question() {
        markdown.extend([&posed.question, &posed.hint, &posed.answer].map(String::clone));
        if let AnswerForm::Choice(choices) = &posed.form {
            markdown.extend_from_slice(choices);
        }
    }
    let mut all_tex =
        Vec::from_iter(markdown.iter().flat_map(|text| markdown_parser::formulas(text)).map(|tex| (tex, None)));
    let mut found = BTreeSet::new();
    let layout = state.layout();
    for id in crate::engine::catalog::panel_ids(&layout) {
        for exhibit in state.snapshot.panels.get(id).iter().flat_map(|panel| &panel.exhibits) {
            match exhibit {
                Exhibit::Formula(formula) => {
                    all_tex.extend(formula.lines.iter().map(|tex| (tex.clone(), Some(id.to_owned()))));
                }
                Exhibit::Listing(listing) => {
                    for text in listing.lines.iter().map(|line| crate::base::Text::from(line.key).localize(language)) {
                        let words =
                            symbol_key::words(&text).filter(|(range, _)| looks_like_symbol(&text[range.clone()]));
                        found.extend(words.map(|(_, key)| (key, Some(id.to_owned()))));
                    }
                }
                _ => {}
            }
        }
    }
    window.offscreen.frame(|ui| {
        for (tex, panel) in &all_tex {
            let symbols = math::typeset(ui, tex, MathMode::Display).expect(tex).symbols().into_iter();
            let needs_meaning = symbols.filter(|symbol| !symbol.is_upright && symbol.key.to_string() != "π");
            found.extend(needs_meaning.map(|symbol| (symbol.key, panel.clone())));
        }
    });
    window.settle();
    found
}

/// Returns a description of each symbol of the open stop that has no meaning.
pub(super) fn check(window: &mut Headless, stop: Stop) -> Vec<String> {
    window.act(LessonAction::RevealAnswer);
    let mut faults = Vec::new();
    for language in Language::ALL {
        window.set_language(language);
        for (key, panel) in uses(window, language) {
            let place = format!("{} {} {}", stop.address(), language.code(), panel.as_deref().unwrap_or("text"));
            match window.app.state.find_symbol(&key, panel.as_deref()) {
                // With `--nocapture` this lets an author read what each symbol will say.
                Some(symbol) => println!("{place}: {key} is {}", symbol.meaning),
                None => faults.push(format!("{place}: {key} has no meaning")),
            }
        }
    }
    faults
}
