//! Panels that show a projector's matrices, its slide and its beam.

use super::{CoordinateReader, texel_lookup::plain_formula, texture_space::TextureView};
use crate::{
    base::{
        YAxis,
        number::{fixed, tuple},
        text,
    },
    exhibit::{Canvas, Exhibit, Formula, Mark, MarkShape, Panel, PanelContext, Tone},
    pipeline::shading::projector::SlideProjection,
    scene::Scene,
};
use glam::{DVec2, Vec3Swizzles, Vec4Swizzles};

fn first_projector(scene: &Scene) -> Option<SlideProjection<'_>> {
    scene.lights.iter().find_map(SlideProjection::of)
}

pub fn matrices(cx: &PanelContext) -> Option<Panel> {
    let Some(projector) = first_projector(cx.scene) else { return Some(Panel::note(text!("projector-none"))) };
    let formula = Formula::default().matrix("M_1", projector.view_matrix).matrix("M_2", projector.projection_matrix);
    let panel = Panel::default().with(formula.matrix("M", projector.projection_matrix * projector.view_matrix));
    Some(panel.fact("e", fixed(2.0 * projector.projection_matrix.x_axis.x, 2)))
}

/// Shows the slide, and the steps by which the focused point is projected onto it.
pub fn slide(cx: &PanelContext) -> Option<Panel> {
    let Some(projector) = first_projector(cx.scene) else { return Some(Panel::note(text!("projector-none"))) };
    let reader = CoordinateReader::of(cx)?;
    let texture_view = TextureView::new(projector.slide, cx.scene.conventions.gamma).with_axis_names(["s/q", "t/q"]);
    let linked = reader.clone();
    let mut canvas = texture_view.canvas(cx.scene.size, move |pixel| {
        let scene = &*linked.scene;
        let projector = first_projector(&linked.scene)?;
        Some(projector.lookup(scene, projector.coords_on(scene, &linked.surface(pixel)?))?.at.xy())
    });
    let Some((_, surface)) = reader.focused(cx) else { return Some(Panel::default().with(canvas)) };
    let coords = projector.coords_on(cx.scene, &surface);
    let lookup = projector.lookup(cx.scene, coords);
    let st = coords.xy() / coords.w;
    if !cx.hides_answer
        && let Some(lookup) = &lookup
    {
        canvas.marks.extend(texture_view.sample_marks(lookup));
    }
    let formula = plain_formula([
        format!("P = {}", tuple(surface.point.to_array(), 2)),
        format!("(s, t, q) = {}", tuple(coords.xyw().to_array(), 2)),
        format!("(s/q, t/q) = {}", if cx.hides_answer { "?".to_owned() } else { tuple(st.to_array(), 3).to_string() }),
    ]);
    let verdict = match lookup {
        Some(_) => text!("projector-lit"),
        None if coords.w <= 0.0 => text!("projector-behind"),
        None => text!("projector-outside"),
    };
    let panel = Panel::default().with(canvas).with(formula).with(Exhibit::Note(verdict));
    let width = f64::from(coords.w) / projector.projection_matrix.x_axis.x;
    let panel = panel.fact("s", fixed(coords.x, 2)).fact("t", fixed(coords.y, 2)).fact("q", fixed(coords.w, 2));
    Some(panel.fact("at", tuple(st.to_array(), 2)).fact("width", fixed(width, 2)))
}

/// Draws the beam from above, in the projector's own frame, with the ray that reaches the focused point.
pub fn beam(cx: &PanelContext) -> Option<Panel> {
    let Some(projector) = first_projector(cx.scene) else { return Some(Panel::note(text!("projector-none"))) };
    let reader = CoordinateReader::of(cx)?;
    // The diagram has Z to the right and S downward.
    let point = reader.focused(cx).map(|(_, surface)| projector.view_matrix.transform_point3(surface.point).zx());
    let tangent = 0.5 / projector.projection_matrix.x_axis.x;
    let edges_at = |q: f64| [-1.0, 1.0].map(|side| DVec2::new(q, side * tangent * q));
    // The scale follows the scene and not the point, so that the beam is seen to widen as the projector moves away.
    let reach = point.map_or(0.0, |point| point.x.abs()).max(1.2 * cx.scene.geometry.bounds.radius());
    let gap = 0.06 * reach;
    let is_behind = point.is_some_and(|point| point.x < 0.0);

    let [left, right] = edges_at(reach);
    let mut marks = vec![
        Mark::new(MarkShape::Filled(vec![DVec2::ZERO, left, right]), Tone::Light).opacity(0.13),
        Mark::new(MarkShape::Polyline(vec![left, DVec2::ZERO, right]), Tone::Light).weight(0.8),
        Mark::arrow(DVec2::ZERO, DVec2::new(reach + 2.0 * gap, 0.0), Tone::Muted).weight(0.6).label("Z"),
        Mark::arrow(DVec2::ZERO, DVec2::new(0.0, 4.0 * gap), Tone::Muted).weight(0.6).label("S"),
    ];
    if is_behind {
        marks.push(Mark::new(MarkShape::Polyline(vec![-left, DVec2::ZERO, -right]), Tone::Light).weight(0.8).dashed());
    }
    let half_angle = tangent.atan();
    let arc = (-8..=8).map(|i| DVec2::from_angle(half_angle * f64::from(i) / 8.0) * 2.0 * gap);
    marks.push(Mark::new(MarkShape::Polyline(arc.collect()), Tone::Ink).weight(0.6));
    marks.push(Mark::text(DVec2::from_angle(-half_angle - 0.45) * 2.0 * gap, "φ", Tone::Ink));
    let [slide_left, slide_right] = edges_at(0.32 * reach / tangent.max(1.0));
    marks.push(Mark::line(slide_left, slide_right, Tone::Light).weight(2.6));
    marks.push(Mark::text(slide_left - DVec2::Y * gap, text!("projector-slide-left"), Tone::Light));
    marks.push(Mark::text(slide_right + DVec2::Y * gap, text!("projector-slide-right"), Tone::Light));

    let half_height = right.y.max(point.map_or(0.0, |point| point.y.abs())).clamp(5.0 * gap, reach) + gap;
    if let Some(point) = point {
        let q = point.x;
        let [from, to] = edges_at(q);
        marks.push(Mark::line(from, to, Tone::Ink).weight(1.2));
        let width_at = DVec2::new(q, -(tangent * q.abs() + gap).min(half_height));
        marks.push(Mark::text(width_at, format!("W = {}", fixed(from.distance(to), 2)), Tone::Ink));
        marks.push(Mark::arrow(DVec2::new(0.0, half_height), DVec2::new(q, half_height), Tone::Ink).weight(0.6));
        marks.push(Mark::text(DVec2::new(q / 2.0, half_height + gap), format!("q = {}", fixed(q, 2)), Tone::Ink));
        let on_slide = point * slide_left.x / q;
        marks.push(Mark::line(DVec2::ZERO, point, Tone::Accent));
        if on_slide.y.abs() <= slide_right.y {
            marks.push(Mark::line(DVec2::ZERO, on_slide, Tone::Accent));
            marks.push(Mark::dot(on_slide, Tone::Accent).label("s/q"));
        }
        marks.push(Mark::dot(point, Tone::Accent).weight(1.3).label("P"));
    }
    marks.push(Mark::dot(DVec2::ZERO, Tone::Light).weight(1.5));
    marks.push(Mark::text(DVec2::new(-gap, -gap), "O", Tone::Light));
    let min = DVec2::new(if is_behind { -reach } else { 0.0 } - 2.0 * gap, -half_height - gap);
    let max = DVec2::new(reach + 3.5 * gap, half_height + 2.0 * gap);
    Some(Panel::default().with(Canvas { y_axis: YAxis::Down, ..Canvas::diagram(min, max, marks) }))
}
