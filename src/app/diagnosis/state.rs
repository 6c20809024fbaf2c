//! The report on a student's homework, and the file that it is about.

use crate::{app::document::state::TrackedFile, exhibit::Panel};
use std::sync::Arc;

#[derive(Default)]
pub struct HomeworkCheck {
    pub(super) report: Option<Arc<Panel>>,
    pub(super) file: Option<TrackedFile>,
}

impl HomeworkCheck {
    pub fn report(&self) -> Option<&Arc<Panel>> {
        self.report.as_ref()
    }

    /// The student's file, which is checked again whenever it changes.
    pub fn file(&self) -> Option<&TrackedFile> {
        self.file.as_ref()
    }
}
