//! Keeps the edited course, its files and the open document in step, and holds on to edits that cannot be written.

use super::state::CourseEditor;
use crate::{
    app::{document::revise::show_revised_stop, services::Services, state::State, storage::status::SaveTarget},
    base::{Problem, files},
    teaching::lesson::{Lesson, editor_draft::EditedCourse},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// The folder in which edits wait until they can be written to their courses.
pub fn backup_folder(services: &Services) -> PathBuf {
    services.host.courses_folder().join("unsaved-edits")
}

/// The editor of the open course `lesson`. It is started if this is the first time that it is needed.
pub(super) fn editor_for<'a>(state: &'a mut State, lesson: &Arc<Lesson>) -> Result<&'a mut CourseEditor, Problem> {
    let editor = match state.course_editor.take() {
        Some(editor) => editor,
        None => {
            let waiting = lesson.folder.as_deref().and_then(|folder| take_unsaved_course(state, folder));
            let course = waiting.map_or_else(|| EditedCourse::new(Arc::clone(lesson)), Ok)?;
            CourseEditor::new(course, state.document.lesson().map_or(0, |(_, stop)| *stop))
        }
    };
    Ok(state.course_editor.insert(editor))
}

pub(super) fn take_unsaved_course(state: &mut State, folder: &Path) -> Option<EditedCourse> {
    let index = state.unsaved_courses.iter().position(|course| course.folder() == folder)?;
    Some(state.unsaved_courses.remove(index))
}

/// The courses that have edits which could not be written, whether or not they are open.
pub fn courses_with_unsaved_edits(state: &State) -> impl Iterator<Item = &EditedCourse> {
    let open = state.course_editor.iter().map(|editor| &editor.course);
    open.chain(&state.unsaved_courses).filter(|course| course.has_unsaved_edits())
}

/// Shows the lasting warning for as long as a course in `folder` has edits that could not be written.
fn report(state: &mut State, folder: &Path) {
    let waiting = courses_with_unsaved_edits(state).filter(|course| course.folder() == folder);
    let problem = waiting.filter_map(EditedCourse::problem).next().cloned();
    state.saving.report(SaveTarget::Course(folder.to_owned()), problem.map_or(Ok(()), Err));
}

/// Saves a course that has no editor. If that fails, it waits to be tried again.
pub(super) fn save_closed_course(state: &mut State, services: &Services, mut course: EditedCourse) -> Arc<Lesson> {
    course.save(&backup_folder(services));
    let lesson = Arc::clone(course.lesson());
    let folder = course.folder().to_owned();
    if course.has_unsaved_edits() {
        state.unsaved_courses.push(course);
    }
    report(state, &folder);
    lesson
}

/// Writes the editor's changes, takes in those of others, and shows the result.
pub(super) fn save_open_course(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let Some(editor) = &mut state.course_editor else { return Ok(()) };
    let Some((shown, stop)) = state.document.lesson().cloned() else { return Ok(()) };
    editor.course.save(&backup_folder(services));
    let lesson = Arc::clone(editor.course.lesson());
    let folder = editor.course.folder().to_owned();
    let is_revised = !Arc::ptr_eq(&lesson, &shown);
    editor.stop = if is_revised { lesson.follow_stop(&shown, stop) } else { stop };
    let revised = (lesson, editor.stop);
    report(state, &folder);
    if is_revised { show_revised_stop(state, services, revised) } else { Ok(()) }
}

/// Makes the document show the course as it has been edited. It can fall behind by going back to a stop as that was
/// earlier, or by being opened from files that lack some edits.
pub fn show_edited_course(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let Some((lesson, _)) = state.document.lesson().cloned() else { return Ok(()) };
    let is_behind = match &state.course_editor {
        Some(editor) => !Arc::ptr_eq(editor.course.lesson(), &lesson),
        None => state.unsaved_courses.iter().any(|course| lesson.folder.as_deref() == Some(course.folder())),
    };
    if is_behind {
        editor_for(state, &lesson)?;
        save_open_course(state, services)?;
    }
    Ok(())
}

/// Reads the open lesson again if it is on disk.
pub fn reload_lesson(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    if state.course_editor.is_some() {
        save_open_course(state, services)?;
        // While edits are waiting, the lasting warning tells of the problem.
        let courses = state.course_editor.iter().map(|editor| &editor.course);
        let problem = courses.filter(|course| !course.has_unsaved_edits()).find_map(EditedCourse::problem);
        return problem.cloned().map_or(Ok(()), Err);
    }
    let Some((shown, stop)) = state.document.lesson() else { return Ok(()) };
    let Some(folder) = &shown.folder else { return Ok(()) };
    let lesson = Lesson::open(folder)?;
    let stop = lesson.follow_stop(shown, *stop);
    show_revised_stop(state, services, (Arc::new(lesson), stop))
}

/// Tries again to write every edit that is waiting.
pub fn retry_courses(state: &mut State, services: &mut Services) {
    for course in std::mem::take(&mut state.unsaved_courses) {
        save_closed_course(state, services, course);
    }
    let is_waiting = state.course_editor.as_ref().is_some_and(|editor| editor.course.has_unsaved_edits());
    if is_waiting && let Err(problem) = save_open_course(state, services) {
        state.show_problem(problem);
    }
}

/// Takes up the edits that an earlier run could not write.
pub fn resume_unsaved_courses(state: &mut State, services: &Services) {
    for path in files::list(&backup_folder(services)).into_iter().filter(|path| files::extension(path) == "toml") {
        match EditedCourse::from_backup(&path) {
            Ok(course) => drop(save_closed_course(state, services, course)),
            Err(problem) => state.show_problem(problem),
        }
    }
}

/// Gives up the edits that could not be written to the course in `folder`.
pub fn discard_unsaved_edits(state: &mut State, services: &mut Services, folder: &Path) -> Result<(), Problem> {
    while let Some(course) = take_unsaved_course(state, folder) {
        course.discard();
    }
    let editor = state.course_editor.take_if(|editor| editor.course.folder() == folder);
    report(state, folder);
    let Some(editor) = editor else { return Ok(()) };
    editor.course.discard();
    reload_lesson(state, services)
}
