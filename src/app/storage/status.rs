//! [`SaveStatus`], which says what cannot be saved at present.

use crate::base::Problem;
use std::{collections::BTreeMap, path::PathBuf};

/// A place in which work is saved without the user's asking.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SaveTarget {
    /// The host's store, which holds the progress, the preferences and the recent documents.
    Store,
    /// The database in which a browser keeps models, images and courses.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code, reason = "only a browser has one"))]
    BrowserFiles,
    /// The folder of a course that is being edited.
    Course(PathBuf),
}

/// Unlike a notice, a failure here cannot be dismissed. It lasts until a save to the same place succeeds.
#[derive(Default)]
pub struct SaveStatus {
    failures: BTreeMap<SaveTarget, Problem>,
    /// The time of the next retry, in the seconds of the frames' clock.
    pub(super) retry_at: Option<f64>,
    /// Whether the user has chosen to close the window although some work is not saved.
    pub(super) may_close_unsaved: bool,
}

impl SaveStatus {
    /// Records how an attempt to save everything that is waiting for `target` has ended.
    pub fn report(&mut self, target: SaveTarget, result: Result<(), Problem>) {
        match result {
            Ok(()) => self.failures.remove(&target),
            Err(problem) => self.failures.insert(target, problem),
        };
    }

    pub fn is_failing(&self, target: &SaveTarget) -> bool {
        self.failures.contains_key(target)
    }

    pub fn has_failures(&self) -> bool {
        !self.failures.is_empty()
    }

    pub fn failures(&self) -> impl Iterator<Item = &Problem> {
        self.failures.values()
    }
}

/// The dialog that says what is not saved, and what can be done about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnsavedWorkDialog {
    /// The user has clicked the warning.
    Explaining,
    /// The user has tried to close the window.
    Closing,
}
