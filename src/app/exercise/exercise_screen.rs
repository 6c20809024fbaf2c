//! The screen of an exercise: what is set, its figures, and the panel to fill in.

use crate::app::exercise::{answer_panel, statement_panel};

use crate::{
    app::{
        action::Action,
        cx::Cx,
        exercise::state::{ActiveExercise, ExerciseAction},
        exhibits, widgets,
        widgets::{CORNER_RADIUS, Icon},
    },
    base::id,
    exhibit::{Exhibit, Panel},
    teaching::exercise::{Card, ExerciseSheet, SheetStage},
};
use egui::{Align, Layout, Rect, Sense, Ui, UiBuilder, vec2};

const GAP: f32 = 8.0;
const MARGIN: f32 = 14.0;
/// In less room than this the cards go one below the other.
const NARROW: f32 = 760.0;
/// A card's margins and title.
const TRIM: f32 = 2.0 * MARGIN + 18.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise) {
    let room = ui.max_rect().with_max_y(ui.max_rect().bottom() - GAP);
    if room.width() < NARROW {
        return stacked(ui, cx, practice);
    }
    let [side, rest] = across(room, (room.width() * 0.27).clamp(270.0, 400.0));
    card(ui, cx, side, "brief", |ui, cx| {
        widgets::scroll_pane(ui, cx, |ui, cx| statement_panel::show(ui, cx, practice))
    });
    let Some((sheet, stage)) = practice.current_stage() else { return };
    let figures = figures(sheet, stage);
    let is_wide = stage.work_panel.iter().flat_map(|work| &work.panel.exhibits).any(is_one_chain);
    let [shown, work] = match figures.len() {
        0 => [Rect::NOTHING, rest],
        _ if is_wide => down(rest, (rest.height() - 330.0).max(rest.height() * 0.45)),
        _ if figures.iter().all(|it| exhibits::natural_height(&it.panel).is_some()) => {
            across(rest, rest.width() * 0.33)
        }
        _ => across(rest, rest.width() * 0.48),
    };
    let mut left = shown;
    for (i, figure) in figures.iter().enumerate() {
        let [own, others] = match figures.len() - i {
            1 => [left, Rect::NOTHING],
            count if is_wide => across(left, left.width() / count as f32),
            count => {
                let needed = |card: &Card| exhibits::natural_height(&card.panel).map(|height| height + TRIM - 16.0);
                let spare = needed(figures[i + 1]).filter(|_| count == 2).map(|other| left.height() - other - GAP);
                down(
                    left,
                    needed(figure)
                        .or(spare)
                        .unwrap_or(left.height() / count as f32)
                        .clamp(left.height() * 0.3, left.height() * 0.7),
                )
            }
        };
        card(ui, cx, own, ("figure", i), |ui, cx| self::figure(ui, cx, practice, figure, i == 0));
        left = others;
    }
    card(ui, cx, work, "work", |ui, cx| {
        let height = ui.available_height();
        widgets::scroll_pane(ui, cx, |ui, cx| answer_panel::show(ui, cx, practice, height));
    });
}

fn is_one_chain(exhibit: &Exhibit) -> bool {
    matches!(exhibit, Exhibit::Chains(chains) if chains.heads.len() == 1)
}

fn figures<'a>(sheet: &'a ExerciseSheet, stage: &'a SheetStage) -> Vec<&'a Card> {
    stage.figure.iter().chain(&sheet.given).collect()
}

fn across(room: Rect, width: f32) -> [Rect; 2] {
    let cut = (room.left() + width).round();
    [room.with_max_x(cut), room.with_min_x(cut + GAP)]
}

fn down(room: Rect, height: f32) -> [Rect; 2] {
    let cut = (room.top() + height).round();
    [room.with_max_y(cut), room.with_min_y(cut + GAP)]
}

fn card(ui: &mut Ui, cx: &mut Cx, rect: Rect, name: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui, &mut Cx)) {
    ui.painter().rect_filled(rect, CORNER_RADIUS, cx.theme.card);
    let inner = UiBuilder::new().max_rect(rect.shrink(MARGIN)).id_salt(name).layout(Layout::top_down(Align::Min));
    contents(&mut ui.new_child(inner), cx);
}

fn stacked(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise) {
    let frame = egui::Frame::new().fill(cx.theme.card).corner_radius(CORNER_RADIUS).inner_margin(MARGIN);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        frame.show(ui, |ui| statement_panel::show(ui, cx, practice));
        let Some((sheet, stage)) = practice.current_stage() else { return };
        for (i, shown) in figures(sheet, stage).into_iter().enumerate() {
            let height =
                exhibits::natural_height(&shown.panel).unwrap_or((ui.available_width() * 0.7).min(340.0)) + TRIM;
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            card(ui, cx, rect, ("figure", i), |ui, cx| figure(ui, cx, practice, shown, i == 0));
        }
        frame.show(ui, |ui| answer_panel::show(ui, cx, practice, 520.0));
    });
}

/// The first figure shows what the stage's blanks hold, and a click on it fills them.
fn figure(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise, card: &Card, is_first: bool) {
    cx.title = cx.say(&card.title);
    widgets::caption(ui, cx, cx.title.clone());
    let blanks = practice
        .current_stage()
        .filter(|_| is_first)
        .into_iter()
        .flat_map(|(sheet, stage)| stage.blanks.clone().map(|number| (number, &sheet.blanks[number])));
    let (mut panel, answers) = (Panel::clone(&card.panel), practice.answers());
    if let Some(Exhibit::Canvas(canvas)) = panel.exhibits.first_mut() {
        canvas.marks.extend(
            blanks.clone().flat_map(|(number, blank)| blank.marks(answers.typed_in(number), practice.is_marked())),
        );
    }
    cx.clicked = None;
    exhibits::show(ui, cx, &panel);
    let typed = cx.clicked.and_then(|at| {
        blanks.clone().find_map(|(number, blank)| Some((number, blank.text_after_click(answers.typed_in(number), at)?)))
    });
    cx.actions.extend(typed.map(|(number, typed)| Action::Exercise(ExerciseAction::SetAnswer(number, typed))));
}

/// The way back from the debugger.
pub fn banner(ui: &mut Ui, cx: &mut Cx) {
    widgets::tinted_frame(&cx.theme, cx.theme.accent).show(ui, |ui| {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, cx, Icon::Close, id!("practice.leave"), true).clicked() {
                cx.act(Action::Exercise(ExerciseAction::Leave));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if widgets::primary_button(ui, cx, id!("practice.back")).clicked() {
                    cx.act(Action::Exercise(ExerciseAction::LeaveDebugger));
                }
                ui.add(egui::Label::new(cx.word(id!("practice.aside"))).truncate());
            });
        });
    });
}
