//! The index's page that lists the assignments that have been begun, and all the exercises.

use super::chapter_columns::{self, heading};
use crate::{
    app::{
        exercise::{action::ExerciseAction, attempt_list},
        mystery::action::MysteryAction,
        ui_context::Cx,
        widgets,
    },
    base::id,
    teaching::{
        exercise::{self, Exercise},
        progress::Attempt,
    },
};
use egui::{Atom, Button, RichText, Ui, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    for (i, work) in state.progress.attempts().map(Attempt::work).filter(|work| work.set.is_assigned()).enumerate() {
        if i == 0 {
            heading(ui, cx, cx.message(id!("assignment.begun")));
        }
        let done = cx.localize(&work.status());
        let title = format!("{}  ·  {}", work.set.title, work.signature());
        attempt_list::row(ui, cx, work, title, RichText::new(done).color(cx.theme.muted));
    }
    chapter_columns::show(ui, cx, 280.0, |lesson| exercise::taught_by(lesson).collect(), row);
    ui.add_space(10.0);
    if ui.button(cx.message(id!("mystery.start"))).clicked() {
        cx.act(MysteryAction::Start);
    }
}

/// Shows an exercise with its latest result.
fn row(ui: &mut Ui, cx: &mut Cx, exercise: &Exercise) {
    let attempts = cx.state.progress.attempts_at(exercise.id);
    let latest = attempts.iter().filter_map(|attempt| attempt.practice()).find(|(_, answers)| answers.is_begun());
    let status = latest.map(|(_, answers)| attempt_list::status(cx, answers)).unwrap_or_default();
    let size = vec2(ui.available_width(), widgets::target_size(ui, 28.0));
    let contents = (cx.localize(&exercise.title()), Atom::grow(), status.size(cx.theme.small_size));
    if ui.add(Button::selectable(false, contents).truncate().min_size(size)).clicked() {
        cx.act(ExerciseAction::practise(exercise, cx.state.preferences.conventions));
    }
}
