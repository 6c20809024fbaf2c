//! What the pointer and the keys do on a canvas: dragging handles, orbiting, walking and sketching.

use super::{
    canvas_marks,
    canvas_transform::{CanvasTransform, to_dvec2},
    canvas_zoom::{CanvasState, drag_delta, fingers_on, is_panning, two_fingers_orbit},
    object_gizmo,
};
use crate::{
    app::{
        document::action::DocumentAction,
        scene_editor::action::SceneEditorAction,
        ui_context::Cx,
        widgets::{
            self,
            touch_gesture::{self, Gesture},
        },
    },
    base::number,
    engine::setup::typed_vertices,
    exhibit::{Canvas, Mark, MarkShape, Subject, Tone},
};
use egui::{CursorIcon, Key, PointerButton, Pos2, Response, Ui, Vec2};
use glam::{DVec2, DVec3};

/// How near the pointer must be to a handle to grab it, in points.
const GRAB_RADIUS: f32 = 13.0;
const ORBIT_DEGREES_PER_POINT: DVec2 = DVec2::new(-0.4, 0.4);

/// Orbits the camera while two fingers move together across the picture, as the right button does.
pub fn orbit_with_two_fingers(ui: &Ui, cx: &mut Cx, canvas: &Canvas, response: &Response, state: &mut CanvasState) {
    state.drag = None;
    let is_orbiting = touch_gesture::current(ui.ctx()) == Gesture::TwoFingerDrag && two_fingers_orbit(canvas, state);
    let (Some(fingers), Some(on_orbit), true) = (fingers_on(ui, response), &canvas.on_orbit, is_orbiting) else {
        state.orbit = None;
        return;
    };
    let (orbit, angles) = state.orbit.get_or_insert_with(|| (on_orbit.clone(), DVec2::ZERO));
    if fingers.translation_delta != Vec2::ZERO {
        *angles += to_dvec2(fingers.translation_delta) * ORBIT_DEGREES_PER_POINT;
        cx.edit(orbit(*angles));
    }
}

/// Turns clicks, drags and the walking keys into edits of the setup. Returns the index of the handle under the pointer.
pub fn edit_scene(
    ui: &Ui,
    cx: &mut Cx,
    canvas: &Canvas,
    response: &Response,
    transform: CanvasTransform,
    state: &mut CanvasState,
) -> Option<usize> {
    let handle_near = |pointer: Pos2| {
        let distances = canvas.handles.iter().map(|handle| transform.to_screen(handle.at).distance(pointer));
        distances
            .enumerate()
            .filter(|&(_, distance)| distance < GRAB_RADIUS.max(widgets::target_size(ui, 0.0) * 0.6))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(i, _)| i)
    };
    let is_panning = is_panning(ui, canvas, response, state);
    if response.drag_started() || !response.dragged() {
        state.drag = None;
        state.orbit = None;
    }
    if response.drag_started() {
        let is_primary = response.drag_started_by(PointerButton::Primary);
        if is_primary && let Some(origin) = ui.input(|input| input.pointer.press_origin()) {
            let handle = handle_near(origin).map(|i| canvas.handles[i].on_drag.clone());
            state.drag = object_gizmo::begin_drag(cx.state, canvas, response, transform, origin, handle);
        }
        let picks_pixels = is_primary && canvas.on_click.is_some();
        if state.drag.is_none() && !is_panning && !picks_pixels {
            state.orbit = canvas.on_orbit.clone().map(|orbit| (orbit, DVec2::ZERO));
        }
    }
    let has_moved = drag_delta(response) != Vec2::ZERO;
    let pointer = response.interact_pointer_pos().map(|pointer| transform.to_canvas(pointer));
    let edits = match (pointer, &state.drag, &mut state.orbit) {
        (Some(to), Some(drag), _) if has_moved => drag(to),
        (_, _, Some((orbit, angles))) if has_moved => {
            *angles += to_dvec2(drag_delta(response)) * ORBIT_DEGREES_PER_POINT;
            orbit(*angles)
        }
        (Some(at), None, None) if response.clicked() || has_moved && !is_panning => {
            canvas.on_click.as_ref().map(|on_click| on_click(at)).unwrap_or_default()
        }
        _ => Vec::new(),
    };
    cx.edit(edits);
    if response.hovered() && !ui.ctx().egui_wants_keyboard_input() {
        walk(ui, cx, canvas);
    }
    let hovered_handle = response.hover_pos().and_then(handle_near);
    if hovered_handle.is_some() || state.drag.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    }
    hovered_handle
}

/// Moves the camera while any of W, A, S, D, Q and E is held.
fn walk(ui: &Ui, cx: &mut Cx, canvas: &Canvas) {
    let Some(on_walk) = &canvas.on_walk else { return };
    let held = |key| if ui.input(|input| input.key_down(key) && input.modifiers.is_none()) { 1.0 } else { 0.0 };
    let direction = DVec3::new(held(Key::D) - held(Key::A), held(Key::E) - held(Key::Q), held(Key::W) - held(Key::S));
    if direction != DVec3::ZERO {
        let seconds = ui.input(|input| input.stable_dt).min(0.05);
        cx.act(DocumentAction::Edit(on_walk(direction * f64::from(seconds))));
        ui.ctx().request_repaint();
    }
}

/// Takes clicks as the vertices of a new polygon, and returns the marks that show the polygon so far.
pub fn sketch_polygon(cx: &mut Cx, vertices: &[DVec2], response: &Response, transform: CanvasTransform) -> Vec<Mark> {
    let scene = cx.state.snapshot.scene.clone();
    let pointer = response.clone().on_hover_cursor(CursorIcon::Crosshair).hover_pos();
    let next_vertex =
        pointer.and_then(|pointer| Some(typed_vertices::snap_to_grid(scene.as_ref()?, transform.to_canvas(pointer))));
    if response.clicked()
        && let Some(pointer) = pointer
    {
        if vertices.len() > 2 && transform.to_screen(vertices[0]).distance(pointer) < GRAB_RADIUS {
            cx.act(SceneEditorAction::FinishPolygon);
        } else if let Some(vertex) = next_vertex {
            cx.act(SceneEditorAction::AddVertex(vertex));
        }
    }
    let mut marks = Vec::from_iter(vertices.iter().map(|&vertex| Mark::dot(vertex, Tone::Accent)));
    if let Some((vertex, scene)) = next_vertex.zip(scene) {
        let coordinates = scene.conventions.user_point(vertex).to_array().map(number::short);
        marks.push(Mark::dot(vertex, Tone::Accent).label(number::Tuple(coordinates.into())));
    }
    let outline = vertices.iter().copied().chain(next_vertex).collect();
    marks.push(Mark::new(MarkShape::Outline(outline), Tone::Accent).dashed());
    marks
}

/// Returns what the pointer is on: first the subject of the nearest mark, and then those of the canvas itself.
pub fn subjects_under_pointer(canvas: &Canvas, transform: CanvasTransform, pointer: Pos2) -> Vec<Subject> {
    let nearest_mark = canvas
        .marks
        .iter()
        .filter_map(|mark| Some((mark.subject?, canvas_marks::distance(mark, transform, pointer))))
        .filter(|(_, distance)| *distance < canvas_marks::HOVER_DISTANCE)
        .min_by(|a, b| a.1.total_cmp(&b.1));
    let mut subjects = Vec::from_iter(nearest_mark.map(|(subject, _)| subject));
    if let Some(subjects_at) = &canvas.subjects_at {
        subjects.extend(subjects_at(transform.to_canvas(pointer)));
    }
    subjects
}
