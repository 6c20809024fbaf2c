//! The card that asks a stop's question, takes the student's answer, and then explains the right one.

use super::{action::LessonAction, direction_dial, question_working};
use crate::{
    app::{
        state::State,
        ui_context::Cx,
        widgets::{self, TOUCH_FIELD, theme::bold},
    },
    base::{MessageId, Text, Value, id, number, text},
    exhibit::Tone,
    teaching::{
        lesson::{AnswerForm, PosedQuestion, SetAside},
        working::Reading,
    },
};
use egui::{
    Align, Align2, Button, Color32, Event, Frame, Id, Key, Layout, Margin, RichText, Sense, Stroke, TextEdit, Ui,
    UiBuilder, WidgetInfo, style::ScrollAnimation, vec2,
};

/// The note that replaces a paragraph or a question which is no longer true of the scene.
pub fn set_aside_notice(ui: &mut Ui, cx: &mut Cx, reason: &SetAside) {
    let frame = Frame::new()
        .stroke(Stroke::new(1.0, cx.theme.border))
        .corner_radius(8.0)
        .inner_margin(Margin::symmetric(10, 8));
    frame.fill(cx.theme.control).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        widgets::hint(ui, cx, cx.localize(&reason.note()));
        if ui.button(cx.message(id!("aside-restore"))).clicked() {
            cx.act(LessonAction::RestoreStop);
        }
    });
}

/// Shows `contents` on the tinted card, if the stop has a question that applies. Returns the card's rectangle.
fn card(ui: &mut Ui, cx: &mut Cx, contents: impl FnOnce(&mut Ui, &mut Cx, &PosedQuestion)) -> Option<egui::Rect> {
    let state = cx.state;
    state.document.question()?;
    if let Some(Err(reason)) = state.per_document.lesson.text.question() {
        set_aside_notice(ui, cx, reason);
        return None;
    }
    let frame = widgets::tinted_frame(&cx.theme, cx.theme.accent).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::animation::fade_while_outdated(ui, state.per_document.lesson.text.is_recomputing());
        match state.posed_question() {
            Some(posed) => contents(ui, cx, posed),
            None => widgets::hint(ui, cx, cx.message(id!("question-coming"))),
        }
    });
    Some(frame.response.rect)
}

fn heading(ui: &mut Ui, cx: &Cx, text: String, color: Color32) {
    ui.label(RichText::new(text).font(bold(cx.theme.small_size + 0.5)).color(color));
}

/// Shows the question to a student, with the means to answer it.
pub fn show(ui: &mut Ui, cx: &mut Cx, size: f32) {
    let state = cx.state;
    let theme = cx.theme;
    let attempts = &state.per_document.lesson.attempts;
    let revealed = state.document.setup().view.revealed;
    let mut explanation_top = None;
    let shown = card(ui, cx, |ui, cx, posed| {
        heading(ui, cx, cx.message(id!("question")), theme.accent);
        cx.lesson_text(ui, &posed.question, size);
        if let AnswerForm::Choice(choices) = &posed.form {
            let per_row = if choices.len() > 3 && choices.iter().all(|text| text.chars().count() <= 5) { 2 } else { 1 };
            let numbered: Vec<(i64, &String)> = (1..).zip(choices).collect();
            for row in numbered.chunks(per_row) {
                ui.columns(per_row, |columns| {
                    for (ui, &(number, text)) in columns.iter_mut().zip(row) {
                        choice(ui, cx, posed, number, text, size);
                    }
                });
            }
        }
        if state.per_document.lesson.text.has_left_question() {
            widgets::hint(ui, cx, cx.message(id!("question-left")));
            if ui.link(RichText::new(cx.message(id!("question-left.return"))).size(theme.small_size)).clicked() {
                cx.act(LessonAction::ReturnToQuestion);
            }
        }
        if revealed {
            explanation_top = Some(ui.cursor().top());
            explain(ui, cx, posed, size);
            return;
        }
        if let Some(wrong) = attempts.wrong.last() {
            heading(ui, cx, cx.localize(&feedback(id!("question-wrong"), posed, wrong)), theme.tone(Tone::Bad));
            cx.lesson_text(ui, &posed.hint, size - 1.0);
        }
        answer_controls(ui, cx, posed);
    });
    // When the student chooses, answers or reveals, the foot of the card is scrolled into view. An explanation that is
    // too long to be seen whole is shown from its start.
    let has_chosen = state.posed_question().is_some_and(|posed| selected_answer(state, posed).is_some());
    let appearance =
        (state.document.epoch(), revealed, attempts.wrong.len(), has_chosen, shown.map(|rect| rect.height() as u32));
    let id = ui.scope_id().with("shown");
    if !ui.input(|input| input.pointer.any_down())
        && ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), appearance)) != appearance
        && (revealed || has_chosen || !attempts.wrong.is_empty())
        && let Some(rect) = shown
    {
        let height = rect.height().min(ui.clip_rect().height() - 20.0);
        let top = (rect.bottom() - height).min(explanation_top.unwrap_or(f32::INFINITY));
        let foot = rect.with_min_y(top).with_max_y(top + height);
        ui.scroll_to_rect_animation(foot, None, ScrollAnimation::none());
    }
}

/// While the card, which begins at `top`, is below the visible part of the text, shows a button that scrolls to it.
pub fn point_down_to_card(ui: &mut Ui, cx: &Cx, top: f32) {
    const HEIGHT: f32 = 26.0;
    let visible = ui.clip_rect();
    if top + 2.0 * HEIGHT < visible.bottom() {
        return;
    }
    let strip = egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), visible.bottom() - HEIGHT..=visible.bottom());
    let button = Button::new(RichText::new(cx.message(id!("question-below"))).color(cx.theme.accent));
    if ui.place(strip, button.fill(cx.theme.tint(cx.theme.accent))).clicked() {
        ui.scroll_to_cursor(Some(Align::Max));
    }
}

/// Shows the question to an audience, which answers aloud.
pub fn show_to_audience(ui: &mut Ui, cx: &mut Cx, size: f32) {
    card(ui, cx, |ui, cx, posed| {
        let mut text = format!("**{}**  {}", cx.message(id!("question")), posed.question);
        if let AnswerForm::Choice(choices) = &posed.form {
            for (letter, choice) in ('A'..).zip(choices) {
                text += &format!(" \u{2003}**{letter}.**\u{a0}{choice}");
            }
        }
        cx.lesson_text(ui, &text, size);
        if cx.state.document.setup().view.revealed {
            cx.lesson_text(ui, &format!("**{}**  {}", cx.message(id!("question-answer")), posed.answer), size);
            if let Some(answer) = &posed.numeric {
                question_working::show_to_audience(ui, cx, answer);
            }
        }
    });
}

/// Fills in a message about the answer that was `given`. A choice or a direction is marked in place, so it is not
/// quoted.
fn feedback(message: MessageId, posed: &PosedQuestion, given: &Value) -> Text {
    let kind = if matches!(posed.form, AnswerForm::Choice(_) | AnswerForm::Direction(_)) { "marked" } else { "value" };
    text!(message, kind = kind, given = given.clone())
}

fn explain(ui: &mut Ui, cx: &mut Cx, posed: &PosedQuestion, size: f32) {
    let attempts = &cx.state.per_document.lesson.attempts;
    let theme = cx.theme;
    if let AnswerForm::Direction(from) = posed.form {
        direction_dial::show(ui, cx, from, attempts.right.as_ref().or(attempts.wrong.last()), posed.key.as_ref());
    }
    let (text, tone) = match (&attempts.right, attempts.wrong.last()) {
        (Some(right), _) => (feedback(id!("question-right"), posed, right), Tone::Good),
        (None, Some(wrong)) => (feedback(id!("question-missed"), posed, wrong), Tone::Bad),
        (None, None) => (text!("question-answer"), Tone::Accent),
    };
    match (&posed.form, &posed.numeric, attempts.wrong.last()) {
        (AnswerForm::Number, Some(answer), Some(wrong)) if attempts.right.is_none() => {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 12.0;
                widgets::judged_value(ui, &theme, cx.localize(&text!("verdict", given = wrong.clone())), false);
                widgets::judged_value(ui, &theme, cx.localize(&text!("verdict.key", key = answer.shown())), true);
            });
        }
        _ => heading(ui, cx, cx.localize(&text), theme.tone(tone)),
    }
    cx.lesson_text(ui, &posed.answer, size);
    if let Some(answer) = &posed.numeric {
        question_working::show(ui, cx, answer);
    }
    if attempts.right.is_none()
        && ui.link(RichText::new(cx.message(id!("question-again"))).size(cx.theme.small_size)).clicked()
    {
        cx.act(LessonAction::ReopenQuestion);
    }
}

fn choice(ui: &mut Ui, cx: &mut Cx, posed: &PosedQuestion, number: i64, text: &str, size: f32) {
    let state = cx.state;
    let theme = cx.theme;
    let given = Value::Integer(number);
    let revealed = state.document.setup().view.revealed;
    let attempts = &state.per_document.lesson.attempts;
    let is_key = revealed && attempts.right.as_ref().or(posed.key.as_ref()) == Some(&given);
    let mark = if is_key { Some(true) } else { attempts.wrong.contains(&given).then_some(false) };
    let sense = if revealed || mark.is_some() { Sense::hover() } else { Sense::click() };
    let row = ui.scope_builder(UiBuilder::new().id_salt(number).sense(sense), |ui| {
        let response = ui.response();
        let is_highlighted = sense.senses_click() && (response.hovered() || response.has_focus());
        let border_color =
            mark.map_or(if is_highlighted { theme.accent } else { theme.border }, |right| theme.answer_color(right));
        let frame = Frame::new().fill(theme.card).stroke(Stroke::new(1.0, border_color)).corner_radius(6.0);
        let padding = if state.screen.has_large_fields() { 4 } else { 0 };
        let inner =
            frame.inner_margin(Margin { left: 28, right: 6, top: 2 + padding, bottom: padding }).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                cx.lesson_text(ui, text, size - 1.0);
            });
        let center = inner.response.rect.left_center() + vec2(15.0, 0.0);
        match mark {
            Some(right) => widgets::paint_tick_or_cross(ui, center, 5.0, right, border_color),
            None => {
                ui.painter().circle_stroke(
                    center,
                    5.5,
                    Stroke::new(1.2, if is_highlighted { border_color } else { theme.muted }),
                );
            }
        }
    });
    row.response.widget_info(|| WidgetInfo::selected(egui::Role::RadioButton, sense.senses_click(), is_key, text));
    // The first click of a double click may have moved another choice under the pointer.
    if row.response.clicked() && !row.response.double_clicked() {
        cx.act(LessonAction::SubmitAnswer(given));
    }
}

/// The answer that has been clicked but not submitted. The pixel that the stop opens with does not count.
fn selected_answer(state: &State, posed: &PosedQuestion) -> Option<Value> {
    let opening = state.document.authored().and_then(|authored| authored.view.pixel);
    match posed.form {
        AnswerForm::Pixel => state.document.setup().view.pixel.filter(|&pixel| Some(pixel) != opening).map(Value::from),
        _ => state.per_document.lesson.attempts.selected.clone(),
    }
}

/// Shows the field, dial or hint for giving an answer, and the Check and Reveal buttons.
fn answer_controls(ui: &mut Ui, cx: &mut Cx, posed: &PosedQuestion) {
    let state = cx.state;
    let selected = selected_answer(state, posed);
    match (&posed.form, selected.clone()) {
        (AnswerForm::Number, _) => number_field(ui, cx),
        (&AnswerForm::Direction(from), given) => direction_dial::show(ui, cx, from, given.as_ref(), None),
        (AnswerForm::Pixel | AnswerForm::Edge, Some(given)) => {
            ui.label(cx.localize(&text!("question-chosen", given = given)));
        }
        (AnswerForm::Pixel, None) => widgets::hint(ui, cx, cx.message(id!("question-click-pixel"))),
        (AnswerForm::Edge, None) => widgets::hint(ui, cx, cx.message(id!("question-click-edge"))),
        (AnswerForm::Choice(_) | AnswerForm::RevealOnly, _) => {}
    }
    if let Some(note) = posed.numeric.as_ref().and_then(|answer| answer.precision?.note()) {
        widgets::hint(ui, cx, cx.localize(&note));
    }
    ui.add_space(2.0);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::left_to_right(Align::Center), |ui| {
        if matches!(posed.form, AnswerForm::Pixel | AnswerForm::Edge | AnswerForm::Direction(_)) {
            check_button(ui, cx, selected);
        }
        if ui
            .add(Button::new(cx.message(id!("question-reveal"))).min_size(vec2(0.0, 28.0)))
            .on_hover_text("R")
            .clicked()
        {
            cx.act(LessonAction::RevealAnswer);
        }
    });
}

/// Shows the button that submits `answer`. It is disabled if there is none, or if that answer has been tried.
fn check_button(ui: &mut Ui, cx: &mut Cx, answer: Option<Value>) {
    let answer = answer.filter(|answer| !cx.state.per_document.lesson.attempts.wrong.contains(answer));
    let check = ui.add_enabled_ui(answer.is_some(), |ui| widgets::primary_button(ui, cx, id!("question-check")));
    if check.inner.clicked()
        && let Some(answer) = answer
    {
        cx.act(LessonAction::SubmitAnswer(answer));
    }
}

/// Shows the field for a numeric answer. Check is beside it, where a phone's keyboard cannot hide it.
fn number_field(ui: &mut Ui, cx: &mut Cx) {
    const CHECK_WIDTH: f32 = 66.0;
    let id = Id::unique(("typed", cx.state.document.epoch()));
    let hint = cx.message(id!("question-type"));
    // Typing the start of a number anywhere moves the focus here.
    let is_numeral = |event: &Event| match event {
        Event::Text(typed) => typed != " " && Reading::of(&format!("{typed}0")).is_some(),
        _ => false,
    };
    if !ui.ctx().text_edit_focused() && ui.is_enabled() && ui.input(|input| input.events.iter().any(is_numeral)) {
        ui.memory_mut(|memory| memory.request_focus(id));
        ui.scroll_to_cursor_animation(Some(Align::Center), ScrollAnimation::none());
    }
    let mut typed = cx.state.per_document.lesson.typed.clone();
    let refused_id = id.with("refused");
    let mut is_refused = ui.data(|data| data.get_temp(refused_id)).unwrap_or(false);
    let parse = |typed: &str| Reading::of(typed).map(|reading| Value::from(number::in_full(reading.value)));
    let height = if cx.state.screen.has_large_fields() { TOUCH_FIELD } else { 30.0 };
    let size = vec2(ui.available_width(), height);
    let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        let field = TextEdit::singleline(&mut typed).id(id).hint_text(&hint).char_limit(40).align(Align2::LEFT_CENTER);
        let field = field.desired_width(size.x - CHECK_WIDTH).min_size(vec2(0.0, height));
        let response = ui.add(field.margin(vec2(8.0, 6.0)).background_color(cx.theme.card));
        check_button(ui, cx, parse(&typed));
        response
    });
    let response = row.inner;
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(hint));
    let value = parse(&typed);
    if let Some(note) = Reading::of(&typed).and_then(|reading| Reading::note(&typed, &[reading.value])) {
        widgets::reading(ui, cx, note);
    }
    if response.changed() {
        is_refused = false;
        cx.act(LessonAction::TypeAnswer(typed));
    }
    if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        is_refused = value.is_none();
        if let Some(answer) = value {
            cx.act(LessonAction::SubmitAnswer(answer));
        }
        // The field keeps the focus, ready for a second attempt.
        response.request_focus();
    }
    if is_refused {
        ui.label(
            RichText::new(cx.message(id!("question-not-a-number")))
                .size(cx.theme.small_size)
                .color(cx.theme.tone(Tone::Bad)),
        );
    }
    ui.data_mut(|data| data.insert_temp(refused_id, is_refused));
}
