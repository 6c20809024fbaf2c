//! The controls with which a lecturer prints an assignment for a class, as homework or as a quiz.

use super::{action::GradebookAction, class_list_field};
use crate::{
    app::{files::export_format::PrintedSide, ui_context::Cx},
    base::id,
    teaching::assignment::{Assignment, PrintedNumbers},
};
use egui::{Button, Ui};

/// `assignment` is `None` until the draft is valid.
pub fn show(ui: &mut Ui, cx: &mut Cx, class: &mut String, assignment: Option<&Assignment>) {
    class_list_field::show(ui, cx, class, 3);
    let printable = assignment.filter(|_| !class.trim().is_empty());
    for (numbers, about, labels) in [
        (PrintedNumbers::Homework, id!("assign.sheets-about"), [id!("assign.sheets"), id!("assign.key")]),
        (PrintedNumbers::Quiz, id!("assign.quiz-about"), [id!("assign.quiz"), id!("assign.quiz-key")]),
    ] {
        ui.horizontal_wrapped(|ui| {
            for (label, side) in labels.into_iter().zip([PrintedSide::Sheets, PrintedSide::Key]) {
                let button = ui.add_enabled(printable.is_some(), Button::new(cx.message(label)));
                if button.on_hover_text(cx.message(about)).clicked()
                    && let Some(assignment) = printable
                {
                    let assignment = assignment.clone();
                    cx.act(GradebookAction::PrintAssignment { assignment, class_list: class.clone(), numbers, side });
                }
            }
        });
    }
}
