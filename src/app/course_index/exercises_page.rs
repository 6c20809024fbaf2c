//! The index's page of exercises, and of the assignments that have been begun.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        exercise::state::ExerciseAction,
        widgets,
        widgets::theme::{LABEL_SIZE, bold},
    },
    base::{Language, id, text},
    teaching::{
        exercise,
        exercise::{EXERCISES, Exercise},
        lesson::course,
        name_matching::normalize_name,
    },
};
use egui::{Atom, Button, RichText, Ui, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    for (i, work) in state.progress.saved_work().filter(|work| work.set.is_assigned()).enumerate() {
        if i == 0 {
            heading(ui, cx, cx.word(id!("assignment.begun")));
        }
        let done = cx.say(&text!("assignment.done", done = work.tasks_done(), tasks = work.answers.len()));
        if line(ui, cx, format!("{}  ·  {}", work.set.title, work.student), RichText::new(done).color(cx.theme.muted))
        {
            cx.act(Action::Exercise(ExerciseAction::Resume(work.clone())));
        }
    }
    let chapters: Vec<_> = course().chunk_by(|a, b| a.chapter() == b.chapter()).collect();
    let across = if ui.available_width() > 560.0 { 2 } else { 1 };
    ui.columns(across, |columns| {
        for (ui, chapters) in columns.iter_mut().zip(chapters.chunks(chapters.len().div_ceil(across) + 1)) {
            for lessons in chapters {
                let (number, exercises) = (
                    lessons[0].chapter(),
                    Vec::from_iter(lessons.iter().flat_map(|lesson| exercise::taught_by(lesson))),
                );
                if !exercises.is_empty() {
                    heading(ui, cx, format!("{number}  {}", cx.named("chapter", number)));
                }
                exercises.into_iter().for_each(|exercise| row(ui, cx, exercise));
            }
        }
    });
}

/// Lists those whose title has `query` in any language, and says how many there are.
pub fn matching(ui: &mut Ui, cx: &mut Cx, query: &str) -> usize {
    let has_it = |it: &&Exercise| {
        Language::ALL
            .iter()
            .any(|&language| normalize_name(&it.title().localize(language)).contains(&normalize_name(query)))
    };
    let found: Vec<&Exercise> = EXERCISES.iter().filter(has_it).collect();
    if !found.is_empty() {
        widgets::caption(ui, cx, cx.word(id!("assign.exercises")));
        found.iter().for_each(|exercise| row(ui, cx, exercise));
        ui.separator();
    }
    found.len()
}

fn heading(ui: &mut Ui, cx: &Cx, words: String) {
    ui.add_space(10.0);
    ui.label(RichText::new(words).font(bold(LABEL_SIZE)).color(cx.theme.accent));
    ui.add_space(3.0);
}

fn line(ui: &mut Ui, cx: &Cx, title: String, standing: RichText) -> bool {
    let button = Button::selectable(false, (title, Atom::grow(), standing.size(cx.theme.small_size)));
    ui.add(button.truncate().min_size(vec2(ui.available_width(), 28.0))).clicked()
}

fn row(ui: &mut Ui, cx: &mut Cx, exercise: &Exercise) {
    let is_its = |work: &&crate::teaching::assignment::StudentWork| {
        !work.set.is_assigned() && work.set.tasks[0].exercise.as_deref() == Some(exercise.id)
    };
    let standing = match cx.state.progress.saved_work().find(is_its).map(|work| &work.answers[0]) {
        Some(answers) if let Some([right, of]) = answers.score => {
            RichText::new(format!("{right}/{of}")).color(cx.theme.answer_color(right == of))
        }
        Some(answers) if answers.marked > 0 => RichText::new("…"),
        _ => RichText::new(""),
    };
    if line(ui, cx, cx.say(&exercise.title()), standing) {
        cx.act(Action::exercise(exercise, cx.state.preferences.conventions));
    }
}
