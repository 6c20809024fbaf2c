//! An exercise that is done in code, beside the debugger: what is set, the verdict, and the sliders.

use super::{
    brief,
    working::{onward, secondary},
};
use crate::{
    app::{
        action::Action,
        cx::Cx,
        panes::coding,
        practice::{Deed, Practice},
        prose,
        theme::LABEL,
        widgets,
    },
    base::{id, text},
    exhibit::Edit,
    practice::{Sheet, Trial},
};
use egui::Ui;

pub fn show(ui: &mut Ui, cx: &mut Cx, practice: &Practice) {
    let Some((sheet, stage, trial)) = practice.shown().and_then(|(sheet, stage)| Some((sheet, stage, sheet.trial()?)))
    else {
        return;
    };
    brief::around(ui, cx, practice, |ui, cx| verdict(ui, cx, practice, sheet, trial));
    ui.separator();
    prose::show(ui, &cx.theme, &cx.say(&stage.prompt), cx.theme.small + 0.5);
    coding::sliders(ui, cx);
}

fn verdict(ui: &mut Ui, cx: &mut Cx, practice: &Practice, sheet: &Sheet, trial: &Trial) {
    let (score, scenes) = (practice.answers().score, trial.scenes.len());
    ui.horizontal_wrapped(|ui| {
        let (key, action) = if score.is_some() {
            onward(ui, practice, sheet)
        } else {
            (id!("question-check"), Action::Practice(Deed::Check))
        };
        if widgets::primary(ui, cx, key).clicked() {
            cx.act(action);
        }
        if score.is_none() && practice.failure.is_some() && secondary(ui, cx, id!("coding-diagnose")) {
            cx.act(Action::Diagnose);
        }
        if score.is_none() && secondary(ui, cx, id!("practice.give-up")) {
            cx.act(Action::Practice(Deed::GiveUp));
        }
        if score.is_some() && secondary(ui, cx, id!("coding-solution")) {
            cx.edit(vec![Edit::set(trial.part.key(), sheet.blanks[0].key.say(cx.language))]);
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
    widgets::tinted(&cx.theme, cx.theme.verdict(is_right)).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.label(egui::RichText::new(cx.say(&words)).size(LABEL));
    });
}
