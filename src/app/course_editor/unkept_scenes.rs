//! Finds the stops whose scenes their author has changed and not kept.
//!
//! Such a change is among the author's own progress, so only they see it. Nothing is kept without their word, since
//! they may only have been trying a stop's controls.

use super::{
    action::HandOutForm,
    state::{Typing, UnkeptScenesDialog},
};
use crate::{
    app::{dialog::Dialog, state::State},
    base::text,
    engine::{setup::Setup, timeline::Anchor},
    teaching::{lesson::Lesson, progress::Progress},
};

/// Whether the step at `cursor` is one that the less specific `authored` anchor names.
fn is_named_by(cursor: &Anchor, authored: &Anchor) -> bool {
    if authored.is_end() {
        return cursor.is_end();
    }
    let places = [(authored.row, cursor.row), (authored.column, cursor.column), (authored.item, cursor.item)];
    places.iter().all(|(wanted, found)| wanted.is_none() || wanted == found)
        && (authored.polygon.is_none() || authored.polygon == cursor.polygon)
        && (authored.line.is_none() || authored.line == cursor.line || *authored == Anchor::start())
}

/// Whether keeping `scene` would change how the stop opens.
fn differs_from_stop(lesson: &Lesson, stop: usize, scene: &Setup) -> bool {
    let (Ok(kept), Ok(authored)) = (lesson.state_as_authored(stop, scene), lesson.setup(stop)) else { return false };
    let is_same_step = is_named_by(&kept.cursor, &authored.cursor);
    !lesson.stops()[stop].page && (!is_same_step || Setup { cursor: authored.cursor.clone(), ..kept } != authored)
}

/// The scene that a stop was left with, if that is not the one that it has in the course.
fn scene_as_left(progress: &Progress, lesson: &Lesson, stop: usize) -> Option<Setup> {
    let scene = progress.record(lesson, stop)?.saved_setup(&lesson.setup(stop).ok()?).ok()?;
    differs_from_stop(lesson, stop, &scene).then_some(scene)
}

/// The changed scene of a stop of the open course, if it has one.
pub(super) fn unkept_scene(state: &State, stop: usize) -> Option<Setup> {
    let (lesson, open_stop) = state.document.lesson()?;
    let shown = state.document.setup_with_cursor();
    if stop == *open_stop && state.is_stop_changed() && differs_from_stop(lesson, stop, &shown) {
        return Some(shown);
    }
    scene_as_left(&state.progress, lesson, stop)
}

/// Opens the dialog that asks about the changed scenes. Returns `false` if there are none.
pub(super) fn ask_about_scenes(state: &mut State, hand_out: Option<HandOutForm>) -> bool {
    let own_course = state.document.lesson().filter(|(lesson, _)| lesson.writable_folder().is_some());
    let all_stops = 0..own_course.map_or(0, |(lesson, _)| lesson.stops().len());
    let stops: Vec<_> =
        all_stops.filter(|&stop| unkept_scene(state, stop).is_some()).map(|stop| (stop, true)).collect();
    if stops.is_empty() {
        return false;
    }
    let parent = state.per_document.dialog.take().map(Box::new);
    state.open_dialog(Dialog::UnkeptScenes(UnkeptScenesDialog { stops, hand_out }, parent));
    true
}

/// Only a lecturer who has been writing the course is asked. What is merely rehearsed is not meant for the audience.
pub fn ask_before_presenting(state: &mut State) {
    if state.course_editor.is_some() {
        ask_about_scenes(state, None);
    }
}

/// Tells the editor that another document has been opened, and the author if they have left a changed scene behind.
/// Outside the course the editor closes, and any edits that could not be written go on waiting.
pub fn leave_edited_stop(state: &mut State) {
    let Some(editor) = &mut state.course_editor else { return };
    let new_stop = state.document.lesson().filter(|_| editor.is_editing(&state.document)).map(|(_, stop)| *stop);
    let left = editor.stop;
    if new_stop == Some(left) {
        return;
    }
    let is_writing = editor.is_shown && !state.preferences.presenting;
    let has_left_scene = is_writing && scene_as_left(&state.progress, editor.course.lesson(), left).is_some();
    editor.typing = Typing::default();
    if let Some(stop) = new_stop {
        editor.stop = stop;
    } else if let Some(editor) = state.course_editor.take()
        && editor.course.has_unsaved_edits()
    {
        state.unsaved_courses.push(editor.course);
    }
    if has_left_scene {
        state.show_info(text!("unkept.left", stop = left + 1));
    }
}
