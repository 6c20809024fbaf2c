//! The marks and tables that the rasterisers share.

use super::edge_chains::FRACTIONS;
use crate::{
    algorithms::raster_common::{
        Detail, Events, RasterInput, edge_tables,
        edge_tables::{ActiveEdge, ActiveTables},
        gouraud,
    },
    base::number::fixed,
    exhibit::{
        Mark, MarkShape, Overlay, Panel, PanelContext, Row, RowStatus, Subject, Table, Tone,
        canvas::rectangle,
        columns, row,
        scene_canvas::{edge_subject, outline},
    },
    pipeline::raster::ScreenPolygon,
    scene::PolygonIx,
    step::Event,
};
use glam::DVec2;

/// The scan line, the current polygon and span, and in the world the scan plane and the current fragment.
pub fn overlay(input: &RasterInput, events: &[Event<Detail>], active: Option<&ActiveTables>) -> Overlay {
    let mut overlay = Overlay::default();
    let Some(event) = events.last() else { return overlay };
    let (geometry, lens, width) = (&input.scene.geometry, &input.screen.lens, f64::from(input.scene.size.width));
    let polygon = event.detail.polygon().and_then(|index| input.screen.project(index));
    if let Some(polygon) = &polygon {
        let id = geometry.id(polygon.index);
        let current =
            if let Detail::Edge { ends, .. } = event.detail { Some(edge_subject(polygon.index, ends)) } else { None };
        let stress = |mark: Mark| {
            if mark.subject == current { Mark { tone: Tone::Accent, ..mark }.weight(2.6) } else { mark.weight(1.5) }
        };
        overlay.picture.extend(outline(polygon, id).map(stress));
        let corners = geometry.outline(geometry.polygons[polygon.index.0 as usize].vertices);
        overlay.world.push(Mark::new(MarkShape::Outline(corners.collect()), Tone::Accent).weight(1.5));
        overlay.picture.extend(intensity_marks(input, polygon, events));
    }
    let Some(y) = event.place.row.map(|y| f64::from(y) + 0.5) else { return overlay };
    overlay.picture.push(Mark::line(DVec2::new(0.0, y), DVec2::new(width, y), Tone::Accent).weight(0.8).opacity(0.8));
    let [first, last] = lens.depth_range;
    let slice =
        [(0.0, first), (width, first), (width, last), (0.0, last)].map(|(x, d)| lens.world_at(DVec2::new(x, y), -d));
    overlay.world.push(Mark::new(MarkShape::Filled(slice.to_vec()), Tone::Accent).opacity(0.14));
    overlay.world.push(Mark::new(MarkShape::Outline(slice.to_vec()), Tone::Accent).weight(0.6));

    let run =
        events.iter().rev().take_while(|earlier| earlier.place.row == event.place.row).find_map(
            |earlier| match earlier.detail {
                Detail::Span { start, end, .. } | Detail::Interval { start, end, .. } => Some(Some((start, end))),
                Detail::Edge { .. } => Some(None),
                _ => None,
            },
        );
    if let Some((start, end)) = run.flatten().filter(|(start, end)| start < end) {
        let corners = rectangle(DVec2::new(start.into(), y - 0.5), DVec2::new(end.into(), y + 0.5));
        overlay.picture.push(Mark::new(MarkShape::Outline(corners), Tone::Accent).weight(0.8));
    }
    if let Some(active) = active.filter(|active| active.edges.len() <= 40) {
        let moved = advanced_edge_count(active, event);
        overlay.picture.extend(active.edges.iter().enumerate().map(|(i, active)| {
            let id = geometry.id(active.polygon());
            let at = DVec2::new(active.edge.x(), if i < moved { y + 1.0 } else { y });
            Mark::dot(at, Tone::polygon(id)).with_subject(edge_subject(active.polygon(), active.edge.ends))
        }));
    }
    if let (Some(pixel), Some(polygon)) = (event.place.pixel(), polygon) {
        let point = lens.world_at(pixel.center(), input.screen.depth.z(polygon.plane.at(pixel)));
        overlay.world.push(Mark::line(lens.ray(pixel.center()).origin, point, Tone::Eye).weight(0.8));
        overlay.world.push(Mark::dot(point, Tone::Accent));
    }
    overlay
}

/// Gouraud's intensities where they have been worked out: at the corners, and at the ends of the span.
fn intensity_marks(input: &RasterInput, polygon: &ScreenPolygon, events: &[Event<Detail>]) -> Vec<Mark> {
    let label = |lit| fixed(input.intensity(polygon.index, lit), 2);
    let row = events.last().and_then(|event| event.place.row);
    let own = events.iter().filter(|event| event.detail.polygon() == Some(polygon.index));
    own.flat_map(|event| match (event.detail, event.place.row) {
        (Detail::Vertex { corner, lit, .. }, _) if *event.line == gouraud::LIGHT => {
            vec![Mark::dot(polygon.vertices[corner as usize].screen.point(), Tone::Ink).label(label(lit))]
        }
        (Detail::SpanEnds { x, lit, .. }, Some(y)) if row == Some(y) => {
            (0..2).map(|i| Mark::dot(DVec2::new(x[i], f64::from(y) + 0.5), Tone::Accent).label(label(lit[i]))).collect()
        }
        _ => Vec::new(),
    })
    .collect()
}

pub fn is_about(active: &ActiveEdge, event: &Event<Detail>) -> bool {
    match event.detail {
        Detail::Edge { polygon, ends, .. } => (polygon, ends) == (active.polygon(), active.edge.ends),
        Detail::Span { polygon, edges, .. } => polygon == active.polygon() && edges.contains(&active.edge.ends),
        _ => false,
    }
}

/// How many edges, from the top of the table, are already on the next row.
fn advanced_edge_count(active: &ActiveTables, event: &Event<Detail>) -> usize {
    let current = active
        .edges
        .iter()
        .position(|active| event.line.name() == edge_tables::ADVANCE.name() && is_about(active, event));
    current.map_or(0, |i| i + 1)
}

pub fn polygon_row(input: &RasterInput, polygon: PolygonIx, row: Row) -> Row {
    let id = input.scene.geometry.id(polygon);
    Row { tone: Some(Tone::polygon(id)), subject: Some(Subject::Polygon(id)), ..row }
}

/// How an active edge stands to the last of some steps. While a span is filled, its two edges are the current ones.
pub fn standing(active: &ActiveEdge, events: &[Event<Detail>]) -> RowStatus {
    let Some(event) = events.last() else { return RowStatus::Plain };
    let pair =
        events.iter().rfind(|earlier| event.place.column.is_some() && matches!(earlier.detail, Detail::Span { .. }));
    match is_about(active, pair.unwrap_or(event)) {
        _ if active.retired => RowStatus::Removed,
        true if *event.line == edge_tables::INSERT => RowStatus::Added,
        true => RowStatus::Current,
        false => RowStatus::Plain,
    }
}

/// The active edge table.
pub fn edge_table(cx: &PanelContext) -> Option<Panel> {
    let (input, active, events) =
        (cx.shared_state::<RasterInput>()?, cx.shared_state::<ActiveTables>()?, cx.shared_state::<Events>()?);
    let (event, decimals) = (events.last()?, input.depth_decimals());
    let shown = |value| fixed(value, 3).as_fraction(cx.view.is_on(&FRACTIONS));
    let (rule, perspective) = (&input.screen.depth, input.screen.lens.perspective);
    let key = |active: &ActiveEdge| {
        let short_of_center = active.edge.x() - (f64::from(active.edge.column()) + 0.5);
        active.depth.0 as f64 + active.owner.polygon.plane.dx as f64 * short_of_center
    };
    let rows = active.edges.iter().map(|active| {
        let (edge, mut next) = (&active.edge, active.clone());
        next.advance();
        let name = input.scene.geometry.edge_name(active.polygon(), edge.ends);
        let mut cells = row![
            name,
            shown(cx.scene.conventions.user_coordinate(edge.x())),
            shown(edge.dx()),
            edge.rows.end - 1,
            fixed(rule.z_of_key(key(active)), decimals)
        ];
        let [carried, after] = [active, &next].map(|edge| rule.interpolated(key(edge)));
        let shown = |value| fixed(value, input.increment_decimals(after - carried)).into();
        cells.cells.extend(perspective.then(|| shown(carried)).into_iter().chain([shown(after - carried)]));
        let (status, is_current) = (standing(active, events), is_about(active, event));
        let changed = if is_current && event.line.name() == edge_tables::ADVANCE.name() {
            vec![1, if perspective { 5 } else { 4 }]
        } else {
            Vec::new()
        };
        let subject = Some(edge_subject(active.polygon(), edge.ends));
        Row { status, changed, subject, ..polygon_row(input, active.polygon(), cells) }
    });
    let mut columns = columns!["edge", "x", "dx", "last-row", "z"];
    columns.extend(if perspective { columns!["reciprocal", "d-reciprocal"] } else { columns!["dz"] });
    let table = Table::new(columns, rows);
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

/// The active polygon table.
pub fn polygon_table(cx: &PanelContext) -> Option<Panel> {
    let (input, active, event) =
        (cx.shared_state::<RasterInput>()?, cx.shared_state::<ActiveTables>()?, cx.shared_state::<Events>()?.last()?);
    let leaving = event
        .detail
        .polygon()
        .filter(|_| *event.line == edge_tables::LEAVE)
        .and_then(|index| input.screen.project(index));
    let mut polygons: Vec<&ScreenPolygon> =
        active.polygons.values().map(|drawn| &drawn.polygon).chain(&leaving).collect();
    polygons.sort_by_key(|polygon| polygon.index);
    let rows = polygons.into_iter().map(|polygon| {
        let status = match event.detail.polygon() == Some(polygon.index) {
            true if leaving.is_some() => RowStatus::Removed,
            true if *event.line == edge_tables::ENTER => RowStatus::Added,
            true => RowStatus::Current,
            false => RowStatus::Plain,
        };
        let (normal, offset) = input.screen.eye_plane(polygon.index);
        let [a, b, c, d] = normal.extend(-offset).to_array().map(|value| fixed(value, 2));
        Row {
            status,
            ..polygon_row(
                input,
                polygon.index,
                row![input.scene.geometry.piece_name(polygon.index), polygon.rows.end - 1, a, b, c, d],
            )
        }
    });
    let table = Table::new(columns!["polygon", "last-row", "a", "b", "c", "d"], rows);
    Some(Panel::default().with(table).fact("count", active.polygons.len()))
}
