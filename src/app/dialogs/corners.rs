//! Asks for a polygon's corners, as a book prints them.

use super::conventions;
use crate::{
    app::practice::Deed,
    assignment::{Assignment, Task},
    practice::{self, EXERCISES, Exercise},
};
use crate::{
    app::{action::Action, cx::Cx, dialog::CornerEntry, widgets},
    base::{Conventions, Problem, id, text},
    setup::{corners::Corners, editing},
};
use egui::Ui;

const EXAMPLE: &str = "P1(2, 2), P2(5, 1), P3(11, 3), P4(11, 8), P5(5, 5), P6(2, 7)";

impl CornerEntry {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let state = cx.state;
        widgets::aside(ui, cx, cx.word(id!("corners.about")));
        let entered = widgets::entry(ui, &mut self.typed, EXAMPLE.to_owned());
        let is_empty = self.typed.trim().is_empty();
        let read =
            Corners::parse(if is_empty { EXAMPLE } else { &self.typed }).and_then(|read| read.size().map(|_| read));
        match &read {
            Ok(read) => {
                let words = text!("corners.read", count = read.points.len(), corners = read.to_text());
                ui.add(egui::Label::new(cx.say(&words)).truncate())
            }
            Err(problem) => ui.colored_label(cx.theme.verdict(false), problem.say(cx.language)),
        };
        let conventions =
            if self.object.is_some() { state.document.setup.conventions } else { state.preferences.conventions };
        let changed = conventions::choices(ui, cx, conventions);
        cx.actions.extend(changed.map(Action::Conventions));
        if conventions != Conventions::textbook() {
            widgets::aside(ui, cx, cx.word(id!("corners.books")));
        }
        ui.add_enabled_ui(read.is_ok(), |ui| {
            ui.horizontal_wrapped(|ui| {
                let key = if self.object.is_some() { id!("file-confirm") } else { id!("corners.step") };
                let is_confirmed = widgets::primary(ui, cx, key).clicked() || entered;
                if self.object.is_none() {
                    practise(ui, cx, read.as_ref().ok(), conventions);
                }
                let in_hand = state.practising().map(|practice| practice.task()).filter(|_| entered);
                match (
                    read.ok().filter(|_| is_confirmed),
                    in_hand.and_then(|task| practice::exercise(task.exercise.as_ref()?).ok()),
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

    fn confirm(&self, cx: &mut Cx, corners: Corners) {
        let (setup, scene) = (&cx.state.document.setup, &cx.state.snapshot.scene);
        let Some((index, scene)) = self.object.zip(scene.as_ref()) else { return cx.act(Action::Polygon(corners)) };
        let mut edits = editing::with_corners(setup, scene, index, &corners);
        if let Some(needed) = corners.size().ok().filter(|_| setup.is_in_pixels()) {
            edits.push(editing::assign(
                "image.size",
                [needed.width.max(scene.size.width), needed.height.max(scene.size.height)],
            ));
        }
        cx.edit(edits);
        cx.actions.extend([Action::SelectObject(index, cx.state.grasp), Action::Dialog(None)]);
    }
}

fn practise(ui: &mut Ui, cx: &mut Cx, corners: Option<&Corners>, conventions: Conventions) {
    for exercise in EXERCISES.iter().filter(|exercise| exercise.takes_polygon()) {
        let button = ui.add(egui::Button::new(cx.say(&exercise.title())).min_size(egui::vec2(0.0, 28.0)));
        if let Some(corners) = corners.filter(|_| button.clicked()) {
            cx.act(begin(cx, exercise, corners, conventions));
        }
    }
}

fn begin(cx: &Cx, exercise: &Exercise, corners: &Corners, conventions: Conventions) -> Action {
    let level = cx.state.practising().map(|practice| practice.task().level).unwrap_or_default();
    let task = Task {
        exercise: Some(exercise.id.to_owned()),
        polygon: Some(corners.to_text()),
        level,
        seed: Some(0),
        question: None,
    };
    let set = practice::checked(Assignment::of(task, conventions));
    set.map_or_else(|problem| Action::Complain(Problem::new(problem.cause)), |set| Action::Practice(Deed::Begin(set)))
}
