//! Gives a place to the files that a browser hands over, which come with their names but with no folder.
//!
//! Files that arrive together get a folder of their own, so they never replace earlier files of the same names. Those
//! that belong to the open scene join it instead.

use super::{dropped_files::COMPANION_EXTENSIONS, purpose::FilePurpose};
use crate::{
    app::{dialog::Dialog, document::open::open_setup, services::Services, state::State},
    base::{
        Problem,
        files::{self, FileSet},
        text,
    },
    engine::session::SessionCommand,
    scene::{formats::MODEL_EXTENSIONS, mesh::Mesh, student_code::LOG_EXTENSION},
    teaching::{
        assignment::{ARCHIVE_EXTENSION, HAND_IN_EXTENSION},
        lesson::PLAN_FILE,
    },
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// For some files of the open scene, the files that take their places.
type Replacements = BTreeMap<PathBuf, PathBuf>;

/// Stores an arrival. Returns its paths, which are still to be opened, unless it has become part of the open scene.
pub fn receive_files(state: &mut State, services: &mut Services, arrival: &FileSet) -> Result<Vec<PathBuf>, Problem> {
    let Some(home) = services.host.store().map(|store| store.folder().to_owned()) else { return Ok(Vec::new()) };
    for path in state.document.setup().files() {
        files::prefer(&path);
    }
    if may_belong_to_scene(state, arrival)
        && let Some(replacements) = add_to_scene(state, &home, arrival)?
    {
        reread_scene(state, services, &replacements);
        return Ok(Vec::new());
    }

    let subfolder = course_name(arrival).unwrap_or_default();
    let arrival: FileSet = arrival.iter().map(|(name, bytes)| (subfolder.join(name), bytes.clone())).collect();
    let folder = files::store_apart(&home, &arrival)?;
    let paths = Vec::from_iter(arrival.keys().map(|name| folder.join(name)));
    for path in &paths {
        files::prefer(path);
    }
    Ok(paths)
}

/// A course is known by its folder's name, so a course's files get a folder that is named after its title.
fn course_name(arrival: &FileSet) -> Option<PathBuf> {
    arrival.get(Path::new(PLAN_FILE))?;
    let (_, prose) = arrival.iter().find(|(name, _)| files::extension(name) == "md")?;
    Some(files::file_name_for(files::DecodedText::from_bytes(prose).to_string_lossy().lines().next()?).into())
}

fn has_extension(arrival: &FileSet, extensions: &[&str]) -> bool {
    arrival.keys().any(|name| extensions.contains(&files::extension(name).as_str()))
}

/// Returns the name in the arrival that `path` ends in.
fn namesake<'a>(arrival: &'a FileSet, path: &Path) -> Option<&'a PathBuf> {
    arrival.keys().find(|name| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
}

fn may_belong_to_scene(state: &State, arrival: &FileSet) -> bool {
    let is_asked_for =
        matches!(state.dialog(), Some(Dialog::Path(dialog, _)) if *dialog.purpose() != FilePurpose::Open);
    let stands_alone =
        has_extension(arrival, &["toml", files::COURSE_EXTENSION, HAND_IN_EXTENSION, ARCHIVE_EXTENSION, LOG_EXTENSION]);
    !is_asked_for && !stands_alone && state.exercise_on_screen().is_none()
}

/// Stores the arrival as part of the open scene. Returns `None` if it has nothing to do with that scene.
fn add_to_scene(state: &State, home: &Path, arrival: &FileSet) -> Result<Option<Replacements>, Problem> {
    // A model with the name of an open one is another model, unless the scene lacks it or every file agrees.
    let brings_model = has_extension(arrival, MODEL_EXTENSIONS);
    let mut named = state.document.setup().files();
    named.retain(|path| namesake(arrival, path).is_some() && !(brings_model && files::version(path).is_some()));
    if !named.is_empty() {
        let folder = files::store_apart(home, arrival)?;
        let replace = |path: PathBuf| namesake(arrival, &path).map(|name| (path, folder.join(name)));
        return Ok(Some(named.into_iter().filter_map(replace).collect()));
    }

    let Some(model) = model_meant(state, arrival) else { return Ok(None) };
    let folder = model.path.parent().unwrap_or(Path::new(""));
    let companions = model.mesh.map_or(&[][..], |mesh| &mesh.referenced_files);
    // A file that is added under another spelling, or in another folder, would not be the one that is read.
    let is_shadowed =
        companions.iter().any(|path| namesake(arrival, path).is_some_and(|name| folder.join(name) != *path));
    let has_own_folder = folder.parent() == Some(&home.join(files::OPENED_FOLDER));
    if has_own_folder && !is_shadowed && files::add_files(folder, arrival)? {
        return Ok(Some(Replacements::new()));
    }
    if brings_model {
        return Ok(None);
    }

    // The recent documents may still use the old files, so the new ones go with a copy of the model.
    let mut copy = files::read_file_set(folder, companions.iter().cloned().chain([model.path.to_owned()]))?;
    copy.retain(|name, _| namesake(arrival, name).is_none());
    copy.extend(arrival.clone());
    let copied_model = files::store_apart(home, &copy)?.join(model.path.file_name().unwrap_or_default());
    Ok(Some(Replacements::from([(model.path.to_owned(), copied_model)])))
}

struct OpenModel<'a> {
    path: &'a Path,
    /// The mesh, once it has been read.
    mesh: Option<&'a Mesh>,
}

/// Finds the model of the open scene that an arrival is meant for. If several could be meant, it is the selected one.
fn model_meant<'a>(state: &'a State, arrival: &FileSet) -> Option<OpenModel<'a>> {
    let objects = &state.document.setup().object;
    let scene = state.snapshot.scene.as_deref().filter(|_| !state.per_document.has_stale_panels);
    let model_of = |index: usize| {
        let mesh = scene.and_then(|scene| scene.geometry.objects.get(index)).map(|object| &*object.placement.mesh);
        Some(OpenModel { path: objects.get(index)?.model.as_deref()?, mesh })
    };
    let models = || [state.selected_object()].into_iter().chain(0..objects.len()).filter_map(model_of);
    if has_extension(arrival, MODEL_EXTENSIONS) {
        return models().find(|model| namesake(arrival, model.path).is_some());
    }

    let lacks_one =
        |mesh: &Mesh| mesh.missing_files.iter().any(|missing| arrival.keys().any(|name| missing.is_named_like(name)));
    let uses_one = |mesh: &Mesh| mesh.referenced_files.iter().any(|path| namesake(arrival, path).is_some());
    models()
        .find(|model| model.mesh.is_some_and(lacks_one))
        .or_else(|| models().find(|model| model.mesh.is_some_and(uses_one)))
        .or_else(|| models().find(|_| has_extension(arrival, &COMPANION_EXTENSIONS)))
}

/// A scene with other files is opened as a new document, so that the old one stays among the recent documents.
fn reread_scene(state: &mut State, services: &mut Services, replacements: &Replacements) {
    services.worker.send(SessionCommand::ReloadFiles);
    if replacements.iter().any(|(old, new)| old != new) {
        let file = state.document.file().cloned();
        let mut setup = state.document.setup_with_cursor();
        setup.map_paths(&|path| replacements.get(path).map_or(path, PathBuf::as_path).to_owned());
        open_setup(state, services, setup);
        state.document.set_file(file);
        state.document.set_unsaved(true);
    }
    state.per_document.dialog = None;
    state.show_info(text!("file-reread"));
}
