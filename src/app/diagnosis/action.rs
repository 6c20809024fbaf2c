//! The actions that check a student's homework.

use crate::teaching::diagnosis::CheckReport;
use std::sync::Arc;

#[derive(Clone)]
pub enum DiagnosisAction {
    /// Checks the picture that the document's own GLSL code or log makes.
    CheckCode,
    /// A background task has finished a check.
    ShowReport(Arc<CheckReport>),
    CloseReport,
}
