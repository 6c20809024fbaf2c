//! The list of students in the marks dialog. Only the rows in view are drawn.

use super::student_table::{StudentRow, StudentTable};
use crate::{
    app::{
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{id, text},
    exhibit::Tone,
};
use egui::{
    Align2, Color32, CursorIcon, FontId, Id, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use std::{iter::once, ops::Range};

const PADDING: f32 = 6.0;
const LINE_HEIGHT: f32 = 26.0;
const NOTE_HEIGHT: f32 = 17.0;
const MARK_WIDTH: f32 = 58.0;
/// The tasks' marks are left out if they would leave less than the start of this range for a student's name.
const NAME_WIDTH: Range<f32> = 220.0..420.0;

#[derive(Clone, Copy)]
struct Columns {
    name_width: f32,
    /// The number of columns of marks, of which the first is the total.
    marks: usize,
}

impl Columns {
    fn fitting(width: f32, tasks: usize) -> Self {
        let room_for_name = |marks: usize| width - 2.0 * PADDING - MARK_WIDTH * marks as f32;
        let marks = if tasks > 1 && room_for_name(1 + tasks) >= NAME_WIDTH.start { 1 + tasks } else { 1 };
        Self { name_width: room_for_name(marks).min(NAME_WIDTH.end), marks }
    }

    fn paint_mark(self, ui: &Ui, line: Rect, column: usize, text: &str, font: FontId, color: Color32) {
        let right = line.left() + self.name_width + MARK_WIDTH * (column + 1) as f32;
        ui.painter().text(pos2(right, line.center().y), Align2::RIGHT_CENTER, text, font, color);
    }
}

/// Shows the table within `height`, and returns the index of a hand-in that is clicked. The row at the position
/// `selected` is highlighted, and is scrolled into view when that changes.
pub fn show(ui: &mut Ui, cx: &Cx, table: &StudentTable, selected: Option<usize>, height: f32) -> Option<usize> {
    let id = Id::unique("selected student");
    let last_selected: Option<Option<usize>> = ui.data(|data| data.get_temp(id));
    ui.data_mut(|data| data.insert_temp(id, selected));
    let columns = Columns::fitting(ui.available_width() - PADDING, table.tasks);
    let top = ui.cursor().top();
    headings(ui, cx, columns);
    let mut clicked = None;
    widgets::scroll_list(ui, "students", height - (ui.cursor().top() - top), |ui| {
        let line_height = widgets::target_size(ui, LINE_HEIGHT);
        let total_height = table.rows.iter().map(|row| row_height(row, line_height)).sum();
        let (all, list) = ui.allocate_exact_size(vec2(ui.available_width(), total_height), Sense::hover());
        let mut rect = all.with_max_y(all.top());
        for (position, row) in table.rows.iter().enumerate() {
            rect = Rect::from_min_size(rect.left_bottom(), vec2(all.width(), row_height(row, line_height)));
            let is_selected = selected == Some(position);
            if is_selected && last_selected != Some(selected) {
                ui.scroll_to_rect(rect, None);
            }
            if ui.is_rect_visible(rect) {
                let hand_in = table.order.get(position).copied();
                let sense = if hand_in.is_some() { Sense::click() } else { Sense::hover() };
                let response = ui.interact(rect, list.id.with(position), sense);
                if show_row(ui, cx, row, columns, response, is_selected) {
                    clicked = hand_in;
                }
            }
        }
    });
    clicked
}

fn headings(ui: &mut Ui, cx: &Cx, columns: Columns) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    let line = rect.shrink2(vec2(PADDING, 0.0));
    let font = bold(cx.theme.small_size);
    paint_truncated(ui, line, &cx.message(id!("marks.student")), font.clone(), cx.theme.muted);
    let tasks = (1..columns.marks).map(|task| text!("marks.task", task = task));
    for (column, heading) in once(text!("marks.total")).chain(tasks).enumerate() {
        columns.paint_mark(ui, line, column, &cx.localize(&heading), font.clone(), cx.theme.muted);
    }
    ui.painter().hline(rect.x_range(), rect.bottom() + 2.0, (1.0, cx.theme.border));
}

/// Returns whether the row was clicked.
fn show_row(ui: &Ui, cx: &Cx, row: &StudentRow, columns: Columns, response: Response, is_selected: bool) -> bool {
    let is_link = response.sense.senses_click();
    response.widget_info(|| {
        let cells = Vec::from_iter(once(&row.name).chain(&row.marks).chain(&row.note).map(String::as_str));
        WidgetInfo::labeled(if is_link { Role::Link } else { Role::Label }, true, cells.join(", "))
    });
    if is_selected {
        ui.painter().rect_filled(response.rect, 4.0, cx.theme.tint(cx.theme.accent));
    } else if is_link && response.hovered() {
        ui.painter().rect_filled(response.rect, 4.0, cx.theme.control);
    }
    widgets::focus_ring(ui, &cx.theme, &response);
    paint_row(ui, cx, row, response.rect, columns);
    is_link && response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn row_height(row: &StudentRow, line_height: f32) -> f32 {
    if row.note.is_some() { LINE_HEIGHT + NOTE_HEIGHT } else { line_height }
}

fn paint_row(ui: &Ui, cx: &Cx, row: &StudentRow, rect: Rect, columns: Columns) {
    let mut line = rect.shrink2(vec2(PADDING, 0.0));
    if let Some(note) = &row.note {
        let color = if row.needs_attention { cx.theme.tone(Tone::Bad) } else { cx.theme.muted };
        let below = Rect::from_min_size(pos2(line.left(), line.top() + 22.0), vec2(line.width(), NOTE_HEIGHT));
        paint_truncated(ui, below, note, FontId::proportional(cx.theme.small_size + 0.5), color);
        line.set_height(LINE_HEIGHT);
    }
    let name = if row.marks.is_empty() { line } else { line.with_max_x(line.left() + columns.name_width) };
    paint_truncated(ui, name, &row.name, FontId::proportional(LABEL_SIZE), cx.theme.ink);
    for (column, mark) in row.marks.iter().take(columns.marks).enumerate() {
        let font = if column == 0 { bold(LABEL_SIZE) } else { FontId::proportional(LABEL_SIZE) };
        columns.paint_mark(ui, line, column, mark, font, cx.theme.ink);
    }
}

fn paint_truncated(ui: &Ui, rect: Rect, text: &str, font: FontId, color: Color32) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
}
