//! A surface, its normal and a ray that comes in. The student clicks where the ray goes on.

use crate::{
    app::{action::Action, cx::Cx},
    base::{Value, id, number},
    exhibit::Tone,
};
use egui::{Align2, Color32, CursorIcon, FontId, Key, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};

const RADIUS: f32 = 66.0;

/// Directions are in degrees clockwise from the upward normal.
fn along(degrees: f64) -> Vec2 {
    Vec2::angled((degrees as f32 - 90.0).to_radians())
}

/// With the `key` shown, it takes no more clicks.
pub fn show(ui: &mut Ui, cx: &mut Cx, from: Option<f64>, given: Option<&Value>, key: Option<&Value>) {
    let sense = if key.is_some() { Sense::hover() } else { Sense::click_and_drag() };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * RADIUS + 12.0), sense);
    let (theme, painter, center) = (cx.theme, ui.painter_at(rect), rect.center());
    let [given, key] = [given, key].map(|value| value.and_then(Value::as_number).map(|number| number.value));
    response.widget_info(|| {
        WidgetInfo::slider(key.is_none(), given.unwrap_or(0.0), cx.word(id!("question-click-direction")))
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
        painter.add(Shape::convex_polygon(head.map(|corner| center + tip + corner).into(), color, Stroke::NONE));
    };
    from.into_iter().for_each(|from| arrow(along(from) * RADIUS, Vec2::ZERO, theme.tone(Tone::Eye)));
    for (degrees, color) in [(given, theme.accent), (key, theme.tone(Tone::Good))] {
        degrees.into_iter().for_each(|degrees| arrow(Vec2::ZERO, along(degrees) * RADIUS, color));
    }
    let off_normal = |degrees: f64| number::fixed(90.0 - (90.0 - degrees.abs()).abs(), 0).degrees().to_string();
    let font = FontId::proportional(cx.theme.small_size);
    let prompt = if key.is_none() { cx.word(id!("question-click-direction")) } else { String::new() };
    let reading = given.map_or(prompt, off_normal);
    let color = if given.is_some() { theme.accent } else { theme.muted };
    painter.text(rect.left_bottom() + vec2(6.0, -4.0), Align2::LEFT_BOTTOM, reading, font.clone(), color);
    if let Some(key) = key {
        painter.text(
            rect.right_bottom() - vec2(6.0, 4.0),
            Align2::RIGHT_BOTTOM,
            off_normal(key),
            font,
            theme.tone(Tone::Good),
        );
        return;
    }

    let pointed =
        response.interact_pointer_pos().map(|pointer| f64::from((pointer - center).angle().to_degrees()) + 90.0);
    let turn = ui.input(|input| input.num_presses(Key::ArrowRight) as f64 - input.num_presses(Key::ArrowLeft) as f64);
    let turned = (response.has_focus() && turn != 0.0).then(|| given.unwrap_or(0.0) + 5.0 * turn);
    if let Some(degrees) = pointed.or(turned) {
        cx.act(Action::Draft(number::fixed(((degrees + 180.0).rem_euclid(360.0) - 180.0).round(), 0).degrees().into()));
    }
    ui.memory_mut(|memory| {
        memory.set_focus_lock_filter(response.id, egui::EventFilter { horizontal_arrows: true, ..Default::default() })
    });
    response.on_hover_cursor(CursorIcon::Crosshair);
}
