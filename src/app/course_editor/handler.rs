//! Carries out the course editor's actions. Each change is written to the course's files at once.

use super::{
    action::{CourseEdit, CourseEditorAction, CourseTemplate, HandOutForm},
    change_course::{edit_course, step_history},
    create_course::{add_stop_to_course, open_in_editor},
    edit_draft::import_image,
    saving::{
        courses_with_unsaved_edits, discard_unsaved_edits, editor_for, reload_lesson, retry_courses, show_edited_course,
    },
    state::{OutlineDialog, markdown_field_id},
    unkept_scenes::{ask_about_scenes, ask_before_presenting},
};
use crate::{
    app::{
        dialog::Dialog,
        document::{edit::edit_document, state::LessonStop},
        files::{
            ask_for_path::ask_for_path,
            purpose::{FilePurpose, OutputFile},
        },
        services::Services,
        sharing::{action::SharingAction, handler::handle_sharing_action, state::ShareSubject},
        state::State,
        undo_history::HistoryDirection,
    },
    base::{
        Problem,
        files::{self, PackedCourse},
        text,
    },
    exhibit::Edit,
    teaching::lesson::{
        Lesson, PLAN_FILE, PackNotes,
        editor_draft::{TypedText, repair_course},
        import_and_pack::pack_folder,
    },
};
use egui::{
    TextEdit,
    text::{CCursor, CCursorRange},
};
use std::{path::Path, sync::Arc};

pub fn handle_course_editor_action(
    state: &mut State,
    services: &mut Services,
    action: CourseEditorAction,
) -> Result<(), Problem> {
    show_edited_course(state, services)?;
    let writable = state.document.lesson().filter(|(lesson, _)| lesson.writable_folder().is_some()).cloned();
    match (action, writable) {
        (CourseEditorAction::AddDocumentAsStop, _) => add_document_as_stop(state, services),
        (CourseEditorAction::HandOut, _) => ask_and_hand_out(state, services, HandOutForm::File(PackNotes::Omit)),
        (CourseEditorAction::HandOutWithNotes, _) => {
            ask_and_hand_out(state, services, HandOutForm::File(PackNotes::Include))
        }
        (CourseEditorAction::HandOutAsLink, _) => ask_and_hand_out(state, services, HandOutForm::Link),
        (CourseEditorAction::AskBeforePresenting, _) => {
            ask_before_presenting(state);
            Ok(())
        }
        (CourseEditorAction::Repair(folder), _) => repair(state, services, &folder),
        (CourseEditorAction::SaveAsItIs(folder), _) => save_as_it_is(state, services, &folder),
        (CourseEditorAction::DiscardUnsavedEdits(folder), _) => discard_unsaved_edits(state, services, &folder),
        (CourseEditorAction::HideEditor | CourseEditorAction::KeepScenesAndGoOn { .. }, None) => Ok(()),
        (_, None) => offer_writable_copy(state, services),
        (CourseEditorAction::ShowEditor, Some((lesson, _))) => {
            editor_for(state, &lesson)?.is_shown = true;
            edit_document(state, vec![Edit::set("view.explore", false)])
        }
        (CourseEditorAction::HideEditor, Some((lesson, _))) => {
            editor_for(state, &lesson)?.is_shown = false;
            edit_document(state, vec![Edit::set("view.explore", false)])
        }
        (CourseEditorAction::ShowOutline, Some((lesson, _))) => {
            editor_for(state, &lesson)?;
            state.open_dialog(Dialog::Outline(OutlineDialog::default()));
            Ok(())
        }
        (CourseEditorAction::KeepScenesAndGoOn { stops, hand_out: form }, Some(open)) => {
            state.close_dialog();
            if !stops.is_empty() {
                edit_course(state, services, open, CourseEdit::KeepChangedScenes(stops))?;
            }
            form.map_or(Ok(()), |form| hand_out(state, services, form))
        }
        (CourseEditorAction::Undo, Some(open)) => step_history(state, services, open, HistoryDirection::Undo),
        (CourseEditorAction::Redo, Some(open)) => step_history(state, services, open, HistoryDirection::Redo),
        (CourseEditorAction::Edit(edit), Some(open)) => edit_course(state, services, open, edit),
        (CourseEditorAction::InsertText(snippet), Some(open)) => insert_text(state, services, open, &snippet),
        (CourseEditorAction::InsertImage(path), Some(open)) => {
            let image = import_image(editor_for(state, &open.0)?.course.folder(), &path)?;
            insert_text(state, services, open, &format!("\n\n{image}\n\n"))
        }
    }
}

/// A course that cannot be edited in place is copied whole. Any other document becomes a stop of the user's own course.
fn offer_writable_copy(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    match state.document.lesson().cloned() {
        Some((lesson, stop)) if lesson.is_standalone() => {
            ask_for_path(state, services, FilePurpose::NewCourse(CourseTemplate::Copy(lesson, stop)));
            Ok(())
        }
        _ => add_document_as_stop(state, services),
    }
}

fn add_document_as_stop(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let open_course = state.document.lesson().and_then(|(lesson, _)| lesson.writable_folder());
    let last_course =
        state.preferences.course.as_deref().filter(|folder| files::version(&folder.join(PLAN_FILE)).is_some());
    match open_course.or(last_course).map(Path::to_owned) {
        Some(folder) => add_stop_to_course(state, services, &folder)?,
        None => ask_for_path(state, services, FilePurpose::AddStop),
    }
    Ok(())
}

fn ask_and_hand_out(state: &mut State, services: &mut Services, form: HandOutForm) -> Result<(), Problem> {
    reload_lesson(state, services)?;
    if ask_about_scenes(state, Some(form)) { Ok(()) } else { hand_out(state, services, form) }
}

fn hand_out(state: &mut State, services: &mut Services, form: HandOutForm) -> Result<(), Problem> {
    let Some((lesson, _)) = state.document.lesson().cloned() else { return Ok(()) };
    match form {
        HandOutForm::Link => {
            handle_sharing_action(state, services, SharingAction::Share(ShareSubject::Course));
            Ok(())
        }
        HandOutForm::File(notes) => {
            let title = &lesson.prose(state.preferences.language).title;
            save_as_one_file(state, services, title, &lesson.pack(0..lesson.stops().len(), notes)?)
        }
    }
}

fn save_as_one_file(state: &mut State, services: &Services, title: &str, course: &PackedCourse) -> Result<(), Problem> {
    let file = OutputFile::from_bytes(title, files::COURSE_EXTENSION, course.to_text()?.into_bytes());
    ask_for_path(state, services, FilePurpose::Write(file));
    Ok(())
}

fn save_as_it_is(state: &mut State, services: &Services, folder: &Path) -> Result<(), Problem> {
    let mut packed = pack_folder(folder)?;
    if let Some(course) = courses_with_unsaved_edits(state).find(|course| course.folder() == folder) {
        packed.0.extend(course.draft().pack().0);
    }
    save_as_one_file(state, services, &folder.file_stem().unwrap_or_default().to_string_lossy(), &packed)
}

fn repair(state: &mut State, services: &mut Services, folder: &Path) -> Result<(), Problem> {
    let originals = repair_course(folder)?;
    retry_courses(state, services);
    if state.document.lesson().is_some_and(|(lesson, _)| lesson.folder.as_deref() == Some(folder)) {
        state.close_dialog();
        reload_lesson(state, services)?;
    } else {
        open_in_editor(state, services, Arc::new(Lesson::open(folder)?), 0)?;
    }
    if let Some(originals) = originals {
        state.show_info(text!("damaged.repaired", folder = files::plain_path(&originals).display().to_string()));
    }
    Ok(())
}

/// Inserts `snippet` at the caret of the Markdown field, and leaves the caret after it.
fn insert_text(
    state: &mut State,
    services: &mut Services,
    (lesson, stop): LessonStop,
    snippet: &str,
) -> Result<(), Problem> {
    let language = state.preferences.language;
    let TypedText { title, mut markdown, .. } = editor_for(state, &lesson)?.text(language);
    let context = &services.context;
    let mut field = TextEdit::load_state(context, markdown_field_id()).unwrap_or_default();
    let caret = field.cursor.char_range().map_or(usize::MAX, |range| range.primary.index.into());
    let caret = caret.min(markdown.chars().count());
    let byte_offset = markdown.char_indices().nth(caret).map_or(markdown.len(), |(offset, _)| offset);
    markdown.insert_str(byte_offset, snippet);

    field.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(caret + snippet.chars().count()))));
    field.store(context, markdown_field_id());
    context.memory_mut(|memory| memory.request_focus(markdown_field_id()));
    edit_course(state, services, (lesson, stop), CourseEdit::SetText { title, markdown })
}
