//! The lecturer's side of assignments: setting one, and marking the students' hand-ins.

pub mod action;
pub mod assignment_dialog;
mod class_list_field;
pub mod collect;
pub mod handler;
pub mod marks_dialog;
mod print_controls;
pub mod state;
mod student_list;
mod student_page;
mod student_table;
pub mod update_marks;

/// In a narrower dialog, whatever would stand side by side goes one below the other.
const MIN_WIDTH_FOR_COLUMNS: f32 = 560.0;
