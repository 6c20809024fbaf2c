//! [`Autosave`], which carries a window's changes to the store, and other windows' changes back.
//!
//! On the desktop a thread of its own does the saving, so the window and the store may both change while a save is under
//! way. The two meet in a [`Mailbox`], into which each merges its changes.

use super::{
    recents::DocumentToSave,
    shared_state::SharedState,
    store::{LAST, Store},
    store_writer::StoreWriter,
};
use crate::{
    app::{document::recent_document::RecentDocument, state::State},
    base::{Problem, files},
};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

#[derive(Clone)]
struct Mailbox {
    /// The shared state with every change that is known, from this window and from the store.
    shared: SharedState,
    /// The open document, until it has been written as the last one.
    last: Option<DocumentToSave>,
    /// The latest state of each lineage, until it has been written among the recent documents.
    recents: BTreeMap<u64, DocumentToSave>,
    /// How the last save ended.
    result: Result<(), Problem>,
}

/// What only the code that saves needs to know.
struct StoreSide {
    /// The shared state as it was last read from the store or written to it.
    base: SharedState,
    writer: StoreWriter,
}

/// The half of autosave that touches the store. Any thread may use it.
pub struct Saver {
    store: Arc<dyn Store>,
    context: egui::Context,
    mailbox: Mutex<Mailbox>,
    store_side: Mutex<StoreSide>,
}

/// After a panic elsewhere, the work is still worth saving.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Saver {
    /// Reads what other windows have stored, and writes whatever is waiting. One failure does not hold up the rest.
    pub fn save(&self) {
        let mut store_side = lock(&self.store_side);
        let StoreSide { base, writer } = &mut *store_side;
        let store = &*self.store;
        let _store_lock = store.lock();
        let sent = lock(&self.mailbox).clone();

        let mut shared = sent.shared.clone();
        let mut result = shared.save(base, store, writer);
        for (lineage, document) in &sent.recents {
            match writer.write_recent(store, document) {
                Ok(()) => lock(&self.mailbox).recents.retain(|key, waiting| key != lineage || waiting != document),
                Err(problem) => result = result.and(Err(problem)),
            }
        }
        if let Some(document) = &sent.last {
            // A browser stores only the files that saved work needs, and so never a hand-in.
            for path in document.paths() {
                files::keep(&path);
            }
            match writer.write(store, LAST, &document.setup_text()) {
                Ok(()) => drop(lock(&self.mailbox).last.take_if(|waiting| waiting == document)),
                Err(problem) => result = result.and(Err(problem)),
            }
        }
        if result.is_ok() {
            writer.has_made_room = false;
        }

        let has_news = shared != sent.shared || result != sent.result;
        let mut mailbox = lock(&self.mailbox);
        mailbox.shared = SharedState::merged(&sent.shared, &mailbox.shared, &shared);
        mailbox.result = result;
        drop(mailbox);
        if has_news {
            self.context.request_repaint();
        }
    }
}

/// The half of autosave that belongs to the window.
pub struct Autosave {
    saver: Arc<Saver>,
    /// The window's shared state, as of its last exchange with the mailbox.
    shared: SharedState,
    document: Option<DocumentToSave>,
}

impl Autosave {
    /// `loaded` is the state that the window starts with.
    pub fn new(context: &egui::Context, store: Arc<dyn Store>, loaded: SharedState) -> Self {
        let mailbox = Mailbox { shared: loaded.clone(), last: None, recents: BTreeMap::new(), result: Ok(()) };
        let store_side = StoreSide { base: loaded.clone(), writer: StoreWriter::default() };
        let saver = Saver { store, context: context.clone(), mailbox: mailbox.into(), store_side: store_side.into() };
        Self { saver: Arc::new(saver), shared: loaded, document: None }
    }

    pub fn saver(&self) -> &Arc<Saver> {
        &self.saver
    }

    /// Puts the window's changes into the mailbox. Returns whether there were any.
    pub fn submit(&mut self, state: &State) -> bool {
        let shared = SharedState::of(state);
        let document = document_to_save(state);
        let has_changed = shared != self.shared || document != self.document;
        if has_changed {
            let mut mailbox = lock(&self.saver.mailbox);
            mailbox.shared = SharedState::merged(&self.shared, &shared, &mailbox.shared);
            if document != self.document {
                mailbox.last.clone_from(&document);
                mailbox.recents.extend(document.clone().filter(|it| it.has_own_work).map(|it| (it.lineage, it)));
            }
        }
        self.shared = shared;
        self.document = document;
        has_changed
    }

    /// Gives the window the other windows' changes, and returns how the last save ended. Its own changes must have been
    /// submitted.
    pub(super) fn receive(&mut self, state: &mut State) -> Result<(), Problem> {
        let mailbox = lock(&self.saver.mailbox);
        mailbox.shared.clone().apply_to(state);
        self.shared = SharedState::of(state);
        mailbox.result.clone()
    }

    /// The recent documents that have not been written yet, by name.
    pub fn waiting_recents(&self) -> BTreeMap<String, RecentDocument> {
        lock(&self.saver.mailbox).recents.values().map(|document| (document.name(), document.to_recent(None))).collect()
    }

    /// Deletes a text from the store, and the recent document of that name if it is still waiting to be written.
    pub fn delete(&self, name: &str) -> Result<(), Problem> {
        let _no_save_meanwhile = lock(&self.saver.store_side);
        self.saver.store.remove(name)?;
        lock(&self.saver.mailbox).recents.retain(|_, document| document.name() != name);
        Ok(())
    }
}

fn document_to_save(state: &State) -> Option<DocumentToSave> {
    let State { preferences, document, .. } = state;
    // What the beats of a lecture do to a stop is not the user's work.
    let is_only_presented = preferences.presenting && document.lesson().is_some() && !document.is_unsaved();
    document.has_been_opened().then(|| DocumentToSave {
        setup: Arc::clone(document.setup()),
        cursor: document.cursor().clone(),
        lineage: document.lineage(),
        has_own_work: document.has_own_work() && !is_only_presented,
        unsaved: document.is_unsaved(),
        is_stop: document.setup().lesson.is_some() && !preferences.presenting && !document.is_copy_of_stop(),
        file: document.file().cloned(),
        thumbnail: state.per_document.thumbnail.get().cloned(),
    })
}
