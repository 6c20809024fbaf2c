//! A folder as one plain-text file, `NAME.course`. Paths lead into it as they would into the folder, and nothing in it
//! can be written or can lead out.

use super::{FileVersion, decode_text, system};
use crate::base::{Problem, limits, share_string, text};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsStr,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

/// Its file's extension.
pub const COURSE_EXTENSION: &str = "course";
const FORMAT: u32 = 1;
const PREFIX: &str = "pixelstep-course1~";

/// Files by their names in the folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackedCourse(pub BTreeMap<PathBuf, Vec<u8>>);

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CourseFile {
    format: u32,
    text: BTreeMap<String, String>,
    /// In base 64.
    data: BTreeMap<String, String>,
}

/// Whether a name stays inside the folder that it starts from, on any system.
pub fn stays_inside(name: &Path) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    name.components().all(is_plain)
        && !name.to_string_lossy().contains([':', '\0'])
        && !name.to_string_lossy().contains("..\\")
}

/// Whether the file `from` may name `path`: one in a pack may name only others in it.
pub fn may_reach(from: &Path, path: &Path) -> bool {
    containing_pack(from).is_none_or(|pack| containing_pack(path) == Some(pack))
}

/// The pack that a path is, or leads into.
pub(super) fn containing_pack(path: &Path) -> Option<&Path> {
    path.ancestors()
        .filter(|above| super::extension(above) == COURSE_EXTENSION && system::version(above).is_some())
        .last()
}

/// A path's name in the pack that it leads into. One that climbs out keeps its `..`, and so names nothing.
pub(super) fn name_in(pack: &Path, path: &Path) -> PathBuf {
    let mut name = PathBuf::new();
    for part in path.strip_prefix(pack).unwrap_or(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if name.file_name().is_some() => _ = name.pop(),
            _ => name.push(part),
        }
    }
    name
}

impl PackedCourse {
    /// The last one is kept, since its files are read one after another.
    pub fn open(path: &Path) -> Result<Arc<Self>, Problem> {
        type Kept = (PathBuf, Option<FileVersion>, Arc<PackedCourse>);
        static LAST: Mutex<Option<Kept>> = Mutex::new(None);
        let (mut last, stamp) = (LAST.lock().unwrap_or_else(PoisonError::into_inner), system::version(path));
        if let Some((.., pack)) = last.as_ref().filter(|(known, then, _)| known == path && *then == stamp) {
            return Ok(Arc::clone(pack));
        }
        let pack = Self::parse(&decode_text(&system::read(path, limits::PACK_BYTES)?)?)
            .map_err(|problem| problem.in_file(path))?;
        Ok(Arc::clone(&last.insert((path.to_owned(), stamp, Arc::new(pack))).2))
    }

    fn parse(source: &str) -> Result<Self, Problem> {
        let damaged = || Problem::new(text!("problem-course-damaged"));
        let CourseFile { format, text, data } = toml::from_str(source).map_err(|_| damaged())?;
        if text.is_empty() {
            return Err(damaged());
        }
        if format != FORMAT {
            return Err(Problem::new(text!("problem-format", found = format, known = FORMAT)));
        }
        let mut pack = Self(text.into_iter().map(|(name, text)| (name.into(), text.into_bytes())).collect());
        for (name, digits) in data {
            pack.0.insert(name.into(), BASE64_STANDARD.decode(digits).map_err(|_| damaged())?);
        }
        if pack.0.len() > limits::PACK_FILES {
            return Err(Problem::new(text!("problem-too-many", limit = limits::PACK_FILES)).at_key("data"));
        }
        match pack.0.keys().find(|name| !stays_inside(name)) {
            Some(name) => Err(Problem::new(text!("problem-outside-course", file = name.display().to_string()))),
            None => Ok(pack),
        }
    }

    pub fn to_text(&self) -> Result<String, Problem> {
        let mut written = CourseFile { format: FORMAT, ..CourseFile::default() };
        for (name, bytes) in &self.0 {
            let name = name.to_string_lossy().replace('\\', "/");
            match str::from_utf8(bytes).ok().filter(|text| !text.contains(|c: char| c.is_control() && c != '\n')) {
                Some(text) => written.text.insert(name, text.to_owned()),
                None => written.data.insert(name, BASE64_STANDARD.encode(bytes)),
            };
        }
        let source = toml::to_string(&written).map_err(Problem::from_error)?;
        let fits = source.len() as u64 <= limits::PACK_BYTES && self.0.len() <= limits::PACK_FILES;
        let too_large = || {
            Problem::new(text!(
                "problem-course-too-large",
                megabytes = limits::PACK_BYTES >> 20,
                files = limits::PACK_FILES
            ))
        };
        fits.then_some(source).ok_or_else(too_large)
    }

    pub fn to_share_string(&self) -> Result<String, Problem> {
        share_string::encode(PREFIX, &self.to_text()?)
    }

    /// The pack in a code or link; `None` if `pasted` holds neither.
    pub fn from_share_string(pasted: &str) -> Option<Result<Self, Problem>> {
        Some(share_string::decode_all(PREFIX, pasted).into_iter().next()?.and_then(|source| Self::parse(&source)))
    }

    pub(super) fn get(&self, name: &Path) -> Option<&[u8]> {
        self.0.get(name).map(Vec::as_slice)
    }

    pub(super) fn list(&self, folder: &Path) -> impl Iterator<Item = &OsStr> {
        BTreeSet::from_iter(self.0.keys().filter_map(|name| name.strip_prefix(folder).ok()?.iter().next())).into_iter()
    }
}
