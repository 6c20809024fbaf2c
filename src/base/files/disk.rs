//! The file system of the desktop build.

use super::{FileVersion, OpenFile, folder_of, read_error};
use crate::base::{Problem, Text, text};
use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

/// The longest chain of symbolic links that is followed.
const MAX_SYMLINKS: usize = 40;

pub(super) fn open(path: &Path) -> Result<OpenFile, Problem> {
    // Opening a pipe would block, so the kind of file is checked first.
    let metadata = fs::metadata(path).map_err(|error| read_error(path, &error))?;
    if !metadata.is_file() {
        return Err(Problem::new(text!("problem-not-a-file")).in_file(path));
    }
    let file = fs::File::open(path).map_err(|error| read_error(path, &error))?;
    Ok(OpenFile { reader: Box::new(file), length: metadata.len() })
}

/// Returns the error for a file that does not exist.
pub fn not_found(path: &Path) -> Problem {
    Problem::new(text!("problem-no-such-file")).in_file(path)
}

/// Replaces a file in one step, so that it is never seen half written. A link is followed, and permissions are kept.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let refused = |cause: Text| Problem::new(text!("problem-cannot-write", cause = cause)).in_file(path);
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(refused(text!("problem-read-only")));
    }
    let attempt = || -> io::Result<()> {
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(path, bytes);
        }
        let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
        let target = std::iter::successors(Some(path.to_owned()), follow).take(MAX_SYMLINKS).last().unwrap_or_default();
        let mut file = tempfile::Builder::new().make_in(folder_of(&target), |name| fs::File::create_new(name))?;
        file.write_all(bytes)?;
        if let Some(old) = &old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(target)?;
        Ok(())
    };
    attempt().map_err(|error| match error.kind() {
        ErrorKind::NotFound => refused(text!("problem-no-such-folder")),
        kind => refused(kind.to_string().into()),
    })
}

/// Creates a folder and its parents, unless they exist.
pub fn make_folder(folder: &Path) -> Result<(), Problem> {
    let refused = |error: io::Error| text!("problem-cannot-write", cause = error.kind().to_string());
    fs::create_dir_all(folder).map_err(|error| Problem::new(refused(error)).in_file(folder))
}

/// Lists a folder in order of name.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
    let mut paths: Vec<_> = entries.into_iter().flatten().flatten().map(|e| folder.join(e.file_name())).collect();
    paths.sort();
    paths
}

/// Returns the file's modification time and length, or `None` if it does not exist.
pub fn version(path: &Path) -> Option<FileVersion> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    Some(FileVersion(modified.unwrap_or_default().as_nanos() as i64, metadata.len()))
}

/// Replaces a leading `~` by the user's home folder.
pub fn expand_home(typed: &Path) -> PathBuf {
    match (typed.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.to_owned(),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};

    #[test]
    fn a_link_is_followed_and_a_read_only_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
        symlink("real", &link).unwrap();
        write(&link, b"first").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        write(&link, b"second").unwrap();
        assert!(link.is_symlink() && fs::metadata(&real).unwrap().permissions().mode() & 0o777 == 0o640);
        fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(write(&link, b"third").unwrap_err().to_string().contains("read-only"));
        assert_eq!(fs::read(&real).unwrap(), b"second");
    }
}
