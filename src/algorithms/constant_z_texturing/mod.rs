//! Constant-z texture mapping. Each polygon is drawn along its lines of equal depth, so that one divide serves a whole
//! line.

pub mod explain;
mod line_family;
pub mod panels;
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
        shading::{shadow_map::ShadowMaps, texture_coordinates::divide_by_q},
    },
    scene::{PolygonIx, Scene},
    step::{self, Algorithm, Break, Level, Line, Place, Probe, Silent, SourceFile, this_source},
};
use glam::{DVec2, Vec2, Vec4Swizzles};
use line_family::LineFamily;
use std::{ops::Range, sync::Arc};

const SOURCE: SourceFile = this_source!("mod.rs");

const CLEAR: Line = Line::landmark("zbuffer-clear");
const POLYGON: Line = Line::new("zbuffer-polygon", 0, &[Level::Polygon]);
const DIRECTION: Line = Line::new("constantz-slant", 1, &[]);
const LINE: Line = Line::new("constantz-line", 1, &[Level::Span]);
const DIVIDE: Line = Line::new("constantz-divide", 2, &[Level::Coordinate]).calling(&SOURCE, "divide");
const ALONG: Line = Line::new("constantz-along", 2, &[Level::Coordinate]).calling(&coordinate_plane::SOURCE, "advance");
const TEST: Line = Line::new("zbuffer-test", 3, &[]).calling(&depth::SOURCE, "nearer");
const WRITE: Line = Line::new("constantz-write", 4, &[Level::Pixel]).calling(&shade_sample::SOURCE, "shade");
const KEEP: Line = Line::new("scan-keep", 3, &[Level::Pixel]);

/// Constant-z texture mapping. Its units are the clearing, each batch of each polygon's lines, and the end.
pub struct ConstantZ {
    input: RasterInput,
    batches: Vec<LineBatch>,
    /// The lines of each polygon that reaches the screen, for searches and panels.
    families: Vec<Option<LineFamily>>,
}

/// Some neighbouring lines of one polygon, which are few enough to be drawn as one unit.
struct LineBatch {
    bounds: PolygonBounds,
    lines: Range<i32>,
    /// The number of the polygon's lines that come before these.
    before: u32,
}

impl LineBatch {
    fn is_first(&self) -> bool {
        self.before == 0
    }
}

/// The samples of the frame buffer hold both ZB and FB.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    frame_buffer: FrameBuffer,
}

/// One line of equal depth across a polygon.
struct DepthLine {
    /// The pixels of the line that the polygon covers, each with its coordinate along the major axis.
    pixels: Vec<(u32, Pixel)>,
    /// The points of the ideal line at the first of those pixels, and one pixel further on.
    points: [DVec2; 2],
    z: f64,
}

impl DepthLine {
    /// Returns `None` if the polygon `covers` no pixel of the line.
    fn new(
        input: &RasterInput,
        polygon: &ScreenPolygon,
        family: LineFamily,
        line: i32,
        covers: impl Fn(Pixel) -> bool,
    ) -> Option<Self> {
        let mut pixels = Vec::new();
        for major in family.across(&polygon.columns, &polygon.rows).0 {
            if let Some(pixel) = family.pixel(line, major)
                && covers(pixel)
            {
                pixels.push((major, pixel));
            }
        }
        let start = pixels.first()?.0;
        let points = [start, start + 1].map(|major| family.ideal(line, major.into()));
        Some(Self { pixels, points, z: input.screen.depth.z_of_key(polygon.plane.key_at(points[0])) })
    }

    /// Sets up the texture coordinates along the line. w is constant on the ideal line, so (s, t) is linear there and
    /// one divide is enough.
    fn divide(
        &self,
        input: &RasterInput,
        coordinates: Option<&CoordinatePlane>,
        counters: &mut RasterCounters,
    ) -> Option<Ramp> {
        let w = input.screen.lens.w(self.z);
        let coordinates = coordinates?;
        if w <= 0.0 || !w.is_finite() {
            return None;
        }
        counters.divisions += 1;
        counters.multiplications += 4;
        let [first, second] = self.points.map(|point| coordinates.over_w(point));
        Some(Ramp { at: self.pixels[0].0, value: first * w, step: (second - first) * w })
    }
}

/// Returns the values that shading needs at a pixel. Gouraud shading still interpolates its light along the pixel's
/// row.
fn varyings(input: &RasterInput, lit_polygon: &LitPolygon, pixel: Pixel, ramp: Option<Ramp>) -> Varyings {
    let coords = ramp.map(|ramp| divide_by_q(ramp.value.as_vec4()));
    Varyings {
        at: pixel.center(),
        depth: lit_polygon.polygon.plane.at(pixel),
        coords,
        lit: gouraud::light_at_pixel(input, lit_polygon, pixel),
    }
}

impl ConstantZ {
    fn draw_polygon(
        &self,
        batch: &LineBatch,
        frame_buffer: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        probe.report_if(
            batch.is_first(),
            &POLYGON,
            self.input.place(batch.bounds.polygon),
            Detail::Polygon(batch.bounds.polygon),
        )?;
        let input = &self.input;
        let index = batch.bounds.polygon;
        let Some(polygon) = input.screen.project(index) else { return Ok(()) };
        let direction = |family: LineFamily| {
            let degrees = family.degrees(input.scene.conventions.y).map(|degrees| degrees as f32);
            (index, TextureStep::LineDirection { degrees })
        };
        let family = LineFamily::of(&polygon.plane);
        probe.report_if(batch.is_first(), &DIRECTION, input.place(index), direction(family))?;
        let lit_polygon = &if batch.is_first() {
            gouraud::light_polygon(input, polygon, &mut frame_buffer.counters, &mut Silent)?
        } else {
            gouraud::light_polygon_silently(input, polygon)
        };
        let polygon = &lit_polygon.polygon;
        let coordinates = CoordinatePlane::of(input, polygon);
        let spans: Vec<_> = polygon.rows.clone().map(|y| polygon.spans(y)).collect();
        let covers = |Pixel { x, y }| {
            polygon.rows.contains(&y)
                && spans[(y - polygon.rows.start) as usize].iter().any(|span| span.columns.contains(&x))
        };
        for (count, number) in (batch.before..).zip(batch.lines.clone()) {
            let place = self.place(polygon.index, count);
            let detail = |line: &DepthLine, ramp: Option<Ramp>| {
                let pixels = line.pixels.len() as u32;
                let z = line.z as f32;
                let w = input.screen.lens.w(line.z) as f32;
                let step = ramp.map_or(Vec2::ZERO, |ramp| ramp.step.as_vec4().xy());
                (polygon.index, TextureStep::DepthLine { line: number, pixels, z, w, step })
            };
            let Some(line) = DepthLine::new(input, polygon, family, number, covers) else { continue };
            probe.report(&LINE, place, detail(&line, None))?;
            let mut ramp = line.divide(input, coordinates.as_ref(), &mut frame_buffer.counters);
            probe.report(&DIVIDE, place, detail(&line, ramp))?;
            for &(major, pixel) in &line.pixels {
                if let Some(ramp) = &mut ramp {
                    frame_buffer.counters.additions += 2 * u64::from(major - ramp.at);
                    let steps = ramp.advance(major);
                    probe.report(&ALONG, place.at(pixel), (polygon.index, TextureStep::along(ramp, steps)))?;
                }
                self.plot(lit_polygon, pixel, ramp, place.at(pixel), frame_buffer, probe)?;
            }
        }
        Ok(())
    }

    /// Tests and shades one pixel. The test uses the pixel's own depth and not that of its line, so that the same
    /// polygons are visible as in the other rasterisers.
    fn plot(
        &self,
        lit_polygon: &LitPolygon,
        pixel: Pixel,
        ramp: Option<Ramp>,
        place: Place,
        frame_buffer: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let input = &self.input;
        let rule = &self.input.screen.depth;
        let stored = frame_buffer.begin_depth_test(pixel);
        let z = rule.fragment(lit_polygon.polygon.index, lit_polygon.polygon.plane.at(pixel));
        let nearer = rule.nearer(z, stored);
        probe.report(&TEST, place, Detail::depth_test(z, stored))?;
        if nearer {
            let varyings = varyings(input, lit_polygon, pixel, ramp);
            let shaded = shade(input, lit_polygon, varyings, place, &mut frame_buffer.counters, probe)?;
            frame_buffer.write(pixel, z, shaded);
            probe.report(&WRITE, place, Detail::shaded(z, stored, shaded.color))
        } else {
            probe.report(&KEEP, place, Detail::depth_test(z, stored))
        }
    }

    /// Follows a pixel's line as far as that pixel, and shades it alone.
    fn shade_single_pixel(
        input: &RasterInput,
        lit_polygon: &LitPolygon,
        pixel: Pixel,
        probe: &mut impl Probe<Detail>,
    ) -> Option<Shaded> {
        let polygon = &lit_polygon.polygon;
        let counters = &mut RasterCounters::default();
        let family = LineFamily::of(&polygon.plane);
        let line = DepthLine::new(input, polygon, family, family.line_of(pixel), |at| polygon.span_at(at).is_some())?;
        let mut ramp = line.divide(input, CoordinatePlane::of(input, polygon).as_ref(), counters);
        if let Some(ramp) = &mut ramp {
            ramp.advance(line.pixels.iter().find(|(_, at)| *at == pixel)?.0);
        }
        shade(input, lit_polygon, varyings(input, lit_polygon, pixel, ramp), Place::NOWHERE, counters, probe).ok()
    }

    /// Returns the place of the steps on a polygon's line. The item is the line's number, with the piece of a split
    /// face in its high bits.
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
        const PIXELS_PER_UNIT: usize = 4096;
        let input = RasterInput::new(scene, ShadowMaps::of(scene), previous.map(|previous| &previous.input));
        let mut batches = Vec::new();
        let mut families = vec![None; scene.geometry.polygons.len()];
        for bounds in input.polygon_bounds.iter() {
            let Some(polygon) = input.screen.project(bounds.polygon) else { continue };
            let family = LineFamily::of(&polygon.plane);
            families[polygon.index.0 as usize] = Some(family);
            let (majors, lines) = family.across(&bounds.columns, &bounds.rows);
            let count = PIXELS_PER_UNIT.div_ceil(majors.len());
            batches.extend(lines.clone().step_by(count).map(|first| LineBatch {
                bounds: bounds.clone(),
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

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let frame_buffer = &mut state.frame_buffer;
        if unit == 0 {
            frame_buffer.clear(self.input.scene.size.area());
            return probe.report(&CLEAR, Place::NOWHERE, Detail::None);
        }
        let Some(batch) = self.batches.get(unit - 1) else {
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        };
        self.draw_polygon(batch, frame_buffer, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        let Some(batch) = self.batches.get(unit.wrapping_sub(1)) else { return Place::NOWHERE.matches(pattern) };
        let PolygonBounds { polygon, rows, columns } = &batch.bounds;
        let is_on_a_line =
            |pixel| self.family(*polygon).is_some_and(|family| batch.lines.contains(&family.line_of(pixel)));
        pattern.polygon.is_none_or(|id| id == self.input.scene.geometry.id(*polygon))
            && pattern.pixel().is_none_or(|at| rows.contains(&at.y) && columns.contains(&at.x) && is_on_a_line(at))
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.bytes_not_shared_with(&earlier.frame_buffer)
    }
}
