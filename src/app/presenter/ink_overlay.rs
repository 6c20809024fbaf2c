//! The ink over everything, and the tools that make it.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        presenter::ink::{InkAction, InkTool},
        widgets,
        widgets::Icon,
    },
    base::id,
};
use egui::{Align2, Area, Color32, CursorIcon, Event, Frame, Id, LayerId, Order, Pos2, Sense, Ui, Vec2, vec2};

const INK: Color32 = Color32::from_rgb(235, 30, 60);
const ERASER: f32 = 14.0;

pub fn show(ui: &Ui, cx: &mut Cx) {
    let (ink, screen) = (&cx.state.ink, ui.ctx().content_rect());
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Middle, Id::unique("ink")));
    // A white rim shows it on a dark picture.
    for (width, color) in [(5.0, Color32::from_white_alpha(170)), (3.0, INK)] {
        for stroke in ink.strokes(&cx.state.document.setup.lesson) {
            let points = Vec::from_iter(stroke.iter().map(|at| screen.lerp_inside(at.to_vec2())));
            points.iter().for_each(|&point| _ = painter.circle_filled(point, width / 2.0, color));
            painter.extend(points.windows(2).map(|ends| egui::Shape::line_segment([ends[0], ends[1]], (width, color))));
        }
    }
    let Some(tool) = ink.tool else { return };
    let share = |at: Pos2| ((at - screen.min) / screen.size()).to_pos2();
    Area::new(Id::unique("glass")).order(Order::Middle).fixed_pos(screen.min).fade_in(false).show(ui.ctx(), |ui| {
        let glass =
            ui.allocate_response(screen.size(), Sense::CLICK | Sense::DRAG).on_hover_cursor(CursorIcon::Crosshair);
        if let Some(at) = glass.hover_pos().filter(|_| tool == InkTool::Eraser) {
            painter.circle_stroke(at, ERASER, (1.5, cx.theme.muted));
        }
        if !(glass.is_pointer_button_down_on() || glass.clicked() || glass.drag_stopped()) {
            return;
        }
        // Every place that the pointer went through counts, however slow the frames are.
        let (events, mut is_down) = ui.input(|input| (input.events.clone(), !input.pointer.any_pressed()));
        for event in events {
            let (at, touch) = match event {
                Event::PointerButton { pos, pressed, .. }
                    if std::mem::replace(&mut is_down, pressed) != pressed && pressed =>
                {
                    (pos, InkAction::BeginStroke(share(pos)))
                }
                Event::PointerMoved(pos) if is_down => (pos, InkAction::ExtendStroke(share(pos))),
                _ => continue,
            };
            cx.act(Action::Ink(if tool == InkTool::Pen {
                touch
            } else {
                InkAction::Erase(share(at), Vec2::splat(ERASER) / screen.size())
            }));
        }
    });
    let tray = Area::new(Id::unique("tools"))
        .order(Order::Tooltip)
        .anchor(Align2::RIGHT_BOTTOM, vec2(-10.0, -10.0))
        .fade_in(false);
    tray.show(ui.ctx(), |ui| Frame::popup(ui.style()).show(ui, |ui| ui.horizontal(|ui| tools(ui, cx, tool))));
}

fn tools(ui: &mut Ui, cx: &mut Cx, tool: InkTool) {
    let (tools, names) = ([InkTool::Pen, InkTool::Eraser], [id!("pen"), id!("pen.eraser")].map(|key| cx.word(key)));
    let chosen =
        widgets::segmented_control(ui, &cx.theme, &names, tools.iter().position(|&it| it == tool)).map(|i| tools[i]);
    cx.actions
        .extend(chosen.filter(|&other| other != tool).map(|other| Action::Ink(InkAction::ToggleTool(Some(other)))));
    for (icon, key, touch) in
        [(Icon::Trash, id!("pen.wipe"), InkAction::Clear), (Icon::Close, id!("pen.leave"), InkAction::ToggleTool(None))]
    {
        if widgets::icon_button(ui, cx, icon, key, true).clicked() {
            cx.act(Action::Ink(touch));
        }
    }
}
