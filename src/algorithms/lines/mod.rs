//! The pixels of a line, by the DDA and by Bresenham's algorithm; and those of a circle, by its midpoints.

pub mod exhibits;
#[cfg(test)]
mod tests;

use super::figure::{Figure, nth, on, paper::plain};
use crate::{
    base::{
        Mistake, Pixel,
        text::{Arguments, arguments},
    },
    scene::{Scene, options::Plotter},
    step::{Event, Level, Line, Place, Probe, Source, Stop, this_source},
};
use glam::IVec2;
use std::collections::HashSet;

const SLOPE: Line = Line::landmark("dda-slope");
const ROUND: Line = Line::new("dda-round", 1, &[]);
const ADD: Line = Line::new("dda-add", 1, &[]);
const BEGIN: Line = Line::landmark("bresenham-begin");
const TEST: Line = Line::new("bresenham-test", 1, &[]);
const TURN: Line = Line::new("bresenham-turn", 2, &[]);
const ADVANCE: Line = Line::new("bresenham-advance", 1, &[]);
const TOP: Line = Line::landmark("circle-begin");
const INSIDE: Line = Line::new("circle-test", 1, &[]);
const ACROSS: Line = Line::new("circle-across", 2, &[]);
const INWARD: Line = Line::new("circle-inward", 2, &[]);
const LOOP: Line = Line::new("lines-loop", 0, &[]);
const ARC: Line = Line::new("circle-loop", 0, &[]);
const PLOT: Line = Line::new("lines-plot", 1, &[Level::Pixel]);
const MIRROR: Line = Line::new("circle-plot", 1, &[Level::Pixel]);
const DONE: Line = Line::landmark("lines-done");

/// See the module.
pub struct Lines;

/// The loop's variables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// For a circle, from its centre.
    pub at: IVec2,
    /// The decision variable or, for the DDA, the exact coordinate along the minor axis.
    pub value: f64,
}

/// A line as a long way along one axis, and no longer a way along the other.
#[derive(Clone, Copy)]
struct Octant {
    from: IVec2,
    major: IVec2,
    minor: IVec2,
    long: i32,
    short: i32,
}

fn ends(scene: &Scene) -> [IVec2; 2] {
    [0, 1].map(|end| scene.drawing.points[end].round().as_ivec2())
}

fn radius(scene: &Scene) -> i32 {
    let [center, rim] = ends(scene);
    (rim - center).as_dvec2().length().round() as i32
}

/// A point of one octant, in all eight.
fn mirrored(at: IVec2) -> impl Iterator<Item = IVec2> {
    [at, at.perp(), -at, -at.perp()].into_iter().flat_map(|at| [at, IVec2::new(at.y, at.x)])
}

impl Octant {
    fn of(scene: &Scene) -> Self {
        let [from, to] = ends(scene);
        let (way, size) = (IVec2::select(to.cmplt(from), IVec2::NEG_ONE, IVec2::ONE), (to - from).abs());
        let major = if size.y > size.x && !scene.makes(Mistake::OneOctant) { IVec2::Y } else { IVec2::X };
        Self { from, major: major * way, minor: (1 - major) * way, long: size.dot(major), short: size.dot(1 - major) }
    }
}

fn dda(Octant { from, major, minor, long, short }: Octant, probe: &mut impl Probe<Pen>) -> Result<(), Stop> {
    let slope = f64::from(short * minor.element_sum()) / f64::from(long.max(1));
    let mut pen = Pen { at: from, value: from.dot(minor.abs()).into() };
    probe.tell(&SLOPE, Place::NOWHERE, pen)?;
    for k in 0..=long {
        probe.tell(&LOOP, nth(k as usize), pen)?;
        pen.at = (from + major * k) * major.abs() + minor.abs() * (pen.value + 0.5).floor() as i32;
        probe.tell(&ROUND, nth(k as usize), pen)?;
        let plotted = pen;
        probe.tell(&PLOT, nth(k as usize), plotted)?;
        pen.value += slope;
        probe.tell(&ADD, nth(k as usize), pen)?;
    }
    let last = nth(long as usize);
    probe.tell(&DONE, last, pen)
}

fn bresenham(Octant { from, major, minor, long, short }: Octant, probe: &mut impl Probe<Pen>) -> Result<(), Stop> {
    let pen = |at, d: i32| Pen { at, value: d.into() };
    let (mut at, mut d) = (from, 2 * short - long);
    probe.tell(&BEGIN, Place::NOWHERE, pen(at, d))?;
    for k in 0..=long as usize {
        probe.tell(&LOOP, nth(k), pen(at, d))?;
        let is_last = k == long as usize;
        probe.tell(&PLOT, nth(k), pen(at, d))?;
        if is_last {
            break;
        }
        let turns = d >= 0;
        probe.tell(&TEST, nth(k), pen(at, d))?;
        if turns {
            (at, d) = (at + minor, d - 2 * long);
            probe.tell(&TURN, nth(k), pen(at, d))?;
        }
        (at, d) = (at + major, d + 2 * short);
        probe.tell(&ADVANCE, nth(k), pen(at, d))?;
    }
    let last = nth(long as usize);
    probe.tell(&DONE, last, pen(at, d))
}

fn circle(radius: i32, probe: &mut impl Probe<Pen>) -> Result<(), Stop> {
    let pen = |x, y, d: i32| Pen { at: IVec2::new(x, y), value: d.into() };
    let (mut x, mut y, mut d) = (0, radius, 1 - radius);
    probe.tell(&TOP, Place::NOWHERE, pen(x, y, d))?;
    loop {
        probe.tell(&ARC, nth(x as usize), pen(x, y, d))?;
        let (place, is_last) = (nth(x as usize), x >= y);
        probe.tell(&MIRROR, place, pen(x, y, d))?;
        if is_last {
            return probe.tell(&DONE, place, pen(x, y, d));
        }
        let is_inside = d < 0;
        probe.tell(&INSIDE, place, pen(x, y, d))?;
        if is_inside {
            (d, x) = (d + 2 * x + 3, x + 1);
            probe.tell(&ACROSS, place, pen(x, y, d))?;
        } else {
            (d, x, y) = (d + 2 * (x - y) + 5, x + 1, y - 1);
            probe.tell(&INWARD, place, pen(x, y, d))?;
        }
    }
}

impl Figure for Lines {
    type Detail = Pen;
    const SOURCE: Source = this_source!("mod.rs");

    fn lines(scene: &Scene) -> Vec<&'static Line> {
        match scene.options.plotter {
            Plotter::Dda => vec![&SLOPE, &LOOP, &ROUND, &PLOT, &ADD, &DONE],
            Plotter::Bresenham => vec![&BEGIN, &LOOP, &PLOT, &TEST, &TURN, &ADVANCE, &DONE],
            Plotter::Circle => vec![&TOP, &ARC, &MIRROR, &INSIDE, &ACROSS, &INWARD, &DONE],
        }
    }

    fn run(scene: &Scene, probe: &mut impl Probe<Pen>) -> Result<(), Stop> {
        match scene.options.plotter {
            Plotter::Dda => dda(Octant::of(scene), probe),
            Plotter::Bresenham => bresenham(Octant::of(scene), probe),
            Plotter::Circle => circle(radius(scene), probe),
        }
    }

    fn arguments(scene: &Scene, Event { place, detail: Pen { at, value }, .. }: &Event<Pen>) -> Arguments {
        let Octant { major, minor, long, short, .. } = Octant::of(scene);
        let [major_name, minor_name] = if major.y == 0 { ["x", "y"] } else { ["y", "x"] };
        arguments![
            k = place.item,
            x = at.x,
            y = at.y,
            value = plain(*value),
            answer = *value >= 0.0,
            long = long,
            short = short,
            slope = plain(f64::from(short * minor.element_sum()) / f64::from(long.max(1))),
            major = major_name,
            minor = minor_name,
            radius = radius(scene),
        ]
    }

    fn pixels(scene: &Scene, steps: &[Event<Pen>]) -> HashSet<Pixel> {
        let round = on(steps, &MIRROR).flat_map(|(_, pen)| mirrored(pen.at)).map(|at| at + ends(scene)[0]);
        let all = on(steps, &PLOT).map(|(_, pen)| pen.at).chain(round);
        all.filter(|at| at.min_element() >= 0).map(|at| Pixel::new(at.x as u32, at.y as u32)).collect()
    }
}
