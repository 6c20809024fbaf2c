//! A stop that has no scene: a page of the lecturer's text, a slide, or the way into an exercise.

use super::{stop_body, summary_page};
use crate::{
    app::{
        exercise::action::ExerciseAction,
        state::State,
        ui_context::Cx,
        widgets::{
            self, CORNER_RADIUS,
            markdown_parser::{self, Block},
            theme::{BODY_SIZE, bold},
        },
    },
    base::id,
};
use egui::{Align, Layout, RichText, Ui, UiBuilder, vec2};

/// If the open page consists of one image and nothing else, returns that image's name and description.
pub fn slide(state: &State) -> Option<(String, String)> {
    let paragraphs = state.per_document.lesson.text.shown_paragraphs();
    let blocks: Vec<Block> = paragraphs.flat_map(|markdown| markdown_parser::parse(markdown)).collect();
    match &blocks[..] {
        [Block::Image(name, description)] if state.document.is_page() => Some((name.clone(), description.clone())),
        _ => None,
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = cx.state.document.lesson() else { return };
    if lesson.stops()[*stop].summary {
        summary_page::show(ui, cx);
        return;
    }
    let card = ui.max_rect();
    ui.painter().rect_filled(card, CORNER_RADIUS, cx.theme.card);
    if let Some((name, description)) = slide(cx.state) {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(card).layout(Layout::left_to_right(Align::Center)));
        widgets::lesson_image::show(&mut ui, &cx.theme, Some(lesson), &name, &description, card.size());
        return;
    }
    let prose = lesson.stop_prose(*stop, cx.language);
    let column =
        egui::Rect::from_center_size(card.center(), vec2((card.width() - 56.0).min(760.0), card.height() - 40.0));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(column));
    if !prose.body.is_empty() {
        widgets::scroll_pane(ui, cx, |ui, cx| stop_body::show(ui, cx, BODY_SIZE + 5.0));
        return;
    }
    ui.vertical_centered(|ui| {
        ui.add_space(column.height() * 0.36);
        ui.label(RichText::new(&prose.title).font(bold(34.0)));
        ui.add_space(12.0);
        if lesson.stops()[*stop].exercise.is_some() && widgets::primary_button(ui, cx, id!("beat.begin")).clicked() {
            cx.act(ExerciseAction::BeginFromStop);
        }
    });
}
