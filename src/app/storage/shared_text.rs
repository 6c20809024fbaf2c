//! [`SharedText`], a value that is stored under one name and that several windows may change at once.

use crate::{
    app::preferences::Preferences,
    base::{Problem, toml_file},
    teaching::{assignment::CollectedHandIns, progress::Progress},
};
use serde::{Serialize, de::DeserializeOwned};
use std::sync::Arc;

pub trait SharedText: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// The name that it is stored under.
    const NAME: &str;

    /// Merges two versions that were made separately from `base`. When a backup is restored, `base` is the default.
    fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self;

    fn from_text(source: &str) -> Result<Self, Problem> {
        toml_file::parse_as(source)
    }

    fn to_text(&self) -> Result<String, Problem> {
        toml::to_string(self).map_err(Problem::from_error)
    }
}

impl<T: SharedText> SharedText for Arc<T> {
    const NAME: &str = T::NAME;

    fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        if theirs == base { Self::clone(ours) } else { Self::new(T::merged(base, ours, theirs)) }
    }

    fn from_text(source: &str) -> Result<Self, Problem> {
        T::from_text(source).map(Self::new)
    }
}

impl SharedText for Progress {
    const NAME: &str = "progress";

    fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        Progress::merged(base, ours, theirs)
    }
}

impl SharedText for CollectedHandIns {
    const NAME: &str = "hand-ins";

    fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        CollectedHandIns::merged(base, ours, theirs)
    }
}

impl SharedText for Preferences {
    const NAME: &str = "preferences";

    fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        Preferences::merged(base, ours, theirs)
    }

    fn from_text(source: &str) -> Result<Self, Problem> {
        Preferences::parse(source)
    }
}
