//! The [`Store`] on a desktop, which is a folder with a file for each text.

use crate::{
    app::storage::store::{Store, damaged_copy_name, is_damaged_copy_name},
    base::{Problem, files, limits},
};
use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
};

const LOCK_FILE: &str = "lock";

#[derive(Clone)]
pub struct FolderStore(pub PathBuf);

impl FolderStore {
    /// The text `last` is the file `last.toml`, and its copy `last.damaged` is `last.toml.damaged`.
    pub(super) fn path(&self, name: &str) -> PathBuf {
        let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
        self.0.join(format!("{stem}.toml{ending}"))
    }
}

impl Store for FolderStore {
    fn names(&self) -> Vec<String> {
        let name = |path: PathBuf| {
            let (stem, ending) = path.file_name()?.to_str()?.split_once(".toml")?;
            (ending.is_empty() || is_damaged_copy_name(ending)).then(|| format!("{stem}{ending}"))
        };
        files::list(&self.0).into_iter().filter_map(name).collect()
    }

    fn get(&self, name: &str) -> Option<Result<String, Problem>> {
        files::version(&self.path(name)).map(|_| files::read_text(&self.path(name), limits::PROGRESS_BYTES))
    }

    fn set(&self, name: &str, text: &str) -> Result<(), Problem> {
        files::make_folder(&self.0).and_then(|()| files::write(&self.path(name), text.as_bytes()))
    }

    fn remove(&self, name: &str) -> Result<(), Problem> {
        match fs::remove_file(self.path(name)) {
            Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Err(Problem::from_error(error.kind()).in_file(&self.path(name)))
            }
            _ => Ok(()),
        }
    }

    /// A damaged file need not be text, so its bytes are copied.
    fn back_up_damaged(&self, name: &str) -> Result<(), Problem> {
        let read = |name: &str| files::read(&self.path(name), limits::FILE_BYTES);
        let bytes = read(name)?;
        let copy = damaged_copy_name(name, |copy| read(copy).ok().is_none_or(|old| old == bytes));
        files::write(&self.path(&copy), &bytes)
    }

    /// Some network drives have no locks, and saving must go on there. A folder that cannot be written to is reported by
    /// the write that follows.
    fn lock(&self) -> Option<File> {
        files::make_folder(&self.0).ok()?;
        let file = File::options().create(true).truncate(false).write(true).open(self.0.join(LOCK_FILE)).ok()?;
        file.lock().ok()?;
        Some(file)
    }

    fn folder(&self) -> &Path {
        &self.0
    }
}
