//! Gathers the stored texts, the courses, and every file that they name into a [`Backup`].

use super::{
    backup_file::Backup,
    relocation::{Relocation, files_named_in},
    stored_items::{ItemKind, StoredItem},
};
use crate::{
    app::storage::backup::StoredTexts,
    base::{Problem, files, limits, number, sliced_task::pause, text},
    scene::formats::{MODEL_EXTENSIONS, ReadProgress, read_model},
    teaching::{
        assignment::HAND_IN_EXTENSION,
        lesson::{Lesson, PackNotes, editor_draft::Draft},
    },
};
use std::path::{Path, PathBuf};

/// A backup that is being filled.
struct Gatherer {
    backup: Backup,
    relocation: Relocation,
    /// How many more bytes of files it can take.
    room: u64,
    left_out: Vec<Problem>,
}

impl Gatherer {
    /// Adds some files from `folder` as the folder `name`, if they can be read and there is room. Returns whether they
    /// were added.
    fn add_folder(&mut self, name: &Path, folder: &Path, paths: &[PathBuf]) -> bool {
        let bytes: u64 = paths.iter().filter_map(|path| files::length(path)).sum();
        let read = if bytes <= self.room {
            files::read_file_set(folder, paths.iter().cloned())
        } else {
            let megabytes = number::count(limits::BACKUP_BYTES >> 20);
            Err(Problem::new(text!("problem-backup-full", megabytes = megabytes)).in_file(&paths[0]))
        };
        let Ok(contents) = read.map_err(|problem| self.left_out.push(problem)) else { return false };
        self.room -= bytes;
        for path in paths {
            self.relocation.move_file(path, name.join(files::name_below(folder, path)));
        }
        self.backup.folders.insert(name.to_owned(), contents);
        true
    }

    fn next_name(&self, kind: &str) -> PathBuf {
        Path::new(kind).join((self.backup.folders.len() + 1).to_string())
    }

    fn add_course(&mut self, course: &StoredItem) {
        let name = self.next_name("courses");
        let own_name = course.path.file_name().unwrap_or_default();
        let is_added = if files::version(&course.path).is_some() {
            self.add_folder(&name, course.path.parent().unwrap_or(Path::new("")), &course.files)
        } else {
            let paths = self.files_of(course);
            self.add_folder(&name.join(own_name), &course.path, &paths)
        };
        if is_added {
            self.relocation.move_course(&course.path, name.join(own_name));
        }
    }

    /// Puts in a course's latest texts, which could not be written to its folder. That folder may even be gone.
    fn add_unsaved_edits(&mut self, draft: &Draft) {
        let unused_name = self.next_name("courses").join(draft.folder.file_name().unwrap_or_default());
        let name = self.relocation.moved_course(&draft.folder).cloned().unwrap_or(unused_name);
        let texts = draft.files().into_iter().map(|(name, text)| (name.into(), text.into_bytes()));
        self.backup.folders.entry(name.clone()).or_default().extend(texts);
        self.relocation.move_course(&draft.folder, name);
    }

    /// A course that was written by hand may keep its models and images anywhere in its folder.
    fn files_of(&mut self, course: &StoredItem) -> Vec<PathBuf> {
        let mut paths = course.files.clone();
        if course.kind == ItemKind::CourseElsewhere
            && let Ok(lesson) = Lesson::open(&course.path)
        {
            match lesson.pack(0..lesson.stops().len(), PackNotes::Include) {
                Ok(pack) => paths.extend(pack.0.keys().map(|name| course.path.join(name))),
                Err(problem) => self.left_out.push(problem),
            }
        }
        paths.retain(|path| files::version(path).is_some());
        paths.sort();
        paths.dedup();
        paths
    }

    /// Adds a file that no folder has yet, with the materials and textures that it needs if it is a model.
    async fn add_file(&mut self, path: &Path) {
        if self.relocation.has_file(path) {
            return;
        }
        let mut paths = vec![path.to_owned()];
        let may_fit = files::length(path).is_some_and(|bytes| bytes <= self.room);
        if may_fit
            && is_model(path)
            && let Ok(mesh) = read_model(path, &ReadProgress::default()).await
        {
            paths.extend(mesh.referenced_files);
        }
        self.add_folder(&self.next_name("files"), path.parent().unwrap_or(Path::new("")), &paths);
    }
}

fn is_model(path: &Path) -> bool {
    MODEL_EXTENSIONS.contains(&files::extension(path).as_str())
}

/// Returns the backup, and the reason for each file that is not in it. Courses go in first and then the smallest files,
/// so that as little as possible is left out. `unsaved` has the courses whose folders lack their latest edits.
pub async fn gather(stored: StoredTexts, mut items: Vec<StoredItem>, unsaved: Vec<Draft>) -> (Backup, Vec<Problem>) {
    let text_bytes: u64 = stored.values().map(|text| text.len() as u64).sum();
    // Base 64 makes a file a third longer, and the names need some room too.
    let room = limits::BACKUP_BYTES.saturating_sub(text_bytes) / 10 * 7;
    let relocation = Relocation::new(Path::new(""));
    let mut gatherer = Gatherer { backup: Backup::default(), relocation, room, left_out: Vec::new() };

    let mut named = Vec::from_iter(files_named_in(&stored));
    items.sort_by_key(|item| (!item.is_course(), item.bytes));
    for item in &items {
        match item.kind {
            ItemKind::SingleFile if files::extension(&item.path) == HAND_IN_EXTENSION => {}
            ItemKind::SingleFile => named.push(item.path.clone()),
            ItemKind::Arrival => {
                gatherer.add_folder(&gatherer.next_name("files"), &item.path, &item.files);
            }
            ItemKind::Course | ItemKind::PackedCourse | ItemKind::CourseElsewhere => gatherer.add_course(item),
        }
        pause().await;
    }
    for draft in &unsaved {
        gatherer.add_unsaved_edits(draft);
    }
    // A model goes before the other files, since it brings some of them with it.
    named.sort_by_cached_key(|path| (!is_model(path), files::length(path), path.clone()));
    named.dedup();
    for path in named.iter().filter(|path| files::version(path).is_some()) {
        gatherer.add_file(path).await;
        pause().await;
    }
    gatherer.left_out.dedup();
    (Backup { stored: gatherer.relocation.apply(&stored), ..gatherer.backup }, gatherer.left_out)
}
