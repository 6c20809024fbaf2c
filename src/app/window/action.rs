//! The actions that concern the window as a whole.

use crate::app::{dialog::Dialog, preferences::Preferences};

#[derive(Clone)]
pub enum WindowAction {
    /// Undoes a change to the course if the course editor is on the screen, and otherwise a change to the document.
    Undo,
    Redo,
    /// Backs out of the topmost dialog, tool or mode.
    Escape,
    OpenDialog(Dialog),
    CloseDialog,
    DismissNotice,
    /// Stops all background tasks, such as a homework check or an export.
    CancelTasks,
    SetPreferences(Box<Preferences>),
    /// Chooses the panel under the figure in the phone layout, or `None` for the side panel.
    SelectPhoneTab(Option<String>),
}
