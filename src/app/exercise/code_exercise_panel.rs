//! An exercise that is done in code, beside the debugger: what is set, the verdict, and the sliders.

use super::{
    answer_panel::{next_button, secondary_button},
    statement_panel,
};
use crate::{
    app::{
        action::Action,
        code_editor::code_section,
        cx::Cx,
        exercise::state::{ActiveExercise, ExerciseAction},
        rich_text, widgets,
        widgets::theme::LABEL_SIZE,
    },
    base::{id, text},
    exhibit::Edit,
    teaching::exercise::{CodeJudge, ExerciseSheet},
};
use egui::Ui;

pub fn show(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise) {
    let Some((sheet, stage, trial)) =
        practice.current_stage().and_then(|(sheet, stage)| Some((sheet, stage, sheet.code_judge()?)))
    else {
        return;
    };
    statement_panel::around(ui, cx, practice, |ui, cx| verdict(ui, cx, practice, sheet, trial));
    ui.separator();
    rich_text::show(ui, &cx.theme, &cx.say(&stage.prompt), cx.theme.small_size + 0.5);
    code_section::sliders(ui, cx);
}

fn verdict(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise, sheet: &ExerciseSheet, trial: &CodeJudge) {
    let (score, scenes) = (practice.answers().score, trial.scenes.len());
    ui.horizontal_wrapped(|ui| {
        let (key, action) = if score.is_some() {
            next_button(ui, practice, sheet)
        } else {
            (id!("question-check"), Action::Exercise(ExerciseAction::Check))
        };
        if widgets::primary_button(ui, cx, key).clicked() {
            cx.act(action);
        }
        if score.is_none() && practice.failure.is_some() && secondary_button(ui, cx, id!("coding-diagnose")) {
            cx.act(Action::Diagnose);
        }
        if score.is_none() && secondary_button(ui, cx, id!("practice.give-up")) {
            cx.act(Action::Exercise(ExerciseAction::GiveUp));
        }
        if score.is_some() && secondary_button(ui, cx, id!("coding-solution")) {
            cx.edit(vec![Edit::set(trial.part.key(), sheet.blanks[0].key.localize(cx.language))]);
        }
    });
    let (is_right, words) = match (score, &practice.failure) {
        (Some([1, _]), _) => (true, text!("coding-passed", scenes = scenes)),
        (Some(_), _) => (false, text!("coding-given-up")),
        (None, Some(it)) => {
            (false, text!("coding-failed", scene = it.scene + 1, scenes = scenes, cause = it.cause.clone()))
        }
        (None, None) => return,
    };
    widgets::tinted_frame(&cx.theme, cx.theme.answer_color(is_right)).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.label(egui::RichText::new(cx.say(&words)).size(LABEL_SIZE));
    });
}
