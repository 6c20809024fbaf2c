//! Checking a student's picture, log or code against the renderer, and showing the report.

pub mod action;
pub mod handler;
pub mod report_panel;
pub mod state;
