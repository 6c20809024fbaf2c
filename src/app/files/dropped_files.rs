//! Works out what the user means by files that are dropped on the window, or picked in a browser.

use super::{purpose::FilePurpose, state::PathDialog};
use crate::{
    app::{course_editor::state::CourseEditor, dialog::Dialog, state::State, your_work::backup_file::BACKUP_EXTENSION},
    base::{Problem, files, text},
    scene::formats::{IMAGE_EXTENSIONS, MODEL_EXTENSIONS},
    teaching::{
        assignment::{CLASS_TEXT_EXTENSIONS, WORKBOOK_EXTENSIONS, holds_hand_ins},
        diagnosis,
    },
};
use std::path::{Path, PathBuf};

/// The extensions of files that are of use only to a model that refers to them.
pub(super) const COMPANION_EXTENSIONS: [&str; 2] = ["mtl", "bin"];

pub enum DropMeaning {
    /// The path that the open dialog is asking for, or has a field for.
    AnswerToDialog(FilePurpose, PathBuf),
    HandIns,
    /// A new version of a file that the open scene uses, or a file that it is missing.
    PartOfScene,
    Use(FilePurpose, PathBuf),
    /// An image that could be meant in several ways, so the user must be asked.
    AmbiguousImage(PathBuf),
    Unusable(Problem),
}

/// One of the files is taken to be the one that is meant, and the others to be files that it needs.
pub fn interpret(state: &State, paths: &[PathBuf]) -> Option<DropMeaning> {
    let first = paths.first()?.clone();
    if let Some(Dialog::Path(PathDialog { purpose, .. }, _)) = state.dialog()
        && !purpose.writes()
        && !purpose.makes_folder()
        && *purpose != FilePurpose::Open
    {
        if *purpose == FilePurpose::MarkHandIns {
            return Some(DropMeaning::HandIns);
        }
        let path = find_by_extension(paths, &purpose.extensions()).unwrap_or(first);
        return Some(DropMeaning::AnswerToDialog(purpose.clone(), path));
    }
    if let Some(path) = find_by_extension(paths, &[BACKUP_EXTENSION]) {
        return Some(DropMeaning::Use(FilePurpose::Restore, path));
    }
    let is_class_list = match state.dialog() {
        // Among hand-ins, a plain text with no code is one that has gone wrong.
        Some(Dialog::Marks(_)) if find_by_extension(paths, &["txt"]).is_some() => false,
        Some(Dialog::Marks(_) | Dialog::Assignment(_)) => {
            find_by_extension(paths, &[WORKBOOK_EXTENSIONS, CLASS_TEXT_EXTENSIONS].concat()).is_some()
        }
        _ => false,
    };
    if is_class_list && paths.len() == 1 && !holds_hand_ins(&first) {
        return Some(DropMeaning::AnswerToDialog(FilePurpose::ClassList, first));
    }
    if matches!(state.dialog(), Some(Dialog::Marks(_))) || paths.iter().any(|path| holds_hand_ins(path)) {
        return Some(DropMeaning::HandIns);
    }

    let setup = state.document.setup();
    let main_file = find_by_extension(paths, &[&[files::COURSE_EXTENSION, "toml"], MODEL_EXTENSIONS].concat());
    let companion = find_by_extension(paths, &COMPANION_EXTENSIONS);
    let has_model = setup.object.iter().any(|object| object.model.is_some());
    let is_part_of_scene = match &main_file {
        Some(path) => setup.files().contains(path),
        None => has_model && companion.is_some() || paths.iter().any(|path| is_needed_by_scene(state, path)),
    };
    Some(if is_part_of_scene && state.exercise_on_screen().is_none() {
        DropMeaning::PartOfScene
    } else if let Some(path) = main_file {
        DropMeaning::Use(FilePurpose::Open, path)
    } else if let Some(path) = companion {
        DropMeaning::Unusable(Problem::new(text!("problem-lone-companion")).in_file(&path))
    } else {
        interpret_single_file(state, first)
    })
}

fn interpret_single_file(state: &State, path: PathBuf) -> DropMeaning {
    let extension = files::extension(&path);
    let is_image = IMAGE_EXTENSIONS.contains(&extension.as_str());
    let may_be_homework = diagnosis::EXTENSIONS.contains(&extension.as_str());
    let is_editing_course = state.course_editor.as_ref().is_some_and(CourseEditor::is_shown);
    if is_image && (is_editing_course || may_be_homework) {
        DropMeaning::AmbiguousImage(path)
    } else if is_image {
        DropMeaning::Use(FilePurpose::TextureMap("texture"), path)
    } else if may_be_homework {
        DropMeaning::Use(FilePurpose::CheckHomework, path)
    } else {
        DropMeaning::Use(FilePurpose::Open, path)
    }
}

/// Finds a path with one of these extensions. Earlier extensions are preferred.
fn find_by_extension(paths: &[PathBuf], extensions: &[&str]) -> Option<PathBuf> {
    extensions.iter().find_map(|wanted| paths.iter().find(|path| files::extension(path) == *wanted)).cloned()
}

/// Whether the open scene uses this file, or is missing a file of its name.
fn is_needed_by_scene(state: &State, path: &Path) -> bool {
    let scene = state.snapshot.scene.as_deref();
    let objects = scene.iter().flat_map(|scene| &scene.geometry.objects);
    let mut used_files =
        objects.flat_map(|object| object.placement.mesh.referenced_files.clone()).chain(state.document.setup().files());
    let mut missing_files = scene.iter().flat_map(|scene| scene.missing_files());
    used_files.any(|used| used == path) || missing_files.any(|missing| missing.is_named_like(path))
}
