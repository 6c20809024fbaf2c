//! Captions, hints and one-line text fields.

use super::{focus::offer_focus, on_screen_keyboard, theme::bold};
use crate::app::ui_context::Cx;
use egui::{Response, RichText, Ui, vec2};

/// A small heading.
pub fn caption(ui: &mut Ui, cx: &Cx, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(bold(cx.theme.small_size)).color(cx.theme.muted))
}

/// A line of explanation in small, grey text.
pub fn hint(ui: &mut Ui, cx: &Cx, text: impl Into<String>) {
    ui.label(RichText::new(text).size(cx.theme.small_size + 0.5).color(cx.theme.muted));
}

/// Gives a text field that has no label beside it a name for screen readers.
pub fn name_field(ui: &Ui, field: &Response, name: String) {
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(name));
}

/// A one-line text field, which takes the keyboard's focus if nothing else has it and no keyboard would then cover the
/// page. Returns whether Enter was pressed in it.
pub fn text_field(ui: &mut Ui, typed: &mut String, hint: String) -> bool {
    let field = egui::TextEdit::singleline(typed).hint_text(&hint).align(egui::Align2::LEFT_CENTER);
    let response = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
    name_field(ui, &response, hint);
    let entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if !entered && !on_screen_keyboard::covers_page(ui.ctx()) {
        offer_focus(ui, &response);
    }
    entered
}

/// Shows what the arithmetic that is being typed comes to.
pub fn reading(ui: &mut Ui, cx: &Cx, note: String) {
    ui.add(egui::Label::new(RichText::new(note).color(cx.theme.accent)).truncate());
}
