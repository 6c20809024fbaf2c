//! The selected object, the polygon that is being drawn, and the state of the dialog for typing vertices.

use crate::engine::setup::Setup;
use glam::DVec2;

#[derive(Default)]
pub struct SceneEditor {
    pub(super) object: usize,
    pub(super) selection: Selection,
    pub(super) drawn_vertices: Option<Vec<DVec2>>,
}

/// How the selected object is shown on the canvases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    #[default]
    None,
    /// One of its pixels has been picked, and a button offers to take hold of it.
    Offered,
    /// It has a frame with handles, and dragging moves it.
    Held,
}

impl SceneEditor {
    /// The index of the selected object. If that object has been removed, it is the last one.
    pub fn selected_object(&self, setup: &Setup) -> usize {
        self.object.min(setup.object.len().saturating_sub(1))
    }

    pub fn selection(&self) -> Selection {
        self.selection
    }

    pub fn deselect(&mut self) {
        self.selection = Selection::None;
    }

    /// The vertices so far, while a polygon is being drawn on the picture.
    pub fn drawn_vertices(&self) -> Option<&Vec<DVec2>> {
        self.drawn_vertices.as_ref()
    }

    pub fn cancel_drawing(&mut self) {
        self.drawn_vertices = None;
    }
}

#[derive(Clone, Default)]
pub struct VerticesDialog {
    /// The object that gets the vertices, which may be a new one. With `None` they make a new scene.
    pub(super) object: Option<usize>,
    suggestion: String,
    pub(super) typed: String,
}

impl VerticesDialog {
    pub(super) fn for_object(object: usize, suggestion: String) -> Self {
        Self { object: Some(object), ..Self::for_new_scene(suggestion) }
    }

    pub fn for_new_scene(suggestion: String) -> Self {
        Self { object: None, typed: suggestion.clone(), suggestion }
    }

    pub fn is_edited(&self) -> bool {
        self.typed != self.suggestion
    }
}
