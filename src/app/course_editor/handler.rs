//! Carries out the course editor's actions. Each change is written to the course's files at once.

use super::{
    action::{CourseEdit, CourseEditorAction, CourseTemplate},
    create_course::{add_stop_to_course, editor_for},
    edit_draft::{apply_course_edit, import_image, save_draft},
    state::{Keystroke, OutlineDialog, markdown_field_id},
};
use crate::{
    app::{
        dialog::Dialog,
        document::{edit::edit_document, open::open_stop, state::LessonStop},
        files::{
            ask_for_path::ask_for_path,
            purpose::{FilePurpose, OutputFile},
        },
        lesson::state::StopState,
        services::Services,
        state::State,
        undo_history::HistoryDirection,
    },
    base::{Problem, files},
    exhibit::Edit,
    teaching::lesson::{Lesson, PLAN_FILE, PackNotes},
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
    let writable = state.document.lesson().filter(|(lesson, _)| lesson.writable_folder().is_some()).cloned();
    match (action, writable) {
        (CourseEditorAction::AddDocumentAsStop, _) => add_document_as_stop(state, services),
        (CourseEditorAction::HandOut, _) => hand_out(state, services, PackNotes::Omit),
        (CourseEditorAction::HandOutWithNotes, _) => hand_out(state, services, PackNotes::Include),
        (CourseEditorAction::HideEditor, None) => Ok(()),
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
        (CourseEditorAction::Undo, Some(open)) => step_history(state, services, open, HistoryDirection::Undo),
        (CourseEditorAction::Redo, Some(open)) => step_history(state, services, open, HistoryDirection::Redo),
        (CourseEditorAction::Edit(edit), Some(open)) => edit_course(state, services, open, edit),
        (CourseEditorAction::InsertText(snippet), Some(open)) => insert_text(state, services, open, &snippet),
        (CourseEditorAction::InsertImage(path), Some(open)) => {
            let image = import_image(&editor_for(state, &open.0)?.draft.folder, &path)?;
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

fn hand_out(state: &mut State, services: &mut Services, notes: PackNotes) -> Result<(), Problem> {
    let Some((lesson, _)) = state.document.lesson() else { return Ok(()) };
    let packed = lesson.pack(0..lesson.stops().len(), notes)?.to_text()?;
    let title = &lesson.prose(state.preferences.language).title;
    let file = OutputFile::from_bytes(title, files::COURSE_EXTENSION, packed.into_bytes());
    ask_for_path(state, services, FilePurpose::Write(file));
    Ok(())
}

fn edit_course(
    state: &mut State,
    services: &mut Services,
    (lesson, stop): LessonStop,
    edit: CourseEdit,
) -> Result<(), Problem> {
    let mut draft = editor_for(state, &lesson)?.draft.clone();
    let may_set_language = matches!(edit, CourseEdit::SetLessonKey(..));
    let Some(outcome) = apply_course_edit(&mut draft, edit, (&lesson, stop), state)? else { return Ok(()) };
    let edited = save_draft(&draft)?;
    if may_set_language && let Some(language) = edited.language() {
        state.preferences.language = language;
    }
    state.preferences.course = Some(draft.folder.clone());

    let editor = editor_for(state, &lesson)?;
    let keystroke = outcome.typed_in.map(|field| Keystroke { field, stop, time: services.time() });
    editor.replace_draft(draft, stop, keystroke);
    editor.problem = outcome.problem;
    state.dismiss_notice();
    if let Some(stop) = outcome.reopen_stop {
        return reopen_course(state, services, edited, stop);
    }
    state.document.update_lesson((Arc::new(edited), stop));
    state.per_document.lesson.text_mut().invalidate_text();
    services.watch_files(state);
    Ok(())
}

fn step_history(
    state: &mut State,
    services: &mut Services,
    (lesson, stop): LessonStop,
    direction: HistoryDirection,
) -> Result<(), Problem> {
    let editor = editor_for(state, &lesson)?;
    let Some(&(ref draft, restored_stop)) = editor.history.peek(direction) else { return Ok(()) };
    let restored = save_draft(draft)?;
    editor.step_history(direction, stop);
    editor.problem = None;
    state.dismiss_notice();
    reopen_course(state, services, restored, restored_stop)
}

/// Opens a stop afresh, in a course whose stops may have been rearranged.
fn reopen_course(state: &mut State, services: &mut Services, lesson: Lesson, stop: usize) -> Result<(), Problem> {
    let lesson = Arc::new(lesson);
    // Progress is recorded by the stop's number, which may now belong to another stop.
    for index in 0..lesson.stops().len() {
        if state.progress.record(&lesson, index).is_some() {
            Arc::make_mut(&mut state.progress).visit(&lesson, index).discard_changes();
        }
    }
    // For the same reason, the changes to the open stop must not be recorded as it is left.
    state.per_document.lesson = StopState::default();
    let stop = stop.min(lesson.stops().len() - 1);
    state.keeping_dialog(|state| open_stop(state, services, lesson, stop))
}

/// Inserts `snippet` at the caret of the Markdown field, and leaves the caret after it.
fn insert_text(
    state: &mut State,
    services: &mut Services,
    (lesson, stop): LessonStop,
    snippet: &str,
) -> Result<(), Problem> {
    let language = state.preferences.language;
    let (title, mut markdown) = editor_for(state, &lesson)?.title_and_markdown(&lesson, stop, language);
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
