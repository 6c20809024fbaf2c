//! What the pointer and the keys do on a canvas: zooming, panning, dragging handles, orbiting, walking and sketching.

use super::{
    canvas_marks,
    canvas_transform::{CanvasTransform, to_dvec2},
    object_gizmo::{self, DragCallback},
};
use crate::{
    app::{
        document::action::DocumentAction, scene_editor::action::SceneEditorAction, state::Zoom, ui_context::Cx, widgets,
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

/// What is remembered of one canvas between frames.
#[derive(Clone, Default)]
pub struct CanvasState {
    pub zoom: Zoom,
    /// The zoom that makes the cells' text readable. The canvas follows it until the user zooms.
    pub auto_zoom: f64,
    /// The point that was last brought into view.
    pub focus: Option<DVec2>,
    /// The bounds in the last frame. They are kept while a handle is held, or it would slip from under the pointer.
    pub bounds: [DVec2; 2],
    /// The callback of the handle that is held, as it was when the drag began.
    pub drag: Option<DragCallback>,
    /// The callback of the orbit that is under way, as it was when the drag began, and the angles so far.
    pub orbit: Option<(DragCallback, DVec2)>,
}

fn is_panning(ui: &Ui, canvas: &Canvas, response: &Response) -> bool {
    let is_drag_unused = canvas.on_click.is_none() && canvas.on_orbit.is_none();
    let primary_pans = is_drag_unused || ui.input(|input| input.modifiers.shift);
    response.dragged_by(PointerButton::Middle) || primary_pans && response.dragged_by(PointerButton::Primary)
}

/// Zooms with the wheel or a pinch, pans, and keeps the canvas's focus in view.
pub fn zoom_and_pan(
    ui: &Ui,
    canvas: &Canvas,
    response: &Response,
    transform: CanvasTransform,
    state: &mut CanvasState,
) {
    let center = transform.to_canvas(response.rect.center());
    let old_factor = state.zoom.factor;
    if let Some(pointer) = response.hover_pos() {
        let change =
            ui.input_mut(|input| (std::mem::take(&mut input.smooth_scroll_delta).y * 0.005).exp() * input.zoom_delta());
        let max_factor = if canvas.cells.is_some() {
            (old_factor * 160.0 / transform.scale).clamp(1.0, 2000.0)
        } else if canvas.backdrop.is_some() {
            12.0
        } else {
            40.0
        };
        let new_factor = (old_factor * f64::from(change)).clamp(1.0, max_factor.max(old_factor));
        // The point under the pointer stays where it is.
        state.zoom.pan += (transform.to_canvas(pointer) - center) * (1.0 - old_factor / new_factor);
        state.zoom.factor = if response.double_clicked() { 1.0 } else { new_factor };
    }
    if let Some(fingers) = ui.input(|input| input.multi_touch())
        && response.rect.contains(fingers.start_pos)
    {
        state.zoom.pan -= to_dvec2(fingers.translation_delta) / transform.axis_scales();
    } else if is_panning(ui, canvas, response) && state.drag.is_none() {
        state.zoom.pan -= to_dvec2(response.drag_delta()) / transform.axis_scales();
    }
    if let Some(focus) = canvas.focus
        && state.focus != Some(focus)
        && !response.rect.shrink(transform.scale as f32 / 2.0).contains(transform.to_screen(focus))
    {
        state.zoom.pan += focus - center;
    }
    state.focus = canvas.focus;
    let visible_extent = to_dvec2(response.rect.size()) / (transform.scale * state.zoom.factor / old_factor);
    let max_pan = (state.zoom.extent - visible_extent).max(DVec2::ZERO) / 2.0;
    state.zoom.pan = state.zoom.pan.clamp(-max_pan, max_pan);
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
        if state.drag.is_none() && !is_panning(ui, canvas, response) && !picks_pixels {
            state.orbit = canvas.on_orbit.clone().map(|orbit| (orbit, DVec2::ZERO));
        }
    }
    let has_moved = response.drag_delta() != Vec2::ZERO;
    let pointer = response.interact_pointer_pos().map(|pointer| transform.to_canvas(pointer));
    let edits = match (pointer, &state.drag, &mut state.orbit) {
        (Some(to), Some(drag), _) if has_moved => drag(to),
        (_, _, Some((orbit, angles))) if has_moved => {
            *angles += to_dvec2(response.drag_delta()) * ORBIT_DEGREES_PER_POINT;
            orbit(*angles)
        }
        (Some(at), None, None) if response.clicked() || has_moved && !is_panning(ui, canvas, response) => {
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
