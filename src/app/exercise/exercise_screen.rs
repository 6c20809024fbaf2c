//! Lays out the screen of an exercise: its statement, its figures, and the panel to fill in.

use super::{
    action::ExerciseAction,
    answer_panel,
    state::{ActiveExercise, BlankStatus},
    statement_panel, typing_bar, worked_solution,
};
use crate::{
    app::{
        exhibits,
        ui_context::Cx,
        widgets::{self, CORNER_RADIUS, ScreenShape, TOUCH_TARGET},
    },
    base::Text,
    exhibit::{Exhibit, Legend, Panel, Tone},
    teaching::exercise::{Card, ExerciseSheet, SheetStage},
};
use egui::{Align, Layout, Rect, ScrollArea, Ui, UiBuilder, vec2};

const GAP: f32 = 8.0;
const MARGIN: f32 = 14.0;
/// A narrower window has the layout of a phone.
const MIN_WIDTH_FOR_COLUMNS: f32 = 760.0;
/// The height of a card's margins and title.
const CARD_OVERHEAD: f32 = 2.0 * MARGIN + TITLE_HEIGHT;
const TITLE_HEIGHT: f32 = 18.0;
/// The most of a phone's screen that the figures take.
const MAX_FIGURE_SHARE: f32 = 0.46;
/// The height that the panel to fill in is fitted to on a phone. It is fixed, so that a keyboard does not shrink cells.
const WORK_HEIGHT: f32 = 560.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let room = ui.max_rect();
    if cx.state.screen.is_phone() || room.width() < MIN_WIDTH_FOR_COLUMNS {
        figure_and_page(ui, cx, active, room);
        return;
    }
    let [side, rest] = split_columns(room, (room.width() * 0.32).clamp(270.0, 480.0));
    // The worked solution is under the statement, so that it scrolls neither the figure nor the blanks out of view.
    let solution = |ui: &mut Ui, cx: &mut Cx| worked_solution::show(ui, cx, active);
    card(ui, cx, side, "statement", |ui, cx| {
        widgets::scroll_pane(ui, cx, |ui, cx| statement_panel::show(ui, cx, active, solution))
    });
    let Some((sheet, stage)) = active.current_stage() else { return };
    let figures = figures(sheet, stage);
    let is_wide = stage.work_panel.iter().flat_map(|work| &work.panel.exhibits).any(is_one_chain);
    let [shown, work] = match figures.len() {
        0 => [Rect::NOTHING, rest],
        _ if is_wide => split_rows(rest, (rest.height() - 350.0).max(rest.height() * 0.45)),
        _ if figures.iter().all(|figure| exhibits::natural_height(cx.state.screen, &figure.panel).is_some()) => {
            split_columns(rest, rest.width() * 0.33)
        }
        _ => split_columns(rest, rest.width() * 0.48),
    };
    let mut remaining = shown;
    for (i, figure) in figures.iter().enumerate() {
        let [own, others] = match figures.len() - i {
            1 => [remaining, Rect::NOTHING],
            count if is_wide => split_columns(remaining, remaining.width() / count as f32),
            count => {
                let needed = |card: &Card| {
                    exhibits::natural_height(cx.state.screen, &card.panel).map(|height| height + CARD_OVERHEAD - 16.0)
                };
                // Of the last two figures, one with no natural height takes what the other leaves.
                let spare = if count == 2 {
                    needed(figures[i + 1]).map(|other| remaining.height() - other - GAP)
                } else {
                    None
                };
                let height = needed(figure).or(spare).unwrap_or(remaining.height() / count as f32);
                split_rows(remaining, height.clamp(remaining.height() * 0.3, remaining.height() * 0.7))
            }
        };
        card(ui, cx, own, ("figure", i), |ui, cx| {
            widgets::caption(ui, cx, cx.localize(&figure.title));
            show_figure(ui, cx, active, figure, i == 0);
        });
        remaining = others;
    }
    card(ui, cx, work, "work", |ui, cx| {
        let height = ui.available_height();
        widgets::scroll_pane(ui, cx, |ui, cx| answer_panel::show(ui, cx, active, height));
    });
}

fn is_one_chain(exhibit: &Exhibit) -> bool {
    matches!(exhibit, Exhibit::Chains(chains) if chains.heads.len() == 1)
}

fn figures<'a>(sheet: &'a ExerciseSheet, stage: &'a SheetStage) -> Vec<&'a Card> {
    stage.figure.iter().chain(&sheet.given).collect()
}

fn split_columns(room: Rect, width: f32) -> [Rect; 2] {
    let cut = (room.left() + width).round();
    [room.with_max_x(cut), room.with_min_x(cut + GAP)]
}

fn split_rows(room: Rect, height: f32) -> [Rect; 2] {
    let cut = (room.top() + height).round();
    [room.with_max_y(cut), room.with_min_y(cut + GAP)]
}

fn card(ui: &mut Ui, cx: &mut Cx, rect: Rect, name: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui, &mut Cx)) {
    ui.painter().rect_filled(rect, CORNER_RADIUS, cx.theme.card);
    let margin = vec2(MARGIN, if cx.state.screen.hides_bars() { 4.0 } else { MARGIN });
    let inner = UiBuilder::new().max_rect(rect.shrink2(margin)).id_salt(name).layout(Layout::top_down(Align::Min));
    contents(&mut ui.new_child(inner), cx);
}

/// The layout for a phone. The figures stay in view, as tabs, above or beside one page that has everything else.
fn figure_and_page(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, room: Rect) {
    let screen = cx.state.screen;
    let figures = active.current_stage().map(|(sheet, stage)| figures(sheet, stage)).unwrap_or_default();
    let [pinned, rest] = if figures.is_empty() {
        [Rect::NOTHING, room]
    } else if screen.shape == ScreenShape::Upright {
        let height = |figure: &&Card| exhibits::natural_height(screen, &figure.panel).unwrap_or(room.width() * 0.7);
        let tabs = if figures.len() > 1 { TOUCH_TARGET - TITLE_HEIGHT } else { 0.0 };
        let wanted = figures.iter().map(height).fold(0.0, f32::max) + CARD_OVERHEAD + tabs;
        split_rows(room, wanted.min(room.height() * MAX_FIGURE_SHARE))
    } else {
        // In the strip above a keyboard the figure is small, and the blanks need the width.
        split_columns(room, room.width() * if screen.is_short { MAX_FIGURE_SHARE / 2.0 } else { MAX_FIGURE_SHARE })
    };
    let has_bar = typing_bar::is_shown(cx, active);
    let [page, bar] = if !has_bar {
        [rest, Rect::NOTHING]
    } else if screen.is_short {
        split_columns(rest, rest.width() - typing_bar::MIN_WIDTH - GAP)
    } else {
        split_rows(rest, rest.height() - typing_bar::height(cx, active) - GAP)
    };

    // Each task opens at its first figure, and at the top of its page.
    let task = active.task_key();
    if !figures.is_empty() {
        card(ui, cx, pinned, ("figures", task), |ui, cx| figure_tabs(ui, cx, active, &figures));
    }
    let work = |ui: &mut Ui, cx: &mut Cx| {
        if active.current_stage().is_some() {
            ui.separator();
            ui.scope(|ui| answer_panel::show(ui, cx, active, WORK_HEIGHT));
            worked_solution::show(ui, cx, active);
        }
    };
    card(ui, cx, page, ("page", task), |ui, cx| {
        widgets::scroll_pane(ui, cx, |ui, cx| statement_panel::show(ui, cx, active, work));
    });
    if has_bar {
        typing_bar::show(&mut ui.new_child(UiBuilder::new().max_rect(bar.shrink2(vec2(4.0, 0.0)))), cx, active);
    }
}

/// Shows one of the figures, below a tab for each of them.
fn figure_tabs(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, figures: &[&Card]) {
    let id = ui.scope_id().with("tab");
    let mut current = ui.data(|data| data.get_temp(id)).unwrap_or(0_usize).min(figures.len() - 1);
    if !cx.state.screen.is_short {
        let titles: Vec<String> = figures.iter().map(|figure| cx.localize(&figure.title)).collect();
        if let [title] = &titles[..] {
            widgets::caption(ui, cx, title);
        } else {
            let tabs = ScrollArea::horizontal()
                .show(ui, |ui| widgets::segmented_control(ui, &cx.theme, &titles, Some(current)));
            current = tabs.inner.unwrap_or(current);
        }
    }
    ui.data_mut(|data| data.insert_temp(id, current));
    ui.push_id(current, |ui| show_figure(ui, cx, active, figures[current], current == 0));
}

fn add_key(legend: &mut Legend, key: (Tone, Text)) {
    match legend {
        Legend::None => *legend = Legend::Keys(vec![key]),
        Legend::Keys(keys) if !keys.contains(&key) => keys.push(key),
        Legend::Keys(_) | Legend::Ramp(..) => {}
    }
}

/// The first figure shows what the stage's blanks hold and what the lit line speaks of. A click on it fills blanks in.
fn show_figure(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, card: &Card, is_first: bool) {
    cx.title = cx.localize(&card.title);
    let mut blanks = Vec::new();
    if is_first && let Some((sheet, stage)) = active.current_stage() {
        blanks.extend(stage.blanks.clone().map(|number| (number, &sheet.blanks[number])));
    }
    let answers = active.answers();
    let mut panel = Panel::clone(&card.panel);
    if let Some(Exhibit::Canvas(canvas)) = panel.exhibits.first_mut() {
        for &(number, blank) in &blanks {
            let marks = blank.marks(answers.typed_in(number), active.blank_status(number) == BlankStatus::Marked);
            if marks.iter().any(|mark| mark.tone == Tone::Bad) {
                add_key(&mut canvas.legend, (Tone::Bad, blank.legend_of_wrong_marks()));
            }
            canvas.marks.extend(marks);
        }
        if is_first {
            canvas.overlay(active.lit_marks());
        }
    }
    cx.clicked = None;
    exhibits::show(ui, cx, &panel);
    let Some(clicked) = cx.clicked else { return };
    // Several blanks may be about the same row of pixels, and then the click is meant for the current one.
    let candidates = active.open_blanks_from(active.focused_blank).chain(active.open_blanks());
    for &(number, blank) in candidates.filter_map(|open| blanks.iter().find(|&&(number, _)| number == open)) {
        if let Some(text) = blank.text_after_click(answers.typed_in(number), clicked) {
            cx.act(ExerciseAction::SetAnswer(number, text));
            break;
        }
    }
}
