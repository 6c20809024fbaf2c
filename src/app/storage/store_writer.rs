//! [`StoreWriter`], which writes one window's changes to a store and makes room for them when it is full.

use super::{
    recents::{self, DocumentToSave},
    shared_text::SharedText,
    store::Store,
};
use crate::base::{Problem, limits};
use std::collections::BTreeMap;

/// The name under which a text is tried out, to learn whether the store has room for it.
const TRIAL: &str = "trial";

#[derive(Default)]
pub struct StoreWriter {
    /// Each shared text as it was last read or written. While it stays the same it need not be parsed.
    known_texts: BTreeMap<&'static str, String>,
    /// The recent document that this window added for each lineage. The next of that lineage replaces it.
    added: BTreeMap<u64, String>,
    /// Whether room has been made since everything was last saved. Doing so again would be slow and gain nothing.
    pub has_made_room: bool,
}

impl StoreWriter {
    /// Merges the stored text into `ours`, and writes the result. `base` follows what is known to be stored.
    pub fn merge_and_write<T: SharedText>(
        &mut self,
        store: &dyn Store,
        base: &mut T,
        ours: &mut T,
    ) -> Result<(), Problem> {
        // A text that is missing or damaged is written again from memory. Work is deleted by writing a text without it.
        let is_stored = match store.get(T::NAME) {
            None => false,
            Some(Ok(text)) if self.known_texts.get(T::NAME) == Some(&text) => true,
            Some(Ok(text)) if let Ok(theirs) = T::from_text(&text) => {
                *ours = T::merged(base, ours, &theirs);
                *base = theirs;
                self.known_texts.insert(T::NAME, text);
                true
            }
            Some(_) => {
                store.back_up_damaged(T::NAME)?;
                false
            }
        };
        if !is_stored || ours != base {
            let text = ours.to_text()?;
            self.write(store, T::NAME, &text)?;
            self.known_texts.insert(T::NAME, text);
        }
        base.clone_from(ours);
        Ok(())
    }

    /// Writes a document among the recent ones, in place of its own earlier state.
    pub fn write_recent(&mut self, store: &dyn Store, document: &DocumentToSave) -> Result<(), Problem> {
        let name = document.name();
        let old = recents::read(store, &name);
        let mut recent = document.to_recent(old.as_ref());
        let mut result = self.write(store, &name, &recent.to_text());
        if result.is_err() && recent.thumbnail.take().is_some() {
            result = store.set(&name, &recent.to_text());
        }
        result?;

        let previous_name = self.added.remove(&document.lineage);
        if old.is_none() || previous_name.as_ref() == Some(&name) {
            self.added.insert(document.lineage, name.clone());
        }
        match previous_name {
            // If the earlier state cannot be removed, it merely stays in the list.
            Some(previous_name) if previous_name != name => drop(store.remove(&previous_name)),
            None if old.is_none() && !recent.unsaved => recents::prune(store, limits::SAVED_STATES),
            _ => {}
        }
        Ok(())
    }

    /// Writes a text. If the store is full, whatever can be had again is dropped from it first.
    pub fn write(&mut self, store: &dyn Store, name: &str, text: &str) -> Result<(), Problem> {
        let result = store.set(name, text);
        if result.is_ok() || self.has_made_room {
            return result;
        }
        // Making room is no cure if it is only this one text that cannot be replaced.
        if store.set(TRIAL, text).is_ok() {
            return store.remove(TRIAL).and(result);
        }
        self.has_made_room = true;
        recents::remove_thumbnails(store);
        store.set(name, text).or_else(|_| {
            recents::prune(store, 0);
            store.set(name, text)
        })
    }
}
