//! Lessons, exercises, assignments, and the diagnosis of students' pictures.
//!
//! `working`, `lesson` and `diagnosis` stand alone. `exercise` builds on them, `assignment` on `exercise`, `progress` on
//! `lesson` and `assignment`, and `revision` on `progress`.

pub mod assignment;
pub mod diagnosis;
pub mod exercise;
pub mod lesson;
pub mod normalize_name;
pub mod progress;
pub mod revision;
pub mod working;
