//! The edge table as textbooks draw it: buckets with their chains of (x, Δx, ymax), and the active edges as one more.

use super::active_tables::{is_about, polygon_row, standing};
use crate::{
    algorithms::raster_common::{
        DONE, Detail, Events, RasterInput,
        edge_tables::{ADVANCE, ActiveTables, Bucket, EdgeTable, INSERT},
    },
    base::{Value, number, text},
    exhibit::{
        ChainHead, Chains, Domain, Panel, PanelContext, PanelOption, Row, RowStatus, Table, columns, row,
        scene_canvas::edge_subject,
    },
    pipeline::raster::{Edge, ScreenPolygon},
};

pub const FRACTIONS: PanelOption = PanelOption::new("fractions", Domain::Toggle, 0.0);

/// The most boxes of one chain that are drawn, and the most rows whose empty buckets are drawn too.
const MAX_BOXES: usize = 24;
const FEW_ROWS: usize = 40;
/// With more edges than this, only the buckets near the scan line have their boxes, and the others a count.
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

/// The first edges of bucket `y` in order of x, each with its polygon.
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

/// The Y buckets, in the order that the picture has their rows. An edge fades once it has been taken up.
pub fn buckets(cx: &PanelContext) -> Option<Panel> {
    let (from, events) = (cx.shared_state::<EdgeTable>()?, cx.shared_state::<Events>()?);
    let (input, event) = (&from.input, events.last()?);
    let now = event.place.row.filter(|_| *event.line != DONE);
    let buckets = cx.scene.conventions.y.rows_top_first((0..).zip(from.buckets.iter()).collect(), 1);
    let is_drawn = |(_, bucket): &(u32, &Bucket)| from.buckets.len() <= FEW_ROWS || !bucket.edges.is_empty();

    let is_crowded = from.buckets.iter().map(|bucket| bucket.edges.len()).sum::<usize>() > MANY_EDGES;
    let middle = now.or_else(|| (0..).zip(from.buckets.iter()).find(|(_, it)| !it.edges.is_empty()).map(|(y, _)| y));
    let is_open = |y: u32| !is_crowded || middle.is_some_and(|middle| y.abs_diff(middle) <= NEAR_ROWS);

    let (mut heads, mut boxes) = (Vec::new(), Vec::new());
    for (y, bucket) in buckets.into_iter().filter(is_drawn) {
        let edges = if is_open(y) { sorted_edges(input, bucket, y) } else { Vec::new() };
        let this_row = if now == Some(y) { &events[..] } else { &[] };
        for (polygon, edge) in &edges {
            let detail = Detail::edge(polygon.index, edge);
            let taken = this_row.iter().position(|told| *told.line == INSERT && told.detail == detail);
            let status = match taken {
                Some(step) if step + 1 == events.len() => RowStatus::Added,
                Some(_) => RowStatus::Dimmed,
                None if now.is_some_and(|now| y < now) => RowStatus::Dimmed,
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
            status: if now == Some(y) { RowStatus::Current } else { RowStatus::Plain },
            length: edges.len(),
            omitted: bucket.edges.len() - edges.len(),
        });
    }
    let boxes = Table::new(columns!["edges", "x", "dx", "ymax"], boxes);
    Some(Panel::default().with(Chains { head_columns: columns!["row", "polygons"], heads, boxes }))
}

/// The active edges as one chain.
pub fn active(cx: &PanelContext) -> Option<Panel> {
    let (input, active, events) =
        (cx.shared_state::<RasterInput>()?, cx.shared_state::<ActiveTables>()?, cx.shared_state::<Events>()?);
    let event = events.last()?;
    let boxes = active.edges.iter().take(MAX_BOXES).map(|active| {
        let has_moved = event.line.name() == ADVANCE.name() && is_about(active, event);
        Row {
            status: standing(active, events),
            changed: Vec::from_iter(has_moved.then_some(1)),
            ..edge_box(cx, input, &active.owner.polygon, &active.edge)
        }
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
