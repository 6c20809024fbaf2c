//! A stop that has no scene: a lecturer's own words or slide, or the way to an exercise.

use super::stop_panel;
use crate::{
    app::{
        action::Action,
        cx::Cx,
        rich_text,
        state::State,
        widgets,
        widgets::{
            CORNER_RADIUS, markdown_parser,
            markdown_parser::Block,
            theme::{BODY_SIZE, bold},
        },
    },
    base::id,
};
use egui::{Align, Layout, RichText, Ui, UiBuilder, vec2};

/// The name and description of the image that is all there is on the open page, if one is.
pub fn slide(state: &State) -> Option<(String, String)> {
    let blocks = state.reader.body.iter().flatten().flatten().flat_map(|words| markdown_parser::parse(words));
    match &Vec::from_iter(blocks)[..] {
        [Block::Image(name, about)] if state.document.is_page() => Some((name.clone(), about.clone())),
        _ => None,
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
    let card = ui.max_rect();
    ui.painter().rect_filled(card, CORNER_RADIUS, cx.theme.card);
    if let Some((name, about)) = slide(cx.state) {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(card).layout(Layout::left_to_right(Align::Center)));
        return rich_text::image(&mut ui, &cx.theme, Some(lesson), &name, &about, card.size());
    }
    let words = lesson.stop_prose(*stop, cx.language);
    let column =
        egui::Rect::from_center_size(card.center(), vec2((card.width() - 56.0).min(760.0), card.height() - 40.0));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(column));
    if !words.body.is_empty() {
        return widgets::scroll_pane(ui, cx, |ui, cx| stop_panel::body(ui, cx, BODY_SIZE + 5.0));
    }
    ui.vertical_centered(|ui| {
        ui.add_space(column.height() * 0.36);
        ui.label(RichText::new(&words.title).font(bold(34.0)));
        ui.add_space(12.0);
        if lesson.stops()[*stop].exercise.is_some() && widgets::primary_button(ui, cx, id!("beat.begin")).clicked() {
            cx.act(Action::Begin);
        }
    });
}
