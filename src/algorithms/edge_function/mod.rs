//! The edge-function rasteriser. It has no spans: each sample in a polygon's bounding box is tested against the edge
//! functions of the polygon's triangles.

mod explain;
pub mod panels;
#[cfg(test)]
mod tests;
mod triangle;
mod triangle_fan;

pub use triangle_fan::TriangleFan;

use super::raster_common::{
    DONE, Detail, FrameBuffer, PolygonBounds, RasterInput, gouraud, shade, shade_sample, shadow_pass::ShadowPass,
};
use crate::{
    base::{Mistake, Pixel, Problem, Size, limits, number, text},
    pipeline::{
        raster::{Fragment, Screen, ScreenPolygon, depth},
        shading::shadow_map::ShadowMaps,
    },
    scene::{PolygonIx, Scene},
    step::{self, Algorithm, Break, Level, Line, Place, Probe, Silent, SourceFile, this_source},
};
use std::{ops::Range, sync::Arc};
use triangle_fan::CoveredSample;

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
const WEIGHTS: Line = Line::new("edgefn-weights", 4, &[]).calling(&triangle_fan::SOURCE, "interpolate");
const SHADE: Line = Line::new("scan-shade", 4, &[]).calling(&shade_sample::SOURCE, "shade");
const WRITE: Line = Line::new("scan-write", 4, &[Level::Pixel]);
const KEEP: Line = Line::new("scan-keep", 3, &[Level::Pixel]);

/// The edge-function rasteriser. Its units are those of the shadow pass, the clearing, each batch of pixels, and the
/// end.
pub struct EdgeFunctionRasteriser {
    /// The scene on the screen of pixels, which the panels use.
    input: RasterInput,
    /// The scene on a screen that has a pixel for each sample, where the drawing is done. The shadow maps of both
    /// inputs are blank. Those that shading reads are in the state.
    sampled: RasterInput,
    shadow_pass: ShadowPass,
    batches: Vec<PixelBatch>,
}

#[derive(Clone, Debug)]
pub struct State {
    /// The maps that the shadow pass draws and shading reads.
    pub shadow_maps: Arc<ShadowMaps>,
    /// The samples of the frame buffer hold both ZB and FB.
    frame_buffer: FrameBuffer,
}

fn draw_polygon(
    input: &RasterInput,
    batch: &PixelBatch,
    frame_buffer: &mut FrameBuffer,
    probe: &mut impl Probe<Detail>,
) -> Result<(), Break> {
    probe.report_if(batch.is_first(), &POLYGON, input.place(batch.polygon()), Detail::Polygon(batch.polygon()))?;
    let index = batch.polygon();
    let options = &input.scene.options;
    let rule = &input.screen.depth;
    let Some(polygon) = input.screen.project(index) else { return Ok(()) };
    let lit_polygon = if batch.is_first() {
        gouraud::light_polygon(input, polygon, &mut frame_buffer.counters, &mut Silent)?
    } else {
        gouraud::light_polygon_silently(input, polygon)
    };
    let fan = TriangleFan::new(input, &lit_polygon);
    probe.report_if(batch.is_first(), &FAN, input.place(index), Detail::Sides(index, fan.triangles.len()))?;
    for (y, columns) in batch.rows() {
        probe.report_if(batch.starts_row(&columns), &ROW, input.place(index).row(y), Detail::Polygon(index))?;
        for pixel in columns.map(|x| Pixel::new(x, y)) {
            let mistaken_depth = one_depth_for_pixel(input, frame_buffer, pixel);
            // Multisampling shades a pixel once, at its first covered sample, and gives all its samples that colour.
            let mut first_covered = None;
            let mut pixel_color = None;
            for (number, sample) in (0..).zip(samples(pixel, options.samples)) {
                let place = sample_place(input, index, pixel, number);
                let mut covered = None;
                for triangle in &fan.triangles {
                    frame_buffer.counters.edge_functions += 3;
                    let e = triangle.edge_functions(sample);
                    probe.report(&EDGES, place, fan.edge_function_detail(triangle, sample, e))?;
                    if triangle.covers(e) {
                        // By the even-odd rule, a second triangle over the sample cancels the first.
                        covered = if covered.is_none() { Some(CoveredSample { sample, triangle, e }) } else { None };
                    }
                }
                let Some(covered) = covered else {
                    probe.report(&OUTSIDE, place, Detail::Polygon(index))?;
                    continue;
                };
                let shaded_at = if options.multisample { *first_covered.get_or_insert(covered) } else { covered };
                let sample_depth = frame_buffer.begin_depth_test(sample);
                let stored = mistaken_depth.unwrap_or(sample_depth);
                let z = rule.fragment(index, lit_polygon.polygon.plane.at(sample));
                probe.report(&DEPTH, place, Detail::depth_test(z, stored))?;
                let nearer = rule.nearer(z, stored);
                probe.report(&TEST, place, Detail::depth_test(z, stored))?;
                if nearer {
                    frame_buffer.samples[sample].fragment = z;
                    probe.report(&STORE, place, Detail::depth_test(z, stored))?;
                    let mut varyings = fan.varyings(shaded_at.sample);
                    if pixel_color.is_none() && fan.needs_weights() {
                        fan.interpolate(shaded_at, &mut varyings, &mut frame_buffer.counters);
                        probe.report(&WEIGHTS, place, fan.weight_detail(shaded_at))?;
                    }
                    let shaded = match pixel_color {
                        Some(shaded) => shaded,
                        None => shade(input, &lit_polygon, varyings, place, &mut frame_buffer.counters, probe)?,
                    };
                    probe.report(&SHADE, place, Detail::shaded(z, stored, shaded.color))?;
                    if options.multisample {
                        pixel_color = Some(shaded);
                    }
                    frame_buffer.write(sample, z, shaded);
                    probe.report(&WRITE, place, Detail::shaded(z, stored, shaded.color))?;
                } else {
                    probe.report(&KEEP, place, Detail::depth_test(z, stored))?;
                }
            }
        }
    }
    Ok(())
}

/// Returns a pixel's samples, as pixels of the screen of samples. There are `across` × `across` of them.
fn samples(pixel: Pixel, across: u32) -> impl Iterator<Item = Pixel> {
    Size::new(across, across).pixels().map(move |at| Pixel::new(pixel.x * across + at.x, pixel.y * across + at.y))
}

/// Under the mistake of keeping one depth for a whole pixel, returns that depth: the nearest among its samples.
fn one_depth_for_pixel(input: &RasterInput, frame_buffer: &FrameBuffer, pixel: Pixel) -> Option<Fragment> {
    if !input.scene.has_mistake(Mistake::OneDepthAPixel) {
        return None;
    }
    let fragments = samples(pixel, input.scene.options.samples).map(|sample| frame_buffer.samples[sample].fragment);
    fragments.max_by_key(|fragment| fragment.depth)
}

/// Returns the place of the steps on one sample. The item combines the sample's number with the piece of a split face.
fn sample_place(input: &RasterInput, polygon: PolygonIx, pixel: Pixel, sample: u32) -> Place {
    let place = input.place(polygon).at(pixel);
    match input.scene.options.samples {
        1 => place,
        across => Place { item: Some(place.item.unwrap_or(0) * across * across + sample), ..place },
    }
}

/// Returns the box of pixels that contains every sample which a polygon on the screen of samples can touch.
fn bounding_box(polygon: &ScreenPolygon, across: u32) -> PolygonBounds {
    let pixels = |samples: &Range<u32>| samples.start / across..samples.end.div_ceil(across);
    PolygonBounds { polygon: polygon.index, rows: pixels(&polygon.rows), columns: pixels(&polygon.columns) }
}

/// Some pixels of one polygon's bounding box, which are few enough to be drawn as one unit.
struct PixelBatch {
    bounds: PolygonBounds,
    /// The pixels' numbers within the box, in reading order.
    pixels: Range<u32>,
}

impl PixelBatch {
    fn polygon(&self) -> PolygonIx {
        self.bounds.polygon
    }

    fn is_first(&self) -> bool {
        self.pixels.start == 0
    }

    fn pixel(&self, number: u32) -> Pixel {
        let PolygonBounds { rows, columns, .. } = &self.bounds;
        Pixel::new(columns.start + number % columns.len() as u32, rows.start + number / columns.len() as u32)
    }

    /// Returns each row of the batch with its columns. The first and the last row may be incomplete.
    fn rows(&self) -> impl Iterator<Item = (u32, Range<u32>)> {
        let first = self.pixel(self.pixels.start);
        let last = self.pixel(self.pixels.end - 1);
        (first.y..=last.y).map(move |y| {
            let start = if y == first.y { first.x } else { self.bounds.columns.start };
            let end = if y == last.y { last.x + 1 } else { self.bounds.columns.end };
            (y, start..end)
        })
    }

    fn starts_row(&self, columns: &Range<u32>) -> bool {
        columns.start == self.bounds.columns.start
    }
}

impl Algorithm for EdgeFunctionRasteriser {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        const TESTS_PER_UNIT: u32 = 4096;
        let sampled = RasterInput::of_samples(scene, Arc::new(ShadowMaps::blank(scene)));
        if sampled.screen.lens.size.area() > limits::SAMPLES {
            let limit = number::count(limits::SAMPLES as u64);
            return Err(Problem::new(text!("problem-too-many-samples", limit = limit)).at_key("render.samples"));
        }
        let across = scene.options.samples;
        let mut batches = Vec::new();
        for polygon in scene.geometry.indices().filter_map(|index| sampled.screen.project(index)) {
            let bounds = bounding_box(&polygon, across);
            let area = (bounds.rows.len() * bounds.columns.len()) as u32;
            let length = TESTS_PER_UNIT.div_ceil(across * across * polygon.sides.len() as u32);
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
        State { shadow_maps: Arc::clone(&self.sampled.shadows), frame_buffer: FrameBuffer::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.shadow_pass.unit_count() + self.batches.len() + 2)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let State { shadow_maps, frame_buffer } = state;
        let Some(unit) = unit.checked_sub(self.shadow_pass.unit_count()) else {
            return self.shadow_pass.run(&self.sampled, unit, shadow_maps, probe);
        };
        if unit == 0 {
            frame_buffer.clear(self.input.scene.size.area());
            return probe.report(&CLEAR, Place::NOWHERE, Detail::None);
        }
        let Some(batch) = self.batches.get(unit - 1) else {
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        };
        draw_polygon(&self.sampled.with_shadows(shadow_maps), batch, frame_buffer, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        let Some(unit) = unit.checked_sub(self.shadow_pass.unit_count()) else {
            return pattern.row.is_none() && pattern.column.is_none();
        };
        let Some(batch) = self.batches.get(unit.wrapping_sub(1)) else { return Place::NOWHERE.matches(pattern) };
        let rows = batch.pixel(batch.pixels.start).y..=batch.pixel(batch.pixels.end - 1).y;
        pattern.polygon.is_none_or(|id| id == self.input.scene.geometry.id(batch.polygon()))
            && pattern.row.is_none_or(|y| rows.contains(&y))
            && pattern.column.is_none_or(|x| batch.bounds.columns.contains(&x))
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.bytes_not_shared_with(&earlier.frame_buffer)
            + state.shadow_maps.bytes_not_shared_with(&earlier.shadow_maps)
    }
}
