//! Finds the courses and the opened files that are stored here.

use crate::{
    base::{Language, Problem, files},
    scene::formats::MODEL_EXTENSIONS,
    teaching::lesson::{Lesson, PLAN_FILE, import_and_pack::course_files},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

/// The folders that the app keeps files in. In a browser the first two are both the root.
#[derive(Clone)]
pub struct AppFolders {
    pub home: PathBuf,
    pub courses: PathBuf,
    /// The edits in this folder belong to courses elsewhere, so it is not listed.
    pub unsaved_edits: PathBuf,
}

impl AppFolders {
    /// Lists every file in these folders, other than the store's texts.
    fn files(&self) -> BTreeSet<PathBuf> {
        [&self.opened(), &self.courses].into_iter().flat_map(|folder| files::list_all(folder)).collect()
    }

    pub fn opened(&self) -> PathBuf {
        self.home.join(files::OPENED_FOLDER)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    /// A course's folder that the app keeps.
    Course,
    /// A course in one file that the app keeps.
    PackedCourse,
    /// A course of either form in a place that the user chose. The app never deletes it.
    CourseElsewhere,
    /// Files that arrived together.
    Arrival,
    /// A file that is stored under its bare name.
    SingleFile,
}

#[derive(Clone, Debug)]
pub struct StoredItem {
    pub kind: ItemKind,
    /// Its folder, or its only file.
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
    pub title: String,
    pub bytes: u64,
}

impl StoredItem {
    fn new(kind: ItemKind, path: PathBuf, mut files: Vec<PathBuf>, language: Language) -> Self {
        let bytes = files.iter().filter_map(|file| files::length(file)).sum();
        // The file that the user opened is named before those that it needs.
        let is_model = |file: &PathBuf| MODEL_EXTENSIONS.contains(&&*files::extension(file));
        files.sort_by_key(|file| !is_model(file));
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let title = match kind {
            ItemKind::Arrival | ItemKind::SingleFile => Vec::from_iter(files.iter().map(name)).join(", "),
            _ => Lesson::open(&path).map_or(name(&path), |lesson| lesson.prose(language).title.clone()),
        };
        Self { kind, path, files, title, bytes }
    }

    pub fn is_course(&self) -> bool {
        !matches!(self.kind, ItemKind::Arrival | ItemKind::SingleFile)
    }

    /// Whether `path` is one of the item's files, or leads into one.
    pub fn holds(&self, path: &Path) -> bool {
        self.files.iter().any(|file| path.starts_with(file))
    }

    pub fn delete(&self) -> Result<(), Problem> {
        self.files.iter().try_for_each(|file| files::remove(file))?;
        // Another item may lie inside this one's folder.
        if files::list_all(&self.path).is_empty() { files::remove(&self.path) } else { Ok(()) }
    }
}

/// Lists what is in the app's folders, and those of `known_courses` that are elsewhere and still exist.
pub fn list_items(folders: &AppFolders, known_courses: &[PathBuf], language: Language) -> Vec<StoredItem> {
    let mut stored = folders.files();
    stored.retain(|file| files::is_kept(file) && !file.starts_with(&folders.unsaved_edits));
    let opened = folders.opened();
    let item_of = |file: &Path| {
        let above = || file.ancestors().skip(1);
        if let Some(course) = above().find(|folder| stored.contains(&folder.join(PLAN_FILE))) {
            (ItemKind::Course, course.to_owned())
        } else if files::extension(file) == files::COURSE_EXTENSION {
            (ItemKind::PackedCourse, file.to_owned())
        } else if let Some(arrival) = above().find(|folder| folder.parent() == Some(&opened)) {
            (ItemKind::Arrival, arrival.to_owned())
        } else {
            (ItemKind::SingleFile, file.to_owned())
        }
    };
    let mut groups = BTreeMap::<_, Vec<PathBuf>>::new();
    for file in &stored {
        groups.entry(item_of(file)).or_default().push(file.clone());
    }
    for course in known_courses {
        let files = if files::version(course).is_some() { vec![course.clone()] } else { course_files(course) };
        if !files.is_empty() && !files.iter().any(|file| stored.contains(file)) {
            groups.insert((ItemKind::CourseElsewhere, course.to_owned()), files);
        }
    }
    let mut items =
        Vec::from_iter(groups.into_iter().map(|((kind, path), files)| StoredItem::new(kind, path, files, language)));
    items.sort_by(|a, b| a.title.cmp(&b.title));
    items
}
