//! The layout for a phone or a tablet. The main figure is on top. Under it are the side panel and the other panels, as
//! tabs that a swipe moves between.

use super::{action::WindowAction, panel_dock};
use crate::{
    app::{
        exhibits::auto_layout,
        lesson::text_page,
        ui_context::Cx,
        widgets::{self, CORNER_RADIUS},
    },
    base::id,
    engine::catalog,
};
use egui::{Pos2, Rect, Ui, UiBuilder, vec2};

const GAP: f32 = 6.0;
/// The least and the most of the height that the figure may have.
const FIGURE_SHARE: std::ops::RangeInclusive<f32> = 0.22..=0.5;
/// How far a finger must move sideways to change the tab.
const MIN_SWIPE: f32 = 60.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, side_panel: fn(&mut Ui, &mut Cx)) {
    let state = cx.state;
    let room = ui.max_rect();
    let layout = state.layout();
    let weights = auto_layout::weights(&layout, &state.document.setup().view.widths);
    let rank = |(id, weight): &(String, f32)| weight + f32::from(panel_dock::size_hint(ui, cx, id).figure.is_some());
    let Some((main_panel, _)) = weights.iter().rev().max_by(|a, b| rank(a).total_cmp(&rank(b))) else { return };

    let share = match figure_height(ui, cx, main_panel, room.width()) {
        Some(height) if !state.document.is_page() => {
            (height / room.height()).clamp(*FIGURE_SHARE.start(), *FIGURE_SHARE.end())
        }
        _ => *FIGURE_SHARE.end(),
    };
    let figure = room.with_max_y((room.top() + room.height() * share).round());
    ui.painter().rect_filled(figure, CORNER_RADIUS, cx.theme.card);
    // The first tab, which has no panel id, is the side panel.
    let mut tabs = vec![None];
    if state.document.is_page() {
        text_page::show(&mut ui.new_child(UiBuilder::new().max_rect(figure)), cx);
    } else {
        panel_dock::show_panel(ui, cx, main_panel, figure.shrink(GAP));
        tabs.extend(catalog::panel_ids(&layout).filter(|id| id != main_panel).map(Some));
    }

    let current = tabs.iter().position(|&tab| tab == state.per_document.phone_tab.as_deref()).unwrap_or(0);
    let mut below = ui.new_child(UiBuilder::new().max_rect(room.with_min_y(figure.bottom() + GAP)));
    let clicked = if tabs.len() > 1 { tab_bar(&mut below, cx, &tabs, current) } else { None };
    let card = below.available_rect_before_wrap();
    ui.painter().rect_filled(card, CORNER_RADIUS, cx.theme.card);
    match tabs[current] {
        Some(id) => panel_dock::show_panel(ui, cx, id, card.shrink(GAP)),
        None => side_panel(&mut ui.new_child(UiBuilder::new().max_rect(card.shrink2(vec2(14.0, 8.0)))), cx),
    }
    let swiped = swipe(ui, cx, card).and_then(|offset| current.checked_add_signed(offset));
    if let Some(tab) = clicked.or(swiped).and_then(|i| tabs.get(i)) {
        cx.act(WindowAction::SelectPhoneTab(tab.map(str::to_owned)));
    }
}

/// The height that a panel wants, once it has arrived. It is then kept while the document is open, so that nothing
/// jumps under a finger.
fn figure_height(ui: &Ui, cx: &Cx, panel: &str, width: f32) -> Option<f32> {
    let state = cx.state;
    let id = ui.scope_id().with((panel, state.document.epoch()));
    if let Some(height) = ui.data(|data| data.get_temp(id)) {
        return Some(height);
    }
    if state.per_document.has_stale_panels || !state.snapshot.panels.contains_key(panel) {
        return None;
    }
    let height = panel_dock::size_hint(ui, cx, panel).height(width - 2.0 * GAP) + 2.0 * GAP;
    ui.data_mut(|data| data.insert_temp(id, height));
    Some(height)
}

/// Returns the index of the tab that was clicked.
fn tab_bar(ui: &mut Ui, cx: &Cx, tabs: &[Option<&str>], current: usize) -> Option<usize> {
    let side_panel_name = if cx.state.code_exercise().is_some() {
        id!("practice")
    } else if cx.state.document.is_in_lesson_mode() {
        id!("mode-lesson")
    } else {
        id!("mode-explore")
    };
    let names: Vec<String> =
        tabs.iter().map(|tab| tab.map_or(cx.message(side_panel_name), |id| cx.named_message("panel", id))).collect();
    egui::ScrollArea::horizontal().show(ui, |ui| widgets::segmented_control(ui, &cx.theme, &names, Some(current))).inner
}

/// Returns 1 or -1 when a sideways drag across `card` ends, provided that it has asked for no other action.
fn swipe(ui: &Ui, cx: &Cx, card: Rect) -> Option<isize> {
    let id = ui.scope_id().with("swipe");
    let pointer = ui.input(|input| input.pointer.clone());
    let origin = if pointer.any_pressed() {
        pointer.press_origin()
    } else {
        ui.data(|data| data.get_temp::<Option<Pos2>>(id)).flatten()
    };
    let origin = origin.filter(|&origin| card.contains(origin) && cx.actions.is_empty());
    ui.data_mut(|data| data.insert_temp(id, if pointer.any_down() { origin } else { None }));
    if !pointer.any_released() {
        return None;
    }
    let movement = pointer.interact_pos()? - origin?;
    let is_swipe = movement.x.abs() > MIN_SWIPE.max(2.0 * movement.y.abs());
    is_swipe.then_some(if movement.x < 0.0 { 1 } else { -1 })
}
