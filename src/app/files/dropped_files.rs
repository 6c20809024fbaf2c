//! What becomes of files that are dropped on the window, or picked in a browser.

use super::action::{FileAction, FilePurpose};
use crate::{
    app::{dialog::Dialog, state::Notice, window::App},
    base::{Language, Problem, files, text},
    engine::session::SessionCommand,
    scene::formats::{IMAGE_EXTENSIONS, MODEL_EXTENSIONS},
    teaching::{assignment::marking::HandIn, diagnosis},
};
use std::path::{Path, PathBuf};

/// What only a model can make use of.
const COMPANIONS: [&str; 2] = ["mtl", "bin"];

/// The first path with the first of these extensions that any has.
fn first_with(paths: &[PathBuf], extensions: &[&str]) -> Option<PathBuf> {
    extensions.iter().find_map(|wanted| paths.iter().find(|path| files::extension(path) == *wanted)).cloned()
}

impl App {
    /// One of them is what was meant, and the rest are what it needs.
    pub fn take_in(&mut self, paths: Vec<PathBuf>) -> Result<(), Problem> {
        let Some(first) = paths.first().cloned() else { return Ok(()) };
        // A browser's files have just been replaced under their names.
        self.worker.send(SessionCommand::ReloadFiles);
        let asking = if let Some(Dialog::Path(entry)) = &self.dialog { Some(entry.purpose.clone()) } else { None };
        match asking.filter(|purpose| !purpose.writes() && !purpose.makes_folder() && *purpose != FilePurpose::Open) {
            Some(FilePurpose::MarkHandIns) => return self.mark_files(paths),
            Some(purpose) => {
                let path = first_with(&paths, &purpose.extensions()).unwrap_or(first);
                return self.run(FileAction::UsePath(purpose, path));
            }
            None if paths.iter().any(|path| HandIn::exist_at(path)) => return self.mark_files(paths),
            None => self.dialog = None,
        }
        let chief = first_with(&paths, &[&[files::COURSE_EXTENSION, "toml"], MODEL_EXTENSIONS].concat());
        let has_model = self.state.document.setup.object.iter().any(|object| object.model.is_some());
        let companion = first_with(&paths, &COMPANIONS);
        let is_for_scene = match &chief {
            Some(chief) => self.state.document.setup.files().contains(chief),
            None => has_model && companion.is_some() || paths.iter().any(|path| self.wants(path)),
        };
        if is_for_scene && self.state.exercise_on_screen().is_none() {
            self.state.notice = Some(Notice::Done(text!("file-reread")));
            return self.run(FileAction::Reload);
        }
        let extension = files::extension(&first);
        let kinds = [IMAGE_EXTENSIONS, diagnosis::EXTENSIONS].map(|known| known.contains(&extension.as_str()));
        match (chief, companion, kinds) {
            (Some(chief), ..) => self.apply(FilePurpose::Open, chief)?,
            (_, Some(companion), _) => return Err(Problem::new(text!("problem-lone-companion")).in_file(&companion)),
            (_, _, [true, _]) if self.state.course_editor.as_ref().is_some_and(|writing| writing.is_shown) => {
                self.dialog = Some(Dialog::DroppedImage(first))
            }
            (_, _, [true, true]) => self.dialog = Some(Dialog::DroppedImage(first)),
            (_, _, [true, false]) => self.apply(FilePurpose::TextureMap("texture"), first)?,
            (_, _, [false, true]) => self.apply(FilePurpose::CheckHomework, first)?,
            (_, _, [false, false]) => self.apply(FilePurpose::Open, first)?,
        }
        Ok(())
    }

    /// Whether the open scene uses this file, or misses one of its name.
    fn wants(&self, path: &Path) -> bool {
        let (document, scene) = (&self.state.document, self.state.snapshot.scene.as_deref());
        let objects = scene.iter().flat_map(|scene| &scene.geometry.objects);
        let mut used =
            objects.flat_map(|object| object.placement.mesh.referenced_files.clone()).chain(document.setup.files());
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let names_it = |warning: &Problem| warning.cause.localize(Language::ENGLISH).to_lowercase().contains(&name);
        used.any(|used| used == path) || scene.iter().flat_map(|scene| &scene.warnings).any(names_it)
    }
}
