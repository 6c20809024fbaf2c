//! Clipping to a window: a line by Cohen and Sutherland or by Liang and Barsky, a polygon by Sutherland and Hodgman.

pub mod exhibits;
#[cfg(test)]
mod tests;

use super::figure::{
    Figure, nth,
    paper::{plain, point},
};
use crate::{
    base::{
        Mistake, Text,
        text::{Arguments, arguments},
    },
    scene::{Scene, options::Clipper},
    step::{Event, Level, Line, Place, Probe, Source, Stop, this_source},
};
use glam::DVec2;

const CODES: Line = Line::landmark("outcodes-codes");
const ACCEPT: Line = Line::landmark("outcodes-accept");
const REJECT: Line = Line::landmark("outcodes-reject");
const CHOOSE: Line = Line::new("outcodes-choose", 1, &[]);
const CUT: Line = Line::new("outcodes-cut", 1, &[]).calling(&Clipping::SOURCE, "crossing");
const WHOLE: Line = Line::landmark("barsky-begin");
const RATES: Line = Line::new("barsky-side", 0, &[]);
const PARALLEL: Line = Line::new("barsky-parallel", 1, &[Level::Stage]);
const ENTER: Line = Line::new("barsky-enter", 1, &[Level::Stage]);
const LEAVE: Line = Line::new("barsky-leave", 1, &[Level::Stage]);
const EMPTY: Line = Line::landmark("barsky-reject");
const KEPT: Line = Line::landmark("barsky-accept");
const SIDE: Line = Line::landmark("hodgman-side");
const EDGE: Line = Line::new("hodgman-edge", 1, &[]);
const CROSS: Line = Line::new("hodgman-cross", 2, &[]).calling(&Clipping::SOURCE, "crossing");
const KEEP: Line = Line::new("hodgman-keep", 2, &[]);
const DONE: Line = Line::landmark("hodgman-done");

/// The sides, in the order of an outcode's bits from the lowest.
const SIDES: [&str; 4] = ["left", "right", "bottom", "top"];

/// See the module.
pub struct Clipping;

/// The loop's variables.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cut {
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
struct Window([DVec2; 2]);

impl Window {
    fn of(scene: &Scene) -> Self {
        let [a, b] = scene.drawing.window;
        Self([a.min(b), a.max(b)])
    }

    /// How far a point is within a side.
    fn margin(self, side: usize, at: DVec2) -> f64 {
        (at - self.0[side % 2])[side / 2] * if side.is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    fn outcode(self, at: DVec2) -> u8 {
        (0..4).map(|side| u8::from(self.margin(side, at) < 0.0) << side).sum()
    }

    fn crossing(self, side: usize, [from, to]: [DVec2; 2]) -> DVec2 {
        let [before, after] = [from, to].map(|end| self.margin(side, end));
        let mut at = from + (to - from) * before / (before - after);
        at[side / 2] = self.0[side % 2][side / 2];
        at
    }
}

fn side_name(side: usize) -> Text {
    Text::named("side", SIDES[side])
}

fn bits(code: u8) -> String {
    format!("{code:04b}₂")
}

fn cohen_sutherland(scene: &Scene, mut cut: Cut, probe: &mut impl Probe<Cut>) -> Result<(), Stop> {
    let (window, mut round) = (Window::of(scene), 0);
    loop {
        let codes = cut.ends.map(|end| window.outcode(end));
        probe.tell(&CODES, nth(round), cut)?;
        if codes[0] | codes[1] == 0 || round == 1 && scene.makes(Mistake::ClippedOnce) {
            return probe.tell(&ACCEPT, nth(round), cut);
        }
        if codes[0] & codes[1] != 0 {
            return probe.tell(&REJECT, nth(round), cut);
        }
        let end = usize::from(codes[0] == 0);
        (cut.side, cut.at) = (codes[end].trailing_zeros() as usize, cut.ends[end]);
        probe.tell(&CHOOSE, nth(round), cut)?;
        cut.ends[end] = window.crossing(cut.side, [cut.ends[end], cut.ends[1 - end]]);
        probe.tell(&CUT, nth(round), Cut { at: cut.ends[end], ..cut })?;
        round += 1;
    }
}

fn liang_barsky(window: Window, mut cut: Cut, probe: &mut impl Probe<Cut>) -> Result<(), Stop> {
    let [from, to] = cut.ends;
    cut.range = [0.0, 1.0];
    probe.tell(&WHOLE, Place::NOWHERE, cut)?;
    for side in 0..4 {
        (cut.side, cut.p, cut.q) =
            (side, window.margin(side, from) - window.margin(side, to), window.margin(side, from));
        probe.tell(&RATES, nth(side), cut)?;
        if cut.p == 0.0 {
            probe.tell(&PARALLEL, nth(side), cut)?;
        } else if cut.p < 0.0 {
            cut.range[0] = cut.range[0].max(cut.q / cut.p);
            probe.tell(&ENTER, nth(side), cut)?;
        } else {
            cut.range[1] = cut.range[1].min(cut.q / cut.p);
            probe.tell(&LEAVE, nth(side), cut)?;
        }
        if cut.p == 0.0 && cut.q < 0.0 || cut.range[0] > cut.range[1] {
            return probe.tell(&EMPTY, nth(side), cut);
        }
    }
    cut.ends = cut.range.map(|t| from.lerp(to, t));
    probe.tell(&KEPT, Place::NOWHERE, cut)
}

fn sutherland_hodgman(window: Window, mut output: Vec<DVec2>, probe: &mut impl Probe<Cut>) -> Result<(), Stop> {
    for side in 0..4 {
        let input = std::mem::take(&mut output);
        probe.tell(&SIDE, nth(side), Cut { side, ..Cut::default() })?;
        for (i, &to) in input.iter().enumerate() {
            let from = input[(i + input.len() - 1) % input.len()];
            let (cut, place) = (Cut { ends: [from, to], side, at: to, ..Cut::default() }, nth(100 * side + i));
            let [was_inside, is_inside] = cut.ends.map(|end| window.margin(side, end) >= 0.0);
            probe.tell(&EDGE, place, cut)?;
            if was_inside != is_inside {
                output.push(window.crossing(side, cut.ends));
                probe.tell(&CROSS, place, Cut { at: output[output.len() - 1], ..cut })?;
            }
            if is_inside {
                output.push(to);
                probe.tell(&KEEP, place, cut)?;
            }
        }
    }
    let last = Cut { side: 3, ..Cut::default() };
    probe.tell(&DONE, Place::NOWHERE, last)
}

impl Figure for Clipping {
    type Detail = Cut;
    const SOURCE: Source = this_source!("mod.rs");

    fn lines(scene: &Scene) -> Vec<&'static Line> {
        match scene.options.clipper {
            Clipper::CohenSutherland => vec![&CODES, &ACCEPT, &REJECT, &CHOOSE, &CUT],
            Clipper::LiangBarsky => vec![&WHOLE, &RATES, &PARALLEL, &ENTER, &LEAVE, &EMPTY, &KEPT],
            Clipper::SutherlandHodgman => vec![&SIDE, &EDGE, &CROSS, &KEEP, &DONE],
        }
    }

    fn run(scene: &Scene, probe: &mut impl Probe<Cut>) -> Result<(), Stop> {
        let points = &scene.drawing.points;
        let line = Cut { ends: [points[0], points[1]], ..Cut::default() };
        match scene.options.clipper {
            Clipper::CohenSutherland => cohen_sutherland(scene, line, probe),
            Clipper::LiangBarsky => liang_barsky(Window::of(scene), line, probe),
            Clipper::SutherlandHodgman => sutherland_hodgman(Window::of(scene), points.clone(), probe),
        }
    }

    fn arguments(scene: &Scene, Event { detail: cut, .. }: &Event<Cut>) -> Arguments {
        let window = Window::of(scene);
        let ([first, second], [was_inside, is_inside]) =
            (cut.ends.map(|end| window.outcode(end)), cut.ends.map(|end| window.margin(cut.side, end) >= 0.0));
        arguments![
            from = point(cut.ends[0]),
            to = point(cut.ends[1]),
            at = point(cut.at),
            first = bits(first),
            second = bits(second),
            common = bits(first & second),
            side = side_name(cut.side),
            was = was_inside,
            is = is_inside,
            p = plain(cut.p),
            q = plain(cut.q),
            t = (cut.p != 0.0).then(|| plain(cut.q / cut.p)),
            t0 = plain(cut.range[0]),
            t1 = plain(cut.range[1]),
        ]
    }
}
