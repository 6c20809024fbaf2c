//! Draws the pen strokes over the whole window, and lets the pen and the eraser change them.

use super::{
    action::PresenterAction,
    ink::{InkAction, InkTool},
};
use crate::{
    app::{
        ui_context::Cx,
        widgets::{self, Icon},
    },
    base::id,
};
use egui::{
    Align2, Area, Color32, CursorIcon, Event, Frame, Id, LayerId, Order, Pos2, Rect, Sense, Shape, Ui, Vec2, vec2,
};

const INK_COLOR: Color32 = Color32::from_rgb(235, 30, 60);
const ERASER_RADIUS: f32 = 14.0;

pub fn show(ui: &Ui, cx: &mut Cx) {
    let ink = &cx.state.presenter.ink;
    let screen = ui.ctx().content_rect();
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Middle, Id::unique("ink")));
    // A white outline keeps the ink visible on a dark picture.
    for (width, color) in [(5.0, Color32::from_white_alpha(170)), (3.0, INK_COLOR)] {
        for stroke in ink.strokes(&cx.state.document.setup().lesson) {
            let points: Vec<Pos2> = stroke.iter().map(|point| screen.lerp_inside(point.to_vec2())).collect();
            for &point in &points {
                painter.circle_filled(point, width / 2.0, color);
            }
            painter.extend(points.windows(2).map(|ends| Shape::line_segment([ends[0], ends[1]], (width, color))));
        }
    }
    let Some(tool) = ink.tool() else { return };
    // An invisible area over the whole window takes the pointer away from the panels.
    Area::new(Id::unique("ink input")).order(Order::Middle).fixed_pos(screen.min).fade_in(false).show(ui.ctx(), |ui| {
        let response =
            ui.allocate_response(screen.size(), Sense::CLICK | Sense::DRAG).on_hover_cursor(CursorIcon::Crosshair);
        if tool == InkTool::Eraser
            && let Some(pointer) = response.hover_pos()
        {
            painter.circle_stroke(pointer, ERASER_RADIUS, (1.5, cx.theme.muted));
        }
        if response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped() {
            follow_pointer(ui, cx, tool, screen);
        }
    });
    Area::new(Id::unique("ink tools"))
        .order(Order::Tooltip)
        .anchor(Align2::RIGHT_BOTTOM, vec2(-10.0, -10.0))
        .fade_in(false)
        .show(ui.ctx(), |ui| Frame::popup(ui.style()).show(ui, |ui| ui.horizontal(|ui| toolbar(ui, cx, tool))));
}

/// Uses the tool at every position that the pointer has passed through, however slow the frames are.
fn follow_pointer(ui: &Ui, cx: &mut Cx, tool: InkTool, screen: Rect) {
    let mut is_down = ui.input(|input| !input.pointer.any_pressed());
    for event in ui.input(|input| input.events.clone()) {
        let was_down = is_down;
        let position = match event {
            Event::PointerButton { pos, pressed, .. } => {
                is_down = pressed;
                if was_down {
                    continue;
                }
                pos
            }
            Event::PointerMoved(pos) => pos,
            _ => continue,
        };
        if !is_down {
            continue;
        }
        let point = ((position - screen.min) / screen.size()).to_pos2();
        cx.act(PresenterAction::Ink(match tool {
            InkTool::Pen if was_down => InkAction::ExtendStroke(point),
            InkTool::Pen => InkAction::BeginStroke(point),
            InkTool::Eraser => InkAction::Erase { center: point, radii: Vec2::splat(ERASER_RADIUS) / screen.size() },
        }));
    }
}

fn toolbar(ui: &mut Ui, cx: &mut Cx, tool: InkTool) {
    let tools = [InkTool::Pen, InkTool::Eraser];
    let names = [id!("pen"), id!("pen.eraser")].map(|key| cx.message(key));
    let current = tools.iter().position(|&other| other == tool);
    if let Some(i) = widgets::segmented_control(ui, &cx.theme, &names, current)
        && tools[i] != tool
    {
        cx.act(PresenterAction::Ink(InkAction::ToggleTool(tools[i])));
    }
    if widgets::icon_button(ui, cx, Icon::Trash, id!("pen.wipe"), true).clicked() {
        cx.act(PresenterAction::Ink(InkAction::Clear));
    }
    if widgets::icon_button(ui, cx, Icon::Close, id!("pen.leave"), true).clicked() {
        cx.act(PresenterAction::Ink(InkAction::PutDownTool));
    }
}
