//! Carries out the storage actions, retries failed saves, and keeps the window open while work is not saved.

use super::{
    action::StorageAction,
    status::UnsavedWorkDialog,
    take_in::{save_now, take_in_changes},
};
use crate::app::{
    course_editor::saving::retry_courses, dialog::Dialog, lesson::record_progress::record_stop_changes,
    services::Services, state::State,
};
use egui::{Event, ViewportCommand};

const RETRY_SECONDS: f64 = 2.0;

pub fn handle_storage_action(state: &mut State, services: &mut Services, action: StorageAction) {
    match action {
        StorageAction::Refresh => services.save_soon(),
        StorageAction::Report(target, result) => state.saving.report(target, result),
        StorageAction::Retry => retry_saving(state, services),
        StorageAction::CloseWindow => {
            state.saving.may_close_unsaved = true;
            services.context.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

/// Brings the window up to date with the store before a frame is drawn, and retries what has failed from time to time.
pub fn keep_up_with_store(state: &mut State, services: &mut Services) {
    // The first key that is pressed after a switch of windows must already meet the other window's work.
    let has_gained_focus = services.context.input(|input| input.events.contains(&Event::WindowFocused(true)));
    // A failure is shown by the warning.
    drop(if has_gained_focus { save_now(state, services) } else { take_in_changes(state, services) });

    let now = services.time();
    if state.saving.retry_at.take_if(|due| *due <= now).is_some() && state.saving.has_failures() {
        retry_saving(state, services);
    }
    if state.saving.has_failures() {
        let due = *state.saving.retry_at.get_or_insert(now + RETRY_SECONDS);
        services.context.request_repaint_after_secs((due - now) as f32);
    }
    let is_typing_in_dialog = state.dialog().is_some_and(Dialog::holds_typed_text);
    services.host.set_has_unsaved_work(state.saving.has_failures() || is_typing_in_dialog);
}

/// Tries again to save whatever is waiting. Each place reports to the status how that ends.
pub fn retry_saving(state: &mut State, services: &mut Services) {
    retry_courses(state, services);
    services.autosave(state);
    services.save_soon();
    services.host.retry_saving();
}

/// If the window has been asked to close, saves everything. If that fails, the window stays open and the user is asked.
pub fn save_before_closing(state: &mut State, services: &mut Services) {
    if !services.context.input(|input| input.viewport().close_requested()) || state.saving.may_close_unsaved {
        return;
    }
    record_stop_changes(state);
    retry_saving(state, services);
    if save_now(state, services).is_ok() && !state.saving.has_failures() {
        return;
    }
    services.context.send_viewport_cmd(ViewportCommand::CancelClose);
    services.context.send_viewport_cmd(ViewportCommand::Minimized(false));
    if matches!(state.dialog(), Some(Dialog::UnsavedWork(..))) {
        state.close_dialog();
    }
    let covered = state.per_document.dialog.take().map(Box::new);
    state.open_dialog(Dialog::UnsavedWork(UnsavedWorkDialog::Closing, covered));
}
