//! Reading and writing whole files: on a disk, or in a browser the ones that the page has been given.

#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod system;

mod packed_course;

pub use packed_course::{COURSE_EXTENSION, PackedCourse, may_reach, stays_inside};
#[cfg(target_arch = "wasm32")]
pub use system::take_changed;
pub use system::{expand_home, make_folder, not_found, write};

use super::{Problem, number, text};
use serde::{Deserialize, Serialize};
use std::{
    io::Read,
    path::{Path, PathBuf},
};

/// Identifies one version of a file's contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileVersion(i64, u64);

/// The bytes of a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let Some((pack, name)) =
        path.parent().and_then(packed_course::containing_pack).map(|pack| (pack, packed_course::name_in(pack, path)))
    else {
        return system::read(path, limit);
    };
    match PackedCourse::open(pack)?.get(&name) {
        Some(bytes) if bytes.len() as u64 > limit => Err(too_large(path, limit)),
        found => found.map(<[u8]>::to_vec).ok_or_else(|| not_found(path)),
    }
}

/// The file's present version, if it exists.
pub fn version(path: &Path) -> Option<FileVersion> {
    match path.parent().and_then(packed_course::containing_pack) {
        Some(pack) => {
            PackedCourse::open(pack).ok()?.get(&packed_course::name_in(pack, path)).and_then(|_| system::version(pack))
        }
        None => system::version(path),
    }
}

/// What a folder holds, in order of name.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let Some(pack) = packed_course::containing_pack(folder) else { return system::list(folder) };
    PackedCourse::open(pack)
        .map(|open| open.list(&packed_course::name_in(pack, folder)).map(|name| folder.join(name)).collect())
        .unwrap_or_default()
}

/// Text from bytes: UTF-8, or whatever a byte-order mark announces, with every line end as `\n`.
/// What cannot be read becomes U+FFFD.
pub fn decode_text(bytes: &[u8]) -> Result<String, Problem> {
    let mut words = String::new();
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes);
    decoder.read_to_string(&mut words).map_err(Problem::from_error)?;
    Ok(words.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Holds some lines of decoded text to have lost nothing.
pub fn require_valid_text<'a>(mut lines: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
    match lines.position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        Some(index) => Err(Problem::new(text!("problem-not-utf8")).at_line(index + 1)),
        None => Ok(()),
    }
}

/// Text that is read as bytes: as UTF-8 if a byte-order mark announces its encoding, and otherwise as it is.
pub fn without_mark(bytes: Vec<u8>) -> Vec<u8> {
    match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    }
}

/// The whole text of a file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Problem> {
    let source =
        decode_text(&read(path, limit)?).and_then(|source| require_valid_text(source.lines()).map(|()| source));
    source.map_err(|problem| problem.in_file(path))
}

/// A file's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whatever `title` holds, a name that any file system takes.
pub fn file_name_for(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").chars().take(60).collect()
}

/// A path that means the same from any folder. In a browser they all do.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).as_deref().unwrap_or(path).components().collect()
}

/// The folder that a file is in, which for a bare name is the current one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn too_large(path: &Path, limit: u64) -> Problem {
    Problem::new(text!("problem-file-too-large", megabytes = number::count(limit >> 20))).in_file(path)
}
