//! What the debugger shows of the exercise that it has been opened from: a banner that leads back, and a side panel
//! with the stage's task and its working.

use super::{
    action::ExerciseAction,
    state::{ActiveExercise, Replay},
    worked_solution,
};
use crate::{
    app::{
        rich_text,
        ui_context::Cx,
        widgets::{self, Icon, theme::LABEL_SIZE},
    },
    base::{id, text},
};
use egui::{Align, Label, Layout, Ui, vec2};

pub fn banner(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let (color, message) = if active.is_replaying_slip() {
        (cx.theme.answer_color(false), id!("practice.aside-slip"))
    } else {
        (cx.theme.accent, id!("practice.aside"))
    };
    widgets::tinted_frame(&cx.theme, color).show(ui, |ui| {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, cx, Icon::Close, id!("practice.leave"), true).clicked() {
                cx.act(ExerciseAction::Leave);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if widgets::primary_button(ui, cx, id!("practice.back")).clicked() {
                    cx.act(ExerciseAction::LeaveDebugger);
                }
                ui.add(Label::new(cx.message(message)).truncate());
            });
        });
    });
}

pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let Some((sheet, stage)) = active.current_stage() else { return };
    if sheet.stages.len() > 1 {
        let place = text!("practice.stage", stage = active.stage + 1, stages = sheet.stages.len());
        widgets::caption(ui, cx, cx.localize(&place));
    }
    ui.heading(active.task().title(cx.language));
    if let Some(Replay::Slip(explanation)) = &active.replay {
        widgets::tinted_frame(&cx.theme, cx.theme.answer_color(false)).show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            widgets::caption(ui, cx, cx.message(id!("practice.your-slip")));
            ui.label(cx.localize(explanation));
        });
    }
    rich_text::show(ui, &cx.theme, &cx.localize(&stage.prompt), LABEL_SIZE);
    ui.separator();
    widgets::caption(ui, cx, cx.message(id!("practice.right-working")));
    worked_solution::whole_working(ui, cx, active, sheet, stage);
}
