//! Starts a new course, adds the open document to a course as a stop, and opens the editor on the result.

use super::{
    action::{CourseEdit, CourseTemplate},
    change_course::edit_course,
    saving::{editor_for, save_closed_course, show_edited_course, take_unsaved_course},
    state::OutlineDialog,
};
use crate::{
    app::{
        dialog::Dialog,
        document::{edit::edit_document, open::open_stop, revise::show_revised_stop, state::Document},
        services::Services,
        state::State,
    },
    base::{Language, Problem, files, text},
    exhibit::Edit,
    teaching::lesson::{
        Lesson, PLAN_FILE,
        editor_draft::{Draft, DraftSection, EditedCourse},
        import_and_pack::{self, require_no_course, write_new_course},
    },
};
use std::{path::Path, sync::Arc};
use toml::toml;

pub fn create_course(
    state: &mut State,
    services: &mut Services,
    folder: &Path,
    template: CourseTemplate,
) -> Result<(), Problem> {
    let folder = &files::absolute(folder);
    let language = state.preferences.language;
    match template {
        CourseTemplate::Copy(lesson, stop) => {
            open_in_editor(state, services, Arc::new(lesson.copy_to(folder)?), lesson.position(stop))?
        }
        CourseTemplate::TitlePage => {
            let mut draft = new_draft(folder, language)?;
            let page = DraftSection::with_words(&toml! { page = true }, language, draft.title(language), "");
            draft.stops.push(page);
            open_in_editor(state, services, write_new_draft(draft)?, 0)?;
            state.open_dialog(Dialog::Outline(OutlineDialog::default()));
        }
    }
    Ok(())
}

/// Adds the document as the last stop of the course in `folder`. The course is started if there is none.
pub fn add_stop_to_course(state: &mut State, services: &mut Services, folder: &Path) -> Result<(), Problem> {
    let folder = &files::absolute(folder);
    let lesson = append_document(state, services, folder)?;
    let new_stop = lesson.stops().len() - 1;
    state.preferences.course = Some(folder.clone());
    // A lecture is not interrupted to show the new stop.
    if !state.preferences.presenting {
        open_in_editor(state, services, lesson, new_stop)?;
    } else if let Some((open, stop)) = state.document.lesson().cloned()
        && open.folder == lesson.folder
        && state.course_editor.is_none()
    {
        let stop = lesson.follow_stop(&open, stop);
        show_revised_stop(state, services, (lesson, stop))?;
    }
    state.show_info(text!(
        "new-stop.added",
        stop = new_stop + 1,
        folder = files::plain_path(folder).display().to_string()
    ));
    Ok(())
}

/// Returns the course with the new stop.
fn append_document(state: &mut State, services: &mut Services, folder: &Path) -> Result<Arc<Lesson>, Problem> {
    let language = state.preferences.language;
    if let Some(editor) = state.course_editor.as_ref().filter(|editor| editor.course.folder() == folder)
        && let Some(open) = state.document.lesson().cloned()
    {
        let section = document_as_stop(&state.document, editor.draft(), language)?;
        edit_course(state, services, open.clone(), CourseEdit::AppendStop(section))?;
        return Ok(Arc::clone(editor_for(state, &open.0)?.course.lesson()));
    }
    let mut course = match take_unsaved_course(state, folder) {
        Some(waiting) => waiting,
        None if files::version(&folder.join(PLAN_FILE)).is_some() => {
            EditedCourse::new(Arc::new(Lesson::open(folder)?))?
        }
        None => return write_new_draft(with_document(new_draft(folder, language)?, state)?),
    };
    let appended = with_document(course.draft().clone(), state).and_then(|draft| course.set_draft(draft));
    let lesson = save_closed_course(state, services, course);
    appended.map(|()| lesson)
}

fn with_document(mut draft: Draft, state: &State) -> Result<Draft, Problem> {
    draft.stops.push(document_as_stop(&state.document, &draft, state.preferences.language)?);
    draft.fill_languages();
    Ok(draft)
}

/// Makes a stop for `draft` from the document, and copies the files that it needs into the course's folder.
fn document_as_stop(document: &Document, draft: &Draft, language: Language) -> Result<DraftSection, Problem> {
    let setup = import_and_pack::import_setup_files(&draft.folder, &document.setup_with_cursor())?;
    let Some((lesson, stop)) = document.lesson() else {
        let keys = [("setup".to_owned(), draft.stop_setup(&setup)?)].into_iter().collect();
        let language = draft.language_for(language);
        return Ok(DraftSection::with_words(&keys, language, &text!("new-stop").localize(language), ""));
    };
    if lesson.folder.as_ref() != Some(&draft.folder) {
        for image in lesson.images(*stop) {
            import_and_pack::import_file(&draft.folder, &image, &[])?;
        }
    }
    draft.copy_stop(lesson, *stop, &setup)
}

/// Starts a course that is named after its folder, unless the folder has one.
fn new_draft(folder: &Path, language: Language) -> Result<Draft, Problem> {
    require_no_course(folder)?;
    Ok(Draft::new(folder, &folder.file_name().unwrap_or_default().to_string_lossy(), language))
}

fn write_new_draft(draft: Draft) -> Result<Arc<Lesson>, Problem> {
    draft.to_lesson()?;
    write_new_course(&draft.folder, draft.pack()).map(Arc::new)
}

/// Opens a stop of a course that has just been saved, with the editor beside it.
pub(super) fn open_in_editor(
    state: &mut State,
    services: &mut Services,
    lesson: Arc<Lesson>,
    stop: usize,
) -> Result<(), Problem> {
    state.preferences.course.clone_from(&lesson.folder);
    open_stop(state, services, Arc::clone(&lesson), stop)?;
    editor_for(state, &lesson)?.is_shown = true;
    show_edited_course(state, services)?;
    edit_document(state, vec![Edit::set("view.explore", false)])
}
