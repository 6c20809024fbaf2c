//! Draws a blank that a student fills in, whether it is in a table, a linked list or a canvas.

use crate::{
    app::{
        exercise::{
            action::ExerciseAction,
            state::{ActiveExercise, BlankStatus},
        },
        ui_context::Cx,
        widgets::{
            self, on_screen_keyboard,
            theme::{Theme, bold},
            worked_line,
        },
    },
    base::text,
    teaching::{assignment::Credit, exercise::Verdict},
};
use egui::{
    Align2, Event, FontId, Frame, Id, Key, Rect, Sense, Stroke, StrokeKind, TextEdit, TextFormat, Ui, UiBuilder,
    WidgetInfo,
    text::{CCursor, CCursorRange, LayoutJob},
    vec2,
};

const MAX_CHARACTERS: usize = 60;
const CORNER_RADIUS: f32 = 4.0;
const ARROW: &str = " → ";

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
    marked_cell(ui, cx, exercise, number, rect, size, label);
}

/// Shows the right answer, with a tick if the student's earned something. If theirs differs it comes first, with an arrow
/// to the right one.
fn marked_cell(ui: &Ui, cx: &mut Cx, exercise: &ActiveExercise, number: usize, rect: Rect, size: f32, label: String) {
    let theme = cx.theme;
    let (Some((sheet, stage)), Some(result)) = (exercise.current_stage(), exercise.result(number)) else { return };
    let has_earned = result.credit() != Credit::Nothing;
    let right_answer = sheet.answer(number, cx.language);
    let line = sheet.blanks[number].line.filter(|_| stage.blanks.contains(&number));
    let response = ui.interact(rect, ui.scope_id().with(("marked", number)), Sense::CLICK);
    let spoken = if has_earned {
        text!("verdict.cell-right", label = label, key = &*right_answer)
    } else {
        text!("verdict.cell-wrong", label = label, key = &*right_answer)
    };
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, cx.localize(&spoken)));
    let is_lit = line.is_some() && line == exercise.lit_line();
    if let Some(line) = line
        && !is_lit
        && worked_line::is_pointed_at(&response)
    {
        cx.act(ExerciseAction::LightLine(line));
    }
    let border = if is_lit { Stroke::new(2.0, theme.accent) } else { Stroke::NONE };
    let is_carried = has_earned && *result.last() != Verdict::Right;
    let color = if is_carried { theme.carried_color() } else { theme.answer_color(has_earned) };
    let fill = if has_earned { theme.tint(color) } else { theme.control };
    ui.painter().rect(rect, CORNER_RADIUS, fill, border, StrokeKind::Inside);

    // A cell that has no room for both values shows the student's while the worked solution has the right one.
    let typed = exercise.answers().typed_in(number);
    let own = sheet.blanks[number].tidy(typed, cx.language);
    let differs = (is_carried || !has_earned) && !typed.trim().is_empty();
    let both = format!("{own}{ARROW}{right_answer}");
    let has_room = font_size_to_fit(ui, &both, size, rect) >= theme.min_size;
    let shows_own = differs && (has_room || line.is_some() && exercise.is_marked());
    let shows_right = has_room || !shows_own;
    let shown = match (shows_own, shows_right) {
        (true, true) => &both,
        (true, false) => &own,
        (false, _) => &right_answer,
    };
    let size = font_size_to_fit(ui, shown, size, rect);
    let mut job = LayoutJob::default();
    if shows_own {
        job.append(&own, 0.0, TextFormat::simple(FontId::proportional(size), color));
    }
    if shows_own && shows_right {
        job.append(ARROW, 0.0, TextFormat::simple(FontId::proportional(size), theme.muted));
    }
    if shows_right {
        job.append(&right_answer, 0.0, TextFormat::simple(bold(size), theme.answer_color(true)));
    }
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, theme.ink);
    corner_badge(ui, &theme, rect, has_earned, color);
}

/// Paints a small tick or cross on a cell's corner, so that its colour does not stand alone.
fn corner_badge(ui: &Ui, theme: &Theme, rect: Rect, has_earned: bool, color: egui::Color32) {
    let center = rect.right_top() + vec2(-3.5, 3.0);
    ui.painter().circle_filled(center, 5.0, color);
    widgets::paint_tick_or_cross(ui, center, 2.6, has_earned, theme.card);
}

/// Shrinks the font `size` until `text` fits in `rect`, but not below 9 points.
fn font_size_to_fit(ui: &Ui, text: &str, size: f32, rect: Rect) -> f32 {
    let width = ui.painter().layout_no_wrap(text.to_owned(), bold(size), egui::Color32::WHITE).size().x;
    (size * (rect.width() - 7.0) / width.max(1.0)).floor().clamp(size.min(9.0), size)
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

/// Selects a field's text, so that typing replaces it.
fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut field = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    field.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    field.store(ui.ctx(), id);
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
        let typed = exercise.answers().typed_in(number);
        if exercise.answers().first_try_in(number) == Some(typed) {
            select_all(ui, id, typed);
        }
    }
    let awaits_correction = exercise.awaits_correction(number);
    let pressed_enter = ui.memory(|memory| memory.has_focus(id)) && ui.input(|input| input.key_pressed(Key::Enter));
    let border = if awaits_correction || is_focused && exercise.is_check_refused() {
        theme.answer_color(false)
    } else {
        theme.accent
    };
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
    if awaits_correction {
        corner_badge(ui, &theme, rect, false, theme.answer_color(false));
    }
    if response.changed() {
        cx.act(ExerciseAction::SetAnswer(number, typed));
    }
    if pressed_enter {
        let next = exercise.open_blank_after(number);
        cx.act(next.map_or(ExerciseAction::Check, ExerciseAction::FocusBlank));
    } else if response.has_focus() && !is_focused {
        cx.act(ExerciseAction::FocusBlank(number));
    }
}
