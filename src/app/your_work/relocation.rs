//! Rewrites the paths in the stored texts when the files that they name move into a backup, or out of one.

use super::backup_file::portable_name;
use crate::{
    app::{
        document::recent_document::RecentDocument,
        preferences::Preferences,
        storage::{backup::StoredTexts, recents, shared_text::SharedText},
    },
    base::{files, toml_file},
    engine::setup::{Setup, dotted_keys::for_each_path},
    teaching::{lesson, progress::Progress},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};
use toml::{Table, Value};

/// Where some files and courses have moved to. No other path survives it, so a backup says nothing about the disk that
/// it was made on, and cannot make the app read or write anything but the files that it brings.
pub struct Relocation {
    files: BTreeMap<PathBuf, PathBuf>,
    /// The courses, by the names that they had in addresses.
    courses: BTreeMap<String, PathBuf>,
    /// The folder in which the files that have not moved are said to be, so that an error can still name them.
    folder_of_missing: PathBuf,
}

/// A relative path is in a backup or a browser, where every system spells it alike.
fn spelled(path: &Path) -> String {
    if path.is_absolute() { path.display().to_string() } else { portable_name(path) }
}

fn course_name(folder: &Path) -> String {
    lesson::folder_name(Path::new(&spelled(folder)))
}

impl Relocation {
    pub fn new(parent_of_missing: &Path) -> Self {
        Self { files: BTreeMap::new(), courses: BTreeMap::new(), folder_of_missing: parent_of_missing.join("missing") }
    }

    /// A file that moves to several places is named by the first.
    pub fn move_file(&mut self, from: &Path, to: PathBuf) {
        self.files.entry(from.to_owned()).or_insert(to);
    }

    pub fn move_course(&mut self, from: &Path, to: PathBuf) {
        self.courses.insert(course_name(from), to);
    }

    pub fn moved_course(&self, folder: &Path) -> Option<&PathBuf> {
        self.courses.get(&course_name(folder))
    }

    pub fn has_file(&self, path: &Path) -> bool {
        self.moved_file(path).is_some()
    }

    /// The path may lead into a packed course, which has moved as one file.
    fn moved_file(&self, path: &Path) -> Option<PathBuf> {
        let (from, to) = path.ancestors().find_map(|above| self.files.get_key_value(above))?;
        let inside = path.strip_prefix(from).ok().filter(|inside| files::stays_inside(inside))?;
        Some(to.join(inside).components().collect())
    }

    fn move_paths(&self, table: &mut Table) {
        for_each_path(table, &mut |path| {
            let name = path.rsplit(['/', '\\', ':']).next().unwrap_or_default();
            let moved = self.moved_file(Path::new(path)).unwrap_or_else(|| self.folder_of_missing.join(name));
            *path = spelled(&moved);
        });
    }

    /// Returns the new address of a stop, or `None` if it is in a course that has not moved.
    fn moved_address(&self, address: &str) -> Option<String> {
        let (name, stop) = address.rsplit_once(':').filter(|(_, stop)| stop.parse::<usize>().is_ok())?;
        match self.courses.get(name) {
            Some(folder) => Some(format!("{}:{stop}", course_name(folder))),
            // This may be a built-in lesson, perhaps of a later release.
            None => name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-').then(|| address.to_owned()),
        }
    }

    fn move_setup(&self, setup: &mut Table) {
        self.move_paths(setup);
        if let Some(address) = setup.remove("lesson").and_then(|address| self.moved_address(address.as_str()?)) {
            setup.insert("lesson".to_owned(), address.into());
        }
    }

    fn move_progress(&self, progress: &mut Table) {
        let Some(Value::Table(stops)) = progress.get_mut("stop") else { return };
        for (address, mut record) in std::mem::take(stops) {
            if let Some(Value::Table(changes)) = record.get_mut("changes") {
                self.move_setup(changes);
            }
            stops.extend(self.moved_address(&address).map(|address| (address, record)));
        }
    }

    fn move_preferences(&self, preferences: &mut Table) {
        let course = preferences.remove("course");
        if let Some(folder) = course.and_then(|course| self.moved_course(Path::new(course.as_str()?))) {
            preferences.insert("course".to_owned(), spelled(folder).into());
        }
    }

    /// The document leaves its file behind, and keeps only that file's name. Returns it with its new name in the store.
    fn moved_recent(&self, source: &str) -> Option<(String, String)> {
        let mut recent = RecentDocument::parse(source).ok()?;
        let mut setup = toml_file::parse(&recent.setup).ok()?;
        self.move_setup(&mut setup);
        recent.setup = setup.to_string();
        if let Some(file) = recent.file.take() {
            recent.title = file.path.file_name().map(|name| name.display().to_string());
            recent.unsaved = true;
        }
        Some((recents::name_for(&Setup::parse(&recent.setup).ok()?, None), recent.to_text()))
    }

    /// Returns the texts as they are after the move. A recent document that cannot be opened is left out. Any other text
    /// that cannot be read is unchanged, so that whoever reads it next says what is wrong with it.
    pub fn apply(&self, texts: &StoredTexts) -> StoredTexts {
        let moved = |(name, source): (&String, &String)| {
            if recents::is_recent_name(name) {
                return self.moved_recent(source);
            }
            let mut table = toml_file::parse(source);
            match &mut table {
                Ok(progress) if name == Progress::NAME => self.move_progress(progress),
                Ok(preferences) if name == Preferences::NAME => self.move_preferences(preferences),
                _ => return Some((name.clone(), source.clone())),
            }
            Some((name.clone(), table.ok()?.to_string()))
        };
        texts.iter().filter_map(moved).collect()
    }
}

/// Returns the setup of a recent document, given its name and text.
pub fn recent_setup(name: &str, source: &str) -> Option<Table> {
    let recent = RecentDocument::parse(source).ok().filter(|_| recents::is_recent_name(name))?;
    toml_file::parse(&recent.setup).ok()
}

/// Lists the models, images and other files that the recent documents and the changes to stops refer to.
pub fn files_named_in(texts: &StoredTexts) -> BTreeSet<PathBuf> {
    let mut setups = Vec::from_iter(texts.iter().filter_map(|(name, source)| recent_setup(name, source)));
    let progress = texts.get(Progress::NAME).and_then(|source| toml_file::parse(source).ok()).unwrap_or_default();
    let records = progress.get("stop").and_then(Value::as_table).into_iter().flat_map(Table::values);
    setups.extend(records.filter_map(|record| record.get("changes")?.as_table().cloned()));
    let mut named = BTreeSet::new();
    for setup in &mut setups {
        for_each_path(setup, &mut |path| {
            named.insert(PathBuf::from(&*path));
        });
    }
    named
}
