//! Several files held in memory, and the form in which they are written into one TOML file.

use super::read;
use crate::base::{Problem, limits};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

/// The contents of some files, by their paths relative to one folder.
pub type FileSet = BTreeMap<PathBuf, Vec<u8>>;

/// Returns a file's path below `folder`, or its bare name if it is elsewhere.
pub fn name_below(folder: &Path, path: &Path) -> PathBuf {
    let below = path.strip_prefix(folder).ok().filter(|name| super::stays_inside(name));
    let name = below.unwrap_or(Path::new(path.file_name().unwrap_or_default()));
    name.components().filter(|part| *part != Component::CurDir).collect()
}

/// Reads some files, and names each by [`name_below`].
pub fn read_file_set(folder: &Path, paths: impl IntoIterator<Item = PathBuf>) -> Result<FileSet, Problem> {
    paths.into_iter().map(|path| Ok((name_below(folder, &path), read(&path, limits::FILE_BYTES)?))).collect()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct EncodedFiles {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) text: BTreeMap<String, String>,
    /// The binary files, in base 64.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) data: BTreeMap<String, String>,
}

impl EncodedFiles {
    pub fn new(files: &FileSet) -> Self {
        let mut encoded = Self::default();
        for (name, bytes) in files {
            let name = name.to_string_lossy().replace('\\', "/");
            match str::from_utf8(bytes).ok().filter(|text| !text.contains(|c: char| c.is_control() && c != '\n')) {
                Some(text) => encoded.text.insert(name, text.to_owned()),
                None => encoded.data.insert(name, BASE64_STANDARD.encode(bytes)),
            };
        }
        encoded
    }

    /// Returns `None` if a binary file is not in base 64.
    pub fn decode(self) -> Option<FileSet> {
        let mut files: FileSet = self.text.into_iter().map(|(name, text)| (name.into(), text.into_bytes())).collect();
        for (name, digits) in self.data {
            files.insert(name.into(), BASE64_STANDARD.decode(digits).ok()?);
        }
        Some(files)
    }
}
