//! The user's settings, which do not depend on the open document.

use crate::{
    base::{Conventions, Language, Problem, merge, toml_file},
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
    /// Whether a lecturer's tools are shown. It is `None` until the user chooses, or does something that only a lecturer does.
    pub teaching: Option<bool>,
    /// The playback speed, in steps a second.
    pub speed: f64,
    /// Whether the code panel shows the Rust loop.
    pub show_rust: bool,
    /// The address of the web build that links lead to.
    pub site: String,
    /// The conventions that lessons, exercises and new scenes are shown in.
    pub conventions: Conventions,
    /// The number or name that an assignment was last signed with, or as much of one as has been typed.
    pub student: String,
    /// The name that went with that number.
    pub student_name: String,
    /// The class list that was last typed.
    pub class: String,
    /// The assignment that was last being set.
    pub draft: Assignment,
    /// The folder of the course that was last edited. New stops are added to it.
    pub course: Option<std::path::PathBuf>,
    /// Whether the user has been told that their browser has not promised to keep their work.
    pub warned_of_clearing: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        let language = sys_locale::get_locale().and_then(|tag| Language::from_tag(&tag)).unwrap_or_default();
        Self {
            language,
            dark: false,
            presenting: false,
            teaching: None,
            speed: 6.0,
            show_rust: false,
            site: String::new(),
            conventions: Conventions::default(),
            student: String::new(),
            student_name: String::new(),
            class: String::new(),
            draft: Assignment::default(),
            course: None,
            warned_of_clearing: false,
        }
    }
}

impl Preferences {
    pub fn parse(source: &str) -> Result<Self, Problem> {
        let mut preferences: Self = toml_file::parse_as(source)?;
        if !SPEEDS.contains(&preferences.speed) {
            preferences.speed = Self::default().speed;
        }
        Ok(preferences)
    }

    /// Merges two versions that were made separately from `base`. The class list and the draft keep what either added.
    #[must_use]
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        Self {
            language: merge::value(&base.language, &ours.language, &theirs.language),
            dark: merge::value(&base.dark, &ours.dark, &theirs.dark),
            presenting: merge::value(&base.presenting, &ours.presenting, &theirs.presenting),
            teaching: merge::value(&base.teaching, &ours.teaching, &theirs.teaching),
            speed: merge::value(&base.speed, &ours.speed, &theirs.speed),
            show_rust: merge::value(&base.show_rust, &ours.show_rust, &theirs.show_rust),
            site: merge::value(&base.site, &ours.site, &theirs.site),
            conventions: merge::value(&base.conventions, &ours.conventions, &theirs.conventions),
            student: merge::value(&base.student, &ours.student, &theirs.student),
            student_name: merge::value(&base.student_name, &ours.student_name, &theirs.student_name),
            class: merge_parts(&base.class, &ours.class, &theirs.class, "\n"),
            draft: merge_drafts(&base.draft, &ours.draft, &theirs.draft),
            course: merge::value(&base.course, &ours.course, &theirs.course),
            warned_of_clearing: merge::value(
                &base.warned_of_clearing,
                &ours.warned_of_clearing,
                &theirs.warned_of_clearing,
            ),
        }
    }

    /// Takes whatever is typed from another window's preferences. The settings stay as they are, so that a second window
    /// cannot change the one on the projector.
    pub(super) fn take_typed_text(&mut self, other: Self) {
        self.site = other.site;
        self.student = other.student;
        self.student_name = other.student_name;
        self.class = other.class;
        self.draft = other.draft;
    }
}

fn merge_drafts(base: &Assignment, ours: &Assignment, theirs: &Assignment) -> Assignment {
    Assignment {
        format: ours.format,
        title: merge_parts(&base.title, &ours.title, &theirs.title, " / "),
        withhold: merge::value(&base.withhold, &ours.withhold, &theirs.withhold),
        conventions: merge::value(&base.conventions, &ours.conventions, &theirs.conventions),
        tasks: merge::list(&base.tasks, &ours.tasks, &theirs.tasks),
    }
}

/// If both sides have changed a text, merges it as a list of the parts between its separators.
fn merge_parts(base: &str, ours: &str, theirs: &str, separator: &str) -> String {
    if ours == base || theirs == base {
        return merge::value(&base, &ours, &theirs).to_owned();
    }
    let [base, ours, theirs] = [base, ours, theirs].map(|text| Vec::from_iter(text.split_terminator(separator)));
    merge::list(&base, &ours, &theirs).join(separator)
}
