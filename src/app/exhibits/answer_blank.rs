//! A cell that a student fills in, in whichever exhibit it stands.

use crate::app::{
    action::Action,
    cx::Cx,
    exercise::state::{ActiveExercise, BlankStatus, ExerciseAction},
    widgets::theme::bold,
};
use egui::{Align2, FontId, Frame, Id, Key, Rect, Sense, StrokeKind, TextEdit, Ui, UiBuilder, WidgetInfo};

/// The most characters that a blank takes.
const MAX_CHARACTERS: usize = 60;
const CORNER_RADIUS: f32 = 4.0;

/// Where no one practises, as on paper, it is an empty box.
pub fn show(ui: &mut Ui, cx: &mut Cx, number: usize, rect: Rect, size: f32) {
    let (theme, practice) = (cx.theme, cx.state.exercise_on_screen());
    let known = practice.and_then(|practice| Some((practice, practice.sheet.as_ref()?.blanks.get(number)?)));
    let Some((practice, blank)) = known.filter(|(practice, _)| practice.blank_status(number) != BlankStatus::Later)
    else {
        ui.painter().rect(rect, CORNER_RADIUS, theme.page, (1.0, theme.border), StrokeKind::Inside);
        return;
    };
    let label = cx.say(&blank.label());
    if practice.blank_status(number) == BlankStatus::Open {
        return input_field(ui, cx, practice, number, rect, size, label);
    }
    let (color, key) = (
        theme.answer_color(blank.is_right(practice.answers().typed_in(number))),
        blank.format(&blank.key, cx.language),
    );
    ui.interact(rect, ui.scope_id().with(("marked", number)), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{label}: {key}")));
    ui.painter().rect_filled(rect, CORNER_RADIUS, theme.tint(color));
    let font = bold(font_size_to_fit(ui, &key, size, rect));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, key, font, color);
}

/// The size at which `words` fit, within reason.
fn font_size_to_fit(ui: &Ui, words: &str, size: f32, rect: Rect) -> f32 {
    let width = ui.painter().layout_no_wrap(words.to_owned(), bold(size), egui::Color32::WHITE).size().x;
    (size * (rect.width() - 5.0) / width.max(1.0)).floor().clamp(size.min(9.0), size)
}

fn input_field(
    ui: &mut Ui,
    cx: &mut Cx,
    practice: &ActiveExercise,
    number: usize,
    rect: Rect,
    size: f32,
    label: String,
) {
    let (theme, id, has_caret) = (cx.theme, Id::unique(("blank", number)), practice.focused_blank == number);
    let is_free = ui.memory(|memory| memory.focused().is_none() && memory.allows_interaction(ui.layer_id()));
    if has_caret && is_free && !ui.input(|input| input.pointer.any_down()) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let is_entered = ui.memory(|memory| memory.has_focus(id)) && ui.input(|input| input.key_pressed(Key::Enter));
    let rim = if has_caret && practice.is_check_refused { theme.answer_color(false) } else { theme.accent };
    ui.painter().rect(rect, CORNER_RADIUS, theme.card, (if has_caret { 2.0 } else { 1.0 }, rim), StrokeKind::Inside);
    let mut typed = practice.answers().typed_in(number).to_owned();
    let font = FontId::proportional(font_size_to_fit(ui, &typed, size, rect));
    let edit = TextEdit::singleline(&mut typed).id(id).font(font).char_limit(MAX_CHARACTERS).frame(Frame::NONE);
    let edit = edit.align(Align2::CENTER_CENTER);
    let mut cell = ui.new_child(UiBuilder::new().max_rect(rect));
    cell.spacing_mut().interact_size.y = 0.0;
    let response = cell.put(rect.shrink(2.0), edit);
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(label));
    if response.changed() {
        cx.act(Action::Exercise(ExerciseAction::SetAnswer(number, typed)));
        response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
    }
    if is_entered {
        let is_last = practice.blank_status(number + 1) != BlankStatus::Open;
        cx.act(Action::Exercise(if is_last { ExerciseAction::Check } else { ExerciseAction::FocusBlank(number + 1) }));
    } else if response.has_focus() && !has_caret {
        cx.act(Action::Exercise(ExerciseAction::FocusBlank(number)));
    }
}
