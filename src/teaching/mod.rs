//! Lessons, exercises, assignments, and the diagnosis of students' pictures.
//!
//! `lesson` and `diagnosis` stand alone. `exercise` builds on both, `assignment` on `exercise`, and `progress` on
//! `lesson` and `assignment`.

pub mod assignment;
pub mod diagnosis;
pub mod exercise;
pub mod lesson;
pub mod normalize_name;
pub mod progress;
