//! TODO: say what this folder holds.

mod assignment_dialog;
mod handler;
mod marks_dialog;
