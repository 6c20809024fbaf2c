//! The files of a page in a browser. They are held in memory, and whoever runs the page stores those that change.

use super::{Stamp, too_large};
use crate::base::{Problem, text};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, (Stamp, Vec<u8>)>> = const { RefCell::new(BTreeMap::new()) };
    static CHANGED: RefCell<BTreeSet<PathBuf>> = const { RefCell::new(BTreeSet::new()) };
}

/// The bytes of a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    match FILES.with_borrow(|files| files.get(path).map(|(_, bytes)| bytes.clone())) {
        Some(bytes) if bytes.len() as u64 > limit => Err(too_large(path, limit)),
        Some(bytes) => Ok(bytes),
        None => Err(missing(path)),
    }
}

/// What to say of a file that is not there.
pub fn missing(path: &Path) -> Problem {
    Problem::new(text!("problem-not-dropped")).in_file(path)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let stamp = Stamp(crc32fast::hash(bytes).into(), bytes.len() as u64);
    FILES.with_borrow_mut(|files| files.insert(path.to_owned(), (stamp, bytes.to_vec())));
    CHANGED.with_borrow_mut(|changed| changed.insert(path.to_owned()));
    Ok(())
}

/// The files that have been written since the last call.
pub fn take_changed() -> BTreeSet<PathBuf> {
    CHANGED.take()
}

/// Folders are only the beginnings of names here.
pub fn make_folder(_folder: &Path) -> Result<(), Problem> {
    Ok(())
}

/// What a folder holds, in order of name.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    FILES.with_borrow(|files| files.keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
}

/// The file's present version, if it exists.
pub fn stamp(path: &Path) -> Option<Stamp> {
    FILES.with_borrow(|files| files.get(path).map(|(stamp, _)| *stamp))
}

/// No one has a folder of their own here.
pub fn expanded(typed: &Path) -> PathBuf {
    typed.to_owned()
}
