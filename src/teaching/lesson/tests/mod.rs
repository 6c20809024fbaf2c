//! The built-in course, as students and worksheets use it.

mod built_in;
mod conventions;
mod own_working;
pub mod released_questions;
mod structure;
pub mod worked_answers;
mod worksheet_keys;
