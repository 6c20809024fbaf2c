//! The state of the index dialog, and the chapters' covers, which outlast it.

use crate::{
    app::document::thumbnail::Thumbnail,
    base::{Language, Problem},
    teaching::{
        exercise::Exercise,
        lesson::{
            GlossaryTerm, Lesson,
            search_index::{FoundStop, Query},
        },
    },
};
use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

#[derive(Default)]
pub struct ChapterCovers {
    /// A chapter has an entry from the moment that its cover is asked for, and a picture once that is rendered.
    pub(super) by_chapter: BTreeMap<u32, Option<Thumbnail>>,
}

#[derive(Clone, Default)]
pub struct IndexDialog {
    pub(super) page: IndexPage,
    pub(super) query: String,
    /// This is `None` while the query is blank.
    pub(super) results: Option<SearchResults>,
    /// The covers that have been on the screen, by chapter.
    pub(super) cover_textures: BTreeMap<u32, egui::TextureHandle>,
    /// The lecturer's own courses, once they have been read from disk.
    pub(super) own_courses: Option<Vec<OwnCourse>>,
}

pub enum Found {
    Stop(FoundStop),
    Exercise(&'static Exercise),
    Course(Arc<Lesson>),
    Term(GlossaryTerm),
}

/// The results of one search, which are kept until its words, its page or the language change.
#[derive(Clone)]
pub struct SearchResults {
    pub(super) subject: (String, IndexPage, Language),
    pub(super) query: Arc<Query>,
    pub(super) list: Arc<[Found]>,
    /// The index of the result that Enter opens.
    pub(super) chosen: usize,
    /// Whether the list has yet to scroll to the chosen result.
    pub(super) must_scroll: bool,
}

#[derive(Clone)]
pub struct OwnCourse {
    pub(super) folder: PathBuf,
    /// The course, or the reason why it cannot be opened.
    pub(super) lesson: Result<Arc<Lesson>, Problem>,
}

impl IndexDialog {
    pub fn at(page: IndexPage) -> Self {
        Self { page, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum IndexPage {
    Welcome,
    #[default]
    Lessons,
    Exercises,
    Courses,
    Glossary,
}
