//! A course's folder packed into one plain-text file, `NAME.course`. A path leads into that file as it would into the
//! folder. The files inside are read-only, and cannot refer to anything outside.

use super::{DecodedText, EncodedFiles, FileSet, FileVersion, system};
use crate::base::{Problem, limits, share_string, text, toml_file};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsStr,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

pub const COURSE_EXTENSION: &str = "course";
const FORMAT: u32 = 1;
const PREFIX: &str = "pixelstep-course1~";

/// The contents of a course's files, by their paths relative to its folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackedCourse(pub FileSet);

/// The layout of a `.course` file.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CourseFile {
    format: u32,
    text: BTreeMap<String, String>,
    /// The binary files, in base 64.
    data: BTreeMap<String, String>,
}

/// Whether a relative path stays inside its folder, on every operating system.
pub fn stays_inside(name: &Path) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    name.components().all(is_plain)
        && !name.to_string_lossy().contains([':', '\0'])
        && !name.to_string_lossy().contains("..\\")
}

/// Whether the file `from` may refer to `path`. A file in a packed course may refer only to others in that course.
pub fn may_reach(from: &Path, path: &Path) -> bool {
    containing_pack(from).is_none_or(|pack| containing_pack(path) == Some(pack))
}

/// Returns the `.course` file that a path names or leads into.
pub(super) fn containing_pack(path: &Path) -> Option<&Path> {
    path.ancestors()
        .filter(|above| super::extension(above) == COURSE_EXTENSION && system::version(above).is_some())
        .last()
}

/// Returns a path relative to its `.course` file. A path that climbs out keeps its `..`, and so matches no file.
pub(super) fn name_in(pack: &Path, path: &Path) -> PathBuf {
    let mut name = PathBuf::new();
    for part in path.strip_prefix(pack).unwrap_or(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if name.file_name().is_some() => {
                name.pop();
            }
            _ => name.push(part),
        }
    }
    name
}

/// The course that was opened last. It is cached because its files are read one after another.
struct CachedCourse {
    path: PathBuf,
    version: Option<FileVersion>,
    course: Arc<PackedCourse>,
}

impl PackedCourse {
    pub(super) fn open(path: &Path) -> Result<Arc<Self>, Problem> {
        static CACHE: Mutex<Option<CachedCourse>> = Mutex::new(None);
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let version = system::version(path);
        if let Some(cached) = &*cache
            && cached.path == path
            && cached.version == version
        {
            return Ok(Arc::clone(&cached.course));
        }
        let source = DecodedText::read(path, limits::PACK_BYTES)?.to_string_lossy();
        let course = Arc::new(Self::parse(&source).map_err(|problem| problem.in_file(path))?);
        *cache = Some(CachedCourse { path: path.to_owned(), version, course: Arc::clone(&course) });
        Ok(course)
    }

    fn parse(source: &str) -> Result<Self, Problem> {
        let damaged = || Problem::new(text!("problem-course-damaged"));
        let CourseFile { format, text, data } = toml_file::parse_as(source).map_err(|_| damaged())?;
        if text.is_empty() {
            return Err(damaged());
        }
        if format != FORMAT {
            return Err(Problem::new(text!("problem-format", found = format, known = FORMAT)));
        }
        let pack = Self(EncodedFiles { text, data }.decode().ok_or_else(damaged)?);
        if pack.0.len() > limits::PACK_FILES {
            return Err(Problem::new(text!("problem-too-many", limit = limits::PACK_FILES)).at_key("data"));
        }
        match pack.0.keys().find(|name| !stays_inside(name)) {
            Some(name) => Err(Problem::new(text!("problem-outside-course", file = name.display().to_string()))),
            None => Ok(pack),
        }
    }

    pub fn to_text(&self) -> Result<String, Problem> {
        let EncodedFiles { text, data } = EncodedFiles::new(&self.0);
        let written = CourseFile { format: FORMAT, text, data };
        let source = toml::to_string(&written).map_err(Problem::from_error)?;
        if source.len() as u64 > limits::PACK_BYTES || self.0.len() > limits::PACK_FILES {
            let megabytes = limits::PACK_BYTES >> 20;
            return Err(Problem::new(text!(
                "problem-course-too-large",
                megabytes = megabytes,
                files = limits::PACK_FILES
            )));
        }
        Ok(source)
    }

    /// Saves the course in `folder` under a name that depends on its contents, and returns a path that leads into it.
    pub fn save_in(&self, folder: &Path) -> Result<PathBuf, Problem> {
        let source = self.to_text()?;
        let path = folder.join(format!("{:08x}.{COURSE_EXTENSION}", crc32fast::hash(source.as_bytes())));
        system::make_folder(folder)?;
        system::write(&path, source.as_bytes())?;
        Ok(path)
    }

    pub fn to_share_string(&self) -> Result<String, Problem> {
        share_string::encode(PREFIX, &self.to_text()?)
    }

    /// Finds a course in a share string or link. Returns `None` if `pasted` holds neither.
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
