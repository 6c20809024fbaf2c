//! The actions of a lecturer who is presenting.

use super::ink::InkAction;
use strum::{Display, EnumString};

#[derive(Clone)]
pub enum PresenterAction {
    Click(ClickerButton),
    Ink(InkAction),
    OpenSpeakerNotes,
    ToggleBlankScreen,
    ToggleSpotlight,
    /// Switches between a stop's whole text and only its formulas.
    ToggleText,
    /// Stops presenting, because the browser has left the full screen.
    #[cfg(target_arch = "wasm32")]
    FullScreenEnded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
pub enum ClickerButton {
    Forward,
    Back,
}
