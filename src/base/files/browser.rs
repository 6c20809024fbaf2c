//! The file system of the web build. Files are held in memory, and the app copies those that change to the browser's
//! storage.

use super::{FileVersion, OpenFile, memory::MemoryFiles};
use crate::base::{Problem, text};
use std::{
    cell::RefCell,
    io::Cursor,
    path::{Path, PathBuf},
};

thread_local! {
    static FILES: RefCell<MemoryFiles> = RefCell::default();
}

/// Gives the code that stores the files access to them.
pub fn with_memory<T>(access: impl FnOnce(&mut MemoryFiles) -> T) -> T {
    FILES.with_borrow_mut(access)
}

pub(super) fn open(path: &Path) -> Result<OpenFile, Problem> {
    let bytes = FILES.with_borrow(|files| files.read(path)).ok_or_else(|| not_found(path))?;
    Ok(OpenFile { length: bytes.len() as u64, reader: Box::new(Cursor::new(bytes)) })
}

/// Returns the error for a file that the page has not been given.
pub fn not_found(path: &Path) -> Problem {
    Problem::new(text!("problem-not-dropped")).in_file(path)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    with_memory(|files| files.write(path, bytes));
    Ok(())
}

/// Writes several files. A folder's changes reach the browser's storage in one transaction.
pub fn write_together(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Problem> {
    files.iter().try_for_each(|(path, bytes)| write(path, bytes))
}

/// Removes a file, or a folder with all that is in it.
pub fn remove(path: &Path) -> Result<(), Problem> {
    with_memory(|files| files.remove(path));
    Ok(())
}

/// Does nothing, because here a folder is only the start of a file's name.
pub fn make_folder(_folder: &Path) -> Result<(), Problem> {
    Ok(())
}

pub fn is_folder(path: &Path) -> bool {
    version(path).is_none() && !list(path).is_empty()
}

/// Lists a folder in order of name.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    FILES.with_borrow(|files| files.list(folder))
}

/// Lists the files in a folder and in all its subfolders.
pub fn list_all(folder: &Path) -> Vec<PathBuf> {
    FILES.with_borrow(|files| files.list_all(folder))
}

/// Makes a file that the page was given, and those that came with it, outlast the tab.
pub fn keep(path: &Path) {
    with_memory(|files| files.keep(path));
}

/// Whether a file outlasts the tab.
pub fn is_kept(path: &Path) -> bool {
    FILES.with_borrow(|files| files.is_kept(path))
}

/// Makes this the file that [`locate`] finds by its name.
pub fn prefer(path: &Path) {
    with_memory(|files| files.prefer(path));
}

/// Returns the path of the file that a setup names. It may have been given to the page before the setup was.
pub fn locate(path: &Path) -> PathBuf {
    FILES.with_borrow(|files| files.locate(path))
}

/// Returns the file's checksum and length, or `None` if it does not exist.
pub fn version(path: &Path) -> Option<FileVersion> {
    FILES.with_borrow(|files| files.version(path))
}

/// Returns the path unchanged, because a browser has no home folder.
pub fn expand_home(typed: &Path) -> PathBuf {
    typed.to_owned()
}
