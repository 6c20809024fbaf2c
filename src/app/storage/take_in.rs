//! Brings what other windows have stored into this window's state.

use super::status::SaveTarget;
use crate::{
    app::{exercise::handler::follow_saved_attempt, services::Services, state::State},
    base::Problem,
};
use std::sync::Arc;

/// Takes in whatever the last save has read, and records how it ended.
///
/// This is done before a frame is drawn, and not between its actions. A text field's action holds its whole text, and
/// would undo a change that arrived after the field was drawn.
pub fn take_in_changes(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    services.autosave(state);
    let Some(autosave) = &mut services.autosave else { return Ok(()) };
    let earlier_progress = Arc::clone(&state.progress);
    let result = autosave.receive(state);
    state.saving.report(SaveTarget::Store, result.clone());
    if state.progress != earlier_progress {
        follow_saved_attempt(state, &earlier_progress);
    }
    result
}

/// Saves and takes in changes at once, without leaving it to another thread.
pub fn save_now(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    if let Some(autosave) = &mut services.autosave {
        autosave.submit(state);
        autosave.saver().save();
    }
    take_in_changes(state, services)
}
