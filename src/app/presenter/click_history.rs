//! Records what the audience sees, so that the clicker can return to it after a click or a detour.

use super::state::ClickRecord;
use crate::{app::state::State, teaching::lesson::Lesson};
use std::sync::Arc;

/// A record of the screen as it now is, or `None` outside a lesson.
pub(super) fn current_click_record(state: &State) -> Option<ClickRecord> {
    let document = &state.document;
    Some(ClickRecord {
        stop: document.lesson()?.clone(),
        setup: Arc::clone(document.setup()),
        cursor: document.cursor().clone(),
        is_unsaved: document.is_unsaved(),
        beats_played: state.per_document.beats.played,
        is_exercise_shown: state.exercise_on_screen().is_some(),
    })
}

/// Clears the history before a stop of `next_lesson`, or some other document, is opened by hand. If that leaves a
/// course in mid-lecture it is a detour, and the history is set aside so that the clicker can lead back.
pub fn leave_click_history(state: &mut State, next_lesson: Option<&Lesson>) {
    let is_in_next_lesson = |record: &ClickRecord| {
        let (lesson, _) = &record.stop;
        next_lesson.is_some_and(|next| next.address(0) == lesson.address(0))
    };
    let present = current_click_record(state);
    let presenter = &mut state.presenter;
    let mut history = std::mem::take(&mut presenter.history);
    let ends_detour = presenter.history_before_detour.last().is_some_and(is_in_next_lesson);
    if !state.preferences.presenting || ends_detour {
        presenter.history_before_detour.clear();
    } else if presenter.history_before_detour.is_empty()
        && let Some(present) = present
        && present.stop.0.is_standalone()
        && !is_in_next_lesson(&present)
    {
        history.push(present);
        presenter.history_before_detour = history;
    }
}
