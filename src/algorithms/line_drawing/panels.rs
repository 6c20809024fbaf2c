//! The grid with the true line over it, and the table of decisions.

use super::{CIRCLE_LOOP, CIRCLE_PLOT, CIRCLE_TEST, DONE, LOOP, LineDrawing, Octant, PLOT, TEST, endpoints, radius};
use crate::{
    algorithms::drawing_common::{
        DrawingAlgorithm,
        graph_paper::{short_number, short_point, standing},
        steps, steps_on,
    },
    base::{Value, text},
    exhibit::{
        Canvas, Cells, DragHandle, Edit, Mark, MarkShape, Panel, PanelContext, Row, Table, Tone, canvas::rectangle,
        columns, row,
    },
    scene::render_options::Plotter,
};
use glam::{DVec2, IVec2};
use std::{f64::consts::TAU, sync::Arc};

fn center(pixel: IVec2) -> DVec2 {
    pixel.as_dvec2() + 0.5
}

fn frame(pixel: IVec2, tone: Tone) -> Mark {
    Mark::new(MarkShape::Outline(rectangle(center(pixel) - 0.46, center(pixel) + 0.46)), tone)
}

pub fn grid(cx: &PanelContext) -> Option<Panel> {
    let (scene, steps) = (&**cx.scene, steps::<LineDrawing>(cx)?);
    let (now, [from, to], octant) = (steps.last()?, endpoints(scene), Octant::of(scene));
    let is_circle = scene.options.plotter == Plotter::Circle;
    let (origin, major, minor) =
        if is_circle { (from, IVec2::X, IVec2::NEG_Y) } else { (IVec2::ZERO, octant.major, octant.minor) };
    let mut marks = vec![if is_circle {
        let rim = |i| center(from) + DVec2::from_angle(TAU * f64::from(i) / 180.0) * f64::from(radius(scene));
        Mark::new(MarkShape::Outline((0..180).map(rim).collect()), Tone::Ink)
    } else {
        Mark::line(center(from), center(to), Tone::Ink)
    }];
    let latest = steps_on(steps, &PLOT).chain(steps_on(steps, &CIRCLE_PLOT)).next_back().filter(|_| *now.line != DONE);
    marks.extend(latest.map(|(_, pen)| frame(origin + pen.at, Tone::Accent).weight(1.6)));
    let at = origin + now.detail.at;
    if [&TEST, &CIRCLE_TEST].contains(&now.line) {
        marks.extend([major, major + minor].map(|step| frame(at + step, Tone::Specular).dashed()));
        marks.push(
            Mark::dot(center(at + major) + minor.as_dvec2() / 2.0, Tone::Specular).label(text!("lines-midpoint")),
        );
    } else if ![&DONE, &LOOP, &CIRCLE_LOOP].contains(&now.line) {
        marks.push(Mark::dot(center(at), Tone::Accent));
    }
    let last = scene.size.as_dvec2() - 1.0;
    let handle = |(end, at): (usize, IVec2)| {
        marks.push(Mark::dot(center(at), Tone::Ink).weight(0.5).label(short_point(at.as_dvec2())));
        let drag = move |to: DVec2| {
            vec![Edit::numbers(format!("drawing.points.{end}"), to.floor().clamp(DVec2::ZERO, last).to_array())]
        };
        DragHandle { at: center(at), tone: Tone::Ink, on_drag: Arc::new(drag) }
    };
    let handles = [from, to].into_iter().enumerate().map(handle).collect();
    let set = LineDrawing::pixels(scene, steps);
    let count = set.len();
    let cells = Cells::new(scene.size, move |pixel| set.contains(&pixel).then_some([126, 184, 236]));
    let canvas = Canvas { marks, handles, rulers: true, is_graph_paper: true, ..Canvas::picture(scene, cells) };
    Some(Panel::default().with(canvas).fact("count", count))
}

pub fn decisions(cx: &PanelContext) -> Option<Panel> {
    let (steps, is_dda) = (steps::<LineDrawing>(cx)?, cx.scene.options.plotter == Plotter::Dda);
    let (now, tests) = (steps.last()?, Vec::from_iter(steps_on(steps, &TEST).chain(steps_on(steps, &CIRCLE_TEST))));
    let rows = steps_on(steps, &PLOT).chain(steps_on(steps, &CIRCLE_PLOT)).map(|(k, pen)| {
        let value = if is_dda { Some(pen.value) } else { tests.get(k).map(|(_, pen)| pen.value) };
        let is_current = now.place.item == Some(k as u32) && *now.line != DONE;
        Row { status: standing(is_current), ..row![k, pen.at.x, pen.at.y, value.map(short_number)] }
    });
    let table = Table::new(
        if is_dda { columns!["k", "x", "y", "unrounded"] } else { columns!["k", "x", "y", "decision"] },
        rows,
    );
    let (count, turns) = (table.rows.len(), tests.iter().filter(|(_, pen)| pen.value >= 0.0).count());
    let last = tests.last().map(|(_, pen)| Value::from(short_number(pen.value)));
    Some(Panel::default().with(table).fact("count", count).fact("turns", turns).fact("last", last))
}
