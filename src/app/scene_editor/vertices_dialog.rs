//! The dialog in which a polygon's vertices are typed as a textbook prints them.

use super::{action::SceneEditorAction, state::VerticesDialog};
use crate::{
    app::{
        action::Action,
        document::{action::DocumentAction, conventions_dialog},
        exercise::action::ExerciseAction,
        state::State,
        ui_context::Cx,
        widgets,
        window::action::WindowAction,
    },
    base::{Conventions, Problem, id, text},
    engine::setup::{edits, typed_vertices::TypedVertices},
    teaching::{
        assignment::{Assignment, Task},
        exercise::{self, EXERCISES, Exercise},
    },
};
use egui::{Button, Ui, vec2};

const EXAMPLE: &str = "P1(2, 2), P2(5, 1), P3(11, 3), P4(11, 8), P5(5, 5), P6(2, 7)";

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut VerticesDialog) {
    let state = cx.state;
    widgets::hint(ui, cx, cx.message(id!("corners.about")));
    let is_enter_pressed = widgets::text_field(ui, &mut dialog.typed, EXAMPLE.to_owned());
    let parsed = parse(&dialog.typed);
    match &parsed {
        Ok(vertices) => {
            let summary = text!("corners.read", count = vertices.points.len(), corners = vertices.to_text());
            ui.add(egui::Label::new(cx.localize(&summary)).truncate())
        }
        Err(problem) => ui.colored_label(cx.theme.answer_color(false), problem.localize(cx.language)),
    };

    let is_for_new_scene = dialog.object.is_none();
    let conventions = if is_for_new_scene { state.preferences.conventions } else { state.document.setup().conventions };
    if let Some(changed) = conventions_dialog::choices(ui, cx, conventions) {
        cx.act(DocumentAction::SetConventions(changed));
    }
    if conventions != Conventions::textbook() {
        widgets::hint(ui, cx, cx.message(id!("corners.books")));
    }

    let vertices = parsed.ok();
    ui.add_enabled_ui(vertices.is_some(), |ui| {
        ui.horizontal_wrapped(|ui| {
            let label = if is_for_new_scene { id!("corners.step") } else { id!("file-confirm") };
            let is_confirmed = widgets::primary_button(ui, cx, label).clicked() || is_enter_pressed;
            if is_for_new_scene {
                exercise_buttons(ui, cx, vertices.as_ref(), conventions);
            }
            if is_confirmed && let Some(vertices) = vertices {
                // In an exercise that takes a polygon, Enter does that exercise again with this one.
                match open_polygon_exercise(state) {
                    Some(exercise) if is_enter_pressed => begin_exercise(cx, exercise, &vertices, conventions),
                    _ => confirm(cx, dialog.object, vertices),
                }
            }
        });
    });
}

/// Reads the typed vertices, or the example if nothing is typed, and checks that they fit in a picture.
fn parse(typed: &str) -> Result<TypedVertices, Problem> {
    let vertices = TypedVertices::parse(if typed.trim().is_empty() { EXAMPLE } else { typed })?;
    vertices.size()?;
    Ok(vertices)
}

fn confirm(cx: &mut Cx, object: Option<usize>, vertices: TypedVertices) {
    let state = cx.state;
    let Some((index, scene)) = object.zip(state.snapshot.scene.as_ref()) else {
        cx.act(SceneEditorAction::OpenPolygonScene(vertices));
        return;
    };
    let setup = state.document.setup();
    let mut edits = edits::set_vertices(setup, scene, index, &vertices);
    if setup.is_in_pixels()
        && let Ok(needed) = vertices.size()
    {
        let size = [needed.width.max(scene.size.width), needed.height.max(scene.size.height)];
        edits.push(edits::assign("image.size", size));
    }
    cx.edit(edits);
    cx.act(SceneEditorAction::SelectObject(index, state.per_document.scene_editor.selection));
    cx.act(WindowAction::CloseDialog);
}

/// The exercise on the screen, if it can be done with the student's own polygon.
fn open_polygon_exercise(state: &State) -> Option<&'static Exercise> {
    let id = state.exercise_on_screen()?.task().exercise.as_ref()?;
    exercise::by_id(id).ok().filter(|exercise| exercise.takes_polygon())
}

fn exercise_buttons(ui: &mut Ui, cx: &mut Cx, vertices: Option<&TypedVertices>, conventions: Conventions) {
    for exercise in EXERCISES.iter().filter(|exercise| exercise.takes_polygon()) {
        let button = ui.add(Button::new(cx.localize(&exercise.title())).min_size(vec2(0.0, 28.0)));
        if button.clicked()
            && let Some(vertices) = vertices
        {
            begin_exercise(cx, exercise, vertices, conventions);
        }
    }
}

fn begin_exercise(cx: &mut Cx, exercise: &Exercise, vertices: &TypedVertices, conventions: Conventions) {
    let task = Task {
        exercise: Some(exercise.id.to_owned()),
        polygon: Some(vertices.to_text()),
        level: cx.state.exercise_on_screen().map(|active| active.task().level).unwrap_or_default(),
        seed: Some(0),
        ..Task::default()
    };
    match Assignment::free_practice(task, conventions).validate_tasks() {
        Ok(assignment) => cx.act(ExerciseAction::Begin(assignment)),
        // The problem's location is in an assignment file, which the user never wrote.
        Err(problem) => cx.act(Action::ShowProblem(Problem::new(problem.cause))),
    }
}
