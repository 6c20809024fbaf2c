//! The window. Panes read the state and ask for [`Action`]s, which are the only way that it changes.

mod acting;
mod action;
mod attempt;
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
mod keeping;
mod keys;
mod layout;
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
mod state;
mod studying;
mod task;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod window;
mod worker;

pub use action::Action;
pub use errand::{Errand, Format, Side};
pub use preferences::Preferences;
