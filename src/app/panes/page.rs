//! A stop that has no scene: a lecturer's own words or slide, or the way to an exercise.

use super::lesson;
use crate::{
    app::{
        action::Action,
        cx::Cx,
        markdown::{self, Block},
        prose,
        state::State,
        theme::{BODY, bold},
        widgets::{self, ROUNDING},
    },
    base::id,
};
use egui::{Align, Layout, RichText, Ui, UiBuilder, vec2};

/// The name and description of the image that is all there is on the open page, if one is.
pub fn slide(state: &State) -> Option<(String, String)> {
    let blocks = state.reader.body.iter().flatten().flatten().flat_map(|words| markdown::parse(words));
    match &Vec::from_iter(blocks)[..] {
        [Block::Image(name, about)] if state.document.is_page() => Some((name.clone(), about.clone())),
        _ => None,
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
    let card = ui.max_rect();
    ui.painter().rect_filled(card, ROUNDING, cx.theme.card);
    if let Some((name, about)) = slide(cx.state) {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(card).layout(Layout::left_to_right(Align::Center)));
        return prose::image(&mut ui, &cx.theme, Some(lesson), &name, &about, card.size());
    }
    let words = lesson.words(*stop, cx.language);
    let column =
        egui::Rect::from_center_size(card.center(), vec2((card.width() - 56.0).min(760.0), card.height() - 40.0));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(column));
    if !words.body.is_empty() {
        return widgets::scrolling(ui, cx, |ui, cx| lesson::body(ui, cx, BODY + 5.0));
    }
    ui.vertical_centered(|ui| {
        ui.add_space(column.height() * 0.36);
        ui.label(RichText::new(&words.title).font(bold(34.0)));
        ui.add_space(12.0);
        if lesson.stops()[*stop].exercise.is_some() && widgets::primary(ui, cx, id!("beat.begin")).clicked() {
            cx.act(Action::Begin);
        }
    });
}
