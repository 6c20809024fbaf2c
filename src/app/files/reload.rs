//! Reads the document's files again after they have changed on disk.

use crate::{
    app::{
        course_editor::saving::reload_lesson,
        diagnosis::handler::check_homework_file,
        document::{
            revise::show_reloaded_setup,
            state::{Document, TrackedFile},
        },
        lesson::proofread::proofread_stop,
        services::Services,
        state::{Notice, State},
    },
    base::Problem,
    engine::setup::Setup,
    open_by_name,
};

/// If only a lesson's text has changed, the scene and the cursor stay as they are.
pub fn reload_files(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    reload_lesson(state, services)?;
    if let Some(setup) = reload_setup_file(&mut state.document)? {
        show_reloaded_setup(state, services, setup);
    } else {
        state.per_document.lesson.text_mut().invalidate_text();
        state.per_document.notice.take_if(|notice| matches!(notice, Notice::Problem(_)));
        services.watch_files(state);
        proofread_stop(state, services);
    }
    if let Some(homework) = state.per_document.diagnosis.file().filter(|file| file.has_changed()).cloned() {
        check_homework_file(state, services, homework.path)?;
    }
    Ok(())
}

/// Returns the setup in the document's file, if that file has changed.
fn reload_setup_file(document: &mut Document) -> Result<Option<Setup>, Problem> {
    let Some(file) = document.file().filter(|file| file.has_changed()).cloned() else { return Ok(None) };
    let setup = open_by_name::open(&file.path.to_string_lossy(), &[])?;
    document.set_file(Some(TrackedFile::at(&file.path)));
    Ok(Some(setup))
}
