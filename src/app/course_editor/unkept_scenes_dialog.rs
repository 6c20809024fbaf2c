//! The dialog that asks which changed scenes to keep, before a course is handed out or presented.

use super::{action::CourseEditorAction, state::UnkeptScenesDialog};
use crate::{
    app::{ui_context::Cx, widgets},
    base::id,
};
use egui::Ui;

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut UnkeptScenesDialog, height: f32) {
    let Some((lesson, _)) = cx.state.document.lesson() else { return };
    ui.label(cx.message(id!("unkept.about")));
    egui::ScrollArea::vertical().max_height((height - 120.0).max(60.0)).show(ui, |ui| {
        for (stop, is_kept) in dialog.stops.iter_mut().filter(|(stop, _)| *stop < lesson.stops().len()) {
            let title = format!("{}.  {}", *stop + 1, lesson.stop_prose(*stop, cx.language).title);
            widgets::checkbox(ui, &cx.theme, is_kept, &title);
        }
    });
    ui.add_space(4.0);
    let ticked: Vec<usize> = dialog.stops.iter().filter(|(_, is_kept)| *is_kept).map(|(stop, _)| *stop).collect();
    let hand_out = dialog.hand_out;
    ui.horizontal_wrapped(|ui| {
        let keep = ui.add_enabled_ui(!ticked.is_empty(), |ui| widgets::primary_button(ui, cx, id!("unkept.keep")));
        if keep.inner.clicked() {
            cx.act(CourseEditorAction::KeepScenesAndGoOn { stops: ticked, hand_out });
        }
        if ui.button(cx.message(id!("unkept.skip"))).clicked() {
            cx.act(CourseEditorAction::KeepScenesAndGoOn { stops: Vec::new(), hand_out });
        }
    });
}
