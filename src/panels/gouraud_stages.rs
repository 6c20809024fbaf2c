//! The stage of Gouraud shading that the current polygon has come to, drawn large and with its arithmetic.

use crate::{
    algorithms::raster_common::{
        Detail, Events, RasterInput, gouraud,
        gouraud::{AVERAGE, LIGHT},
    },
    base::{color, id, number, number::fixed, text},
    exhibit::{Canvas, Cells, Diagram3d, Formula, Mark, MarkShape, Panel, PanelContext, Tone, diagram_3d},
    pipeline::{
        raster::{Edge, ScreenPolygon},
        shading,
        shading::LightSum,
    },
    scene::{PolygonIx, mesh::area_vector, render_options::Shading},
    step::Event,
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let (input, events) = (cx.shared_state::<RasterInput>()?, cx.shared_state::<Events>()?);
    let event = events.last()?;
    let current = event.detail.polygon().filter(|_| cx.scene.options.shading == Shading::Gouraud);
    let Some(polygon) = current.and_then(|index| input.screen.project(index)) else {
        return Some(Panel::note(text!("gouraud-idle")));
    };
    Some(match event.detail {
        Detail::Vertex { corner, normal, .. } if *event.line == AVERAGE => {
            normal_averaging(cx, input, polygon.index, corner, normal.as_dvec3())
        }
        _ => interpolation(cx, input, polygon, events)?,
    })
}

/// Stage 1: the faces round a corner with their normals, and the normal that the corner was given.
fn normal_averaging(cx: &PanelContext, input: &RasterInput, polygon: PolygonIx, corner: u32, normal: DVec3) -> Panel {
    let geometry = &input.scene.geometry;
    let (vertex, object) =
        (geometry.position(geometry.vertices_of(polygon)[corner as usize]), geometry.object_of(polygon));
    let own = &geometry.objects[object];
    let [first, last] = [own.polygons.start, own.polygons.end - 1].map(|i| geometry.polygons[i as usize].face as usize);
    let meeting =
        geometry.faces[first..=last].iter().filter(|face| geometry.outline(face.vertices).any(|p| p == vertex));
    let faces: Vec<(Vec<DVec3>, DVec3)> = meeting
        .map(|face| {
            let area = area_vector(&geometry.positions, &geometry.vertices[face.vertices.range()]);
            (geometry.outline(face.vertices).collect(), area.normalize_or_zero() * area.dot(normal).signum())
        })
        .collect();
    let mut held: Vec<DVec3> = faces.iter().flat_map(|face| face.0.clone()).collect();
    let length = held.iter().map(|point| point.distance(vertex)).fold(0.0, f64::max) * 0.5;
    let mut marks = Vec::new();
    for (ring, _) in &faces {
        marks.push(Mark::new(MarkShape::Filled(ring.clone()), Tone::Muted).opacity(0.16));
        marks.push(Mark::new(MarkShape::Outline(ring.clone()), Tone::Muted).weight(0.7));
    }
    for (i, (ring, face_normal)) in (1..).zip(&faces).filter(|_| own.placement.smooth) {
        let middle = ring.iter().sum::<DVec3>() / ring.len() as f64;
        let arrow = Mark::arrow(middle, middle + face_normal * length, Tone::Ink);
        marks.push(if faces.len() <= 9 { arrow.label(format!("N{i}")) } else { arrow });
    }
    held.push(vertex + normal * length * 1.5);
    marks.push(Mark::arrow(vertex, vertex + normal * length * 1.5, Tone::Accent).weight(1.8).label("N"));
    marks.push(Mark::dot(vertex, Tone::Accent));
    // From a little below the normal, so that it stands up from the page.
    let (right, up) = (input.screen.lens.eye_from_world.row(0), input.screen.lens.eye_from_world.row(1));
    let across = right.cross(normal).try_normalize().unwrap_or(up);
    let observer = diagram_3d::orbit_camera(&held, normal * 0.8 + across + right * 0.3, normal, cx.view);
    let mut canvas = Diagram3d { marks, handles: Vec::new() }.to_canvas(&observer, cx.view);
    canvas.bounds = [DVec2::new(90.0, 30.0), DVec2::new(710.0, 600.0)];

    let (count, result) = (faces.len(), number::tuple(normal.to_array(), 2));
    let sum = format!(r"N_1 + \dots + N_{{{count}}}");
    let mean = if own.placement.smooth && count > 1 { format!(r"\frac{{{sum}}}{{|{sum}|}} =") } else { String::new() };
    let formula =
        Formula::default().line(format!("{} = {mean} {result}", Tone::Accent.tex("N")), format!("N = {result}"));
    Panel::default().with(canvas.caption(text!("gouraud-average"))).with(formula).fact("faces", count)
}

/// `name = from + t·(to − from) = result`.
fn lerp_line(formula: Formula, name: &str, [from, to]: [f32; 2], t: f64, result: f32) -> Formula {
    let [from, to, result] = [from, to, result].map(|intensity| fixed(intensity, 3));
    let sum = format!("{from} + {}({to} − {from}) = {result}", fixed(t, 3));
    formula.line(format!("I_{name} = {sum}"), format!("I{name} = {sum}"))
}

/// Stages 2 to 4: the picture round the polygon, magnified, with each intensity that has been worked out on it so far.
fn interpolation(
    cx: &PanelContext,
    input: &RasterInput,
    polygon: ScreenPolygon,
    events: &[Event<Detail>],
) -> Option<Panel> {
    let (place, index) = (events.last()?.place, polygon.index);
    let drawn = gouraud::light_polygon_silently(input, polygon);
    let (polygon, intensity) = (&drawn.polygon, |lit: LightSum| input.intensity(index, lit));
    let own = || events.iter().rev().filter(|event| event.detail.polygon() == Some(index));
    let is_lit = |corner| place.row.is_some() || own().filter(|event| *event.line == LIGHT).count() > corner;
    let point = |vertex: u32| polygon.vertices[vertex as usize].screen.point();

    let mut corners: Vec<u32> = polygon.sides.iter().flatten().copied().collect();
    corners.sort_unstable();
    corners.dedup();
    let mut marks: Vec<Mark> =
        polygon.sides.iter().map(|&[a, b]| Mark::line(point(a), point(b), Tone::Ink).weight(0.6)).collect();
    marks.extend(corners.iter().map(|&corner| match is_lit(corner as usize) {
        true => Mark::dot(point(corner), Tone::Ink).weight(1.3).label(fixed(intensity(drawn.lit[corner as usize]), 3)),
        false => Mark::dot(point(corner), Tone::Muted),
    }));
    let (min, max) =
        corners.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &c| (min.min(point(c)), max.max(point(c))));
    let (size, margin) = (cx.scene.size, (max - min).max_element() * 0.1 + 0.5);
    let bounds = [(min - margin).floor().max(DVec2::ZERO), (max + margin).ceil().min(size.as_dvec2())];

    let (mut panel, mut formula, mut heading) = (Panel::default(), Formula::default(), id!("gouraud-light"));
    let spans = place.row.map(|y| polygon.spans(y)).unwrap_or_default();
    if let Some(span) = spans.first() {
        let y = f64::from(span.y) + 0.5;
        let on_row = || own().take_while(|event| event.place.row == place.row);
        let ends =
            on_row().find_map(|event| if let Detail::SpanEnds { lit, .. } = event.detail { Some(lit) } else { None });
        // The scan line stops short of the span, whose numbers it would strike out.
        let outside = [(bounds[0].x, span.left.x()), (span.right.x(), bounds[1].x)];
        marks.extend(outside.map(|(from, to)| Mark::line(DVec2::new(from, y), DVec2::new(to, y), Tone::Accent)));
        let given =
            |edge: &Edge| (edge.ends.map(|end| intensity(drawn.lit[end as usize])), polygon.along(edge, span.y).1);
        for (i, (name, edge)) in [("a", &span.left), ("b", &span.right)].into_iter().enumerate() {
            let (crossing, outward) =
                (DVec2::new(edge.x(), y), DVec2::new(i as f64 - 0.5, 0.5 * input.screen.lens.upward));
            marks.extend([
                Mark::dot(crossing, Tone::Accent),
                Mark::text(crossing + outward * margin * 0.9, name, Tone::Accent),
            ]);
            if let (Some(ends), (between, t)) = (ends, given(edge)) {
                formula = lerp_line(formula, name, between, t, intensity(ends[i]));
            }
        }
        let ([top, bottom], along) = given(&span.left);
        panel = panel.fact("top", fixed(top, 3)).fact("bottom", fixed(bottom, 3)).fact("along", fixed(along, 3));
        heading = id!("gouraud-edges");
        let blend = on_row().find(|event| matches!(event.detail, Detail::Blend { .. }) && event.place == place);
        if let (Some(ends), Some(Detail::Blend { t, lit, .. }), Some(pixel)) =
            (ends, blend.map(|e| e.detail), place.pixel())
        {
            marks.push(Mark::pixel(pixel, Tone::Accent));
            formula = lerp_line(formula, "p", ends.map(intensity), t.into(), intensity(lit));
        }
        heading = if place.column.is_some() { id!("gouraud-blend") } else { heading };
    }
    // Lines that are still to come keep their room, so that the drawing holds still.
    formula.lines.resize(if place.row.is_some() { 3 } else { 0 }, r"\phantom{I_p()}".to_owned());
    let buffers = cx.step?.buffers();
    let own = move |pixel| buffers(pixel).filter(|sample| sample.polygon == Some(index));
    let (scene, written) = (Arc::clone(cx.scene), own.clone());
    let cells = Cells::new(size, move |pixel| {
        Some(shading::display(&scene, own(pixel).map_or(scene.background, |sample| sample.color)))
    })
    .text(move |pixel| written(pixel).map(|sample| fixed(color::mean(sample.color), 2)));
    let canvas = Canvas { bounds, marks, rulers: true, ..Canvas::picture(cx.scene, cells) };
    Some(panel.with(canvas.caption(text!(heading))).with(formula))
}
