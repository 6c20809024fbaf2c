//! The file system of the desktop build.

use super::{FileVersion, OpenFile, folder_of, read_error};
use crate::base::{Problem, Text, text};
use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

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

fn write_error(path: &Path, error: &io::Error) -> Problem {
    let cause: Text = match error.kind() {
        ErrorKind::NotFound => text!("problem-no-such-folder"),
        kind => kind.to_string().into(),
    };
    Problem::new(text!("problem-cannot-write", cause = cause)).in_file(path)
}

/// A file's new contents, written in full beside the file that they are to replace.
struct Replacement {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    /// A link is followed, and permissions are kept.
    fn prepare(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        let permissions = fs::metadata(path).ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(Problem::new(text!("problem-cannot-write", cause = text!("problem-read-only"))).in_file(path));
        }
        let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
        let target = std::iter::successors(Some(path.to_owned()), follow).take(MAX_SYMLINKS).last().unwrap_or_default();
        let attempt = || -> io::Result<Self> {
            if target.is_dir() {
                return Err(ErrorKind::IsADirectory.into());
            }
            let mut temporary =
                tempfile::Builder::new().make_in(folder_of(&target), |name| fs::File::create_new(name))?;
            temporary.write_all(bytes)?;
            if let Some(permissions) = permissions {
                temporary.as_file().set_permissions(permissions)?;
            }
            temporary.as_file().sync_all()?;
            Ok(Self { temporary, target })
        };
        attempt().map_err(|error| write_error(path, &error))
    }

    fn finish(self) -> Result<(), Problem> {
        self.temporary.persist(&self.target).map(drop).map_err(|failure| write_error(&self.target, &failure.error))
    }
}

/// Replaces a file in one step, so that it is never seen half written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    // A device or a pipe, such as `/dev/stdout`, cannot be replaced.
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return fs::write(path, bytes).map_err(|error| write_error(path, &error));
    }
    Replacement::prepare(path, bytes)?.finish()
}

/// Replaces several files. None is replaced until all the new contents are on the disk, so a full disk or a read-only
/// file leaves them all as they were.
pub fn write_together(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Problem> {
    let prepared = files.iter().map(|(path, bytes)| Replacement::prepare(path, bytes));
    prepared.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Replacement::finish)
}

/// Removes a file, or a folder with all that is in it. It is no error if there is none. A link is not followed.
pub fn remove(path: &Path) -> Result<(), Problem> {
    let Ok(metadata) = fs::symlink_metadata(path) else { return Ok(()) };
    let removed = if metadata.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    removed
        .map_err(|error| Problem::new(text!("problem-cannot-delete", cause = error.kind().to_string())).in_file(path))
}

/// Creates a folder and its parents, unless they exist.
pub fn make_folder(folder: &Path) -> Result<(), Problem> {
    let refused = |error: io::Error| text!("problem-cannot-write", cause = error.kind().to_string());
    fs::create_dir_all(folder).map_err(|error| Problem::new(refused(error)).in_file(folder))
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Lists a folder in order of name.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
    let mut paths: Vec<_> = entries.into_iter().flatten().flatten().map(|e| folder.join(e.file_name())).collect();
    paths.sort();
    paths
}

/// Lists the files in a folder and in all its subfolders. A link to a folder is not followed.
pub fn list_all(folder: &Path) -> Vec<PathBuf> {
    let below = |path: PathBuf| match fs::symlink_metadata(&path) {
        Ok(metadata) if metadata.is_dir() => list_all(&path),
        _ => Vec::from_iter(path.is_file().then_some(path)),
    };
    list(folder).into_iter().flat_map(below).collect()
}

/// Does nothing, because whatever is written to a disk stays there.
pub fn keep(_path: &Path) {}

pub fn is_kept(_path: &Path) -> bool {
    true
}

/// Does nothing, because on a disk a path leads to only one file.
pub fn prefer(_path: &Path) {}

/// Returns the path unchanged, because on a disk a file is where its setup says.
pub fn locate(path: &Path) -> PathBuf {
    path.to_owned()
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

    #[test]
    fn files_that_are_written_together_change_together_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
        let both = |text: &str| [&first, &second].map(|path| (path.clone(), text.as_bytes().to_vec()));
        write_together(&both("old")).unwrap();
        fs::set_permissions(&second, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(write_together(&both("new")).unwrap_err().to_string().contains("second"));
        assert_eq!([&first, &second].map(|path| fs::read_to_string(path).unwrap()), ["old", "old"]);
        assert_eq!(list(folder.path()), [first, second]);
    }
}
