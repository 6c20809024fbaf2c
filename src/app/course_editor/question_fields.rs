//! The part of the stop's editor that says how its question is judged, and what it hides.

use super::{
    action::{CourseEdit, CourseEditorAction},
    state::CourseEditor,
};
use crate::{
    app::{ui_context::Cx, widgets},
    base::id,
    engine::{
        catalog,
        setup::{dotted_keys, edits},
    },
    exhibit::Tone,
    teaching::lesson::{
        Expression, Lesson, Question, TYPED_ANSWER,
        editor_draft::{choice_conditions, fixed_choices},
    },
};
use egui::{Align, Layout, RichText, TextEdit, Ui, vec2};
use toml::Value;

/// Asks for a dotted key of the stop to be set, or to be removed if `value` is `None`.
pub(super) fn set_stop_key(cx: &mut Cx, key: &'static str, value: Option<impl serde::Serialize>) {
    let value = value.and_then(|value| Value::try_from(value).ok());
    cx.act(CourseEditorAction::Edit(CourseEdit::SetStopKey(key, value)));
}

pub(super) fn warning(ui: &mut Ui, cx: &Cx, text: String) {
    ui.label(RichText::new(text).size(cx.theme.small_size).color(cx.theme.tone(Tone::Bad)));
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, editor: &CourseEditor, lesson: &Lesson, stop: usize) {
    let plan = &lesson.stops()[stop];
    let keys = editor.draft().stops.get(stop).map(|section| section.keys()).unwrap_or_default();
    if let Some(question) = &plan.question {
        if lesson.stop_prose(stop, cx.language).question.is_empty() {
            warning(ui, cx, cx.message(id!("write.no-question")));
        }
        if let Some(choices) = fixed_choices(&keys).filter(|choices| !choices.is_empty()) {
            ui.horizontal_wrapped(|ui| right_choice(ui, cx, &choices));
            if !choices.contains(&true) {
                warning(ui, cx, cx.message(id!("write.no-right-choice")));
            }
        } else if question.choices.is_empty() && question.click.is_none() && question.right.is_none() {
            // An answer that was typed here is stored as `let.answer`, which the question then refers to.
            let expression = match question.answer.as_deref().unwrap_or_default() {
                TYPED_ANSWER => dotted_keys::get(&keys, TYPED_ANSWER).and_then(Value::as_str).unwrap_or(TYPED_ANSWER),
                other => other,
            };
            answer_field(ui, cx, expression);
        }
    }
    ui.horizontal_wrapped(|ui| {
        if let Some(question) = &plan.question {
            ui.menu_button(cx.message(id!("write.hide")), |ui| hidden_panels(ui, cx, question));
        }
        let (label, edit) = match plan.question {
            Some(_) => (id!("write.unask"), CourseEdit::RemoveQuestion),
            None => (id!("write.ask"), CourseEdit::AddQuestion),
        };
        if ui.button(cx.message(label)).clicked() {
            cx.act(CourseEditorAction::Edit(edit));
        }
    });
}

fn right_choice(ui: &mut Ui, cx: &mut Cx, choices: &[bool]) {
    ui.label(cx.message(id!("write.right-choice")));
    let letters: Vec<String> = ('A'..='Z').take(choices.len()).map(String::from).collect();
    let current = choices.iter().position(|&is_right| is_right);
    if let Some(right) = widgets::segmented_control(ui, &cx.theme, &letters, current) {
        set_stop_key(cx, "question.choices", Some(choice_conditions(choices.len(), right)));
    }
}

/// A checkbox for each panel, which hides it until the answer is revealed.
fn hidden_panels(ui: &mut Ui, cx: &mut Cx, question: &Question) {
    for id in catalog::panel_ids(&cx.state.layout()) {
        let mut is_hidden = question.hide.iter().any(|hidden| hidden == id);
        if widgets::checkbox(ui, &cx.theme, &mut is_hidden, &cx.named_message("panel", id)).changed() {
            set_stop_key(cx, "question.hide", Some(edits::toggled(&question.hide, id.to_owned())));
        }
    }
}

/// The field for the answer's expression. Half-typed text stays in the field until it can be parsed.
fn answer_field(ui: &mut Ui, cx: &mut Cx, expression: &str) {
    let id = ui.scope_id().with("answer");
    let half_typed = if ui.memory(|memory| memory.has_focus(id)) { ui.data(|data| data.get_temp(id)) } else { None };
    let mut typed = half_typed.unwrap_or_else(|| expression.to_owned());
    ui.horizontal(|ui| {
        let label = ui.label(cx.message(id!("question-answer"))).id;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button(cx.message(id!("write.fact")), |ui| {
                egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                    let snapshot = &cx.state.snapshot;
                    let computed = snapshot.fact_keys().into_iter().filter(|key| snapshot.setup.get(key).is_none());
                    for (key, number) in
                        computed.filter_map(|key| Some((key.clone(), snapshot.fact(&key)?.as_number()?)))
                    {
                        if ui.button(format!("{key} = {number}")).clicked() {
                            set_stop_key(cx, TYPED_ANSWER, Some(key));
                        }
                    }
                });
            });
            let field = ui
                .add(TextEdit::singleline(&mut typed).id(id).desired_width(f32::INFINITY).margin(vec2(8.0, 4.0)))
                .labelled_by(label);
            if field.changed() && Expression::try_from(typed.clone()).is_ok() {
                set_stop_key(cx, TYPED_ANSWER, Some(&typed));
            }
        });
    });
    ui.data_mut(|data| data.insert_temp(id, typed));
    widgets::hint(ui, cx, cx.message(id!("write.answer-hint")));
}
