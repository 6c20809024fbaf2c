//! The section of Explore with a switch for each of the mistakes that students often make.

use super::action::ExploreAction;
use crate::{
    app::{mystery::action::MysteryAction, setup_controls, ui_context::Cx, widgets},
    base::{Mistake, id},
    exhibit::Tone,
};
use egui::Ui;
use strum::IntoEnumIterator;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    if widgets::primary_button(ui, cx, id!("mystery.start")).clicked() {
        cx.act(MysteryAction::Start);
    }
    list_by_chapter(ui, cx, Mistake::iter(), |ui, cx, mistake| {
        setup_controls::show(ui, cx, &format!("mistake.{}", mistake.id()), None);
        if cx.state.document.setup().render.mistakes.contains(mistake) {
            widgets::tinted_frame(&cx.theme, cx.theme.tone(Tone::Bad)).show(ui, |ui| {
                symptom_and_cure(ui, cx, mistake);
                if ui.link(cx.message(id!("mistakes-own-scene"))).clicked() {
                    cx.act(ExploreAction::DemonstrateMistake(mistake));
                }
            });
        }
    });
}

/// Calls `show_row` for each mistake, under the heading of its chapter.
pub fn list_by_chapter(
    ui: &mut Ui,
    cx: &mut Cx,
    mistakes: impl Iterator<Item = Mistake>,
    mut show_row: impl FnMut(&mut Ui, &mut Cx, Mistake),
) {
    let mut mistakes: Vec<Mistake> = mistakes.collect();
    mistakes.sort_by_key(|mistake| mistake.chapter());
    for chapter in mistakes.chunk_by(|a, b| a.chapter() == b.chapter()) {
        widgets::caption(ui, cx, cx.named_message("chapter", chapter[0].chapter()));
        for &mistake in chapter {
            show_row(ui, cx, mistake);
        }
    }
}

pub fn symptom_and_cure(ui: &mut Ui, cx: &Cx, mistake: Mistake) {
    ui.label(cx.localize(&mistake.text(".symptom")));
    ui.label(cx.localize(&mistake.text(".cure")));
}
