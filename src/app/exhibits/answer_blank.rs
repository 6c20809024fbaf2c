//! Draws a blank that a student fills in, whether it is in a table, a linked list or a canvas.

use crate::app::{
    exercise::{
        action::ExerciseAction,
        state::{ActiveExercise, BlankStatus},
    },
    ui_context::Cx,
    widgets::{on_screen_keyboard, theme::bold},
};
use egui::{Align2, Event, FontId, Frame, Id, Key, Rect, Sense, StrokeKind, TextEdit, Ui, UiBuilder, WidgetInfo};

const MAX_CHARACTERS: usize = 60;
const CORNER_RADIUS: f32 = 4.0;

/// Draws blank `number` of the exercise on the screen: as a text field while it is open, and with its right answer once
/// it has been checked. With no exercise, as on paper, it is an empty box.
pub fn show(ui: &mut Ui, cx: &mut Cx, number: usize, rect: Rect, size: f32) {
    let theme = cx.theme;
    let exercise = cx.state.exercise_on_screen();
    let known = exercise.and_then(|exercise| Some((exercise, exercise.sheet()?.blanks.get(number)?)));
    let Some((exercise, blank)) = known.filter(|(exercise, _)| exercise.blank_status(number) != BlankStatus::Later)
    else {
        ui.painter().rect(rect, CORNER_RADIUS, theme.page, (1.0, theme.border), StrokeKind::Inside);
        return;
    };
    let label = cx.localize(&blank.label());
    if exercise.blank_status(number) == BlankStatus::Open {
        input_field(ui, cx, exercise, number, rect, size, label);
        return;
    }
    let color = theme.answer_color(blank.is_right(exercise.answers().typed_in(number)));
    let right_answer = blank.format(&blank.key, cx.language);
    ui.interact(rect, ui.scope_id().with(("marked", number)), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{label}: {right_answer}")));
    ui.painter().rect_filled(rect, CORNER_RADIUS, theme.tint(color));
    let font = bold(font_size_to_fit(ui, &right_answer, size, rect));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, right_answer, font, color);
}

/// Shrinks the font `size` until `text` fits in `rect`, but not below 9 points.
fn font_size_to_fit(ui: &Ui, text: &str, size: f32, rect: Rect) -> f32 {
    let width = ui.painter().layout_no_wrap(text.to_owned(), bold(size), egui::Color32::WHITE).size().x;
    (size * (rect.width() - 5.0) / width.max(1.0)).floor().clamp(size.min(9.0), size)
}

fn field_id(number: usize) -> Id {
    Id::unique(("blank", number))
}

/// Whether the exercise's current blank may take the focus without being clicked. On a touch screen that would open the
/// keyboard, so there it does so only while the student is already typing answers.
fn may_take_focus(ui: &Ui, cx: &Cx, exercise: &ActiveExercise) -> bool {
    let is_free = ui.memory(|memory| memory.focused().is_none() && memory.allows_interaction(ui.layer_id()));
    let field = on_screen_keyboard::field(ui.ctx());
    let was_in_blank = (0..exercise.sheet().map_or(0, |sheet| sheet.blanks.len())).any(|i| field == Some(field_id(i)));
    let has_typed = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Text(_))));
    is_free && !ui.input(|input| input.pointer.any_down()) && (!cx.state.screen.is_touch() || was_in_blank || has_typed)
}

fn input_field(
    ui: &mut Ui,
    cx: &mut Cx,
    exercise: &ActiveExercise,
    number: usize,
    rect: Rect,
    size: f32,
    label: String,
) {
    let theme = cx.theme;
    let id = field_id(number);
    let is_focused = exercise.focused_blank() == number;
    if is_focused && may_take_focus(ui, cx, exercise) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let pressed_enter = ui.memory(|memory| memory.has_focus(id)) && ui.input(|input| input.key_pressed(Key::Enter));
    let border = if is_focused && exercise.is_check_refused() { theme.answer_color(false) } else { theme.accent };
    ui.painter().rect(
        rect,
        CORNER_RADIUS,
        theme.card,
        (if is_focused { 2.0 } else { 1.0 }, border),
        StrokeKind::Inside,
    );
    let mut typed = exercise.answers().typed_in(number).to_owned();
    let font = FontId::proportional(font_size_to_fit(ui, &typed, size, rect));
    let edit = TextEdit::singleline(&mut typed).id(id).font(font).char_limit(MAX_CHARACTERS).frame(Frame::NONE);
    let edit = edit.align(Align2::CENTER_CENTER).min_size(rect.size());
    let mut cell = ui.new_child(UiBuilder::new().max_rect(rect));
    cell.spacing_mut().interact_size.y = 0.0;
    let response = cell.put(rect, edit);
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(label));
    if response.changed() {
        cx.act(ExerciseAction::SetAnswer(number, typed));
    }
    if pressed_enter {
        let is_last = exercise.blank_status(number + 1) != BlankStatus::Open;
        cx.act(if is_last { ExerciseAction::Check } else { ExerciseAction::FocusBlank(number + 1) });
    } else if response.has_focus() && !is_focused {
        cx.act(ExerciseAction::FocusBlank(number));
    }
}
