//! The state of the revision dialog.

use crate::teaching::{lesson::Lesson, progress::Progress, revision::Revision};
use std::{collections::BTreeSet, sync::Arc};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RevisionPage {
    #[default]
    Overview,
    Attempts,
}

#[derive(Clone, Default)]
pub struct RevisionDialog {
    pub(super) page: RevisionPage,
    /// The courses whose questions count besides those of the built-in lessons.
    courses: Vec<Arc<Lesson>>,
    /// The revision, with the progress that it was worked out from.
    cached: Option<(Arc<Progress>, Arc<Revision>)>,
    pub(super) unfolded_chapters: BTreeSet<u32>,
    /// An index into the lengths of a mock paper.
    pub(super) paper_length: usize,
    /// How many rows the student has asked for in each list, beyond those that it shows at first.
    pub(super) more_missed: usize,
    pub(super) more_slips: usize,
    pub(super) more_attempts: usize,
}

impl RevisionDialog {
    pub(super) fn new(page: RevisionPage, courses: Vec<Arc<Lesson>>) -> Self {
        Self { page, courses, ..Self::default() }
    }

    /// Works the revision out again only if the progress has changed, as it may in another window.
    pub(super) fn revision(&mut self, progress: &Arc<Progress>) -> Arc<Revision> {
        self.cached.take_if(|(known, _)| !Arc::ptr_eq(known, progress));
        let work_out = || (Arc::clone(progress), Arc::new(Revision::new(progress, &self.courses)));
        Arc::clone(&self.cached.get_or_insert_with(work_out).1)
    }
}
