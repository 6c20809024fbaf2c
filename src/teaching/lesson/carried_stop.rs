//! [`CarriedStop`]: a stop of a lecturer's own lesson that travels inside an assignment.
//!
//! It is the packed course of one stop that a link to that stop has. Every hand-in repeats it, so it may hold only text.

use super::{CourseTexts, Lesson, PackNotes};
use crate::base::{
    Problem,
    files::{DecodedText, PackedCourse},
    text,
};
use serde::{Deserialize, Serialize};
use std::{
    fmt,
    path::Path,
    sync::{Arc, OnceLock},
};

/// The number of a question's variants that are searched for files when it is packed.
const VARIANTS_CHECKED: u64 = 24;

/// It is stored as a share string, so that its answer cannot be read in a text editor.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct CarriedStop(Arc<Contents>);

struct Contents {
    code: String,
    /// This is empty if the code is damaged.
    texts: CourseTexts,
    lesson: OnceLock<Result<Arc<Lesson>, Problem>>,
}

impl CarriedStop {
    pub fn pack(lesson: &Lesson, stop: usize) -> Result<Self, Problem> {
        for seed in 0..VARIANTS_CHECKED {
            lesson.require_no_files(stop, seed)?;
        }
        Ok(lesson.pack(stop..stop + 1, PackNotes::Omit)?.to_share_string()?.into())
    }

    /// Returns the lesson that has this stop alone.
    pub fn lesson(&self) -> Result<Arc<Lesson>, Problem> {
        let Contents { texts, lesson, .. } = &*self.0;
        let read = || {
            if texts.is_empty() {
                return Err(Problem::new(text!("problem-code-damaged")));
            }
            // The name is the same on every computer, and tells one carried stop from another.
            let checksum = crc32fast::hash(String::from_iter(texts.values().map(String::as_str)).as_bytes());
            let lesson = Lesson::from_texts(Path::new(&format!("question-{checksum:08x}")), texts)?;
            lesson.require_no_files(0, 0)?;
            Ok(Arc::new(lesson))
        };
        lesson.get_or_init(read).clone()
    }
}

impl From<String> for CarriedStop {
    fn from(code: String) -> Self {
        let pack = PackedCourse::from_share_string(&code).and_then(Result::ok).unwrap_or_default();
        let texts = pack.0.iter().map(|(name, bytes)| {
            (name.display().to_string(), DecodedText::from_bytes(bytes).to_string_lossy().replace("\r\n", "\n"))
        });
        Self(Arc::new(Contents { code, texts: texts.collect(), lesson: OnceLock::new() }))
    }
}

impl From<CarriedStop> for String {
    fn from(stop: CarriedStop) -> Self {
        stop.0.code.clone()
    }
}

// The texts are compared, since another release may compress them differently.
impl PartialEq for CarriedStop {
    fn eq(&self, other: &Self) -> bool {
        self.0.texts == other.0.texts
    }
}

impl fmt::Debug for CarriedStop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.texts.fmt(formatter)
    }
}

impl Lesson {
    /// Whether a stop has a question that is answered by typing or choosing.
    pub fn has_assignable_question(&self, stop: usize) -> bool {
        self.stops()[stop].question.as_ref().is_some_and(|question| question.click.is_none())
    }

    /// Fails if a stop, with the values that `seed` picks, names a model, an image or any other file.
    pub fn require_no_files(&self, stop: usize, seed: u64) -> Result<(), Problem> {
        let varied = self.worksheet_variant(seed);
        let named = [varied.setup(stop)?.files(), varied.revealed_setup(stop)?.files(), self.images(stop)].concat();
        let Some(file) = named.first() else { return Ok(()) };
        let name = file.file_name().unwrap_or_default().display().to_string();
        Err(Problem::new(text!("assignment-needs-file", file = name)))
    }
}
