//! A student's code, to be typed in and stepped.

use crate::{
    base::Text,
    scene::code::{Part, Written},
    step::Line,
};
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Editor {
    pub part: Part,
    /// As the scene has it. What is being typed may be newer.
    pub written: Written,
    /// The bytes of the current step's statement.
    pub lit: Option<Range<usize>>,
    /// What goes wrong when it runs.
    pub trouble: Option<Text>,
    /// One for each line of the source, for breakpoints.
    pub lines: &'static [Line],
}
