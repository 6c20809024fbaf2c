//! Reads what earlier runs saved, when the app starts.

use super::{
    recents,
    shared_state::{SharedState, TextReader},
    store::{LAST, Store},
};
use crate::{
    app::document::recent_document::RecentDocument,
    base::{Problem, limits},
    engine::setup::Setup,
};
use std::path::Path;

#[derive(Default)]
pub struct SavedState {
    pub shared: SharedState,
    pub last: Option<RecentDocument>,
    /// The reason why some of it could not be read.
    pub problem: Option<Problem>,
}

pub fn load(store: &dyn Store) -> SavedState {
    let mut reader = TextReader { get: &|name| store.get(name), damaged: Vec::new() };
    let shared = SharedState::read(&mut reader);
    let mut damaged = reader.damaged;
    let last = read_last(store).unwrap_or_else(|problem| {
        damaged.push((LAST, problem));
        None
    });
    let mut problem = None;
    for (name, cause) in damaged {
        // If no copy can be made, then saving fails too, and that is reported.
        drop(store.back_up_damaged(name));
        problem = Some(cause.in_file(&store.folder().join(name).with_extension("toml")));
    }
    SavedState { shared, last, problem }
}

/// Returns the document that was open last, with its file and thumbnail if it is among the latest recent documents.
fn read_last(store: &dyn Store) -> Result<Option<RecentDocument>, Problem> {
    let Some(source) = store.get(LAST).transpose()? else { return Ok(None) };
    let mut setup = Setup::parse(&source)?;
    setup.resolve_paths(store.folder());
    let setup = setup.to_text(Path::new(""));
    let latest = recents::list(store).into_iter().take(limits::SAVED_STATES);
    let listed = latest.filter_map(|entry| recents::read(store, &entry.name)).find(|recent| recent.setup == setup);
    Ok(Some(listed.unwrap_or(RecentDocument { setup, unsaved: true, ..RecentDocument::default() })))
}
