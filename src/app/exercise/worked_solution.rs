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
    base::{Text, id, text},
    teaching::{
        assignment::Credit,
        exercise::{ExerciseSheet, SheetStage, Slip, Verdict},
        working::LineId,
    },
};
use egui::{CollapsingHeader, Frame, Label, Response, RichText, Ui, style::ScrollAnimation};
use std::collections::BTreeSet;

/// A blank with more lines than this has its earlier steps folded away.
const MAX_UNFOLDED_LINES: usize = 5;

/// Shows the solution of the stage on the screen, if that has been marked.
pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let Some((sheet, stage)) = active.current_stage().filter(|_| active.is_marked()) else { return };
    let to_explain = active.blanks_to_explain();
    let mut shown = BTreeSet::new();
    for (index, &number) in to_explain.iter().enumerate() {
        let frame = Frame::new().stroke((1.0, cx.theme.border)).corner_radius(8.0).inner_margin(8.0);
        let card = frame.show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            verdict(ui, cx, active, sheet, number);
            // A step that several blanks share is shown with the first of them.
            let lines = Vec::from_iter(sheet.lines_for(number).into_iter().filter(|&line| shown.insert(line)));
            lines_of_blank(ui, cx, active, number, &lines, |ui, cx, lines| show_lines(ui, cx, active, sheet, lines));
        });
        if index == 0 {
            reveal_once(ui, cx, active, &card.response);
        }
    }
    if to_explain.is_empty() {
        let right = widgets::judged_value(ui, &cx.theme, cx.message(id!("practice.right")), true);
        reveal_once(ui, cx, active, &right);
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
    show_lines(ui, cx, active, sheet, &sheet.lines_for_all(stage.blanks.clone()));
}

/// Has `show` list the lines that work out a blank. Of many, those are folded away that come before both the slip and
/// the lines that the blank's own formula names.
pub fn lines_of_blank(
    ui: &mut Ui,
    cx: &mut Cx,
    active: &ActiveExercise,
    number: usize,
    lines: &[LineId],
    show: impl Fn(&mut Ui, &mut Cx, &[LineId]),
) {
    let Some(sheet) = active.sheet() else { return };
    let Some(own) = sheet.blanks[number].line else { return };
    let mut needed = sheet.working.inputs(own, |_| true);
    needed.insert(own);
    needed.extend(active.results[number].slip().and_then(|slip| slip.line));
    let first_needed = lines.iter().position(|line| needed.contains(line)).filter(|_| lines.len() > MAX_UNFOLDED_LINES);
    let (earlier, rest) = lines.split_at(first_needed.unwrap_or(0));
    if !earlier.is_empty() {
        CollapsingHeader::new(RichText::new(cx.message(id!("verdict.earlier-steps"))).size(LABEL_SIZE))
            .id_salt(("earlier steps", number))
            .show_unindented(ui, |ui| show(ui, cx, earlier));
    }
    show(ui, cx, rest);
}

fn show_lines(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet, lines: &[LineId]) {
    let working = &sheet.working;
    for alike in lines.chunk_by(|&a, &b| working[a].meaning == working[b].meaning) {
        for (index, &line) in alike.iter().enumerate() {
            let is_lit = active.lit_line() == Some(line);
            let show = if index == 0 { worked_line::show } else { worked_line::show_without_meaning };
            let response = show(ui, cx, working, line, is_lit);
            if !is_lit && worked_line::is_pointed_at(&response) {
                cx.act(ExerciseAction::LightLine(line));
            }
        }
    }
}

/// Shows what the student answered beside what is right, and what that earns.
fn verdict(ui: &mut Ui, cx: &Cx, active: &ActiveExercise, sheet: &ExerciseSheet, number: usize) {
    let result = &active.results[number];
    let answers = active.answers();
    let typed = answers.typed_in(number);
    let first_try = answers.first_try_in(number).unwrap_or(typed);
    let credit = result.credit();
    let key = sheet.answer(number, cx.language);
    let own_value = |ui: &mut Ui, text: Text, verdict: &Verdict| {
        let text = cx.localize(&text);
        match verdict {
            Verdict::FollowsThrough => ui.label(RichText::new(text).size(LABEL_SIZE).color(cx.theme.carried_color())),
            _ => widgets::judged_value(ui, &cx.theme, text, verdict.earns_mark()),
        };
    };
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        ui.label(RichText::new(cx.localize(&sheet.blanks[number].label())).font(bold(LABEL_SIZE)));
        let own =
            if first_try.trim().is_empty() { text!("verdict.empty") } else { text!("verdict", given = first_try) };
        own_value(ui, own, &result.first);
        if credit == Credit::Whole {
            let text = cx.localize(&text!("verdict.without-slip", key = key.as_str()));
            ui.add(Label::new(RichText::new(text).size(LABEL_SIZE)).extend());
            return;
        }
        if typed != first_try && !answers.is_empty_in(number) {
            own_value(ui, text!("verdict.second", given = typed), result.last());
        }
        widgets::judged_value(ui, &cx.theme, cx.localize(&text!("verdict.key", key = key.as_str())), true);
    });
    match credit {
        Credit::Whole => {
            ui.label(
                RichText::new(cx.message(id!("verdict.follows"))).size(LABEL_SIZE).color(cx.theme.carried_color()),
            );
        }
        Credit::Half => widgets::hint(ui, cx, cx.message(id!("verdict.half"))),
        Credit::Nothing => {}
    }
    if let Some(slip) = result.slip() {
        likely_cause(ui, cx, slip);
        if let Some((line, formula)) = slip.line.zip(slip.formula.as_ref()) {
            worked_line::misworked(ui, cx, &sheet.working, line, formula);
        }
    } else if let Some(place) = sheet.only_wrong_component(number, typed).filter(|_| credit == Credit::Nothing) {
        ui.label(cx.localize(&text!("verdict.one-component", place = place + 1)));
    }
}

/// Names a slip. Another mistake could give the same value, so it is not stated as a fact.
pub fn likely_cause(ui: &mut Ui, cx: &Cx, slip: &Slip) {
    ui.label(cx.localize(&text!("verdict.likely-cause", cause = slip.explanation.clone())));
}

/// Scrolls to some feedback when it first appears or the student comes back from the debugger, and returns whether that
/// is now.
pub fn reveal_once(ui: &Ui, cx: &Cx, active: &ActiveExercise, feedback: &Response) -> bool {
    let id = egui::Id::unique("feedback shown for");
    let now = egui::Id::unique((active.task_key(), active.stage, active.is_marked(), cx.state.document.epoch()));
    let is_new = ui.data_mut(|data| data.get_temp_mut_or_default::<Option<_>>(id).replace(now)) != Some(now);
    if is_new {
        feedback.scroll_to_me_animation(None, ScrollAnimation::none());
    }
    is_new
}
