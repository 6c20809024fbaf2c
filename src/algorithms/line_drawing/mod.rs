//! Scan conversion of lines, by the DDA and by Bresenham's algorithm, and of circles, by the midpoint algorithm.

pub mod panels;
#[cfg(test)]
mod tests;

use super::drawing_common::{DrawingAlgorithm, graph_paper::short_number, item_place};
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
const PLOT: Line = Line::new("lines-plot", 1, &[Level::Pixel]).calling(&LineDrawing::SOURCE, "plot");
const CIRCLE_PLOT: Line = Line::new("circle-plot", 1, &[Level::Pixel]).calling(&LineDrawing::SOURCE, "plot_octants");
const DONE: Line = Line::landmark("lines-done");

/// Draws a line or a circle with the algorithm that the `plotter` option names.
pub struct LineDrawing;

/// The pixels that have been plotted so far.
#[derive(Clone, Debug, Default)]
pub struct Bitmap {
    pixels: HashSet<Pixel>,
}

impl Bitmap {
    /// Sets a pixel. A point with a negative coordinate is outside the picture, and is ignored.
    fn plot(&mut self, at: IVec2) {
        if at.x >= 0 && at.y >= 0 {
            self.pixels.insert(Pixel::new(at.x as u32, at.y as u32));
        }
    }

    /// Plots a point of a circle in all eight octants. `offset` is measured from the centre.
    fn plot_octants(&mut self, center: IVec2, offset: IVec2) {
        for rotated in [offset, offset.perp(), -offset, -offset.perp()] {
            self.plot(center + rotated);
            self.plot(center + IVec2::new(rotated.y, rotated.x));
        }
    }
}

/// The values of the loop's variables at one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineStep {
    /// The current pixel. For a circle it is measured from the centre.
    pub at: IVec2,
    /// The decision variable or, for the DDA, the unrounded coordinate along the minor axis.
    pub value: f64,
}

/// The variables of the two integer algorithms: the current pixel and the decision variable.
#[derive(Clone, Copy)]
struct Pen {
    at: IVec2,
    d: i32,
}

impl From<Pen> for LineStep {
    fn from(pen: Pen) -> Self {
        Self { at: pen.at, value: pen.d.into() }
    }
}

/// A line described by its major and minor axes, so that one loop serves all eight octants.
#[derive(Clone, Copy)]
struct Octant {
    from: IVec2,
    /// A step of one pixel toward the line's end, along the axis in which the line is longer.
    major: IVec2,
    /// A step of one pixel along the other axis.
    minor: IVec2,
    /// The number of major steps, which is Δx unless the line is steep.
    long: i32,
    /// The number of minor steps, which is Δy unless the line is steep.
    short: i32,
}

impl Octant {
    fn of(scene: &Scene) -> Self {
        let [from, to] = endpoints(scene);
        let signs = IVec2::select(to.cmplt(from), IVec2::NEG_ONE, IVec2::ONE);
        let size = (to - from).abs();
        let is_steep = size.y > size.x && !scene.has_mistake(Mistake::OneOctant);
        let [major, minor] = if is_steep { [IVec2::Y, IVec2::X] } else { [IVec2::X, IVec2::Y] };
        Self { from, major: major * signs, minor: minor * signs, long: size.dot(major), short: size.dot(minor) }
    }

    /// Returns the change in the minor coordinate for each major step.
    fn slope(self) -> f64 {
        f64::from(self.short * self.minor.element_sum()) / f64::from(self.long.max(1))
    }
}

/// Returns the ends of the line. For a circle they are its centre and a point on it.
fn endpoints(scene: &Scene) -> [IVec2; 2] {
    [0, 1].map(|end| scene.drawing.points[end].round().as_ivec2())
}

fn radius(scene: &Scene) -> i32 {
    let [center, rim] = endpoints(scene);
    (rim - center).as_dvec2().length().round() as i32
}

/// Draws a line with the digital differential analyser. Returns the place and the values of the last step.
fn dda(line: Octant, bitmap: &mut Bitmap, probe: &mut impl Probe<LineStep>) -> Result<(Place, LineStep), Break> {
    let Octant { from, major, minor, long, .. } = line;
    let mut pen = LineStep { at: from, value: from.dot(minor.abs()).into() };
    let slope = line.slope();
    probe.report(&SLOPE, Place::NOWHERE, pen)?;
    for k in 0..=long {
        probe.report(&LOOP, item_place(k as usize), pen)?;
        pen.at = (from + major * k) * major.abs() + minor.abs() * (pen.value + 0.5).floor() as i32;
        probe.report(&ROUND, item_place(k as usize), pen)?;
        bitmap.plot(pen.at);
        probe.report(&PLOT, item_place(k as usize), pen)?;
        pen.value += slope;
        probe.report(&ADD, item_place(k as usize), pen)?;
    }
    Ok((item_place(long as usize), pen))
}

/// Draws a line with Bresenham's algorithm. Returns the place and the values of the last step.
fn bresenham(line: Octant, bitmap: &mut Bitmap, probe: &mut impl Probe<LineStep>) -> Result<(Place, LineStep), Break> {
    let Octant { from, major, minor, long, short } = line;
    let last = long as usize;
    let mut pen = Pen { at: from, d: 2 * short - long };
    probe.report(&BEGIN, Place::NOWHERE, pen)?;
    for k in 0..=last {
        probe.report(&LOOP, item_place(k), pen)?;
        bitmap.plot(pen.at);
        probe.report(&PLOT, item_place(k), pen)?;
        if k == last {
            break;
        }
        let is_past_midpoint = pen.d >= 0;
        probe.report(&TEST, item_place(k), pen)?;
        if is_past_midpoint {
            pen = Pen { at: pen.at + minor, d: pen.d - 2 * long };
            probe.report(&MINOR_STEP, item_place(k), pen)?;
        }
        pen = Pen { at: pen.at + major, d: pen.d + 2 * short };
        probe.report(&MAJOR_STEP, item_place(k), pen)?;
    }
    Ok((item_place(last), pen.into()))
}

/// Draws a circle with the midpoint algorithm. Returns the place and the values of the last step.
fn circle(
    center: IVec2,
    radius: i32,
    bitmap: &mut Bitmap,
    probe: &mut impl Probe<LineStep>,
) -> Result<(Place, LineStep), Break> {
    let mut pen = Pen { at: IVec2::new(0, radius), d: 1 - radius };
    probe.report(&CIRCLE_BEGIN, Place::NOWHERE, pen)?;
    loop {
        probe.report(&CIRCLE_LOOP, item_place(pen.at.x as usize), pen)?;
        let IVec2 { x, y } = pen.at;
        let place = item_place(x as usize);
        bitmap.plot_octants(center, pen.at);
        probe.report(&CIRCLE_PLOT, place, pen)?;
        if x >= y {
            return Ok((place, pen.into()));
        }
        let is_midpoint_inside = pen.d < 0;
        probe.report(&CIRCLE_TEST, place, pen)?;
        if is_midpoint_inside {
            pen = Pen { at: IVec2::new(x + 1, y), d: pen.d + 2 * x + 3 };
            probe.report(&ACROSS, place, pen)?;
        } else {
            pen = Pen { at: IVec2::new(x + 1, y - 1), d: pen.d + 2 * (x - y) + 5 };
            probe.report(&INWARD, place, pen)?;
        }
    }
}

impl DrawingAlgorithm for LineDrawing {
    type State = Bitmap;
    type Detail = LineStep;
    const SOURCE: SourceFile = this_source!("mod.rs");

    fn lines(scene: &Scene) -> Vec<&'static Line> {
        match scene.options.plotter {
            Plotter::Dda => vec![&SLOPE, &LOOP, &ROUND, &PLOT, &ADD, &DONE],
            Plotter::Bresenham => vec![&BEGIN, &LOOP, &PLOT, &TEST, &MINOR_STEP, &MAJOR_STEP, &DONE],
            Plotter::Circle => vec![&CIRCLE_BEGIN, &CIRCLE_LOOP, &CIRCLE_PLOT, &CIRCLE_TEST, &ACROSS, &INWARD, &DONE],
        }
    }

    fn start(_: &Scene) -> Bitmap {
        Bitmap::default()
    }

    fn run(scene: &Scene, bitmap: &mut Bitmap, probe: &mut impl Probe<LineStep>) -> Result<(), Break> {
        let (place, last) = match scene.options.plotter {
            Plotter::Dda => dda(Octant::of(scene), bitmap, probe)?,
            Plotter::Bresenham => bresenham(Octant::of(scene), bitmap, probe)?,
            Plotter::Circle => circle(endpoints(scene)[0], radius(scene), bitmap, probe)?,
        };
        probe.report(&DONE, place, last)
    }

    fn arguments(scene: &Scene, event: &Event<LineStep>) -> Arguments {
        let LineStep { at, value } = event.detail;
        let line = Octant::of(scene);
        let [major_name, minor_name] = if line.major.y == 0 { ["x", "y"] } else { ["y", "x"] };
        arguments![
            k = event.place.item,
            x = at.x,
            y = at.y,
            value = short_number(value),
            answer = value >= 0.0,
            long = line.long,
            short = line.short,
            slope = short_number(line.slope()),
            major = major_name,
            minor = minor_name,
            radius = radius(scene),
        ]
    }

    fn is_plotted(bitmap: &Bitmap, pixel: Pixel) -> bool {
        bitmap.pixels.contains(&pixel)
    }
}
