//! Taking hold of a whole object in the picture or the world, to move, turn, scale, copy or delete it.

use super::canvas_transform::CanvasTransform;
use crate::{
    app::{
        action::Action,
        cx::Cx,
        state::{Selection, State},
        widgets,
        widgets::Icon,
    },
    base::id,
    engine::setup::{edits, object_edits, object_edits::ObjectTransform, typed_vertices::GRID_WIDTH},
    exhibit::{Canvas, Edit, Subject, canvas::Callback},
    scene::{Lens, Scene},
};
use egui::{Color32, CursorIcon, Pos2, Rect, Response, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2};
use glam::{DQuat, DVec2, DVec3};
use std::sync::Arc;

/// The radius of a round handle, and the least side of a frame that has them.
const HANDLE_RADIUS: f32 = 13.0;
const MIN_SIDE: f32 = 64.0;
/// Radians for each point that the pointer moves.
const RADIANS_PER_POINT: f64 = 0.012;

type Drag = Callback<DVec2, Vec<Edit>>;

/// The chosen object, as one canvas shows it.
#[derive(Clone, Copy)]
struct Gizmo<'a> {
    scene: &'a Arc<Scene>,
    lens: Lens,
    index: usize,
    rect: Rect,
}

impl<'a> Gizmo<'a> {
    fn of(state: &'a State, canvas: &Canvas, room: Rect, fit: CanvasTransform) -> Option<Self> {
        let (scene, lens, index) = (state.snapshot.scene.as_ref()?, canvas.lens?, state.selected_object());
        if state.grasp == Selection::None || state.exercise_on_screen().is_some() || state.sketch.is_some() {
            return None;
        }
        let seen = object_edits::sample_points(scene, index).map(|point| lens.to_eye(point));
        let places = seen.map(|point| fit.to_screen(lens.project(point.with_z(point.z.min(-lens.near)))));
        let (rect, room) = (Rect::from_points(&Vec::from_iter(places)), room.shrink(HANDLE_RADIUS + 2.0));
        let rect = Some(rect.intersect(room)).filter(|rect| !rect.is_negative())?;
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
    let (scene, subjects) = (state.snapshot.scene.as_ref()?, canvas.subjects_at.as_ref()?(at));
    subjects.into_iter().find_map(|subject| {
        if let Subject::Polygon(id) = subject { Some(scene.geometry.object_with(id)) } else { None }
    })
}

/// What a drag that begins at `origin` does. One of the canvas's own handles there wins over the object's body.
pub fn begin_drag(
    state: &State,
    canvas: &Canvas,
    response: &Response,
    fit: CanvasTransform,
    origin: Pos2,
    handle: Option<Drag>,
) -> Option<Drag> {
    let Some(frame) = Gizmo::of(state, canvas, response.rect, fit).filter(|_| state.grasp == Selection::Held) else {
        return handle;
    };
    let (Gizmo { lens, index, .. }, setup, scene) = (frame, Arc::clone(&state.document.setup), Arc::clone(frame.scene));
    let (from, center) = (fit.to_canvas(origin), lens.to_eye(object_edits::center(&scene, index)));
    let (middle, depth) = (fit.to_canvas(frame.rect.center()), center.z.min(-lens.near));
    let arm = move |to: DVec2| lens.world_at(to, depth) - lens.world_at(middle, depth);
    let is_flat = setup.object.get(index)?.pixels.is_some();
    let change: Box<dyn Fn(DVec2) -> ObjectTransform + Send + Sync> = match handle {
        _ if origin.distance(frame.scale_handle()) <= HANDLE_RADIUS => {
            Box::new(move |to| ObjectTransform::Scale((arm(to).dot(arm(from)) / arm(from).length_squared()).max(0.05)))
        }
        _ if origin.distance(frame.rotate_handle()) <= HANDLE_RADIUS && is_flat => Box::new(move |to| {
            ObjectTransform::Rotate(DQuat::from_rotation_arc(arm(from).normalize(), arm(to).normalize_or(DVec3::X)))
        }),
        _ if origin.distance(frame.rotate_handle()) <= HANDLE_RADIUS => Box::new(move |to| {
            let by = (to - from) * fit.axis_scales() * RADIANS_PER_POINT;
            let (right, up) = (lens.eye_from_world.row(0), scene_up(&lens));
            ObjectTransform::Rotate(DQuat::from_axis_angle(right, by.y) * DQuat::from_axis_angle(up, by.x))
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

/// The axis of the world that is most nearly up on the screen, so that what stands on a floor turns on it.
fn scene_up(lens: &Lens) -> DVec3 {
    let up = lens.eye_from_world.row(1);
    let axis = up.abs().max_position();
    DVec3::AXES[axis] * up[axis].signum()
}

/// Chooses what is clicked, and draws the chosen object's frame.
pub fn show(ui: &mut Ui, cx: &mut Cx, canvas: &Canvas, response: &Response, fit: CanvasTransform) {
    let state = cx.state;
    let is_free =
        state.exercise_on_screen().is_none() && state.sketch.is_none() && state.document.open_question().is_none();
    if let (Some(lens), Some(pointer), true) =
        (canvas.lens, response.interact_pointer_pos(), response.clicked() && is_free)
    {
        // Where a click is for picking a pixel, it must not get in the way of the next.
        let grasp = match canvas.on_click {
            Some(_) if lens.size.width <= GRID_WIDTH && state.document.lesson.is_some() => Selection::None,
            Some(_) if lens.size.width <= GRID_WIDTH || !state.lists_objects() => Selection::Offered,
            _ => Selection::Held,
        };
        cx.act(match object_at(state, canvas, fit.to_canvas(pointer)) {
            Some(index) => {
                Action::SelectObject(index, if state.grasp == Selection::Held { Selection::Held } else { grasp })
            }
            None => Action::SelectObject(state.object, Selection::None),
        });
    }
    let Some(frame) = Gizmo::of(state, canvas, response.rect, fit) else { return };
    let (theme, rect) = (cx.theme, frame.rect);
    let mut button = |ui: &mut Ui, at: Pos2, icon, key, action| {
        ui.painter().circle(at, HANDLE_RADIUS, theme.card, (1.0, theme.border));
        let place = Rect::from_center_size(at, Vec2::splat(28.0));
        if widgets::icon_button(&mut ui.new_child(UiBuilder::new().max_rect(place)), cx, icon, key, true).clicked() {
            cx.act(action);
        }
    };
    if state.grasp == Selection::Offered {
        if canvas.on_click.is_some() && ui.rect_contains_pointer(response.rect) {
            button(
                ui,
                rect.right_top(),
                Icon::Move,
                id!("object-hold"),
                Action::SelectObject(frame.index, Selection::Held),
            );
        }
        return;
    }
    ui.painter().rect_stroke(rect, 6.0, (3.5, Color32::from_black_alpha(90)), StrokeKind::Middle);
    ui.painter().rect_stroke(rect, 6.0, (1.5, Color32::WHITE), StrokeKind::Middle);
    button(ui, rect.right_top() - vec2(30.0, 0.0), Icon::Copy, id!("object-duplicate"), Action::Duplicate);
    button(ui, rect.right_top(), Icon::Trash, id!("object-remove"), Action::Delete);
    for (at, icon, key) in [
        (frame.rotate_handle(), Icon::Rotate, id!("object-turn")),
        (frame.scale_handle(), Icon::Scale, id!("object-scale")),
    ] {
        ui.painter().circle(at, HANDLE_RADIUS, theme.accent, (1.5, Color32::WHITE));
        icon.paint(ui.painter(), at, theme.card);
        let knob = Rect::from_center_size(at, Vec2::splat(2.0 * HANDLE_RADIUS));
        ui.interact(knob, response.id.with(key), Sense::hover())
            .on_hover_text(cx.word(key))
            .on_hover_cursor(CursorIcon::Grab);
    }
    if response.hover_pos().is_some_and(|pointer| object_at(state, canvas, fit.to_canvas(pointer)) == Some(frame.index))
    {
        ui.ctx().set_cursor_icon(CursorIcon::Move);
    }
}
