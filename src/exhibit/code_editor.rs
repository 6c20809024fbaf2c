//! The exhibit that shows a student's GLSL code, for editing and stepping.

use crate::{
    base::Text,
    scene::student_code::{CodePart, StudentShader},
    step::Line,
};
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Editor {
    pub part: CodePart,
    /// The code that the scene was built with. The text that is being typed may be newer.
    pub code: StudentShader,
    /// The byte range of the current step's statement.
    pub current_statement: Option<Range<usize>>,
    /// The error that running the code produced, if any.
    pub runtime_error: Option<Text>,
    /// A [`Line`] for each line of the source, so that breakpoints can name them.
    pub lines: &'static [Line],
}
