//! The side panel of a mystery: first the mistakes to choose from, and then the solution.

use super::{action::MysteryAction, state::Mystery};
use crate::{
    app::{
        explore::mistakes_section,
        rich_text, setup_controls,
        ui_context::Cx,
        widgets::{
            self,
            theme::{BODY_SIZE, bold},
        },
    },
    base::{Mistake, Text, id, text},
    exhibit::{Edit, Tone},
};
use egui::{Atom, Button, RichText, Ui, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let mystery = &cx.state.per_document.mystery;
    ui.heading(cx.message(id!("mystery")));
    match mystery.solution {
        Some(mistake) => solution(ui, cx, mystery, mistake),
        None => suspects(ui, cx, mystery),
    }
}

fn suspects(ui: &mut Ui, cx: &mut Cx, mystery: &Mystery) {
    let theme = cx.theme;
    let top = ui.cursor().top();
    if let Some(last_guess) = mystery.wrong_guesses.last() {
        let symptom = last_guess.text(".symptom");
        widgets::tinted_frame(&theme, theme.tone(Tone::Bad))
            .show(ui, |ui| ui.label(cx.localize(&text!("mystery.wrong", symptom = symptom))));
    } else {
        rich_text::show(ui, &theme, &cx.message(id!("mystery.brief")), BODY_SIZE);
    }
    // The list starts at a fixed height, so that it does not move when the text above it changes.
    ui.add_space((top + 98.0 - ui.cursor().top()).max(0.0));
    if ui.link(cx.message(id!("mystery.give-up"))).clicked() {
        cx.act(MysteryAction::GiveUp);
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    mistakes_section::list_by_chapter(ui, cx, Mistake::diagnosable(), |ui, cx, mistake| {
        let is_ruled_out = mystery.wrong_guesses.contains(&mistake);
        let mut name = RichText::new(cx.named_message("mistake", mistake.id()));
        if is_ruled_out {
            name = name.strikethrough();
        }
        let button = Button::new((name, Atom::grow())).min_size(vec2(ui.available_width(), 0.0));
        if ui.add_enabled(!is_ruled_out, button).clicked() {
            cx.act(MysteryAction::Guess(mistake));
        }
    });
}

fn solution(ui: &mut Ui, cx: &mut Cx, mystery: &Mystery, mistake: Mistake) {
    let theme = cx.theme;
    let (message, color) = if mystery.is_given_up {
        (id!("mystery.told"), theme.accent)
    } else {
        (id!("mystery.right"), theme.tone(Tone::Good))
    };
    widgets::tinted_frame(&theme, color).show(ui, |ui| {
        let name = Text::named("mistake", mistake.id());
        ui.label(RichText::new(cx.localize(&text!(message, name = name))).font(bold(BODY_SIZE)).color(color));
        mistakes_section::symptom_and_cure(ui, cx, mistake);
    });
    if let Some(correct_step) = &mystery.correct_step {
        if *correct_step != text!("mystery.alike") {
            rich_text::show(ui, &theme, &cx.message(id!("mystery.first-step")), BODY_SIZE);
        }
        widgets::tinted_frame(&theme, theme.accent).show(ui, |ui| ui.label(cx.localize(correct_step)));
    }
    setup_controls::show(ui, cx, &format!("mistake.{}", mistake.id()), None);
    ui.horizontal_wrapped(|ui| {
        if widgets::primary_button(ui, cx, id!("mystery.another")).clicked() {
            cx.act(MysteryAction::Start);
        }
        if ui.button(cx.message(id!("mode-explore"))).clicked() {
            cx.edit(vec![Edit::set("view.mystery", false)]);
        }
    });
}
