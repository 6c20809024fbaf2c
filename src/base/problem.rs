//! The crate's error type, which names the file, the line, the key and the cause.

use super::{Language, Text, files::plain_path, text};
use std::path::{Path, PathBuf};

/// An error or warning that a person can act on.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub(crate) file: Option<PathBuf>,
    /// The line number, counted from 1.
    pub(crate) line: Option<usize>,
    /// The setup key, such as `object.0.kd`.
    pub(crate) key: Option<String>,
    pub(crate) cause: Text,
}

impl Problem {
    pub(crate) fn new(cause: impl Into<Text>) -> Self {
        Self { file: None, line: None, key: None, cause: cause.into() }
    }

    /// Wraps the message of a library's or the system's error.
    pub(crate) fn from_error(error: impl std::fmt::Display) -> Self {
        Self::new(error.to_string())
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn at_key(self, key: impl Into<String>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// Formats it as `file, line 3: key: cause`, leaving out the parts that are not known.
    pub(crate) fn localize(&self, language: Language) -> String {
        let location = self.file.as_deref().map(plain_path).map(|file| match self.line {
            Some(line) => text!("problem-line", file = file.display().to_string(), line = line).localize(language),
            None => file.display().to_string(),
        });
        let parts: Vec<String> =
            [location, self.key.clone(), Some(self.cause.localize(language))].into_iter().flatten().collect();
        parts.join(": ")
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.localize(Language::ENGLISH))
    }
}

impl std::error::Error for Problem {}
