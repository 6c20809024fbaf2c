//! The bar above a phone's keyboard, which names the blank that is being filled in and has the buttons to go on.

use super::{action::ExerciseAction, blank_choices, state::ActiveExercise};
use crate::{
    app::{
        ui_context::Cx,
        widgets::{self, Icon, TOUCH_TARGET, on_screen_keyboard},
    },
    base::id,
    teaching::exercise::BlankKind,
};
use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui, vec2};

/// The width of the bar when it is beside the blanks.
pub const MIN_WIDTH: f32 = 200.0;
const CAPTION_HEIGHT: f32 = 19.0;
const ROW_GAP: f32 = 3.0;

pub fn is_shown(cx: &Cx, active: &ActiveExercise) -> bool {
    cx.state.screen.is_typing && cx.state.dialog().is_none() && active.current_stage().is_some() && !active.is_marked()
}

/// Whether the bar has the choices of the current blank in place of its caption.
pub fn has_choices(cx: &Cx, active: &ActiveExercise) -> bool {
    let blank = active.sheet().and_then(|sheet| sheet.blanks.get(active.focused_blank()));
    let is_choice = blank.is_some_and(|blank| matches!(blank.kind, BlankKind::Choice(_)));
    is_choice && is_shown(cx, active) && !cx.state.screen.is_short
}

pub fn height(cx: &Cx, active: &ActiveExercise) -> f32 {
    let first_row = if has_choices(cx, active) { TOUCH_TARGET } else { CAPTION_HEIGHT };
    first_row + ROW_GAP + TOUCH_TARGET
}

pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let Some(sheet) = active.sheet() else { return };
    let number = active.focused_blank();
    let Some(blank) = sheet.blanks.get(number) else { return };
    let (caption, color) = if let Some(refusal) = &active.refusal {
        (cx.localize(refusal), cx.theme.answer_color(false))
    } else if let Some(reading) = blank.reading(active.answers().typed_in(number)) {
        (reading, cx.theme.accent)
    } else {
        (format!("{}  ·  {}", cx.localize(&blank.label()), cx.localize(&blank.format_hint())), cx.theme.muted)
    };
    ui.spacing_mut().item_spacing.y = ROW_GAP;
    if has_choices(cx, active) {
        ScrollArea::horizontal().id_salt("choices").show(ui, |ui| blank_choices::show(ui, cx, active, number));
    } else {
        ui.add(Label::new(RichText::new(caption).size(cx.theme.small_size).color(color)).truncate());
    }

    ui.allocate_ui_with_layout(vec2(ui.available_width(), TOUCH_TARGET), Layout::right_to_left(Align::Center), |ui| {
        if !active.work.is_withheld() && widgets::primary_button(ui, cx, id!("question-check")).clicked() {
            cx.act(ExerciseAction::Check);
        }
        if active.open_blanks().count() > 1 && ui.add(Button::new(cx.message(id!("practice.next-blank")))).clicked() {
            let next = active.open_blank_after(number).or(active.open_blanks().next());
            cx.act(ExerciseAction::FocusBlank(next.unwrap_or(number)));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if widgets::icon_button(ui, cx, Icon::Down, id!("practice.hide-keyboard"), true).clicked() {
                on_screen_keyboard::close(ui.ctx());
            }
        });
    });
}
