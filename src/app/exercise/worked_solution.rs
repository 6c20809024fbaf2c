//! The worked solution of a stage that has been marked. The blanks that lost marks come first, each with the student's
//! value beside the right one, and the whole working can be unfolded below them.

use super::{action::ExerciseAction, state::ActiveExercise};
use crate::{
    app::{
        rich_text,
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
            worked_line,
        },
    },
    base::{id, text},
    teaching::{
        assignment::Credit,
        exercise::{ExerciseSheet, SheetStage},
        working::LineId,
    },
};
use egui::{CollapsingHeader, Frame, Response, RichText, Ui, style::ScrollAnimation};
use std::collections::BTreeSet;

pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet, stage: &SheetStage) {
    let to_explain = active.blanks_to_explain();
    let mut shown = BTreeSet::new();
    for (index, &number) in to_explain.iter().enumerate() {
        let frame = Frame::new().stroke((1.0, cx.theme.border)).corner_radius(8.0).inner_margin(8.0);
        let card = frame.show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            verdict(ui, cx, active, sheet, number);
            // A step that several blanks share is shown with the first of them.
            for line in sheet.lines_for(number).into_iter().filter(|&line| shown.insert(line)) {
                show_line(ui, cx, active, sheet, line);
            }
        });
        if index == 0 {
            reveal_once(ui, active, &card.response);
        }
    }
    if to_explain.is_empty() {
        let right = widgets::judged_value(ui, &cx.theme, cx.message(id!("practice.right")), true);
        reveal_once(ui, active, &right);
    }
    rich_text::show(ui, &cx.theme, &cx.localize(&sheet.explanation), LABEL_SIZE);
    if stage.blanks.clone().any(|number| sheet.blanks[number].line.is_some()) {
        CollapsingHeader::new(cx.message(id!("practice.whole-working")))
            .id_salt("whole working")
            .show_unindented(ui, |ui| whole_working(ui, cx, active, sheet, stage));
    }
}

pub fn whole_working(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet, stage: &SheetStage) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for line in sheet.lines_for_all(stage.blanks.clone()) {
        show_line(ui, cx, active, sheet, line);
    }
}

fn show_line(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet, line: LineId) {
    let is_lit = active.lit_line() == Some(line);
    let response = worked_line::show(ui, cx, &sheet.working, line, is_lit);
    if !is_lit && worked_line::is_pointed_at(&response) {
        cx.act(ExerciseAction::LightLine(line));
    }
}

/// Shows what the student answered beside what is right, and what that earns.
fn verdict(ui: &mut Ui, cx: &Cx, active: &ActiveExercise, sheet: &ExerciseSheet, number: usize) {
    let result = &active.results[number];
    let answers = active.answers();
    let typed = answers.typed_in(number);
    let first_try = answers.first_try_in(number).unwrap_or(typed);
    let credit = result.credit();
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        ui.label(RichText::new(cx.localize(&sheet.blanks[number].label())).font(bold(LABEL_SIZE)));
        let own =
            if first_try.trim().is_empty() { text!("verdict.empty") } else { text!("verdict", given = first_try) };
        widgets::judged_value(ui, &cx.theme, cx.localize(&own), credit == Credit::Whole);
        if credit != Credit::Whole && typed != first_try && !answers.is_empty_in(number) {
            let second = cx.localize(&text!("verdict.second", given = typed));
            widgets::judged_value(ui, &cx.theme, second, credit == Credit::Half);
        }
        let right = text!("verdict.key", key = sheet.answer(number, cx.language));
        widgets::judged_value(ui, &cx.theme, cx.localize(&right), true);
    });
    match credit {
        Credit::Whole => widgets::hint(ui, cx, cx.message(id!("verdict.follows"))),
        Credit::Half => widgets::hint(ui, cx, cx.message(id!("verdict.half"))),
        Credit::Nothing => {}
    }
    if let Some(slip) = result.slip() {
        ui.label(cx.localize(&slip.explanation));
    }
}

/// Scrolls to some feedback when it first appears, and returns whether that is now.
pub fn reveal_once(ui: &Ui, active: &ActiveExercise, feedback: &Response) -> bool {
    let id = egui::Id::unique("feedback shown for");
    let now = (active.work.task, active.task().exercise.clone(), active.task().seed, active.stage, active.is_marked());
    let is_new = ui.data_mut(|data| data.get_temp_mut_or_default::<Option<_>>(id).replace(now.clone())) != Some(now);
    if is_new {
        feedback.scroll_to_me_animation(None, ScrollAnimation::none());
    }
    is_new
}
