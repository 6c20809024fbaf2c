//! The actions of a lecturer who sets and marks an assignment.

use super::state::MarkedHandIns;
use crate::{app::files::export_format::PrintedSide, teaching::assignment::Assignment};
use std::sync::Arc;

#[derive(Clone)]
pub enum GradebookAction {
    /// Saves the assignment as a file for students to open.
    SaveAssignment(Assignment),
    /// Saves a printable sheet, or its key, for each student in the class list.
    PrintAssignment { assignment: Assignment, class_list: String, side: PrintedSide },
    /// A background task has marked some hand-ins.
    ShowMarks(Arc<MarkedHandIns>),
    /// Saves the marks that are shown as a CSV file.
    SaveMarks,
}
