//! The built-in course, as students and worksheets use it.

mod conventions;
mod worksheet_keys;
