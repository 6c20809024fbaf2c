//! The edge-function rasteriser: each sample in a polygon's bounding box is asked whether it is inside. It has no spans.

mod explain;
pub mod panels;
#[cfg(test)]
mod tests;
mod triangle;

use super::raster_common::{
    DONE, Detail, FrameBuffer, LitPolygon, PolygonBounds, RasterCounters, RasterInput, Shaded, Varyings, gouraud,
    shade, shade_sample, shadow_pass::ShadowPass, texture_interpolation, texture_interpolation::CoordinatePlane,
};
use crate::{
    base::{Mistake, Pixel, Problem, Size, limits, number, text},
    pipeline::{
        raster::{Fragment, Screen, ScreenPolygon, depth, edge_stepping::SUBPIXELS},
        shading::{LightSum, texture_coordinates::divide_by_q},
    },
    scene::{PolygonIx, Scene, render_options::Shading},
    step,
    step::{Algorithm, Break, Level, Line, Place, Probe, Silent, SourceFile, this_source},
};
use glam::{DVec3, DVec4};
use std::{ops::Range, sync::Arc};
use triangle::{Triangle, barycentric};

const SOURCE: SourceFile = this_source!("mod.rs");

const CLEAR: Line = Line::landmark("zbuffer-clear");
const POLYGON: Line = Line::new("zbuffer-polygon", 0, &[Level::Polygon]);
const FAN: Line = Line::new("edgefn-fan", 1, &[]).calling(&triangle::SOURCE, "fan");
const ROW: Line = Line::new("edgefn-row", 1, &[Level::Row]);
const EDGES: Line = Line::new("edgefn-functions", 2, &[]).calling(&triangle::SOURCE, "edge_functions");
const OUTSIDE: Line = Line::new("edgefn-outside", 3, &[Level::Pixel]);
const DEPTH: Line = Line::new("zbuffer-depth", 3, &[]).calling(&depth::SOURCE, "at");
const TEST: Line = Line::new("zbuffer-test", 3, &[]).calling(&depth::SOURCE, "nearer");
const STORE: Line = Line::new("zbuffer-store", 4, &[]);
const WEIGHTS: Line = Line::new("edgefn-weights", 4, &[]).calling(&SOURCE, "interpolate");
const SHADE: Line = Line::new("scan-shade", 4, &[]).calling(&shade_sample::SOURCE, "shade");
const WRITE: Line = Line::new("scan-write", 4, &[Level::Pixel]);
const KEEP: Line = Line::new("scan-keep", 3, &[Level::Pixel]);

/// The units are: those of the shadow maps, clearing, each run of the pixels of each polygon's box, and the end.
pub struct EdgeFunctionRasteriser {
    input: RasterInput,
    /// The same on the screen of samples, where all the work is done.
    sampled: RasterInput,
    shadow_pass: ShadowPass,
    batches: Vec<PixelBatch>,
}

/// Some pixels of one polygon's box, numbered in reading order: few enough to be one unit.
struct PixelBatch {
    bounds: PolygonBounds,
    pixels: Range<u32>,
}

impl PixelBatch {
    fn pixel(&self, number: u32) -> Pixel {
        let PolygonBounds { rows, columns, .. } = &self.bounds;
        Pixel::new(columns.start + number % columns.len() as u32, rows.start + number / columns.len() as u32)
    }
}

/// ZB and FB are the film's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    frame_buffer: FrameBuffer,
}

/// What the samples of one polygon in one pixel have in common.
#[derive(Default)]
struct Shared {
    shaded: Option<Shaded>,
    /// The pixel's one depth, where the mistake is to keep no more.
    depth: Option<Fragment>,
}

/// A pixel's samples, on the screen of samples.
fn samples(pixel: Pixel, across: u32) -> impl Iterator<Item = Pixel> {
    Size::new(across, across).pixels().map(move |at| Pixel::new(pixel.x * across + at.x, pixel.y * across + at.y))
}

/// A polygon that is being drawn, with what all its samples share.
pub struct TriangleFan<'a> {
    input: &'a RasterInput,
    drawn: &'a LitPolygon,
    triangles: Vec<Triangle>,
    /// Its texture coordinates, if it has a map to read.
    coordinates: Option<CoordinatePlane<'a>>,
}

impl<'a> TriangleFan<'a> {
    pub fn new(input: &'a RasterInput, drawn: &'a LitPolygon) -> Self {
        let triangles = Triangle::fan(&drawn.polygon, input.scene.has_mistake(Mistake::NoFillRule));
        let is_mapped = texture_interpolation::map_size(input.scene.material(drawn.polygon.index)).is_some();
        Self { input, drawn, triangles, coordinates: CoordinatePlane::of(input, &drawn.polygon).filter(|_| is_mapped) }
    }

    fn draw(
        &self,
        sample: Pixel,
        place: Place,
        shared: &mut Shared,
        film: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let (polygon, rule) = (&self.drawn.polygon, &self.input.screen.depth);
        let Some((triangle, e)) = self.coverage(sample, place, &mut film.counters, probe)? else {
            return probe.report(&OUTSIDE, place, Detail::Polygon(polygon.index));
        };
        let own = film.begin_depth_test(sample);
        let stored = shared.depth.unwrap_or(own);
        let z = rule.fragment(polygon.index, polygon.plane.at(sample));
        probe.report(&DEPTH, place, Detail::depth_test(z, stored))?;
        let nearer = rule.nearer(z, stored);
        probe.report(&TEST, place, Detail::depth_test(z, stored))?;
        if !nearer {
            return probe.report(&KEEP, place, Detail::depth_test(z, stored));
        }
        film.samples[sample].fragment = z;
        probe.report(&STORE, place, Detail::depth_test(z, stored))?;
        let shaded = match shared.shaded {
            Some(shaded) => shaded,
            None => self.shade(self.shaded_for(triangle, e, sample), place, &mut film.counters, probe)?,
        };
        probe.report(&SHADE, place, Detail::shaded(z, stored, shaded.color))?;
        shared.shaded = Some(shaded).filter(|_| self.input.scene.options.multisample);
        film.write(sample, z, shaded);
        probe.report(&WRITE, place, Detail::shaded(z, stored, shaded.color))
    }

    /// Shades one sample with no other, just as it is shaded among them.
    pub fn shade_alone(&self, sample: Pixel) -> Option<Shaded> {
        let counters = &mut RasterCounters::default();
        let (triangle, e) = self.coverage(sample, Place::NOWHERE, counters, &mut Silent).ok()??;
        self.shade(self.shaded_for(triangle, e, sample), Place::NOWHERE, counters, &mut Silent).ok()
    }

    /// A triangle that holds a sample, with its edge functions there, if the polygon covers the sample.
    fn coverage(
        &self,
        sample: Pixel,
        place: Place,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Option<(&Triangle, [i64; 3])>, Break> {
        let mut found = None;
        for triangle in &self.triangles {
            counters.edge_functions += 3;
            let e = triangle.edge_functions(sample);
            probe.report(&EDGES, place, self.per_vertex_detail(sample, self.in_pixels(e), triangle.covers(e)))?;
            if triangle.covers(e) {
                found = if found.is_none() { Some((triangle, e)) } else { None };
            }
        }
        Ok(found)
    }

    /// The sample whose shading a covered one takes: itself or, in multisampling, the first of its pixel's to be covered.
    fn shaded_for<'t>(&'t self, triangle: &'t Triangle, e: [i64; 3], sample: Pixel) -> (&'t Triangle, [i64; 3], Pixel) {
        let options = &self.input.scene.options;
        let mut all = samples(Pixel::new(sample.x / options.samples, sample.y / options.samples), options.samples);
        let covered = |other| {
            let (triangle, e) =
                self.coverage(other, Place::NOWHERE, &mut RasterCounters::default(), &mut Silent).ok()??;
            Some((triangle, e, other))
        };
        options.multisample.then(|| all.find_map(covered)).flatten().unwrap_or((triangle, e, sample))
    }

    fn shade(
        &self,
        (triangle, e, sample): (&Triangle, [i64; 3], Pixel),
        place: Place,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Shaded, Break> {
        let mut varyings =
            Varyings { at: sample.center(), depth: self.drawn.polygon.plane.at(sample), coords: None, lit: None };
        if self.coordinates.is_some() || self.input.scene.options.shading == Shading::Gouraud {
            let weights = barycentric(e);
            self.interpolate(triangle, weights, &mut varyings, counters);
            probe.report(&WEIGHTS, place, self.per_vertex_detail(sample, weights, true))?;
        }
        shade(self.input, self.drawn, varyings, place, counters, probe)
    }

    /// Gouraud's light is weighted as it is. Texture coordinates are linear on the screen only over w.
    fn interpolate(&self, triangle: &Triangle, weights: DVec3, varyings: &mut Varyings, counters: &mut RasterCounters) {
        let (scene, lens) = (&self.input.scene, &self.input.screen.lens);
        if scene.options.shading == Shading::Gouraud {
            let corners = triangle.vertices.map(|corner| self.drawn.lit[corner as usize]);
            varyings.lit = Some(LightSum::weighted(corners, weights.as_vec3()));
        }
        if let Some(field) = &self.coordinates {
            let mut over_w = DVec4::ZERO;
            for (corner, weight) in triangle.vertices.into_iter().zip(weights.to_array()) {
                let eye = self.drawn.polygon.vertices[corner as usize].eye;
                let w = if scene.has_mistake(Mistake::AffineTexture) { 1.0 } else { lens.w(eye.z) };
                over_w += field.at(lens.to_world(eye)) / w * weight;
            }
            varyings.coords = Some(divide_by_q(over_w.as_vec4()));
            // For s/w, t/w and 1/w three products and two sums each; then the divide.
            counters.multiplications += 9 + 2;
            counters.additions += 6;
            counters.divisions += 1;
        }
    }

    /// Edge functions in square pixels.
    fn in_pixels(&self, e: [i64; 3]) -> DVec3 {
        let pixel = SUBPIXELS * i64::from(self.input.scene.options.samples);
        DVec3::from(e.map(|area| area as f64)) / pixel.pow(2) as f64
    }

    fn per_vertex_detail(&self, sample: Pixel, values: DVec3, is_inside: bool) -> Detail {
        let at = sample.center() / f64::from(self.input.scene.options.samples);
        Detail::PerVertex { polygon: self.drawn.polygon.index, at, values, is_inside }
    }
}

impl EdgeFunctionRasteriser {
    /// The place of steps on one of a pixel's samples. Above its number, a split face has its piece.
    fn place(&self, polygon: PolygonIx, pixel: Pixel, sample: u32) -> Place {
        let place = self.input.place(polygon).at(pixel);
        match self.input.scene.options.samples {
            1 => place,
            across => Place { item: Some(place.item.unwrap_or(0) * across * across + sample), ..place },
        }
    }

    /// The pixels that hold any of the samples which a polygon can touch.
    fn bounds(polygon: &ScreenPolygon, across: u32) -> PolygonBounds {
        let pixels = |samples: &Range<u32>| samples.start / across..samples.end.div_ceil(across);
        PolygonBounds { polygon: polygon.index, rows: pixels(&polygon.rows), columns: pixels(&polygon.columns) }
    }
}

impl Algorithm for EdgeFunctionRasteriser {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        const TESTS_A_RUN: u32 = 4096;
        let (sampled, across) = (RasterInput::of_samples(scene), scene.options.samples);
        if sampled.screen.lens.size.area() > limits::SAMPLES {
            let limit = number::count(limits::SAMPLES as u64);
            return Err(Problem::new(text!("problem-too-many-samples", limit = limit)).at_key("render.samples"));
        }
        let mut batches = Vec::new();
        for polygon in scene.geometry.indices().filter_map(|index| sampled.screen.project(index)) {
            let bounds = Self::bounds(&polygon, across);
            let area = (bounds.rows.len() * bounds.columns.len()) as u32;
            let length = TESTS_A_RUN.div_ceil(across * across * polygon.sides.len() as u32);
            for first in (0..area).step_by(length as usize) {
                batches.push(PixelBatch { bounds: bounds.clone(), pixels: first..area.min(first + length) });
            }
        }
        Ok(Self {
            input: RasterInput { screen: Screen::of(scene), ..sampled.clone() },
            shadow_pass: ShadowPass::new(&sampled),
            sampled,
            batches,
        })
    }

    fn start(&self) -> State {
        State { frame_buffer: FrameBuffer::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.shadow_pass.units() + self.batches.len() + 2)
    }

    fn run(
        &self,
        unit: usize,
        State { frame_buffer }: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let (input, across) = (&self.sampled, self.input.scene.options.samples);
        let Some(unit) = unit.checked_sub(self.shadow_pass.units()) else {
            return self.shadow_pass.run(input, unit, frame_buffer, probe);
        };
        if unit == 0 {
            frame_buffer.clear(input.scene.size.area());
            return probe.report(&CLEAR, Place::NOWHERE, Detail::None);
        }
        let Some(run) = self.batches.get(unit - 1) else {
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        };
        let (index, is_first) = (run.bounds.polygon, run.pixels.start == 0);
        let Some(polygon) = input.screen.project(index) else { return Ok(()) };
        let drawn = if is_first {
            probe.report(&POLYGON, input.place(index), Detail::Polygon(index))?;
            gouraud::light_polygon(input, polygon, &mut frame_buffer.counters, &mut Silent)?
        } else {
            gouraud::light_polygon_silently(input, polygon)
        };
        let primitive = TriangleFan::new(input, &drawn);
        if is_first {
            probe.report(&FAN, input.place(index), Detail::Sides(index, primitive.triangles.len()))?;
        }
        for pixel in run.pixels.clone().map(|number| run.pixel(number)) {
            if pixel.x == run.bounds.columns.start {
                probe.report(&ROW, input.place(index).row(pixel.y), Detail::Polygon(index))?;
            }
            let mut shared = Shared::default();
            if input.scene.has_mistake(Mistake::OneDepthAPixel) {
                shared.depth =
                    samples(pixel, across).map(|it| frame_buffer.samples[it].fragment).max_by_key(|it| it.depth);
            }
            for (number, sample) in (0..).zip(samples(pixel, across)) {
                primitive.draw(sample, self.place(index, pixel, number), &mut shared, frame_buffer, probe)?;
            }
        }
        Ok(())
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        let Some(unit) = unit.checked_sub(self.shadow_pass.units()) else {
            return pattern.row.or(pattern.column).is_none();
        };
        let Some(run) = self.batches.get(unit.wrapping_sub(1)) else { return Place::NOWHERE.matches(pattern) };
        let rows = run.pixel(run.pixels.start).y..=run.pixel(run.pixels.end - 1).y;
        pattern.polygon.is_none_or(|id| id == self.input.scene.geometry.id(run.bounds.polygon))
            && pattern.row.is_none_or(|y| rows.contains(&y))
            && pattern.column.is_none_or(|x| run.bounds.columns.contains(&x))
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.bytes_beyond(&earlier.frame_buffer)
    }
}
