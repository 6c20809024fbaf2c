//! Frames and scroll areas that hold other widgets.

use super::{
    on_screen_keyboard,
    theme::Theme,
    touch_gesture::{self, Gesture},
};
use crate::app::ui_context::Cx;
use egui::{Color32, Frame, ScrollArea, Ui, UiBuilder};

pub const CORNER_RADIUS: f32 = 10.0;

/// A box tinted with `color`.
pub fn tinted_frame(theme: &Theme, color: Color32) -> Frame {
    Frame::new().fill(theme.tint(color)).corner_radius(8.0).inner_margin(egui::Margin::symmetric(10, 8))
}

/// Shows `area`, keeps a text field that is being typed in within view, and shares a finger's drags with the areas
/// around it. Every area that holds a text field, or lies inside another, is shown through this function.
pub fn scroll_area(ui: &mut Ui, area: ScrollArea, contents: impl FnOnce(&mut Ui)) {
    // An animated scroll shows a frame late, so asking for it in every frame would overshoot.
    let area = if on_screen_keyboard::is_revealing(ui.ctx()) { area.animated(false) } else { area };
    let output = area.show(ui, |ui| {
        contents(ui);
        on_screen_keyboard::reveal_field(ui);
        on_screen_keyboard::field_within(ui).is_some()
    });
    let context = ui.ctx();
    let Some(dragged) = context.dragged_id() else { return };
    // This is the id that egui gives to the area's background.
    let background = output.id.with("area");
    let is_field_dragged = output.inner && on_screen_keyboard::field(context) == Some(dragged);
    let overflow = output.content_size - output.inner_rect.size();
    match touch_gesture::current(context) {
        Gesture::VerticalDrag if dragged == background => {
            let offset = output.state.clamped_offset().y;
            let movement = ui.input(|input| input.pointer.delta().y);
            if movement > 0.0 && offset < 1.0 || movement < 0.0 && offset > overflow.y - 1.0 {
                touch_gesture::scroll_instead(context);
            }
        }
        Gesture::SidewaysDrag if overflow.x > 1.0 && (dragged == background || is_field_dragged) => {
            context.set_dragged_id(background);
            touch_gesture::use_sideways_drag(context);
        }
        _ => {}
    }
}

/// Shows a pane that scrolls, with its scroll bar in the card's margin, clear of the text.
pub fn scroll_pane(ui: &mut Ui, cx: &mut Cx, pane: impl FnOnce(&mut Ui, &mut Cx)) {
    const MARGIN: f32 = 11.0;
    let room = ui.available_rect_before_wrap();
    // With an id of its own, the pane's fields keep their ids when a bar before it makes way for the keyboard.
    let builder = UiBuilder::new().scope_id(ui.scope_id().with("pane")).layout(egui::Layout::default());
    let mut wider = ui.new_child(builder.max_rect(room.with_max_x(room.right() + MARGIN)));
    wider.spacing_mut().scroll =
        egui::style::ScrollStyle { dormant_handle_opacity: 0.35, ..egui::style::ScrollStyle::floating() };
    let area = ScrollArea::vertical().id_salt(cx.state.document.epoch()).auto_shrink(false).min_scrolled_height(0.0);
    scroll_area(&mut wider, area, |ui| {
        ui.set_max_width(room.width());
        pane(ui, cx);
    });
}

/// Shows closely spaced rows that scroll within a fixed height.
pub fn scroll_list(ui: &mut Ui, name: impl egui::AsIdSalt, height: f32, rows: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(height).auto_shrink(false);
    scroll_area(ui, area, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), rows);
    });
}
