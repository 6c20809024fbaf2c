//! Puts the files of a backup into the app's folders, and makes its texts refer to them there.

use super::{
    backup_file::Backup,
    relocation::{Relocation, files_named_in},
    stored_items::{AppFolders, StoredItem},
};
use crate::{
    app::storage::backup::StoredTexts,
    base::{
        Problem,
        files::{self, FileSet},
        limits,
    },
    teaching::lesson::PLAN_FILE,
};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// Lists the folders that the work which is here already keeps its files in.
pub fn folders_in_use(stored: &StoredTexts, items: &[StoredItem]) -> BTreeSet<PathBuf> {
    let paths = files_named_in(stored).into_iter().chain(items.iter().map(|item| item.path.clone()));
    let folder_of = |path: PathBuf| match path.parent() {
        Some(folder) if files::version(&path).is_some() => folder.to_owned(),
        _ => path,
    };
    paths.map(folder_of).collect()
}

fn holds_all(folder: &Path, contents: &FileSet) -> bool {
    let has_length =
        |(name, bytes): (&PathBuf, &Vec<u8>)| files::length(&folder.join(name)) == Some(bytes.len() as u64);
    contents.iter().all(has_length)
        && contents
            .iter()
            .all(|(name, bytes)| files::read(&folder.join(name), limits::FILE_BYTES).as_ref() == Ok(bytes))
}

/// Stores the backup's files, and returns its texts, which are still to be merged with those here.
///
/// No file is replaced. Files that one of the folders `in_use` has already are not stored again, and a course that
/// differs from the one of its name here is stored beside it.
pub fn restore_files(
    backup: &Backup,
    folders: &AppFolders,
    in_use: &BTreeSet<PathBuf>,
) -> Result<StoredTexts, Problem> {
    let mut relocation = Relocation::new(&folders.opened());
    for (name, contents) in backup.folders.iter().filter(|(_, contents)| !contents.is_empty()) {
        let is_course = contents.contains_key(Path::new(PLAN_FILE));
        let folder = match in_use.iter().find(|folder| holds_all(folder, contents)) {
            Some(folder) => folder.clone(),
            None if is_course => files::store_as(&folders.courses, &course_name(name), contents)?,
            None => files::store_apart(&folders.home, contents)?,
        };
        files::keep(&folder);
        if is_course {
            relocation.move_course(name, folder.clone());
        }
        for file in contents.keys() {
            relocation.move_file(&name.join(file), folder.join(file));
            if files::extension(file) == files::COURSE_EXTENSION {
                relocation.move_course(&name.join(file), folder.join(file));
            }
        }
    }
    Ok(relocation.apply(&backup.stored))
}

/// Makes the name of a folder from the name that a course has in a backup, which could be anything.
fn course_name(name: &Path) -> String {
    let plain = files::file_name_for(&name.file_name().unwrap_or_default().to_string_lossy());
    if plain.is_empty() { "course".to_owned() } else { plain }
}
