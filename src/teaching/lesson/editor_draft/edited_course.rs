//! [`EditedCourse`], which keeps a draft and its files in step while other windows and programs change those too.

use super::Draft;
use crate::{
    base::{Problem, files, limits, text, toml_file},
    engine::setup::FORMAT,
    teaching::lesson::{CourseTexts, Lesson, loader::read_course_texts},
};
use serde::{Deserialize, Serialize};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// A course that is being edited. Its draft is always a valid lesson.
pub struct EditedCourse {
    draft: Draft,
    lesson: Arc<Lesson>,
    /// The course as its files last were. Whatever differs in the draft has yet to be written.
    base: Draft,
    /// The texts that `base` was read from, if they are known. While the files have these, nothing need be parsed.
    base_texts: Option<CourseTexts>,
    /// The reason why the last attempt to save failed.
    failure: Option<Failure>,
    backup: Option<Backup>,
}

enum Failure {
    /// The files are not a valid lesson, so they are left alone.
    Damaged(Problem),
    Other(Problem),
}

/// A file outside the course that holds the edits which could not be written, so that they outlast the window.
struct Backup {
    path: PathBuf,
    draft: Draft,
}

#[derive(Serialize, Deserialize)]
struct BackupFile {
    format: u32,
    folder: PathBuf,
    base: CourseTexts,
    edited: CourseTexts,
}

impl EditedCourse {
    pub fn new(lesson: Arc<Lesson>) -> Result<Self, Problem> {
        let draft = Draft::from_lesson(&lesson)?;
        Ok(Self { base: draft.clone(), draft, lesson, base_texts: None, failure: None, backup: None })
    }

    /// Reads the edits that [`Self::save`] has left in the file at `path`.
    pub fn from_backup(path: &Path) -> Result<Self, Problem> {
        let source = files::DecodedText::read(path, limits::PACK_BYTES)?.to_string_lossy();
        let BackupFile { format, folder, base, edited } =
            toml_file::parse_as(&source).map_err(|problem| problem.in_file(path))?;
        if format != FORMAT {
            return Err(Problem::new(text!("problem-format", found = format, known = FORMAT)).in_file(path));
        }
        let mut course = Self::new(Arc::new(Lesson::from_texts(&folder, &edited)?))?;
        course.base = Draft::from_texts(&folder, &base)?;
        course.backup = Some(Backup { path: path.to_owned(), draft: course.draft.clone() });
        Ok(course)
    }

    pub fn folder(&self) -> &Path {
        &self.draft.folder
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn lesson(&self) -> &Arc<Lesson> {
        &self.lesson
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.draft != self.base
    }

    /// The reason why the last attempt to save or to read the files failed.
    pub fn problem(&self) -> Option<&Problem> {
        self.failure.as_ref().map(|(Failure::Damaged(problem) | Failure::Other(problem))| problem)
    }

    pub fn has_damaged_files(&self) -> bool {
        matches!(self.failure, Some(Failure::Damaged(_)))
    }

    /// Replaces the draft, unless the new one is not a valid lesson.
    pub fn set_draft(&mut self, draft: Draft) -> Result<(), Problem> {
        if draft != self.draft {
            self.lesson = Arc::new(draft.to_lesson()?);
            self.draft = draft;
        }
        Ok(())
    }

    /// Takes in what has changed in the files, and writes the edits to them. Edits that cannot be written stay in the
    /// draft for the next attempt, and are copied to a file in `backup_folder`.
    pub fn save(&mut self, backup_folder: &Path) {
        // A backup vanishes when another window has saved its edits or taken them over. They must not be made twice.
        if let Some(backup) = self.backup.take_if(|backup| files::version(&backup.path).is_none()) {
            self.base = backup.draft;
            self.base_texts = None;
        }
        self.failure = self.take_in_files().and_then(|()| self.write_files().map_err(Failure::Other)).err();
        if !self.has_unsaved_edits() {
            self.remove_backup();
        } else if self.backup.as_ref().is_none_or(|backup| backup.draft != self.draft) {
            // If this fails as well, the edits are still in memory, and the first failure is the one to report.
            drop(self.write_backup(backup_folder));
        }
    }

    /// Gives up the edits that could not be written.
    pub fn discard(mut self) {
        self.remove_backup();
    }

    fn take_in_files(&mut self) -> Result<(), Failure> {
        let texts = read_course_texts(self.folder()).map_err(Failure::Other)?;
        if self.base_texts.as_ref() == Some(&texts) {
            return Ok(());
        }
        let lesson = Lesson::from_texts(self.folder(), &texts);
        let lesson = lesson.map_err(if texts.is_empty() { Failure::Other } else { Failure::Damaged })?;
        let theirs = Draft::from_lesson(&lesson).map_err(Failure::Other)?;
        self.set_draft(Draft::merged([&self.base, &self.draft, &theirs])).map_err(Failure::Other)?;
        self.base = theirs;
        self.base_texts = Some(texts);
        Ok(())
    }

    /// Writes only the files that the edits have changed, and writes all of those or none.
    fn write_files(&mut self) -> Result<(), Problem> {
        // Undoing the edit that brought in a language leaves that language's file, which must still fit the stops.
        let mut draft = self.draft.clone();
        for language in self.base.languages() {
            draft.head.prose.entry(language).or_insert_with(|| "#".to_owned());
        }
        draft.fill_languages();
        self.set_draft(draft)?;

        let old = self.base.texts();
        let mut changed = self.draft.texts();
        changed.retain(|name, text| old.get(name) != Some(text));
        let mut writes = Vec::new();
        for (name, text) in &changed {
            let path = self.folder().join(name);
            // A comment in another encoding has been read with gaps, and must not be written back so.
            files::require_valid_text(text.lines()).map_err(|problem| problem.in_file(&path))?;
            writes.push((path, text.clone().into_bytes()));
        }
        if !writes.is_empty() {
            files::write_together(&writes)?;
        }
        self.base = self.draft.clone();
        self.base_texts.get_or_insert_default().extend(changed);
        Ok(())
    }

    fn write_backup(&mut self, backup_folder: &Path) -> Result<(), Problem> {
        let folder = self.folder().to_owned();
        let file = BackupFile { format: FORMAT, folder, base: self.base.texts(), edited: self.draft.texts() };
        let source = toml::to_string(&file).map_err(Problem::from_error)?;
        let path = backup_folder.join(format!("{:08x}.toml", crc32fast::hash(source.as_bytes())));
        files::make_folder(backup_folder)?;
        files::write(&path, source.as_bytes())?;
        if self.backup.as_ref().is_some_and(|old| old.path != path) {
            self.remove_backup();
        }
        self.backup = Some(Backup { path, draft: self.draft.clone() });
        Ok(())
    }

    fn remove_backup(&mut self) {
        if let Some(backup) = self.backup.take() {
            // A backup that stays behind repeats edits at worst, and loses none.
            drop(files::remove(&backup.path));
        }
    }
}
