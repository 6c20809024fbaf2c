//! The curve with its construction, the levels as a table, and the weights.

pub mod teapot_patch;

use super::{BLEND, Bezier, RETURN, bernstein, control_points, point_at, split};
use crate::{
    algorithms::drawing_common::{
        graph_paper,
        graph_paper::{short_number, short_point},
        steps, steps_on,
    },
    base::{Domain, Value, number, text},
    exhibit::{Column, Mark, MarkShape, Panel, PanelContext, PanelOption, Plot, Row, Series, Stroke, Table, Tone},
};
use glam::{DVec2, DVec3};

pub const HULL: PanelOption = PanelOption::new("hull", Domain::Toggle, 0.0);
pub const HALVINGS: PanelOption = PanelOption::new("halvings", Domain::Integer(0, 5), 0.0);

fn flat(points: &[DVec3]) -> Vec<DVec2> {
    points.iter().map(|at| at.truncate()).collect()
}

/// Andrew's monotone chain.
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

/// The points of each level so far.
fn levels(cx: &PanelContext) -> Option<Vec<Vec<DVec2>>> {
    let mut levels = vec![cx.scene.drawing.points.clone()];
    for (level, blend) in steps_on(steps::<Bezier>(cx)?, &BLEND) {
        levels.resize(level + 1, Vec::new());
        levels[level].push(blend.at.truncate());
    }
    Some(levels)
}

pub fn figure(cx: &PanelContext) -> Option<Panel> {
    let (points, controls, now) = (&cx.scene.drawing.points, control_points(cx.scene), steps::<Bezier>(cx)?.last()?);
    let mut pieces = vec![controls.clone()];
    for _ in 0..cx.view.number(&HALVINGS) as u32 {
        pieces = pieces.iter().flat_map(|piece| split(piece, 0.5)).collect();
    }
    let mut marks = Vec::new();
    for piece in pieces.iter().filter(|_| cx.view.is_on(&HULL)) {
        marks.push(Mark::new(MarkShape::Filled(convex_hull(flat(piece))), Tone::Light).opacity(0.2));
    }
    let curve = (0..=120).map(|i| point_at(&controls, f64::from(i) / 120.0).truncate());
    marks.push(Mark::new(MarkShape::Polyline(curve.collect()), Tone::Ink).weight(2.0));
    marks.push(Mark::new(MarkShape::Polyline(points.clone()), Tone::Muted).dashed());
    let lines =
        if pieces.len() > 1 { pieces.iter().map(|piece| flat(piece)).collect() } else { levels(cx)?.split_off(1) };
    for (i, line) in (0..).zip(lines) {
        marks.push(Mark::new(MarkShape::Polyline(line.clone()), Tone::Series(i)));
        marks.extend(line.into_iter().filter(|_| pieces.len() <= 4).map(|at| Mark::dot(at, Tone::Series(i))));
    }
    marks.extend(points.iter().enumerate().map(|(i, &at)| Mark::dot(at, Tone::Ink).label(format!("P{i}"))));
    let at = now.detail.at.truncate();
    if [&BLEND, &RETURN].contains(&now.line) && pieces.len() == 1 {
        marks.push(Mark::dot(at, Tone::Accent).weight(1.5).label(short_point(at)));
    }
    // No point of a piece is farther from its chord than its control points are.
    let gap = |piece: &Vec<DVec3>| {
        let (first, chord) = (piece[0], (piece[piece.len() - 1] - piece[0]).normalize_or(DVec3::X));
        piece.iter().map(|&at| (at - first).cross(chord).length()).fold(0.0, f64::max)
    };
    let sheet = graph_paper::canvas(points.clone(), marks, graph_paper::handles(points, Tone::Ink).collect());
    let panel = Panel::default()
        .with(sheet)
        .fact("x", short_number(at.x))
        .fact("y", short_number(at.y))
        .fact("pieces", pieces.len());
    Some(panel.fact("gap", number::significant(pieces.iter().map(gap).fold(0.0, f64::max), 2)))
}

/// A row for each level.
pub fn table(cx: &PanelContext) -> Option<Panel> {
    let (count, now) = (cx.scene.drawing.points.len(), steps::<Bezier>(cx)?.last()?);
    let columns = [Column::new("level", text!("column-level"))]
        .into_iter()
        .chain((0..count).map(|i| Column::new(format!("p{i}"), format!("P{i}"))));
    let row = |(level, points): (usize, Vec<DVec2>)| {
        let is_current = *now.line == BLEND && now.detail.level == level;
        Row {
            cells: [level.into()]
                .into_iter()
                .chain((0..count).map(|i| Value::from(points.get(i).copied().map(short_point))))
                .collect(),
            changed: Vec::from_iter(is_current.then_some(now.detail.index + 1)),
            status: graph_paper::standing(is_current),
            tone: level.checked_sub(1).map(|i| Tone::Series(i as u32)),
            ..Row::default()
        }
    };
    Some(Panel::default().with(Table::new(columns.collect(), levels(cx)?.into_iter().enumerate().map(row))))
}

pub fn weights(cx: &PanelContext) -> Option<Panel> {
    let (degree, t) = (cx.scene.drawing.points.len() - 1, cx.scene.drawing.t);
    let series = |i: usize| Series {
        name: format!("P{i}: {}", short_number(bernstein(degree, i, t))).into(),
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
    let panel =
        Panel::default().with(plot).fact("sum", short_number((0..=degree).map(|i| bernstein(degree, i, t)).sum()));
    Some((0..=degree).fold(panel, |panel, i| panel.fact(format!("b-{i}"), short_number(bernstein(degree, i, t)))))
}
