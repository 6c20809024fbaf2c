//! A lesson's table of symbols, which says what each symbol of its formulas stands for.
//!
//! Each language's Markdown lists them between the title and the first stop, as in `- $k_d$: diffuse coefficient`. A
//! stop that was copied from another lesson has that lesson's table in its key `symbols`, since the same letter may mean
//! something else in its new home.

use super::Lesson;
use crate::{base::Language, teaching::working::symbol_name};
use std::collections::BTreeMap;

/// The meanings of symbols in one language, by their TeX.
pub type SymbolTable = BTreeMap<String, String>;

/// Reads the declarations in what comes before a lesson's first stop. Any other line there is its author's own note.
pub(super) fn declared_in(head: &str) -> SymbolTable {
    let declaration = |line: &str| {
        let (tex, rest) = line.trim().strip_prefix(['-', '*'])?.trim_start().strip_prefix('$')?.split_once('$')?;
        let meaning = rest.trim_start().strip_prefix([':', '：'])?.trim();
        (!meaning.is_empty()).then(|| (tex.trim().to_owned(), meaning.to_owned()))
    };
    head.lines().filter_map(declaration).collect()
}

impl Lesson {
    /// Returns the symbols that are declared for a stop in one language, each as [`symbol_name`] spells it.
    pub fn symbols_in(&self, stop: usize, language: Language) -> SymbolTable {
        let of_lesson = self.origin_lesson(stop).prose.get(&language).map(|prose| &prose.symbols);
        let tables = of_lesson.into_iter().chain(self.stops()[stop].symbols.get(&language));
        tables.flatten().map(|(tex, meaning)| (symbol_name(tex), meaning.clone())).collect()
    }

    /// Returns a stop's symbols for a reader of `language`. One that is not declared in it has its meaning in English,
    /// or else in any language.
    pub fn symbols(&self, stop: usize, language: Language) -> SymbolTable {
        let mut languages = Vec::from(Language::ALL);
        languages.sort_by_key(|&other| (other == language, other == Language::ENGLISH));
        languages.into_iter().flat_map(|language| self.symbols_in(stop, language)).collect()
    }
}
