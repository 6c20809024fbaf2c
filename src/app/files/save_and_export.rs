//! Writes the document, an exported panel or any other output to the path that the user has chosen.

use super::{
    action::FileAction,
    export_format::ExportFormat,
    purpose::{OutputContents, OutputFile},
    state::WorksheetSeed,
};
use crate::{
    app::{
        document::open::track_setup_file,
        export::{self, ExportStyle, StepRecorder},
        services::{Services, TaskScope},
        state::{State, Zoom},
    },
    base::{Problem, files, id, limits, text},
    engine::setup::Setup,
    teaching::lesson::PLAN_FILE,
};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// A browser is only handed a file, and never says whether it has saved it.
fn is_download(services: &Services) -> bool {
    services.host.site().is_some()
}

pub fn write_file(state: &mut State, services: &Services, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    services.host.write_file(path, bytes)?;
    let message = if is_download(services) { id!("file-downloading") } else { id!("file-written") };
    state.show_info(text!(message, file = files::plain_path(path).display().to_string()));
    Ok(())
}

/// Names a browser's files as they are named on the user's disk, unless two of them could then not be told apart.
fn with_plain_paths(mut setup: Setup) -> Setup {
    let paths = BTreeSet::from_iter(setup.files());
    if BTreeSet::from_iter(paths.iter().map(|path| files::plain_path(path))).len() == paths.len() {
        setup.map_paths(&|path| files::plain_path(path).to_owned());
    }
    setup
}

/// Saves the document as a setup file. If the file exists, its comments and layout are kept.
pub fn save_document(state: &mut State, services: &mut Services, path: &Path) -> Result<(), Problem> {
    if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PLAN_FILE)) {
        return Err(Problem::new(text!("problem-over-lesson")).in_file(path));
    }
    // In a browser the user knows the document's file by its plain name.
    let own_file = state.document.file().map(|file| file.path.clone()).filter(|own| files::plain_path(own) == path);
    let path = own_file.as_deref().unwrap_or(path);
    let exists = files::version(path).is_some();
    let old_text = if exists { files::read_text(path, limits::SETUP_BYTES)? } else { String::new() };
    let text = with_plain_paths(state.document.setup_with_cursor()).to_text_over(files::folder_of(path), &old_text);
    write_file(state, services, path, text.as_bytes())?;
    if !is_download(services) {
        state.document.set_unsaved(false);
    }
    track_setup_file(state, services, &path.to_string_lossy());
    Ok(())
}

pub fn write_output_file(
    state: &mut State,
    services: &mut Services,
    file: OutputFile,
    path: PathBuf,
) -> Result<(), Problem> {
    match file.contents {
        OutputContents::Bytes(bytes) => write_file(state, services, &path, &bytes)?,
        OutputContents::Worksheets { assignment, students, numbers, side } => {
            let language = state.preferences.language;
            write_when_ready(services, path, async move {
                let worksheets = export::Worksheets::for_class(&assignment, &students, numbers, language).await?;
                Ok(worksheets.html(side).await?.into_bytes())
            });
        }
    }
    Ok(())
}

/// Exports the panel or extra export `id`. A panel that is open is exported as it is on the screen.
pub fn export_to_file(
    state: &mut State,
    services: &mut Services,
    id: &'static str,
    format: ExportFormat,
    path: PathBuf,
) -> Result<(), Problem> {
    let preferences = &state.preferences;
    let style = ExportStyle {
        zoom: services.context.data(|data| data.get_temp(Zoom::id(id))).flatten(),
        show_rust: preferences.show_rust,
        ..ExportStyle::new(preferences.language, preferences.dark, export::DEFAULT_SIZE)
    };
    // Each worksheet has new numbers, and a key has those of the worksheet before it.
    let seed = match state.worksheet_seed.0 {
        Some(seed) if id != "worksheet" => seed,
        _ => 1 + services.random_seed() % 999,
    };
    state.worksheet_seed = WorksheetSeed(Some(seed));

    let setup = state.document.setup_with_cursor();
    if format == ExportFormat::Gif {
        let recorder = StepRecorder::new(setup, id, state.level(), export::DEFAULT_STEPS, style)?;
        write_when_ready(services, path, recorder.record(|| {}));
    } else if let Some(panel) = state.snapshot.panels.get(id).cloned() {
        write_when_ready(services, path, async move { export::export_panel(&panel, format, style) });
    } else {
        write_when_ready(services, path, async move { export::export_by_id(&setup, id, format, style, seed).await });
    }
    Ok(())
}

/// Makes a file's contents in the background, and then writes them to `path`.
fn write_when_ready(
    services: &mut Services,
    path: PathBuf,
    contents: impl Future<Output = Result<Vec<u8>, Problem>> + Send + 'static,
) {
    services.spawn(TaskScope::App, async move { Ok(FileAction::Write(path, contents.await?.into()).into()) });
}
