//! The [`Store`] in a browser, and the page's events that concern saving.

use crate::{
    app::storage::store::{LAST, Store},
    base::{Problem, text},
};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::Storage;

const PREFIX: &str = "pixelstep.";

/// The site's local storage. Each tab also saves its open document in its session storage, and returns to that after a
/// reload.
pub struct BrowserStore;

fn local_storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn session_storage() -> Option<Storage> {
    web_sys::window()?.session_storage().ok()?
}

fn key(name: &str) -> String {
    format!("{PREFIX}{name}")
}

impl Store for BrowserStore {
    fn names(&self) -> Vec<String> {
        let keys = local_storage()
            .into_iter()
            .flat_map(|it| (0..it.length().unwrap_or(0)).filter_map(move |i| it.key(i).ok()?));
        keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned())).collect()
    }

    fn get(&self, name: &str) -> Option<Result<String, Problem>> {
        session_storage()
            .into_iter()
            .chain(local_storage())
            .find_map(|storage| storage.get_item(&key(name)).ok()?)
            .map(Ok)
    }

    fn set(&self, name: &str, text: &str) -> Result<(), Problem> {
        if name == LAST
            && let Some(storage) = session_storage()
        {
            drop(storage.set_item(&key(name), text));
        }
        let stored = local_storage().and_then(|storage| storage.set_item(&key(name), text).ok());
        stored.ok_or_else(|| Problem::new(text!("problem-storage")))
    }

    fn remove(&self, name: &str) -> Result<(), Problem> {
        for storage in session_storage().into_iter().chain(local_storage()) {
            storage.remove_item(&key(name)).map_err(|_| Problem::new(text!("problem-storage")))?;
        }
        Ok(())
    }
}

/// Calls `on_change` whenever another tab has changed the store.
pub fn watch(on_change: impl Fn() + 'static) {
    if let Some(window) = web_sys::window() {
        window.set_onstorage(Closure::<dyn Fn()>::new(on_change).into_js_value().dyn_ref());
    }
}

/// Makes the browser ask the user before the page is closed or reloaded, or stops it from asking.
pub fn ask_before_leaving(asks: bool) {
    let Some(window) = web_sys::window() else { return };
    if !asks {
        window.set_onbeforeunload(None);
    } else if window.onbeforeunload().is_none() {
        let refuse = Closure::<dyn Fn(web_sys::Event)>::new(|event: web_sys::Event| event.prevent_default());
        window.set_onbeforeunload(refuse.into_js_value().dyn_ref());
    }
}
