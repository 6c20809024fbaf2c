//! The dialog in which a lecturer puts an assignment together, and saves, shares or prints it.

use super::{MIN_WIDTH_FOR_COLUMNS, action::GradebookAction, print_controls, state::AssignmentDialog};
use crate::{
    app::{
        course_index::courses_page,
        document::conventions_dialog,
        exercise::action::ExerciseAction,
        setup_controls,
        sharing::{action::SharingAction, state::ShareSubject},
        ui_context::Cx,
        widgets::{self, Icon},
    },
    base::{Problem, id, limits, text},
    exhibit::Tone,
    teaching::{
        assignment::{Assignment, Task},
        exercise::{self, Difficulty, assignable_questions},
        lesson::Lesson,
    },
};
use egui::{Align, Button, ComboBox, Layout, Ui, vec2};
use std::sync::Arc;

const STACKED_LIST_HEIGHT: f32 = 140.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut AssignmentDialog, height: f32) {
    let saved = &cx.state.preferences;
    let mut draft = saved.draft.clone();
    let mut class = saved.class.clone();
    if draft.tasks.is_empty() {
        draft.conventions = saved.conventions;
    }
    widgets::hint(ui, cx, cx.message(id!("assign.about")));
    widgets::text_field(ui, &mut draft.title, cx.message(id!("assign.title")));
    let list_height = (height - 377.0).clamp(110.0, 330.0);
    let is_narrow = ui.available_width() < MIN_WIDTH_FOR_COLUMNS;
    if is_narrow {
        available_tasks(ui, cx, dialog, &mut draft, STACKED_LIST_HEIGHT);
        chosen_tasks(ui, cx, &mut draft, STACKED_LIST_HEIGHT);
    } else {
        ui.columns(2, |columns| {
            available_tasks(&mut columns[0], cx, dialog, &mut draft, list_height);
            chosen_tasks(&mut columns[1], cx, &mut draft, list_height);
        });
    }
    if let Some(problem) = &dialog.refusal {
        let refusal = text!("assign.refused", cause = problem.localize(cx.language));
        ui.colored_label(cx.theme.tone(Tone::Bad), cx.localize(&refusal));
    }
    widgets::checkbox(ui, &cx.theme, &mut draft.withhold, &cx.message(id!("assign.withhold")));
    draft.conventions = conventions_dialog::choices(ui, cx, draft.conventions).unwrap_or(draft.conventions);
    ui.separator();
    let valid = Assignment { title: draft.title.trim().to_owned(), ..draft.clone() }.validated();
    if is_narrow {
        share_buttons(ui, cx, valid.as_ref());
        ui.separator();
        print_controls::show(ui, cx, &mut class, valid.as_ref().ok());
    } else {
        ui.columns(2, |columns| {
            let layout = Layout::top_down(Align::Min);
            columns[0].with_layout(layout, |ui| share_buttons(ui, cx, valid.as_ref()));
            columns[1].with_layout(layout, |ui| print_controls::show(ui, cx, &mut class, valid.as_ref().ok()));
        });
    }
    if (&draft, &class) != (&saved.draft, &saved.class) {
        cx.change_preferences(|preferences| {
            preferences.draft = draft;
            preferences.class = class;
        });
    }
}

fn available_tasks(ui: &mut Ui, cx: &Cx, dialog: &mut AssignmentDialog, draft: &mut Assignment, height: f32) {
    let names = [id!("assign.exercises"), id!("assign.questions")].map(|key| cx.message(key));
    let current = usize::from(dialog.shows_questions);
    if let Some(tab) = ui.horizontal(|ui| widgets::segmented_control(ui, &cx.theme, &names, Some(current))).inner {
        dialog.shows_questions = tab == 1;
    }
    let has_room = draft.tasks.len() < limits::TASKS;
    widgets::scroll_list(ui, ("offered", dialog.shows_questions), height, |ui| {
        if dialog.shows_questions {
            offer_questions(ui, cx, dialog, draft, has_room);
            return;
        }
        // An exercise can be set twice, since it then has other numbers.
        for exercise in exercise::in_course_order() {
            if offer(ui, &cx.localize(&exercise.title()), has_room) {
                draft.tasks.push(Task { exercise: Some(exercise.id.to_owned()), ..Task::default() });
            }
        }
    });
}

/// Lists the questions of the lecturer's own lessons, and then the built-in ones.
fn offer_questions(ui: &mut Ui, cx: &Cx, dialog: &mut AssignmentDialog, draft: &mut Assignment, has_room: bool) {
    let own_lessons: &Vec<Arc<Lesson>> = dialog
        .own_lessons
        .get_or_insert_with(|| courses_page::readable(&courses_page::find_own_courses(cx.state)).cloned().collect());
    let own_stops = own_lessons.iter().flat_map(|lesson| lesson.sequence().iter().map(move |&stop| (lesson, stop)));
    let mut offered: Vec<(&Arc<Lesson>, usize)> = own_stops
        .filter(|&(lesson, stop)| lesson.has_assignable_question(stop) && lesson.stops()[stop].from.is_none())
        .collect();
    for question in assignable_questions() {
        offered.push(question);
    }
    for (lesson, stop) in offered {
        let title = format!("{}  ›  {}", lesson.prose(cx.language).title, lesson.stop_prose(stop, cx.language).title);
        let address = format!("{}:{}", lesson.id, stop + 1);
        let is_chosen = draft.tasks.iter().any(|task| {
            task.question.as_ref() == Some(&address)
                && task.title(cx.language) == lesson.stop_prose(stop, cx.language).title
        });
        if offer(ui, &title, has_room && !is_chosen) {
            dialog.refusal = Task::for_question(lesson, stop).map(|task| draft.tasks.push(task)).err();
        }
    }
}

/// Shows a task that can be added, and returns whether it was clicked.
fn offer(ui: &mut Ui, title: &str, can_add: bool) -> bool {
    let button = Button::selectable(false, (format!("+  {title}"), egui::Atom::grow())).truncate();
    ui.add_enabled(can_add, button.min_size(vec2(ui.available_width(), 26.0))).clicked()
}

fn weight_field(ui: &mut Ui, cx: &Cx, task: &mut Task) {
    let mut weight = task.weight();
    let field = setup_controls::number_field(ui.ctx(), &mut weight, 0.05).range(0.0..=limits::TASK_WEIGHT);
    let response = ui.add(field.prefix("×").max_decimals(2)).on_hover_text(cx.message(id!("assign.weight")));
    if response.changed() {
        task.set_weight(if response.dragged() { (weight * 2.0).round() / 2.0 } else { weight });
    }
}

/// A button for each level would leave no room for the task's name.
fn level_list(ui: &mut Ui, cx: &Cx, task: usize, chosen: &mut Difficulty) {
    ComboBox::from_id_salt(("level", task)).width(64.0).selected_text(cx.message(chosen.label())).show_ui(ui, |ui| {
        for level in Difficulty::ALL {
            ui.selectable_value(chosen, level, cx.message(level.label()));
        }
    });
}

fn chosen_tasks(ui: &mut Ui, cx: &Cx, draft: &mut Assignment, height: f32) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 27.0), Layout::left_to_right(Align::Center), |ui| {
        widgets::caption(ui, cx, cx.message(id!("assign.chosen")))
    });
    let mut removed = None;
    let mut raised = None;
    widgets::scroll_list(ui, "chosen", height, |ui| {
        if draft.tasks.is_empty() {
            widgets::hint(ui, cx, cx.message(id!("assign.nothing")));
        }
        for (i, task) in draft.tasks.iter_mut().enumerate() {
            ui.allocate_ui_with_layout(
                vec2(ui.available_width() - 8.0, 28.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    ui.spacing_mut().item_spacing.x = 1.0;
                    if widgets::icon_button(ui, cx, Icon::Close, id!("assign.remove"), true).clicked() {
                        removed = Some(i);
                    }
                    if widgets::icon_button(ui, cx, Icon::Up, id!("assign.raise"), i > 0).clicked() {
                        raised = Some(i);
                    }
                    weight_field(ui, cx, task);
                    ui.add_space(4.0);
                    if task.exercise.is_some() {
                        level_list(ui, cx, i, &mut task.level);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(format!("{}. {}", i + 1, task.title(cx.language))).truncate())
                    });
                },
            );
        }
    });
    if let Some(i) = raised {
        draft.tasks.swap(i - 1, i);
    }
    if let Some(i) = removed {
        draft.tasks.remove(i);
    }
}

/// The buttons for an assignment that is done in the app. Until the draft is valid, they are disabled, and its
/// problem is shown.
fn share_buttons(ui: &mut Ui, cx: &mut Cx, assignment: Result<&Assignment, &Problem>) {
    widgets::caption(ui, cx, cx.message(id!("assign.in-app")));
    ui.add_enabled_ui(assignment.is_ok(), |ui| {
        ui.horizontal_wrapped(|ui| {
            let share = widgets::primary_button(ui, cx, id!("share"));
            let save = ui.button(cx.message(id!("share.save")));
            let try_out = ui.button(cx.message(id!("assign.try")));
            let Ok(assignment) = assignment else { return };
            if share.clicked() {
                cx.act(SharingAction::Share(ShareSubject::Assignment(assignment.clone())));
            } else if save.clicked() {
                cx.act(GradebookAction::SaveAssignment(assignment.clone()));
            } else if try_out.clicked() {
                cx.act(ExerciseAction::Begin(assignment.clone()));
            }
        });
    });
    if let Err(problem) = assignment {
        widgets::hint(ui, cx, cx.localize(&text!("assign.incomplete", cause = problem.cause.clone())));
    }
}
