//! The small parts that every feature builds its interface from, with the theme, the fonts and typesetting.

pub mod animation;
mod buttons;
pub mod command_button;
mod containers;
mod delete_button;
mod focus;
pub mod fonts;
mod icons;
mod labels_and_fields;
pub mod lesson_image;
pub mod markdown_parser;
pub mod math;
mod math_symbols;
pub mod on_screen_keyboard;
mod progress_marks;
mod saved_item;
pub mod screen_size;
mod slider;
pub mod symbol_hover;
pub mod theme;
pub mod touch_gesture;
pub mod worked_line;

pub use buttons::{checkbox, icon_button, primary_button, segmented_control, segmented_control_width, teaching_switch};
pub use containers::{CORNER_RADIUS, scroll_area, scroll_list, scroll_pane, tinted_frame};
pub use delete_button::{confirm, confirm_deletion, delete_button};
pub use focus::{focus_ring, offer_focus};
pub use icons::Icon;
pub use labels_and_fields::{caption, hint, name_field, reading, text_field};
pub use progress_marks::{judged_value, paint_tick_or_cross, stop_dot};
pub use saved_item::{ItemRequest, SavedItem, age};
pub use screen_size::{Screen, ScreenShape, TOUCH_FIELD, TOUCH_TARGET, per_column, target_size};
pub use slider::{KNOB_RADIUS, SliderRange, paint_slider};
