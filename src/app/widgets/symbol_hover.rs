//! Says what a symbol stands for when it is pointed at or tapped, and lights it wherever else it is on the screen.
//!
//! Whatever draws a formula or pseudocode offers its symbols here. The one under the pointer is [`pointed`] in the next
//! frame, so that panels which are drawn earlier can light their parts too.

use super::{
    math::{self, MathLayout, MathMode},
    theme::{LABEL_SIZE, Theme},
};
use crate::teaching::lesson::{Symbol, SymbolKey, symbol_key};
use egui::{Align2, Area, Context, Frame, Galley, Id, Label, Painter, Pos2, Rect, RichText, Ui, text::CCursor, vec2};
use std::sync::Arc;

/// Looks up what a symbol means where it is being drawn.
pub type FindSymbol<'a> = &'a dyn Fn(&SymbolKey) -> Option<Symbol>;

/// How near the pointer must be to a symbol, in points.
const MOUSE_REACH: f32 = 2.0;
const FINGER_REACH: f32 = 12.0;

#[derive(Clone, PartialEq)]
struct Found {
    symbol: Arc<Symbol>,
    rect: Rect,
}

#[derive(Clone, Default)]
struct Hover {
    shown: Option<Found>,
    /// The nearest symbol that has been offered in this frame.
    nearest: Option<Found>,
}

fn with_hover<T>(context: &Context, change: impl FnOnce(&mut Hover) -> T) -> T {
    context.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)))
}

/// The symbol that is being pointed at.
pub fn pointed(context: &Context) -> Option<Arc<Symbol>> {
    with_hover(context, |hover| hover.shown.as_ref().map(|found| Arc::clone(&found.symbol)))
}

/// Marks a rectangle as belonging to the symbol that is being pointed at.
pub fn light(painter: &Painter, theme: &Theme, rect: Rect) {
    let fill = theme.accent.gamma_multiply(0.14);
    painter.rect(rect.expand(1.5), 4.0, fill, (1.0, theme.accent.gamma_multiply(0.7)), egui::StrokeKind::Inside);
}

/// Outlines a whole picture or panel, whose colours a tint would falsify.
pub fn outline(painter: &Painter, theme: &Theme, rect: Rect) {
    painter.rect_stroke(rect, 6.0, (2.5, theme.accent), egui::StrokeKind::Inside);
}

/// Returns the place that is pointed at, or that a finger has just tapped, and how far from it a symbol may be.
fn pointer(ui: &Ui) -> Option<(Pos2, f32)> {
    let (at, reach) = ui.input(|input| {
        let pointer = &input.pointer;
        if input.has_touch_screen() && input.events.iter().any(|event| matches!(event, egui::Event::Touch { .. })) {
            pointer.interact_pos().filter(|_| pointer.primary_clicked()).map(|at| (at, FINGER_REACH))
        } else if input.any_touches() || pointer.is_decidedly_dragging() {
            None
        } else {
            pointer.hover_pos().map(|at| (at, MOUSE_REACH))
        }
    })?;
    let is_uncovered = ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
    (is_uncovered && ui.clip_rect().contains(at)).then_some((at, reach))
}

/// Offers the symbols that lie within `whole`. They are listed only if one might be pointed at or lit.
fn offer(ui: &Ui, theme: &Theme, whole: Rect, find: FindSymbol, symbols: impl FnOnce() -> Vec<(SymbolKey, Rect)>) {
    let lit = pointed(ui.ctx());
    let pointer = pointer(ui).filter(|&(at, reach)| whole.distance_to_pos(at) <= reach);
    if lit.is_none() && pointer.is_none() {
        return;
    }
    for (key, rect) in symbols() {
        if lit.as_ref().is_some_and(|symbol| key.is_same(&symbol.key)) {
            light(ui.painter(), theme, rect);
        }
        if let Some((at, reach)) = pointer
            && rect.distance_to_pos(at) <= reach
            && let Some(declared) = find(&key)
        {
            // Pointing at P₁ lights that point alone, though it is P that the lesson declares.
            let found = Found { symbol: Arc::new(Symbol { key, ..declared }), rect };
            with_hover(ui.ctx(), |hover| {
                if hover.nearest.as_ref().is_none_or(|other| rect.distance_to_pos(at) < other.rect.distance_to_pos(at))
                {
                    hover.nearest = Some(found);
                }
            });
        }
    }
}

/// Paints a formula, and offers its symbols.
pub fn paint_formula(ui: &Ui, theme: &Theme, formula: &MathLayout, top_left: Pos2, em: f32, find: FindSymbol) {
    formula.paint(ui.painter(), theme, top_left, em);
    offer(ui, theme, Rect::from_min_size(top_left, formula.size() * em), find, || {
        let on_screen = |rect: Rect| (rect * em).translate(top_left.to_vec2());
        formula.symbols().into_iter().map(|symbol| (symbol.key, on_screen(symbol.rect))).collect()
    });
}

/// Offers the symbols in plain text that has been painted at `origin`.
pub fn offer_words(ui: &Ui, theme: &Theme, galley: &Galley, origin: Pos2, find: FindSymbol) {
    offer(ui, theme, galley.rect.translate(origin.to_vec2()), find, || {
        let edge = |offset: usize| galley.pos_from_cursor(CCursor::new(galley.text()[..offset].chars().count()));
        let words = symbol_key::words(galley.text());
        words.map(|(range, key)| (key, edge(range.start).union(edge(range.end)).translate(origin.to_vec2()))).collect()
    });
}

/// Shows the meaning of the symbol that was found in this frame. One that a finger has tapped stays until the next touch.
pub fn end_frame(ui: &Ui, theme: &Theme) {
    let context = ui.ctx();
    let is_untouched = ui.input(|input| input.has_touch_screen() && !input.pointer.has_pointer());
    let (shown, has_changed) = with_hover(context, |hover| {
        let previous = hover.shown.take();
        hover.shown = hover.nearest.take().or_else(|| if is_untouched { previous.clone() } else { None });
        (hover.shown.clone(), hover.shown != previous)
    });
    if has_changed {
        context.request_repaint();
    }
    let Some(Found { symbol, rect }) = shown else { return };
    // The label is above the symbol, where neither the pointer nor a finger covers it, unless there is no room.
    let (pivot, at) = if rect.top() > 90.0 {
        (Align2::CENTER_BOTTOM, rect.center_top() - vec2(0.0, 7.0))
    } else {
        (Align2::CENTER_TOP, rect.center_bottom() + vec2(0.0, 20.0))
    };
    let area = Area::new(Id::unique(("symbol", &symbol.meaning))).order(egui::Order::Tooltip).interactable(false);
    area.pivot(pivot).fixed_pos(at).default_width(280.0).fade_in(false).show(context, |ui| {
        Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(10, 6)).show(ui, |ui| {
            ui.set_max_width(280.0);
            definition(ui, theme, &symbol, 0.0);
        });
    });
}

/// Shows a symbol and, at least `indent` from the margin, its meaning.
pub fn definition(ui: &mut Ui, theme: &Theme, symbol: &Symbol, indent: f32) {
    const EM: f32 = 1.2 * LABEL_SIZE;
    ui.horizontal_top(|ui| {
        if let Ok(formula) = math::typeset(ui, &symbol.tex, MathMode::Inline) {
            let (_, place) = ui.allocate_space(vec2(indent.max(formula.size().x * EM), LABEL_SIZE));
            let top_left = place.min + vec2(0.0, 1.05 * LABEL_SIZE - formula.ascent() * EM);
            formula.paint(ui.painter(), theme, top_left, EM);
        }
        ui.add(Label::new(RichText::new(&symbol.meaning).size(LABEL_SIZE).color(theme.ink)).wrap().selectable(false));
    });
}
