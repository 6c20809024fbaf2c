//! The dialogs, with whatever has been typed into them. One at most is open.

use super::errand::Purpose;
use std::path::{Path, PathBuf};

/// See the module.
#[derive(Clone)]
pub enum Dialog {
    Help,
    Index(Index),
    Path(PathEntry),
    Share,
    /// Asks what a dropped image is for.
    Image(PathBuf),
}

impl Dialog {
    pub fn index() -> Self {
        Self::Index(Index::default())
    }

    pub fn path(purpose: Purpose, suggestion: &Path) -> Self {
        Self::Path(PathEntry { purpose, typed: suggestion.display().to_string() })
    }
}

#[derive(Clone, Default)]
pub struct Index {
    pub query: String,
    pub glossary: bool,
}

#[derive(Clone)]
pub struct PathEntry {
    pub purpose: Purpose,
    pub typed: String,
}
