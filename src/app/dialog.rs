//! [`Dialog`], which says which dialog is open and holds what has been typed into it.

use super::{
    course_editor::state::{OutlineDialog, UnkeptScenesDialog},
    course_index::state::IndexDialog,
    document::recent_document::RecentsDialog,
    files::{purpose::FilePurpose, state::PathDialog},
    gradebook::state::{AssignmentDialog, MarksDialog},
    revision::state::RevisionDialog,
    scene_editor::state::VerticesDialog,
    sharing::state::ShareDialog,
    storage::status::UnsavedWorkDialog,
    your_work::state::YourWorkDialog,
};
use crate::teaching::assignment::StudentWork;
use std::path::{Path, PathBuf};

/// At most one dialog is open at a time.
#[derive(Clone)]
pub enum Dialog {
    Help,
    Index(IndexDialog),
    Revision(RevisionDialog),
    /// The marks of a finished mock paper.
    PaperMarks(Box<StudentWork>),
    /// Asks for a path. The second field is the dialog to return to afterwards.
    Path(PathDialog, Option<Box<Dialog>>),
    /// The second field is the dialog to return to afterwards.
    Share(Box<ShareDialog>, Option<Box<Dialog>>),
    Conventions,
    Vertices(VerticesDialog),
    /// Asks what a dropped image is for.
    DroppedImage(PathBuf),
    Assignment(AssignmentDialog),
    Marks(MarksDialog),
    Recents(RecentsDialog),
    YourWork(YourWorkDialog),
    /// The second field is the dialog to return to afterwards.
    UnsavedWork(UnsavedWorkDialog, Option<Box<Dialog>>),
    Outline(OutlineDialog),
    /// The second field is the dialog to return to afterwards.
    UnkeptScenes(UnkeptScenesDialog, Option<Box<Dialog>>),
}

impl Dialog {
    pub fn index() -> Self {
        Self::Index(IndexDialog::default())
    }

    pub fn path(purpose: FilePurpose, suggestion: &Path, parent: Option<Self>) -> Self {
        Self::Path(PathDialog::new(purpose, suggestion), parent.map(Box::new))
    }

    /// Whether closing the dialog would lose something that the user has typed. The other dialogs' fields edit the
    /// preferences or the course directly.
    pub fn holds_typed_text(&self) -> bool {
        match self {
            Self::Path(dialog, _) => dialog.is_edited(),
            Self::Vertices(dialog) => dialog.is_edited(),
            _ => false,
        }
    }

    /// The dialog to return to when this one closes.
    pub fn into_parent(self) -> Option<Self> {
        match self {
            Self::Path(_, parent)
            | Self::Share(_, parent)
            | Self::UnsavedWork(_, parent)
            | Self::UnkeptScenes(_, parent) => parent.map(|it| *it),
            _ => None,
        }
    }
}
