//! The state of the path dialog, and the seed that a worksheet shares with its key.

use super::purpose::FilePurpose;
use std::path::Path;

#[derive(Clone)]
pub struct PathDialog {
    pub(super) purpose: FilePurpose,
    suggestion: String,
    pub(super) typed: String,
}

impl PathDialog {
    pub fn new(purpose: FilePurpose, suggestion: &Path) -> Self {
        let suggestion = suggestion.display().to_string();
        Self { purpose, typed: suggestion.clone(), suggestion }
    }

    pub fn is_edited(&self) -> bool {
        self.typed != self.suggestion
    }

    pub fn purpose(&self) -> &FilePurpose {
        &self.purpose
    }

    #[cfg(test)]
    pub fn typed(&self) -> &str {
        &self.typed
    }
}

/// The seed of the worksheet that was last exported, so that a key which is exported later has the same numbers.
#[derive(Default)]
pub struct WorksheetSeed(pub(super) Option<u64>);
