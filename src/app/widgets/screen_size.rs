//! Adapts widgets to the size of the screen, and to fingers on a phone.

use egui::Ui;

/// The minimum size of anything that a finger has to press, in points.
pub const TOUCH_TARGET: f32 = 36.0;

/// Whether the screen is a phone's, or a tablet's that is held upright.
pub fn is_phone_layout(context: &egui::Context) -> bool {
    let size = context.content_rect().size();
    size.x < 700.0 || size.x < 900.0 && size.y > 1.2 * size.x
}

/// Returns the height of something to press: `usual` with a mouse, and more on a phone.
pub fn target_size(ui: &Ui, usual: f32) -> f32 {
    if ui.ctx().global_style().spacing.interact_size.y >= TOUCH_TARGET { TOUCH_TARGET } else { usual }
}

/// Returns how many of `count` items go in each column, when as many columns of this width as fit are used.
pub fn per_column(ui: &Ui, count: usize, width: f32) -> usize {
    count.div_ceil(((ui.available_width() / width) as usize).max(1)).max(1)
}
