//! The browser's history of this tab.

use crate::app::platform::address::{Entry, TabHistory};
use wasm_bindgen::JsValue;
use web_sys::{History, Storage, js_sys::Math};

const NOTE_PREFIX: &str = "pixelstep-history.";

/// The browser's own state of an entry is only an id, and the note is stored under that id in the tab's session storage.
/// A note changes with every edit, and browsers refuse to change the history that often.
#[derive(Default)]
pub struct BrowserHistory {
    /// Where the tab was when it was last looked at.
    known: Option<Position>,
}

#[derive(Clone, Default, PartialEq)]
struct Position {
    id: Option<String>,
    fragment: String,
}

impl Position {
    fn current() -> Self {
        let id = history().and_then(|history| history.state().ok()?.as_string());
        let hash = web_sys::window().and_then(|window| window.location().hash().ok()).unwrap_or_default();
        Self { id, fragment: hash.trim_start_matches('#').to_owned() }
    }

    fn note_key(&self) -> Option<String> {
        Some(format!("{NOTE_PREFIX}{}", self.id.as_ref()?))
    }
}

fn history() -> Option<History> {
    web_sys::window()?.history().ok()
}

fn session_storage() -> Option<Storage> {
    web_sys::window()?.session_storage().ok()?
}

/// Removes the notes of all the entries, so that going Back shows no one's work.
pub fn forget_notes() {
    let Some(storage) = session_storage() else { return };
    let keys = Vec::from_iter((0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?));
    for key in keys.iter().filter(|key| key.starts_with(NOTE_PREFIX)) {
        drop(storage.remove_item(key));
    }
}

fn new_id() -> JsValue {
    Math::random().to_string().into()
}

impl BrowserHistory {
    /// Stores the note of the entry that has just been written. If the browser refused to write it, that is not
    /// mistaken for the user's going elsewhere.
    fn finish_writing(&mut self, entry: &Entry) {
        let position = self.known.insert(Position::current());
        let (Some(storage), Some(key)) = (session_storage(), position.note_key()) else { return };
        if position.fragment != entry.fragment {
            return;
        }
        // An outdated note would bring back an outdated document, so it goes even if there is no room for the new one.
        drop(storage.remove_item(&key));
        if let Some(note) = &entry.note {
            drop(storage.set_item(&key, note));
        }
    }
}

impl TabHistory for BrowserHistory {
    fn take_arrival(&mut self) -> Option<Entry> {
        let position = Position::current();
        if self.known.replace(position.clone()).as_ref() == Some(&position) {
            return None;
        }
        let note = position.note_key().and_then(|key| session_storage()?.get_item(&key).ok()?);
        Some(Entry { fragment: position.fragment, note })
    }

    fn push(&mut self, entry: Entry) {
        if let Some(history) = history() {
            drop(history.push_state_with_url(&new_id(), "", Some(&format!("#{}", entry.fragment))));
        }
        self.finish_writing(&entry);
    }

    fn replace(&mut self, entry: Entry) {
        let position = Position::current();
        if (position.id.is_none() || position.fragment != entry.fragment)
            && let Some(history) = history()
        {
            let id = position.id.map_or_else(new_id, JsValue::from);
            drop(history.replace_state_with_url(&id, "", Some(&format!("#{}", entry.fragment))));
        }
        self.finish_writing(&entry);
    }
}
