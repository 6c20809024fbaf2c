//! Mistakes to switch on, and mysteries to solve.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        rich_text, setup_controls, widgets,
        widgets::theme::{BODY_SIZE, bold},
    },
    base::{Mistake, id, text},
    exhibit::{Edit, Tone},
};
use egui::{Button, RichText, Ui};
use strum::IntoEnumIterator;

/// Calls `each` for some mistakes, each under its chapter's heading.
fn by_chapter(
    ui: &mut Ui,
    cx: &mut Cx,
    all: impl Iterator<Item = Mistake>,
    mut each: impl FnMut(&mut Ui, &mut Cx, Mistake),
) {
    for chapter in Vec::from_iter(all).chunk_by(|a, b| a.chapter() == b.chapter()) {
        widgets::caption(ui, cx, cx.named("chapter", chapter[0].chapter()));
        chapter.iter().for_each(|&mistake| each(ui, cx, mistake));
    }
}

fn diagnosis(ui: &mut Ui, cx: &Cx, mistake: Mistake) {
    [".symptom", ".cure"].into_iter().for_each(|part| _ = ui.label(cx.say(&mistake.text(part))));
}

pub fn switches(ui: &mut Ui, cx: &mut Cx) {
    if widgets::primary_button(ui, cx, id!("mystery.start")).clicked() {
        cx.act(Action::Mystery);
    }
    by_chapter(ui, cx, Mistake::iter(), |ui, cx, mistake| {
        setup_controls::show(ui, cx, &format!("mistake.{}", mistake.id()), None);
        if cx.state.document.setup.render.mistakes.contains(mistake) {
            widgets::tinted_frame(&cx.theme, cx.theme.tone(Tone::Bad)).show(ui, |ui| {
                diagnosis(ui, cx, mistake);
                if ui.link(cx.word(id!("mistakes-own-scene"))).clicked() {
                    cx.act(Action::Demonstrate(mistake));
                }
            });
        }
    });
}

pub fn mystery(ui: &mut Ui, cx: &mut Cx) {
    let (inquiry, theme) = (&cx.state.inquiry, cx.theme);
    ui.heading(cx.word(id!("mystery")));
    let Some(mistake) = inquiry.solved else {
        // The list keeps its place whatever is said above it.
        let top = ui.cursor().top();
        if let Some(last) = inquiry.ruled_out.last() {
            let symptom = last.text(".symptom");
            widgets::tinted_frame(&theme, theme.tone(Tone::Bad))
                .show(ui, |ui| ui.label(cx.say(&text!("mystery.wrong", symptom = symptom))));
        } else {
            rich_text::show(ui, &theme, &cx.word(id!("mystery.brief")), BODY_SIZE);
        }
        ui.add_space((top + 98.0 - ui.cursor().top()).max(0.0));
        if ui.link(cx.word(id!("mystery.give-up"))).clicked() {
            cx.act(Action::GiveUp);
        }
        ui.spacing_mut().item_spacing.y = 3.0;
        return by_chapter(ui, cx, Mistake::diagnosable(), |ui, cx, mistake| {
            let (name, is_out) =
                (RichText::new(cx.named("mistake", mistake.id())), inquiry.ruled_out.contains(&mistake));
            let button = Button::new((if is_out { name.strikethrough() } else { name }, egui::Atom::grow()))
                .min_size(egui::vec2(ui.available_width(), 0.0));
            if ui.add_enabled(!is_out, button).clicked() {
                cx.act(Action::Guess(mistake));
            }
        });
    };
    let (key, color) = if inquiry.is_given_up {
        (id!("mystery.told"), theme.accent)
    } else {
        (id!("mystery.right"), theme.tone(Tone::Good))
    };
    widgets::tinted_frame(&theme, color).show(ui, |ui| {
        let name = crate::base::Text::named("mistake", mistake.id());
        ui.label(RichText::new(cx.say(&text!(key, name = name))).font(bold(BODY_SIZE)).color(color));
        diagnosis(ui, cx, mistake);
    });
    if let Some(instead) = &inquiry.correct_step {
        if *instead != text!("mystery.alike") {
            rich_text::show(ui, &theme, &cx.word(id!("mystery.first-step")), BODY_SIZE);
        }
        widgets::tinted_frame(&theme, theme.accent).show(ui, |ui| ui.label(cx.say(instead)));
    }
    setup_controls::show(ui, cx, &format!("mistake.{}", mistake.id()), None);
    ui.horizontal_wrapped(|ui| {
        if widgets::primary_button(ui, cx, id!("mystery.another")).clicked() {
            cx.act(Action::Mystery);
        }
        if ui.button(cx.word(id!("mode-explore"))).clicked() {
            cx.edit(vec![Edit::set("view.mystery", false)]);
        }
    });
}
