//! The actions of a lecturer who sets and marks an assignment.

use crate::{
    app::files::export_format::PrintedSide,
    base::Language,
    teaching::assignment::{Assignment, PrintedNumbers, StoredHandIn, marking::TaskScores},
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
    /// Deletes one hand-in from the list of this assignment.
    DeleteHandIn(Assignment, StoredHandIn),
    /// Deletes all the hand-ins for this assignment.
    DeleteList(Assignment),
    /// Saves the marks that are shown as a CSV file.
    SaveMarks,
}
