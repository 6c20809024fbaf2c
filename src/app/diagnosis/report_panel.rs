//! The side panel that shows the report on a student's homework.

use super::action::DiagnosisAction;
use crate::{
    app::{
        exhibits,
        ui_context::Cx,
        widgets::{self, Icon},
    },
    base::id,
    exhibit::Panel,
};
use egui::{Align, Layout, Ui};

pub fn show(ui: &mut Ui, cx: &mut Cx, report: &Panel) {
    ui.horizontal(|ui| {
        ui.heading(cx.message(id!("check-title")));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, cx, Icon::Close, id!("close"), true).clicked() {
                cx.act(DiagnosisAction::CloseReport);
            }
        });
    });
    cx.title = cx.message(id!("check-title"));
    exhibits::show(ui, cx, report);
}
