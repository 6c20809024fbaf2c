//! Reads the document's files again after they have changed on disk.

use crate::{
    app::{
        diagnosis::handler::check_homework_file,
        document::{
            open::enter_document,
            state::{Document, TrackedFile},
        },
        lesson::proofread::proofread_stop,
        services::Services,
        state::{Notice, State},
    },
    base::Problem,
    engine::setup::Setup,
    open_by_name,
    teaching::lesson::Lesson,
};
use std::sync::Arc;

/// If only a lesson's text has changed, the scene and the cursor stay as they are.
pub fn reload_files(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let from_lesson = reload_lesson(state)?;
    let from_file = reload_setup_file(&mut state.document)?;
    if let Some(setup) = from_file.or(from_lesson) {
        state.document.reload(setup);
        enter_document(state, services);
        // This is still the same document, so a scene that fails to load must not lead back to the previous one.
        state.per_document.has_stale_panels = false;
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

/// Reads the open lesson again if it is on disk. Returns the stop's new setup if that has changed.
fn reload_lesson(state: &mut State) -> Result<Option<Setup>, Problem> {
    let document = &mut state.document;
    let Some(&(ref old_lesson, stop)) = document.lesson() else { return Ok(None) };
    let Some(folder) = &old_lesson.folder else { return Ok(None) };
    let lesson = Arc::new(Lesson::open(folder)?);
    if let Some(editor) = &mut state.course_editor {
        editor.reload(&lesson, stop)?;
    }
    let stop = stop.min(lesson.stops().len() - 1);
    let old_authored = document.authored().cloned();
    document.update_lesson((Arc::clone(&lesson), stop));

    // A document that has been saved to a file of its own no longer follows its stop.
    if document.authored() == old_authored.as_ref() || document.file().is_some() {
        return Ok(None);
    }
    match document.authored() {
        Some(authored) if document.setup().view.revealed => lesson.revealed(stop, authored).map(Some),
        authored => Ok(authored.cloned()),
    }
}

/// Returns the setup in the document's file, if that file has changed.
fn reload_setup_file(document: &mut Document) -> Result<Option<Setup>, Problem> {
    let Some(file) = document.file().filter(|file| file.has_changed()).cloned() else { return Ok(None) };
    let setup = open_by_name::open(&file.path.to_string_lossy(), &[])?;
    document.set_file(Some(TrackedFile::at(&file.path)));
    Ok(Some(setup))
}
