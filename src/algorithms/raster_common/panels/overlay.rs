//! The marks that a rasteriser draws over the picture and in the view of the world.

use super::active_tables::has_just_advanced;
use crate::{
    algorithms::raster_common::{Detail, RasterInput, edge_tables::ActiveTables, gouraud},
    base::number::fixed,
    exhibit::{
        Mark, MarkShape, Overlay, Tone,
        canvas::rectangle,
        scene_canvas::{edge_subject, outline},
    },
    pipeline::raster::ScreenPolygon,
    step::Event,
};
use glam::DVec2;
use std::ops::Range;

/// With more active edges than this, their crossings are not marked.
const MAX_CROSSINGS: usize = 40;

/// Marks the current polygon, scan line and span in the picture, and the scan plane and the fragment in the world.
pub fn overlay(input: &RasterInput, events: &[Event<Detail>], active: Option<&ActiveTables>) -> Overlay {
    let mut overlay = Overlay::default();
    let Some(event) = events.last() else { return overlay };
    let geometry = &input.scene.geometry;
    let lens = &input.screen.lens;
    let polygon = event.detail.polygon().and_then(|index| input.screen.project(index));
    if let Some(polygon) = &polygon {
        overlay.picture.extend(edge_marks(input, polygon, event));
        overlay.picture.extend(intensity_marks(input, polygon, events));
        let vertices = geometry.outline(geometry.polygons[polygon.index.0 as usize].vertices);
        overlay.world.push(Mark::new(MarkShape::Outline(vertices.collect()), Tone::Accent).weight(1.5));
    }

    let Some(row) = event.place.row else { return overlay };
    let y = f64::from(row) + 0.5;
    let width = f64::from(input.scene.size.width);
    overlay.picture.push(Mark::line(DVec2::new(0.0, y), DVec2::new(width, y), Tone::Accent).weight(0.8).opacity(0.8));
    let [near, far] = lens.depth_range;
    let scan_plane =
        [(0.0, near), (width, near), (width, far), (0.0, far)].map(|(x, d)| lens.world_at(DVec2::new(x, y), -d));
    overlay.world.push(Mark::new(MarkShape::Filled(scan_plane.to_vec()), Tone::Accent).opacity(0.14));
    overlay.world.push(Mark::new(MarkShape::Outline(scan_plane.to_vec()), Tone::Accent).weight(0.6));

    let span = current_span(events, row);
    if !span.is_empty() {
        let corners = rectangle(DVec2::new(span.start.into(), y - 0.5), DVec2::new(span.end.into(), y + 0.5));
        overlay.picture.push(Mark::new(MarkShape::Outline(corners), Tone::Accent).weight(0.8));
    }
    if let Some(active) = active
        && active.edges.len() <= MAX_CROSSINGS
    {
        // The edges advance in order, so those up to the current one are already on the next row.
        let advanced = active.edges.iter().position(|edge| has_just_advanced(edge, event)).map_or(0, |i| i + 1);
        for (i, active) in active.edges.iter().enumerate() {
            let at = DVec2::new(active.edge.x(), if i < advanced { y + 1.0 } else { y });
            let dot = Mark::dot(at, Tone::polygon(geometry.id(active.polygon())));
            overlay.picture.push(dot.with_subject(edge_subject(active.polygon(), active.edge.ends)));
        }
    }
    if let Some(pixel) = event.place.pixel()
        && let Some(polygon) = polygon
    {
        let point = lens.world_at(pixel.center(), input.screen.depth.z(polygon.plane.at(pixel)));
        overlay.world.push(Mark::line(lens.ray(pixel.center()).origin, point, Tone::Eye).weight(0.8));
        overlay.world.push(Mark::dot(point, Tone::Accent));
    }
    overlay
}

/// Outlines a polygon, highlighting the edge that the step is about.
fn edge_marks(input: &RasterInput, polygon: &ScreenPolygon, event: &Event<Detail>) -> impl Iterator<Item = Mark> {
    let current = match event.detail {
        Detail::Edge { ends, .. } => Some(edge_subject(polygon.index, ends)),
        _ => None,
    };
    outline(polygon, input.scene.geometry.id(polygon.index)).map(move |mark| {
        if mark.subject == current { Mark { tone: Tone::Accent, ..mark }.weight(2.6) } else { mark.weight(1.5) }
    })
}

/// Returns the columns of the span or interval that is being filled on `row`. The range is empty if there is none.
fn current_span(events: &[Event<Detail>], row: u32) -> Range<u32> {
    for event in events.iter().rev().take_while(|event| event.place.row == Some(row)) {
        match event.detail {
            Detail::Span { start, end, .. } | Detail::Interval { start, end, .. } => return start..end,
            Detail::Edge { .. } => break,
            _ => {}
        }
    }
    0..0
}

/// Labels the intensities that Gouraud shading has computed so far, at the vertices and at the ends of the span.
fn intensity_marks(input: &RasterInput, polygon: &ScreenPolygon, events: &[Event<Detail>]) -> Vec<Mark> {
    let label = |lit| fixed(input.intensity(polygon.index, lit), 2);
    let row = events.last().and_then(|event| event.place.row);
    let mut marks = Vec::new();
    for event in events.iter().filter(|event| event.detail.polygon() == Some(polygon.index)) {
        match (event.detail, event.place.row) {
            (Detail::Vertex { vertex, lit, .. }, _) if *event.line == gouraud::LIGHT => {
                marks.push(Mark::dot(polygon.vertices[vertex as usize].screen.point(), Tone::Ink).label(label(lit)));
            }
            (Detail::SpanEnds { x, lit, .. }, Some(y)) if row == Some(y) => {
                for (x, lit) in x.into_iter().zip(lit) {
                    marks.push(Mark::dot(DVec2::new(x, f64::from(y) + 0.5), Tone::Accent).label(label(lit)));
                }
            }
            _ => {}
        }
    }
    marks
}
