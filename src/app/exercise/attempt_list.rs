//! Lists a student's attempts at an exercise, and the answers that were typed in another window.

use super::{
    action::ExerciseAction,
    state::{ActiveExercise, BlankStatus},
};
use crate::{
    app::{
        ui_context::Cx,
        widgets::{self, ItemRequest, SavedItem},
    },
    base::{id, number, text},
    teaching::{
        assignment::{Answers, StudentWork},
        progress::Attempt,
    },
};
use egui::{RichText, Ui};

pub fn marks_text((marks, of): (f64, usize)) -> String {
    format!("{}/{of}", number::trimmed(marks, 1))
}

/// The score, or an ellipsis for work that has been begun.
pub fn status(cx: &Cx, answers: &Answers) -> RichText {
    match answers.marks() {
        Some((marks, of)) => RichText::new(marks_text((marks, of))).color(cx.theme.answer_color(marks >= of as f64)),
        None => RichText::new(if answers.is_begun() { "…" } else { "" }),
    }
}

/// Shows a row that returns to `work` or deletes it.
pub fn row(ui: &mut Ui, cx: &mut Cx, work: &StudentWork, title: String, status: RichText) {
    let is_open = cx.state.exercise.as_ref().is_some_and(|active| active.work.is_same_as(work));
    let item =
        SavedItem { title, status, is_open, delete_question: (!work.is_final()).then_some(id!("attempts.delete")) };
    match item.show(ui, cx, work.identity()) {
        Some(ItemRequest::Open) => cx.act(ExerciseAction::Resume(work.clone())),
        Some(ItemRequest::Delete) => cx.act(ExerciseAction::DeleteAttempt(work.clone())),
        None => {}
    }
}

/// Lists attempts at free practice, which are given with the latest first.
pub fn show(ui: &mut Ui, cx: &mut Cx, attempts: &[&Attempt]) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, attempt) in attempts.iter().enumerate() {
        let Some((task, answers)) = attempt.practice() else { continue };
        let title = text!(
            if task.polygon.is_some() { id!("attempts.own-polygon") } else { id!("attempts.row") },
            number = attempts.len() - index,
            level = task.level.label(),
            when = widgets::age(attempt.started_at())
        );
        row(ui, cx, attempt.work(), cx.localize(&title), status(cx, answers));
    }
}

/// Lists the texts that lost their place in the current task to another window's. One that could still be the answer
/// can be swapped with the present one.
pub fn other_answers(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let state = cx.state;
    let (Some(attempt), Some(sheet)) = (state.progress.attempt(&active.work), &active.sheet) else { return };
    let is_code = active.code_judge().is_some();
    for (index, other) in attempt.other_answers().iter().filter(|other| other.task == active.work.task).enumerate() {
        let Some(blank) = sheet.blanks.get(other.blank) else { continue };
        if index == 0 {
            widgets::caption(ui, cx, cx.message(id!("attempts.others")));
        }
        let title = if is_code {
            text!("attempts.other-code", lines = other.text.lines().count())
        } else {
            text!("attempts.other", label = blank.label(), text = other.text.clone())
        };
        let can_use = is_code || active.blank_status(other.blank) == BlankStatus::Open;
        let status = RichText::new(if can_use { cx.message(id!("attempts.use")) } else { String::new() });
        let item = SavedItem {
            title: cx.localize(&title),
            status: status.color(cx.theme.accent),
            is_open: false,
            delete_question: Some(id!("attempts.delete-other")),
        };
        match item.show(ui, cx, (other.blank, &other.text)) {
            Some(ItemRequest::Open) => cx.act(ExerciseAction::UseOtherAnswer(other.clone())),
            Some(ItemRequest::Delete) => cx.act(ExerciseAction::DeleteOtherAnswer(other.clone())),
            None => {}
        }
    }
}
