//! Replacing the lighting or the rasteriser by a student's own GLSL. The code is part of the document, or of the
//! progress once it is set aside, so this feature has no state of its own. The text field itself is an exhibit, in
//! `exhibits/glsl_editor.rs`.

pub mod action;
pub mod code_section;
pub mod handler;
