//! Finding the materials, textures and buffers that a model refers to, although its paths were written for another
//! machine.

use crate::base::files;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

/// The most trailing parts of a path that are tried under the model's folder.
const MAX_FOLDERS: usize = 8;
/// The folders in which exporters put images without writing the folder in the path.
const USUAL_FOLDERS: [&str; 5] = ["textures", "texture", "maps", "images", "tex"];

/// A file that a model refers to, but that was not found.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MissingFile {
    /// The last part of its path, as the model writes it.
    name: Vec<u8>,
}

impl MissingFile {
    pub(super) fn new(written: &[u8]) -> Self {
        Self { name: parts(unquoted(written)).last().map(|name| name.to_vec()).unwrap_or_default() }
    }

    /// Whether the file at `path` would be taken for this one, if it lay beside the model.
    pub fn is_named_like(&self, path: &Path) -> bool {
        spellings(path).contains(&self.name.to_ascii_lowercase())
    }
}

fn unquoted(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"\"").and_then(|name| name.strip_suffix(b"\"")).unwrap_or(name)
}

/// Splits a path at slashes of either kind.
fn parts(path: &[u8]) -> Vec<&[u8]> {
    path.split(|byte| b"/\\".contains(byte)).filter(|part| !part.is_empty()).collect()
}

/// Returns a file's name in lower case, in both UTF-8 and GBK.
fn spellings(path: &Path) -> [Vec<u8>; 2] {
    let name = path.file_name().unwrap_or_default();
    let gbk = encoding_rs::GBK.encode(&name.to_string_lossy()).0.to_ascii_lowercase();
    [name.as_encoded_bytes().to_ascii_lowercase(), gbk]
}

/// A cache of the folders listed so far. Each entry is stored under both of its [`spellings`].
#[derive(Default)]
pub struct FileFinder(HashMap<PathBuf, HashMap<Vec<u8>, PathBuf>>);

impl FileFinder {
    /// Finds the file that `from` refers to as `name`. It tries the path as written, then ever shorter ends of it, then
    /// the usual folders.
    pub fn find(&mut self, from: &Path, name: &[u8]) -> Option<PathBuf> {
        let folder = from.parent().unwrap_or(Path::new(""));
        let name = unquoted(name);
        let written = String::from_utf8_lossy(name).replace('\\', "/");
        // Opening a model must not reach out to the network share that it was made on.
        if !written.starts_with("//")
            && files::may_reach(from, &folder.join(&written))
            && files::version(&folder.join(&written)).is_some()
        {
            return Some(folder.join(written));
        }
        let parts = parts(name);
        let last = *parts.last()?;
        let ends = (parts.len().saturating_sub(MAX_FOLDERS)..parts.len()).map(|first| parts[first..].to_vec());
        let usual =
            USUAL_FOLDERS.iter().flat_map(|usual| [vec![usual.as_bytes(), last], vec![b"..", usual.as_bytes(), last]]);
        ends.chain(usual).find_map(|parts| {
            let path = parts.iter().try_fold(folder.to_owned(), |folder, part| self.entry(folder, part))?;
            files::version(&path).map(|_| path)
        })
    }

    fn entry(&mut self, folder: PathBuf, name: &[u8]) -> Option<PathBuf> {
        if name == b".." {
            return Some(folder.join(".."));
        }
        let entries_of = |path: PathBuf| spellings(&path).map(|spelling| (spelling, path.clone()));
        let entries = self
            .0
            .entry(folder)
            .or_insert_with_key(|folder| files::list(folder).into_iter().flat_map(entries_of).collect());
        entries.get(&name.to_ascii_lowercase()).cloned()
    }
}
