//! Words for people. A [`Text`] names a message and its arguments; a language is chosen only when it is shown.

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, sync::OnceLock};

static CATALOGUES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/messages");

/// A language that the whole product speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Language {
    /// English.
    #[default]
    #[serde(rename = "en")]
    English,
    /// Simplified Chinese.
    #[serde(rename = "zh")]
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// The two-letter code used in file names and on the command line.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// The language of a tag such as `zh-CN`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| primary.eq_ignore_ascii_case(language.code()))
    }

    /// The source of every catalogue file in this language.
    pub fn catalogues(self) -> impl Iterator<Item = &'static str> {
        CATALOGUES.get_dir(self.code()).into_iter().flat_map(Dir::files).filter_map(include_dir::File::contents_utf8)
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] = [OnceLock::new(), OnceLock::new()];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(self.code().parse().into_iter().collect());
            bundle.set_use_isolating(false);
            for source in self.catalogues() {
                // A test holds the catalogues to be free of errors.
                let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(partial, _)| partial);
                bundle.add_resource_overriding(resource);
            }
            bundle
        })
    }
}

/// Stands in for a message that no catalogue has, so that tests can find it.
pub const MISSING: char = '⟦';

/// Named values that fill a message's blanks.
pub type Arguments = Vec<(&'static str, Text)>;

/// Something to show a person.
#[derive(Clone, Debug, PartialEq)]
pub enum Text {
    /// The same in every language: a number, a name, a symbol.
    Literal(String),
    /// A whole number, which a message may select a plural on.
    Integer(i64),
    /// A catalogue message, as `id` or `id.attribute`.
    Message(Cow<'static, str>, Arguments),
}

impl Text {
    /// The message `key`, with no arguments.
    pub fn key(key: impl Into<Cow<'static, str>>) -> Self {
        Self::Message(key.into(), Vec::new())
    }

    /// The words in `language`, if the catalogue has them.
    pub fn lookup(&self, language: Language) -> Option<String> {
        let (key, arguments) = match self {
            Self::Literal(words) => return Some(words.clone()),
            Self::Integer(value) => return Some(value.to_string().replace('-', "−")),
            Self::Message(key, arguments) => (key, arguments),
        };
        let bundle = language.bundle();
        let pattern = match key.split_once('.') {
            Some((id, attribute)) => bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(key)?.value()?,
        };
        let mut values = FluentArgs::new();
        for (name, value) in arguments {
            match value {
                Self::Integer(number) if *number >= 0 => values.set(*name, *number),
                other => values.set(*name, other.say(language)),
            }
        }
        let mut errors = Vec::new();
        let words = bundle.format_pattern(pattern, Some(&values), &mut errors).into_owned();
        errors.is_empty().then_some(words)
    }

    /// The words in `language`.
    pub fn say(&self, language: Language) -> String {
        self.lookup(language).unwrap_or_else(|| match self {
            Self::Message(key, _) => format!("{MISSING}{key}⟧"),
            _ => String::new(),
        })
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::Literal(String::new())
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self::Literal(words)
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self::Literal(words.to_owned())
    }
}

macro_rules! from_integer {
    ($($kind:ty)*) => {$(
        impl From<$kind> for Text {
            fn from(value: $kind) -> Self {
                Self::Integer(value as i64)
            }
        }
    )*};
}
from_integer!(u32 i32 u64 i64 usize);

/// `text!("key", name = value, …)`: a catalogue message with its arguments.
macro_rules! text {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::base::Text::Message($key.into(), $crate::base::text::arguments![$($name = $value),*])
    };
}

/// `arguments![name = value, …]`: named values for a message.
macro_rules! arguments {
    ($($name:ident = $value:expr),* $(,)?) => {
        vec![$((stringify!($name), $crate::base::Text::from($value))),*]
    };
}
pub(crate) use {arguments, text};

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    /// Every `id` and `id.attribute` that a language defines.
    fn keys(language: Language) -> BTreeSet<String> {
        let mut keys = BTreeSet::new();
        for source in language.catalogues() {
            assert!(FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| panic!("{errors:?}")).is_ok());
            let mut id = "";
            for (name, _) in source.lines().filter_map(|line| line.split_once(" =")) {
                if name.starts_with(|c: char| c.is_ascii_lowercase()) {
                    id = name;
                    assert!(keys.insert(id.to_owned()), "{id} is defined twice");
                } else if name.trim_start().starts_with('.') {
                    keys.insert(format!("{id}{}", name.trim_start()));
                }
            }
        }
        keys
    }

    #[test]
    fn both_languages_define_the_same_messages() {
        let (english, chinese) = (keys(Language::English), keys(Language::Chinese));
        assert_eq!(english.symmetric_difference(&chinese).collect::<Vec<_>>(), Vec::<&String>::new());
    }

    #[test]
    fn a_missing_message_is_marked() {
        assert!(Text::key("no-such-message").say(Language::English).starts_with(MISSING));
    }
}
