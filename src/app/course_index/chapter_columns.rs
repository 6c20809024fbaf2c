//! Lays the chapters out in columns, in the order of a term.

use crate::{
    app::{
        ui_context::Cx,
        widgets::theme::{LABEL_SIZE, bold},
    },
    teaching::lesson::{Lesson, course},
};
use egui::{RichText, Ui};
use std::sync::Arc;

/// Shows the rows of each chapter's lessons under its heading. The columns are at least `min_width` wide, and about equally
/// long.
pub fn show<Row>(
    ui: &mut Ui,
    cx: &mut Cx,
    min_width: f32,
    rows_of: impl Fn(&'static Arc<Lesson>) -> Vec<Row>,
    show_row: impl Fn(&mut Ui, &mut Cx, Row),
) {
    let chapters = course().chunk_by(|a, b| a.chapter() == b.chapter());
    let chapters = chapters.map(|lessons| (lessons[0].chapter(), Vec::from_iter(lessons.iter().flat_map(&rows_of))));
    let chapters = Vec::from_iter(chapters.filter(|(_, rows)| !rows.is_empty()));
    let total_lines: usize = chapters.iter().map(|(_, rows)| 1 + rows.len()).sum();
    let column_count = ((ui.available_width() / min_width) as usize).max(1);
    ui.columns(column_count, |columns| {
        let mut lines_before = 0;
        for (number, rows) in chapters {
            // A chapter goes into the column in which its middle line would fall.
            let lines = 1 + rows.len();
            let ui = &mut columns[(lines_before + lines / 2) * column_count / total_lines];
            lines_before += lines;
            heading(ui, cx, format!("{number}  {}", cx.named_message("chapter", number)));
            for row in rows {
                show_row(ui, cx, row);
            }
        }
    });
}

pub fn heading(ui: &mut Ui, cx: &Cx, text: String) {
    ui.add_space(10.0);
    ui.label(RichText::new(text).font(bold(LABEL_SIZE)).color(cx.theme.accent));
    ui.add_space(3.0);
}
