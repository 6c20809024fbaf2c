//! Saves things in a browser: texts in its local storage, and files in its IndexedDB.

use crate::{
    app::document::autosave::{LAST, Store},
    base::{Problem, files, text},
};
use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, TransactionMode};
use std::path::{Path, PathBuf};
use web_sys::{Storage, js_sys::Uint8Array};

const PREFIX: &str = "pixelstep.";
const FILES: &str = "files";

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

    fn remove(&self, name: &str) {
        if let Some(storage) = local_storage() {
            drop(storage.remove_item(&key(name)));
        }
    }

    fn back_up_damaged(&self, name: &str) {
        if let Some(Ok(text)) = self.get(name) {
            drop(self.set(&format!("{name}.damaged"), &text));
        }
    }

    fn folder(&self) -> &Path {
        Path::new("")
    }
}

async fn database() -> Result<Database, idb::Error> {
    let mut request = Factory::new()?.open("pixelstep", Some(1))?;
    request.on_upgrade_needed(|event| {
        drop(event.database().and_then(|new| new.create_object_store(FILES, ObjectStoreParams::new())));
    });
    request.await
}

/// Loads the files that were stored on earlier visits into the page's in-memory file system.
pub async fn load_files() -> Result<(), idb::Error> {
    let database = database().await?;
    let store = database.transaction(&[FILES], TransactionMode::ReadOnly)?.object_store(FILES)?;
    let names = store.get_all_keys(None, None)?.into_future();
    let contents = store.get_all(None, None)?.into_future();
    for (name, bytes) in names.await?.into_iter().zip(contents.await?) {
        drop(files::write(Path::new(&name.as_string().unwrap_or_default()), &Uint8Array::new(&bytes).to_vec()));
    }
    // These files are stored already, so they need not be stored again.
    files::take_changed();
    Ok(())
}

/// Copies a file from the in-memory file system to the database.
pub async fn store_file(path: PathBuf) -> Result<(), Problem> {
    let bytes = Uint8Array::from(&files::read(&path, u64::MAX)?[..]);
    let stored = async {
        let database = database().await?;
        let transaction = database.transaction(&[FILES], TransactionMode::ReadWrite)?;
        transaction.object_store(FILES)?.put(&bytes, Some(&path.to_string_lossy().as_ref().into()))?;
        transaction.await
    };
    match stored.await {
        Ok(outcome) if outcome.is_committed() => Ok(()),
        _ => Err(Problem::new(text!("problem-not-kept", cause = text!("problem-storage"))).in_file(&path)),
    }
}
