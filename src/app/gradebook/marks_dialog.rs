//! The dialog that shows a class's marks, by task and by student.

use super::{action::GradebookAction, state::MarkedHandIns};
use crate::{
    app::{
        exercise::action::ExerciseAction,
        exhibits,
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{Value, id},
    exhibit::{Panel, Table},
};
use egui::{RichText, Ui, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx, marked: &MarkedHandIns, height: f32) {
    ui.label(RichText::new(cx.localize(&marked.marks.headline())).font(bold(LABEL_SIZE)));
    widgets::caption(ui, cx, cx.message(id!("marks.class")));
    let summary = egui::ScrollArea::vertical()
        .max_height(height * 0.4)
        .show(ui, |ui| summary(ui, cx, &marked.marks.summary(cx.language)));
    widgets::caption(ui, cx, cx.message(id!("marks.students")));
    // The tasks are headed by their numbers, and the hand-ins that need attention come first.
    let mut table = marked.marks.table(cx.language);
    let tasks = table.columns.iter_mut().skip(2).take(marked.marks.assignment.tasks.len());
    for (column, number) in tasks.zip(1_usize..) {
        column.heading = number.into();
    }
    table.rows.sort_by_key(|row| row.cells[1].is_known());
    let panel = Panel::default().with(table);
    let room = (height - summary.inner_rect.height() - 130.0).max(90.0);
    let needed = exhibits::natural_height(&panel).map_or(room, |needed| needed.min(room));
    ui.allocate_ui(vec2(ui.available_width(), needed), |ui| exhibits::show(ui, cx, &panel));
    ui.horizontal_wrapped(|ui| {
        if widgets::primary_button(ui, cx, id!("marks.save")).clicked() {
            cx.act(GradebookAction::SaveMarks);
        }
        if let [only] = &marked.hand_ins[..]
            && let Ok(work) = &only.work
            && ui.button(cx.message(id!("marks.open"))).clicked()
        {
            cx.act(ExerciseAction::Resume(work.clone()));
        }
        widgets::hint(ui, cx, cx.message(id!("marks.add")));
    });
}

/// Shows each task's row of the summary as text that can wrap.
fn summary(ui: &mut Ui, cx: &Cx, table: &Table) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for row in &table.rows {
        ui.label(row.cells[0].localize(cx.language));
        let known = table.columns.iter().zip(&row.cells).skip(1).filter(|(_, cell)| **cell != Value::Blank);
        let parts: Vec<String> = known
            .map(|(column, cell)| format!("{}: {}", cx.localize(&column.heading), cell.localize(cx.language)))
            .collect();
        widgets::hint(ui, cx, parts.join("  ·  "));
        ui.add_space(5.0);
    }
}
