//! Where a page keeps things: texts in the browser's storage, and files in its database.

use crate::{
    app::document::autosave::{LAST, Store},
    base::{Problem, files, text},
};
use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, TransactionMode};
use std::path::{Path, PathBuf};
use web_sys::{Storage, js_sys::Uint8Array};

const PREFIX: &str = "pixelstep.";
const FILES: &str = "files";

/// The site's storage. A tab also keeps what it had open for itself, and takes that up after a reload.
pub struct Site;

fn shared() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn own() -> Option<Storage> {
    web_sys::window()?.session_storage().ok()?
}

fn key(name: &str) -> String {
    format!("{PREFIX}{name}")
}

impl Store for Site {
    fn names(&self) -> Vec<String> {
        let keys =
            shared().into_iter().flat_map(|it| (0..it.length().unwrap_or(0)).filter_map(move |i| it.key(i).ok()?));
        keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned())).collect()
    }

    fn get(&self, name: &str) -> Option<Result<String, Problem>> {
        own().into_iter().chain(shared()).find_map(|storage| storage.get_item(&key(name)).ok()?).map(Ok)
    }

    fn set(&self, name: &str, text: &str) -> Result<(), Problem> {
        drop(own().filter(|_| name == LAST).map(|storage| storage.set_item(&key(name), text)));
        let stored = shared().and_then(|storage| storage.set_item(&key(name), text).ok());
        stored.ok_or_else(|| Problem::new(text!("problem-storage")))
    }

    fn remove(&self, name: &str) {
        drop(shared().map(|storage| storage.remove_item(&key(name))));
    }

    fn set_aside(&self, name: &str) {
        drop(self.get(name).map(|text| self.set(&format!("{name}.damaged"), &text?)));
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

/// Gives the page the files that it had before.
pub async fn load_files() -> Result<(), idb::Error> {
    let database = database().await?;
    let store = database.transaction(&[FILES], TransactionMode::ReadOnly)?.object_store(FILES)?;
    let (names, contents) = (store.get_all_keys(None, None)?.into_future(), store.get_all(None, None)?.into_future());
    for (name, bytes) in names.await?.into_iter().zip(contents.await?) {
        drop(files::write(Path::new(&name.as_string().unwrap_or_default()), &Uint8Array::new(&bytes).to_vec()));
    }
    files::take_changed();
    Ok(())
}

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
