//! The dial for a question whose answer is a direction. It shows a surface, its normal and an incoming ray, and the
//! student clicks where the ray goes on.

use super::action::LessonAction;
use crate::{
    app::{ui_context::Cx, widgets::touch_gesture},
    base::{Value, id, number},
    exhibit::Tone,
};
use egui::{Align2, Color32, CursorIcon, FontId, Key, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};

const RADIUS: f32 = 66.0;

/// The unit vector of a direction, which is given in degrees clockwise from the upward normal.
fn unit_vector(degrees: f64) -> Vec2 {
    Vec2::angled((degrees as f32 - 90.0).to_radians())
}

/// `incoming` is the direction that the ray comes from. Once the `key` is shown, the dial takes no more clicks.
pub fn show(ui: &mut Ui, cx: &mut Cx, incoming: Option<f64>, given: Option<&Value>, key: Option<&Value>) {
    let sense = if key.is_some() { Sense::hover() } else { Sense::click_and_drag() };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * RADIUS + 12.0), sense);
    let theme = cx.theme;
    let painter = ui.painter_at(rect);
    let center = rect.center();
    let [given, key] = [given, key].map(|value| value.and_then(Value::as_number).map(|number| number.value));
    response.widget_info(|| {
        WidgetInfo::slider(key.is_none(), given.unwrap_or(0.0), cx.message(id!("question-click-direction")))
    });

    painter.rect_filled(rect, 6.0, theme.card);
    painter.rect_filled(rect.with_min_y(center.y), 6.0, theme.control);
    painter.hline(rect.x_range(), center.y, Stroke::new(1.5, theme.muted));
    painter.circle_stroke(center, RADIUS, Stroke::new(1.0, theme.border));
    painter.extend(Shape::dashed_line(
        &[rect.center_top(), rect.center_bottom()],
        Stroke::new(1.0, theme.muted),
        4.0,
        3.0,
    ));
    let arrow = |tail: Vec2, tip: Vec2, color: Color32| {
        let back = (tail - tip).normalized() * 9.0;
        painter.line_segment([center + tail, center + tip + back], Stroke::new(2.2, color));
        let head = [Vec2::ZERO, back + back.rot90() * 0.45, back - back.rot90() * 0.45];
        painter.add(Shape::convex_polygon(head.map(|vertex| center + tip + vertex).into(), color, Stroke::NONE));
    };
    if let Some(incoming) = incoming {
        arrow(unit_vector(incoming) * RADIUS, Vec2::ZERO, theme.tone(Tone::Eye));
    }
    if let Some(given) = given {
        arrow(Vec2::ZERO, unit_vector(given) * RADIUS, theme.accent);
    }
    if let Some(key) = key {
        arrow(Vec2::ZERO, unit_vector(key) * RADIUS, theme.tone(Tone::Good));
    }
    let angle_from_normal = |degrees: f64| number::fixed(90.0 - (90.0 - degrees.abs()).abs(), 0).degrees().to_string();
    let font = FontId::proportional(cx.theme.small_size);
    let prompt = if key.is_none() { cx.message(id!("question-click-direction")) } else { String::new() };
    let label = given.map_or(prompt, angle_from_normal);
    let color = if given.is_some() { theme.accent } else { theme.muted };
    painter.text(rect.left_bottom() + vec2(6.0, -4.0), Align2::LEFT_BOTTOM, label, font.clone(), color);
    if let Some(key) = key {
        painter.text(
            rect.right_bottom() - vec2(6.0, 4.0),
            Align2::RIGHT_BOTTOM,
            angle_from_normal(key),
            font,
            theme.tone(Tone::Good),
        );
        return;
    }

    let pointer = if touch_gesture::current(ui.ctx()).may_scroll() { None } else { response.interact_pointer_pos() };
    let from_pointer = pointer.map(|pointer| f64::from((pointer - center).angle().to_degrees()) + 90.0);
    let key_presses =
        ui.input(|input| input.num_presses(Key::ArrowRight) as f64 - input.num_presses(Key::ArrowLeft) as f64);
    let from_keys = (response.has_focus() && key_presses != 0.0).then(|| given.unwrap_or(0.0) + 5.0 * key_presses);
    if let Some(degrees) = from_pointer.or(from_keys) {
        let wrapped = (degrees + 180.0).rem_euclid(360.0) - 180.0;
        cx.act(LessonAction::SelectAnswer(number::fixed(wrapped.round(), 0).degrees().into()));
    }
    ui.memory_mut(|memory| {
        memory.set_focus_lock_filter(response.id, egui::EventFilter { horizontal_arrows: true, ..Default::default() })
    });
    response.on_hover_cursor(CursorIcon::Crosshair);
}
