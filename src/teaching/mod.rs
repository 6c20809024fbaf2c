//! Lessons, exercises, assignments, and the diagnosis of students' pictures.

pub mod assignment;
pub mod diagnosis;
pub mod exercise;
pub mod lesson;
pub mod progress;
