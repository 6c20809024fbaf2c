//! A phone's or a tablet's screen: the figure on top, and under it the words and the other panels, a swipe apart.

use super::panel_dock;
use crate::{
    app::{action::Action, cx::Cx, exhibits::auto_layout, lesson::text_page, widgets, widgets::CORNER_RADIUS},
    base::id,
    engine::catalog,
};
use egui::{Pos2, Rect, Ui, UiBuilder, vec2};

const GAP: f32 = 6.0;
/// The share of the height that the figure may have.
const FIGURE: std::ops::RangeInclusive<f32> = 0.22..=0.5;
/// How far a finger goes across to turn to the next sheet.
const SWIPE: f32 = 60.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, words: fn(&mut Ui, &mut Cx)) {
    let (state, room, layout) = (cx.state, ui.max_rect(), cx.state.layout());
    let weights = auto_layout::weights(&layout, &state.document.setup.view.widths);
    let rank = |(id, weight): &(String, f32)| weight + f32::from(panel_dock::want(ui, cx, id).figure.is_some());
    let Some((main, _)) = weights.iter().rev().max_by(|a, b| rank(a).total_cmp(&rank(b))) else { return };

    // It keeps its height while the document is open, so that nothing jumps under a finger.
    let (id, is_ready) = (
        ui.scope_id().with((main, state.document.epoch)),
        !state.has_stale_panels && state.snapshot.panels.contains_key(main.as_str()),
    );
    let known = ui.data(|data| data.get_temp::<f32>(id));
    let wanted =
        known.or_else(|| is_ready.then(|| panel_dock::want(ui, cx, main).height(room.width() - 2.0 * GAP) + 2.0 * GAP));
    wanted.into_iter().for_each(|height| _ = ui.data_mut(|data| data.insert_temp(id, height)));
    let share = wanted.filter(|_| !state.document.is_page()).map_or(*FIGURE.end(), |height| height / room.height());
    let figure = room.with_max_y((room.top() + room.height() * share.clamp(*FIGURE.start(), *FIGURE.end())).round());
    ui.painter().rect_filled(figure, CORNER_RADIUS, cx.theme.card);
    if state.document.is_page() {
        text_page::show(&mut ui.new_child(UiBuilder::new().max_rect(figure)), cx);
    } else {
        panel_dock::contents(ui, cx, main, figure.shrink(GAP));
    }

    let others = catalog::panel_ids(&layout).filter(|id| id != main && !state.document.is_page());
    let sheets = Vec::from_iter([None].into_iter().chain(others.map(Some)));
    let now = sheets.iter().position(|&sheet| sheet == state.phone_tab.as_deref()).unwrap_or(0);
    let mut below = ui.new_child(UiBuilder::new().max_rect(room.with_min_y(figure.bottom() + GAP)));
    let mut chosen = None;
    if sheets.len() > 1 {
        let first = cx.word(if state.code_exercise().is_some() {
            id!("practice")
        } else if state.document.lesson.is_some() && !state.document.setup.view.explore {
            id!("mode-lesson")
        } else {
            id!("mode-explore")
        });
        let names = Vec::from_iter(sheets.iter().map(|sheet| sheet.map_or(first.clone(), |id| cx.named("panel", id))));
        let tabs = egui::ScrollArea::horizontal();
        chosen = tabs.show(&mut below, |ui| widgets::segmented_control(ui, &cx.theme, &names, Some(now))).inner;
    }
    let card = below.available_rect_before_wrap();
    ui.painter().rect_filled(card, CORNER_RADIUS, cx.theme.card);
    match sheets[now] {
        Some(id) => panel_dock::contents(ui, cx, id, card.shrink(GAP)),
        None => words(&mut ui.new_child(UiBuilder::new().max_rect(card.shrink2(vec2(14.0, 8.0)))), cx),
    }
    let swiped = swipe(ui, cx, card).and_then(|by| now.checked_add_signed(by));
    cx.actions.extend(
        chosen.or(swiped).and_then(|i| sheets.get(i)).map(|sheet| Action::SelectPhoneTab(sheet.map(str::to_owned))),
    );
}

/// The sheets to turn by, when a drag across `card` that has changed nothing else comes to its end.
fn swipe(ui: &Ui, cx: &Cx, card: Rect) -> Option<isize> {
    let (id, pointer) = (ui.scope_id().with("swipe"), ui.input(|input| input.pointer.clone()));
    let began = if pointer.any_pressed() {
        pointer.press_origin()
    } else {
        ui.data(|data| data.get_temp::<Option<Pos2>>(id)).flatten()
    };
    let began = began.filter(|&at| card.contains(at) && cx.actions.is_empty());
    ui.data_mut(|data| data.insert_temp(id, began.filter(|_| pointer.any_down())));
    let way = pointer.interact_pos().filter(|_| pointer.any_released())? - began?;
    (way.x.abs() > SWIPE.max(2.0 * way.y.abs())).then_some(if way.x < 0.0 { 1 } else { -1 })
}
