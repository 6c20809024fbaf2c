//! Reading and writing whole files: on a disk, in a packed course, or in a browser's memory.

#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod system;

mod file_set;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod memory;
mod opened_folder;
mod packed_course;
mod text_decoding;

pub use file_set::{EncodedFiles, FileSet, name_below, read_file_set};
pub use opened_folder::{OPENED_FOLDER, add_files, plain_path, store_apart, store_as};
pub use packed_course::{COURSE_EXTENSION, PackedCourse, may_reach, stays_inside};
#[cfg(target_arch = "wasm32")]
pub use system::with_memory;
pub use system::{
    expand_home, is_folder, is_kept, keep, list_all, locate, make_folder, not_found, prefer, remove, write,
    write_together,
};
pub use text_decoding::{DecodedText, read_text, require_valid_text};

use super::{Problem, number, text};
use serde::{Deserialize, Serialize};
use std::{
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

/// Identifies one version of a file's contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileVersion(i64, u64);

/// A file that is ready to be read.
struct OpenFile {
    reader: Box<dyn Read>,
    length: u64,
}

/// Opens a file of at most `limit` bytes, which may be inside a packed course.
fn open(path: &Path, limit: u64) -> Result<OpenFile, Problem> {
    let file = match path.parent().and_then(packed_course::containing_pack) {
        Some(pack) => {
            let course = PackedCourse::open(pack)?;
            let bytes = course.get(&packed_course::name_in(pack, path)).ok_or_else(|| not_found(path))?;
            OpenFile { reader: Box::new(Cursor::new(bytes.to_vec())), length: bytes.len() as u64 }
        }
        None => system::open(path)?,
    };
    if file.length > limit {
        return Err(Problem::new(text!("problem-file-too-large", megabytes = number::count(limit >> 20))).in_file(path));
    }
    Ok(file)
}

fn read_error(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::NotFound => not_found(path),
        kind => Problem::new(kind.to_string()).in_file(path),
    }
}

/// Reads a binary file of at most `limit` bytes. Text is read by [`read_text`] or [`DecodedText::read`].
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let mut file = open(path, limit)?;
    let mut bytes = Vec::with_capacity(file.length as usize);
    file.reader.read_to_end(&mut bytes).map_err(|error| read_error(path, &error))?;
    Ok(bytes)
}

/// Returns the file's current version, or `None` if it does not exist.
pub fn version(path: &Path) -> Option<FileVersion> {
    let Some(pack) = path.parent().and_then(packed_course::containing_pack) else { return system::version(path) };
    let course = PackedCourse::open(pack).ok()?;
    if course.get(&packed_course::name_in(pack, path)).is_some() { system::version(pack) } else { None }
}

/// Returns the number of bytes in a file that is not inside a packed course, or `None` if it does not exist.
pub fn length(path: &Path) -> Option<u64> {
    system::version(path).map(|FileVersion(_, length)| length)
}

/// Lists a folder in order of name. A folder that cannot be read is empty; [`check_folder`] may tell why.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let Some(pack) = packed_course::containing_pack(folder) else { return system::list(folder) };
    let Ok(course) = PackedCourse::open(pack) else { return Vec::new() };
    course.list(&packed_course::name_in(pack, folder)).map(|name| folder.join(name)).collect()
}

/// Fails if the folder is a damaged packed course, whose files would otherwise just seem to be missing.
pub fn check_folder(folder: &Path) -> Result<(), Problem> {
    if let Some(pack) = packed_course::containing_pack(folder) {
        PackedCourse::open(pack)?;
    }
    Ok(())
}

/// Returns a file's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Makes a file name from a title, using only characters that every file system accepts.
pub fn file_name_for(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").chars().take(60).collect()
}

/// Returns a path that means the same from any folder. In a browser every path already does.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).as_deref().unwrap_or(path).components().collect()
}

/// Returns the folder that contains a file. For a bare name that is the current folder.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
