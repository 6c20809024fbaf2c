//! The actions that share something.

use super::state::{CopyStatus, ShareSubject};

#[derive(Clone)]
pub enum SharingAction {
    /// Opens the dialog that shows this as text and as a QR code.
    Share(ShareSubject),
    /// Puts the dialog's text on the clipboard.
    Copy(String),
    /// The host has learnt whether the text reached the clipboard.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code, reason = "only a browser has to wait"))]
    CopyFinished(CopyStatus),
}
