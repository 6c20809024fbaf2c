//! The actions on all of a user's work at once.

use super::state::Persistence;
use crate::base::Problem;
use std::{path::PathBuf, sync::Arc};

#[derive(Clone)]
pub enum YourWorkAction {
    Show,
    /// Gathers everything into one file.
    SaveEverything,
    /// The file has been made, and its path is still to be asked for.
    BackupReady {
        contents: Arc<[u8]>,
        /// Why some files are not in it.
        left_out: Vec<Problem>,
    },
    /// Deletes the course, or the opened files, at this path.
    DeleteItem(PathBuf),
    DeleteEverything,
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only a browser is asked"))]
    PersistenceAnswered(Persistence),
}
