//! Writes what the student does at the open stop into their progress. Nothing is recorded while presenting.

use crate::{app::state::State, teaching::progress::StopRecord};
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
    if let Some(record) = stop_record(state) {
        record.save_changes(&changed, &authored);
    }
}
