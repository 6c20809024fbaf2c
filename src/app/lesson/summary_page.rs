//! The page that ends a lesson. Each heading of its text begins a card, and the side panel lists the lesson's stops and
//! symbols.

use super::{action::LessonAction, stop_body};
use crate::{
    app::{
        ui_context::Cx,
        widgets::{
            self, CORNER_RADIUS, markdown_parser,
            math::{self, MathMode},
            symbol_hover,
            theme::BODY_SIZE,
        },
    },
    base::id,
    teaching::lesson::{Lesson, Symbol},
};
use egui::{Frame, Ui};
use std::{ops::Range, sync::Arc};

const GAP: f32 = 8.0;
/// A column is at least this wide, so that a line of pseudocode seldom has to be broken.
const MIN_COLUMN_WIDTH: f32 = 370.0;

/// Cuts the page's paragraphs before each heading.
fn cards(cx: &Cx) -> Vec<Range<usize>> {
    let mut cards: Vec<Range<usize>> = Vec::new();
    for (index, paragraph) in cx.state.per_document.lesson.text.body().iter().enumerate() {
        let is_heading = matches!(paragraph, Some(Ok(markdown)) if markdown.starts_with('#'));
        match cards.last_mut() {
            Some(card) if !is_heading => card.end += 1,
            _ => cards.push(index..index + 1),
        }
    }
    cards
}

/// Shows the cards, each under whichever column is shortest so far.
pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let count = if ui.available_width() >= 2.0 * MIN_COLUMN_WIDTH { 2 } else { 1 };
    widgets::scroll_pane(ui, cx, |ui, cx| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        ui.columns(count, |columns| {
            for paragraphs in cards(cx) {
                let shortest = columns.iter_mut().min_by(|a, b| a.cursor().top().total_cmp(&b.cursor().top()));
                let Some(ui) = shortest else { return };
                Frame::new().fill(cx.theme.card).corner_radius(CORNER_RADIUS).inner_margin(16.0).show(ui, |ui| {
                    ui.set_min_width(ui.available_width());
                    ui.spacing_mut().item_spacing.y = 4.0;
                    stop_body::show_range(ui, cx, paragraphs, BODY_SIZE);
                });
            }
        });
    });
}

/// Returns the symbols of the page's formulas, in the order in which they first appear.
fn used_symbols(ui: &Ui, cx: &Cx) -> Arc<[Symbol]> {
    let paragraphs = Vec::from_iter(cx.state.per_document.lesson.text.shown_paragraphs());
    let id = ui.scope_id().with(("symbols", &paragraphs, cx.language));
    if let Some(cached) = ui.data(|data| data.get_temp(id)) {
        return cached;
    }
    let mut symbols = Vec::new();
    for tex in paragraphs.into_iter().flat_map(|markdown| markdown_parser::formulas(markdown)) {
        let placed = math::typeset(ui, &tex, MathMode::Inline).map(|formula| formula.symbols()).unwrap_or_default();
        for symbol in placed.iter().filter_map(|placed| cx.find_symbol(&placed.key)) {
            if !symbols.contains(&symbol) {
                symbols.push(symbol);
            }
        }
    }
    let symbols = Arc::<[Symbol]>::from(symbols);
    ui.data_mut(|data| data.insert_temp(id, Arc::clone(&symbols)));
    symbols
}

/// Lists the lesson's other stops as links, and then the page's symbols.
pub fn contents_and_symbols(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>, summary: usize) {
    if !lesson.is_standalone() {
        ui.add_space(8.0);
        widgets::caption(ui, cx, cx.message(id!("summary-contents")));
        for &stop in lesson.sequence().iter().filter(|&&stop| stop != summary) {
            ui.horizontal(|ui| {
                ui.spacing_mut().interact_size.y = 18.0;
                let (_, place) = ui.allocate_space(egui::vec2(12.0, 18.0));
                widgets::stop_dot(ui, cx, place.center(), lesson, stop, false);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                if ui.link(&lesson.stop_prose(stop, cx.language).title).clicked() {
                    cx.act(LessonAction::OpenStop(Arc::clone(lesson), stop));
                }
            });
        }
    }
    for (i, symbol) in used_symbols(ui, cx).iter().enumerate() {
        if i == 0 {
            ui.add_space(8.0);
            widgets::caption(ui, cx, cx.message(id!("summary-symbols")));
        }
        symbol_hover::definition(ui, &cx.theme, symbol, 40.0);
    }
}
