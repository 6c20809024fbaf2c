//! Clipping to a window: a line by Cohen and Sutherland or by Liang and Barsky, a polygon by Sutherland and Hodgman.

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
const ACCEPT: Line = Line::landmark("outcodes-accept");
const REJECT: Line = Line::landmark("outcodes-reject");
const CHOOSE: Line = Line::new("outcodes-choose", 1, &[]);
const CUT: Line = Line::new("outcodes-cut", 1, &[]).calling(&Clipping::SOURCE, "intersection");
const WHOLE: Line = Line::landmark("barsky-begin");
const RATES: Line = Line::new("barsky-side", 0, &[]);
const PARALLEL: Line = Line::new("barsky-parallel", 1, &[Level::Stage]);
const ENTER: Line = Line::new("barsky-enter", 1, &[Level::Stage]);
const LEAVE: Line = Line::new("barsky-leave", 1, &[Level::Stage]);
const EMPTY: Line = Line::landmark("barsky-reject");
const KEPT: Line = Line::landmark("barsky-accept");
const SIDE: Line = Line::landmark("hodgman-side");
const EDGE: Line = Line::new("hodgman-edge", 1, &[]);
const CROSS: Line = Line::new("hodgman-cross", 2, &[]).calling(&Clipping::SOURCE, "intersection");
const KEEP: Line = Line::new("hodgman-keep", 2, &[]);
const DONE: Line = Line::landmark("hodgman-done");

/// The sides, in the order of an outcode's bits from the lowest.
const SIDES: [&str; 4] = ["left", "right", "bottom", "top"];

/// See the module.
pub struct Clipping;

/// The loop's variables.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClipStep {
    /// What is left of the line, or a polygon's edge in hand.
    pub ends: [DVec2; 2],
    pub side: usize,
    /// The point that has just been found.
    pub at: DVec2,
    /// Along the line, the inside of the side is where p·t ≤ q. `range` has the t that is left.
    pub p: f64,
    pub q: f64,
    pub range: [f64; 2],
}

#[derive(Clone, Copy)]
struct ClipWindow([DVec2; 2]);

impl ClipWindow {
    fn of(scene: &Scene) -> Self {
        let [a, b] = scene.drawing.window;
        Self([a.min(b), a.max(b)])
    }

    /// How far a point is within a side.
    fn distance_inside(self, side: usize, at: DVec2) -> f64 {
        (at - self.0[side % 2])[side / 2] * if side.is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    fn outcode(self, at: DVec2) -> u8 {
        (0..4).map(|side| u8::from(self.distance_inside(side, at) < 0.0) << side).sum()
    }

    fn intersection(self, side: usize, [from, to]: [DVec2; 2]) -> DVec2 {
        let [before, after] = [from, to].map(|end| self.distance_inside(side, end));
        let mut at = from + (to - from) * before / (before - after);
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

fn cohen_sutherland(scene: &Scene, mut cut: ClipStep, probe: &mut impl Probe<ClipStep>) -> Result<(), Break> {
    let (window, mut round) = (ClipWindow::of(scene), 0);
    loop {
        let codes = cut.ends.map(|end| window.outcode(end));
        probe.report(&CODES, item_place(round), cut)?;
        if codes[0] | codes[1] == 0 || round == 1 && scene.has_mistake(Mistake::ClippedOnce) {
            return probe.report(&ACCEPT, item_place(round), cut);
        }
        if codes[0] & codes[1] != 0 {
            return probe.report(&REJECT, item_place(round), cut);
        }
        let end = usize::from(codes[0] == 0);
        (cut.side, cut.at) = (codes[end].trailing_zeros() as usize, cut.ends[end]);
        probe.report(&CHOOSE, item_place(round), cut)?;
        cut.ends[end] = window.intersection(cut.side, [cut.ends[end], cut.ends[1 - end]]);
        probe.report(&CUT, item_place(round), ClipStep { at: cut.ends[end], ..cut })?;
        round += 1;
    }
}

fn liang_barsky(window: ClipWindow, mut cut: ClipStep, probe: &mut impl Probe<ClipStep>) -> Result<(), Break> {
    let [from, to] = cut.ends;
    cut.range = [0.0, 1.0];
    probe.report(&WHOLE, Place::NOWHERE, cut)?;
    for side in 0..4 {
        (cut.side, cut.p, cut.q) = (
            side,
            window.distance_inside(side, from) - window.distance_inside(side, to),
            window.distance_inside(side, from),
        );
        probe.report(&RATES, item_place(side), cut)?;
        if cut.p == 0.0 {
            probe.report(&PARALLEL, item_place(side), cut)?;
        } else if cut.p < 0.0 {
            cut.range[0] = cut.range[0].max(cut.q / cut.p);
            probe.report(&ENTER, item_place(side), cut)?;
        } else {
            cut.range[1] = cut.range[1].min(cut.q / cut.p);
            probe.report(&LEAVE, item_place(side), cut)?;
        }
        if cut.p == 0.0 && cut.q < 0.0 || cut.range[0] > cut.range[1] {
            return probe.report(&EMPTY, item_place(side), cut);
        }
    }
    cut.ends = cut.range.map(|t| from.lerp(to, t));
    probe.report(&KEPT, Place::NOWHERE, cut)
}

fn sutherland_hodgman(
    window: ClipWindow,
    mut output: Vec<DVec2>,
    probe: &mut impl Probe<ClipStep>,
) -> Result<(), Break> {
    for side in 0..4 {
        let input = std::mem::take(&mut output);
        probe.report(&SIDE, item_place(side), ClipStep { side, ..ClipStep::default() })?;
        for (i, &to) in input.iter().enumerate() {
            let from = input[(i + input.len() - 1) % input.len()];
            let (cut, place) =
                (ClipStep { ends: [from, to], side, at: to, ..ClipStep::default() }, item_place(100 * side + i));
            let [was_inside, is_inside] = cut.ends.map(|end| window.distance_inside(side, end) >= 0.0);
            probe.report(&EDGE, place, cut)?;
            if was_inside != is_inside {
                output.push(window.intersection(side, cut.ends));
                probe.report(&CROSS, place, ClipStep { at: output[output.len() - 1], ..cut })?;
            }
            if is_inside {
                output.push(to);
                probe.report(&KEEP, place, cut)?;
            }
        }
    }
    let last = ClipStep { side: 3, ..ClipStep::default() };
    probe.report(&DONE, Place::NOWHERE, last)
}

impl DrawingAlgorithm for Clipping {
    type Detail = ClipStep;
    const SOURCE: SourceFile = this_source!("mod.rs");

    fn lines(scene: &Scene) -> Vec<&'static Line> {
        match scene.options.clipper {
            Clipper::CohenSutherland => vec![&CODES, &ACCEPT, &REJECT, &CHOOSE, &CUT],
            Clipper::LiangBarsky => vec![&WHOLE, &RATES, &PARALLEL, &ENTER, &LEAVE, &EMPTY, &KEPT],
            Clipper::SutherlandHodgman => vec![&SIDE, &EDGE, &CROSS, &KEEP, &DONE],
        }
    }

    fn run(scene: &Scene, probe: &mut impl Probe<ClipStep>) -> Result<(), Break> {
        let points = &scene.drawing.points;
        let line = ClipStep { ends: [points[0], points[1]], ..ClipStep::default() };
        match scene.options.clipper {
            Clipper::CohenSutherland => cohen_sutherland(scene, line, probe),
            Clipper::LiangBarsky => liang_barsky(ClipWindow::of(scene), line, probe),
            Clipper::SutherlandHodgman => sutherland_hodgman(ClipWindow::of(scene), points.clone(), probe),
        }
    }

    fn arguments(scene: &Scene, Event { detail: cut, .. }: &Event<ClipStep>) -> Arguments {
        let window = ClipWindow::of(scene);
        let ([first, second], [was_inside, is_inside]) =
            (cut.ends.map(|end| window.outcode(end)), cut.ends.map(|end| window.distance_inside(cut.side, end) >= 0.0));
        arguments![
            from = short_point(cut.ends[0]),
            to = short_point(cut.ends[1]),
            at = short_point(cut.at),
            first = outcode_text(first),
            second = outcode_text(second),
            common = outcode_text(first & second),
            side = side_name(cut.side),
            was = was_inside,
            is = is_inside,
            p = short_number(cut.p),
            q = short_number(cut.q),
            t = (cut.p != 0.0).then(|| short_number(cut.q / cut.p)),
            t0 = short_number(cut.range[0]),
            t1 = short_number(cut.range[1]),
        ]
    }
}
