//! The actions that read or write files.

use super::purpose::FilePurpose;
use crate::base::files::FileSet;
use std::{path::PathBuf, sync::Arc};

#[derive(Clone, Debug)]
pub enum FileAction {
    /// Opens the app's own dialog, in which a path is typed.
    AskForPath(FilePurpose),
    /// Opens the system's file dialog, near this path.
    Browse(FilePurpose, PathBuf),
    /// The user has chosen a path in the system's file dialog.
    Browsed(FilePurpose, PathBuf),
    UsePath(FilePurpose, PathBuf),
    /// Opens anything that could be named on the command line: a file, a lesson, an exercise or a link.
    Open(String),
    /// These files were dropped on the window together.
    Dropped(Vec<PathBuf>),
    /// A browser has handed over these files together, by a drop or its picker.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code, reason = "a desktop gives paths"))]
    Received(Arc<FileSet>),
    /// Saves the document to its file, or asks for a path if it has none or that file has changed.
    Save,
    /// One of the watched files has changed on disk.
    Reload,
    Write(PathBuf, Arc<[u8]>),
}
