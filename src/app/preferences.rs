//! The user's settings, which do not depend on the open document.

use crate::{
    base::{Conventions, Language, toml_file},
    teaching::assignment::Assignment,
};
use serde::{Deserialize, Serialize};

/// The range of playback speeds, in steps a second.
pub const SPEEDS: std::ops::RangeInclusive<f64> = 0.5..=20_000.0;

/// The contents of `preferences.toml`. Unknown keys are ignored, so that any version can read any other's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub language: Language,
    pub dark: bool,
    pub presenting: bool,
    /// The playback speed, in steps a second.
    pub speed: f64,
    /// Whether the code panel shows the Rust loop.
    pub show_rust: bool,
    /// The address of the web build that links lead to.
    pub site: String,
    /// The conventions that lessons, exercises and new scenes are shown in.
    pub conventions: Conventions,
    /// The name that an assignment was last signed with.
    pub student: String,
    /// The class list that was last typed.
    pub class: String,
    /// The assignment that was last being set.
    pub draft: Assignment,
    /// The folder of the course that was last edited. New stops are added to it.
    pub course: Option<std::path::PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        let language = sys_locale::get_locale().and_then(|tag| Language::from_tag(&tag)).unwrap_or_default();
        Self {
            language,
            dark: false,
            presenting: false,
            speed: 6.0,
            show_rust: false,
            site: String::new(),
            conventions: Conventions::default(),
            student: String::new(),
            class: String::new(),
            draft: Assignment::default(),
            course: None,
        }
    }
}

impl Preferences {
    /// Reads saved preferences, or returns the defaults if the text is damaged.
    pub fn parse(source: &str) -> Self {
        toml_file::parse_as(source).ok().filter(|read: &Self| SPEEDS.contains(&read.speed)).unwrap_or_default()
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }
}
