//! The actions that add a student's code to the document or remove it.

use crate::{scene::student_code::CodePart, teaching::progress::SetAsideCode};

#[derive(Clone)]
pub enum CodeEditorAction {
    /// Returns to the code that was last set aside for this part, or else starts from the built-in code.
    AddCode(CodePart),
    /// Puts this code into the document, and sets aside the code that was there.
    UseCode(CodePart, String),
    /// Goes back to the built-in renderer, and sets the code aside.
    RemoveCode(CodePart),
    DeleteSetAsideCode(SetAsideCode),
    /// Removes the log of pixel writes that a student's own program made.
    RemoveLog,
}
