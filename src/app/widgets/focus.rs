//! Gives widgets the keyboard's focus, and shows which one has it.

use super::theme::Theme;
use egui::{Response, Ui};

/// Gives a widget the keyboard, unless something else has it or a dialog covers it.
pub fn offer_focus(ui: &Ui, response: &Response) {
    if ui.memory(|memory| memory.focused().is_none() && memory.allows_interaction(ui.layer_id())) {
        response.request_focus();
    }
}

/// Outlines a widget if it has the keyboard's focus.
pub fn focus_ring(ui: &Ui, theme: &Theme, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 6.0, (1.5, theme.accent), egui::StrokeKind::Outside);
    }
}
