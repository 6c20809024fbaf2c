//! Lessons, exercises, assignments, and the diagnosis of students' pictures.
//!
//! `working`, `lesson` and `diagnosis` stand alone. `exercise` builds on them, `assignment` on `exercise`, and `progress` on
//! `lesson` and `assignment`.

pub mod assignment;
pub mod diagnosis;
pub mod exercise;
pub mod lesson;
pub mod normalize_name;
pub mod progress;
pub mod working;
