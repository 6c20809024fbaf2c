//! Carries out the window's actions.

use super::action::WindowAction;
use crate::{
    app::{
        course_editor::{
            action::CourseEditorAction, handler::handle_course_editor_action, unkept_scenes::ask_before_presenting,
        },
        dialog::Dialog,
        document::handler::step_document_history,
        exercise::handler::translate_sheet,
        playback::handler::halt_rendering,
        scene_editor::state::Selection,
        services::Services,
        state::State,
        undo_history::HistoryDirection,
    },
    base::Problem,
};

pub fn handle_window_action(state: &mut State, services: &mut Services, action: WindowAction) -> Result<(), Problem> {
    let is_editing_course =
        state.visible_course_editor().is_some() || matches!(state.dialog(), Some(Dialog::Outline(_)));
    match action {
        WindowAction::Undo if is_editing_course => {
            handle_course_editor_action(state, services, CourseEditorAction::Undo)?
        }
        WindowAction::Redo if is_editing_course => {
            handle_course_editor_action(state, services, CourseEditorAction::Redo)?
        }
        WindowAction::Undo => step_document_history(state, services, HistoryDirection::Undo),
        WindowAction::Redo => step_document_history(state, services, HistoryDirection::Redo),
        WindowAction::Escape => escape(state, services),
        WindowAction::OpenDialog(dialog) => state.open_dialog(dialog),
        WindowAction::CloseDialog => state.close_dialog(),
        WindowAction::DismissNotice => state.dismiss_notice(),
        WindowAction::CancelTasks => services.cancel_tasks(),
        WindowAction::SetPreferences(preferences) => {
            let starts_presenting = preferences.presenting && !state.preferences.presenting;
            state.preferences = *preferences;
            if starts_presenting {
                ask_before_presenting(state);
            }
            translate_sheet(state, services);
        }
        WindowAction::SelectPhoneTab(tab) => state.per_document.phone_tab = tab,
    }
    Ok(())
}

/// Backs out of one thing. With nothing to back out of, it stops the work that is going on.
fn escape(state: &mut State, services: &mut Services) {
    if state.dialog().is_some() {
        state.close_dialog();
    } else if state.presenter.has_overlay() {
        state.presenter.close_top_overlay();
    } else if state.per_document.scene_editor.drawn_vertices().is_some() {
        state.per_document.scene_editor.cancel_drawing();
    } else if state.per_document.notice.is_some() {
        state.dismiss_notice();
    } else {
        let was_holding_object = state.per_document.scene_editor.selection() == Selection::Held;
        state.per_document.scene_editor.deselect();
        if was_holding_object {
            return;
        }
        if state.preferences.presenting {
            state.preferences.presenting = false;
        } else {
            stop_work(state, services);
        }
    }
}

fn stop_work(state: &mut State, services: &mut Services) {
    // An exercise would be left without its sheet if the task that makes it were cancelled.
    if state.exercise_on_screen().is_none() {
        services.cancel_tasks();
    }
    if !state.snapshot.settled {
        halt_rendering(state, services);
    }
}
