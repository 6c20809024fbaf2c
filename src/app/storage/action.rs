//! The actions that concern saving.

use super::status::SaveTarget;
use crate::base::Problem;

#[derive(Clone)]
pub enum StorageAction {
    /// Another window has changed the store.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code, reason = "only a browser tells of changes"))]
    Refresh,
    /// A host has tried to save everything that was waiting for this place.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code, reason = "only a browser saves by itself"))]
    Report(SaveTarget, Result<(), Problem>),
    Retry,
    /// Closes the window, even if some work is not saved.
    CloseWindow,
}
