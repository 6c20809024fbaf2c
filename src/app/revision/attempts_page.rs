//! The list of every attempt that is kept, from which any can be reopened or deleted.

use super::{
    mock_paper::percent_text,
    rows::{self, Row},
};
use crate::{
    app::{
        exercise::{action::ExerciseAction, attempt_list::marks_text},
        ui_context::Cx,
        widgets,
    },
    base::id,
    teaching::progress::Attempt,
};
use egui::{Align, Layout, Ui, vec2};

const FIRST_ROWS: usize = 50;
const ROW_HEIGHT: f32 = 44.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, more: &mut usize) {
    let state = cx.state;
    let attempts = Vec::from_iter(state.progress.attempts());
    ui.add_space(6.0);
    if attempts.is_empty() {
        widgets::hint(ui, cx, cx.message(id!("revision.no-attempts")));
    }
    rows::list(ui, cx, &attempts, FIRST_ROWS, more, |ui, cx, attempt| row(ui, cx, attempt));
}

fn row(ui: &mut Ui, cx: &mut Cx, attempt: &Attempt) {
    let work = attempt.work();
    let (title, kind, marks) = match attempt.practice() {
        Some((task, answers)) => {
            (task.title(cx.language), cx.message(task.level.label()), answers.marks().map(marks_text))
        }
        None => (work.set.display_title(cx.language), work.signature().to_string(), work.total().map(percent_text)),
    };
    let age = cx.localize(&widgets::age(attempt.started_at()));
    let detail = if kind.is_empty() { age } else { format!("{kind}  ·  {age}") };
    let status = marks.unwrap_or_else(|| cx.message(id!("revision.unfinished")));
    let contents = |ui: &mut Ui| {
        if work.is_final() {
            ui.add_space(widgets::target_size(ui, 28.0) + ui.spacing().item_spacing.x);
        } else if widgets::delete_button(ui, cx, id!("attempts.delete")) {
            cx.act(ExerciseAction::DeleteAttempt(work.clone()));
        }
        let row = Row { standing: None, title, detail, status };
        if row.show(ui, cx).clicked() {
            cx.act(ExerciseAction::Resume(work.clone()));
        }
    };
    // With an id of its own, an open question stays with its row when the list changes.
    ui.push_id(work.identity(), |ui| {
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents);
    });
}
