//! The panels of clipping: the window with the line or polygon, and a table of each clipper's work.

use super::{
    ACCEPT, ACCEPT_RANGE, CHOOSE_SIDE, CODES, CROSS, ClipVariables, ClipWindow, Clipping, DONE, EDGE, ENTER,
    INEQUALITY, KEEP, LEAVE, MOVE_END, PARALLEL, REJECT, REJECT_RANGE, SIDE, SIDES, edge_place, outcode_text,
    side_name,
};
use crate::{
    algorithms::drawing_common::{
        DrawingRunner, PausedDrawing,
        graph_paper::{self, indexed, row_status, short_number, short_point},
        item_place, steps_on,
    },
    base::Value,
    exhibit::{Mark, MarkShape, Panel, PanelContext, Row, Table, Tone, canvas::rectangle, columns, row},
    scene::{Scene, render_options::Clipper},
};
use glam::DVec2;

fn is_accepted(paused: &PausedDrawing<Clipping>) -> bool {
    [&ACCEPT, &ACCEPT_RANGE].contains(&paused.event.line)
}

/// Draws Sutherland–Hodgman's input and output over the original polygon, with an arrow on the current edge.
fn polygon_marks(scene: &Scene, paused: &PausedDrawing<Clipping>) -> Vec<Mark> {
    let output = &paused.state.output;
    let mut marks = vec![Mark::new(MarkShape::Outline(scene.drawing.points.clone()), Tone::Muted).weight(0.7).dashed()];
    if *paused.event.line == DONE {
        marks.push(Mark::new(MarkShape::Outline(output.clone()), Tone::Good).weight(2.0));
    } else {
        marks.push(Mark::new(MarkShape::Outline(paused.state.input.clone()), Tone::Ink));
        marks.push(Mark::new(MarkShape::Polyline(output.clone()), Tone::Good).weight(2.0));
    }
    marks.extend(output.iter().map(|&at| Mark::dot(at, Tone::Good)));
    if [&EDGE, &CROSS, &KEEP].contains(&paused.event.line) {
        let [from, to] = paused.event.detail.ends;
        marks.push(Mark::arrow(from, to, Tone::Accent).weight(1.4));
        marks.extend([(from, "S"), (to, "E")].map(|(at, name)| Mark::dot(at, Tone::Accent).label(name)));
    }
    marks
}

/// Draws what is left of the line over the original, with the outcodes of its ends or the t of each crossing.
fn line_marks(scene: &Scene, paused: &PausedDrawing<Clipping>) -> Vec<Mark> {
    let [from, to] = [0, 1].map(|end| scene.drawing.points[end]);
    let line = paused.state.line;
    let uses_outcodes = scene.options.clipper == Clipper::CohenSutherland;
    let remaining = if uses_outcodes { line.ends } else { line.range.map(|t| from.lerp(to, t)) };
    let mut marks = vec![Mark::line(from, to, Tone::Muted).dashed()];
    for (_, crossing) in steps_on(&paused.events, &ENTER).chain(steps_on(&paused.events, &LEAVE)) {
        let t = crossing.q / crossing.p;
        let tone = if crossing.p < 0.0 { Tone::Diffuse } else { Tone::Specular };
        marks.push(Mark::dot(from.lerp(to, t), tone).label(format!("t = {}", short_number(t))));
    }
    if [&REJECT, &REJECT_RANGE].contains(&paused.event.line) {
        marks.push(Mark::line(line.ends[0], line.ends[1], Tone::Bad).weight(1.6).dashed());
    } else if line.range[0] <= line.range[1] {
        let tone = if is_accepted(paused) { Tone::Good } else { Tone::Ink };
        marks.push(Mark::line(remaining[0], remaining[1], tone).weight(2.0));
    }
    for (i, end) in [from, to].into_iter().enumerate() {
        // Cohen–Sutherland moves the endpoints, whereas Liang–Barsky measures t between the original ones.
        let at = if uses_outcodes { remaining[i] } else { end };
        marks.push(Mark::dot(at, Tone::Ink).label(indexed('P', i + 1)));
    }
    marks
}

/// Returns a point in each of the nine regions that the window's sides make, with the region's outcode.
pub(super) fn regions(window: ClipWindow) -> Vec<(DVec2, u8)> {
    let ClipWindow([min, max]) = window;
    let places = [min - DVec2::new(0.7, 0.55), min.midpoint(max), max + DVec2::new(0.7, 0.55)];
    let points = places.into_iter().flat_map(|row| places.map(|column| DVec2::new(column.x, row.y)));
    points.map(|at| (at, window.outcode(at))).collect()
}

/// Draws the window, and extends each of its sides across the `framed` points. The current side is highlighted.
fn window_marks(ClipWindow([min, max]): ClipWindow, framed: &[DVec2], paused: &PausedDrawing<Clipping>) -> Vec<Mark> {
    let (low, high) = framed.iter().fold((min, max), |(low, high), &at| (low.min(at), high.max(at)));
    let lines_with_a_side =
        [&CHOOSE_SIDE, &MOVE_END, &INEQUALITY, &PARALLEL, &ENTER, &LEAVE, &SIDE, &EDGE, &CROSS, &KEEP];
    let sides = [
        [low.with_x(min.x), high.with_x(min.x)],
        [low.with_x(max.x), high.with_x(max.x)],
        [low.with_y(min.y), high.with_y(min.y)],
        [low.with_y(max.y), high.with_y(max.y)],
    ];
    let mut marks = vec![Mark::new(MarkShape::Filled(rectangle(min, max)), Tone::Diffuse).opacity(0.1)];
    for (side, [from, to]) in sides.into_iter().enumerate() {
        let name = ["xmin", "xmax", "ymin", "ymax"][side];
        marks.push(Mark::dot(to, Tone::Diffuse).weight(0.3).label(name));
        if lines_with_a_side.contains(&paused.event.line) && paused.event.detail.side == side {
            marks.push(Mark::line(from, to, Tone::Accent));
        } else {
            marks.push(Mark::line(from, to, Tone::Diffuse).weight(0.6).opacity(0.6));
        }
    }
    marks.push(Mark::new(MarkShape::Outline(rectangle(min, max)), Tone::Diffuse));
    marks
}

/// Shows the window and what is being clipped, with handles on the points of both.
pub fn figure(cx: &PanelContext) -> Option<Panel> {
    let scene = &**cx.scene;
    let paused = cx.paused::<DrawingRunner<Clipping>>()?;
    let window = ClipWindow::of(scene);
    let is_polygon = scene.options.clipper == Clipper::SutherlandHodgman;
    let points = if is_polygon { &scene.drawing.points[..] } else { &scene.drawing.points[..2] };
    let framed = [points, &[window.0[0] - 1.0, window.0[1] + 1.0]].concat();

    let mut marks = window_marks(window, &framed, paused);
    if scene.options.clipper == Clipper::CohenSutherland {
        marks.extend(regions(window).into_iter().map(|(at, code)| Mark::text(at, format!("{code:04b}"), Tone::Muted)));
    }
    marks.extend(if is_polygon { polygon_marks(scene, paused) } else { line_marks(scene, paused) });
    let mut handles = Vec::from_iter(graph_paper::handles(points, Tone::Ink));
    for (i, corner) in scene.drawing.window.into_iter().enumerate() {
        handles.push(graph_paper::handle(corner, Tone::Diffuse, format!("drawing.window.{i}")));
    }
    Some(Panel::default().with(graph_paper::canvas(framed, marks, handles)))
}

/// Lists the ends of the line and their outcodes in each round of Cohen–Sutherland.
fn outcode_table(window: ClipWindow, paused: &PausedDrawing<Clipping>) -> Table {
    let rows = steps_on(&paused.events, &CODES).map(|(round, &ClipVariables { ends: [a, b], .. })| {
        let [code_a, code_b] = [a, b].map(|end| outcode_text(window.outcode(end)));
        let status = row_status(paused.event.place == item_place(round));
        Row { status, ..row![short_point(a), code_a, short_point(b), code_b] }
    });
    Table::new(columns!["end-a", "code-a", "end-b", "code-b"], rows)
}

/// Lists Liang–Barsky's p and q for each side, and the range of t once that side has been applied.
fn parameter_table(paused: &PausedDrawing<Clipping>) -> Table {
    let rows = steps_on(&paused.events, &INEQUALITY).map(|(side, &ClipVariables { p, q, .. })| {
        let mut updates = paused.events.iter().filter(|step| [&PARALLEL, &ENTER, &LEAVE].contains(&step.line));
        let update = updates.find(|step| step.place == item_place(side));
        let [t0, t1] = [0, 1].map(|end| update.map(|step| short_number(step.detail.range[end])));
        let t = match update {
            None => None,
            Some(_) if p == 0.0 => Some(Value::Absent),
            Some(_) => Some(short_number(q / p).into()),
        };
        let status = row_status(paused.event.place == item_place(side));
        Row { status, ..row![side_name(side), short_number(p), short_number(q), t, t0, t1] }
    });
    Table::new(columns!["side", "p", "q", "q-over-p", "t0", "t1"], rows)
}

/// Lists Sutherland–Hodgman's input and output side by side.
fn vertex_table(paused: &PausedDrawing<Clipping>) -> Table {
    let lists = [&paused.state.input, &paused.state.output];
    let rows = (0..lists[0].len().max(lists[1].len())).map(|i| {
        let [input, output] = lists.map(|list| list.get(i).copied().map(short_point));
        let is_current = *paused.event.line != SIDE && paused.event.place == edge_place(paused.event.detail.side, i);
        Row { status: row_status(is_current), ..row![i + 1, input, output] }
    });
    Table::new(columns!["k", "input", "output"], rows)
}

/// Shows the table of whichever clipper is in use.
pub fn table(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<DrawingRunner<Clipping>>()?;
    let table = match cx.scene.options.clipper {
        Clipper::CohenSutherland => outcode_table(ClipWindow::of(cx.scene), paused),
        Clipper::LiangBarsky => parameter_table(paused),
        Clipper::SutherlandHodgman => vertex_table(paused),
    };
    let rounds = Vec::from_iter(steps_on(&paused.events, &CODES).map(|(_, variables)| variables.ends));
    let moves = |end: usize| rounds.windows(2).filter(|pair| pair[0][end] != pair[1][end]).count();
    let crossings = |side: usize| steps_on(&paused.events, &CROSS).filter(|(_, step)| step.side == side).count();
    let input_x = paused.state.input.iter().map(|at| short_number(at.x).into());
    let panel = Panel::default()
        .with(table)
        .fact("crossings", Value::List((0..SIDES.len()).map(|side| crossings(side).into()).collect()))
        .fact("input-x", Value::List(input_x.collect()))
        .fact("cuts-a", moves(0))
        .fact("cuts-b", moves(1))
        .fact("kept", is_accepted(paused))
        .fact("cuts", steps_on(&paused.events, &MOVE_END).count())
        .fact("inputs", paused.state.input.len())
        .fact("outputs", paused.state.output.len());
    Some(panel)
}
