//! Opens the path dialog, with a suggestion already typed into it.

use super::purpose::FilePurpose;
use crate::{
    app::{dialog::Dialog, host::Host, services::Services, state::State},
    base::{files, text},
};
use std::path::{Path, PathBuf};

pub fn ask_for_path(state: &mut State, services: &Services, purpose: FilePurpose) {
    let suggestion = suggest_path(state, services.host.as_ref(), &purpose);
    // These are asked for by other dialogs, which the user expects to come back to.
    let returns_to_dialog = matches!(
        purpose,
        FilePurpose::Write(_)
            | FilePurpose::AddImagePage
            | FilePurpose::MarkHandIns
            | FilePurpose::ClassList
            | FilePurpose::Restore
    );
    let parent = if returns_to_dialog { state.per_document.dialog.take() } else { None };
    state.open_dialog(Dialog::path(purpose, &suggestion, parent));
    state.dismiss_notice();
}

fn suggest_path(state: &State, host: &dyn Host, purpose: &FilePurpose) -> PathBuf {
    let own_path = state.document.file().map(|file| files::plain_path(&file.path));
    let folder = own_path.and_then(Path::parent).map_or_else(|| host.default_folder(), Path::to_owned);
    let stem = match state.document.lesson() {
        Some((lesson, stop)) => format!("{}-{}", lesson.id, stop + 1),
        None => "scene".to_owned(),
    };
    match purpose {
        FilePurpose::Save => own_path.map_or(folder.join(format!("{stem}.toml")), Path::to_owned),
        FilePurpose::Export(id, format) => folder.join(format!("{stem}-{id}.{}", format.extension())),
        FilePurpose::AddStop | FilePurpose::NewCourse(_) => {
            unused_folder(&folder, &text!("course-mine").localize(state.preferences.language))
        }
        FilePurpose::Write(file) => folder.join(&file.stem).with_extension(file.extension),
        _ => PathBuf::new(),
    }
}

/// The first of `name`, `name-2`, `name-3` and so on that is missing or empty in `parent`.
fn unused_folder(parent: &Path, name: &str) -> PathBuf {
    let mut folder = parent.join(name);
    let mut number = 1;
    while !files::list(&folder).is_empty() {
        number += 1;
        folder = parent.join(format!("{name}-{number}"));
    }
    folder
}
