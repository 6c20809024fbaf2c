//! Writes what the student does at the open stop into their progress. Nothing is recorded while presenting.

use crate::{
    app::state::State,
    teaching::progress::{StopChanges, StopRecord},
};
use std::sync::Arc;

/// Marks the open stop as visited, and returns its record.
pub(super) fn stop_record(state: &mut State) -> Option<&mut StopRecord> {
    if state.preferences.presenting {
        return None;
    }
    let (lesson, stop) = state.document.lesson()?;
    Some(Arc::make_mut(&mut state.progress).visit(lesson, *stop))
}

pub fn record_stop_visit(state: &mut State) {
    stop_record(state);
    let record = state.document.lesson().and_then(|(lesson, stop)| state.progress.record(lesson, *stop));
    let StopRecord { changes, typed, .. } = record.cloned().unwrap_or_default();
    state.per_document.lesson.known_changes = changes;
    state.per_document.lesson.typed = typed;
}

/// Sets the text in the field for a numeric answer, and records it.
pub(super) fn set_typed_answer(state: &mut State, typed: String) {
    if let Some(record) = stop_record(state) {
        record.typed.clone_from(&typed);
    }
    state.per_document.lesson.typed = typed;
}

/// Records the student's changes to the open stop, if there are new ones.
pub fn record_stop_changes(state: &mut State) {
    let stop_state = &mut state.per_document.lesson;
    if state.preferences.presenting {
        stop_state.is_touched = false;
    }
    if state.document.is_copy_of_stop() {
        return;
    }
    let present = Some((Arc::clone(state.document.setup()), state.document.cursor().clone()));
    if !stop_state.is_touched || stop_state.recorded == present {
        return;
    }
    stop_state.recorded = present;

    let Some((lesson, stop)) = state.document.lesson() else { return };
    let authored = lesson.setup(*stop).unwrap_or_default();
    let changed = lesson.in_conventions(*stop, state.document.setup_with_cursor(), authored.conventions);
    let known = state.per_document.lesson.known_changes.clone();
    let Some(record) = stop_record(state) else { return };
    let saved = record.changes.clone();
    record.save_changes(&changed, &authored);
    let ours = record.changes.clone();
    // What another window has changed at this stop stays, provided that it fits with our changes.
    let merged = StopChanges::merged(&known, &ours, &saved);
    if merged != ours && merged.applied_to(&authored).is_ok() {
        record.changes = merged;
    }
    state.per_document.lesson.known_changes = ours;
}
