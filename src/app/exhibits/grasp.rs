//! Taking hold of a whole object in the picture or the world, to move, turn, scale, copy or delete it.

use super::fit::Fit;
use crate::{
    app::{
        action::Action,
        cx::Cx,
        state::{Grasp, State},
        widgets::{self, Icon},
    },
    base::id,
    exhibit::{Canvas, Edit, Subject, canvas::Shared},
    scene::{Lens, Scene},
    setup::{
        corners::GRID_WIDTH,
        editing,
        handling::{self, Change},
    },
};
use egui::{Color32, CursorIcon, Pos2, Rect, Response, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2};
use glam::{DQuat, DVec2, DVec3};
use std::sync::Arc;

/// The radius of a round handle, and the least side of a frame that has them.
const KNOB: f32 = 13.0;
const LEAST_SIDE: f32 = 64.0;
/// Radians for each point that the pointer moves.
const TURN: f64 = 0.012;

type Drag = Shared<DVec2, Vec<Edit>>;

/// The chosen object, as one canvas shows it.
#[derive(Clone, Copy)]
struct Frame<'a> {
    scene: &'a Arc<Scene>,
    lens: Lens,
    index: usize,
    rect: Rect,
}

impl<'a> Frame<'a> {
    fn of(state: &'a State, canvas: &Canvas, room: Rect, fit: Fit) -> Option<Self> {
        let (scene, lens, index) = (state.snapshot.scene.as_ref()?, canvas.lens?, state.chosen());
        if state.grasp == Grasp::None || state.practising().is_some() || state.sketch.is_some() {
            return None;
        }
        let seen = handling::points(scene, index).map(|point| lens.to_eye(point));
        let places = seen.map(|point| fit.screen(lens.project(point.with_z(point.z.min(-lens.near)))));
        let (rect, room) = (Rect::from_points(&Vec::from_iter(places)), room.shrink(KNOB + 2.0));
        let rect = Some(rect.intersect(room)).filter(|rect| !rect.is_negative())?;
        let rect = Rect::from_center_size(rect.center(), (rect.size() + Vec2::splat(8.0)).max(Vec2::splat(LEAST_SIDE)));
        let inward = (room.min - rect.min).max(Vec2::ZERO) + (room.max - rect.max).min(Vec2::ZERO);
        Some(Self { scene, lens, index, rect: rect.translate(inward) })
    }

    fn turner(&self) -> Pos2 {
        self.rect.left_bottom()
    }

    fn scaler(&self) -> Pos2 {
        self.rect.right_bottom()
    }
}

fn object_at(state: &State, canvas: &Canvas, at: DVec2) -> Option<usize> {
    let (scene, subjects) = (state.snapshot.scene.as_ref()?, canvas.subjects.as_ref()?(at));
    subjects.into_iter().find_map(|subject| {
        if let Subject::Polygon(id) = subject { Some(scene.geometry.object_with(id)) } else { None }
    })
}

/// What a drag that begins at `origin` does. One of the canvas's own handles there wins over the object's body.
pub fn take_hold(
    state: &State,
    canvas: &Canvas,
    response: &Response,
    fit: Fit,
    origin: Pos2,
    handle: Option<Drag>,
) -> Option<Drag> {
    let Some(frame) = Frame::of(state, canvas, response.rect, fit).filter(|_| state.grasp == Grasp::Held) else {
        return handle;
    };
    let (Frame { lens, index, .. }, setup, scene) = (frame, Arc::clone(&state.document.setup), Arc::clone(frame.scene));
    let (from, center) = (fit.canvas(origin), lens.to_eye(handling::center(&scene, index)));
    let (middle, depth) = (fit.canvas(frame.rect.center()), center.z.min(-lens.near));
    let arm = move |to: DVec2| lens.world_at(to, depth) - lens.world_at(middle, depth);
    let is_flat = setup.object.get(index)?.pixels.is_some();
    let change: Box<dyn Fn(DVec2) -> Change + Send + Sync> = match handle {
        _ if origin.distance(frame.scaler()) <= KNOB => {
            Box::new(move |to| Change::Scale((arm(to).dot(arm(from)) / arm(from).length_squared()).max(0.05)))
        }
        _ if origin.distance(frame.turner()) <= KNOB && is_flat => Box::new(move |to| {
            Change::Turn(DQuat::from_rotation_arc(arm(from).normalize(), arm(to).normalize_or(DVec3::X)))
        }),
        _ if origin.distance(frame.turner()) <= KNOB => Box::new(move |to| {
            let by = (to - from) * fit.stretch() * TURN;
            let (right, up) = (lens.eye_from_world.row(0), scene_up(&lens));
            Change::Turn(DQuat::from_axis_angle(right, by.y) * DQuat::from_axis_angle(up, by.x))
        }),
        None if object_at(state, canvas, from) == Some(index) => Box::new(move |to| Change::Move(arm(to) - arm(from))),
        handle => return handle,
    };
    Some(Arc::new(move |to| {
        let object = handling::changed(&setup, &scene, index, change(to));
        Vec::from_iter(object.map(|object| editing::assign(format!("object.{index}"), object)))
    }))
}

/// The axis of the world that is most nearly up on the screen, so that what stands on a floor turns on it.
fn scene_up(lens: &Lens) -> DVec3 {
    let up = lens.eye_from_world.row(1);
    let axis = up.abs().max_position();
    DVec3::AXES[axis] * up[axis].signum()
}

/// Chooses what is clicked, and draws the chosen object's frame.
pub fn show(ui: &mut Ui, cx: &mut Cx, canvas: &Canvas, response: &Response, fit: Fit) {
    let state = cx.state;
    let is_free = state.practising().is_none() && state.sketch.is_none() && state.document.open_question().is_none();
    if let (Some(lens), Some(pointer), true) =
        (canvas.lens, response.interact_pointer_pos(), response.clicked() && is_free)
    {
        // Where a click is for picking a pixel, it must not get in the way of the next.
        let grasp = match canvas.pick {
            Some(_) if lens.size.width <= GRID_WIDTH && state.document.lesson.is_some() => Grasp::None,
            Some(_) if lens.size.width <= GRID_WIDTH || !state.lists_objects() => Grasp::Offered,
            _ => Grasp::Held,
        };
        cx.act(match object_at(state, canvas, fit.canvas(pointer)) {
            Some(index) => Action::SelectObject(index, if state.grasp == Grasp::Held { Grasp::Held } else { grasp }),
            None => Action::SelectObject(state.object, Grasp::None),
        });
    }
    let Some(frame) = Frame::of(state, canvas, response.rect, fit) else { return };
    let (theme, rect) = (cx.theme, frame.rect);
    let mut button = |ui: &mut Ui, at: Pos2, icon, key, action| {
        ui.painter().circle(at, KNOB, theme.card, (1.0, theme.rule));
        let place = Rect::from_center_size(at, Vec2::splat(28.0));
        if widgets::icon(&mut ui.new_child(UiBuilder::new().max_rect(place)), cx, icon, key, true).clicked() {
            cx.act(action);
        }
    };
    if state.grasp == Grasp::Offered {
        if canvas.pick.is_some() && ui.rect_contains_pointer(response.rect) {
            button(
                ui,
                rect.right_top(),
                Icon::Move,
                id!("object-hold"),
                Action::SelectObject(frame.index, Grasp::Held),
            );
        }
        return;
    }
    ui.painter().rect_stroke(rect, 6.0, (3.5, Color32::from_black_alpha(90)), StrokeKind::Middle);
    ui.painter().rect_stroke(rect, 6.0, (1.5, Color32::WHITE), StrokeKind::Middle);
    button(ui, rect.right_top() - vec2(30.0, 0.0), Icon::Copy, id!("object-duplicate"), Action::Duplicate);
    button(ui, rect.right_top(), Icon::Bin, id!("object-remove"), Action::Delete);
    for (at, icon, key) in
        [(frame.turner(), Icon::Turn, id!("object-turn")), (frame.scaler(), Icon::Scale, id!("object-scale"))]
    {
        ui.painter().circle(at, KNOB, theme.accent, (1.5, Color32::WHITE));
        icon.paint(ui.painter(), at, theme.card);
        let knob = Rect::from_center_size(at, Vec2::splat(2.0 * KNOB));
        ui.interact(knob, response.id.with(key), Sense::hover())
            .on_hover_text(cx.word(key))
            .on_hover_cursor(CursorIcon::Grab);
    }
    if response.hover_pos().is_some_and(|pointer| object_at(state, canvas, fit.canvas(pointer)) == Some(frame.index)) {
        ui.ctx().set_cursor_icon(CursorIcon::Move);
    }
}
