//! The layout for a phone or a tablet. The main figure is on top, or on the left if the phone is on its side. The side
//! panel and the other panels share the rest, as tabs that a swipe moves between.

use super::{action::WindowAction, panel_dock};
use crate::{
    app::{
        exhibits::auto_layout,
        lesson::text_page,
        ui_context::Cx,
        widgets::{self, CORNER_RADIUS, touch_gesture},
    },
    base::id,
    engine::catalog,
};
use egui::{Id, Pos2, Rect, Ui, UiBuilder, vec2};

const GAP: f32 = 6.0;
/// The least and the most of the height that the figure may have.
const FIGURE_SHARE: std::ops::RangeInclusive<f32> = 0.22..=0.5;
/// The most that it may have above a keyboard.
const FIGURE_SHARE_WHILE_TYPING: f32 = 0.33;
/// How far a finger must move sideways to change the tab.
const MIN_SWIPE: f32 = 60.0;

pub fn figure_above_tabs(ui: &mut Ui, cx: &mut Cx, side_panel: fn(&mut Ui, &mut Cx)) {
    let room = ui.max_rect();
    let wanted = main_panel(ui, cx).and_then(|panel| figure_height(ui, cx, &panel, room.width()));
    let most = if cx.state.screen.is_typing { FIGURE_SHARE_WHILE_TYPING } else { *FIGURE_SHARE.end() };
    let share = wanted.map_or(most, |height| (height / room.height()).clamp(*FIGURE_SHARE.start(), most));
    let cut = (room.top() + room.height() * share).round();
    figure(ui, cx, room.with_max_y(cut));
    tabs(ui, cx, room.with_min_y(cut + GAP), side_panel);
}

/// The panel that is always in view: a figure if there is any, and of those the largest. A page of text has none.
fn main_panel(ui: &Ui, cx: &Cx) -> Option<String> {
    let state = cx.state;
    if state.document.is_page() {
        return None;
    }
    let weights = auto_layout::weights(&state.layout(), &state.document.setup().view.widths);
    let rank = |(id, weight): &(String, f32)| weight + f32::from(panel_dock::size_hint(ui, cx, id).figure.is_some());
    weights.into_iter().rev().max_by(|a, b| rank(a).total_cmp(&rank(b))).map(|(id, _)| id)
}

/// Paints a card, and returns a `Ui` inside it whose widgets keep their ids however the phone is held.
fn card(ui: &mut Ui, cx: &Cx, name: &str, rect: Rect) -> Ui {
    ui.painter().rect_filled(rect, CORNER_RADIUS, cx.theme.card);
    ui.new_child(UiBuilder::new().scope_id(Id::unique(("phone", name))).max_rect(rect))
}

/// Shows the main figure in `room`.
pub fn figure(ui: &mut Ui, cx: &mut Cx, room: Rect) {
    let panel = main_panel(ui, cx);
    let ui = &mut card(ui, cx, "figure", room);
    match panel {
        Some(id) => panel_dock::show_panel(ui, cx, &id, room.shrink(GAP)),
        None => text_page::show(ui, cx),
    }
}

/// Shows the side panel and all the panels but the main figure in `room`, as tabs.
pub fn tabs(ui: &mut Ui, cx: &mut Cx, room: Rect, side_panel: fn(&mut Ui, &mut Cx)) {
    let state = cx.state;
    let layout = state.layout();
    // The first tab, which has no panel id, is the side panel.
    let mut tabs = vec![None];
    if let Some(main_panel) = main_panel(ui, cx) {
        tabs.extend(catalog::panel_ids(&layout).filter(|id| *id != main_panel).map(Some));
    }
    let current = tabs.iter().position(|&tab| tab == state.per_document.phone_tab.as_deref()).unwrap_or(0);
    let mut below = ui.new_child(UiBuilder::new().max_rect(room));
    let clicked = if tabs.len() > 1 && !state.screen.is_short { tab_bar(&mut below, cx, &tabs, current) } else { None };

    let rect = below.available_rect_before_wrap();
    let mut page = card(ui, cx, "tab", rect);
    match tabs[current] {
        Some(id) => panel_dock::show_panel(&mut page, cx, id, rect.shrink(GAP)),
        None => {
            let margin = vec2(14.0, if state.screen.is_short { 2.0 } else { 8.0 });
            side_panel(&mut page.new_child(UiBuilder::new().max_rect(rect.shrink2(margin))), cx);
        }
    }
    let swiped = swipe(ui, cx, rect).and_then(|offset| current.checked_add_signed(offset));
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
    let side_panel_name = if cx.state.visible_course_editor().is_some() {
        id!("mode-write")
    } else if cx.state.exercise_in_debugger().is_some() {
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
    let origin =
        origin.filter(|&origin| card.contains(origin) && cx.actions.is_empty() && touch_gesture::may_swipe(ui.ctx()));
    ui.data_mut(|data| data.insert_temp(id, if pointer.any_down() { origin } else { None }));
    if !pointer.any_released() {
        return None;
    }
    let movement = pointer.interact_pos()? - origin?;
    let is_swipe = movement.x.abs() > MIN_SWIPE.max(2.0 * movement.y.abs());
    is_swipe.then_some(if movement.x < 0.0 { 1 } else { -1 })
}
