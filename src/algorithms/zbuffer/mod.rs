//! The z-buffer algorithm. The outer loop is over polygons, the inner loop is over their pixels, and a depth is stored
//! for every pixel.

pub mod explain;
mod geometry_stages;
pub mod panels;

use super::raster_common::{
    DONE, Detail, FrameBuffer, LitPolygon, PolygonBounds, RasterInput, RowBatch, SpanShader, gouraud, shade_sample,
    shadow_pass::ShadowPass,
};
use crate::{
    base::Problem,
    pipeline::{
        raster::{Span, depth},
        shading::shadow_map::ShadowMaps,
    },
    scene::{PolygonIx, Scene, render_options::Order},
    step::{self, Algorithm, Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::{cmp::Reverse, sync::Arc};

const SOURCE: SourceFile = this_source!("mod.rs");

const CLEAR: Line = Line::landmark("zbuffer-clear");
const POLYGON: Line = Line::new("zbuffer-polygon", 0, &[Level::Polygon]);
const ROW: Line = Line::new("zbuffer-row", 1, &[Level::Row]);
const SPAN: Line = Line::new("zbuffer-span", 2, &[Level::Span]);
const DEPTH: Line = Line::new("zbuffer-depth", 3, &[]).calling(&depth::SOURCE, "at");
const TEST: Line = Line::new("zbuffer-test", 3, &[]).calling(&depth::SOURCE, "nearer");
const STORE: Line = Line::new("zbuffer-store", 4, &[]);
const SHADE: Line = Line::new("scan-shade", 4, &[]).calling(&shade_sample::SOURCE, "shade");
const WRITE: Line = Line::new("scan-write", 4, &[Level::Pixel]);
const KEEP: Line = Line::new("scan-keep", 3, &[Level::Pixel]);

/// The z-buffer algorithm. Its units are those of the shadow pass, the clearing, each batch of rows, and the end.
pub struct ZBuffer {
    /// Its shadow maps are blank. Those that shading reads are in the state.
    input: RasterInput,
    shadow_pass: ShadowPass,
    batches: Vec<RowBatch>,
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
    batch: &RowBatch,
    frame_buffer: &mut FrameBuffer,
    probe: &mut impl Probe<Detail>,
) -> Result<(), Break> {
    probe.report_if(
        batch.is_first,
        &POLYGON,
        input.place(batch.bounds.polygon),
        Detail::Polygon(batch.bounds.polygon),
    )?;
    let index = batch.bounds.polygon;
    let projected = if batch.is_first && input.scene.options.stages {
        geometry_stages::project(input, index, probe)?
    } else {
        input.screen.project(index)
    };
    let Some(polygon) = projected else { return Ok(()) };
    let lit_polygon = if batch.is_first {
        gouraud::light_polygon(input, polygon, &mut frame_buffer.counters, probe)?
    } else {
        gouraud::light_polygon_silently(input, polygon)
    };
    let place = input.place(index);
    for y in batch.bounds.rows.clone() {
        probe.report(&ROW, place.row(y), Detail::Polygon(index))?;
        for span in lit_polygon.polygon.spans(y) {
            probe.report(&SPAN, place.row(y), Detail::span(index, &span))?;
            fill_span(input, &lit_polygon, &span, frame_buffer, probe)?;
        }
    }
    Ok(())
}

fn fill_span(
    input: &RasterInput,
    lit_polygon: &LitPolygon,
    span: &Span,
    frame_buffer: &mut FrameBuffer,
    probe: &mut impl Probe<Detail>,
) -> Result<(), Break> {
    let polygon = &lit_polygon.polygon;
    let mut shader = SpanShader::new(input, lit_polygon, span, &mut frame_buffer.counters, probe)?;
    for pixel in span.pixels() {
        let place = input.place(polygon.index).at(pixel);
        let stored = frame_buffer.begin_depth_test(pixel);
        let z = input.screen.depth.fragment(polygon.index, polygon.plane.at(pixel));
        probe.report(&DEPTH, place, Detail::depth_test(z, stored))?;
        let nearer = input.nearer(z, stored);
        probe.report(&TEST, place, Detail::depth_test(z, stored))?;
        if nearer {
            frame_buffer.samples[pixel].fragment = z;
            probe.report(&STORE, place, Detail::depth_test(z, stored))?;
            let shaded = shader.shade(pixel, &mut frame_buffer.counters, probe)?;
            probe.report(&SHADE, place, Detail::shaded(z, stored, shaded.color))?;
            frame_buffer.write(pixel, z, shaded);
            probe.report(&WRITE, place, Detail::shaded(z, stored, shaded.color))?;
        } else {
            probe.report(&KEEP, place, Detail::depth_test(z, stored))?;
        }
    }
    Ok(())
}

/// Puts the polygons in the order that the scene asks for. The sort is stable, so each polygon's batches stay together.
fn reorder(input: &RasterInput, batches: &mut [RowBatch]) {
    let screen = &input.screen;
    let nearness = |polygon: PolygonIx| {
        let vertices = screen.transform(polygon);
        let mean_z = vertices.iter().map(|vertex| vertex.z).sum::<f64>() / vertices.len() as f64;
        screen.depth.key(mean_z.min(-screen.lens.near)) as i64
    };
    match input.scene.options.order {
        Order::AsGiven => {}
        Order::Reversed => batches.sort_by_key(|batch| Reverse(batch.bounds.polygon)),
        Order::NearFirst => batches.sort_by_cached_key(|batch| Reverse(nearness(batch.bounds.polygon))),
        Order::FarFirst => batches.sort_by_cached_key(|batch| nearness(batch.bounds.polygon)),
    }
}

impl Algorithm for ZBuffer {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        const PIXELS_PER_UNIT: usize = 4096;
        let input =
            RasterInput::new(scene, Arc::new(ShadowMaps::blank(scene)), previous.map(|previous| &previous.input));
        let mut on_screen = input.polygon_bounds.iter().peekable();
        let mut batches = Vec::new();
        for polygon in scene.geometry.indices() {
            if let Some(bounds) = on_screen.next_if(|bounds| bounds.polygon == polygon) {
                batches.extend(bounds.split_rows(PIXELS_PER_UNIT));
            } else if scene.options.stages {
                // This polygon has no pixels, but its geometry stages show why.
                batches.push(RowBatch { bounds: PolygonBounds { polygon, rows: 0..0, columns: 0..0 }, is_first: true });
            }
        }
        reorder(&input, &mut batches);
        Ok(Self { shadow_pass: ShadowPass::new(&input), input, batches })
    }

    fn start(&self) -> State {
        State { shadow_maps: Arc::clone(&self.input.shadows), frame_buffer: FrameBuffer::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.shadow_pass.unit_count() + self.batches.len() + 2)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let State { shadow_maps, frame_buffer } = state;
        let Some(unit) = unit.checked_sub(self.shadow_pass.unit_count()) else {
            return self.shadow_pass.run(&self.input, unit, shadow_maps, probe);
        };
        if unit == 0 {
            frame_buffer.clear(self.input.scene.size.area());
            return probe.report(&CLEAR, Place::NOWHERE, Detail::None);
        }
        let Some(batch) = self.batches.get(unit - 1) else {
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        };
        draw_polygon(&self.input.with_shadows(shadow_maps), batch, frame_buffer, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        let Some(unit) = unit.checked_sub(self.shadow_pass.unit_count()) else {
            return pattern.row.is_none() && pattern.column.is_none();
        };
        let Some(RowBatch { bounds, .. }) = self.batches.get(unit.wrapping_sub(1)) else {
            return Place::NOWHERE.matches(pattern);
        };
        pattern.row.is_none_or(|y| bounds.rows.contains(&y))
            && pattern.column.is_none_or(|x| bounds.columns.contains(&x))
            && self.input.place(bounds.polygon).matches(&Place { row: None, column: None, ..*pattern })
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.bytes_not_shared_with(&earlier.frame_buffer)
            + state.shadow_maps.bytes_not_shared_with(&earlier.shadow_maps)
    }
}
