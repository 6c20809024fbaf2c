//! The panels of Bézier curves: the curve with its construction, a table of the levels, and the Bernstein weights.

pub mod joint;
pub mod teapot_patch;

use super::{BLEND, Bezier, RETURN, bernstein, control_points, point_at, split};
use crate::{
    algorithms::drawing_common::{
        DrawingRunner, PausedDrawing,
        graph_paper::{self, indexed, row_status, short_number, short_point},
    },
    base::{Domain, Value, number, text},
    exhibit::{Column, Mark, MarkShape, Panel, PanelContext, PanelOption, Plot, Row, Series, Stroke, Table, Tone},
};
use glam::{DVec2, DVec3};

pub const HULL: PanelOption = PanelOption::new("hull", Domain::Toggle, 0.0);
pub const HALVINGS: PanelOption = PanelOption::new("halvings", Domain::Integer(0, 5), 0.0);

fn to_2d(points: &[DVec3]) -> Vec<DVec2> {
    points.iter().map(|at| at.truncate()).collect()
}

/// Returns the convex hull of some points, by Andrew's monotone chain algorithm.
fn convex_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut chain: Vec<DVec2> = Vec::new();
        for &next in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(next - b) <= 0.0) {
                chain.pop();
            }
            chain.push(next);
        }
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

/// Returns the points of each level, as far as they have been computed.
fn levels(paused: &PausedDrawing<Bezier>) -> Vec<Vec<DVec2>> {
    let mut latest = to_2d(&paused.state.points);
    if *paused.event.line == BLEND {
        // The rest of the list still belongs to the level before.
        latest.truncate(paused.event.detail.index + 1);
    }
    paused.state.earlier_levels.iter().map(|level| to_2d(level)).chain([latest]).collect()
}

/// Returns how far the control points of a curve are from its chord. No point of the curve is farther.
fn distance_from_chord(control_points: &[DVec3]) -> f64 {
    let first = control_points[0];
    let chord = (control_points[control_points.len() - 1] - first).normalize_or(DVec3::X);
    control_points.iter().map(|&at| (at - first).cross(chord).length()).fold(0.0, f64::max)
}

/// Shows the curve with the construction so far or, if it has been halved, with the control polygon of each piece.
pub fn figure(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<DrawingRunner<Bezier>>()?;
    let points = &cx.scene.drawing.points;
    let control_points = control_points(cx.scene);
    let mut pieces = vec![control_points.clone()];
    for _ in 0..cx.view.number(&HALVINGS) as u32 {
        pieces = pieces.iter().flat_map(|piece| split(piece, 0.5)).collect();
    }
    let mut marks = Vec::new();
    if cx.view.is_on(&HULL) {
        for piece in &pieces {
            marks.push(Mark::new(MarkShape::Filled(convex_hull(to_2d(piece))), Tone::Light).opacity(0.2));
        }
    }
    let curve = (0..=120).map(|i| point_at(&control_points, f64::from(i) / 120.0).truncate());
    marks.push(Mark::new(MarkShape::Polyline(curve.collect()), Tone::Ink).weight(2.0));
    marks.push(Mark::new(MarkShape::Polyline(points.clone()), Tone::Muted).dashed());
    let polylines =
        if pieces.len() > 1 { pieces.iter().map(|piece| to_2d(piece)).collect() } else { levels(paused).split_off(1) };
    for (i, polyline) in (0..).zip(polylines) {
        marks.push(Mark::new(MarkShape::Polyline(polyline.clone()), Tone::Series(i)));
        if pieces.len() <= 4 {
            marks.extend(polyline.into_iter().map(|at| Mark::dot(at, Tone::Series(i))));
        }
    }
    marks.extend(points.iter().enumerate().map(|(i, &at)| Mark::dot(at, Tone::Ink).label(indexed('P', i))));
    let at = paused.event.detail.at.truncate();
    if [&BLEND, &RETURN].contains(&paused.event.line) && pieces.len() == 1 {
        marks.push(Mark::dot(at, Tone::Accent).weight(1.5).label(short_point(at)));
    }
    let gap = pieces.iter().map(|piece| distance_from_chord(piece)).fold(0.0, f64::max);
    let panel = Panel::default()
        .with(graph_paper::canvas(points.clone(), marks, graph_paper::handles(points, Tone::Ink).collect()))
        .fact("x", short_number(at.x))
        .fact("y", short_number(at.y))
        .fact("pieces", pieces.len())
        .fact("gap", number::significant(gap, 2));
    Some(panel)
}

/// Lists the points of the construction, one level to a row.
pub fn table(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<DrawingRunner<Bezier>>()?;
    let count = cx.scene.drawing.points.len();
    let mut columns = vec![Column::new("level", text!("column-level"))];
    columns.extend((0..count).map(|i| Column::new(format!("p{i}"), format!("P{i}"))));
    let levels = levels(paused);
    let last_y = Value::List(levels.last()?.iter().map(|at| short_number(at.y).into()).collect());
    let rows = levels.into_iter().enumerate().map(|(level, points)| {
        let is_current = *paused.event.line == BLEND && paused.event.detail.level == level;
        let mut cells = vec![Value::from(level)];
        cells.extend((0..count).map(|i| Value::from(points.get(i).copied().map(short_point))));
        Row {
            cells,
            changed: if is_current { vec![paused.event.detail.index + 1] } else { Vec::new() },
            status: row_status(is_current),
            tone: level.checked_sub(1).map(|i| Tone::Series(i as u32)),
            ..Row::default()
        }
    });
    Some(Panel::default().with(Table::new(columns, rows)).fact("last-y", last_y))
}

/// Plots the weight of each control point against t.
pub fn weights(cx: &PanelContext) -> Option<Panel> {
    let degree = cx.scene.drawing.points.len() - 1;
    let t = cx.scene.drawing.t;
    let series = |i: usize| Series {
        name: format!("{} = {}", indexed('B', i), short_number(bernstein(degree, i, t))).into(),
        tone: Tone::Series(i as u32),
        stroke: Stroke::Solid,
        points: (0..=60).map(|k| f64::from(k) / 60.0).map(|t| [t, bernstein(degree, i, t)]).collect(),
    };
    let plot = Plot {
        x_label: "t".into(),
        y_label: text!("column-weight"),
        series: (0..=degree).map(series).collect(),
        cursor: Some(t),
        ..Plot::default()
    };
    let sum = (0..=degree).map(|i| bernstein(degree, i, t)).sum();
    let mut panel = Panel::default().with(plot).fact("sum", short_number(sum));
    for i in 0..=degree {
        panel = panel.fact(format!("b-{i}"), short_number(bernstein(degree, i, t)));
    }
    Some(panel)
}
