//! Panels that show how much shorter than 1 an interpolated normal is, and why.

use super::CoordinateReader;
use crate::{
    base::{number::fixed, text},
    exhibit::{Canvas, Cells, Legend, Mark, MarkShape, Panel, PanelContext, Tone, palette, scene_canvas::scene_canvas},
    panels::frame_buffers::range_of,
    pipeline::raster::Screen,
};
use glam::{DVec2, DVec3};

/// Shows the length of the normal that lighting uses, on a scale that starts at the shortest interpolated normal.
pub fn length(cx: &PanelContext) -> Option<Panel> {
    let reader = CoordinateReader::of(cx)?;
    let interpolated = |pixel| {
        let surface = reader.surface(pixel)?;
        Some(f64::from(cx.scene.geometry.attributes(surface.polygon, surface.point).0.length()))
    };
    let least = range_of(cx.scene.size, interpolated).map(|[least, _]| least);
    let shortest = least.unwrap_or(1.0).min(0.99);
    let length = move |pixel| Some(f64::from(reader.surface(pixel)?.normal.length()));
    let colored = length.clone();
    let picked = cx.focused_pixel().and_then(&length).map(|length| fixed(length, 3));
    let cells = Cells::new(cx.scene.size, move |pixel| {
        Some(palette::ramp_color((colored(pixel)? - shortest) / (1.0 - shortest)))
    })
    .text(move |pixel| length(pixel).map(|length| fixed(length, 2)));
    let canvas = Canvas { legend: Legend::Ramp(fixed(shortest, 2).into(), "1".into()), ..scene_canvas(cx, cells) };
    Some(Panel::default().with(canvas).fact("length", picked).fact("shortest", least.map(|least| fixed(least, 2))))
}

/// Draws the normals at the ends of the focused pixel's span, the chord and arc between them, and the pixel's normal.
pub fn chord(cx: &PanelContext) -> Option<Panel> {
    let reader = CoordinateReader::of(cx)?;
    let found = reader
        .focused(cx)
        .and_then(|(pixel, surface)| Some((Screen::of(cx.scene).project(surface.polygon)?.span_at(pixel)?, surface)));
    let Some((span, surface)) = found else { return Some(Panel::note(text!("hint-pick-surface"))) };
    let normal_at = |point: DVec3| cx.scene.geometry.attributes(surface.polygon, point).0.as_dvec3();
    let [left, right] = [span.left.x(), span.right.x()]
        .map(|x| normal_at(reader.point(surface.polygon, DVec2::new(x, f64::from(span.y) + 0.5))));
    let up = (left + right).normalize_or(DVec3::Y);
    let across = (right - left).reject_from(up).normalize_or_zero();
    let [left, right, at_pixel] =
        [left, right, normal_at(surface.point)].map(|normal| DVec2::new(normal.dot(across), -normal.dot(up)));

    let arc = (-16..=16).map(|k| DVec2::from_angle(f64::from(k) * 0.06).rotate(DVec2::NEG_Y)).collect();
    let mut marks = vec![
        Mark::new(MarkShape::Polyline(arc), Tone::Muted).dashed(),
        Mark::text(DVec2::new(0.0, -1.08), text!("chord-unit"), Tone::Muted),
        Mark::line(left, right, Tone::Ink),
        Mark::arrow(DVec2::ZERO, left, Tone::Ink).weight(1.3).label(text!("chord-left")),
        Mark::arrow(DVec2::ZERO, right, Tone::Ink).weight(1.3).label(text!("chord-right")),
    ];
    let label =
        format!("|N| = {}", if cx.hides_answer { "?".to_owned() } else { fixed(at_pixel.length(), 3).to_string() });
    marks.push(Mark::arrow(DVec2::ZERO, at_pixel, Tone::Accent).weight(2.0).label(label));
    let canvas = Canvas::diagram(DVec2::new(-1.05, -1.16), DVec2::new(1.05, 0.05), marks);
    Some(Panel::default().with(canvas).fact("length", fixed(at_pixel.length(), 3)))
}
