//! The dots, ticks and crosses that show a student's progress.

use crate::{
    app::ui_context::Cx,
    teaching::{lesson::Lesson, progress::AnswerOutcome},
};
use egui::{Color32, Pos2, Ui, vec2};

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
