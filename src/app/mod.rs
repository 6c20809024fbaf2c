//! The window. Panes read the state and ask for [`Action`]s, which are the only way that it changes.

mod acting;
mod action;
mod attempt;
mod clicking;
mod cx;
mod dialog;
mod dialogs;
mod document;
mod dropping;
mod errand;
mod exhibits;
pub mod export;
mod filing;
mod fonts;
mod host;
mod ink;
mod keeping;
mod keys;
mod layout;
mod lectern;
mod markdown;
mod marking;
mod math;
mod paint;
mod panes;
pub mod platform;
mod practice;
mod practising;
mod preferences;
mod prose;
mod reader;
mod recent;
mod revising;
mod state;
mod studying;
mod task;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod window;
mod worker;
mod writing;

pub use action::Action;
pub use errand::{Errand, Format, Side};
pub use preferences::Preferences;
