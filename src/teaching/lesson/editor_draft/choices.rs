//! The choices of a stop's question. Each is a condition in `lesson.toml` and a line in every language's Markdown, and
//! these are always changed together.

use super::{
    DraftSection,
    list_merge::{match_by_content, match_by_position},
    text_merge::similarity,
};
use crate::{
    base::Language,
    engine::setup::dotted_keys,
    teaching::lesson::markdown_parser::{Paragraph, ParagraphRole, paragraphs},
};
use std::collections::BTreeMap;
use toml::{Table, Value};

pub(super) const RIGHT: &str = "true";
pub(super) const WRONG: &str = "false";
const CONDITIONS_KEY: &str = "question.choices";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Choice {
    /// The expression that holds if the choice is right.
    pub condition: String,
    /// All that follows the marker.
    pub words: BTreeMap<Language, String>,
}

impl Choice {
    pub fn new(condition: &str) -> Self {
        Self { condition: condition.to_owned(), words: BTreeMap::new() }
    }

    pub fn words(&self, language: Language) -> &str {
        self.words.get(&language).map_or("", String::as_str)
    }
}

fn conditions(stop_keys: &Table) -> impl Iterator<Item = &str> {
    dotted_keys::get(stop_keys, CONDITIONS_KEY)
        .and_then(Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
}

/// Whether each choice of a stop's question is right, or `None` if that depends on the scene.
pub fn fixed_choices(stop_keys: &Table) -> Option<Vec<bool>> {
    conditions(stop_keys).map(|condition| condition.parse().ok()).collect()
}

/// The conditions of `count` choices, of which only the one at index `right` is right.
pub fn choice_conditions(count: usize, right: usize) -> Vec<&'static str> {
    (0..count).map(|index| if index == right { RIGHT } else { WRONG }).collect()
}

fn choice_paragraphs(markdown: &str) -> Vec<Paragraph<'_>> {
    paragraphs(markdown).into_iter().filter(|paragraph| paragraph.role == ParagraphRole::Choice).collect()
}

/// Returns the words of each choice that a stop's Markdown lists.
pub(super) fn listed_choices(markdown: &str) -> Vec<&str> {
    choice_paragraphs(markdown).iter().map(|paragraph| paragraph.words.trim_end()).collect()
}

/// Replaces the choices in a stop's Markdown. If it has none yet, they go under the question.
fn with_choices(markdown: &str, words: &[&str]) -> String {
    if listed_choices(markdown) == words {
        return markdown.to_owned();
    }
    let mut rewritten = markdown.to_owned();
    let old = choice_paragraphs(markdown);
    let end_of_previous = |paragraph: &Paragraph| markdown[..paragraph.span.start].trim_end().len();
    for paragraph in old.iter().rev() {
        rewritten.replace_range(end_of_previous(paragraph)..markdown[..paragraph.span.end].trim_end().len(), "");
    }
    let question = paragraphs(markdown).into_iter().rfind(|paragraph| paragraph.role == ParagraphRole::Question);
    let place = old.first().map(end_of_previous).or(question.map(|question| question.span.end));
    let lines: String = words.iter().flat_map(|words| ["\n( )", words]).collect();
    rewritten.insert_str(place.unwrap_or(rewritten.len()), &lines);
    rewritten
}

/// The words by which a choice is recognised. While a new choice is being typed in front of another, the two share a
/// line, and while one is being erased, what is left of its line continues the choice above.
fn name(words: &str) -> &str {
    let line = words.lines().next().unwrap_or_default();
    let after_marker = line.rsplit_once("( )").or(line.rsplit_once("（ ）"));
    after_marker.map_or(line, |(_, last)| last).trim()
}

/// Works out which of the `old` choices have become the `typed` ones, so that each keeps its condition and its
/// translations. A choice that is deleted goes to `removed`, and comes back from there when it is pasted in elsewhere.
pub(super) fn follow_choices(
    old: &[Choice],
    typed: &[&str],
    language: Language,
    removed: &mut Vec<Choice>,
) -> Vec<Choice> {
    let old_names: Vec<&str> = old.iter().map(|choice| name(choice.words(language))).collect();
    let names: Vec<&str> = typed.iter().map(|words| name(words)).collect();
    let mut origins = match_by_content(&old_names, &names, |a, b| similarity([(*a, *b)]));
    match_by_position(&mut origins, old.len());

    let mut has_right_choice = origins.iter().flatten().any(|&from| old[from].condition == RIGHT);
    let mut choices = Vec::new();
    let mut are_all_new = old.is_empty();
    for (origin, words) in origins.iter().zip(typed) {
        let is_same = |choice: &Choice| !name(words).is_empty() && name(choice.words(language)) == name(words);
        let mut choice = if let Some(from) = *origin {
            old[from].clone()
        } else if let Some(index) = removed.iter().rposition(is_same) {
            are_all_new = false;
            let mut returned = removed.remove(index);
            if returned.condition == RIGHT && std::mem::replace(&mut has_right_choice, true) {
                returned.condition = WRONG.to_owned();
            }
            returned
        } else {
            Choice::new(WRONG)
        };
        choice.words.insert(language, (*words).to_owned());
        choices.push(choice);
    }
    if are_all_new && let Some(first) = choices.first_mut() {
        first.condition = RIGHT.to_owned();
    }
    removed.extend((0..old.len()).filter(|&from| !origins.contains(&Some(from))).map(|from| old[from].clone()));
    choices
}

impl DraftSection {
    pub(super) fn choices(&self) -> Vec<Choice> {
        let mut choices: Vec<Choice> = conditions(&self.keys()).map(Choice::new).collect();
        for language in self.languages() {
            for (choice, words) in choices.iter_mut().zip(listed_choices(self.markdown(language))) {
                choice.words.insert(language, words.to_owned());
            }
        }
        choices
    }

    /// Sets the conditions, and the lines of every language. A choice is blank in a language that it has no words in.
    pub(super) fn set_choices(&mut self, choices: &[Choice]) {
        let new_conditions: Vec<&str> = choices.iter().map(|choice| choice.condition.as_str()).collect();
        if !conditions(&self.keys()).eq(new_conditions.iter().copied()) {
            self.set(CONDITIONS_KEY, (!choices.is_empty()).then(|| Value::from(new_conditions)).as_ref());
        }
        for language in self.languages() {
            let words: Vec<&str> = choices.iter().map(|choice| choice.words(language)).collect();
            let markdown = with_choices(self.markdown(language), &words);
            if markdown != self.markdown(language) {
                self.set_markdown(language, &markdown);
            }
        }
    }

    /// Whether the `( )` lines of the question are choices. Another kind of question may show them as text.
    pub(super) fn takes_choices(&self) -> bool {
        let has_lines = self.languages().iter().any(|&language| !listed_choices(self.markdown(language)).is_empty());
        self.has_key("question") && !self.has_key("question.click") && (!self.choices().is_empty() || !has_lines)
    }
}
