//! The commands that a lesson's text can name, as in `Press {{key step-forward}}`.

use crate::base::{InputDevice, Reader, Text};

/// The start of the Markdown link that stands for a command's button.
const LINK_PREFIX: &str = "command:";

/// A command that has both a key and a button. They are named by the messages `command-NAME` and `command-NAME.key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum LessonCommand {
    StepForward,
    StepBack,
    Play,
    FirstStep,
    LastStep,
    StepInto,
    StepOut,
    RunToPixel,
}

impl LessonCommand {
    /// The Markdown for the command's key, or on a touch screen for its button.
    pub(super) fn markdown(self, reader: Reader) -> String {
        let name = <&str>::from(self);
        match reader.device {
            InputDevice::Mouse => format!("**{}**", Text::named("command", format!("{name}.key")).localize(reader)),
            InputDevice::Touch => format!("[{}]({LINK_PREFIX}{name})", Text::named("command", name).localize(reader)),
        }
    }

    /// The command whose button a Markdown link stands for, if it is such a link.
    pub fn from_link(link: &str) -> Option<Self> {
        link.strip_prefix(LINK_PREFIX)?.parse().ok()
    }
}
