//! The scan-line z-buffer algorithm: one row at a time, with a depth buffer of one row.

pub mod explain;

use super::raster_common::{
    DONE, Detail, FrameBuffer, RasterInput, SpanShader,
    edge_tables::{ActiveTables, BUCKETS, EdgeTable, ROW},
    shade_sample,
};
use crate::{
    base::Problem,
    pipeline::raster::{Depth, Fragment, depth},
    scene::Scene,
    step,
    step::{Algorithm, Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::sync::Arc;

const SOURCE: SourceFile = this_source!("mod.rs");

const CLEAR: Line = Line::new("scanline-clear", 1, &[]);
const PAIR: Line = Line::new("scanline-pair", 1, &[Level::Span]);
const DEPTH: Line = Line::new("scanline-depth", 2, &[]).calling(&depth::SOURCE, "step");
const DEPTH_RECIPROCAL: Line = Line::new("reciprocal-depth", 2, &[]).calling(&depth::SOURCE, "step");
const TEST: Line = Line::new("scanline-test", 2, &[]).calling(&depth::SOURCE, "nearer");
const STORE: Line = Line::new("scanline-store", 3, &[]);
const SHADE: Line = Line::new("scan-shade", 3, &[]).calling(&shade_sample::SOURCE, "shade");
const WRITE: Line = Line::new("scan-write", 3, &[Level::Pixel]);
const KEEP: Line = Line::new("scan-keep", 2, &[Level::Pixel]);

/// The units are: filling the buckets, each row, and the end.
pub struct Scanline {
    edge_table: EdgeTable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    active: ActiveTables,
    /// ZB.
    depths: Vec<Fragment>,
    frame_buffer: FrameBuffer,
}

impl Scanline {
    /// Only in a parallel view is z linear along a row. In perspective 1/z is.
    fn depth_line(&self) -> &'static Line {
        if self.edge_table.input.screen.lens.perspective { &DEPTH_RECIPROCAL } else { &DEPTH }
    }

    fn row(
        &self,
        y: u32,
        State { active, depths, frame_buffer }: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        probe.report(&ROW, Place::NOWHERE.row(y), Detail::None)?;
        let (input, rule) = (&self.edge_table.input, &self.edge_table.input.screen.depth);
        frame_buffer.clear(depths.len());
        depths.fill(rule.cleared());
        probe.report(&CLEAR, Place::NOWHERE.row(y), Detail::None)?;
        active.begin_row(&self.edge_table, y, &mut frame_buffer.counters, probe)?;
        for (left, span) in active.pairs(y) {
            probe.report(&PAIR, input.place(left.polygon()).row(y), Detail::span(left.polygon(), &span))?;
            let (polygon, place) = (left.polygon(), input.place(left.polygon()));
            let mut shader = SpanShader::new(input, &left.owner, &span, &mut frame_buffer.counters, probe)?;
            let per_pixel = left.owner.polygon.plane.dx;
            let mut depth = Depth(left.depth_at(span.columns.start).0 - per_pixel);
            for pixel in span.pixels() {
                let (place, stored) = (place.at(pixel), depths[pixel.x as usize]);
                frame_buffer.begin_depth_test(pixel);
                let z = rule.fragment(polygon, depth.step(per_pixel));
                probe.report(self.depth_line(), place, Detail::depth_test(z, stored))?;
                let nearer = rule.nearer(z, stored);
                probe.report(&TEST, place, Detail::depth_test(z, stored))?;
                if nearer {
                    depths[pixel.x as usize] = z;
                    probe.report(&STORE, place, Detail::depth_test(z, stored))?;
                    let shaded = shader.shade(pixel, &mut frame_buffer.counters, probe)?;
                    probe.report(&SHADE, place, Detail::shaded(z, stored, shaded.color))?;
                    frame_buffer.write(pixel, z, shaded);
                    probe.report(&WRITE, place, Detail::shaded(z, stored, shaded.color))?;
                } else {
                    probe.report(&KEEP, place, Detail::depth_test(z, stored))?;
                }
            }
        }
        active.end_row(input, y, probe)
    }
}

impl Algorithm for Scanline {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let previous = previous.map(|previous| &previous.edge_table);
        Ok(Self { edge_table: EdgeTable::new(RasterInput::new(scene, previous.map(|sorted| &sorted.input)), previous) })
    }

    fn start(&self) -> State {
        let input = &self.edge_table.input;
        let depths = vec![input.screen.depth.cleared(); input.scene.size.width as usize];
        State { active: ActiveTables::default(), depths, frame_buffer: FrameBuffer::new(input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.edge_table.buckets.len() + 2)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        if unit == 0 {
            return probe.report(&BUCKETS, Place::NOWHERE, Detail::Count(self.edge_table.input.polygon_bounds.len()));
        }
        if unit > self.edge_table.buckets.len() {
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        }
        self.row(unit as u32 - 1, state, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        pattern.row.is_none_or(|y| y as usize + 1 == unit)
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.samples.bytes_not_shared_with(&earlier.frame_buffer.samples)
            + state.active.bytes()
            + size_of_val(&state.depths[..])
    }
}
