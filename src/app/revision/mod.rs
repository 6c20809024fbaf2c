//! The revision page, the list of all attempts, and the marks of a mock paper.

pub mod action;
mod attempts_page;
mod course_section;
pub mod handler;
pub mod mock_paper;
mod overview_page;
pub mod revision_dialog;
mod rows;
pub mod state;
