//! Asks for a polygon's corners, as a book prints them.

use crate::{
    app::{
        action::Action, cx::Cx, dialog::VerticesDialog, document::conventions_dialog, exercise::state::ExerciseAction,
        widgets,
    },
    base::{Conventions, Problem, id, text},
    engine::setup::{edits, typed_vertices::TypedVertices},
    teaching::{
        assignment::{Assignment, Task},
        exercise,
        exercise::{EXERCISES, Exercise},
    },
};
use egui::Ui;

const EXAMPLE: &str = "P1(2, 2), P2(5, 1), P3(11, 3), P4(11, 8), P5(5, 5), P6(2, 7)";

impl VerticesDialog {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let state = cx.state;
        widgets::hint(ui, cx, cx.word(id!("corners.about")));
        let entered = widgets::text_field(ui, &mut self.typed, EXAMPLE.to_owned());
        let is_empty = self.typed.trim().is_empty();
        let read = TypedVertices::parse(if is_empty { EXAMPLE } else { &self.typed })
            .and_then(|read| read.size().map(|_| read));
        match &read {
            Ok(read) => {
                let words = text!("corners.read", count = read.points.len(), corners = read.to_text());
                ui.add(egui::Label::new(cx.say(&words)).truncate())
            }
            Err(problem) => ui.colored_label(cx.theme.answer_color(false), problem.localize(cx.language)),
        };
        let conventions =
            if self.object.is_some() { state.document.setup.conventions } else { state.preferences.conventions };
        let changed = conventions_dialog::choices(ui, cx, conventions);
        cx.actions.extend(changed.map(Action::Conventions));
        if conventions != Conventions::textbook() {
            widgets::hint(ui, cx, cx.word(id!("corners.books")));
        }
        ui.add_enabled_ui(read.is_ok(), |ui| {
            ui.horizontal_wrapped(|ui| {
                let key = if self.object.is_some() { id!("file-confirm") } else { id!("corners.step") };
                let is_confirmed = widgets::primary_button(ui, cx, key).clicked() || entered;
                if self.object.is_none() {
                    practise(ui, cx, read.as_ref().ok(), conventions);
                }
                let in_hand = state.exercise_on_screen().map(|practice| practice.task()).filter(|_| entered);
                match (
                    read.ok().filter(|_| is_confirmed),
                    in_hand.and_then(|task| exercise::by_id(task.exercise.as_ref()?).ok()),
                ) {
                    (Some(read), Some(exercise)) if exercise.takes_polygon() => {
                        cx.act(begin(cx, exercise, &read, conventions))
                    }
                    (Some(read), _) => self.confirm(cx, read),
                    (None, _) => {}
                }
            });
        });
    }

    fn confirm(&self, cx: &mut Cx, corners: TypedVertices) {
        let (setup, scene) = (&cx.state.document.setup, &cx.state.snapshot.scene);
        let Some((index, scene)) = self.object.zip(scene.as_ref()) else { return cx.act(Action::Polygon(corners)) };
        let mut edits = edits::set_vertices(setup, scene, index, &corners);
        if let Some(needed) = corners.size().ok().filter(|_| setup.is_in_pixels()) {
            edits.push(edits::assign(
                "image.size",
                [needed.width.max(scene.size.width), needed.height.max(scene.size.height)],
            ));
        }
        cx.edit(edits);
        cx.actions.extend([Action::SelectObject(index, cx.state.grasp), Action::Dialog(None)]);
    }
}

fn practise(ui: &mut Ui, cx: &mut Cx, corners: Option<&TypedVertices>, conventions: Conventions) {
    for exercise in EXERCISES.iter().filter(|exercise| exercise.takes_polygon()) {
        let button = ui.add(egui::Button::new(cx.say(&exercise.title())).min_size(egui::vec2(0.0, 28.0)));
        if let Some(corners) = corners.filter(|_| button.clicked()) {
            cx.act(begin(cx, exercise, corners, conventions));
        }
    }
}

fn begin(cx: &Cx, exercise: &Exercise, corners: &TypedVertices, conventions: Conventions) -> Action {
    let level = cx.state.exercise_on_screen().map(|practice| practice.task().level).unwrap_or_default();
    let task = Task {
        exercise: Some(exercise.id.to_owned()),
        polygon: Some(corners.to_text()),
        level,
        seed: Some(0),
        question: None,
    };
    let set = Assignment::free_practice(task, conventions).validate_tasks();
    set.map_or_else(
        |problem| Action::ShowProblem(Problem::new(problem.cause)),
        |set| Action::Exercise(ExerciseAction::Begin(set)),
    )
}
