//! An exercise's statement, followed by its options in free practice, or by the list of tasks in an assignment.

use super::{action::ExerciseAction, attempt_list, state::ActiveExercise, task_list};
use crate::{
    app::{
        dialog::Dialog,
        scene_editor::state::VerticesDialog,
        sharing::{action::SharingAction, state::ShareSubject},
        ui_context::Cx,
        widgets::{self, theme::BODY_SIZE},
        window::action::WindowAction,
    },
    base::{id, text},
    teaching::{
        assignment::Student,
        exercise::{self, Difficulty, Exercise},
    },
};
use egui::{Align, CollapsingHeader, Layout, RichText, Ui, vec2};

/// Shows the panel, with `controls` inserted after the statement.
pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, controls: impl FnOnce(&mut Ui, &mut Cx)) {
    let set = &active.work.set;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 18.0), Layout::right_to_left(Align::Center), |ui| {
        if ui.link(RichText::new(cx.message(id!("practice.leave"))).size(cx.theme.small_size)).clicked() {
            cx.act(ExerciseAction::Leave);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let kind = if set.is_assigned() { cx.message(id!("assignment")) } else { set.display_title(cx.language) };
            widgets::caption(ui, cx, kind)
        });
    });
    ui.add_space(-4.0);
    if active.needs_student_name() {
        ui.heading(&set.title);
        if set.withhold {
            ui.label(cx.message(id!("withheld")));
        }
        name_form(ui, cx);
        return;
    }
    ui.heading(active.task().title(cx.language));
    match &active.sheet {
        Some(sheet) => cx.lesson_text(ui, &cx.localize(&sheet.statement), BODY_SIZE),
        None if cx.state.is_busy => widgets::hint(ui, cx, cx.message(id!("question-coming"))),
        None => {}
    }
    if active.has_problem_changed() {
        ui.colored_label(cx.theme.answer_color(false), cx.message(id!("assignment.changed")));
    }
    controls(ui, cx);
    attempt_list::other_answers(ui, cx, active);
    ui.separator();
    match active.task().exercise.as_deref().and_then(|id| exercise::by_id(id).ok()) {
        Some(exercise) if set.is_free_practice() => practice_options(ui, cx, active, exercise),
        _ => task_list::show(ui, cx, &active.work),
    }
}

fn name_form(ui: &mut Ui, cx: &mut Cx) {
    let saved = &cx.state.preferences;
    let mut number = saved.student.clone();
    let mut name = saved.student_name.clone();
    let mut is_enter_pressed = false;
    ui.add_space(8.0);
    for (typed, label) in [(&mut number, id!("assignment.number")), (&mut name, id!("assignment.name"))] {
        ui.label(cx.message(label));
        is_enter_pressed |= widgets::text_field(ui, typed, cx.message(label));
    }
    if (&number, &name) != (&saved.student, &saved.student_name) {
        cx.change_preferences(|preferences| {
            preferences.student.clone_from(&number);
            preferences.student_name.clone_from(&name);
        });
    }
    widgets::hint(ui, cx, cx.message(id!("assignment.why")));
    let is_named = !number.trim().is_empty() || !name.trim().is_empty();
    if ui.add_enabled_ui(is_named, |ui| widgets::primary_button(ui, cx, id!("assignment.start"))).inner.clicked()
        || is_enter_pressed && is_named
    {
        cx.act(ExerciseAction::Sign(Student::new(&number, &name)));
    }
}

fn practice_options(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, exercise: &Exercise) {
    let task = active.task();
    let levels = Difficulty::ALL;
    ui.horizontal_wrapped(|ui| {
        let names = levels.map(|level| cx.message(level.label()));
        let chosen =
            widgets::segmented_control(ui, &cx.theme, &names, levels.iter().position(|&level| level == task.level));
        if let Some(level) = chosen.map(|i| levels[i]).filter(|&level| level != task.level) {
            cx.act(ExerciseAction::SetLevel(level));
        }
        if ui.button(cx.message(id!("practice.another"))).clicked() {
            cx.act(ExerciseAction::NewNumbers);
        }
        if exercise.takes_polygon() && ui.button(cx.message(id!("practice.own"))).clicked() {
            let dialog = VerticesDialog::for_new_scene(task.polygon.clone().unwrap_or_default());
            cx.act(WindowAction::OpenDialog(Dialog::Vertices(dialog)));
        }
        if exercise.follows_conventions() && ui.button(cx.message(id!("conventions"))).clicked() {
            cx.act(WindowAction::OpenDialog(Dialog::Conventions));
        }
    });
    if let Some(seed) = task.seed {
        ui.horizontal_wrapped(|ui| {
            widgets::hint(ui, cx, cx.localize(&text!("practice.seed", seed = seed.to_string())));
            if ui.link(RichText::new(cx.message(id!("practice.share"))).size(cx.theme.small_size + 0.5)).clicked() {
                cx.act(SharingAction::Share(ShareSubject::Exercise(active.work.set.clone())));
            }
        });
    }
    let attempts = cx.state.progress.attempts_at(exercise.id);
    if attempts.iter().any(|attempt| !attempt.work().is_same_as(&active.work) || attempt.work().tasks_done() > 0) {
        CollapsingHeader::new(cx.localize(&text!("attempts", count = attempts.len())))
            .id_salt("attempts")
            .default_open(true)
            .show_unindented(ui, |ui| attempt_list::show(ui, cx, &attempts));
    }
}
