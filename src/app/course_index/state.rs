//! The state of the index dialog, and the chapters' covers, which outlast it.

use super::search_results::SearchResults;
use crate::{app::document::thumbnail::Thumbnail, base::Problem, teaching::lesson::Lesson};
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
