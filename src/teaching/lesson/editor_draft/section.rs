//! [`DraftSection`]: the keys and the prose of one stop, or of the lesson as a whole.

use crate::{
    base::{Language, toml_file},
    engine::setup::dotted_keys,
};
use std::collections::BTreeMap;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

/// A saved course may hold Markdown that could not be parsed, in a comment between these after the last version that
/// could.
const UNFINISHED: [&str; 2] = ["\n\n<!-- unfinished\n", "\n-->"];

/// The part of a lesson's files that comes before the first stop, or the part that belongs to one stop.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DraftSection {
    pub(super) plan: String,
    /// This is empty for a stop that has no prose of its own.
    pub(super) prose: BTreeMap<Language, String>,
}

/// Converts a value to one that is written on a single line.
fn inline_item(value: &Value) -> Item {
    value.to_string().parse::<toml_edit::Value>().map(Item::from).unwrap_or_default()
}

/// Converts a table to dotted keys, one level deep. Any other value is written on a single line.
fn dotted_item(value: &Value) -> Item {
    match value {
        Value::Table(table) if !table.is_empty() => {
            let mut dotted = toml_edit::Table::from_iter(table.iter().map(|(key, value)| (key, inline_item(value))));
            dotted.set_dotted(true);
            dotted.into()
        }
        _ => inline_item(value),
    }
}

/// Sets a dotted key of a table, or removes it if `item` is `None`.
fn set_in(table: &mut dyn TableLike, key: &str, item: Option<Item>) {
    if let Some((outer, inner)) = key.split_once('.') {
        let mut dotted = toml_edit::Table::new();
        dotted.set_dotted(true);
        if let Some(outer) = table.entry(outer).or_insert(dotted.into()).as_table_like_mut() {
            set_in(outer, inner, item);
        }
    } else if let Some(item) = item {
        table.insert(key, item);
    } else {
        table.remove(key);
    }
}

impl DraftSection {
    /// Makes the section of a stop with these keys and no prose.
    pub fn stop(keys: &Table) -> Self {
        let mut section = Self { plan: "[[stop]]\n".to_owned(), ..Self::default() };
        for (key, value) in keys {
            section.set(key, Some(value));
        }
        section
    }

    /// Makes a stop that has these keys, and words in one language.
    pub fn with_words(keys: &Table, language: Language, title: &str, markdown: &str) -> Self {
        let mut section = Self::stop(keys);
        section.set_prose(language, &title.replace(char::is_control, " "), markdown);
        section
    }

    /// Makes a section that has only a stop's prose. `source` starts with the stop's heading.
    pub fn from_prose(language: Language, source: &str) -> Self {
        Self { prose: [(language, source.trim_end().to_owned())].into(), ..Self::default() }
    }

    /// Sets or removes a dotted key.
    pub fn set(&mut self, key: &str, value: Option<&Value>) {
        let Ok(mut document) = self.plan.parse::<DocumentMut>() else { return };
        let item = if key.contains('.') { value.map(inline_item) } else { value.map(dotted_item) };
        match document.get_mut("stop").and_then(Item::as_array_of_tables_mut).and_then(|stops| stops.get_mut(0)) {
            Some(stop) => set_in(stop, key, item),
            None => set_in(document.as_table_mut(), key, item),
        }
        self.plan = format!("{}\n", document.to_string().trim());
    }

    pub fn keys(&self) -> Table {
        let all = toml_file::parse(&self.plan).unwrap_or_default();
        dotted_keys::get(&all, "stop.0").and_then(Value::as_table).cloned().unwrap_or(all)
    }

    /// Returns the title, and the Markdown under it as it was last typed.
    pub fn prose(&self, language: Language) -> (&str, &str) {
        let source = self.prose.get(&language).map_or("", String::as_str);
        let (heading, rest) = source.split_once('\n').unwrap_or((source, ""));
        let title = heading.trim_start().trim_start_matches('#');
        let typed = rest.split_once(UNFINISHED[0]).and_then(|(_, typed)| typed.strip_suffix(UNFINISHED[1]));
        (
            title.strip_prefix(char::is_whitespace).unwrap_or(title),
            typed.unwrap_or(rest.strip_prefix('\n').unwrap_or(rest)),
        )
    }

    /// Returns all that is stored under the title.
    pub(super) fn markdown(&self, language: Language) -> &str {
        let source = self.prose.get(&language).map_or("", String::as_str);
        source.split_once('\n').map_or("", |(_, rest)| rest.strip_prefix('\n').unwrap_or(rest))
    }

    pub(super) fn set_prose(&mut self, language: Language, title: &str, markdown: &str) {
        let source = format!("## {}\n\n{markdown}", title.trim_end());
        self.prose.insert(language, source.trim_end().to_owned());
    }

    pub(super) fn set_markdown(&mut self, language: Language, markdown: &str) {
        let title = self.prose(language).0.to_owned();
        self.set_prose(language, &title, markdown);
    }

    pub fn has_prose(&self) -> bool {
        !self.prose.is_empty()
    }

    pub(super) fn languages(&self) -> Vec<Language> {
        self.prose.keys().copied().collect()
    }

    pub(super) fn has_key(&self, key: &str) -> bool {
        dotted_keys::get(&self.keys(), key).is_some()
    }

    pub(super) fn is_page(&self) -> bool {
        let keys = self.keys();
        ["page", "summary"].iter().any(|&key| keys.get(key) == Some(&Value::Boolean(true)))
    }
}
