//! The actions of a lecturer who sets and marks an assignment.

use crate::{
    app::files::export_format::PrintedSide,
    base::Language,
    teaching::assignment::{Assignment, PrintedNumbers, StoredHandIn, marking::TaskScores, review::WorkReview},
};

#[derive(Clone)]
pub enum GradebookAction {
    /// Saves the assignment as a file for students to open.
    SaveAssignment(Assignment),
    /// Saves a printable sheet, or its key, for each student in the class list.
    PrintAssignment { assignment: Assignment, class_list: String, numbers: PrintedNumbers, side: PrintedSide },
    /// Opens the dialog of marks, at the assignment that it last showed.
    ShowMarks,
    /// Shows the marks of this assignment.
    ChooseList(Assignment),
    /// A background task has scored the hand-ins with these codes, and worded their slips in this language.
    Scored(Language, Vec<(String, TaskScores)>),
    /// A background task has set the answers of the hand-in with this code beside the key, in this language.
    Reviewed((Language, String), WorkReview),
    /// Deletes one hand-in from the list of this assignment.
    DeleteHandIn(Assignment, StoredHandIn),
    /// Deletes all the hand-ins for this assignment.
    DeleteList(Assignment),
    /// Saves the marks that are shown as a CSV file.
    SaveMarks,
    /// Saves the marks that are shown as an Excel workbook.
    #[cfg(not(target_arch = "wasm32"))]
    SaveWorkbook,
}
