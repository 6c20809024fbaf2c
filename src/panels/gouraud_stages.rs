//! Shows the stage of Gouraud shading that the current polygon has reached, magnified and with its arithmetic.

use crate::{
    algorithms::raster_common::{
        Detail, Events, RasterInput,
        gouraud::{self, AVERAGE, LIGHT},
        panels::shadow_maps,
    },
    base::{
        color, id,
        number::{self, fixed},
        text,
    },
    exhibit::{Canvas, Cells, Diagram3d, Formula, Mark, MarkShape, Panel, PanelContext, Tone, diagram_3d},
    pipeline::{
        raster::{Edge, ScreenPolygon},
        shading::{self, LightSum},
    },
    scene::{PolygonIx, mesh::area_vector, render_options::Shading},
    step::Event,
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let input = cx.shared_state::<RasterInput>()?;
    let events = cx.shared_state::<Events>()?;
    let event = events.last()?;
    let current = if cx.scene.options.shading == Shading::Gouraud { event.detail.polygon() } else { None };
    let Some(polygon) = current.and_then(|index| input.screen.project(index)) else {
        return Some(Panel::note(text!("gouraud-idle")));
    };
    Some(match event.detail {
        Detail::Vertex { vertex, normal, .. } if *event.line == AVERAGE => {
            normal_averaging(cx, input, polygon.index, vertex, normal.as_dvec3())
        }
        _ => interpolation(cx, input, polygon, events)?,
    })
}

/// Draws stage 1: the faces around a vertex with their normals, and the averaged normal of the vertex.
fn normal_averaging(cx: &PanelContext, input: &RasterInput, polygon: PolygonIx, index: u32, normal: DVec3) -> Panel {
    let geometry = &input.scene.geometry;
    let vertex = geometry.position(geometry.vertices_of(polygon)[index as usize]);
    let object = &geometry.objects[geometry.object_of(polygon)];
    let [first, last] =
        [object.polygons.start, object.polygons.end - 1].map(|i| geometry.polygons[i as usize].face as usize);
    let adjacent =
        geometry.faces[first..=last].iter().filter(|face| geometry.outline(face.vertices).any(|p| p == vertex));
    let faces: Vec<(Vec<DVec3>, DVec3)> = adjacent
        .map(|face| {
            let area = area_vector(&geometry.positions, &geometry.vertices[face.vertices.range()]);
            (geometry.outline(face.vertices).collect(), area.normalize_or_zero() * area.dot(normal).signum())
        })
        .collect();
    let mut framed_points: Vec<DVec3> = faces.iter().flat_map(|face| face.0.clone()).collect();
    let length = framed_points.iter().map(|point| point.distance(vertex)).fold(0.0, f64::max) * 0.5;
    let mut marks = Vec::new();
    for (outline, _) in &faces {
        marks.push(Mark::new(MarkShape::Filled(outline.clone()), Tone::Muted).opacity(0.16));
        marks.push(Mark::new(MarkShape::Outline(outline.clone()), Tone::Muted).weight(0.7));
    }
    if object.placement.smooth {
        for (i, (outline, face_normal)) in (1..).zip(&faces) {
            let middle = outline.iter().sum::<DVec3>() / outline.len() as f64;
            let arrow = Mark::arrow(middle, middle + face_normal * length, Tone::Ink);
            marks.push(if faces.len() <= 9 { arrow.label(subscripted('N', i)) } else { arrow });
        }
    }
    framed_points.push(vertex + normal * length * 1.5);
    marks.push(Mark::arrow(vertex, vertex + normal * length * 1.5, Tone::Accent).weight(1.8).label("N"));
    marks.push(Mark::dot(vertex, Tone::Accent));
    // The camera looks from a little below the normal, so that the normal points up the page.
    let right = input.screen.lens.eye_from_world.row(0);
    let up = input.screen.lens.eye_from_world.row(1);
    let across = right.cross(normal).try_normalize().unwrap_or(up);
    let observer = diagram_3d::orbit_camera(&framed_points, normal * 0.8 + across + right * 0.3, normal, cx.view);
    let mut canvas = Diagram3d { marks, handles: Vec::new() }.to_canvas(&observer, cx.view);
    canvas.bounds = [DVec2::new(90.0, 30.0), DVec2::new(710.0, 600.0)];

    let count = faces.len();
    let result = number::tuple(normal.to_array(), 2);
    let sum = format!(r"N_1 + \dots + N_{{{count}}}");
    let mean =
        if object.placement.smooth && count > 1 { format!(r"\frac{{{sum}}}{{|{sum}|}} =") } else { String::new() };
    let formula =
        Formula::default().line(format!("{} = {mean} {result}", Tone::Accent.tex("N")), format!("N = {result}"));
    Panel::default().with(canvas.caption(text!("gouraud-average"))).with(formula).fact("faces", count)
}

/// Returns a letter with a number as its subscript, such as N₂.
fn subscripted(letter: char, number: u32) -> String {
    let lowered = |digit: char| char::from_u32(u32::from('₀') + digit.to_digit(10)?);
    format!("{letter}{}", number.to_string().chars().filter_map(lowered).collect::<String>())
}

/// Adds the line `name = from + t·(to − from) = result` to a formula.
fn lerp_line(formula: Formula, name: &str, [from, to]: [f32; 2], t: f64, result: f32) -> Formula {
    let [from, to, result] = [from, to, result].map(|intensity| fixed(intensity, 3));
    let sum = format!("{from} + {}({to} − {from}) = {result}", fixed(t, 3));
    formula.line(format!("I_{name} = {sum}"), format!("I{name} = {sum}"))
}

/// Draws stages 2 to 4: the magnified picture around the polygon, with each intensity that has been computed so far.
fn interpolation(
    cx: &PanelContext,
    input: &RasterInput,
    polygon: ScreenPolygon,
    events: &[Event<Detail>],
) -> Option<Panel> {
    let place = events.last()?.place;
    let index = polygon.index;
    let lit_polygon = gouraud::light_polygon_silently(&input.with_shadows(&shadow_maps(cx)), polygon);
    let polygon = &lit_polygon.polygon;
    let intensity = |lit: LightSum| input.intensity(index, lit);
    let polygon_events = || events.iter().rev().filter(|event| event.detail.polygon() == Some(index));
    let is_lit = |vertex| place.row.is_some() || polygon_events().filter(|event| *event.line == LIGHT).count() > vertex;
    let point = |vertex: u32| polygon.vertices[vertex as usize].screen.point();

    let mut vertices: Vec<u32> = polygon.sides.iter().flatten().copied().collect();
    vertices.sort_unstable();
    vertices.dedup();
    let mut marks: Vec<Mark> =
        polygon.sides.iter().map(|&[a, b]| Mark::line(point(a), point(b), Tone::Ink).weight(0.6)).collect();
    // As in the textbooks, vertex 1 is the first to be scanned, and the left edge runs from it to vertex 2.
    let scan_order = |&a: &u32, &b: &u32| point(a).y.total_cmp(&point(b).y).then(point(a).x.total_cmp(&point(b).x));
    vertices.sort_by(scan_order);
    let first = point(*vertices.first()?);
    let bearing = |vertex: u32| (point(vertex).x - first.x).atan2(point(vertex).y - first.y);
    vertices[1..].sort_by(|&a, &b| bearing(a).total_cmp(&bearing(b)));
    for (number, &vertex) in (1..).zip(&vertices) {
        if is_lit(vertex as usize) {
            let value = fixed(intensity(lit_polygon.lit[vertex as usize]), 3);
            let label = format!("{} = {value}", subscripted('I', number));
            marks.push(Mark::dot(point(vertex), Tone::Ink).weight(1.3).label(label));
        } else {
            marks.push(Mark::dot(point(vertex), Tone::Muted));
        }
    }
    let (min, max) =
        vertices.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &c| (min.min(point(c)), max.max(point(c))));
    let size = cx.scene.size;
    let margin = (max - min).max_element() * 0.1 + 0.5;
    let bounds = [(min - margin).floor().max(DVec2::ZERO), (max + margin).ceil().min(size.as_dvec2())];

    let mut panel = Panel::default();
    let mut formula = Formula::default();
    let mut heading = id!("gouraud-light");
    let spans = place.row.map(|y| polygon.spans(y)).unwrap_or_default();
    if let Some(span) = spans.first() {
        let y = f64::from(span.y) + 0.5;
        let on_row = || polygon_events().take_while(|event| event.place.row == place.row);
        let ends =
            on_row().find_map(|event| if let Detail::SpanEnds { lit, .. } = event.detail { Some(lit) } else { None });
        // The scan line is not drawn across the span, where it would strike out the numbers.
        let outside = [(bounds[0].x, span.left.x()), (span.right.x(), bounds[1].x)];
        marks.extend(outside.map(|(from, to)| Mark::line(DVec2::new(from, y), DVec2::new(to, y), Tone::Accent)));
        let edge_values = |edge: &Edge| {
            (edge.ends.map(|end| intensity(lit_polygon.lit[end as usize])), polygon.along(edge, span.y).1)
        };
        for (i, (name, edge)) in [("D", &span.left), ("E", &span.right)].into_iter().enumerate() {
            let crossing = DVec2::new(edge.x(), y);
            let outward = DVec2::new(i as f64 - 0.5, 0.5 * input.screen.lens.upward);
            marks.extend([
                Mark::dot(crossing, Tone::Accent),
                Mark::text(crossing + outward * margin * 0.9, name, Tone::Accent),
            ]);
            if let Some(ends) = ends {
                let (between, t) = edge_values(edge);
                formula = lerp_line(formula, name, between, t, intensity(ends[i]));
            }
        }
        let ([top, bottom], along) = edge_values(&span.left);
        panel = panel.fact("top", fixed(top, 3)).fact("bottom", fixed(bottom, 3)).fact("along", fixed(along, 3));
        heading = id!("gouraud-edges");
        let blend = on_row().find(|event| matches!(event.detail, Detail::Blend { .. }) && event.place == place);
        if let (Some(ends), Some(Detail::Blend { t, lit, .. }), Some(pixel)) =
            (ends, blend.map(|e| e.detail), place.pixel())
        {
            marks.push(Mark::pixel(pixel, Tone::Accent));
            formula = lerp_line(formula, "P", ends.map(intensity), t.into(), intensity(lit));
        }
        if place.column.is_some() {
            heading = id!("gouraud-blend");
        }
    }
    // Space is reserved for the lines that are still to come, so that the drawing does not move.
    formula.lines.resize(if place.row.is_some() { 3 } else { 0 }, r"\phantom{I_P()}".to_owned());
    let buffers = cx.step?.buffers();
    let sample_at = move |pixel| buffers(pixel).filter(|sample| sample.polygon == Some(index));
    let scene = Arc::clone(cx.scene);
    let text_sample_at = sample_at.clone();
    let cells = Cells::new(size, move |pixel| {
        Some(shading::display(&scene, sample_at(pixel).map_or(scene.background, |sample| sample.color)))
    })
    .text(move |pixel| text_sample_at(pixel).map(|sample| fixed(color::mean(sample.color), 2)));
    let canvas = Canvas { bounds, marks, rulers: true, ..Canvas::picture(cx.scene, cells) };
    Some(panel.with(canvas.caption(text!(heading))).with(formula))
}
