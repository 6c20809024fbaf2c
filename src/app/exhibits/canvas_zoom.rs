//! How a canvas is fitted to its room, and how the wheel, the mouse and the fingers zoom and pan it.

use super::{
    canvas_transform::{CanvasTransform, to_dvec2},
    object_gizmo::DragCallback,
};
use crate::{
    app::{
        state::Zoom,
        ui_context::Cx,
        widgets::touch_gesture::{self, Gesture},
    },
    exhibit::Canvas,
};
use egui::{MultiTouchInfo, PointerButton, Pos2, Rect, Response, Ui, Vec2};
use glam::DVec2;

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

pub fn extent([low, high]: [DVec2; 2]) -> DVec2 {
    (high - low).max(DVec2::splat(1e-12))
}

/// Returns the state from the last frame, or a fresh one if the canvas has changed its size since.
pub fn load_state(ui: &Ui, canvas: &Canvas) -> CanvasState {
    let last: CanvasState = ui.data(|data| data.get_temp(ui.scope_id())).unwrap_or_default();
    let bounds = if last.drag.is_some() { last.bounds } else { canvas.bounds };
    let mut state = if last.zoom.extent == extent(bounds) { last } else { CanvasState::default() };
    state.bounds = bounds;
    state.zoom = Zoom { extent: extent(bounds), factor: state.zoom.factor.max(1.0), ..state.zoom };
    state
}

/// Sets the zoom to `auto_zoom`, unless the user has chosen another.
pub fn follow_auto_zoom(state: &mut CanvasState, auto_zoom: f64) {
    if state.zoom.factor != state.auto_zoom.max(1.0) {
        return;
    }
    if state.auto_zoom != auto_zoom {
        // Forgetting the focus makes it be brought into view again.
        state.focus = None;
    }
    state.zoom.factor = auto_zoom;
    state.auto_zoom = auto_zoom;
}

/// Returns the transform that centres the canvas in `room`, as large as fits, and then zooms and pans it.
pub fn fit_to_room(canvas: &Canvas, room: Rect, state: &CanvasState) -> CanvasTransform {
    let Zoom { extent, factor, pan } = state.zoom;
    let scale = (to_dvec2(room.size()) / extent).min_element() * factor;
    let mut transform = CanvasTransform { origin: to_dvec2(room.center().to_vec2()), scale, y_axis: canvas.y_axis };
    transform.origin -= (state.bounds[0] + extent / 2.0 + pan) * transform.axis_scales();
    transform
}

/// How far the pointer has dragged in this frame. It jumps to a second finger as that lands, which is no movement.
pub fn drag_delta(response: &Response) -> Vec2 {
    if response.ctx.input(|input| input.pointer.any_pressed()) { Vec2::ZERO } else { response.drag_delta() }
}

/// The movement of two fingers, if they came down on the canvas.
pub fn fingers_on(ui: &Ui, response: &Response) -> Option<MultiTouchInfo> {
    ui.input(|input| input.multi_touch()).filter(|fingers| {
        let is_uncovered = ui.ctx().layer_id_at(fingers.start_pos).is_none_or(|layer| layer == ui.layer_id());
        is_uncovered && response.interact_rect.contains(fingers.start_pos)
    })
}

/// Whether two fingers that move together orbit the camera. They do where one finger picks, and nothing can be panned.
pub fn two_fingers_orbit(canvas: &Canvas, state: &CanvasState) -> bool {
    canvas.on_orbit.is_some() && canvas.on_click.is_some() && state.zoom.factor == 1.0
}

/// Whether a drag that holds no handle pans. One finger pans a zoomed picture, where a mouse would pick its pixels.
pub fn is_panning(ui: &Ui, canvas: &Canvas, response: &Response, state: &CanvasState) -> bool {
    let is_drag_unused = canvas.on_click.is_none() && canvas.on_orbit.is_none();
    let is_finger = touch_gesture::current(ui.ctx()) != Gesture::None;
    let finger_pans = is_finger && canvas.on_click.is_some() && state.zoom.factor > 1.0;
    let primary_pans = is_drag_unused || finger_pans || ui.input(|input| input.modifiers.shift);
    response.dragged_by(PointerButton::Middle) || primary_pans && response.dragged_by(PointerButton::Primary)
}

/// Zooms with the wheel or a pinch, pans, and brings `focus` into view when it changes.
pub fn zoom_and_pan(
    ui: &Ui,
    cx: &Cx,
    canvas: &Canvas,
    response: &Response,
    transform: CanvasTransform,
    focus: Option<DVec2>,
    state: &mut CanvasState,
) {
    let gesture = touch_gesture::current(ui.ctx());
    let old = state.zoom;
    if let Some(fingers) = fingers_on(ui, response) {
        if gesture == Gesture::Pinch || !two_fingers_orbit(canvas, state) {
            zoom_about(canvas, response.rect, transform, fingers.center_pos, fingers.zoom_delta, &mut state.zoom);
            state.zoom.pan -= to_dvec2(fingers.translation_delta) / transform.axis_scales();
        }
    } else if !gesture.has_two_fingers() {
        if let Some(pointer) = response.hover_pos() {
            let wheel = ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta).y);
            let change = (wheel * 0.005).exp() * ui.input(|input| input.zoom_delta());
            zoom_about(canvas, response.rect, transform, pointer, change, &mut state.zoom);
        }
        // In a drag's first frame it is not yet known whether it has grabbed a handle.
        if is_panning(ui, canvas, response, state) && state.drag.is_none() && !response.drag_started() {
            state.zoom.pan -= to_dvec2(drag_delta(response)) / transform.axis_scales();
        }
    }
    if let Some(focus) = focus
        && state.focus != Some(focus)
        && !response.rect.shrink(transform.scale as f32 / 2.0).contains(transform.to_screen(focus))
    {
        state.zoom.pan += focus - transform.to_canvas(response.rect.center());
    }
    state.focus = focus;
    let visible_extent = to_dvec2(response.rect.size()) / (transform.scale * state.zoom.factor / old.factor);
    let max_pan = (state.zoom.extent - visible_extent).max(DVec2::ZERO) / 2.0;
    state.zoom.pan = state.zoom.pan.clamp(-max_pan, max_pan);

    // A finger that neither pans the canvas nor edits the scene scrolls the page, or swipes to another tab.
    if state.zoom.pan.x != old.pan.x && response.dragged() {
        touch_gesture::use_sideways_drag(ui.ctx());
    }
    let is_editable = canvas.on_click.is_some() || canvas.on_orbit.is_some() || !canvas.handles.is_empty();
    let is_idle = state.zoom.pan.y == old.pan.y && drag_delta(response).y != 0.0 && !response.drag_started();
    if gesture == Gesture::VerticalDrag && is_idle && (!is_editable || cx.state.exercise_on_screen().is_some()) {
        touch_gesture::scroll_instead(ui.ctx());
    }
}

/// Multiplies the zoom by `change`, within its limits. The point of the canvas at `anchor` stays where it is.
fn zoom_about(canvas: &Canvas, room: Rect, transform: CanvasTransform, anchor: Pos2, change: f32, zoom: &mut Zoom) {
    let max_factor = if canvas.cells.is_some() {
        (zoom.factor * 160.0 / transform.scale).clamp(1.0, 2000.0)
    } else if canvas.backdrop.is_some() {
        12.0
    } else {
        40.0
    };
    let factor = (zoom.factor * f64::from(change)).clamp(1.0, max_factor.max(zoom.factor));
    zoom.pan += (transform.to_canvas(anchor) - transform.to_canvas(room.center())) * (1.0 - zoom.factor / factor);
    zoom.factor = factor;
}

/// Shows the whole canvas again after a double click or a double tap.
pub fn fit_on_double_click(response: &Response, state: &mut CanvasState) {
    if response.double_clicked() || response.clicked() && touch_gesture::is_double_tap(&response.ctx) {
        state.zoom.factor = 1.0;
        response.ctx.request_repaint();
    }
}
