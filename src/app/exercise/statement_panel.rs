//! What is set: an exercise's statement and its choices, or an assignment's tasks and the way to hand it in.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        dialog::{Dialog, VerticesDialog},
        exercise::state::{ActiveExercise, ExerciseAction},
        files::action::{FileAction, FilePurpose, OutputFile},
        rich_text, widgets,
        widgets::theme::BODY_SIZE,
    },
    base::{id, text},
    teaching::{
        assignment::{Assignment, HAND_IN_EXTENSION, StudentWork, Task},
        exercise,
        exercise::{Difficulty, Exercise},
    },
};
use egui::{Align, Atom, Button, Layout, RichText, Ui, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise) {
    around(ui, cx, practice, |_, _| {});
}

/// The same with something after the statement.
pub fn around(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise, between: impl FnOnce(&mut Ui, &mut Cx)) {
    let set = &practice.work.set;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 18.0), Layout::right_to_left(Align::Center), |ui| {
        if ui.link(RichText::new(cx.word(id!("practice.leave"))).size(cx.theme.small_size)).clicked() {
            cx.act(Action::Exercise(ExerciseAction::Leave));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            widgets::caption(ui, cx, cx.word(if set.is_assigned() { id!("assignment") } else { id!("practice") }))
        });
    });
    ui.add_space(-4.0);
    if practice.needs_student_name() {
        ui.heading(&set.title);
        return sign(ui, cx);
    }
    ui.heading(practice.task().title(cx.language));
    match &practice.sheet {
        Some(sheet) => rich_text::show(ui, &cx.theme, &cx.say(&sheet.statement), BODY_SIZE),
        None if cx.state.is_busy => widgets::hint(ui, cx, cx.word(id!("question-coming"))),
        None => {}
    }
    between(ui, cx);
    ui.separator();
    match practice.task().exercise.as_deref().and_then(|id| exercise::by_id(id).ok()) {
        Some(exercise) if !set.is_assigned() => choices(ui, cx, practice, exercise),
        _ => tasks(ui, cx, &practice.work),
    }
}

fn sign(ui: &mut Ui, cx: &mut Cx) {
    let id = ui.scope_id().with("name");
    let mut name = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| cx.state.preferences.student.clone());
    ui.add_space(8.0);
    ui.label(cx.word(id!("assignment.name")));
    let entered = widgets::text_field(ui, &mut name, cx.word(id!("assignment.name")));
    widgets::hint(ui, cx, cx.word(id!("assignment.why")));
    let is_named = !name.trim().is_empty();
    if ui.add_enabled_ui(is_named, |ui| widgets::primary_button(ui, cx, id!("assignment.start"))).inner.clicked()
        || entered && is_named
    {
        cx.act(Action::Exercise(ExerciseAction::SetStudentName(name.clone())));
    }
    ui.data_mut(|data| data.insert_temp(id, name));
}

/// The same exercise with new numbers.
pub fn another(ui: &Ui, practice: &ActiveExercise, level: Difficulty) -> Action {
    let moment = ui.input(|input| input.time * 1e6) as u64;
    let seed = (practice.task().seed.unwrap_or(0) + 1 + moment % 9973) % (1 << 32);
    let task = Task { exercise: practice.task().exercise.clone(), level, seed: Some(seed), ..Task::default() };
    Action::Exercise(ExerciseAction::Begin(Assignment::free_practice(task, practice.work.set.conventions)))
}

fn choices(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise, exercise: &Exercise) {
    let (task, levels) = (practice.task(), [Difficulty::Easy, Difficulty::Hard]);
    ui.horizontal_wrapped(|ui| {
        let names = [id!("practice.easy"), id!("practice.hard")].map(|key| cx.word(key));
        let chosen =
            widgets::segmented_control(ui, &cx.theme, &names, levels.iter().position(|&level| level == task.level));
        match chosen.map(|i| levels[i]).filter(|&level| level != task.level) {
            Some(level) if task.polygon.is_some() => {
                let set = Assignment::free_practice(Task { level, ..task.clone() }, practice.work.set.conventions);
                cx.act(Action::Exercise(ExerciseAction::Begin(set)));
            }
            level => cx.actions.extend(level.map(|level| another(ui, practice, level))),
        }
        if ui.button(cx.word(id!("practice.another"))).clicked() {
            cx.act(another(ui, practice, task.level));
        }
        if exercise.takes_polygon() && ui.button(cx.word(id!("practice.own"))).clicked() {
            let entry = VerticesDialog { object: None, typed: task.polygon.clone().unwrap_or_default() };
            cx.act(Action::Dialog(Some(Dialog::Vertices(entry))));
        }
        if exercise.follows_conventions() && ui.button(cx.word(id!("conventions"))).clicked() {
            cx.act(Action::Dialog(Some(Dialog::Conventions)));
        }
    });
}

fn tasks(ui: &mut Ui, cx: &mut Cx, work: &StudentWork) {
    ui.horizontal_wrapped(|ui| {
        widgets::caption(ui, cx, format!("{}  ·  {}", work.set.title, work.student));
        if ui.link(RichText::new(cx.word(id!("assignment.rename"))).size(cx.theme.small_size)).clicked() {
            cx.act(Action::Exercise(ExerciseAction::SetStudentName(String::new())));
        }
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    for (i, (task, answers)) in work.set.tasks.iter().zip(&work.answers).enumerate() {
        let score = match answers.score {
            Some([right, of]) => RichText::new(format!("{right}/{of}")).color(cx.theme.answer_color(right == of)),
            None => RichText::new(if answers.marked > 0 { "…" } else { "" }),
        };
        let title = format!("{}. {}", i + 1, task.title(cx.language));
        let button = Button::selectable(i == work.task, (title, Atom::grow(), score.size(cx.theme.small_size)));
        if ui.add(button.truncate().min_size(vec2(ui.available_width(), 26.0))).clicked() {
            cx.act(Action::Exercise(ExerciseAction::GoToTask(i)));
        }
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.add_space(6.0);
    widgets::hint(ui, cx, cx.say(&text!("assignment.done", done = work.tasks_done(), tasks = work.answers.len())));
    ui.horizontal_wrapped(|ui| {
        if ui.button(cx.word(id!("assignment.hand-in"))).clicked() {
            cx.act(hand_in(work));
        }
        let copy = ui.button(cx.word(id!("assignment.copy")));
        widgets::copy_on_click(ui, cx, &copy, || work.hand_in_text());
    });
}

pub fn hand_in(work: &StudentWork) -> Action {
    let parcel = |source: String| {
        OutputFile::from_bytes(&format!("{} {}", work.set.title, work.student), HAND_IN_EXTENSION, source.into_bytes())
    };
    work.hand_in_text().map_or_else(Action::ShowProblem, |source| {
        Action::File(FileAction::AskForPath(FilePurpose::Write(parcel(source))))
    })
}
