//! [`Screen`], which says what kind of screen the app is on, and the sizes that widgets take from it.

use super::on_screen_keyboard;
use crate::base::InputDevice;
use egui::{Context, Ui, Vec2, vec2};

/// The minimum size of anything that a finger has to press, in points.
pub const TOUCH_TARGET: f32 = 36.0;
/// The minimum size of a field that a finger has to choose among its neighbours, such as a blank in a table.
pub const TOUCH_FIELD: f32 = 44.0;
/// A phone's page that is lower than this has room for only one row of controls.
const SHORT_HEIGHT: f32 = 240.0;

/// Decides how the figure and the words share the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScreenShape {
    /// There is room for a side panel and a dock.
    #[default]
    Desktop,
    /// A phone or a tablet that is held upright, with the figure above the words.
    Upright,
    /// A phone on its side, with the figure beside the words.
    Sideways,
}

impl ScreenShape {
    fn of(size: Vec2) -> Self {
        let is_small = size.x < 700.0 || size.x < 1000.0 && size.y < 500.0;
        if is_small && size.x > 1.2 * size.y {
            Self::Sideways
        } else if is_small || size.x < 900.0 && size.y > 1.2 * size.x {
            Self::Upright
        } else {
            Self::Desktop
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    /// The shape of the whole window, which a keyboard does not change.
    pub shape: ScreenShape,
    pub device: InputDevice,
    /// The height that an on-screen keyboard has taken from the window.
    pub keyboard_height: f32,
    /// Whether text is being typed on a phone's keyboard.
    pub is_typing: bool,
    /// Whether only a strip of a phone's page is left, as when it is on its side with the keyboard up.
    pub is_short: bool,
}

impl Screen {
    /// Measures the window. If the host does not know the `device`, a phone's shape is taken to mean a touch screen.
    pub fn measure(context: &Context, device: Option<InputDevice>) -> Self {
        let size = context.content_rect().size();
        let keyboard_height = on_screen_keyboard::height(context);
        let shape = ScreenShape::of(size + vec2(0.0, keyboard_height));
        let is_phone = shape != ScreenShape::Desktop;
        Self {
            shape,
            device: device.unwrap_or(if is_phone { InputDevice::Touch } else { InputDevice::Mouse }),
            keyboard_height,
            is_typing: is_phone && keyboard_height > 0.0 && on_screen_keyboard::field(context).is_some(),
            is_short: is_phone && size.y < SHORT_HEIGHT,
        }
    }

    pub fn is_phone(self) -> bool {
        self.shape != ScreenShape::Desktop
    }

    pub fn is_touch(self) -> bool {
        self.device == InputDevice::Touch
    }

    /// Whether the fields for answers are made large enough for a finger.
    pub fn has_large_fields(self) -> bool {
        self.is_phone() || self.is_touch()
    }

    /// Whether the header and the other bars leave their room to the figure and the field.
    pub fn hides_bars(self) -> bool {
        self.is_typing || self.is_short
    }
}

/// Returns the height of something to press: `usual` with a mouse, and more on a phone.
pub fn target_size(ui: &Ui, usual: f32) -> f32 {
    if ui.ctx().global_style().spacing.interact_size.y >= TOUCH_TARGET { TOUCH_TARGET } else { usual }
}

/// Returns how many of `count` items go in each column, when as many columns of this width as fit are used.
pub fn per_column(ui: &Ui, count: usize, width: f32) -> usize {
    count.div_ceil(((ui.available_width() / width) as usize).max(1)).max(1)
}
