//! The built-in course, as students and worksheets use it.

mod keys;
mod play;
