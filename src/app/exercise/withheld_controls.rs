//! What stands in place of Check and Show me while an assignment withholds its answers.

use super::{action::ExerciseAction, state::ActiveExercise, task_list};
use crate::{
    app::{ui_context::Cx, widgets},
    base::{id, text},
};
use egui::Ui;

/// The button that leads to the next task, or after the last to handing in.
pub fn onward_button(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let next = active.work.task + 1;
    if next == active.work.answers.len() {
        task_list::finish_button(ui, cx, &active.work);
    } else if widgets::primary_button(ui, cx, id!("practice.next-task")).clicked() {
        cx.act(ExerciseAction::GoToTask(next));
    }
}

/// Says what to type. With no check to refuse it, an answer that cannot be read is pointed out once it has been left.
pub fn typing_hint(ui: &mut Ui, cx: &Cx, active: &ActiveExercise) {
    let Some(sheet) = active.sheet() else { return };
    let answers = active.answers();
    let is_unreadable = |&number: &usize| {
        !answers.is_empty_in(number) && sheet.blanks[number].parse(answers.typed_in(number)).is_none()
    };
    let mut left = active.open_blanks().filter(|&number| number != active.focused_blank || active.is_check_refused());
    if let Some(number) = left.find(is_unreadable) {
        let blank = &sheet.blanks[number];
        let warning = text!("withheld.unreadable", label = blank.label(), form = blank.format_hint());
        ui.colored_label(cx.theme.answer_color(false), cx.localize(&warning));
    } else if let Some(blank) = sheet.blanks.get(active.focused_blank) {
        let form = blank.format_hint();
        let hint = if sheet.blanks.len() > 1 { text!("withheld.keys", form = form) } else { form };
        widgets::hint(ui, cx, cx.localize(&hint));
    }
    if active.may_have_spare_blanks {
        widgets::hint(ui, cx, cx.message(id!("withheld.spare")));
    }
}
