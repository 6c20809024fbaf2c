//! The state of the gradebook's two dialogs.

use crate::teaching::assignment::marking::{ClassMarks, HandIn};

/// The assignment that is being set is kept in the preferences, so that it outlasts the dialog and the app.
#[derive(Clone, Default)]
pub struct AssignmentDialog {
    /// Whether the list on the left offers the lessons' questions instead of exercises.
    pub(super) shows_questions: bool,
}

pub struct MarkedHandIns {
    pub(super) hand_ins: Vec<HandIn>,
    pub(super) marks: ClassMarks,
}

#[cfg(test)]
impl MarkedHandIns {
    pub fn marks(&self) -> &ClassMarks {
        &self.marks
    }
}
