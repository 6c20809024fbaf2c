//! The actions that concern saving.

use super::status::SaveTarget;
use crate::base::Problem;

#[derive(Clone)]
pub enum StorageAction {
    /// Another window has changed the store.
    Refresh,
    /// A host has tried to save everything that was waiting for this place.
    Report(SaveTarget, Result<(), Problem>),
    Retry,
    /// Closes the window, even if some work is not saved.
    CloseWindow,
}
