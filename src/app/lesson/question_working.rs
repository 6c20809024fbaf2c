//! Shows the working of a stop's question once its answer is revealed.

use super::action::LessonAction;
use crate::{
    app::{ui_context::Cx, widgets::worked_line},
    base::id,
    teaching::{lesson::NumericAnswer, working::LineId},
};
use egui::{CollapsingHeader, Ui};

/// The share of the screen's height that a lecture's banner may reach down to before its working starts folded.
const BANNER_SHARE: f32 = 0.4;
/// About the height of a line with its meaning.
const LINE_HEIGHT: f32 = 48.0;
/// The width that a line needs to have another beside it.
const COLUMN_WIDTH: f32 = 340.0;
/// The most numbers that a given may have and still share a row with its meaning.
const MAX_INLINE_NUMBERS: usize = 4;

/// Shows a student what the symbols stand for, and then each computed line.
pub fn show(ui: &mut Ui, cx: &mut Cx, answer: &NumericAnswer) {
    if answer.last_line().is_none() {
        return;
    }
    let given = |line: LineId| {
        let equation = format!("${}$", answer.working.write(line, cx.language).tex());
        format!("{equation}\u{2002}{}", cx.localize(&answer.working[line].meaning))
    };
    // A formula within a text cannot break across rows, so a list is shown as a computed line is.
    let is_list = |&line: &LineId| answer.working.value(line).numbers().len() > MAX_INLINE_NUMBERS;
    let (lists, short): (Vec<_>, Vec<_>) = answer.given_lines().into_iter().partition(is_list);
    let givens = Vec::from_iter(short.into_iter().map(given)).join("  \n");
    cx.lesson_text(ui, &givens, cx.theme.small_size);
    for line in lists.into_iter().chain(answer.computed_lines()) {
        show_line(ui, cx, answer, line);
    }
}

/// Shows an audience the computed lines, side by side if they fit. The figure comes first, so a long working is folded.
pub fn show_to_audience(ui: &mut Ui, cx: &mut Cx, answer: &NumericAnswer) {
    let lines = answer.computed_lines();
    if lines.is_empty() {
        return;
    }
    let per_row = if ui.available_width() >= 2.0 * COLUMN_WIDTH { lines.len().min(2) } else { 1 };
    let bottom = ui.cursor().top() + LINE_HEIGHT * lines.len().div_ceil(per_row) as f32;
    let rows = |ui: &mut Ui, cx: &mut Cx| {
        for row in lines.chunks(per_row) {
            ui.columns(row.len(), |columns| {
                for (ui, &line) in columns.iter_mut().zip(row) {
                    show_line(ui, cx, answer, line);
                }
            });
        }
    };
    if bottom <= BANNER_SHARE * ui.ctx().content_rect().height() {
        rows(ui, cx);
    } else {
        let header = CollapsingHeader::new(cx.message(id!("solve-working")));
        header.id_salt(("working", cx.state.document.epoch())).show_unindented(ui, |ui| rows(ui, cx));
    }
}

fn show_line(ui: &mut Ui, cx: &mut Cx, answer: &NumericAnswer, line: LineId) {
    let can_light = !answer.working[line].subjects.is_empty();
    let is_lit = can_light && cx.state.per_document.lesson.lit_line == Some(line);
    let response =
        worked_line::show(ui, cx, &answer.working, line, worked_line::Style { is_lit, ..Default::default() });
    if cx.state.per_document.lesson.lit_line != Some(line) && worked_line::is_pointed_at(&response) {
        cx.act(LessonAction::LightLine(line));
    }
}
