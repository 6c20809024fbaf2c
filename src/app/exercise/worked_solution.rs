//! The worked solution of a stage that has been marked. Each blank that is not simply right has a card, with the student's
//! value beside the right one. The whole working can be unfolded below them.

use super::{action::ExerciseAction, state::ActiveExercise, symbol_list::SymbolList};
use crate::{
    app::{
        rich_text,
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
            worked_line::{self, Style},
        },
    },
    base::{Text, id, text},
    teaching::{
        assignment::Credit,
        exercise::{Carried, ExerciseSheet, SheetStage, Slip, Verdict},
        working::{LineId, Working, formula::AXES},
    },
};
use egui::{CollapsingHeader, Color32, Frame, Label, Response, RichText, Ui, style::ScrollAnimation};
use std::collections::BTreeSet;

/// A blank with more lines than this may have its earlier steps folded away.
const MAX_UNFOLDED_LINES: usize = 5;
/// How much of the first card is scrolled into view. All of a tall one would push the statement out.
const REVEALED_HEIGHT: f32 = 200.0;

/// Shows the solution of the stage on the screen, if that has been marked.
pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let Some((sheet, stage)) = active.current_stage().filter(|_| active.is_marked()) else { return };
    let to_explain = active.blanks_to_explain();
    let mut cards = Cards { active, sheet, shown: BTreeSet::new(), symbols: SymbolList::new(sheet) };
    for (index, &number) in to_explain.iter().enumerate() {
        let frame = Frame::new().stroke((1.0, cx.theme.border)).corner_radius(8.0).inner_margin(8.0);
        let card = frame.show(ui, |ui| cards.show(ui, cx, number)).response;
        if index == 0 {
            let top = card.rect.with_max_y(card.rect.bottom().min(card.rect.top() + REVEALED_HEIGHT));
            reveal_once(ui, cx, active, &card.with_new_rect(top));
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
    let lines = sheet.lines_for_all(stage.blanks.clone());
    show_lines(ui, cx, active, sheet, &lines, &|_| Style::default());
    let mut symbols = SymbolList::new(sheet);
    symbols.add_defined(&lines);
    symbols.show(ui, cx, &sheet.working, &lines);
}

/// The cards of one stage, each of which leaves out what those above it have said.
struct Cards<'a> {
    active: &'a ActiveExercise,
    sheet: &'a ExerciseSheet,
    shown: BTreeSet<LineId>,
    symbols: SymbolList<'a>,
}

impl Cards<'_> {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx, number: usize) {
        let Self { active, sheet, .. } = *self;
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        answers_side_by_side(ui, cx, active, sheet, number);
        let result = &active.results[number];
        if let Some(carried) = result.first.carried() {
            self.carried_answer(ui, cx, number, carried);
            return;
        }
        if result.credit() == Credit::Half {
            widgets::hint(ui, cx, cx.message(id!("verdict.half")));
        }
        if let Some(slip) = result.slip() {
            likely_cause(ui, cx, slip);
            if let Some((last, own)) = sheet.blanks[number].line.zip(slip.own_working.as_ref()) {
                let (theirs, lines) = sheet.working.own_way_to(last, own);
                own_working(
                    ui,
                    cx,
                    &theirs,
                    &lines,
                    cx.message(id!("verdict.misworked")),
                    cx.theme.answer_color(false),
                );
            }
        } else if result.credit() == Credit::Nothing {
            wrong_component(ui, cx, sheet, number, active.answers().typed_in(number));
        }
        self.right_working(ui, cx, number);
    }

    /// Says why an answer that is not the right one earns its mark, and shows how it comes from the student's own numbers.
    fn carried_answer(&mut self, ui: &mut Ui, cx: &mut Cx, number: usize, carried: &Carried) {
        let label = |number: usize| self.sheet.blanks[number].label();
        let reason = match carried.from[..] {
            [from] if carried.is_same_slip => text!("verdict.same-slip", label = label(from)),
            [from] => text!("verdict.follows", label = label(from)),
            _ => text!("verdict.follows-several"),
        };
        let color = cx.theme.carried_color();
        let Some(own) = &carried.own_working else {
            rich_text::show_plain(ui, &cx.theme, cx.localize(&reason), LABEL_SIZE, color);
            self.right_working(ui, cx, number);
            return;
        };
        let Some(last) = self.sheet.blanks[number].line else { return };
        let (theirs, lines) = self.sheet.working.own_way_to(last, own);
        own_working(ui, cx, &theirs, &lines, cx.localize(&reason), color);
        self.symbols.add_defined(&[last]);
        self.symbols.show(ui, cx, &theirs, &lines);
    }

    /// Shows the lines that work out a blank. Those that may hold the error are open, with all their arithmetic.
    fn right_working(&mut self, ui: &mut Ui, cx: &mut Cx, number: usize) {
        let Self { active, sheet, .. } = *self;
        let result = &active.results[number];
        let error = result.slip().and_then(|slip| slip.line);
        let mut lines = sheet.lines_for(number);
        lines.retain(|&line| self.shown.insert(line) || Some(line) == error);
        if let Some(misread) = error.filter(|line| !lines.contains(line)) {
            lines.insert(0, misread);
        }
        let is_wrong = matches!(result.first, Verdict::Wrong(_));
        let style = |line: LineId| Style {
            is_error: Some(line) == error,
            is_in_full: error.map_or(is_wrong, |error| error == line),
            ..Style::default()
        };
        let open = fold_earlier_steps(
            ui,
            cx,
            number,
            &lines,
            |line| error.is_none_or(|error| error == line),
            |ui, cx, lines| {
                show_lines(ui, cx, active, sheet, lines, &style);
            },
        );
        self.symbols.add_defined(open);
        self.symbols.show(ui, cx, &sheet.working, open);
    }
}

/// Shows the lines by which the student came to their answer.
fn own_working(ui: &mut Ui, cx: &Cx, theirs: &Working, lines: &[LineId], heading: String, color: Color32) {
    let written = lines.iter().map(|&line| theirs.write(line, cx.language)).collect();
    worked_line::boxed(ui, cx, theirs, heading, color, written);
}

/// Has `show` list the lines of a blank. Of many, those are folded away that come before the first that `is_needed`.
/// Returns the others.
pub fn fold_earlier_steps<'a>(
    ui: &mut Ui,
    cx: &mut Cx,
    number: usize,
    lines: &'a [LineId],
    is_needed: impl Fn(LineId) -> bool,
    show: impl Fn(&mut Ui, &mut Cx, &[LineId]),
) -> &'a [LineId] {
    let first_needed = lines.iter().position(|&line| is_needed(line)).filter(|_| lines.len() > MAX_UNFOLDED_LINES);
    let (earlier, rest) = lines.split_at(first_needed.unwrap_or(0));
    if !earlier.is_empty() {
        CollapsingHeader::new(RichText::new(cx.message(id!("verdict.earlier-steps"))).size(LABEL_SIZE))
            .id_salt(("earlier steps", number))
            .show_unindented(ui, |ui| show(ui, cx, earlier));
    }
    show(ui, cx, rest);
    rest
}

fn show_lines(
    ui: &mut Ui,
    cx: &mut Cx,
    active: &ActiveExercise,
    sheet: &ExerciseSheet,
    lines: &[LineId],
    style: &dyn Fn(LineId) -> Style,
) {
    let working = &sheet.working;
    for alike in lines.chunk_by(|&a, &b| working[a].meaning == working[b].meaning) {
        for (index, &line) in alike.iter().enumerate() {
            let is_lit = active.lit_line() == Some(line);
            let style = Style { is_lit, repeats_meaning: index > 0, ..style(line) };
            let response = worked_line::show(ui, cx, working, line, style);
            if !is_lit && worked_line::is_pointed_at(&response) {
                cx.act(ExerciseAction::LightLine(line));
            }
        }
    }
}

/// Shows what the student answered beside what is right.
fn answers_side_by_side(ui: &mut Ui, cx: &Cx, active: &ActiveExercise, sheet: &ExerciseSheet, number: usize) {
    let result = &active.results[number];
    let blank = &sheet.blanks[number];
    let answers = active.answers();
    let typed = answers.typed_in(number);
    let first_try = answers.first_try_in(number).unwrap_or(typed);
    let key = sheet.answer(number, cx.language);
    let unbroken = |ui: &mut Ui, text: Text, color: Color32| {
        ui.add(Label::new(RichText::new(cx.localize(&text)).size(LABEL_SIZE).color(color)).extend())
    };
    let own_value = |ui: &mut Ui, text: Text, verdict: &Verdict| {
        match verdict {
            Verdict::FollowsThrough(_) => unbroken(ui, text, cx.theme.carried_color()),
            _ => widgets::judged_value(ui, &cx.theme, cx.localize(&text), verdict.earns_mark()),
        };
    };
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        ui.label(RichText::new(cx.localize(&blank.label())).font(bold(LABEL_SIZE)));
        let own = if first_try.trim().is_empty() {
            text!("verdict.empty")
        } else {
            text!("verdict", given = blank.tidy(first_try, cx.language))
        };
        own_value(ui, own, &result.first);
        if result.credit() == Credit::Whole {
            unbroken(ui, text!("verdict.without-slip", key = key.as_str()), cx.theme.ink);
            return;
        }
        if typed != first_try && !answers.is_empty_in(number) {
            own_value(ui, text!("verdict.second", given = blank.tidy(typed, cx.language)), result.last());
        }
        widgets::judged_value(ui, &cx.theme, cx.localize(&text!("verdict.key", key = key.as_str())), true);
    });
}

/// If only one component of a vector is wrong, names it and works it out by itself.
fn wrong_component(ui: &mut Ui, cx: &Cx, sheet: &ExerciseSheet, number: usize, typed: &str) {
    let Some((line, index)) = sheet.blanks[number].line.zip(sheet.only_wrong_component(number, typed)) else { return };
    let Some(&axis) = AXES.get(index) else { return };
    let heading = cx.localize(&text!("verdict.one-component", axis = axis));
    let written = Vec::from_iter(sheet.working.write_component(line, index, cx.language));
    worked_line::boxed(ui, cx, &sheet.working, heading, cx.theme.answer_color(true), written);
}

/// Names a slip. Another mistake could give the same value, so it is not stated as a fact.
pub fn likely_cause(ui: &mut Ui, cx: &Cx, slip: &Slip) {
    let cause = cx.localize(&text!("verdict.likely-cause", cause = slip.explanation.clone()));
    rich_text::show_plain(ui, &cx.theme, cause, LABEL_SIZE, cx.theme.ink);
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
