//! The index's page that lists the assignments that have been begun, and all the exercises.

use crate::{
    app::{
        exercise::{action::ExerciseAction, attempt_list},
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{Language, id},
    teaching::{
        exercise::{self, EXERCISES, Exercise},
        lesson::course,
        normalize_name::normalize_name,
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
    let chapters: Vec<_> = course().chunk_by(|a, b| a.chapter() == b.chapter()).collect();
    let column_count = if ui.available_width() > 560.0 { 2 } else { 1 };
    ui.columns(column_count, |columns| {
        for (ui, chapters) in columns.iter_mut().zip(chapters.chunks(chapters.len().div_ceil(column_count) + 1)) {
            for lessons in chapters {
                let number = lessons[0].chapter();
                let exercises: Vec<&Exercise> = lessons.iter().flat_map(|lesson| exercise::taught_by(lesson)).collect();
                if !exercises.is_empty() {
                    heading(ui, cx, format!("{number}  {}", cx.named_message("chapter", number)));
                }
                for exercise in exercises {
                    row(ui, cx, exercise);
                }
            }
        }
    });
}

/// Lists the exercises whose title contains `query` in any language, and returns their number.
pub fn show_matching(ui: &mut Ui, cx: &mut Cx, query: &str) -> usize {
    let is_match = |exercise: &&Exercise| {
        Language::ALL
            .iter()
            .any(|&language| normalize_name(&exercise.title().localize(language)).contains(&normalize_name(query)))
    };
    let found: Vec<&Exercise> = EXERCISES.iter().filter(is_match).collect();
    if !found.is_empty() {
        widgets::caption(ui, cx, cx.message(id!("assign.exercises")));
        for exercise in &found {
            row(ui, cx, exercise);
        }
        ui.separator();
    }
    found.len()
}

fn heading(ui: &mut Ui, cx: &Cx, text: String) {
    ui.add_space(10.0);
    ui.label(RichText::new(text).font(bold(LABEL_SIZE)).color(cx.theme.accent));
    ui.add_space(3.0);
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
