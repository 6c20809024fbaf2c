//! The hint that a student gets after a wrong first try. It has none of the problem's numbers.

use super::{state::ActiveExercise, worked_solution};
use crate::{
    app::{
        ui_context::Cx,
        widgets::{
            self, on_screen_keyboard,
            theme::{LABEL_SIZE, bold},
            worked_line,
        },
    },
    base::{id, text},
    teaching::{
        exercise::{BlankKind, ExerciseSheet, SheetStage, Verdict},
        working::LineId,
    },
};
use egui::{RichText, Ui};

/// Shows the hint for the current blank if that is wrong, and otherwise for the first that is.
pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet, stage: &SheetStage) {
    let wrong: Vec<usize> = stage.blanks.clone().filter(|&blank| active.can_be_corrected(blank)).collect();
    let Some(&number) = wrong.iter().find(|&&blank| blank == active.focused_blank).or(wrong.first()) else { return };
    let blank = &sheet.blanks[number];
    let color = cx.theme.answer_color(false);
    let card = widgets::tinted_frame(&cx.theme, cx.theme.accent).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        let first_try = active.answers().first_try_in(number).unwrap_or_default();
        let headline = text!("second-try.wrong", label = blank.label(), given = blank.tidy(first_try, cx.language));
        ui.label(RichText::new(cx.localize(&headline)).font(bold(LABEL_SIZE)).color(color));
        match (&active.results[number].first, blank.line) {
            (Verdict::Wrong(Some(slip)), _) => {
                worked_solution::likely_cause(ui, cx, slip);
                // A cause that was found from the formulas does not itself say which step to look at.
                if let Some(line) = slip.line.filter(|_| !blank.foresees(slip)) {
                    worked_line::in_symbols(ui, cx, &sheet.working, &[line]);
                }
            }
            // The formula of a choice names the one that is right.
            (_, Some(line)) if matches!(blank.kind, BlankKind::Choice(_)) => {
                worked_line::meaning(ui, cx, &sheet.working, line);
            }
            (_, Some(own)) => {
                let named = sheet.working.inputs(own, |_| true);
                let is_needed = |line: LineId| line == own || named.contains(&line);
                let show = |ui: &mut Ui, cx: &mut Cx, lines: &[LineId]| {
                    worked_line::in_symbols(ui, cx, &sheet.working, lines);
                };
                worked_solution::fold_earlier_steps(ui, cx, number, &sheet.lines_for(number), is_needed, show);
            }
            (_, None) => drop(ui.label(cx.message(id!("second-try.no-hint")))),
        }
        widgets::hint(ui, cx, cx.localize(&text!("second-try", count = wrong.len())));
        if stage.blanks.clone().any(|blank| active.results[blank].first.carried().is_some()) {
            widgets::hint(ui, cx, cx.message(id!("second-try.carried")));
        }
    });
    // A phone's keyboard would cover the hint.
    if worked_solution::reveal_once(ui, cx, active, &card.response) && cx.state.screen.is_typing {
        on_screen_keyboard::close(ui.ctx());
    }
}
