//! Editing a scene's objects and lights, and drawing or typing a polygon.

pub mod action;
pub mod handler;
pub mod lights_section;
pub mod objects_section;
pub mod state;
pub mod vertices_dialog;
