//! The section of Explore that adds, removes, reorders and edits lights.

use crate::{
    app::{
        setup_controls,
        ui_context::Cx,
        widgets::{self, Icon},
    },
    base::{id, text},
    engine::setup::edits,
    exhibit::Edit,
};
use egui::{Align, Layout, Ui};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let setup = cx.state.document.setup();
    let Some(scene) = &cx.state.snapshot.scene else { return };
    // A setup that lists no lights has one automatic light.
    let light_count = setup.light.as_ref().map_or(1, Vec::len);
    for i in 0..light_count {
        ui.horizontal(|ui| {
            widgets::caption(ui, cx, cx.localize(&text!("light-number", number = i + 1)));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(ui, cx, Icon::Close, id!("light-remove"), true).clicked() {
                    cx.edit(vec![Edit::remove(format!("light.{i}"))]);
                }
                if i > 0 && widgets::icon_button(ui, cx, Icon::Up, id!("object-earlier"), true).clicked() {
                    cx.edit(edits::swap_items(setup, "light", i, i - 1));
                }
            });
        });
        setup_controls::group(ui, cx, "light.", i);
    }
    if ui.button(cx.message(id!("light-add"))).clicked() {
        cx.edit(edits::add_light(setup, scene));
    }
}
