//! A class's marks.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        dialog::MarkedHandIns,
        exercise::state::ExerciseAction,
        exhibits,
        files::action::{FileAction, FilePurpose, OutputFile},
        widgets,
        widgets::theme::{LABEL_SIZE, bold},
    },
    base::{Value, csv_export, id},
    exhibit::{Panel, Table},
};
use egui::{RichText, Ui, vec2};

impl MarkedHandIns {
    pub fn show(&self, ui: &mut Ui, cx: &mut Cx, height: f32) {
        let table = self.marks.table(cx.language);
        ui.label(RichText::new(cx.say(&self.marks.headline())).font(bold(LABEL_SIZE)));
        widgets::caption(ui, cx, cx.word(id!("marks.class")));
        let summary = egui::ScrollArea::vertical()
            .max_height(height * 0.4)
            .show(ui, |ui| summary(ui, cx, &self.marks.summary(cx.language)));
        widgets::caption(ui, cx, cx.word(id!("marks.students")));
        // The tasks go by their numbers, and the hand-ins that need a look come first.
        let mut shown = table.clone();
        let tasks = shown.columns.iter_mut().skip(2).take(self.marks.assignment.tasks.len());
        tasks.zip(1_usize..).for_each(|(column, number)| column.heading = number.into());
        shown.rows.sort_by_key(|row| row.cells[1].is_known());
        let panel = Panel::default().with(shown);
        let room = (height - summary.inner_rect.height() - 130.0).max(90.0);
        let needed = exhibits::natural_height(&panel).map_or(room, |needed| needed.min(room));
        ui.allocate_ui(vec2(ui.available_width(), needed), |ui| exhibits::show(ui, cx, &panel));
        ui.horizontal_wrapped(|ui| {
            if widgets::primary_button(ui, cx, id!("marks.save")).clicked() {
                let parcel = csv_export::csv(&table.to_text_rows(cx.language))
                    .map(|bytes| OutputFile::from_bytes(&self.marks.assignment.title, "csv", bytes));
                cx.act(parcel.map_or_else(Action::ShowProblem, |parcel| {
                    Action::File(FileAction::AskForPath(FilePurpose::Write(parcel)))
                }));
            }
            if let [only] = &self.hand_ins[..]
                && let Ok(work) = &only.work
                && ui.button(cx.word(id!("marks.open"))).clicked()
            {
                cx.act(Action::Exercise(ExerciseAction::Resume(work.clone())));
            }
            widgets::hint(ui, cx, cx.word(id!("marks.add")));
        });
    }
}

/// Each task's line of the summary, as words that wrap.
fn summary(ui: &mut Ui, cx: &Cx, table: &Table) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for row in &table.rows {
        ui.label(row.cells[0].localize(cx.language));
        let known = table.columns.iter().zip(&row.cells).skip(1).filter(|(_, cell)| **cell != Value::Blank);
        let parts = known.map(|(column, cell)| format!("{}: {}", cx.say(&column.heading), cell.localize(cx.language)));
        widgets::hint(ui, cx, Vec::from_iter(parts).join("  ·  "));
        ui.add_space(5.0);
    }
}
