//! The tasks of an assignment or a mock paper, with their marks, and the button that ends it.

use super::{action::ExerciseAction, attempt_list};
use crate::{
    app::{
        action::Action,
        revision::action::RevisionAction,
        sharing::{action::SharingAction, state::ShareSubject},
        ui_context::Cx,
        widgets::{
            self,
            theme::{BODY_SIZE, bold},
        },
    },
    base::{id, number, text},
    teaching::assignment::{Student, StudentWork},
};
use egui::{Atom, Button, RichText, Ui, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx, work: &StudentWork) {
    let set = &work.set;
    if set.is_assigned() {
        ui.horizontal_wrapped(|ui| {
            widgets::caption(ui, cx, format!("{}  ·  {}", set.title, work.signature()));
            if ui.link(RichText::new(cx.message(id!("assignment.rename"))).size(cx.theme.small_size)).clicked() {
                cx.act(ExerciseAction::Sign(Student::default()));
            }
        });
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for index in 0..set.tasks.len() {
        task_row(ui, cx, work, index);
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.add_space(6.0);
    if work.is_withheld() {
        widgets::hint(ui, cx, cx.localize(&work.status()));
        widgets::hint(ui, cx, cx.message(if set.is_assigned() { id!("withheld") } else { id!("withheld.mock") }));
        finish_button(ui, cx, work);
        return;
    }
    match work.total() {
        Some(total) => {
            let mark = text!("assignment.total", mark = number::trimmed(total, 1));
            ui.label(RichText::new(cx.localize(&mark)).font(bold(BODY_SIZE)));
        }
        None => widgets::hint(ui, cx, cx.localize(&work.status())),
    }
    if set.is_assigned() {
        widgets::hint(
            ui,
            cx,
            cx.message(if set.withhold { id!("withheld.over") } else { id!("assignment.how-marked") }),
        );
        if ui.button(cx.message(if set.withhold { id!("withheld.show") } else { id!("assignment.hand-in") })).clicked()
        {
            cx.act(hand_in_action(work));
        }
    } else if ui.button(cx.message(id!("revision-paper.show-marks"))).clicked() {
        cx.act(RevisionAction::ShowPaperMarks(work.clone()));
    }
}

fn task_row(ui: &mut Ui, cx: &mut Cx, work: &StudentWork, index: usize) {
    let set = &work.set;
    let title = set.numbered_title(index, cx.language);
    let score = attempt_list::status(cx, &work.answers[index]).size(cx.theme.small_size);
    let points = if set.is_weighted() { cx.localize(&set.points(index)) } else { String::new() };
    let points = RichText::new(points).size(cx.theme.small_size).color(cx.theme.muted);
    let button = Button::selectable(index == work.task, (title, Atom::grow(), score, points));
    if ui.add(button.truncate().min_size(vec2(ui.available_width(), 26.0))).clicked() {
        cx.act(ExerciseAction::GoToTask(index));
    }
}

/// The button that makes withheld work final, once the student has agreed to that.
pub fn finish_button(ui: &mut Ui, cx: &mut Cx, work: &StudentWork) {
    let empty = work.answers.len() - work.tasks_begun();
    let (label, question, agree) = if work.set.is_assigned() {
        (id!("assignment.hand-in"), text!("withheld.final", empty = empty), id!("withheld.agree"))
    } else {
        (id!("withheld.finish"), text!("withheld.final-mock", empty = empty), id!("withheld.agree-mock"))
    };
    let button = ui.add(Button::new(cx.message(label)).min_size(vec2(0.0, 28.0)));
    if widgets::confirm(cx, &button, &question, agree, id!("withheld.refuse")) {
        cx.act(ExerciseAction::Finish);
    }
}

/// The action that shows the work as a hand-in, to be copied, scanned or saved.
pub fn hand_in_action(work: &StudentWork) -> Action {
    SharingAction::Share(ShareSubject::HandIn(work.clone())).into()
}
