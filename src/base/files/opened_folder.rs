//! The folders in which the app keeps its own copies of files: those that a browser was given, and those that were
//! restored from a backup. Files that belong together get a folder to themselves, so no file replaces another of the
//! same name.

use super::{FileSet, folder_of, make_folder, read, version, write_together};
use crate::base::{Problem, limits};
use std::path::{Path, PathBuf};

/// The folder that holds these folders.
pub const OPENED_FOLDER: &str = "opened-files";

/// Returns a path as the user knows it, which is without the folder that a browser keeps the file in.
pub fn plain_path(path: &Path) -> &Path {
    let Ok(inside) = path.strip_prefix(OPENED_FOLDER) else { return path };
    let mut parts = inside.components();
    parts.next();
    if parts.as_path().as_os_str().is_empty() { path } else { parts.as_path() }
}

/// Writes into `folder` those of the files that it lacks. Returns `false`, and writes nothing, if it has other contents
/// under one of their names.
pub fn add_files(folder: &Path, files: &FileSet) -> Result<bool, Problem> {
    let mut missing = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        if version(&path).is_none() {
            missing.push((path, bytes));
        } else if read(&path, limits::FILE_BYTES).as_ref() != Ok(bytes) {
            return Ok(false);
        }
    }
    for (path, _) in &missing {
        make_folder(folder_of(path))?;
    }
    write_together(&Vec::from_iter(missing.into_iter().map(|(path, bytes)| (path, bytes.clone()))))?;
    Ok(true)
}

/// Stores files in the first of the folders `name`, `name-2`, `name-3` and so on that is empty or has them already, and
/// returns that folder.
pub fn store_as(parent: &Path, name: &str, files: &FileSet) -> Result<PathBuf, Problem> {
    let mut folder = parent.join(name);
    for number in 2.. {
        let is_unused = version(&folder).is_none() && super::list(&folder).is_empty();
        let has_all_names = files.keys().all(|name| version(&folder.join(name)).is_some());
        if (is_unused || has_all_names) && add_files(&folder, files)? {
            break;
        }
        folder = parent.join(format!("{name}-{number}"));
    }
    Ok(folder)
}

/// Stores files under `home` in a folder that is named by their checksum, so that the same files are stored once.
/// Returns that folder.
pub fn store_apart(home: &Path, files: &FileSet) -> Result<PathBuf, Problem> {
    let mut checksum = crc32fast::Hasher::new();
    for (name, bytes) in files {
        checksum.update(name.to_string_lossy().as_bytes());
        checksum.update(bytes);
    }
    store_as(&home.join(OPENED_FOLDER), &format!("{:08x}", checksum.finalize()), files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_files_are_stored_once_and_replace_no_others() {
        let home = tempfile::tempdir().unwrap();
        let store = |text: &str| store_apart(home.path(), &FileSet::from([("a/en.md".into(), text.into())])).unwrap();
        let first = store("one");
        assert_eq!(store("one"), first);
        assert_ne!(store("two"), first);

        std::fs::write(first.join("a/en.md"), "edited").unwrap();
        assert_eq!(std::fs::read(store("one").join("a/en.md")).unwrap(), b"one");
        assert_eq!(std::fs::read(first.join("a/en.md")).unwrap(), b"edited");
    }

    #[test]
    fn a_user_sees_the_name_that_they_gave() {
        for (path, plain) in [("opened-files/12ab/a.obj", "a.obj"), ("opened-files/12ab/b/en.md", "b/en.md")] {
            assert_eq!(plain_path(Path::new(path)), Path::new(plain));
        }
        for path in ["a.obj", "mine/en.md", "opened-files/en.md", "/home/opened-files/12ab/a.obj"] {
            assert_eq!(plain_path(Path::new(path)), Path::new(path));
        }
    }
}
