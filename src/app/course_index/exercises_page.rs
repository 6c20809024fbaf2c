//! The index's page that lists the assignments that have been begun, and all the exercises.

use crate::{
    app::{
        exercise::action::ExerciseAction,
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{Language, id, text},
    teaching::{
        assignment::StudentWork,
        exercise::{self, EXERCISES, Exercise},
        lesson::course,
        normalize_name::normalize_name,
    },
};
use egui::{Atom, Button, RichText, Ui, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    for (i, work) in state.progress.saved_work().filter(|work| work.set.is_assigned()).enumerate() {
        if i == 0 {
            heading(ui, cx, cx.message(id!("assignment.begun")));
        }
        let done = cx.localize(&text!("assignment.done", done = work.tasks_done(), tasks = work.answers.len()));
        if row_button(
            ui,
            cx,
            format!("{}  ·  {}", work.set.title, work.student),
            RichText::new(done).color(cx.theme.muted),
        ) {
            cx.act(ExerciseAction::Resume(work.clone()));
        }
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

/// Shows a row with a title and a status, and returns whether it was clicked.
fn row_button(ui: &mut Ui, cx: &Cx, title: String, status: RichText) -> bool {
    let button = Button::selectable(false, (title, Atom::grow(), status.size(cx.theme.small_size)));
    ui.add(button.truncate().min_size(vec2(ui.available_width(), 28.0))).clicked()
}

fn row(ui: &mut Ui, cx: &mut Cx, exercise: &Exercise) {
    let is_practice_of_exercise =
        |work: &&StudentWork| !work.set.is_assigned() && work.set.tasks[0].exercise.as_deref() == Some(exercise.id);
    let status = match cx.state.progress.saved_work().find(is_practice_of_exercise).map(|work| &work.answers[0]) {
        Some(answers) if let Some([right, of]) = answers.score => {
            RichText::new(format!("{right}/{of}")).color(cx.theme.answer_color(right == of))
        }
        Some(answers) if answers.marked > 0 => RichText::new("…"),
        _ => RichText::new(""),
    };
    if row_button(ui, cx, cx.localize(&exercise.title()), status) {
        cx.act(ExerciseAction::practise(exercise, cx.state.preferences.conventions));
    }
}
