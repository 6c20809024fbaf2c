//! Keeps the files in this tab's memory in step with the site's database, and so with the other tabs.

use super::{file_database, inbox::Inbox, listeners::listen};
use crate::{
    app::{
        action::Action,
        files::action::FileAction,
        storage::{action::StorageAction, status::SaveTarget},
    },
    base::{
        Problem,
        files::{self, memory::StorageListing},
        text,
    },
    teaching::lesson::merge_course_texts,
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    path::{Path, PathBuf},
    rc::Rc,
};
use wasm_bindgen::JsValue;
use web_sys::BroadcastChannel;

pub struct FileStorage {
    inbox: Inbox,
    /// A message on this channel tells the other tabs that the database has changed.
    channel: Option<BroadcastChannel>,
    /// Only one transaction runs at a time, because each builds on what the one before it read.
    is_running: Cell<bool>,
    /// Whether another tab may have written since the database was last read.
    is_stale: Cell<bool>,
    /// The items that the database has refused. They wait for [`Self::retry`].
    refused: RefCell<BTreeSet<PathBuf>>,
    is_warning_shown: Cell<bool>,
    watched: RefCell<Vec<PathBuf>>,
}

/// Loads the files of earlier visits. A browser that refuses this is reported when there is a file to store.
pub async fn load_files() {
    if let Ok(listing) = file_database::read().await {
        files::with_memory(|memory| memory.take_in(listing, merge_course_texts));
    }
}

fn unstored_items() -> Vec<PathBuf> {
    files::with_memory(|memory| memory.unstored_items())
}

impl FileStorage {
    pub fn start(inbox: &Inbox) -> Rc<Self> {
        let storage = Rc::new(Self {
            inbox: inbox.clone(),
            channel: BroadcastChannel::new("pixelstep files").ok(),
            is_running: Cell::new(false),
            // Another tab may have written while this one was starting.
            is_stale: Cell::new(true),
            refused: RefCell::default(),
            is_warning_shown: Cell::new(false),
            watched: RefCell::default(),
        });
        let refresh = {
            let storage = Rc::clone(&storage);
            move |_: web_sys::Event| {
                storage.is_stale.set(true);
                storage.catch_up();
            }
        };
        if let Some(channel) = &storage.channel {
            listen(channel, "message", refresh.clone());
        }
        if let Some(window) = web_sys::window() {
            // A tab that the browser has put to sleep gets no messages.
            listen(&window, "visibilitychange", refresh);
            listen(&window, "beforeunload", |event| {
                if !unstored_items().is_empty() {
                    event.prevent_default();
                }
            });
        }
        storage
    }

    /// Replaces the list of the files for which [`FileAction::Reload`] is sent when another tab changes them.
    pub fn watch(&self, paths: Vec<PathBuf>) {
        self.watched.replace(paths);
    }

    /// Tries again to store what the database has refused.
    pub fn retry(self: &Rc<Self>) {
        self.refused.take();
        self.catch_up();
    }

    /// Starts to store what has changed here, and to read what has changed in other tabs.
    pub fn catch_up(self: &Rc<Self>) {
        if self.is_running.get() {
            return;
        }
        if !self.is_stale.get() && self.next_item().is_none() {
            self.update_warning();
            return;
        }
        self.is_running.set(true);
        let storage = Rc::clone(self);
        self.inbox.spawn(async move {
            storage.run_transactions().await;
            storage.is_running.set(false);
            storage.update_warning();
        });
    }

    fn next_item(&self) -> Option<PathBuf> {
        unstored_items().into_iter().find(|item| !self.refused.borrow().contains(item))
    }

    async fn run_transactions(&self) {
        loop {
            let was_stale = self.is_stale.take();
            if let Some(item) = self.next_item() {
                self.store(&item).await;
            } else if !was_stale {
                return;
            } else if let Ok(listing) = file_database::read().await {
                self.take_in(listing);
            }
        }
    }

    /// Each item has a transaction of its own, so that a model that does not fit keeps no course from being stored.
    async fn store(&self, item: &Path) {
        let committed = file_database::update(|listing| {
            self.take_in(listing);
            files::with_memory(|memory| memory.changes(item))
        });
        let Some(changes) = committed.await else {
            self.refused.borrow_mut().insert(item.to_owned());
            return;
        };
        files::with_memory(|memory| memory.confirm(changes));
        if let Some(channel) = &self.channel {
            drop(channel.post_message(&JsValue::NULL));
        }
    }

    fn take_in(&self, listing: StorageListing) {
        let watched_versions = || Vec::from_iter(self.watched.borrow().iter().map(|path| files::version(path)));
        let before = watched_versions();
        let copies = files::with_memory(|memory| memory.take_in(listing, merge_course_texts));
        if watched_versions() != before {
            self.inbox.post(FileAction::Reload.into());
        }
        if !copies.is_empty() {
            self.inbox.post(Action::ShowProblem(Problem::new(text!("file-kept-as-copy"))));
        }
    }

    fn update_warning(&self) {
        let unstored = unstored_items();
        let refused = unstored.iter().find(|item| self.refused.borrow().contains(*item));
        if self.is_warning_shown.replace(refused.is_some()) != refused.is_some() {
            let result = if refused.is_some() { Err(Problem::new(text!("problem-storage"))) } else { Ok(()) };
            self.inbox.post(StorageAction::Report(SaveTarget::BrowserFiles, result).into());
        }
    }
}
