//! Moving through an algorithm's steps: stepping, playing, breakpoints and the transport bar.

pub mod action;
pub mod handler;
pub mod state;
pub mod transport_bar;
