//! What the page lists, and whether the browser has promised to keep it.

use super::stored_items::StoredItem;
use crate::base::Problem;
use std::{path::PathBuf, sync::Arc};

/// Whether a browser has promised not to clear the site's storage of its own accord.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Persistence {
    #[default]
    NotAsked,
    Asked,
    Granted,
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only a browser is asked"))]
    Refused,
}

/// The stored texts of one kind.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub count: usize,
    pub bytes: u64,
}

#[derive(Clone, Default)]
pub struct YourWorkDialog {
    /// The app's own folder, or `None` in a browser.
    pub(super) folder: Option<PathBuf>,
    pub(super) progress: Tally,
    pub(super) recents: Tally,
    pub(super) marks: Tally,
    pub(super) items: Arc<[StoredItem]>,
    /// Why some files are not in the backup that was made last.
    pub(super) left_out: Vec<Problem>,
}
