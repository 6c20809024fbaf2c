//! The hyperbolic walk. Along a row the texel coordinate is u = (ax + b)/(cx + d). The walk follows the curve f(x, u) =
//! ax + b − u(cx + d) = 0 as Bresenham's algorithm follows a line, with integer additions alone.

use super::{Ramp, TextureStep};
use crate::{
    algorithms::raster_common::{Detail, RasterCounters},
    scene::PolygonIx,
    step::{Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use glam::{DVec4, UVec3};
use smallvec::SmallVec;

pub const SOURCE: SourceFile = this_source!("hyperbolic.rs");

pub const START: Line = Line::new("walk-begin", 1, &[Level::Coordinate]).calling(&SOURCE, "begin");
pub const ACROSS: Line = Line::new("walk-across", 1, &[Level::Coordinate]);
pub const UP: Line = Line::new("walk-up", 1, &[Level::Coordinate]).calling(&SOURCE, "step_texel");
pub const DOWN: Line = Line::new("walk-down", 1, &[Level::Coordinate]).calling(&SOURCE, "step_texel");

/// The integer that stands for the largest cx + d on a span.
const ONE: f64 = (1u64 << 60) as f64;
/// If one pixel spans more texels than 2 to this power, the walk divides again instead of stepping across them all.
const LONGEST_STRIDE: u32 = 8;
/// The number of steps in u that are reported one by one at a pixel. Any more are reported together.
const REPORTED_STEPS: u32 = 8;

/// The walk of one coordinate. Between pixels 0 ≤ f < cx + d, so u is the exact value rounded down.
#[derive(Clone, Copy, Debug, Default)]
struct AxisWalk {
    a: i128,
    b: i128,
    u: i128,
    f: i128,
    /// a − cu, which a step in x adds to f.
    per_x: i128,
}

impl AxisWalk {
    /// Moves one texel up or down, as `du` is 1 or −1. `df` and `dc` are cx + d and c, with the sign of `du`.
    fn step_texel(&mut self, du: i128, df: i128, dc: i128, counters: &mut RasterCounters) {
        self.u += du;
        self.f -= df;
        self.per_x -= dc;
        counters.additions += 3;
    }
}

/// The walk of u, v and, for a solid texture, a third coordinate along one span.
pub struct HyperbolicWalk {
    axes: SmallVec<[AxisWalk; 3]>,
    c: i128,
    d: i128,
    /// cx + d, which a step in u subtracts from f.
    per_u: i128,
    /// The column where x is 0.
    start: u32,
    /// The column that the walk has reached.
    reached: Option<u32>,
    texels: UVec3,
    /// The value of the integer 1, in the units of 1/w that the panels show.
    unit: f64,
}

impl HyperbolicWalk {
    /// Sets up a walk as far as the column `last`. Returns `None` if the hyperbola has its pole on the way, or if its
    /// values would overflow the integers.
    pub fn new(over_w: &Ramp, last: u32, texels: UVec3) -> Option<Self> {
        let ends = [over_w.value, over_w.value + over_w.step * f64::from(last - over_w.at)];
        let is_in_range = |end: &DVec4| end.w / ends[0].w > 1e-9 && (*end / end.w).abs().cmplt(DVec4::splat(1e9)).all();
        let unit = ends[0].w.abs().max(ends[1].w.abs()).copysign(ends[0].w) / ONE;
        let step = if last > over_w.at { over_w.step } else { DVec4::ZERO };
        let [a, b] =
            [step, over_w.value].map(|v| (v * texels.extend(1).as_dvec4() / unit).to_array().map(|v| v as i128));
        let axes =
            (0..2 + usize::from(texels.z > 1)).map(|i| AxisWalk { a: a[i], b: b[i], ..AxisWalk::default() }).collect();
        let walk = Self { axes, c: a[3], d: b[3], per_u: b[3], start: over_w.at, reached: None, texels, unit };
        ends.iter().all(is_in_range).then_some(walk)
    }

    /// Walks to column `x`, and returns the coordinates of the centre of its texel.
    pub fn coords(
        &mut self,
        x: u32,
        polygon: PolygonIx,
        place: Place,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<DVec4, Break> {
        let is_next = self.reached.replace(x).is_some_and(|reached| reached + 1 == x);
        self.per_u = if is_next { self.per_u + self.c } else { self.c * i128::from(x - self.start) + self.d };
        counters.additions += u64::from(is_next);
        let mut coords = DVec4::W;
        for axis in 0..self.axes.len() {
            let AxisWalk { f, per_x, .. } = self.axes[axis];
            if is_next && (f + per_x).abs() >> LONGEST_STRIDE < self.per_u {
                self.step(axis, polygon, place, counters, probe)?;
            } else {
                self.begin(axis, x, counters);
                probe.report(&START, place, (polygon, self.step_detail(axis, 0, 0)))?;
            }
            coords[axis] = (self.axes[axis].u as f64 + 0.5) / f64::from(self.texels[axis]);
        }
        Ok(coords)
    }

    /// Finds the texel by dividing. This is needed at the first pixel of a span, and after hidden pixels.
    fn begin(&mut self, axis: usize, x: u32, counters: &mut RasterCounters) {
        let walk = &mut self.axes[axis];
        let numerator = walk.a * i128::from(x - self.start) + walk.b;
        walk.u = numerator.div_euclid(self.per_u);
        walk.f = numerator.rem_euclid(self.per_u);
        walk.per_x = walk.a - self.c * walk.u;
        counters.divisions += 1;
        counters.multiplications += 1;
    }

    /// Takes one step in x, and then as many in u as bring f back between 0 and cx + d.
    fn step(
        &mut self,
        axis: usize,
        polygon: PolygonIx,
        place: Place,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let c = self.c;
        let per_u = self.per_u;
        counters.additions += 1;
        self.axes[axis].f += self.axes[axis].per_x;
        probe.report(&ACROSS, place, (polygon, self.step_detail(axis, self.axes[axis].per_x, 0)))?;
        let is_reported = |steps, f: i128| steps <= REPORTED_STEPS || (0..per_u).contains(&f);
        let mut steps = 0;
        while self.axes[axis].f >= per_u {
            steps += 1;
            self.axes[axis].step_texel(1, per_u, c, counters);
            probe.report_if(
                is_reported(steps, self.axes[axis].f),
                &UP,
                place,
                (polygon, self.step_detail(axis, -per_u, steps)),
            )?;
        }
        while self.axes[axis].f < 0 {
            steps += 1;
            self.axes[axis].step_texel(-1, -per_u, -c, counters);
            probe.report_if(
                is_reported(steps, self.axes[axis].f),
                &DOWN,
                place,
                (polygon, self.step_detail(axis, per_u, steps)),
            )?;
        }
        Ok(())
    }

    #[inline]
    fn step_detail(&self, axis: usize, added: i128, steps: u32) -> TextureStep {
        let AxisWalk { u, f, .. } = self.axes[axis];
        let [f, added, limit] = [f, added, self.per_u].map(|value| (value as f64 * self.unit.abs()) as f32);
        TextureStep::Walk { axis: axis as u8, texel: u as i64, f, added, limit, steps }
    }
}
