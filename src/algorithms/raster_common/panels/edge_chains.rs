//! The edge tables drawn as textbooks draw them, with a linked list of (x, Δx, ymax) for each bucket and for the active
//! edges.

use super::active_tables::{edge_status, has_just_advanced, polygon_row};
use crate::{
    algorithms::raster_common::{
        DONE, Detail, Events, RasterInput,
        edge_tables::{ActiveTables, Bucket, EdgeTable, INSERT},
    },
    base::{Value, number, text},
    exhibit::{
        ChainHead, Chains, Domain, Panel, PanelContext, PanelOption, Row, RowStatus, Table, columns, row,
        scene_canvas::edge_subject,
    },
    pipeline::raster::{Edge, ScreenPolygon},
};

pub const FRACTIONS: PanelOption = PanelOption::new("fractions", Domain::Toggle, 0.0);

/// The most boxes that are drawn in one list.
const MAX_BOXES: usize = 24;
/// Empty buckets are drawn only if the picture has no more rows than this.
const FEW_ROWS: usize = 40;
/// With more edges than this, only the buckets within [`NEAR_ROWS`] of the scan line show their boxes. The others show
/// a count.
const MANY_EDGES: usize = 500;
const NEAR_ROWS: u32 = 8;

fn edge_box(cx: &PanelContext, input: &RasterInput, polygon: &ScreenPolygon, edge: &Edge) -> Row {
    let conventions = cx.scene.conventions;
    let ymax = conventions.user_coordinate(polygon.vertices[edge.ends[1] as usize].screen.point().y);
    let [x, dx, ymax] = [conventions.user_coordinate(edge.x()), edge.dx(), ymax]
        .map(|value| number::trimmed(value, 3).as_fraction(cx.view.is_on(&FRACTIONS)));
    let cells = row![cx.scene.geometry.edge_name(polygon.index, edge.ends), x, dx, ymax];
    Row { subject: Some(edge_subject(polygon.index, edge.ends)), ..polygon_row(input, polygon.index, cells) }
}

/// Returns the first edges of bucket `y` in order of x, each with its polygon.
fn sorted_edges(input: &RasterInput, bucket: &Bucket, y: u32) -> Vec<(ScreenPolygon, Edge)> {
    let edges = bucket.edges.iter().take(MAX_BOXES).filter_map(|&(index, number)| {
        let polygon = input.screen.project(index)?;
        let edge = polygon.edges[number as usize].at_row(y as i32);
        Some((polygon, edge))
    });
    let mut edges: Vec<_> = edges.collect();
    edges.sort_by(|a, b| a.1.cmp_x_then_slope(&b.1));
    edges
}

/// Shows the edge table, with its buckets in the order of the picture's rows. An edge fades once it has become active.
pub fn buckets(cx: &PanelContext) -> Option<Panel> {
    let input = cx.shared_state::<RasterInput>()?;
    let table = cx.shared_state::<EdgeTable>()?;
    let events = cx.shared_state::<Events>()?;
    let event = events.last()?;
    let current_row = if *event.line == DONE { None } else { event.place.row };
    let buckets = cx.scene.conventions.y.rows_top_first((0..).zip(table.buckets.iter()).collect(), 1);
    let is_drawn = |(_, bucket): &(u32, &Bucket)| table.buckets.len() <= FEW_ROWS || !bucket.edges.is_empty();

    let is_crowded = table.buckets.iter().map(|bucket| bucket.edges.len()).sum::<usize>() > MANY_EDGES;
    let focus =
        current_row.or_else(|| (0..).zip(table.buckets.iter()).find(|(_, it)| !it.edges.is_empty()).map(|(y, _)| y));
    let shows_edges = |y: u32| !is_crowded || focus.is_some_and(|focus| y.abs_diff(focus) <= NEAR_ROWS);

    let mut heads = Vec::new();
    let mut boxes = Vec::new();
    for (y, bucket) in buckets.into_iter().filter(is_drawn) {
        let edges = if shows_edges(y) { sorted_edges(input, bucket, y) } else { Vec::new() };
        let this_row = if current_row == Some(y) { &events[..] } else { &[] };
        for (polygon, edge) in &edges {
            let detail = Detail::edge(polygon.index, edge);
            let inserted_at = this_row.iter().position(|step| *step.line == INSERT && step.detail == detail);
            let status = match inserted_at {
                Some(step) if step + 1 == events.len() => RowStatus::Added,
                Some(_) => RowStatus::Dimmed,
                None if current_row.is_some_and(|current_row| y < current_row) => RowStatus::Dimmed,
                None => RowStatus::Plain,
            };
            boxes.push(Row { status, ..edge_box(cx, input, polygon, edge) });
        }
        let polygons: Value = match &bucket.polygons[..] {
            few if few.len() <= 3 => {
                Vec::from_iter(few.iter().map(|&index| cx.scene.geometry.piece_name(index))).join(" ").into()
            }
            many => text!("tables-many", count = many.len()).into(),
        };
        heads.push(ChainHead {
            cells: vec![y.into(), polygons],
            status: if current_row == Some(y) { RowStatus::Current } else { RowStatus::Plain },
            length: edges.len(),
            omitted: bucket.edges.len() - edges.len(),
        });
    }
    let boxes = Table::new(columns!["edges", "x", "dx", "ymax"], boxes);
    Some(Panel::default().with(Chains { head_columns: columns!["row", "polygons"], heads, boxes }))
}

/// Shows the active edges as one linked list.
pub fn active(cx: &PanelContext) -> Option<Panel> {
    let input = cx.shared_state::<RasterInput>()?;
    let active = cx.shared_state::<ActiveTables>()?;
    let events = cx.shared_state::<Events>()?;
    let event = events.last()?;
    let boxes = active.edges.iter().take(MAX_BOXES).map(|active| Row {
        status: edge_status(active, events),
        changed: if has_just_advanced(active, event) { vec![1] } else { Vec::new() },
        ..edge_box(cx, input, &active.owner.polygon, &active.edge)
    });
    let boxes = Table::new(columns!["edge", "x", "dx", "ymax"], boxes);
    let head = ChainHead {
        cells: vec![event.place.row.into()],
        status: RowStatus::Plain,
        length: boxes.rows.len(),
        omitted: active.edges.len() - boxes.rows.len(),
    };
    Some(Panel::default().with(Chains { head_columns: columns!["row"], heads: vec![head], boxes }))
}
