//! The pixels of a line, by the DDA and by Bresenham's algorithm; and those of a circle, by its midpoints.

pub mod panels;
#[cfg(test)]
mod tests;

use super::drawing_common::{DrawingAlgorithm, graph_paper::short_number, item_place, steps_on};
use crate::{
    base::{
        Mistake, Pixel,
        text::{Arguments, arguments},
    },
    scene::{Scene, render_options::Plotter},
    step::{Break, Event, Level, Line, Place, Probe, SourceFile, this_source},
};
use glam::IVec2;
use std::collections::HashSet;

const SLOPE: Line = Line::landmark("dda-slope");
const ROUND: Line = Line::new("dda-round", 1, &[]);
const ADD: Line = Line::new("dda-add", 1, &[]);
const BEGIN: Line = Line::landmark("bresenham-begin");
const TEST: Line = Line::new("bresenham-test", 1, &[]);
const MINOR_STEP: Line = Line::new("bresenham-turn", 2, &[]);
const MAJOR_STEP: Line = Line::new("bresenham-advance", 1, &[]);
const CIRCLE_BEGIN: Line = Line::landmark("circle-begin");
const CIRCLE_TEST: Line = Line::new("circle-test", 1, &[]);
const ACROSS: Line = Line::new("circle-across", 2, &[]);
const INWARD: Line = Line::new("circle-inward", 2, &[]);
const LOOP: Line = Line::new("lines-loop", 0, &[]);
const CIRCLE_LOOP: Line = Line::new("circle-loop", 0, &[]);
const PLOT: Line = Line::new("lines-plot", 1, &[Level::Pixel]);
const CIRCLE_PLOT: Line = Line::new("circle-plot", 1, &[Level::Pixel]);
const DONE: Line = Line::landmark("lines-done");

/// See the module.
pub struct LineDrawing;

/// The loop's variables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineStep {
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

fn endpoints(scene: &Scene) -> [IVec2; 2] {
    [0, 1].map(|end| scene.drawing.points[end].round().as_ivec2())
}

fn radius(scene: &Scene) -> i32 {
    let [center, rim] = endpoints(scene);
    (rim - center).as_dvec2().length().round() as i32
}

/// A point of one octant, in all eight.
fn mirrored(at: IVec2) -> impl Iterator<Item = IVec2> {
    [at, at.perp(), -at, -at.perp()].into_iter().flat_map(|at| [at, IVec2::new(at.y, at.x)])
}

impl Octant {
    fn of(scene: &Scene) -> Self {
        let [from, to] = endpoints(scene);
        let (way, size) = (IVec2::select(to.cmplt(from), IVec2::NEG_ONE, IVec2::ONE), (to - from).abs());
        let major = if size.y > size.x && !scene.has_mistake(Mistake::OneOctant) { IVec2::Y } else { IVec2::X };
        Self { from, major: major * way, minor: (1 - major) * way, long: size.dot(major), short: size.dot(1 - major) }
    }
}

fn dda(Octant { from, major, minor, long, short }: Octant, probe: &mut impl Probe<LineStep>) -> Result<(), Break> {
    let slope = f64::from(short * minor.element_sum()) / f64::from(long.max(1));
    let mut pen = LineStep { at: from, value: from.dot(minor.abs()).into() };
    probe.report(&SLOPE, Place::NOWHERE, pen)?;
    for k in 0..=long {
        probe.report(&LOOP, item_place(k as usize), pen)?;
        pen.at = (from + major * k) * major.abs() + minor.abs() * (pen.value + 0.5).floor() as i32;
        probe.report(&ROUND, item_place(k as usize), pen)?;
        let plotted = pen;
        probe.report(&PLOT, item_place(k as usize), plotted)?;
        pen.value += slope;
        probe.report(&ADD, item_place(k as usize), pen)?;
    }
    let last = item_place(long as usize);
    probe.report(&DONE, last, pen)
}

fn bresenham(
    Octant { from, major, minor, long, short }: Octant,
    probe: &mut impl Probe<LineStep>,
) -> Result<(), Break> {
    let pen = |at, d: i32| LineStep { at, value: d.into() };
    let (mut at, mut d) = (from, 2 * short - long);
    probe.report(&BEGIN, Place::NOWHERE, pen(at, d))?;
    for k in 0..=long as usize {
        probe.report(&LOOP, item_place(k), pen(at, d))?;
        let is_last = k == long as usize;
        probe.report(&PLOT, item_place(k), pen(at, d))?;
        if is_last {
            break;
        }
        let turns = d >= 0;
        probe.report(&TEST, item_place(k), pen(at, d))?;
        if turns {
            (at, d) = (at + minor, d - 2 * long);
            probe.report(&MINOR_STEP, item_place(k), pen(at, d))?;
        }
        (at, d) = (at + major, d + 2 * short);
        probe.report(&MAJOR_STEP, item_place(k), pen(at, d))?;
    }
    let last = item_place(long as usize);
    probe.report(&DONE, last, pen(at, d))
}

fn circle(radius: i32, probe: &mut impl Probe<LineStep>) -> Result<(), Break> {
    let pen = |x, y, d: i32| LineStep { at: IVec2::new(x, y), value: d.into() };
    let (mut x, mut y, mut d) = (0, radius, 1 - radius);
    probe.report(&CIRCLE_BEGIN, Place::NOWHERE, pen(x, y, d))?;
    loop {
        probe.report(&CIRCLE_LOOP, item_place(x as usize), pen(x, y, d))?;
        let (place, is_last) = (item_place(x as usize), x >= y);
        probe.report(&CIRCLE_PLOT, place, pen(x, y, d))?;
        if is_last {
            return probe.report(&DONE, place, pen(x, y, d));
        }
        let is_inside = d < 0;
        probe.report(&CIRCLE_TEST, place, pen(x, y, d))?;
        if is_inside {
            (d, x) = (d + 2 * x + 3, x + 1);
            probe.report(&ACROSS, place, pen(x, y, d))?;
        } else {
            (d, x, y) = (d + 2 * (x - y) + 5, x + 1, y - 1);
            probe.report(&INWARD, place, pen(x, y, d))?;
        }
    }
}

impl DrawingAlgorithm for LineDrawing {
    type Detail = LineStep;
    const SOURCE: SourceFile = this_source!("mod.rs");

    fn lines(scene: &Scene) -> Vec<&'static Line> {
        match scene.options.plotter {
            Plotter::Dda => vec![&SLOPE, &LOOP, &ROUND, &PLOT, &ADD, &DONE],
            Plotter::Bresenham => vec![&BEGIN, &LOOP, &PLOT, &TEST, &MINOR_STEP, &MAJOR_STEP, &DONE],
            Plotter::Circle => vec![&CIRCLE_BEGIN, &CIRCLE_LOOP, &CIRCLE_PLOT, &CIRCLE_TEST, &ACROSS, &INWARD, &DONE],
        }
    }

    fn run(scene: &Scene, probe: &mut impl Probe<LineStep>) -> Result<(), Break> {
        match scene.options.plotter {
            Plotter::Dda => dda(Octant::of(scene), probe),
            Plotter::Bresenham => bresenham(Octant::of(scene), probe),
            Plotter::Circle => circle(radius(scene), probe),
        }
    }

    fn arguments(scene: &Scene, Event { place, detail: LineStep { at, value }, .. }: &Event<LineStep>) -> Arguments {
        let Octant { major, minor, long, short, .. } = Octant::of(scene);
        let [major_name, minor_name] = if major.y == 0 { ["x", "y"] } else { ["y", "x"] };
        arguments![
            k = place.item,
            x = at.x,
            y = at.y,
            value = short_number(*value),
            answer = *value >= 0.0,
            long = long,
            short = short,
            slope = short_number(f64::from(short * minor.element_sum()) / f64::from(long.max(1))),
            major = major_name,
            minor = minor_name,
            radius = radius(scene),
        ]
    }

    fn pixels(scene: &Scene, steps: &[Event<LineStep>]) -> HashSet<Pixel> {
        let round =
            steps_on(steps, &CIRCLE_PLOT).flat_map(|(_, pen)| mirrored(pen.at)).map(|at| at + endpoints(scene)[0]);
        let all = steps_on(steps, &PLOT).map(|(_, pen)| pen.at).chain(round);
        all.filter(|at| at.min_element() >= 0).map(|at| Pixel::new(at.x as u32, at.y as u32)).collect()
    }
}
