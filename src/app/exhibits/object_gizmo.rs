//! The frame and handles around the selected object, with which it is moved, rotated, scaled, copied or deleted.

use super::canvas_transform::CanvasTransform;
use crate::{
    app::{
        scene_editor::{action::SceneEditorAction, state::Selection},
        state::State,
        ui_context::Cx,
        widgets::{self, Icon},
    },
    base::id,
    engine::setup::{
        edits,
        object_edits::{self, ObjectTransform},
        typed_vertices::GRID_WIDTH,
    },
    exhibit::{Canvas, Edit, Subject, canvas::Callback},
    scene::{Lens, Scene},
};
use egui::{Color32, CursorIcon, Pos2, Rect, Response, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2};
use glam::{DQuat, DVec2, DVec3};
use std::sync::Arc;

const HANDLE_RADIUS: f32 = 13.0;
/// The frame is at least this large, so that its handles do not overlap.
const MIN_SIDE: f32 = 64.0;
/// How fast a drag rotates the object.
const RADIANS_PER_POINT: f64 = 0.012;

/// Gives the edits for the pointer's position during a drag.
pub type DragCallback = Callback<DVec2, Vec<Edit>>;

/// The selected object, and the rectangle around it in one canvas.
#[derive(Clone, Copy)]
struct Gizmo<'a> {
    scene: &'a Arc<Scene>,
    lens: Lens,
    index: usize,
    rect: Rect,
}

impl<'a> Gizmo<'a> {
    fn of(state: &'a State, canvas: &Canvas, room: Rect, transform: CanvasTransform) -> Option<Self> {
        let scene = state.snapshot.scene.as_ref()?;
        let lens = canvas.lens?;
        let index = state.selected_object();
        if state.per_document.scene_editor.selection() == Selection::None
            || state.exercise_on_screen().is_some()
            || state.per_document.scene_editor.drawn_vertices().is_some()
        {
            return None;
        }
        let in_eye_space = object_edits::sample_points(scene, index).map(|point| lens.to_eye(point));
        let on_screen =
            in_eye_space.map(|point| transform.to_screen(lens.project(point.with_z(point.z.min(-lens.near)))));
        let rect = Rect::from_points(&Vec::from_iter(on_screen));
        let room = room.shrink(HANDLE_RADIUS + 2.0);
        let rect = rect.intersect(room);
        if rect.is_negative() {
            return None;
        }
        let rect = Rect::from_center_size(rect.center(), (rect.size() + Vec2::splat(8.0)).max(Vec2::splat(MIN_SIDE)));
        let inward = (room.min - rect.min).max(Vec2::ZERO) + (room.max - rect.max).min(Vec2::ZERO);
        Some(Self { scene, lens, index, rect: rect.translate(inward) })
    }

    fn rotate_handle(&self) -> Pos2 {
        self.rect.left_bottom()
    }

    fn scale_handle(&self) -> Pos2 {
        self.rect.right_bottom()
    }
}

fn object_at(state: &State, canvas: &Canvas, at: DVec2) -> Option<usize> {
    let scene = state.snapshot.scene.as_ref()?;
    let subjects = canvas.subjects_at.as_ref()?(at);
    subjects.into_iter().find_map(|subject| {
        if let Subject::Polygon(id) = subject { Some(scene.geometry.object_with(id)) } else { None }
    })
}

/// Decides what a drag that begins at `origin` does. The gizmo's handles come first, then the canvas's own `handle`,
/// and then the object's body.
pub fn begin_drag(
    state: &State,
    canvas: &Canvas,
    response: &Response,
    transform: CanvasTransform,
    origin: Pos2,
    handle: Option<DragCallback>,
) -> Option<DragCallback> {
    if state.per_document.scene_editor.selection() != Selection::Held {
        return handle;
    }
    let Some(gizmo) = Gizmo::of(state, canvas, response.rect, transform) else { return handle };
    let Gizmo { lens, index, .. } = gizmo;
    let setup = Arc::clone(state.document.setup());
    let scene = Arc::clone(gizmo.scene);
    let from = transform.to_canvas(origin);
    let center = lens.to_eye(object_edits::center(&scene, index));
    let middle = transform.to_canvas(gizmo.rect.center());
    let depth = center.z.min(-lens.near);
    // This gives the vector in the world from the middle of the gizmo to a point of the canvas.
    let arm = move |to: DVec2| lens.world_at(to, depth) - lens.world_at(middle, depth);
    let is_2d = setup.object.get(index)?.pixels.is_some();
    let change: Box<dyn Fn(DVec2) -> ObjectTransform + Send + Sync> = match handle {
        _ if origin.distance(gizmo.scale_handle()) <= HANDLE_RADIUS => {
            Box::new(move |to| ObjectTransform::Scale((arm(to).dot(arm(from)) / arm(from).length_squared()).max(0.05)))
        }
        _ if origin.distance(gizmo.rotate_handle()) <= HANDLE_RADIUS && is_2d => Box::new(move |to| {
            ObjectTransform::Rotate(DQuat::from_rotation_arc(arm(from).normalize(), arm(to).normalize_or(DVec3::X)))
        }),
        _ if origin.distance(gizmo.rotate_handle()) <= HANDLE_RADIUS => Box::new(move |to| {
            let angles = (to - from) * transform.axis_scales() * RADIANS_PER_POINT;
            let right = lens.eye_from_world.row(0);
            let up = scene_up(&lens);
            ObjectTransform::Rotate(DQuat::from_axis_angle(right, angles.y) * DQuat::from_axis_angle(up, angles.x))
        }),
        None if object_at(state, canvas, from) == Some(index) => {
            Box::new(move |to| ObjectTransform::Translate(arm(to) - arm(from)))
        }
        handle => return handle,
    };
    Some(Arc::new(move |to| {
        let object = object_edits::transformed(&setup, &scene, index, change(to));
        Vec::from_iter(object.map(|object| edits::assign(format!("object.{index}"), object)))
    }))
}

/// Returns the world axis that points most nearly up on the screen, so that an object on a floor rotates on that floor.
fn scene_up(lens: &Lens) -> DVec3 {
    let up = lens.eye_from_world.row(1);
    let axis = up.abs().max_position();
    DVec3::AXES[axis] * up[axis].signum()
}

/// Selects the object that is clicked, and draws the gizmo of the selected object.
pub fn show(ui: &mut Ui, cx: &mut Cx, canvas: &Canvas, response: &Response, transform: CanvasTransform) {
    let state = cx.state;
    let can_select = state.exercise_on_screen().is_none()
        && state.per_document.scene_editor.drawn_vertices().is_none()
        && state.document.open_question().is_none();
    if response.clicked()
        && can_select
        && let Some(lens) = canvas.lens
        && let Some(pointer) = response.interact_pointer_pos()
    {
        // Where a click also picks a pixel, the gizmo must not get in the way of the next click.
        let selection = match canvas.on_click {
            Some(_) if lens.size.width <= GRID_WIDTH && state.document.lesson().is_some() => Selection::None,
            Some(_) if lens.size.width <= GRID_WIDTH || !state.lists_objects() => Selection::Offered,
            _ => Selection::Held,
        };
        cx.act(match object_at(state, canvas, transform.to_canvas(pointer)) {
            Some(index) => SceneEditorAction::SelectObject(
                index,
                if state.per_document.scene_editor.selection() == Selection::Held {
                    Selection::Held
                } else {
                    selection
                },
            ),
            None => SceneEditorAction::Deselect,
        });
    }
    let Some(gizmo) = Gizmo::of(state, canvas, response.rect, transform) else { return };
    let theme = cx.theme;
    let rect = gizmo.rect;
    let mut button = |ui: &mut Ui, at: Pos2, icon, key, action| {
        ui.painter().circle(at, HANDLE_RADIUS, theme.card, (1.0, theme.border));
        let button_rect = Rect::from_center_size(at, Vec2::splat(28.0));
        if widgets::icon_button(&mut ui.new_child(UiBuilder::new().max_rect(button_rect)), cx, icon, key, true)
            .clicked()
        {
            cx.act(action);
        }
    };
    if state.per_document.scene_editor.selection() == Selection::Offered {
        if canvas.on_click.is_some() && ui.rect_contains_pointer(response.rect) {
            button(
                ui,
                rect.right_top(),
                Icon::Move,
                id!("object-hold"),
                SceneEditorAction::SelectObject(gizmo.index, Selection::Held),
            );
        }
        return;
    }
    ui.painter().rect_stroke(rect, 6.0, (3.5, Color32::from_black_alpha(90)), StrokeKind::Middle);
    ui.painter().rect_stroke(rect, 6.0, (1.5, Color32::WHITE), StrokeKind::Middle);
    button(
        ui,
        rect.right_top() - vec2(30.0, 0.0),
        Icon::Copy,
        id!("object-duplicate"),
        SceneEditorAction::DuplicateObject,
    );
    button(ui, rect.right_top(), Icon::Trash, id!("object-remove"), SceneEditorAction::DeleteObject);
    for (at, icon, key) in [
        (gizmo.rotate_handle(), Icon::Rotate, id!("object-turn")),
        (gizmo.scale_handle(), Icon::Scale, id!("object-scale")),
    ] {
        ui.painter().circle(at, HANDLE_RADIUS, theme.accent, (1.5, Color32::WHITE));
        icon.paint(ui.painter(), at, theme.card);
        let handle_rect = Rect::from_center_size(at, Vec2::splat(2.0 * HANDLE_RADIUS));
        ui.interact(handle_rect, response.id.with(key), Sense::hover())
            .on_hover_text(cx.message(key))
            .on_hover_cursor(CursorIcon::Grab);
    }
    if response
        .hover_pos()
        .is_some_and(|pointer| object_at(state, canvas, transform.to_canvas(pointer)) == Some(gizmo.index))
    {
        ui.ctx().set_cursor_icon(CursorIcon::Move);
    }
}
