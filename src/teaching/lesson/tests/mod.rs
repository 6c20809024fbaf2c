//! The built-in course, as students and worksheets use it.

mod conventions;
mod play;
mod worksheet_keys;
