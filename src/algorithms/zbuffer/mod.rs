//! The z-buffer algorithm: polygons outside, pixels inside, and a depth for every pixel.

pub mod explain;
mod geometry_stages;
pub mod panels;

use super::raster_common::{
    DONE, Detail, FrameBuffer, LitPolygon, PolygonBounds, RasterInput, SpanShader, gouraud, shade_sample,
    shadow_pass::ShadowPass,
};
use crate::{
    base::Problem,
    pipeline::raster::{Span, depth},
    scene::{PolygonIx, Scene, render_options::Order},
    step,
    step::{Algorithm, Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::{cmp::Reverse, ops::Range, sync::Arc};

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

/// The units are: those of the shadow maps, clearing, each band of each polygon, and the end.
pub struct ZBuffer {
    input: RasterInput,
    shadow_pass: ShadowPass,
    bands: Vec<PolygonRows>,
}

/// Some rows of one polygon: few enough to be one unit.
struct PolygonRows {
    bounds: PolygonBounds,
    is_first: bool,
}

/// ZB and FB are the film's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    frame_buffer: FrameBuffer,
}

impl ZBuffer {
    fn draw(
        &self,
        drawn: &LitPolygon,
        rows: Range<u32>,
        film: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let index = drawn.polygon.index;
        let place = self.input.place(index);
        for y in rows {
            probe.report(&ROW, place.row(y), Detail::Polygon(index))?;
            for span in drawn.polygon.spans(y) {
                probe.report(&SPAN, place.row(y), Detail::span(index, &span))?;
                self.fill(drawn, &span, film, probe)?;
            }
        }
        Ok(())
    }

    fn fill(
        &self,
        drawn: &LitPolygon,
        span: &Span,
        film: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let (polygon, rule) = (&drawn.polygon, &self.input.screen.depth);
        let mut shader = SpanShader::new(&self.input, drawn, span, &mut film.counters, probe)?;
        for pixel in span.pixels() {
            let place = self.input.place(polygon.index).at(pixel);
            let stored = film.begin_depth_test(pixel);
            let z = rule.fragment(polygon.index, polygon.plane.at(pixel));
            probe.report(&DEPTH, place, Detail::depth_test(z, stored))?;
            let nearer = self.input.nearer(z, stored);
            probe.report(&TEST, place, Detail::depth_test(z, stored))?;
            if nearer {
                film.samples[pixel].fragment = z;
                probe.report(&STORE, place, Detail::depth_test(z, stored))?;
                let shaded = shader.shade(pixel, &mut film.counters, probe)?;
                probe.report(&SHADE, place, Detail::shaded(z, stored, shaded.color))?;
                film.write(pixel, z, shaded);
                probe.report(&WRITE, place, Detail::shaded(z, stored, shaded.color))?;
            } else {
                probe.report(&KEEP, place, Detail::depth_test(z, stored))?;
            }
        }
        Ok(())
    }
}

/// Puts the polygons in the order that the scene asks for. Each one's bands stay together, from the top down.
fn reorder(input: &RasterInput, bands: &mut [PolygonRows]) {
    let depth = |polygon: PolygonIx| {
        let corners = input.screen.transform(polygon);
        input
            .screen
            .depth
            .key((corners.iter().map(|p| p.z).sum::<f64>() / corners.len() as f64).min(-input.screen.lens.near))
            as i64
    };
    match input.scene.options.order {
        Order::AsGiven => {}
        Order::Reversed => bands.sort_by_key(|band| Reverse(band.bounds.polygon)),
        Order::NearFirst => bands.sort_by_cached_key(|band| Reverse(depth(band.bounds.polygon))),
        Order::FarFirst => bands.sort_by_cached_key(|band| depth(band.bounds.polygon)),
    }
}

impl Algorithm for ZBuffer {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        const PIXELS_A_BAND: usize = 4096;
        let input = RasterInput::new(scene, previous.map(|previous| &previous.input));
        let mut extents = input.polygon_bounds.iter().peekable();
        let mut bands = Vec::new();
        for polygon in scene.geometry.indices() {
            let Some(extent) = extents.next_if(|extent| extent.polygon == polygon) else {
                let unseen =
                    PolygonRows { bounds: PolygonBounds { polygon, rows: 0..0, columns: 0..0 }, is_first: true };
                bands.extend(scene.options.stages.then_some(unseen));
                continue;
            };
            let height = PIXELS_A_BAND.div_ceil(extent.columns.len());
            bands.extend(extent.rows.clone().step_by(height).map(|y| PolygonRows {
                bounds: PolygonBounds { rows: y..extent.rows.end.min(y + height as u32), ..extent.clone() },
                is_first: y == extent.rows.start,
            }));
        }
        reorder(&input, &mut bands);
        Ok(Self { shadow_pass: ShadowPass::new(&input), input, bands })
    }

    fn start(&self) -> State {
        State { frame_buffer: FrameBuffer::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.shadow_pass.units() + self.bands.len() + 2)
    }

    fn run(
        &self,
        unit: usize,
        State { frame_buffer }: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let input = &self.input;
        let Some(unit) = unit.checked_sub(self.shadow_pass.units()) else {
            return self.shadow_pass.run(input, unit, frame_buffer, probe);
        };
        if unit == 0 {
            frame_buffer.clear(input.scene.size.area());
            return probe.report(&CLEAR, Place::NOWHERE, Detail::None);
        }
        let Some(PolygonRows { bounds, is_first }) = self.bands.get(unit - 1) else {
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        };
        if *is_first {
            probe.report(&POLYGON, input.place(bounds.polygon), Detail::Polygon(bounds.polygon))?;
        }
        let projected = if *is_first && input.scene.options.stages {
            geometry_stages::project(input, bounds.polygon, probe)?
        } else {
            input.screen.project(bounds.polygon)
        };
        let Some(polygon) = projected else { return Ok(()) };
        let drawn = if *is_first {
            gouraud::light_polygon(input, polygon, &mut frame_buffer.counters, probe)?
        } else {
            gouraud::light_polygon_silently(input, polygon)
        };
        self.draw(&drawn, bounds.rows.clone(), frame_buffer, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        let Some(unit) = unit.checked_sub(self.shadow_pass.units()) else {
            return pattern.row.or(pattern.column).is_none();
        };
        let Some(PolygonRows { bounds, .. }) = self.bands.get(unit.wrapping_sub(1)) else {
            return Place::NOWHERE.matches(pattern);
        };
        pattern.row.is_none_or(|y| bounds.rows.contains(&y))
            && pattern.column.is_none_or(|x| bounds.columns.contains(&x))
            && self.input.place(bounds.polygon).matches(&Place { row: None, column: None, ..*pattern })
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.bytes_beyond(&earlier.frame_buffer)
    }
}
