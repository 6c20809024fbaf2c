//! The window with what is being cut, and each clipper's table.

use super::{
    ACCEPT, CHOOSE, CODES, CROSS, CUT, ClipStep, ClipWindow, Clipping, DONE, EDGE, EMPTY, ENTER, KEEP, KEPT, LEAVE,
    PARALLEL, RATES, REJECT, SIDE, outcode_text, side_name,
};
use crate::{
    algorithms::drawing_common::{
        graph_paper,
        graph_paper::{short_number, short_point, standing},
        steps, steps_on,
    },
    base::Value,
    exhibit::{Mark, MarkShape, Panel, PanelContext, Row, Table, Tone, canvas::rectangle, columns, row},
    scene::{Scene, render_options::Clipper},
    step::Event,
};
use glam::DVec2;

/// The polygon that goes into the side in hand, and what has come out so far.
pub(super) fn lists(scene: &Scene, steps: &[Event<ClipStep>]) -> [Vec<DVec2>; 2] {
    let (mut input, mut output) = (Vec::new(), scene.drawing.points.clone());
    for step in steps {
        if *step.line == SIDE {
            input = std::mem::take(&mut output);
        }
        output.extend([&CROSS, &KEEP].contains(&step.line).then_some(step.detail.at));
    }
    [input, output]
}

fn polygon_marks(scene: &Scene, steps: &[Event<ClipStep>], now: &Event<ClipStep>) -> Vec<Mark> {
    let [input, output] = lists(scene, steps);
    let mut marks = vec![Mark::new(MarkShape::Outline(scene.drawing.points.clone()), Tone::Muted).weight(0.7).dashed()];
    if *now.line == DONE {
        marks.push(Mark::new(MarkShape::Outline(output.clone()), Tone::Good).weight(2.0));
    } else {
        marks.push(Mark::new(MarkShape::Outline(input), Tone::Ink));
        marks.push(Mark::new(MarkShape::Polyline(output.clone()), Tone::Good).weight(2.0));
    }
    marks.extend(output.into_iter().map(|at| Mark::dot(at, Tone::Good)));
    let [from, to] = now.detail.ends;
    marks.extend([&EDGE, &CROSS, &KEEP].contains(&now.line).then(|| Mark::arrow(from, to, Tone::Accent).weight(1.4)));
    marks
}

fn line_marks(scene: &Scene, steps: &[Event<ClipStep>], now: &Event<ClipStep>) -> Vec<Mark> {
    let (from, to, window) = (scene.drawing.points[0], scene.drawing.points[1], ClipWindow::of(scene));
    let has_codes = scene.options.clipper == Clipper::CohenSutherland;
    let left = if has_codes { now.detail.ends } else { now.detail.range.map(|t| from.lerp(to, t)) };
    let mut marks = vec![Mark::line(from, to, Tone::Muted).dashed()];
    for (_, cut) in steps_on(steps, &ENTER).chain(steps_on(steps, &LEAVE)) {
        let (t, tone) = (cut.q / cut.p, if cut.p < 0.0 { Tone::Diffuse } else { Tone::Specular });
        marks.push(Mark::dot(from.lerp(to, t), tone).label(format!("t = {}", short_number(t))));
    }
    if [&REJECT, &EMPTY].contains(&now.line) {
        marks.push(Mark::line(now.detail.ends[0], now.detail.ends[1], Tone::Bad).weight(1.6).dashed());
    } else if now.detail.range[0] <= now.detail.range[1] {
        let tone = if [&ACCEPT, &KEPT].contains(&now.line) { Tone::Good } else { Tone::Ink };
        marks.push(Mark::line(left[0], left[1], tone).weight(2.0));
    }
    let coded = |end: DVec2| Mark::dot(end, Tone::Ink).label(outcode_text(window.outcode(end)));
    marks.extend(left.map(coded).into_iter().filter(|_| has_codes));
    marks
}

pub fn figure(cx: &PanelContext) -> Option<Panel> {
    let (scene, steps) = (&**cx.scene, steps::<Clipping>(cx)?);
    let (now, ClipWindow([min, max])) = (steps.last()?, ClipWindow::of(scene));
    let is_polygon = scene.options.clipper == Clipper::SutherlandHodgman;
    let points = if is_polygon { &scene.drawing.points[..] } else { &scene.drawing.points[..2] };
    let held = Vec::from_iter(points.iter().copied().chain([min - 1.0, max + 1.0]));
    let (low, high) = held.iter().fold((min, max), |(low, high), &at| (low.min(at), high.max(at)));

    let mut marks = vec![Mark::new(MarkShape::Filled(rectangle(min, max)), Tone::Diffuse).opacity(0.1)];
    let is_at_side =
        [&CHOOSE, &CUT, &RATES, &PARALLEL, &ENTER, &LEAVE, &SIDE, &EDGE, &CROSS, &KEEP].contains(&now.line);
    for side in 0..4 {
        let (mut from, mut to, at) = (low, high, [min, max][side % 2][side / 2]);
        (from[side / 2], to[side / 2]) = (at, at);
        let is_current = is_at_side && now.detail.side == side;
        marks.push(if is_current {
            Mark::line(from, to, Tone::Accent)
        } else {
            Mark::line(from, to, Tone::Diffuse).weight(0.6).opacity(0.6)
        });
    }
    marks.push(Mark::new(MarkShape::Outline(rectangle(min, max)), Tone::Diffuse));
    marks.extend(if is_polygon { polygon_marks(scene, steps, now) } else { line_marks(scene, steps, now) });
    let corners =
        [0, 1].map(|i| graph_paper::handle(scene.drawing.window[i], Tone::Diffuse, format!("drawing.window.{i}")));
    Some(Panel::default().with(graph_paper::canvas(
        held,
        marks,
        graph_paper::handles(points, Tone::Ink).chain(corners).collect(),
    )))
}

pub fn table(cx: &PanelContext) -> Option<Panel> {
    let (scene, steps) = (&**cx.scene, steps::<Clipping>(cx)?);
    let (now, window, [input, output]) = (steps.last()?, ClipWindow::of(scene), lists(scene, steps));
    let marked = |i: usize, row: Row| Row { status: standing(now.place.item == Some(i as u32)), ..row };
    let table = match scene.options.clipper {
        Clipper::CohenSutherland => {
            let round = |(i, ClipStep { ends: [a, b], .. }): (usize, &ClipStep)| {
                marked(
                    i,
                    row![
                        short_point(*a),
                        outcode_text(window.outcode(*a)),
                        short_point(*b),
                        outcode_text(window.outcode(*b))
                    ],
                )
            };
            Table::new(columns!["end-a", "code-a", "end-b", "code-b"], steps_on(steps, &CODES).map(round))
        }
        Clipper::LiangBarsky => {
            let side = |(i, cut): (usize, &ClipStep)| {
                let settled =
                    [&PARALLEL, &ENTER, &LEAVE].into_iter().flat_map(|line| steps_on(steps, line)).find(|it| it.0 == i);
                let [t0, t1] = [0, 1].map(|end| settled.map(|(_, cut)| short_number(cut.range[end])));
                let t = settled.map(|_| if cut.p == 0.0 { Value::Absent } else { short_number(cut.q / cut.p).into() });
                marked(i, row![side_name(i), short_number(cut.p), short_number(cut.q), t, t0, t1])
            };
            Table::new(columns!["side", "p", "q", "q-over-p", "t0", "t1"], steps_on(steps, &RATES).map(side))
        }
        Clipper::SutherlandHodgman => {
            let vertex = |i: usize| {
                let [was, is] = [&input, &output].map(|list| list.get(i).copied().map(short_point));
                let is_current = *now.line != SIDE && now.place.item == Some((100 * now.detail.side + i) as u32);
                Row { status: standing(is_current), ..row![i + 1, was, is] }
            };
            Table::new(columns!["k", "input", "output"], (0..input.len().max(output.len())).map(vertex))
        }
    };
    let is_kept = [&ACCEPT, &KEPT].contains(&now.line);
    let panel = Panel::default().with(table).fact("kept", is_kept).fact("cuts", steps_on(steps, &CUT).count());
    Some(panel.fact("inputs", input.len()).fact("outputs", output.len()))
}
