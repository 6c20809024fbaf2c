//! The languages, and their catalogues of messages.

use fluent_bundle::{FluentResource, concurrent::FluentBundle};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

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

    pub(super) fn bundle(self) -> &'static FluentBundle<FluentResource> {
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
}
