//! A stop's question: asking it, taking an answer, and saying why.

use super::direction_dial;
use crate::{
    app::{action::Action, cx::Cx, state::State, widgets, widgets::theme::bold},
    base::{MessageId, Text, Value, id, number, text},
    exhibit::Tone,
    teaching::lesson::{AnswerForm, PosedQuestion, SetAside},
};
use egui::{
    Align, Button, Color32, Event, Frame, Id, Key, Layout, Margin, RichText, Sense, Stroke, TextEdit, Ui, UiBuilder,
    WidgetInfo, style::ScrollAnimation, vec2,
};

/// What stands where a passage has stopped being true.
pub fn lapse_notice(ui: &mut Ui, cx: &mut Cx, lapse: &SetAside) {
    let frame = Frame::new()
        .stroke(Stroke::new(1.0, cx.theme.border))
        .corner_radius(8.0)
        .inner_margin(Margin::symmetric(10, 8));
    frame.fill(cx.theme.control).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        widgets::hint(ui, cx, cx.say(&lapse.note()));
        if ui.button(cx.word(id!("aside-restore"))).clicked() {
            cx.act(Action::Restore);
        }
    });
}

/// The tinted card, if the stop has a question and it holds.
fn card(ui: &mut Ui, cx: &mut Cx, contents: impl FnOnce(&mut Ui, &mut Cx, &PosedQuestion)) -> Option<egui::Rect> {
    let state = cx.state;
    state.document.question()?;
    if let Some(Err(lapse)) = &state.reader.question {
        lapse_notice(ui, cx, lapse);
        return None;
    }
    let frame = widgets::tinted_frame(&cx.theme, cx.theme.accent).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        // Its numbers are of a moment ago.
        if state.reader.is_behind() {
            ui.multiply_opacity(0.5);
        }
        match state.posed_question() {
            Some(posed) => contents(ui, cx, posed),
            None => widgets::hint(ui, cx, cx.word(id!("question-coming"))),
        }
    });
    Some(frame.response.rect)
}

fn heading(ui: &mut Ui, cx: &Cx, words: String, color: Color32) {
    ui.label(RichText::new(words).font(bold(cx.theme.small_size + 0.5)).color(color));
}

/// For a student.
pub fn show(ui: &mut Ui, cx: &mut Cx, size: f32) {
    let (state, theme) = (cx.state, cx.theme);
    let (attempt, revealed) = (&state.attempt, state.document.setup.view.revealed);
    let shown = card(ui, cx, |ui, cx, posed| {
        heading(ui, cx, cx.word(id!("question")), theme.accent);
        cx.lesson_text(ui, &posed.question, size);
        if let AnswerForm::Choice(choices) = &posed.form {
            let across =
                if choices.len() > 3 && choices.iter().all(|words| words.chars().count() <= 5) { 2 } else { 1 };
            for row in Vec::from_iter((1..).zip(choices)).chunks(across) {
                ui.columns(across, |columns| {
                    columns
                        .iter_mut()
                        .zip(row)
                        .for_each(|(ui, &(number, words))| choice(ui, cx, posed, number, words, size));
                });
            }
        }
        if revealed {
            return explain(ui, cx, posed, size);
        }
        if let Some(wrong) = attempt.wrong.last() {
            heading(ui, cx, cx.say(&verdict(id!("question-wrong"), posed, wrong)), theme.tone(Tone::Bad));
            cx.lesson_text(ui, &posed.hint, size - 1.0);
        }
        take_answer(ui, cx, posed);
    });
    // Whatever the student has just done, what comes of it is brought into sight.
    let has_chosen = state.posed_question().is_some_and(|posed| draft(state, posed).is_some());
    let now = (state.document.epoch, revealed, attempt.wrong.len(), has_chosen, shown.map(|rect| rect.height() as u32));
    let id = ui.scope_id().with("shown");
    if !ui.input(|input| input.pointer.any_down())
        && ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), now)) != now
        && let Some(rect) = shown.filter(|_| revealed || has_chosen || !attempt.wrong.is_empty())
    {
        let foot = rect.with_min_y(rect.bottom() - rect.height().min(ui.clip_rect().height() - 20.0));
        ui.scroll_to_rect_animation(foot, None, ScrollAnimation::none());
    }
}

/// For a lecture hall, which answers aloud.
pub fn banner(ui: &mut Ui, cx: &mut Cx, size: f32) {
    card(ui, cx, |ui, cx, posed| {
        let mut words = format!("**{}**  {}", cx.word(id!("question")), posed.question);
        if let AnswerForm::Choice(choices) = &posed.form {
            ('A'..).zip(choices).for_each(|(letter, choice)| words += &format!(" \u{2003}**{letter}.**\u{a0}{choice}"));
        }
        cx.lesson_text(ui, &words, size);
        if cx.state.document.setup.view.revealed {
            cx.lesson_text(ui, &format!("**{}**  {}", cx.word(id!("question-answer")), posed.answer), size);
        }
    });
}

/// `message` about what was `given`. A choice or a direction is marked where it stands, and is not repeated.
fn verdict(message: MessageId, posed: &PosedQuestion, given: &Value) -> Text {
    let kind = if matches!(posed.form, AnswerForm::Choice(_) | AnswerForm::Direction(_)) { "marked" } else { "value" };
    text!(message, kind = kind, given = given.clone())
}

fn explain(ui: &mut Ui, cx: &mut Cx, posed: &PosedQuestion, size: f32) {
    let (attempt, theme) = (&cx.state.attempt, cx.theme);
    if let AnswerForm::Direction(from) = posed.form {
        direction_dial::show(ui, cx, from, attempt.right.as_ref().or(attempt.wrong.last()), posed.key.as_ref());
    }
    let (words, tone) = match (&attempt.right, attempt.wrong.last()) {
        (Some(right), _) => (verdict(id!("question-right"), posed, right), Tone::Good),
        (None, Some(wrong)) => (verdict(id!("question-missed"), posed, wrong), Tone::Bad),
        (None, None) => (text!("question-answer"), Tone::Accent),
    };
    heading(ui, cx, cx.say(&words), theme.tone(tone));
    cx.lesson_text(ui, &posed.answer, size);
    if attempt.right.is_none()
        && ui.link(RichText::new(cx.word(id!("question-again"))).size(cx.theme.small_size)).clicked()
    {
        cx.act(Action::Reopen);
    }
}

fn choice(ui: &mut Ui, cx: &mut Cx, posed: &PosedQuestion, number: i64, words: &str, size: f32) {
    let (state, theme, given) = (cx.state, cx.theme, Value::Integer(number));
    let revealed = state.document.setup.view.revealed;
    let is_key = revealed && (state.attempt.right.as_ref().or(posed.key.as_ref()) == Some(&given));
    let mark = if is_key { Some(true) } else { state.attempt.wrong.contains(&given).then_some(false) };
    let sense = if revealed || mark.is_some() { Sense::hover() } else { Sense::click() };
    let row = ui.scope_builder(UiBuilder::new().id_salt(number).sense(sense), |ui| {
        let response = ui.response();
        let is_lit = sense.senses_click() && (response.hovered() || response.has_focus());
        let rim = mark.map_or(if is_lit { theme.accent } else { theme.border }, |right| theme.answer_color(right));
        let frame = Frame::new().fill(theme.card).stroke(Stroke::new(1.0, rim)).corner_radius(6.0);
        let inner = frame.inner_margin(Margin { left: 28, right: 6, top: 2, bottom: 0 }).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            cx.lesson_text(ui, words, size - 1.0);
        });
        let center = inner.response.rect.left_center() + vec2(15.0, 0.0);
        match mark {
            Some(right) => widgets::paint_tick_or_cross(ui, center, 5.0, right, rim),
            None => {
                _ = ui.painter().circle_stroke(center, 5.5, Stroke::new(1.2, if is_lit { rim } else { theme.muted }))
            }
        }
    });
    row.response.widget_info(|| WidgetInfo::selected(egui::Role::RadioButton, sense.senses_click(), is_key, words));
    // The first click of two may have moved another choice under the pointer.
    if row.response.clicked() && !row.response.double_clicked() {
        cx.act(Action::Answer(given));
    }
}

/// What has been clicked as the answer. The pixel that the stop opens with is not the student's choice.
fn draft(state: &State, posed: &PosedQuestion) -> Option<Value> {
    let opening = state.document.authored.as_ref().and_then(|authored| authored.view.pixel);
    match posed.form {
        AnswerForm::Pixel => state.document.setup.view.pixel.filter(|&pixel| Some(pixel) != opening).map(Value::from),
        _ => state.attempt.selected.clone(),
    }
}

/// The field or the dial, and the buttons.
fn take_answer(ui: &mut Ui, cx: &mut Cx, posed: &PosedQuestion) {
    let state = cx.state;
    let mut draft = draft(state, posed);
    match (&posed.form, draft.clone()) {
        (AnswerForm::Number, _) => draft = typed(ui, cx),
        (&AnswerForm::Direction(from), given) => direction_dial::show(ui, cx, from, given.as_ref(), None),
        (AnswerForm::Pixel | AnswerForm::Edge, Some(given)) => {
            _ = ui.label(cx.say(&text!("question-chosen", given = given)))
        }
        (AnswerForm::Pixel, None) => widgets::hint(ui, cx, cx.word(id!("question-click-pixel"))),
        (AnswerForm::Edge, None) => widgets::hint(ui, cx, cx.word(id!("question-click-edge"))),
        (AnswerForm::Choice(_) | AnswerForm::RevealOnly, _) => {}
    }
    ui.add_space(2.0);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::left_to_right(Align::Center), |ui| {
        let draft = draft.filter(|draft| !state.attempt.wrong.contains(draft));
        if !matches!(posed.form, AnswerForm::Choice(_) | AnswerForm::RevealOnly) {
            let check = ui.add_enabled_ui(draft.is_some(), |ui| widgets::primary_button(ui, cx, id!("question-check")));
            cx.actions.extend(draft.filter(|_| check.inner.clicked()).map(Action::Answer));
        }
        if ui.add(Button::new(cx.word(id!("question-reveal"))).min_size(vec2(0.0, 28.0))).on_hover_text("R").clicked() {
            cx.act(Action::Reveal);
        }
    });
}

/// A field for a number. Gives what it holds, and Enter commits to that.
fn typed(ui: &mut Ui, cx: &mut Cx) -> Option<Value> {
    let (id, hint) = (Id::unique(("typed", cx.state.document.epoch)), cx.word(id!("question-type")));
    // Each try begins with an empty field.
    let tried = id.with(cx.state.attempt.wrong.len());
    let is_numeral = |event: &Event| matches!(event, Event::Text(typed) if typed != " " && number::parse(&format!("{typed}0")).is_some());
    if !ui.ctx().text_edit_focused() && ui.is_enabled() && ui.input(|input| input.events.iter().any(is_numeral)) {
        ui.memory_mut(|memory| memory.request_focus(id));
        ui.scroll_to_cursor_animation(Some(Align::Center), ScrollAnimation::none());
    }
    let (mut typed, mut refused): (String, bool) = ui.data(|data| data.get_temp(tried)).unwrap_or_default();
    let field = TextEdit::singleline(&mut typed).id(id).hint_text(&hint).char_limit(40);
    let response = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)).background_color(cx.theme.card));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(hint));
    let value = number::parse(&typed).map(|value| Value::from(number::in_full(value)));
    refused &= !response.changed();
    if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        refused = value.is_none();
        cx.actions.extend(value.clone().map(Action::Answer));
        // The keys go on typing until the question is settled, and the field with it.
        response.request_focus();
    }
    if refused {
        ui.label(
            RichText::new(cx.word(id!("question-not-a-number")))
                .size(cx.theme.small_size)
                .color(cx.theme.tone(Tone::Bad)),
        );
    }
    ui.data_mut(|data| data.insert_temp(tried, (typed, refused)));
    value
}
