//! Makes one change to the open course: an edit, an undo or a redo. The change is shown, and then saved.

use super::{
    action::CourseEdit,
    edit_draft::apply_course_edit,
    saving::{editor_for, save_open_course},
    state::{Keystroke, Typing},
};
use crate::{
    app::{
        document::{open::open_stop, revise::show_revised_stop, state::LessonStop},
        lesson::{record_progress::record_stop_changes, state::StopState},
        services::Services,
        state::State,
        undo_history::HistoryDirection,
    },
    base::Problem,
    engine::setup::Setup,
    teaching::{
        lesson::{Lesson, editor_draft::Draft},
        progress::Progress,
    },
};
use std::sync::Arc;

pub fn edit_course(
    state: &mut State,
    services: &mut Services,
    (lesson, stop): LessonStop,
    edit: CourseEdit,
) -> Result<(), Problem> {
    let editor = editor_for(state, &lesson)?;
    let mut draft = editor.draft().clone();
    let mut typing = std::mem::take(&mut editor.typing);
    let may_set_language = matches!(edit, CourseEdit::SetLessonKey(..));
    let outcome = apply_course_edit(&mut draft, edit, (&lesson, stop), state, &mut typing);
    let editor = editor_for(state, &lesson)?;
    editor.typing = typing;
    let Some(outcome) = outcome? else { return Ok(()) };

    let keystroke = outcome.typed_in.map(|field| Keystroke { field, stop, time: services.time() });
    editor.replace_draft(draft, keystroke)?;
    if may_set_language && let Some(language) = editor.course.lesson().language() {
        state.preferences.language = language;
    }
    state.preferences.course.clone_from(&lesson.folder);
    show_and_save(state, services, (lesson, stop), outcome.reopen_stop)
}

pub fn step_history(
    state: &mut State,
    services: &mut Services,
    open: LessonStop,
    direction: HistoryDirection,
) -> Result<(), Problem> {
    match editor_for(state, &open.0)?.step_history(direction)? {
        Some(stop) => show_and_save(state, services, open, Some(stop)),
        None => Ok(()),
    }
}

fn show_and_save(
    state: &mut State,
    services: &mut Services,
    (earlier, stop): LessonStop,
    reopen_stop: Option<usize>,
) -> Result<(), Problem> {
    let lesson = Arc::clone(editor_for(state, &earlier)?.course.lesson());
    state.dismiss_notice();
    let shown = match reopen_stop {
        Some(stop) => reopen_course(state, services, &earlier, lesson, stop),
        None => show_revised_stop(state, services, (lesson, stop)),
    };
    save_open_course(state, services)?;
    services.watch_files(state);
    shown
}

/// Opens a stop afresh, in a course whose stops may have been rearranged.
fn reopen_course(
    state: &mut State,
    services: &mut Services,
    earlier: &Lesson,
    lesson: Arc<Lesson>,
    stop: usize,
) -> Result<(), Problem> {
    record_stop_changes(state);
    move_progress(Arc::make_mut(&mut state.progress), earlier, &lesson)?;
    // The open stop may have another number by now, so its changes must not be recorded again as it is left.
    state.per_document.lesson = StopState::default();
    let stop = stop.min(lesson.stops().len() - 1);
    let editor = editor_for(state, &lesson)?;
    editor.stop = stop;
    editor.typing = Typing::default();
    state.keeping_dialog(|state| open_stop(state, services, lesson, stop))
}

/// Progress is recorded by a stop's number, so a scene that has been changed and not kept must move with its stop.
/// A stop that has been given another scene opens with that.
fn move_progress(progress: &mut Progress, earlier: &Lesson, lesson: &Lesson) -> Result<(), Problem> {
    let origins = Draft::from_lesson(lesson)?.origins_in(&Draft::from_lesson(earlier)?);
    let before = progress.clone();
    for (stop, origin) in origins.into_iter().enumerate() {
        let authored = lesson.setup(stop)?;
        let has_same_scene = |&origin: &usize| {
            earlier.setup(origin).is_ok_and(|old| Setup { lesson: authored.lesson.clone(), ..old } == authored)
        };
        let changes_at = |stop| before.record(earlier, stop).map(|record| record.changes.clone()).unwrap_or_default();
        let changes = origin.filter(has_same_scene).map(changes_at).unwrap_or_default();
        if changes != changes_at(stop) {
            progress.visit(lesson, stop).changes = changes;
        }
    }
    Ok(())
}
