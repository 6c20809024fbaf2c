//! Starts a new course, adds the open document to a course as a stop, and opens the editor on the result.

use super::{
    action::CourseTemplate,
    edit_draft::save_draft,
    state::{CourseEditor, OutlineDialog},
};
use crate::{
    app::{
        dialog::Dialog,
        document::{edit::edit_document, open::open_stop, state::Document},
        services::Services,
        state::State,
    },
    base::{Language, Problem, files, text},
    exhibit::Edit,
    teaching::lesson::{
        Lesson, PLAN_FILE,
        editor_draft::{Draft, DraftSection},
        import_and_pack,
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
    let mut draft = draft_in_folder(folder, state.preferences.language)?;
    if !draft.stops.is_empty() {
        return Err(Problem::new(text!("problem-course-exists")).in_file(folder));
    }
    match template {
        CourseTemplate::Copy(lesson, stop) => open_in_editor(state, services, lesson.copy_to(&draft.folder)?, stop)?,
        CourseTemplate::TitlePage => {
            let title = folder.file_name().unwrap_or_default().to_string_lossy();
            draft.stops.push(draft.new_stop(&toml! { page = true }, &title, ""));
            open_in_editor(state, services, save_draft(&draft)?, 0)?;
            state.open_dialog(Dialog::Outline(OutlineDialog::default()));
        }
    }
    Ok(())
}

/// Adds the document as the last stop of the course in `folder`. The course is started if there is none.
pub fn add_stop_to_course(state: &mut State, services: &mut Services, folder: &Path) -> Result<(), Problem> {
    let mut draft = draft_in_folder(folder, state.preferences.language)?;
    let section = document_as_stop(&state.document, &draft, state.preferences.language)?;
    draft.stops.push(section);
    let lesson = save_draft(&draft)?;
    let new_stop = draft.stops.len() - 1;
    if let Some(editor) = &mut state.course_editor
        && editor.draft.folder == draft.folder
    {
        editor.replace_draft(draft, new_stop.saturating_sub(1), None);
    }

    // A lecture is not interrupted to show the new stop.
    if !state.preferences.presenting {
        open_in_editor(state, services, lesson, new_stop)?;
    } else if let Some((open, stop)) = state.document.lesson().cloned()
        && open.folder == lesson.folder
    {
        state.document.update_lesson((Arc::new(lesson), stop));
    } else {
        state.preferences.course = lesson.folder;
    }
    state.show_info(text!("new-stop.added", stop = new_stop + 1, folder = folder.display().to_string()));
    Ok(())
}

/// Makes a stop for `draft` from the document, and copies the files that it needs into the course's folder.
fn document_as_stop(document: &Document, draft: &Draft, language: Language) -> Result<DraftSection, Problem> {
    let setup = import_and_pack::import_setup_files(&draft.folder, &document.setup_with_cursor())?;
    let Some((lesson, stop)) = document.lesson() else {
        let keys = [("setup".to_owned(), draft.stop_setup(&setup)?)].into_iter().collect();
        let title = text!("new-stop").localize(draft.language_for(language));
        return Ok(draft.new_stop(&keys, &title, ""));
    };
    if lesson.folder.as_ref() != Some(&draft.folder) {
        for image in lesson.images(*stop) {
            import_and_pack::import_file(&draft.folder, &image, &[])?;
        }
    }
    draft.copy_stop(lesson, *stop, &setup)
}

/// The draft of the course in `folder`, or an empty draft if that would overwrite no file there.
fn draft_in_folder(folder: &Path, language: Language) -> Result<Draft, Problem> {
    let folder = files::absolute(folder);
    if files::version(&folder.join(PLAN_FILE)).is_some() {
        return Draft::from_lesson(&Lesson::open(&folder)?);
    }
    let draft = Draft::new(&folder, &folder.file_name().unwrap_or_default().to_string_lossy(), language);
    match draft.files().iter().map(|(name, _)| folder.join(name)).find(|path| files::version(path).is_some()) {
        Some(existing) => Err(Problem::new(text!("problem-course-exists")).in_file(&existing)),
        None => Ok(draft),
    }
}

/// Opens a stop of a course that has just been saved, with the editor beside it.
fn open_in_editor(state: &mut State, services: &mut Services, lesson: Lesson, stop: usize) -> Result<(), Problem> {
    let lesson = Arc::new(lesson);
    state.preferences.course.clone_from(&lesson.folder);
    open_stop(state, services, Arc::clone(&lesson), stop)?;
    editor_for(state, &lesson)?.is_shown = true;
    edit_document(state, vec![Edit::set("view.explore", false)])
}

/// The editor of the open course `lesson`. It is started if this is the first time that it is needed.
pub(super) fn editor_for<'a>(state: &'a mut State, lesson: &Lesson) -> Result<&'a mut CourseEditor, Problem> {
    let editor = match state.course_editor.take() {
        Some(editor) => editor,
        None => CourseEditor::new(Draft::from_lesson(lesson)?),
    };
    Ok(state.course_editor.insert(editor))
}
