//! The languages, and their catalogues of messages.

use fluent_bundle::{FluentResource, concurrent::FluentBundle};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

static CATALOGUES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/messages");

include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// A language of the user interface. There is one for each folder of messages, and English stands in for any message
/// that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Language(&'static str);

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

/// An unknown language is read as English, because the file may come from a build that has more languages.
impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: serde::Deserializer<'de>>(tag: D) -> Result<Self, D::Error> {
        Ok(Self::from_tag(&String::deserialize(tag)?).unwrap_or_default())
    }
}

impl Language {
    pub const ENGLISH: Self = Self("en");
    #[cfg(test)]
    pub const CHINESE: Self = Self("zh");
    pub const ALL: [Self; LANGUAGES.len()] = LANGUAGES;

    /// Returns the language code that is used in file names and on the command line.
    pub fn code(self) -> &'static str {
        self.0
    }

    fn index(self) -> usize {
        Self::ALL.iter().position(|&language| language == self).unwrap_or(0)
    }

    /// Returns the next language, wrapping round after the last.
    pub fn next(self) -> Self {
        Self::ALL[(self.index() + 1) % Self::ALL.len()]
    }

    /// Finds the language of a tag such as `zh-CN`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let named = |name: &str| Self::ALL.into_iter().find(|language| name.eq_ignore_ascii_case(language.code()));
        named(&tag.replace('_', "-")).or_else(|| named(tag.split(['-', '_']).next()?))
    }

    /// The source of every catalogue file in this language.
    pub fn catalogues(self) -> impl Iterator<Item = &'static str> {
        CATALOGUES.get_dir(self.code()).into_iter().flat_map(Dir::files).filter_map(include_dir::File::contents_utf8)
    }

    pub(super) fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; LANGUAGES.len()] =
            [const { OnceLock::new() }; LANGUAGES.len()];
        BUNDLES[self.index()].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(self.code().parse().into_iter().collect());
            bundle.set_use_isolating(false);
            let languages = if self == Self::ENGLISH { vec![self] } else { vec![Self::ENGLISH, self] };
            for source in languages.into_iter().flat_map(Self::catalogues) {
                // A test checks that the catalogues have no errors.
                let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(partial, _)| partial);
                bundle.add_resource_overriding(resource);
            }
            bundle
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    /// Every `id` and `id.attribute` that a language defines.
    fn keys(language: Language) -> BTreeSet<String> {
        let mut keys = BTreeSet::new();
        for source in language.catalogues() {
            if let Err((_, errors)) = FluentResource::try_new(source.to_owned()) {
                panic!("{errors:?}");
            }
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
        let english = keys(Language::ENGLISH);
        let chinese = keys(Language::CHINESE);
        assert_eq!(english.symmetric_difference(&chinese).collect::<Vec<_>>(), Vec::<&String>::new());
        assert!(Language::ALL.into_iter().all(|language| keys(language).is_subset(&english)));
    }
}
