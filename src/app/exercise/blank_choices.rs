//! The row of answers that a blank offers, if it is filled in by choosing.

use super::{action::ExerciseAction, state::ActiveExercise};
use crate::{
    app::{ui_context::Cx, widgets},
    teaching::exercise::BlankKind,
};
use egui::Ui;

pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, number: usize) {
    let Some(blank) = active.sheet().and_then(|sheet| sheet.blanks.get(number)) else { return };
    let BlankKind::Choice(choices) = &blank.kind else { return };
    let names: Vec<String> = choices.iter().map(|choice| choice.localize(cx.language)).collect();
    let given = blank.parse(active.answers().typed_in(number));
    let chosen = choices.iter().position(|choice| Some(choice) == given.as_ref());
    if let Some(i) = widgets::segmented_control(ui, &cx.theme, &names, chosen) {
        cx.act(ExerciseAction::SetAnswer(number, names[i].clone()));
    }
}
