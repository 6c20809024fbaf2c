//! Carries out the document's actions, and undo and redo.

use super::{
    action::DocumentAction,
    edit::edit_document,
    open::{enter_document, open_setup},
    recent_document::RecentsDialog,
    thumbnail::DocumentThumbnail,
};
use crate::{
    app::{
        dialog::Dialog,
        exercise::handler::restart_exercise_in_conventions,
        explore::state::ExploreSection,
        services::Services,
        state::State,
        storage::{recents, take_in::save_now},
        undo_history::HistoryDirection,
    },
    base::{Conventions, Problem},
    engine::{session::CursorMove, setup::Setup},
};

const NEW_SCENE: &str = include_str!("../../../assets/new-scene.toml");

pub fn handle_document_action(
    state: &mut State,
    services: &mut Services,
    action: DocumentAction,
) -> Result<(), Problem> {
    match action {
        DocumentAction::Edit(edits) => {
            // A beat's animation would overwrite the edit in the next frame.
            state.per_document.beats.stop_animation();
            edit_document(state, edits)?;
        }
        DocumentAction::NewScene => {
            let setup = Setup { conventions: state.preferences.conventions, ..Setup::parse(NEW_SCENE)? };
            open_setup(state, services, setup);
            state.explore.select(ExploreSection::Objects);
        }
        DocumentAction::ShowRecents => show_recents(state, services),
        DocumentAction::DeleteRecent(name) => delete_recent(state, services, &name)?,
        DocumentAction::OpenRecent(recent) => {
            open_setup(state, services, Setup::parse(&recent.setup)?);
            state.document.set_file(recent.file.clone());
            state.document.set_unsaved(recent.unsaved);
            state.per_document.thumbnail = DocumentThumbnail::new(recent.thumbnail.clone());
            services.watch_files(state);
        }
        DocumentAction::SetConventions(conventions) => set_conventions(state, services, conventions),
    }
    Ok(())
}

/// The list includes the documents that the store has refused, which wait in memory.
fn show_recents(state: &mut State, services: &mut Services) {
    // A failure is shown by the warning.
    drop(save_now(state, services));
    let stored = services.host.store().map(|store| recents::list(&*store)).unwrap_or_default();
    state.open_dialog(Dialog::Recents(RecentsDialog::new(stored, services.waiting_recents())));
}

fn delete_recent(state: &mut State, services: &Services, name: &str) -> Result<(), Problem> {
    if let Some(autosave) = &services.autosave {
        autosave.delete(name)?;
    }
    if let Some(Dialog::Recents(dialog)) = &mut state.per_document.dialog {
        dialog.remove(name);
    }
    // There may be room now for what could not be saved.
    services.save_soon();
    Ok(())
}

/// Undoes or redoes one change, which may be an edit, a reveal, or the opening of another document.
pub fn step_document_history(state: &mut State, services: &mut Services, direction: HistoryDirection) {
    let was_revealed = state.document.setup().view.revealed;
    let epoch = state.document.epoch();
    state.document.step_history(direction);

    let document = &state.document;
    if document.epoch() != epoch {
        // Undoing the opening of an exercise's replay leads back to the exercise.
        if let Some(exercise) = &mut state.exercise {
            exercise.end_replay();
        }
        enter_document(state, services);
    } else if document.setup().view.revealed != was_revealed {
        // Undoing a reveal goes back to the step that the question is asked at.
        let cursor = match document.authored() {
            Some(authored) if was_revealed => authored.cursor.clone(),
            _ => document.setup().cursor.clone(),
        };
        state.per_document.lesson.clear_attempts();
        services.move_cursor(state, CursorMove::To(cursor));
    }
    state.per_document.lesson.mark_touched();
}

/// A lesson that is written for conventions of its own keeps them.
fn set_conventions(state: &mut State, services: &mut Services, conventions: Conventions) {
    state.preferences.conventions = conventions;
    restart_exercise_in_conventions(state, services, conventions);

    let document = &mut state.document;
    let converted = match document.lesson() {
        Some((lesson, stop)) => lesson.in_conventions(*stop, document.setup_with_cursor(), conventions),
        None => document.setup_with_cursor().with_conventions(conventions),
    };
    if converted.conventions != document.setup().conventions {
        let current_cursor = converted.cursor.clone();
        let initial_cursor = document.setup().with_conventions(conventions).cursor;
        document.replace(Setup { cursor: initial_cursor, ..converted });
        state.per_document.lesson.clear_attempts();
        services.move_cursor(state, CursorMove::To(current_cursor));
    }
}
