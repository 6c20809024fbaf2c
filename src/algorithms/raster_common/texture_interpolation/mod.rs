//! Interpolation of texture coordinates along a span, by one of four methods: exactly, bilinearly, with a divide every
//! m pixels, or by the hyperbolic walk.

pub mod coordinate_plane;
pub mod hyperbolic;
mod step_detail;
#[cfg(test)]
mod tests;

pub use coordinate_plane::{CoordinatePlane, Ramp};
pub use step_detail::TextureStep;

use super::{Detail, RasterCounters, RasterInput};
use crate::{
    base::Mistake,
    pipeline::{
        raster::{Edge, ScreenPolygon, Span},
        shading::texture_coordinates::divide_by_q,
    },
    scene::{Material, PolygonIx, Scene, render_options::Interpolation},
    step::{Break, Level, Line, Place, Probe, Silent, SourceFile, this_source},
};
use glam::{DVec2, DVec4, UVec3, Vec4, Vec4Swizzles};
use hyperbolic::HyperbolicWalk;

pub const SOURCE: SourceFile = this_source!("mod.rs");

const HEADING: Line = Line::new("carry-heading", 0, &[]);
pub const ENDS: Line = Line::new("carry-ends", 1, &[Level::Coordinate]);
pub const SUM: Line = Line::new("carry-sum", 1, &[]).calling(&coordinate_plane::SOURCE, "advance");
pub const DIVIDE: Line = Line::new("carry-divide", 1, &[Level::Coordinate]).calling(&SOURCE, "divide");
pub const SIDES: Line = Line::new("carry-sides", 1, &[Level::Coordinate]);
pub const KNOT: Line = Line::new("carry-knot", 1, &[Level::Coordinate]);
pub const ALONG: Line = Line::new("carry-along", 1, &[Level::Coordinate]).calling(&coordinate_plane::SOURCE, "advance");
pub const FETCH: Line = Line::new("carry-fetch", 1, &[]);

/// Returns the method of interpolation that a scene uses.
pub fn method(scene: &Scene) -> Interpolation {
    if scene.has_mistake(Mistake::AffineTexture) { Interpolation::Bilinear } else { scene.options.interpolation }
}

/// Returns the size of a material's first map, which decides how precise its coordinates must be.
#[inline]
pub fn map_size(material: &Material) -> Option<UVec3> {
    material.maps().next().map(|map| map.image.size)
}

/// The size of map that is assumed for a material that has none.
pub const NOMINAL_TEXELS: UVec3 = UVec3::new(256, 256, 1);

#[inline]
fn is_interpolated(scene: &Scene, material: &Material) -> bool {
    map_size(material).is_some() || method(scene) != Interpolation::Exact
}

/// Returns the lines that the method adds to the pseudocode.
pub fn lines(scene: &Scene) -> &'static [&'static Line] {
    use hyperbolic::{ACROSS, DOWN, START, UP};
    if !scene.materials.iter().any(|material| is_interpolated(scene, material)) {
        return &[];
    }
    match method(scene) {
        Interpolation::Exact => &[&HEADING, &ENDS, &SUM, &DIVIDE, &FETCH],
        Interpolation::Bilinear => &[&HEADING, &SIDES, &ALONG, &FETCH],
        Interpolation::Subdivided => &[&HEADING, &ENDS, &KNOT, &ALONG, &FETCH],
        Interpolation::Hyperbolic => &[&HEADING, &ENDS, &START, &ACROSS, &UP, &DOWN, &FETCH],
    }
}

/// A method of interpolation, with the values that it keeps from pixel to pixel.
enum Stepper {
    /// The ramp holds (s, t, p, q) divided by w.
    Exact(Ramp),
    /// The ramp holds (s, t, p, q) itself.
    Bilinear(Ramp),
    Subdivided(Subdivision),
    Hyperbolic(Box<HyperbolicWalk>),
    /// A span that the hyperbolic walk cannot follow. It is interpolated exactly, without reporting those steps.
    Pole(Ramp),
}

/// A span that is cut into pieces. The coordinates are exact at the *knots* between the pieces, and linear within each.
struct Subdivision {
    /// (s, t, p, q) divided by w at the latest knot.
    knot: Ramp,
    /// The change in that value over a whole piece.
    stride: DVec4,
    /// The number of pixels in a piece.
    length: u32,
    /// The span's last column.
    last: u32,
    /// The current piece, and the coordinates at its end. While there is one, `knot` is at that end.
    current: Option<(Ramp, DVec4)>,
}

/// Interpolates the coordinates of one span from left to right. Hidden pixels may be skipped.
pub struct Interpolator {
    polygon: PolygonIx,
    stepper: Stepper,
}

impl Interpolator {
    /// Sets up the interpolation of a span. Returns `None` if it has no coordinates to interpolate.
    #[inline]
    pub fn new(
        input: &RasterInput,
        polygon: &ScreenPolygon,
        span: &Span,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Option<Self>, Break> {
        let scene = &*input.scene;
        let index = polygon.index;
        if !is_interpolated(scene, scene.material(index)) || span.columns.is_empty() {
            return Ok(None);
        }
        let Some(plane) = CoordinatePlane::of(input, polygon) else { return Ok(None) };
        let x = [span.left.x(), span.right.x()];
        let first = span.columns.start;
        let last = span.columns.end - 1;
        let at_ends = x.map(|x| plane.at_screen(DVec2::new(x, f64::from(span.y) + 0.5)));
        let place = input.place(index).row(span.y);
        let detail = |ends: [DVec4; 2]| {
            let w = at_ends.map(|(w, _)| w as f32);
            let st = ends.map(|end| divide_by_q(end.as_vec4()).xy());
            (index, TextureStep::Ends { w, st })
        };
        counters.divisions += 1;
        if method(scene) == Interpolation::Bilinear {
            let along_edge = |edge: &Edge| {
                let (ends, t) = polygon.along(edge, span.y);
                let [top, bottom] = ends.map(|vertex| plane.at(input.screen.lens.to_world(vertex.eye)));
                top.lerp(bottom, t)
            };
            counters.multiplications += 2;
            let ends = [along_edge(&span.left), along_edge(&span.right)];
            probe.report(&SIDES, place, detail(ends))?;
            return Ok(Some(Self { polygon: index, stepper: Stepper::Bilinear(Ramp::between(x, ends, first)) }));
        }
        counters.multiplications += 3;
        let ends = at_ends.map(|(w, coords)| coords / w);
        probe.report(&ENDS, place, detail(ends))?;
        let over_w = Ramp::between(x, ends, first);
        let stepper = match method(scene) {
            Interpolation::Subdivided => {
                let length = scene.options.subdivision.max(1);
                counters.multiplications += 3;
                Stepper::Subdivided(Subdivision {
                    knot: over_w,
                    stride: over_w.step * f64::from(length),
                    length,
                    last,
                    current: None,
                })
            }
            Interpolation::Hyperbolic => {
                match HyperbolicWalk::new(&over_w, last, map_size(scene.material(index)).unwrap_or(NOMINAL_TEXELS)) {
                    Some(walk) => Stepper::Hyperbolic(Box::new(walk)),
                    None => Stepper::Pole(over_w),
                }
            }
            _ => Stepper::Exact(over_w),
        };
        Ok(Some(Self { polygon: index, stepper }))
    }

    /// Returns the coordinates at which the maps are looked up in column `x`.
    pub fn coords(
        &mut self,
        x: u32,
        place: Place,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Vec4, Break> {
        let polygon = self.polygon;
        let coords = match &mut self.stepper {
            Stepper::Exact(over_w) => step_exactly(over_w, x, polygon, place, counters, probe)?,
            Stepper::Bilinear(ramp) => step_linearly(ramp, x, polygon, place, counters, probe)?,
            Stepper::Subdivided(subdivision) => {
                let ramp = subdivision.piece_at(x, polygon, place, counters, probe)?;
                step_linearly(ramp, x, polygon, place, counters, probe)?
            }
            Stepper::Pole(over_w) => step_exactly(over_w, x, polygon, place, counters, &mut Silent)?,
            Stepper::Hyperbolic(walk) => walk.coords(x, polygon, place, counters, probe)?,
        };
        // This is the (s, t) at which the first step of shading reads the map.
        let coords = divide_by_q(coords.as_vec4());
        probe.report(&FETCH, place, (polygon, TextureStep::Fetch { st: coords.xy() }))?;
        Ok(coords)
    }
}

/// Advances the coordinates over w to column `x`, and divides.
fn step_exactly(
    over_w: &mut Ramp,
    x: u32,
    polygon: PolygonIx,
    place: Place,
    counters: &mut RasterCounters,
    probe: &mut impl Probe<Detail>,
) -> Result<DVec4, Break> {
    counters.additions += 3 * u64::from(x - over_w.at);
    let steps = over_w.advance(x);
    probe.report(&SUM, place, (polygon, TextureStep::Sum { over_w: over_w.value.as_vec4().xyw(), steps }))?;
    let coords = divide(over_w.value, counters);
    probe.report(&DIVIDE, place, (polygon, TextureStep::divided(over_w.value, coords)))?;
    Ok(coords)
}

/// Advances the coordinates themselves to column `x`.
fn step_linearly(
    ramp: &mut Ramp,
    x: u32,
    polygon: PolygonIx,
    place: Place,
    counters: &mut RasterCounters,
    probe: &mut impl Probe<Detail>,
) -> Result<DVec4, Break> {
    counters.additions += 2 * u64::from(x - ramp.at);
    let steps = ramp.advance(x);
    probe.report(&ALONG, place, (polygon, TextureStep::along(ramp, steps)))?;
    Ok(ramp.value)
}

/// The perspective divide: w ← 1/(1/w), s ← (s/w)·w and t ← (t/w)·w.
fn divide(over_w: DVec4, counters: &mut RasterCounters) -> DVec4 {
    counters.divisions += 1;
    counters.multiplications += 2;
    let w = over_w.w.recip();
    (over_w * w).with_w(1.0)
}

impl Subdivision {
    /// Returns the piece that contains column `x`. A knot belongs to the piece that it starts, except at the end of the
    /// span.
    fn piece_at(
        &mut self,
        x: u32,
        polygon: PolygonIx,
        place: Place,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<&mut Ramp, Break> {
        let mut known_start = None;
        if let Some((piece, end)) = self.current {
            if x < self.knot.at || self.knot.at == self.last {
                return Ok(&mut self.current.insert((piece, end)).0);
            }
            known_start = Some(end);
        }
        while x >= self.knot.at + self.length && self.knot.at + self.length < self.last {
            self.next_knot(counters);
            known_start = None;
        }
        let start = self.knot.at;
        let mut divide_at = |knot: &Ramp, counters: &mut RasterCounters| {
            let coords = divide(knot.value, counters);
            probe.report(&KNOT, place, (polygon, TextureStep::Knot { column: knot.at, st: coords.as_vec4().xy() }))?;
            Ok(coords)
        };
        let first = match known_start {
            Some(coords) => coords,
            None => divide_at(&self.knot, counters)?,
        };
        let mut piece = Ramp { at: start, value: first, step: DVec4::ZERO };
        let mut end = first;
        if start < self.last {
            self.next_knot(counters);
            end = divide_at(&self.knot, counters)?;
            piece.step = (end - first) * f64::from(self.knot.at - start).recip();
            counters.multiplications += 2;
        }
        Ok(&mut self.current.insert((piece, end)).0)
    }

    /// Moves the knot on by a whole piece or, if less than that is left, pixel by pixel to the end of the span.
    fn next_knot(&mut self, counters: &mut RasterCounters) {
        if self.knot.at + self.length <= self.last {
            self.knot.at += self.length;
            self.knot.value += self.stride;
            counters.additions += 3;
        } else {
            counters.additions += 3 * u64::from(self.knot.advance(self.last));
        }
    }
}
