//! The file system of the web build. Files are held in memory, and the app copies those that change to the browser's
//! storage.

use super::{FileVersion, OpenFile};
use crate::base::{Problem, text};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    io::Cursor,
    path::{Path, PathBuf},
    rc::Rc,
};

struct StoredFile {
    version: FileVersion,
    bytes: Rc<[u8]>,
}

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, StoredFile>> = const { RefCell::new(BTreeMap::new()) };
    static CHANGED: RefCell<BTreeSet<PathBuf>> = const { RefCell::new(BTreeSet::new()) };
}

pub(super) fn open(path: &Path) -> Result<OpenFile, Problem> {
    let bytes = FILES.with_borrow(|files| files.get(path).map(|file| Rc::clone(&file.bytes)));
    let bytes = bytes.ok_or_else(|| not_found(path))?;
    Ok(OpenFile { length: bytes.len() as u64, reader: Box::new(Cursor::new(bytes)) })
}

/// Returns the error for a file that the page has not been given.
pub fn not_found(path: &Path) -> Problem {
    Problem::new(text!("problem-not-dropped")).in_file(path)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let version = FileVersion(crc32fast::hash(bytes).into(), bytes.len() as u64);
    FILES.with_borrow_mut(|files| files.insert(path.to_owned(), StoredFile { version, bytes: bytes.into() }));
    CHANGED.with_borrow_mut(|changed| changed.insert(path.to_owned()));
    Ok(())
}

/// Returns the files that have been written since the last call.
pub fn take_changed() -> BTreeSet<PathBuf> {
    CHANGED.take()
}

/// Does nothing, because here a folder is only the start of a file's name.
pub fn make_folder(_folder: &Path) -> Result<(), Problem> {
    Ok(())
}

/// Lists a folder in order of name.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    FILES.with_borrow(|files| files.keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
}

/// Returns the file's checksum and length, or `None` if it does not exist.
pub fn version(path: &Path) -> Option<FileVersion> {
    FILES.with_borrow(|files| files.get(path).map(|file| file.version))
}

/// Returns the path unchanged, because a browser has no home folder.
pub fn expand_home(typed: &Path) -> PathBuf {
    typed.to_owned()
}
