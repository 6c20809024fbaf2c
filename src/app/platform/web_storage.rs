//! Saves files in a browser's IndexedDB.

use crate::base::{Problem, files, text};
use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, TransactionMode};
use std::path::{Path, PathBuf};
use web_sys::js_sys::Uint8Array;

const FILES: &str = "files";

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
