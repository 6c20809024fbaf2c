//! Lays out the screen of an exercise: its statement, its figures, and the panel to fill in.

use super::{action::ExerciseAction, answer_panel, state::ActiveExercise, statement_panel};
use crate::{
    app::{
        exhibits,
        ui_context::Cx,
        widgets::{self, CORNER_RADIUS, Icon},
    },
    base::id,
    exhibit::{Exhibit, Panel},
    teaching::exercise::{Card, ExerciseSheet, SheetStage},
};
use egui::{Align, Layout, Rect, Sense, Ui, UiBuilder, vec2};

const GAP: f32 = 8.0;
const MARGIN: f32 = 14.0;
/// In a narrower window the cards go one below the other.
const MIN_WIDTH_FOR_COLUMNS: f32 = 760.0;
/// The height of a card's margins and title.
const CARD_OVERHEAD: f32 = 2.0 * MARGIN + 18.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let room = ui.max_rect().with_max_y(ui.max_rect().bottom() - GAP);
    if room.width() < MIN_WIDTH_FOR_COLUMNS {
        stacked(ui, cx, active);
        return;
    }
    let [side, rest] = split_columns(room, (room.width() * 0.27).clamp(270.0, 400.0));
    card(ui, cx, side, "statement", |ui, cx| {
        widgets::scroll_pane(ui, cx, |ui, cx| statement_panel::show(ui, cx, active))
    });
    let Some((sheet, stage)) = active.current_stage() else { return };
    let figures = figures(sheet, stage);
    let is_wide = stage.work_panel.iter().flat_map(|work| &work.panel.exhibits).any(is_one_chain);
    let [shown, work] = match figures.len() {
        0 => [Rect::NOTHING, rest],
        _ if is_wide => split_rows(rest, (rest.height() - 330.0).max(rest.height() * 0.45)),
        _ if figures.iter().all(|figure| exhibits::natural_height(&figure.panel).is_some()) => {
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
                let needed =
                    |card: &Card| exhibits::natural_height(&card.panel).map(|height| height + CARD_OVERHEAD - 16.0);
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
        card(ui, cx, own, ("figure", i), |ui, cx| show_figure(ui, cx, active, figure, i == 0));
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
    let inner = UiBuilder::new().max_rect(rect.shrink(MARGIN)).id_salt(name).layout(Layout::top_down(Align::Min));
    contents(&mut ui.new_child(inner), cx);
}

fn stacked(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let frame = egui::Frame::new().fill(cx.theme.card).corner_radius(CORNER_RADIUS).inner_margin(MARGIN);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        frame.show(ui, |ui| statement_panel::show(ui, cx, active));
        let Some((sheet, stage)) = active.current_stage() else { return };
        for (i, shown) in figures(sheet, stage).into_iter().enumerate() {
            let height = exhibits::natural_height(&shown.panel).unwrap_or((ui.available_width() * 0.7).min(340.0))
                + CARD_OVERHEAD;
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            card(ui, cx, rect, ("figure", i), |ui, cx| show_figure(ui, cx, active, shown, i == 0));
        }
        frame.show(ui, |ui| answer_panel::show(ui, cx, active, 520.0));
    });
}

/// The first figure shows what the stage's blanks hold, and a click on it fills them in.
fn show_figure(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, card: &Card, is_first: bool) {
    cx.title = cx.localize(&card.title);
    widgets::caption(ui, cx, cx.title.clone());
    let mut blanks = Vec::new();
    if is_first && let Some((sheet, stage)) = active.current_stage() {
        blanks.extend(stage.blanks.clone().map(|number| (number, &sheet.blanks[number])));
    }
    let answers = active.answers();
    let mut panel = Panel::clone(&card.panel);
    if let Some(Exhibit::Canvas(canvas)) = panel.exhibits.first_mut() {
        for &(number, blank) in &blanks {
            canvas.marks.extend(blank.marks(answers.typed_in(number), active.is_marked()));
        }
    }
    cx.clicked = None;
    exhibits::show(ui, cx, &panel);
    let Some(clicked) = cx.clicked else { return };
    for (number, blank) in blanks {
        if let Some(text) = blank.text_after_click(answers.typed_in(number), clicked) {
            cx.act(ExerciseAction::SetAnswer(number, text));
            break;
        }
    }
}

/// The banner that leads from the debugger back to the exercise.
pub fn debugger_banner(ui: &mut Ui, cx: &mut Cx) {
    widgets::tinted_frame(&cx.theme, cx.theme.accent).show(ui, |ui| {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, cx, Icon::Close, id!("practice.leave"), true).clicked() {
                cx.act(ExerciseAction::Leave);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if widgets::primary_button(ui, cx, id!("practice.back")).clicked() {
                    cx.act(ExerciseAction::LeaveDebugger);
                }
                ui.add(egui::Label::new(cx.message(id!("practice.aside"))).truncate());
            });
        });
    });
}
