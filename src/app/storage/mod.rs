//! Keeps the user's work from one run to the next, and shares it among the windows that are open at the same time.
//!
//! A window never writes its own copy over a stored text. It reads the text, merges in what it has changed itself, and
//! writes the result, which it also takes into its own state. Whatever cannot be written waits in memory, under a
//! warning, until it can be.

pub mod action;
pub mod autosave;
pub mod backup;
pub mod handler;
pub mod recents;
pub mod saved_state;
pub mod shared_state;
pub mod shared_text;
pub mod status;
pub mod store;
mod store_writer;
pub mod take_in;
pub mod warning_bar;
