//! The actions that select, add and remove a scene's objects.

use super::state::Selection;
use crate::engine::setup::typed_vertices::TypedVertices;
use glam::DVec2;

#[derive(Clone)]
pub enum SceneEditorAction {
    SelectObject(usize, Selection),
    Deselect,
    DuplicateObject,
    DeleteObject,
    /// Starts a polygon whose vertices are clicked on the picture.
    BeginPolygon,
    AddVertex(DVec2),
    FinishPolygon,
    /// Opens a new scene of one polygon.
    OpenPolygonScene(TypedVertices),
}
