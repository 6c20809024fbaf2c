//! [`HandIn`]: what a lecturer has received from one student, whether or not it can be read.

use super::{Student, StudentWork, student_work::SHARE_PREFIX};
use crate::base::{Text, share_string, text, toml_file};
use serde::{Deserialize, Serialize};

/// A student's work, or the reason why it cannot be read, with the name of the file that it came from.
#[derive(Clone, Debug)]
pub struct HandIn {
    pub source: String,
    pub work: Result<StudentWork, Text>,
    pub remains: Option<Remains>,
}

/// What is known of a damaged code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Remains {
    /// Whose it is, if that much of it can be read.
    student: String,
    /// This tells one damaged code from another.
    checksum: u32,
}

impl Remains {
    fn of(code: &share_string::Found) -> Self {
        // Only a line that is followed by another key is certain to be whole.
        let beginning = code.beginning();
        let mut lines = beginning.lines();
        let first_line = lines.next().filter(|_| lines.next().is_some_and(|next| next.contains(" = ")));
        let work = first_line.and_then(|line| toml_file::parse_as::<StudentWork>(line).ok());
        Self { student: work.map(|work| work.student).unwrap_or_default(), checksum: code.checksum() }
    }
}

impl HandIn {
    pub fn unreadable(source: &str, reason: Text) -> Self {
        Self { source: source.to_owned(), work: Err(reason), remains: None }
    }

    /// Finds the hand-ins in some text, which may be a whole chat with many of them.
    pub fn from_text(source: &str, pasted: &str) -> Vec<Self> {
        let codes = share_string::find_all(SHARE_PREFIX, pasted);
        if codes.is_empty() {
            return vec![Self::unreadable(source, text!("marks-no-hand-in"))];
        }
        let read = |code: &share_string::Found| match code.decode().and_then(|text| StudentWork::parse(&text)) {
            Ok(work) => Self { source: source.to_owned(), work: Ok(work), remains: None },
            Err(_) => Self { remains: Some(Remains::of(code)), ..Self::unreadable(source, text!("marks-damaged")) },
        };
        codes.iter().map(read).collect()
    }

    /// Whether some text holds the code of a hand-in, even a damaged one.
    pub fn is_in_text(pasted: &str) -> bool {
        !share_string::find_all(SHARE_PREFIX, pasted).is_empty()
    }

    /// Whether a code was found, but could not be read.
    pub fn is_damaged(&self) -> bool {
        self.work.as_ref().is_err_and(|reason| *reason == text!("marks-damaged"))
    }

    /// Whose it is, as far as that is known.
    pub fn student(&self) -> Student {
        match (&self.work, &self.remains) {
            (Ok(work), _) => work.signature(),
            (Err(_), Some(remains)) => Student::new(&remains.student, ""),
            (Err(_), None) => Student::default(),
        }
    }
}
