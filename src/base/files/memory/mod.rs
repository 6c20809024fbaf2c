//! The files of one browser tab, and how they are kept in step with the storage that all tabs share.
//!
//! The app reads and writes [`MemoryFiles`] at once, as it would a disk. The storage is slower, and another tab may
//! have written to it. So in each transaction the tab first takes in what is stored, merging it with its own changes,
//! and only then writes. Changes are merged and stored by *item*: a course's folder, or the files that arrived together.

mod merge;
#[cfg(test)]
mod tests;

pub use merge::{MergeTexts, Texts};

use super::{FileVersion, OPENED_FOLDER};
use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    path::{Component, Path, PathBuf},
    rc::Rc,
};

#[derive(Clone)]
struct File {
    version: FileVersion,
    bytes: Rc<[u8]>,
}

impl File {
    fn new(bytes: Rc<[u8]>) -> Self {
        Self { version: FileVersion(crc32fast::hash(&bytes).into(), bytes.len() as u64), bytes }
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
    }
}

type Files = BTreeMap<PathBuf, File>;

/// Every path in the storage, with its contents if [`MemoryFiles::needs_reading`] asked for them.
pub type StorageListing = BTreeMap<PathBuf, Option<Rc<[u8]>>>;

/// What one transaction must write. A path with no file is to be deleted.
pub struct Changes(Vec<(PathBuf, Option<File>)>);

impl Changes {
    pub fn iter(&self) -> impl Iterator<Item = (&Path, Option<&[u8]>)> {
        self.0.iter().map(|(path, file)| (path.as_path(), file.as_ref().map(|file| &*file.bytes)))
    }
}

#[derive(Default)]
pub struct MemoryFiles {
    /// The files as the app sees them.
    files: Files,
    /// The files as they were in the storage when it was last read or written.
    stored: Files,
    /// The items in which the two may differ.
    changed: BTreeSet<PathBuf>,
    /// The arrivals that some saved work refers to. The others are never stored.
    kept: BTreeSet<PathBuf>,
    /// For each file name, the file of that name that was last given to the page or used by it.
    preferred: BTreeMap<OsString, PathBuf>,
}

/// Returns the one spelling of a path under which its file is held.
pub fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => {
                normal.pop();
            }
            _ => normal.push(part),
        }
    }
    normal
}

/// Returns the item that a normalized path belongs to.
fn item_of(path: &Path) -> PathBuf {
    let depth = if path.starts_with(OPENED_FOLDER) || path.has_root() { 2 } else { 1 };
    path.components().take(depth).collect()
}

/// Whether the file is of a kind that a course's editor rewrites. Any other file is written once and never changes.
fn is_editable(path: &Path) -> bool {
    matches!(super::extension(path).as_str(), "toml" | "md")
}

/// The file at a normalized path, or the files below it.
fn under<'a>(files: &'a Files, root: &'a Path) -> impl Iterator<Item = (&'a PathBuf, &'a File)> {
    files.range(root.to_owned()..).take_while(move |(path, _)| path.starts_with(root))
}

fn copy_of(files: &Files, root: &Path) -> Files {
    under(files, root).map(|(path, file)| (path.clone(), file.clone())).collect()
}

impl MemoryFiles {
    pub fn read(&self, path: &Path) -> Option<Rc<[u8]>> {
        self.files.get(&normalized(path)).map(|file| Rc::clone(&file.bytes))
    }

    pub fn version(&self, path: &Path) -> Option<FileVersion> {
        self.files.get(&normalized(path)).map(|file| file.version)
    }

    pub fn write(&mut self, path: &Path, bytes: &[u8]) {
        let path = normalized(path);
        self.changed.insert(item_of(&path));
        self.files.insert(path, File::new(bytes.into()));
    }

    /// Removes a file, or all the files in a folder.
    pub fn remove(&mut self, root: &Path) {
        for path in copy_of(&self.files, &normalized(root)).into_keys() {
            self.changed.insert(item_of(&path));
            self.files.remove(&path);
        }
    }

    /// Lists the files and subfolders of a folder.
    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let root = normalized(folder);
        let names = under(&self.files, &root).filter_map(|(path, _)| path.strip_prefix(&root).ok()?.iter().next());
        BTreeSet::from_iter(names).into_iter().map(|name| folder.join(name)).collect()
    }

    pub fn list_all(&self, folder: &Path) -> Vec<PathBuf> {
        let root = normalized(folder);
        let below = under(&self.files, &root).filter(|(path, _)| **path != root);
        below.filter_map(|(path, _)| Some(folder.join(path.strip_prefix(&root).ok()?))).collect()
    }

    pub fn keep(&mut self, path: &Path) {
        self.kept.insert(item_of(&normalized(path)));
    }

    pub fn is_kept(&self, path: &Path) -> bool {
        let item = item_of(&normalized(path));
        !item.starts_with(OPENED_FOLDER) || self.kept.contains(&item) || under(&self.stored, &item).next().is_some()
    }

    pub fn prefer(&mut self, path: &Path) {
        self.preferred.insert(path.file_name().unwrap_or_default().to_owned(), path.to_owned());
    }

    /// Returns `path` if there is such a file, and otherwise the preferred file of that name, or the only one. It does
    /// not guess among several, since the picture would then be silently wrong.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let exists = |path: &Path| self.version(path).is_some();
        let Some(name) = path.file_name().filter(|_| !exists(path)) else { return path.to_owned() };
        // A setup that was saved here may name a file by its whole path, which is then put after the setup's folder.
        let tails = path.ancestors().skip(2).filter_map(|start| path.strip_prefix(start).ok());
        if let Some(whole_path) = tails.filter(|tail| exists(tail)).last() {
            return whole_path.to_owned();
        }
        if let Some(preferred) = self.preferred.get(name).filter(|preferred| exists(preferred)) {
            return preferred.clone();
        }
        // A course's own files are not offered, because they go when the course is deleted.
        let was_given = |path: &Path| super::plain_path(path) == Path::new(name);
        match Vec::from_iter(self.files.keys().filter(|path| was_given(path)))[..] {
            [only] => only.clone(),
            _ => path.to_owned(),
        }
    }

    /// Lists the items that have changes to store.
    pub fn unstored_items(&self) -> Vec<PathBuf> {
        let differs = |item: &Path| !under(&self.files, item).eq(under(&self.stored, item));
        self.changed.iter().filter(|item| self.is_kept(item) && differs(item)).cloned().collect()
    }

    /// Whether a file that is in the storage may differ from what this tab last read there.
    pub fn needs_reading(&self, path: &Path) -> bool {
        is_editable(path) || !self.stored.contains_key(path)
    }

    /// Takes in what other tabs have stored. Where an item has changed both there and here, the changes are merged. If
    /// they cannot be, this tab's version is moved to a folder of its own. Returns those folders.
    pub fn take_in(&mut self, listing: StorageListing, merge_texts: MergeTexts) -> Vec<PathBuf> {
        let to_file = |(path, bytes): (PathBuf, Option<Rc<[u8]>>)| {
            let file = bytes.map(File::new).or_else(|| self.stored.get(&path).cloned())?;
            Some((path, file))
        };
        let now_stored: Files = listing.into_iter().filter_map(to_file).collect();
        let was_stored = std::mem::replace(&mut self.stored, now_stored);
        let paths = was_stored.keys().chain(self.stored.keys());
        let newer_items: BTreeSet<PathBuf> =
            paths.filter(|path| was_stored.get(*path) != self.stored.get(*path)).map(|path| item_of(path)).collect();

        let mut unmerged = Vec::new();
        for item in newer_items {
            let [base, ours, theirs] = [&was_stored, &self.files, &self.stored].map(|files| copy_of(files, &item));
            self.files.retain(|path, _| !path.starts_with(&item));
            match merge::merge_item(&base, &ours, &theirs, merge_texts) {
                Some(merged) => self.files.extend(merged),
                None => {
                    self.files.extend(theirs);
                    unmerged.push((item, ours));
                }
            }
        }
        unmerged.into_iter().map(|(item, ours)| self.set_aside(&item, ours)).collect()
    }

    /// Puts the files of an item into an unused folder beside it, and returns that folder.
    fn set_aside(&mut self, item: &Path, files: Files) -> PathBuf {
        let mut candidates = (2..).map(|number| PathBuf::from(format!("{}-{number}", item.display())));
        let copy = candidates.find(|folder| under(&self.files, folder).next().is_none()).unwrap_or_default();
        for (path, file) in files {
            self.files.insert(normalized(&copy.join(path.strip_prefix(item).unwrap_or(&path))), file);
        }
        self.changed.insert(copy.clone());
        self.kept.insert(copy.clone());
        copy
    }

    /// Returns what must be written for the storage to hold an item as this tab has it.
    pub fn changes(&self, item: &Path) -> Changes {
        let paths = under(&self.files, item).chain(under(&self.stored, item)).map(|(path, _)| path);
        let differing = BTreeSet::from_iter(paths.filter(|path| self.files.get(*path) != self.stored.get(*path)));
        Changes(differing.into_iter().map(|path| (path.clone(), self.files.get(path).cloned())).collect())
    }

    /// Records that the storage has committed some changes.
    pub fn confirm(&mut self, changes: Changes) {
        for (path, file) in changes.0 {
            match file {
                Some(file) => self.stored.insert(path, file),
                None => self.stored.remove(&path),
            };
        }
        self.changed.retain(|item| !under(&self.files, item).eq(under(&self.stored, item)));
    }
}
