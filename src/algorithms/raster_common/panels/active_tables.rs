//! The panels of the active edge table and the active polygon table.

use super::edge_chains::FRACTIONS;
use crate::{
    algorithms::raster_common::{
        Detail, Events, RasterInput,
        edge_tables::{ADVANCE, ActiveEdge, ActiveTables, ENTER, INSERT, LEAVE},
    },
    base::{number::fixed, text},
    exhibit::{Panel, PanelContext, Row, RowStatus, Subject, Table, Tone, columns, row, scene_canvas::edge_subject},
    pipeline::raster::ScreenPolygon,
    scene::PolygonIx,
    step::Event,
};

/// Returns whether a step is about an edge, or about a span that the edge bounds.
fn is_about(active: &ActiveEdge, event: &Event<Detail>) -> bool {
    match event.detail {
        Detail::Edge { polygon, ends, .. } => polygon == active.polygon() && ends == active.edge.ends,
        Detail::Span { polygon, edges, .. } => polygon == active.polygon() && edges.contains(&active.edge.ends),
        _ => false,
    }
}

/// Returns whether a step has moved an edge to the next row.
pub(super) fn has_just_advanced(active: &ActiveEdge, event: &Event<Detail>) -> bool {
    // The lines for a parallel view and for perspective have different keys but the same name.
    event.line.name() == ADVANCE.name() && is_about(active, event)
}

/// Gives a row the colour of a polygon, and links it to that polygon.
pub(super) fn polygon_row(input: &RasterInput, polygon: PolygonIx, row: Row) -> Row {
    let id = input.scene.geometry.id(polygon);
    Row { tone: Some(Tone::polygon(id)), subject: Some(Subject::Polygon(id)), ..row }
}

/// Returns the status of an edge's row at the last of `events`. While a span is filled, its two edges are current.
pub(super) fn edge_status(active: &ActiveEdge, events: &[Event<Detail>]) -> RowStatus {
    let Some(event) = events.last() else { return RowStatus::Plain };
    let span = match event.place.column {
        Some(_) => events.iter().rfind(|earlier| matches!(earlier.detail, Detail::Span { .. })),
        None => None,
    };
    if active.retired {
        RowStatus::Removed
    } else if !is_about(active, span.unwrap_or(event)) {
        RowStatus::Plain
    } else if *event.line == INSERT {
        RowStatus::Added
    } else {
        RowStatus::Current
    }
}

/// Returns the unrounded depth key exactly where an edge crosses the row.
fn key_at_crossing(active: &ActiveEdge) -> f64 {
    let offset_from_center = active.edge.x() - (f64::from(active.edge.column()) + 0.5);
    active.depth.0 as f64 + active.owner.polygon.plane.dx as f64 * offset_from_center
}

/// Returns an edge's row: its name, x, Δx, last row and z, followed by Δz or, in perspective, by 1/z and Δ(1/z).
fn edge_row(cx: &PanelContext, input: &RasterInput, active: &ActiveEdge, events: &[Event<Detail>]) -> Row {
    let edge = &active.edge;
    let rule = &input.screen.depth;
    let coordinate = |value| fixed(value, 3).as_fraction(cx.view.is_on(&FRACTIONS));
    let mut row = row![
        input.scene.geometry.edge_name(active.polygon(), edge.ends),
        coordinate(cx.scene.conventions.user_coordinate(edge.x())),
        coordinate(edge.dx()),
        edge.rows.end - 1,
        fixed(rule.z_of_key(key_at_crossing(active)), input.depth_decimals())
    ];
    let mut next = active.clone();
    next.advance();
    let value = rule.interpolated(key_at_crossing(active));
    let increment = rule.interpolated(key_at_crossing(&next)) - value;
    let decimals = input.increment_decimals(increment);
    if input.screen.lens.perspective {
        row.cells.push(fixed(value, decimals).into());
    }
    if events.last().is_some_and(|event| has_just_advanced(active, event)) {
        // Advancing changes x, and whichever of z and 1/z is interpolated.
        row.changed = vec![1, row.cells.len() - 1];
    }
    row.cells.push(fixed(increment, decimals).into());
    Row {
        status: edge_status(active, events),
        subject: Some(edge_subject(active.polygon(), edge.ends)),
        ..polygon_row(input, active.polygon(), row)
    }
}

/// Shows the active edge table.
pub fn edge_table(cx: &PanelContext) -> Option<Panel> {
    let input = cx.shared_state::<RasterInput>()?;
    let active = cx.shared_state::<ActiveTables>()?;
    let events = cx.shared_state::<Events>()?;
    let mut columns = columns!["edge", "x", "dx", "last-row", "z"];
    columns.extend(if input.screen.lens.perspective { columns!["reciprocal", "d-reciprocal"] } else { columns!["dz"] });
    let table = Table::new(columns, active.edges.iter().map(|active| edge_row(cx, input, active, events)));
    let mut panel = Panel::default();
    for (i, (row, active)) in table.rows.iter().zip(&active.edges).enumerate().take(8) {
        for (name, cell) in ["name", "x", "dx", "last"].iter().zip(&row.cells) {
            panel = panel.fact(format!("{name}-{i}"), cell.clone());
        }
        panel = panel.fact(format!("polygon-{i}"), input.name(active.polygon()));
    }
    let first = table.rows.first().map(|row| row.cells[0].clone()).unwrap_or_default();
    Some(panel.with(table).fact("count", active.edges.len()).fact("first", first))
}

/// Shows the active polygon table, with the coefficients of each polygon's plane in eye space.
pub fn polygon_table(cx: &PanelContext) -> Option<Panel> {
    let input = cx.shared_state::<RasterInput>()?;
    let active = cx.shared_state::<ActiveTables>()?;
    let event = cx.shared_state::<Events>()?.last()?;
    // A polygon that has just left the table is still listed, as removed.
    let leaving = match event.detail.polygon() {
        Some(index) if *event.line == LEAVE => input.screen.project(index),
        _ => None,
    };
    let mut polygons: Vec<&ScreenPolygon> = active.polygons.values().map(|lit| &lit.polygon).chain(&leaving).collect();
    polygons.sort_by_key(|polygon| polygon.index);
    let rows = polygons.into_iter().map(|polygon| {
        let status = if event.detail.polygon() != Some(polygon.index) {
            RowStatus::Plain
        } else if leaving.is_some() {
            RowStatus::Removed
        } else if *event.line == ENTER {
            RowStatus::Added
        } else {
            RowStatus::Current
        };
        let (normal, offset) = input.screen.eye_plane(polygon.index);
        let [a, b, c, d] = normal.extend(-offset).to_array().map(|value| fixed(value, 2));
        let row = row![input.scene.geometry.piece_name(polygon.index), polygon.rows.end - 1, a, b, c, d];
        Row { status, ..polygon_row(input, polygon.index, row) }
    });
    let table = Table::new(columns!["polygon", "last-row", "a", "b", "c", "d"], rows);
    Some(Panel::note(text!("tables-plane")).with(table).fact("count", active.polygons.len()))
}
