//! Exports, restores and deletes everything in the store at once.

pub use super::shared_state::StoredTexts;

use super::{
    recents::{self, is_recent_name},
    shared_state::{SharedState, TextReader},
    store::is_damaged_copy_name,
    take_in::save_now,
};
use crate::{
    app::{
        document::recent_document::RecentDocument,
        exercise::handler::follow_saved_attempt,
        lesson::{action::LessonAction, handler::handle_lesson_action, record_progress::record_stop_changes},
        services::Services,
        state::{PerDocumentState, State},
    },
    base::Problem,
};
use std::path::Path;

/// Returns all the user's work as texts, including whatever the store has refused.
pub fn export(state: &mut State, services: &mut Services) -> Result<StoredTexts, Problem> {
    record_stop_changes(state);
    // A backup is needed most when saving fails.
    drop(save_now(state, services));
    let mut texts = SharedState::of(state).to_texts()?;
    if let Some(store) = services.host.store() {
        for name in store.names().into_iter().filter(|name| is_recent_name(name)) {
            if let Some(text) = store.get(&name).transpose()? {
                texts.insert(name, text);
            }
        }
    }
    texts.extend(services.waiting_recents().into_iter().map(|(name, recent)| (name, recent.to_text())));
    Ok(texts)
}

/// Reads the shared part of some exported texts. It fails if any of that is damaged.
pub fn read_shared(texts: &StoredTexts) -> Result<SharedState, Problem> {
    let mut reader = TextReader { get: &|name| texts.get(name).cloned().map(Ok), damaged: Vec::new() };
    let restored = SharedState::read(&mut reader);
    match reader.damaged.pop() {
        Some((name, problem)) => Err(problem.in_file(Path::new(name))),
        None => Ok(restored),
    }
}

/// Merges exported texts into the work that is here. It succeeds only if the result has been stored.
pub fn restore(state: &mut State, services: &mut Services, texts: &StoredTexts) -> Result<(), Problem> {
    let restored = read_shared(texts)?;
    let earlier = SharedState::of(state);
    SharedState::merged(&SharedState::default(), &earlier, &restored).apply_to(state);
    follow_saved_attempt(state, &earlier.progress);

    if let Some(store) = services.host.store() {
        let _lock = store.lock();
        for (name, text) in texts.iter().filter(|(name, _)| is_recent_name(name)) {
            // Documents of one name have the same scene, so the one that is here need only be safe from pruning.
            let is_unsaved = RecentDocument::parse(text).is_ok_and(|restored| restored.unsaved);
            match recents::read(&*store, name) {
                Some(here) if here.unsaved || !is_unsaved => {}
                Some(here) => store.set(name, &RecentDocument { unsaved: true, ..here }.to_text())?,
                None => store.set(name, text)?,
            }
        }
    }
    save_now(state, services)
}

/// Deletes all the work in the store and in this window, which goes back to the first lesson. Settings are kept.
pub fn delete_all(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    // Only what this window has seen can be deleted from the shared texts.
    drop(save_now(state, services));
    let dialog = state.per_document.dialog.take();
    state.exercise = None;
    state.per_document = PerDocumentState::default();
    state.preferences.course = None;
    SharedState::default().apply_to(state);
    handle_lesson_action(state, services, LessonAction::OpenFirstLesson)?;
    state.document.clear_history();
    state.per_document.dialog = dialog;

    if let (Some(store), Some(autosave)) = (services.host.store(), &services.autosave) {
        let names = store.names().into_iter().chain(autosave.waiting_recents().into_keys());
        for name in names.filter(|name| is_recent_name(name) || is_damaged_copy_name(name)) {
            autosave.delete(&name)?;
        }
    }
    save_now(state, services)
}
