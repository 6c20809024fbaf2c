//! Clipping to a rectangular window: a line by Cohen–Sutherland or Liang–Barsky, and a polygon by Sutherland–Hodgman.

pub mod panels;
#[cfg(test)]
mod tests;

use super::drawing_common::{
    DrawingAlgorithm,
    graph_paper::{short_number, short_point},
    item_place,
};
use crate::{
    base::{
        Mistake, Text,
        text::{Arguments, arguments},
    },
    scene::{Scene, render_options::Clipper},
    step::{Break, Event, Level, Line, Place, Probe, SourceFile, this_source},
};
use glam::DVec2;

const CODES: Line = Line::landmark("outcodes-codes");
const ACCEPT: Line = Line::landmark("outcodes-accept").indented(1);
const REJECT: Line = Line::landmark("outcodes-reject").indented(1);
const CHOOSE_SIDE: Line = Line::new("outcodes-choose", 1, &[]);
const MOVE_END: Line = Line::new("outcodes-cut", 1, &[]).calling(&Clipping::SOURCE, "intersection");
const BEGIN_RANGE: Line = Line::landmark("barsky-begin");
const INEQUALITY: Line = Line::new("barsky-side", 0, &[]);
const PARALLEL: Line = Line::new("barsky-parallel", 1, &[Level::Stage]);
const ENTER: Line = Line::new("barsky-enter", 1, &[Level::Stage]);
const LEAVE: Line = Line::new("barsky-leave", 1, &[Level::Stage]);
const REJECT_RANGE: Line = Line::landmark("barsky-reject");
const ACCEPT_RANGE: Line = Line::landmark("barsky-accept");
const SIDE: Line = Line::landmark("hodgman-side");
const EDGE: Line = Line::new("hodgman-edge", 1, &[]);
const CROSS: Line = Line::new("hodgman-cross", 2, &[]).calling(&Clipping::SOURCE, "intersection");
const KEEP: Line = Line::new("hodgman-keep", 2, &[]);
const DONE: Line = Line::landmark("hodgman-done");

/// The sides of the window. A side's number is its index here, and also its bit in an outcode.
const SIDES: [&str; 4] = ["left", "right", "bottom", "top"];

/// Clips the drawing with the algorithm that the `clipper` option names.
pub struct Clipping;

/// The line or the polygon, as far as it has been clipped.
#[derive(Clone, Debug)]
pub struct ClipState {
    /// The variables of the two line clippers.
    line: ClipVariables,
    /// The polygon that Sutherland–Hodgman is clipping against the current side.
    input: Vec<DVec2>,
    /// The vertices that it has output for that side.
    output: Vec<DVec2>,
}

/// The variables of a clipper's loop. Each step reports a copy of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClipVariables {
    /// The ends of what is left of the line, or of the polygon's current edge.
    pub ends: [DVec2; 2],
    /// The current side of the window.
    pub side: usize,
    /// The point that has just been chosen or computed.
    pub at: DVec2,
    /// In Liang–Barsky, the point of the line with parameter t is inside the current side if p·t ≤ q.
    pub p: f64,
    pub q: f64,
    /// t₀ and t₁, between which the line is inside all the sides so far.
    pub range: [f64; 2],
}

/// The window's lower left and upper right corners.
#[derive(Clone, Copy)]
struct ClipWindow([DVec2; 2]);

impl ClipWindow {
    fn of(scene: &Scene) -> Self {
        let [a, b] = scene.drawing.window;
        Self([a.min(b), a.max(b)])
    }

    /// Returns how far a point is from a side: positive on the inside, and negative on the outside.
    fn distance_inside(self, side: usize, at: DVec2) -> f64 {
        (at - self.0[side % 2])[side / 2] * if side.is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    /// Returns a bit for each side that the point is outside.
    fn outcode(self, at: DVec2) -> u8 {
        (0..4).map(|side| u8::from(self.distance_inside(side, at) < 0.0) << side).sum()
    }

    /// Returns the point where a segment crosses the line through a side.
    fn intersection(self, side: usize, [from, to]: [DVec2; 2]) -> DVec2 {
        let [before, after] = [from, to].map(|end| self.distance_inside(side, end));
        let mut at = from + (to - from) * before / (before - after);
        // Rounding must not leave the point just outside the side.
        at[side / 2] = self.0[side % 2][side / 2];
        at
    }
}

fn side_name(side: usize) -> Text {
    Text::named("side", SIDES[side])
}

fn outcode_text(code: u8) -> String {
    format!("{code:04b}₂")
}

/// Returns the place of Sutherland–Hodgman's steps on one edge of the polygon and one side of the window.
fn edge_place(side: usize, edge: usize) -> Place {
    item_place(100 * side + edge)
}

/// Returns the edges of a polygon, starting with the one that ends at its first vertex.
fn edges(polygon: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..polygon.len()).map(|i| [polygon[(i + polygon.len() - 1) % polygon.len()], polygon[i]])
}

fn cohen_sutherland(
    scene: &Scene,
    line: &mut ClipVariables,
    probe: &mut impl Probe<ClipVariables>,
) -> Result<(), Break> {
    let window = ClipWindow::of(scene);
    let mut round = 0;
    loop {
        let place = item_place(round);
        let codes = line.ends.map(|end| window.outcode(end));
        probe.report(&CODES, place, *line)?;
        if codes[0] | codes[1] == 0 || round == 1 && scene.has_mistake(Mistake::ClippedOnce) {
            return probe.report(&ACCEPT, place, *line);
        }
        if codes[0] & codes[1] != 0 {
            return probe.report(&REJECT, place, *line);
        }
        let outside = if codes[0] != 0 { 0 } else { 1 };
        line.at = line.ends[outside];
        line.side = codes[outside].trailing_zeros() as usize;
        probe.report(&CHOOSE_SIDE, place, *line)?;
        line.ends[outside] = window.intersection(line.side, [line.ends[outside], line.ends[1 - outside]]);
        probe.report(&MOVE_END, place, ClipVariables { at: line.ends[outside], ..*line })?;
        round += 1;
    }
}

fn liang_barsky(
    window: ClipWindow,
    line: &mut ClipVariables,
    probe: &mut impl Probe<ClipVariables>,
) -> Result<(), Break> {
    let [from, to] = line.ends;
    line.range = [0.0, 1.0];
    probe.report(&BEGIN_RANGE, Place::NOWHERE, *line)?;
    for side in 0..4 {
        let place = item_place(side);
        line.side = side;
        line.q = window.distance_inside(side, from);
        line.p = line.q - window.distance_inside(side, to);
        probe.report(&INEQUALITY, place, *line)?;
        if line.p == 0.0 {
            probe.report(&PARALLEL, place, *line)?;
        } else if line.p < 0.0 {
            line.range[0] = line.range[0].max(line.q / line.p);
            probe.report(&ENTER, place, *line)?;
        } else {
            line.range[1] = line.range[1].min(line.q / line.p);
            probe.report(&LEAVE, place, *line)?;
        }
        if line.p == 0.0 && line.q < 0.0 || line.range[0] > line.range[1] {
            return probe.report(&REJECT_RANGE, place, *line);
        }
    }
    line.ends = line.range.map(|t| from.lerp(to, t));
    probe.report(&ACCEPT_RANGE, Place::NOWHERE, *line)
}

fn sutherland_hodgman(
    window: ClipWindow,
    state: &mut ClipState,
    probe: &mut impl Probe<ClipVariables>,
) -> Result<(), Break> {
    let ClipState { input, output, .. } = state;
    for side in 0..4 {
        let step = |ends, at| ClipVariables { ends, side, at, ..ClipVariables::default() };
        *input = std::mem::take(output);
        probe.report(&SIDE, item_place(side), ClipVariables { side, ..ClipVariables::default() })?;
        for (i, edge) in edges(input).enumerate() {
            probe.report(&EDGE, edge_place(side, i), step(edge, edge[1]))?;
            let [starts_inside, ends_inside] = edge.map(|end| window.distance_inside(side, end) >= 0.0);
            if starts_inside != ends_inside {
                output.push(window.intersection(side, edge));
                probe.report(&CROSS, edge_place(side, i), step(edge, output[output.len() - 1]))?;
            }
            if ends_inside {
                output.push(edge[1]);
                probe.report(&KEEP, edge_place(side, i), step(edge, edge[1]))?;
            }
        }
    }
    Ok(())
}

impl DrawingAlgorithm for Clipping {
    type State = ClipState;
    type Detail = ClipVariables;
    const SOURCE: SourceFile = this_source!("mod.rs");

    fn lines(scene: &Scene) -> Vec<&'static Line> {
        match scene.options.clipper {
            Clipper::CohenSutherland => vec![&CODES, &ACCEPT, &REJECT, &CHOOSE_SIDE, &MOVE_END],
            Clipper::LiangBarsky => {
                vec![&BEGIN_RANGE, &INEQUALITY, &PARALLEL, &ENTER, &LEAVE, &REJECT_RANGE, &ACCEPT_RANGE]
            }
            Clipper::SutherlandHodgman => vec![&SIDE, &EDGE, &CROSS, &KEEP, &DONE],
        }
    }

    fn start(scene: &Scene) -> ClipState {
        let points = &scene.drawing.points;
        let line = ClipVariables { ends: [points[0], points[1]], ..ClipVariables::default() };
        ClipState { line, input: Vec::new(), output: points.clone() }
    }

    fn run(scene: &Scene, state: &mut ClipState, probe: &mut impl Probe<ClipVariables>) -> Result<(), Break> {
        match scene.options.clipper {
            Clipper::CohenSutherland => cohen_sutherland(scene, &mut state.line, probe),
            Clipper::LiangBarsky => liang_barsky(ClipWindow::of(scene), &mut state.line, probe),
            Clipper::SutherlandHodgman => {
                sutherland_hodgman(ClipWindow::of(scene), state, probe)?;
                probe.report(&DONE, Place::NOWHERE, ClipVariables { side: 3, ..ClipVariables::default() })
            }
        }
    }

    fn arguments(scene: &Scene, event: &Event<ClipVariables>) -> Arguments {
        let window = ClipWindow::of(scene);
        let step = event.detail;
        let [first, second] = step.ends.map(|end| window.outcode(end));
        let [was_inside, is_inside] = step.ends.map(|end| window.distance_inside(step.side, end) >= 0.0);
        arguments![
            from = short_point(step.ends[0]),
            to = short_point(step.ends[1]),
            at = short_point(step.at),
            first = outcode_text(first),
            second = outcode_text(second),
            common = outcode_text(first & second),
            side = side_name(step.side),
            was = was_inside,
            is = is_inside,
            p = short_number(step.p),
            q = short_number(step.q),
            t = (step.p != 0.0).then(|| short_number(step.q / step.p)),
            t0 = short_number(step.range[0]),
            t1 = short_number(step.range[1]),
        ]
    }
}
