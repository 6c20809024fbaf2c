//! The dots, ticks and crosses that show a student's progress.

use super::theme::{LABEL_SIZE, Theme};
use crate::{
    app::ui_context::Cx,
    teaching::{lesson::Lesson, progress::AnswerOutcome},
};
use egui::{Color32, FontId, Pos2, Response, Role, Sense, Ui, WidgetInfo, vec2};

/// Paints a tick for a right answer, or a cross for a wrong one.
pub fn paint_tick_or_cross(ui: &Ui, center: Pos2, radius: f32, is_right: bool, color: Color32) {
    let strokes: &[&[[f32; 2]]] = if is_right {
        &[&[[-1.0, 0.0], [-0.3, 0.75], [1.0, -0.8]]]
    } else {
        &[&[[-0.8, -0.8], [0.8, 0.8]], &[[-0.8, 0.8], [0.8, -0.8]]]
    };
    for points in strokes {
        ui.painter().line(points.iter().map(|&[x, y]| center + vec2(x, y) * radius).collect(), (1.8, color));
    }
}

/// Shows some text as right or wrong, by its colour and by a tick or a cross before it.
pub fn judged_value(ui: &mut Ui, theme: &Theme, text: String, is_right: bool) -> Response {
    const INDENT: f32 = 16.0;
    let color = theme.answer_color(is_right);
    let galley = ui.painter().layout(text, FontId::proportional(LABEL_SIZE), color, ui.max_rect().width() - INDENT);
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(INDENT, 0.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
    paint_tick_or_cross(ui, rect.left_center() + vec2(6.0, 0.0), 4.5, is_right, color);
    ui.painter().galley(rect.min + vec2(INDENT, 0.0), galley, color);
    response
}

/// Paints a student's progress at a stop: a ring until it is visited, then a dot, and then a tick or a cross for its
/// question.
pub fn stop_dot(ui: &Ui, cx: &Cx, center: Pos2, lesson: &Lesson, stop: usize, is_current: bool) {
    let theme = &cx.theme;
    let painter = ui.painter();
    if is_current {
        painter.circle_filled(center, 4.5, theme.accent);
        return;
    }
    // The lecturer's own progress is not shown to the audience.
    let record = if cx.state.preferences.presenting { None } else { cx.state.progress.record(lesson, stop) };
    match record.map(|record| record.outcome) {
        None => {
            painter.circle_stroke(center, 2.7, (1.0, theme.muted.gamma_multiply(0.6)));
        }
        Some(None) => {
            painter.circle_filled(center, 3.2, theme.muted);
        }
        Some(Some(outcome)) => {
            let is_right = outcome == AnswerOutcome::Right;
            paint_tick_or_cross(ui, center, 4.0, is_right, theme.answer_color(is_right));
        }
    }
}
