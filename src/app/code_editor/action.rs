//! The actions that add a student's code to the document or remove it.

use crate::scene::student_code::CodePart;

#[derive(Clone)]
pub enum CodeEditorAction {
    /// Starts this part from the built-in code.
    AddCode(CodePart),
    RemoveCode(CodePart),
    /// Removes the log of pixel writes that a student's own program made.
    RemoveLog,
}
