//! A student's code, to be typed in and stepped.

use crate::{
    base::Text,
    scene::student_code::{CodePart, StudentShader},
    step::Line,
};
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Editor {
    pub part: CodePart,
    /// As the scene has it. What is being typed may be newer.
    pub code: StudentShader,
    /// The bytes of the current step's statement.
    pub current_statement: Option<Range<usize>>,
    /// What goes wrong when it runs.
    pub runtime_error: Option<Text>,
    /// One for each line of the source, for breakpoints.
    pub lines: &'static [Line],
}
