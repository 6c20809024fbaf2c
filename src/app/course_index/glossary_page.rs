//! The index's page that defines the terms, in the order in which they are taught.

use crate::{
    app::{
        lesson::action::LessonAction,
        ui_context::Cx,
        widgets::theme::{LABEL_SIZE, bold},
    },
    base::Language,
    teaching::lesson::{GlossaryTerm, glossary},
};
use egui::{Color32, Frame, Margin, Response, RichText, Ui};
use std::sync::Arc;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    for &term in glossary() {
        row(ui, cx, term, false);
    }
}

/// Shows a term in every language, a link to the stop that teaches it, and its definition.
pub fn row(ui: &mut Ui, cx: &mut Cx, term: GlossaryTerm, is_chosen: bool) -> Response {
    let fill = if is_chosen { cx.theme.tint(cx.theme.accent) } else { Color32::TRANSPARENT };
    let frame = Frame::new().fill(fill).corner_radius(7.0).inner_margin(Margin::symmetric(10, 5));
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width() - 10.0);
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(cx.localize(&term.name())).font(bold(LABEL_SIZE)));
            for language in Language::ALL {
                if language != cx.language {
                    ui.weak(term.name().localize(language));
                }
            }
            if let Some((lesson, stop)) = term.stop() {
                let title =
                    format!("{}  ›  {}", lesson.prose(cx.language).title, lesson.stop_prose(stop, cx.language).title);
                if ui.link(RichText::new(title).size(cx.theme.small_size)).clicked() {
                    cx.act(LessonAction::OpenStop(Arc::clone(lesson), stop));
                }
            }
        });
        ui.label(cx.localize(&term.definition()));
    });
    shown.response
}
