//! The button that stands in a lesson's text, on a touch screen, where a keyboard's user reads the name of a key.

use super::{
    icons::Icon,
    screen_size::TOUCH_TARGET,
    theme::{Theme, bold},
};
use crate::teaching::lesson::LessonCommand;
use egui::{Color32, Galley, Id, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use std::sync::Arc;

/// A command that the transport bar has too shows the bar's icon, and any other shows its name.
pub struct CommandButton {
    command: LessonCommand,
    label: Arc<Galley>,
}

impl CommandButton {
    pub fn new(ui: &Ui, command: LessonCommand, label: &str, size: f32) -> Self {
        Self { command, label: ui.painter().layout_no_wrap(label.to_owned(), bold(size - 1.0), Color32::PLACEHOLDER) }
    }

    fn icon(&self) -> Option<Icon> {
        match self.command {
            LessonCommand::StepForward => Some(Icon::Forward),
            LessonCommand::StepBack => Some(Icon::Back),
            LessonCommand::Play => Some(Icon::Play),
            LessonCommand::FirstStep => Some(Icon::First),
            LessonCommand::LastStep => Some(Icon::Last),
            LessonCommand::StepInto | LessonCommand::StepOut | LessonCommand::RunToPixel => None,
        }
    }

    pub fn width(&self) -> f32 {
        if self.icon().is_some() { TOUCH_TARGET } else { self.label.size().x + 16.0 }
    }

    /// Draws the button in its place on a line of text, and returns its command if it was pressed.
    pub fn show(self, ui: &Ui, theme: &Theme, place: Rect, id: Id) -> Option<LessonCommand> {
        // A line of text is lower than a finger needs, so the button reaches into the lines around it.
        let target = Rect::from_center_size(place.center(), place.size().max(Vec2::splat(TOUCH_TARGET)));
        let response = ui.interact(target, id, Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.label.text()));
        let fill = if response.is_pointer_button_down_on() { theme.border } else { theme.tint(theme.accent) };
        ui.painter().rect(place.shrink2(vec2(1.0, 0.5)), 6.0, fill, (1.0, theme.accent), StrokeKind::Inside);
        match self.icon() {
            Some(icon) => icon.paint(ui.painter(), place.center(), theme.accent),
            None => ui.painter().galley(place.center() - self.label.size() / 2.0, self.label, theme.accent),
        }
        response.clicked().then_some(self.command)
    }
}
