//! The side panel of an exercise that is answered in GLSL: its statement, the result of the last check, and the
//! sliders.

use super::{
    action::ExerciseAction,
    answer_panel::{give_up_button, next_button, revision_button, secondary_button},
    state::ActiveExercise,
    statement_panel, withheld_controls,
};
use crate::{
    app::{
        code_editor::{action::CodeEditorAction, code_section},
        diagnosis::action::DiagnosisAction,
        rich_text,
        ui_context::Cx,
        widgets::{self, theme::LABEL_SIZE},
    },
    base::{id, text},
    teaching::exercise::{CodeJudge, ExerciseSheet},
};
use egui::Ui;

pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let Some((sheet, stage, judge)) =
        active.current_stage().and_then(|(sheet, stage)| Some((sheet, stage, sheet.code_judge()?)))
    else {
        return;
    };
    statement_panel::show(ui, cx, active, |ui, cx| check_controls(ui, cx, active, sheet, judge));
    ui.separator();
    rich_text::show(ui, &cx.theme, &cx.localize(&stage.prompt), cx.theme.small_size + 0.5);
    code_section::sliders(ui, cx);
}

fn check_controls(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet, judge: &CodeJudge) {
    if active.work.is_withheld() {
        withheld_controls::onward_button(ui, cx, active);
        return;
    }
    let score = active.answers().score;
    let scenes = judge.scenes.len();
    ui.horizontal_wrapped(|ui| {
        let (key, action) = if score.is_some() {
            next_button(active, sheet)
        } else {
            (id!("question-check"), ExerciseAction::Check.into())
        };
        if widgets::primary_button(ui, cx, key).clicked() {
            cx.act(action);
        }
        if score.is_none() && active.failure.is_some() && secondary_button(ui, cx, id!("coding-diagnose")) {
            cx.act(DiagnosisAction::CheckCode);
        }
        if score.is_none() {
            give_up_button(ui, cx, &text!("give-up.code"));
        }
        if score.is_some() && secondary_button(ui, cx, id!("coding-solution")) {
            cx.act(CodeEditorAction::UseCode(judge.part, sheet.blanks[0].key.localize(cx.language)));
        }
        revision_button(ui, cx, active);
    });
    let (is_right, message) = match (score, &active.failure) {
        (Some([1, _]), _) => (true, text!("coding-passed", scenes = scenes)),
        (Some(_), _) => (false, text!("coding-given-up")),
        (None, Some(failure)) => {
            (false, text!("coding-failed", scene = failure.scene + 1, scenes = scenes, cause = failure.cause.clone()))
        }
        (None, None) => return,
    };
    widgets::tinted_frame(&cx.theme, cx.theme.answer_color(is_right)).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.label(egui::RichText::new(cx.localize(&message)).size(LABEL_SIZE));
    });
}
