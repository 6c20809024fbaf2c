//! TODO: say what this folder holds.

mod handler;
pub mod ink;
pub mod ink_overlay;
pub mod qr_code_dialog;
pub mod state;
