//! The reader for whom a text is worded.

use super::Language;

/// What the user works the app with. An instruction names only what its reader's device can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum InputDevice {
    /// A mouse or a touchpad, with a keyboard.
    #[default]
    Mouse,
    /// A touch screen, whose only keyboard is drawn on it.
    Touch,
}

/// The language and the device that a text is worded for. Every message can choose its wording by `$device`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reader {
    pub language: Language,
    pub device: InputDevice,
}

/// Text that leaves the window, such as a worksheet or a command's output, is worded for a mouse.
impl From<Language> for Reader {
    fn from(language: Language) -> Self {
        Self { language, device: InputDevice::Mouse }
    }
}
