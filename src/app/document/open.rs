//! Replaces the open document by a setup or by a lesson's stop. Every feature that opens something comes through here.

use super::state::{LessonStop, TrackedFile};
use crate::{
    app::{
        explore::state::ExploreSection,
        lesson::{
            proofread::proofread_stop,
            record_progress::{record_stop_changes, record_stop_visit},
        },
        presenter::click_history::leave_click_history,
        services::Services,
        state::{PerDocumentState, State},
        undo_history::HistoryDirection,
    },
    base::{Problem, files},
    engine::{
        session::CursorMove,
        setup::{Setup, share_string},
    },
    open_by_name,
    teaching::lesson::{self, Lesson, PLAN_FILE},
};
use std::{path::Path, sync::Arc};

/// Opens a setup, inside its lesson if it names one. A stop with no changes of its own opens as the student left it.
pub fn open_setup(state: &mut State, services: &mut Services, mut setup: Setup) {
    let result = match setup.lesson.as_deref().and_then(lesson::find) {
        Some(Ok((lesson, stop))) if lesson.setup(stop).as_ref() == Ok(&setup) => {
            open_stop(state, services, lesson, stop)
        }
        Some(Ok(stop)) => {
            replace_document(state, services, setup, Some(stop));
            Ok(())
        }
        Some(Err(problem)) => {
            setup.lesson = None;
            replace_document(state, services, setup, None);
            Err(problem)
        }
        None => {
            replace_document(state, services, setup, None);
            Ok(())
        }
    };
    if let Err(problem) = result {
        state.show_problem(problem);
    }
}

fn replace_document(state: &mut State, services: &mut Services, setup: Setup, stop: Option<LessonStop>) {
    leave_document(state, None);
    services.autosave(state);
    state.document.open(setup, stop);
    enter_document(state, services);
}

/// Opens a stop as the student left it. An audience sees it as its author made it, whatever was rehearsed.
pub fn open_stop(state: &mut State, services: &mut Services, lesson: Arc<Lesson>, stop: usize) -> Result<(), Problem> {
    leave_document(state, Some(&lesson));
    let is_another_lesson = state.document.lesson().is_none_or(|(open, _)| open.address(0) != lesson.address(0));
    if is_another_lesson && let Some(language) = lesson.language() {
        state.preferences.language = language;
    }

    let authored = lesson.setup(stop)?;
    let record = if state.preferences.presenting { None } else { state.progress.record(&lesson, stop) };
    // If the saved changes no longer fit the stop, it opens without them and the problem is reported.
    let (setup, result) = match record.map(|record| record.saved_setup(&authored)) {
        Some(Ok(saved)) => (saved, Ok(())),
        Some(Err(problem)) => (authored, Err(problem)),
        None => (authored, Ok(())),
    };
    let conventions = lesson.conventions().unwrap_or(state.preferences.conventions);
    let mut setup = lesson.in_conventions(stop, setup, conventions);
    setup.view.explore = false;
    state.document.open(setup, Some((lesson, stop)));
    enter_document(state, services);
    result
}

/// Lets the features save what they need, before a stop of `next_lesson` or some other document is opened.
fn leave_document(state: &mut State, next_lesson: Option<&Lesson>) {
    record_stop_changes(state);
    leave_click_history(state, next_lesson);
    state.leave_exercise();
}

/// Starts afresh on the document that has just been opened.
pub fn enter_document(state: &mut State, services: &mut Services) {
    state.per_document = PerDocumentState { has_stale_panels: true, ..PerDocumentState::default() };
    state.course_editor.take_if(|editor| !editor.is_editing(&state.document));
    if state.document.setup().code != Default::default() {
        state.explore.select(ExploreSection::Code);
    }
    record_stop_visit(state);
    services.watch_files(state);
    proofread_stop(state, services);
    let cursor = state.document.cursor().clone();
    services.move_cursor(state, CursorMove::To(cursor));
}

/// Goes back to the previous document, when the one that has just been opened turns out to give no picture.
pub fn abandon_failed_document(state: &mut State, services: &mut Services, mut problem: Problem) {
    state.per_document.has_stale_panels = false;
    let document = &mut state.document;
    if document.lesson().is_some() || !document.can_step(HistoryDirection::Undo) {
        return;
    }
    if let Some(file) = document.file() {
        problem = open_by_name::locate_problem(problem, &file.path.to_string_lossy());
    }
    document.undo_without_redo();
    enter_document(state, services);
    state.show_problem(problem);
}

/// Makes `name` the file that the document is saved to, if it names a setup file.
pub fn track_setup_file(state: &mut State, services: &mut Services, name: &str) {
    let path = Path::new(name);
    let is_setup_file =
        files::extension(path) == "toml" && !path.ends_with(PLAN_FILE) && share_string::decode(name).is_none();
    state.document.set_file(is_setup_file.then(|| TrackedFile::at(path)));
    services.watch_files(state);
}
