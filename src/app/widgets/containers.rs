//! Frames and scroll areas that hold other widgets.

use super::theme::Theme;
use crate::app::ui_context::Cx;
use egui::{Color32, Frame, Ui};

pub const CORNER_RADIUS: f32 = 10.0;

/// A box tinted with `color`.
pub fn tinted_frame(theme: &Theme, color: Color32) -> Frame {
    Frame::new().fill(theme.tint(color)).corner_radius(8.0).inner_margin(egui::Margin::symmetric(10, 8))
}

/// Shows a pane that scrolls, with its scroll bar in the card's margin, clear of the text.
pub fn scroll_pane(ui: &mut Ui, cx: &mut Cx, pane: impl FnOnce(&mut Ui, &mut Cx)) {
    const MARGIN: f32 = 11.0;
    let room = ui.available_rect_before_wrap();
    let mut wider = ui.new_child(
        egui::UiBuilder::new().max_rect(room.with_max_x(room.right() + MARGIN)).layout(egui::Layout::default()),
    );
    wider.spacing_mut().scroll =
        egui::style::ScrollStyle { dormant_handle_opacity: 0.35, ..egui::style::ScrollStyle::floating() };
    egui::ScrollArea::vertical().id_salt(cx.state.document.epoch()).auto_shrink(false).show(&mut wider, |ui| {
        ui.set_max_width(room.width());
        pane(ui, cx);
    });
}

/// Shows closely spaced rows that scroll within a fixed height.
pub fn scroll_list(ui: &mut Ui, name: impl egui::AsIdSalt, height: f32, rows: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(height).auto_shrink(false).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), rows);
        },
    );
}
