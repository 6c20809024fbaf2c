//! Replaces the open document by a setup or by a lesson's stop. Every feature that opens something comes through here.

use super::state::{LessonStop, TrackedFile};
use crate::{
    app::{
        course_editor::unkept_scenes::leave_edited_stop,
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
    base::{Problem, files, text},
    engine::{session::CursorMove, setup::Setup},
    open_by_name,
    teaching::lesson::{self, Lesson, PLAN_FILE},
};
use std::{path::Path, sync::Arc};

/// Opens a setup, inside its lesson if it names one. A stop with no changes of its own opens as the student left it.
pub fn open_setup(state: &mut State, services: &mut Services, setup: Setup) {
    match setup.lesson.as_deref().and_then(lesson::find) {
        Some(Ok((lesson, stop))) if lesson.setup(stop).as_ref() == Ok(&setup) => {
            if let Err(problem) = open_stop(state, services, lesson, stop) {
                state.show_problem(problem);
            }
        }
        // This may be the student's own version at another step, as after a restart, so only the jobs are compared.
        stop => open_as_given(state, services, setup, stop, Setup::job),
    }
}

/// Opens a setup from a link or a file exactly as it is, whatever the student has done at its stop.
pub fn open_shared_setup(state: &mut State, services: &mut Services, setup: Setup) {
    let stop = setup.lesson.as_deref().and_then(lesson::find);
    if let Some(Ok((lesson, _))) = &stop {
        use_language_of(state, lesson);
    }
    open_as_given(state, services, setup, stop, Setup::clone);
    if state.document.is_copy_of_stop() && !state.preferences.presenting {
        state.show_info(text!("share-own-version-kept"));
    }
}

/// If the student has a version of the stop of their own, which differs from `setup` in the part that `compared` picks,
/// then `setup` opens as a copy and leaves that version alone.
fn open_as_given(
    state: &mut State,
    services: &mut Services,
    mut setup: Setup,
    stop: Option<Result<LessonStop, Problem>>,
    compared: fn(&Setup) -> Setup,
) {
    leave_document(state, None);
    services.autosave(state);
    let (stop, problem) = match stop.transpose() {
        Ok(stop) => (stop, None),
        Err(problem) => {
            setup.lesson = None;
            (None, Some(problem))
        }
    };
    let is_copy = stop.as_ref().is_some_and(|(lesson, stop)| {
        let Ok(authored) = lesson.setup(*stop) else { return false };
        let Some(Ok(own)) = state.progress.record(lesson, *stop).map(|record| record.saved_setup(&authored)) else {
            return false;
        };
        compared(&own) != compared(&authored)
            && compared(&lesson.in_conventions(*stop, own, setup.conventions)) != compared(&setup)
    });
    state.document.open(setup, stop);
    state.document.set_copy_of_stop(is_copy);
    enter_document(state, services);
    if let Some(problem) = problem {
        state.show_problem(problem);
    }
}

/// Switches to the language in which a course is given, as the course is entered.
fn use_language_of(state: &mut State, lesson: &Lesson) {
    let is_another_lesson = state.document.lesson().is_none_or(|(open, _)| open.address(0) != lesson.address(0));
    if is_another_lesson && let Some(language) = lesson.language() {
        state.preferences.language = language;
    }
}

/// Opens a stop as the student left it. An audience sees it as its author made it, whatever was rehearsed.
pub fn open_stop(state: &mut State, services: &mut Services, lesson: Arc<Lesson>, stop: usize) -> Result<(), Problem> {
    leave_document(state, Some(&lesson));
    use_language_of(state, &lesson);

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
    leave_edited_stop(state);
    if state.document.setup().code != Default::default() {
        state.explore.select(ExploreSection::Code);
    }
    record_stop_visit(state);
    services.watch_files(state);
    proofread_stop(state, services);
    let cursor = state.document.cursor().clone();
    services.move_cursor(state, CursorMove::To(cursor));
}

/// Goes back to the document that was open before this one. Redo brings this one back, with any edits to it.
pub fn return_to_previous_document(state: &mut State, services: &mut Services) {
    // The edits also stay among the recent documents.
    services.autosave(state);
    let document = &mut state.document;
    let epoch = document.epoch();
    while document.epoch() == epoch && document.can_step(HistoryDirection::Undo) {
        document.step_history(HistoryDirection::Undo);
    }
    enter_document(state, services);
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
        files::extension(path) == "toml" && !path.ends_with(PLAN_FILE) && lesson::decode_shared_setup(name).is_none();
    state.document.set_file(is_setup_file.then(|| TrackedFile::at(path)));
    services.watch_files(state);
}
