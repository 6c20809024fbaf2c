//! The site's IndexedDB, which holds each file's bytes under its path.

use crate::base::files::{
    self,
    memory::{Changes, StorageListing, normalized},
};
use idb::{Database, DatabaseEvent, Factory, ObjectStore, ObjectStoreParams, TransactionMode};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use wasm_bindgen::JsValue;
use web_sys::js_sys::Uint8Array;

const FILES: &str = "files";

/// The key that each file is stored under, which may spell its path in another way.
type Keys = BTreeMap<PathBuf, JsValue>;

/// A browser may close a connection that is left open, so each transaction has its own.
async fn connect() -> Result<Database, idb::Error> {
    let mut request = Factory::new()?.open("pixelstep", Some(1))?;
    request.on_upgrade_needed(|event| {
        drop(event.database().and_then(|new| new.create_object_store(FILES, ObjectStoreParams::new())));
    });
    request.await
}

async fn read_listing(store: &ObjectStore) -> Result<(StorageListing, Keys), idb::Error> {
    let keys = store.get_all_keys(None, None)?.await?;
    let keys: Keys = keys.into_iter().filter_map(|key| Some((normalized(Path::new(&key.as_string()?)), key))).collect();
    let mut listing: StorageListing = keys.keys().map(|path| (path.clone(), None)).collect();
    // Every request is made before the first is awaited, so that the browser can answer them together.
    let mut requests = Vec::new();
    for (path, key) in keys.iter().filter(|(path, _)| files::with_memory(|memory| memory.needs_reading(path))) {
        requests.push((path, store.get(key.clone())?.into_future()));
    }
    for (path, request) in requests {
        listing.insert(path.clone(), request.await?.map(|bytes| Uint8Array::new(&bytes).to_vec().into()));
    }
    Ok((listing, keys))
}

async fn write_changes(store: &ObjectStore, keys: &Keys, changes: &Changes) -> Result<(), idb::Error> {
    for (path, bytes) in changes.iter() {
        let key = keys.get(path).cloned().unwrap_or_else(|| path.to_string_lossy().as_ref().into());
        match bytes {
            Some(bytes) => drop(store.put(&Uint8Array::from(bytes), Some(&key))?.await?),
            None => store.delete(key)?.await?,
        }
    }
    Ok(())
}

/// Reads what is stored.
pub async fn read() -> Result<StorageListing, idb::Error> {
    let database = connect().await?;
    let transaction = database.transaction(&[FILES], TransactionMode::ReadOnly)?;
    database.close();
    Ok(read_listing(&transaction.object_store(FILES)?).await?.0)
}

/// Reads what is stored, and makes the changes that `decide` then asks for. It is one transaction, so no other tab can
/// write in between, and either all the changes are made or none. Returns them if they were made.
pub async fn update(decide: impl FnOnce(StorageListing) -> Changes) -> Option<Changes> {
    let database = connect().await.ok()?;
    let transaction = database.transaction(&[FILES], TransactionMode::ReadWrite).ok()?;
    database.close();
    let store = transaction.object_store(FILES).ok()?;
    let (listing, keys) = read_listing(&store).await.ok()?;
    let changes = decide(listing);
    if write_changes(&store, &keys, &changes).await.is_err() {
        drop(transaction.abort());
        return None;
    }
    transaction.await.ok()?.is_committed().then_some(changes)
}
