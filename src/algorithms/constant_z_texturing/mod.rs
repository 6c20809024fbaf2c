//! Constant-z texture mapping: each face is drawn along its lines of equal depth, with one divide a line.

pub mod explain;
mod line_family;
#[cfg(test)]
mod tests;

use super::raster_common::{
    DONE, Detail, FrameBuffer, LitPolygon, PolygonBounds, RasterCounters, RasterInput, Shaded, Varyings, gouraud,
    shade, shade_sample,
    texture_interpolation::{CoordinatePlane, Ramp, TextureStep, coordinate_plane},
};
use crate::{
    base::{Pixel, Problem},
    pipeline::{
        raster::{ScreenPolygon, depth},
        shading::texture_coordinates::divide_by_q,
    },
    scene::{PolygonIx, Scene},
    step,
    step::{Algorithm, Break, Level, Line, Place, Probe, Silent, SourceFile, this_source},
};
use glam::{DVec2, Vec2, Vec4Swizzles};
use line_family::LineFamily;
use std::{ops::Range, sync::Arc};

const SOURCE: SourceFile = this_source!("mod.rs");

const CLEAR: Line = Line::landmark("zbuffer-clear");
const POLYGON: Line = Line::new("zbuffer-polygon", 0, &[Level::Polygon]);
const SLANT: Line = Line::new("constantz-slant", 1, &[]);
const LINE: Line = Line::new("constantz-line", 1, &[Level::Span]);
const DIVIDE: Line = Line::new("constantz-divide", 2, &[Level::Coordinate]).calling(&SOURCE, "divide");
const ALONG: Line = Line::new("constantz-along", 2, &[Level::Coordinate]).calling(&coordinate_plane::SOURCE, "advance");
const TEST: Line = Line::new("zbuffer-test", 3, &[]).calling(&depth::SOURCE, "nearer");
const WRITE: Line = Line::new("constantz-write", 4, &[Level::Pixel]).calling(&shade_sample::SOURCE, "shade");
const KEEP: Line = Line::new("scan-keep", 3, &[Level::Pixel]);

/// The units are: clearing, each bundle of each polygon's lines, and the end.
pub struct ConstantZ {
    input: RasterInput,
    batches: Vec<LineBatch>,
    /// For each polygon, if it reaches the screen.
    families: Vec<Option<LineFamily>>,
}

/// Some neighbouring lines of one polygon: few enough to be one unit.
struct LineBatch {
    bounds: PolygonBounds,
    family: LineFamily,
    lines: Range<i32>,
    /// How many of the polygon's lines come before these.
    before: u32,
}

/// ZB and FB are the film's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    frame_buffer: FrameBuffer,
}

/// One line across a polygon.
struct DepthLine {
    /// The pixels that the polygon covers, each with its step along the line.
    pixels: Vec<(u32, Pixel)>,
    /// Where the true line is at the first of them, and one step on.
    points: [DVec2; 2],
    z: f64,
}

impl DepthLine {
    /// `None` if the polygon `covers` none of it.
    fn new(
        input: &RasterInput,
        polygon: &ScreenPolygon,
        slant: LineFamily,
        line: i32,
        covers: impl Fn(Pixel) -> bool,
    ) -> Option<Self> {
        let mut pixels = Vec::new();
        for major in slant.across(&polygon.columns, &polygon.rows).0 {
            if let Some(pixel) = slant.pixel(line, major)
                && covers(pixel)
            {
                pixels.push((major, pixel));
            }
        }
        let start = pixels.first()?.0;
        let points = [start, start + 1].map(|major| slant.ideal(line, major.into()));
        Some(Self { pixels, points, z: input.screen.depth.z_of_key(polygon.plane.key_at(points[0])) })
    }

    /// w is the same all along the true line, so one divide makes (s, t) linear on it.
    fn divide(
        &self,
        input: &RasterInput,
        field: Option<&CoordinatePlane>,
        counters: &mut RasterCounters,
    ) -> Option<Ramp> {
        let (w, field) = (input.screen.lens.w(self.z), field?);
        if w <= 0.0 || !w.is_finite() {
            return None;
        }
        counters.divisions += 1;
        counters.multiplications += 4;
        let [first, second] = self.points.map(|point| field.over_w(point));
        Some(Ramp { at: self.pixels[0].0, value: first * w, step: (second - first) * w })
    }
}

/// What shading needs at a pixel. Gouraud's light is still interpolated along the pixel's row.
fn varyings(input: &RasterInput, drawn: &LitPolygon, pixel: Pixel, ramp: Option<Ramp>) -> Varyings {
    let coords = ramp.map(|ramp| divide_by_q(ramp.value.as_vec4()));
    Varyings {
        at: pixel.center(),
        depth: drawn.polygon.plane.at(pixel),
        coords,
        lit: gouraud::light_at_pixel(input, drawn, pixel),
    }
}

impl ConstantZ {
    fn draw(
        &self,
        bundle: &LineBatch,
        drawn: &LitPolygon,
        film: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let (input, polygon) = (&self.input, &drawn.polygon);
        let field = CoordinatePlane::of(input, polygon);
        let spans: Vec<_> = polygon.rows.clone().map(|y| polygon.spans(y)).collect();
        let covers = |Pixel { x, y }| {
            polygon.rows.contains(&y)
                && spans[(y - polygon.rows.start) as usize].iter().any(|span| span.columns.contains(&x))
        };
        for (count, number) in (bundle.before..).zip(bundle.lines.clone()) {
            let place = self.place(polygon.index, count);
            let found = |line: &DepthLine, ramp: Option<Ramp>| {
                let (pixels, z, w) = (line.pixels.len() as u32, line.z as f32, input.screen.lens.w(line.z) as f32);
                let step = ramp.map_or(Vec2::ZERO, |ramp| ramp.step.as_vec4().xy());
                (polygon.index, TextureStep::DepthLine { line: number, pixels, z, w, step })
            };
            let Some(line) = DepthLine::new(input, polygon, bundle.family, number, covers) else { continue };
            probe.report(&LINE, place, found(&line, None))?;
            let mut ramp = line.divide(input, field.as_ref(), &mut film.counters);
            probe.report(&DIVIDE, place, found(&line, ramp))?;
            for &(major, pixel) in &line.pixels {
                if let Some(ramp) = &mut ramp {
                    film.counters.additions += 2 * u64::from(major - ramp.at);
                    let steps = ramp.advance(major);
                    probe.report(&ALONG, place.at(pixel), (polygon.index, TextureStep::along(ramp, steps)))?;
                }
                self.plot(drawn, pixel, ramp, place.at(pixel), film, probe)?;
            }
        }
        Ok(())
    }

    /// The depth test takes the pixel's own depth, not its line's, so that the same faces are seen as by rows.
    fn plot(
        &self,
        drawn: &LitPolygon,
        pixel: Pixel,
        ramp: Option<Ramp>,
        place: Place,
        film: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let (input, rule) = (&self.input, &self.input.screen.depth);
        let stored = film.begin_depth_test(pixel);
        let z = rule.fragment(drawn.polygon.index, drawn.polygon.plane.at(pixel));
        let nearer = rule.nearer(z, stored);
        probe.report(&TEST, place, Detail::depth_test(z, stored))?;
        if !nearer {
            return probe.report(&KEEP, place, Detail::depth_test(z, stored));
        }
        let shaded = shade(input, drawn, varyings(input, drawn, pixel, ramp), place, &mut film.counters, probe)?;
        film.write(pixel, z, shaded);
        probe.report(&WRITE, place, Detail::shaded(z, stored, shaded.color))
    }

    /// Follows a pixel's line as far as the pixel, and shades that alone.
    fn shade_one(
        input: &RasterInput,
        drawn: &LitPolygon,
        pixel: Pixel,
        probe: &mut impl Probe<Detail>,
    ) -> Option<Shaded> {
        let (polygon, counters) = (&drawn.polygon, &mut RasterCounters::default());
        let slant = LineFamily::of(&polygon.plane);
        let line = DepthLine::new(input, polygon, slant, slant.line_of(pixel), |at| polygon.span_at(at).is_some())?;
        let mut ramp = line.divide(input, CoordinatePlane::of(input, polygon).as_ref(), counters);
        if let Some(ramp) = &mut ramp {
            ramp.advance(line.pixels.iter().find(|(_, at)| *at == pixel)?.0);
        }
        shade(input, drawn, varyings(input, drawn, pixel, ramp), Place::NOWHERE, counters, probe).ok()
    }

    /// The place of steps on a polygon's line: its item is the line's number, above which a split face has its piece.
    fn place(&self, polygon: PolygonIx, number: u32) -> Place {
        let place = self.input.place(polygon);
        Place { item: Some(place.item.map_or(number, |piece| (piece << 16).wrapping_add(number))), ..place }
    }

    fn family(&self, polygon: PolygonIx) -> Option<LineFamily> {
        self.families[polygon.0 as usize]
    }
}

impl Algorithm for ConstantZ {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        const PIXELS_A_BUNDLE: usize = 4096;
        let input = RasterInput::new(scene, previous.map(|previous| &previous.input));
        let (mut batches, mut families) = (Vec::new(), vec![None; scene.geometry.polygons.len()]);
        for extent in input.polygon_bounds.iter() {
            let Some(polygon) = input.screen.project(extent.polygon) else { continue };
            let family = *families[polygon.index.0 as usize].insert(LineFamily::of(&polygon.plane));
            let (majors, lines) = family.across(&extent.columns, &extent.rows);
            let count = PIXELS_A_BUNDLE.div_ceil(majors.len());
            batches.extend(lines.clone().step_by(count).map(|first| LineBatch {
                bounds: extent.clone(),
                family,

                lines: first..lines.end.min(first + count as i32),
                before: first.abs_diff(lines.start),
            }));
        }
        Ok(Self { input, batches, families })
    }

    fn start(&self) -> State {
        State { frame_buffer: FrameBuffer::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.batches.len() + 2)
    }

    fn run(
        &self,
        unit: usize,
        State { frame_buffer }: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        if unit == 0 {
            frame_buffer.clear(self.input.scene.size.area());
            return probe.report(&CLEAR, Place::NOWHERE, Detail::None);
        }
        let Some(bundle) = self.batches.get(unit - 1) else {
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        };
        let (input, index) = (&self.input, bundle.bounds.polygon);
        let Some(polygon) = input.screen.project(index) else { return Ok(()) };
        let drawn = if bundle.before == 0 {
            probe.report(&POLYGON, input.place(index), Detail::Polygon(index))?;
            let degrees = bundle.family.degrees(input.scene.conventions.y).map(|degrees| degrees as f32);
            probe.report(&SLANT, input.place(index), (index, TextureStep::LineDirection { degrees }))?;
            gouraud::light_polygon(input, polygon, &mut frame_buffer.counters, &mut Silent)?
        } else {
            gouraud::light_polygon_silently(input, polygon)
        };
        self.draw(bundle, &drawn, frame_buffer, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        self.batches.get(unit.wrapping_sub(1)).map_or(Place::NOWHERE.matches(pattern), |bundle| {
            let PolygonBounds { polygon, rows, columns } = &bundle.bounds;
            let is_on_a_line = |pixel| bundle.lines.contains(&bundle.family.line_of(pixel));
            pattern.polygon.is_none_or(|id| id == self.input.scene.geometry.id(*polygon))
                && pattern.pixel().is_none_or(|at| rows.contains(&at.y) && columns.contains(&at.x) && is_on_a_line(at))
        })
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.samples.bytes_not_shared_with(&earlier.frame_buffer.samples)
    }
}
