//! Passing a scene, a stop, a course, an assignment or a hand-in to someone else, as text and as a QR code.

pub mod action;
pub mod handler;
mod qr_code;
mod selectable_text;
pub mod share_dialog;
pub mod state;
