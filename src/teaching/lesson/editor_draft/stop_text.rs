//! Sets a stop's text in one language, and makes its question's keys and its other languages agree with it.

use super::{
    Draft, DraftSection,
    choices::{Choice, follow_choices, listed_choices},
    typed_markdown::{escape_markers_in_body, plain_characters, split_at_question, storable_markdown},
};
use crate::{
    base::{Language, Problem},
    engine::setup::dotted_keys,
    teaching::lesson::{
        TYPED_ANSWER,
        language_fallback::is_unwritten,
        markdown_parser::{ParagraphRole, paragraphs, strip_marker},
    },
};

/// What has been deleted from the text of the open stop. An author moves things by cutting and pasting them, and they
/// must come back with their keys and translations.
#[derive(Clone, Default)]
pub struct RemovedParts {
    /// The stop as it was before its question was deleted.
    with_question: Option<DraftSection>,
    choices: Vec<Choice>,
}

/// A stop's text as it stands in the editor's fields, which may differ a little from what is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct TypedText {
    pub title: String,
    pub markdown: String,
    /// The reason why some tags are shown to readers as they were typed.
    pub problem: Option<Problem>,
}

impl Draft {
    /// Stores any title and Markdown as the text of a stop that has prose of its own.
    pub fn set_stop_text(
        &mut self,
        stop: usize,
        language: Language,
        (title, typed): (&str, &str),
        removed: &mut RemovedParts,
    ) -> TypedText {
        let section = &self.stops[stop];
        let (mut markdown, problem) = self.storable(section, typed);
        let mut typed = typed.to_owned();
        if let Some(restored) = section.with_untranslated_question(language, &markdown) {
            typed.clone_from(&restored);
            markdown = restored;
        }
        let one_line = plain_characters(title).replace('\n', " ");
        self.stops[stop].set_text(language, &one_line, &markdown, removed);
        TypedText { title: title.to_owned(), markdown: typed, problem }
    }

    pub(super) fn storable(&self, stop: &DraftSection, typed: &str) -> (String, Option<Problem>) {
        let scopes = [stop.keys(), self.head.keys()];
        storable_markdown(typed, |key| scopes.iter().any(|keys| dotted_keys::get(keys, key).is_some()))
    }
}

impl DraftSection {
    fn set_text(&mut self, language: Language, title: &str, markdown: &str, removed: &mut RemovedParts) {
        let had_question = self.has_key("question");
        if self.is_page() || split_at_question(markdown).1.is_empty() {
            if had_question {
                removed.with_question = Some(self.clone());
                self.remove_question();
            }
            self.set_prose(language, title, markdown);
            return;
        }
        if !had_question {
            self.add_question(removed.with_question.take().as_ref());
        }
        let markdown = escape_markers_in_body(markdown);
        let choices = self
            .takes_choices()
            .then(|| follow_choices(&self.choices(), &listed_choices(&markdown), language, &mut removed.choices));
        self.set_prose(language, title, &markdown);
        if let Some(choices) = choices {
            self.set_choices(&choices);
        }
        self.supply_answer();
    }

    /// Puts back the markers of a question that has words only in other languages. Whoever replaces the text of this
    /// language does not mean to delete a question that they cannot see.
    fn with_untranslated_question(&self, language: Language, typed: &str) -> Option<String> {
        let is_written = |language| {
            let all = paragraphs(self.markdown(language));
            all.iter().any(|paragraph| paragraph.role == ParagraphRole::Question && !is_unwritten(paragraph.words))
        };
        let is_deleted = self.has_key("question") && split_at_question(typed).1.is_empty();
        if !is_deleted || is_written(language) || !self.languages().into_iter().any(is_written) {
            return None;
        }
        Some(match paragraphs(typed).iter().find(|paragraph| strip_marker(paragraph.source).is_some()) {
            Some(marked) => format!("{}?\n{}", &typed[..marked.span.start], &typed[marked.span.start..]),
            None => format!("{typed}\n\n{}", split_at_question(self.markdown(language)).1),
        })
    }

    /// Gives the stop the question that it had `earlier`, or else a blank one, in every language that has none.
    pub(super) fn add_question(&mut self, earlier: Option<&Self>) {
        if let Some(earlier) = earlier {
            self.set("question", earlier.keys().get("question"));
        }
        for language in self.languages() {
            let body = self.markdown(language);
            if split_at_question(body).1.is_empty() {
                let question = earlier.map_or("?", |earlier| split_at_question(earlier.markdown(language)).1);
                let markdown = escape_markers_in_body(format!("{body}\n\n{question}").trim_start_matches('\n'));
                self.set_markdown(language, &markdown);
            }
        }
        self.supply_answer();
    }

    /// A question needs some way to judge an answer. One that has none gets a number for its author to replace.
    pub(super) fn supply_answer(&mut self) {
        if self.has_key("question.answer") || self.has_key("question.right") || !self.choices().is_empty() {
            return;
        }
        self.set("question.answer", Some(&TYPED_ANSWER.into()));
        if !self.has_key(TYPED_ANSWER) {
            self.set(TYPED_ANSWER, Some(&"1".into()));
        }
    }

    pub fn remove_question(&mut self) {
        self.set("question", None);
        for language in self.languages() {
            let body = split_at_question(self.markdown(language)).0.to_owned();
            self.set_markdown(language, &body);
        }
    }

    /// Adds a language, unless the stop has it. It gets the markers of the question, and no words.
    pub(super) fn add_language(&mut self, language: Language) {
        if !self.prose.contains_key(&language) {
            let question = if self.has_key("question") { "?" } else { "" };
            self.set_prose(language, "", &(question.to_owned() + &"\n( )".repeat(self.choices().len())));
        }
    }
}
