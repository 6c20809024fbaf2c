//! [`Dialog`], which says which dialog is open and holds what has been typed into it.

use super::{
    course_editor::state::OutlineDialog,
    course_index::state::IndexDialog,
    document::recent_document::RecentsDialog,
    files::{purpose::FilePurpose, state::PathDialog},
    gradebook::state::{AssignmentDialog, MarkedHandIns},
    scene_editor::state::VerticesDialog,
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// At most one dialog is open at a time.
#[derive(Clone)]
pub enum Dialog {
    Help,
    Index(IndexDialog),
    /// Asks for a path. The second field is the dialog to return to afterwards.
    Path(PathDialog, Option<Box<Dialog>>),
    Share,
    Conventions,
    Vertices(VerticesDialog),
    /// Asks what a dropped image is for.
    DroppedImage(PathBuf),
    Assignment(AssignmentDialog),
    Marks(Arc<MarkedHandIns>),
    Recents(RecentsDialog),
    Outline(OutlineDialog),
    /// Holds the part of the link that follows `#`.
    QrCode(String),
}

impl Dialog {
    pub fn index() -> Self {
        Self::Index(IndexDialog::default())
    }

    pub fn path(purpose: FilePurpose, suggestion: &Path, parent: Option<Self>) -> Self {
        Self::Path(PathDialog::new(purpose, suggestion), parent.map(Box::new))
    }

    /// The dialog to return to when this one closes.
    pub fn into_parent(self) -> Option<Self> {
        match self {
            Self::Path(_, Some(parent)) => Some(*parent),
            _ => None,
        }
    }
}
