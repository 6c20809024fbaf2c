//! The scan-line z-buffer algorithm, which draws one row at a time and so needs a depth buffer of only one row.

mod explain;
pub mod panels;

use super::raster_common::{
    DONE, Detail, FrameBuffer, RasterInput, SpanShader,
    edge_tables::{ActiveTables, BUCKETS, EdgeTable, ROW},
    shade_sample,
};
use crate::{
    base::Problem,
    pipeline::{
        raster::{Depth, Fragment, depth},
        shading::shadow_map::ShadowMaps,
    },
    scene::Scene,
    step::{self, Algorithm, Break, Level, Line, Place, Probe, SourceFile, this_source},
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

/// The scan-line z-buffer algorithm. Its units are building the edge table, each row, and the end.
pub struct Scanline {
    input: RasterInput,
}

#[derive(Clone, Debug)]
pub struct State {
    edge_table: EdgeTable,
    active: ActiveTables,
    /// ZB, the depth buffer of the current row.
    depths: Vec<Fragment>,
    frame_buffer: FrameBuffer,
}

impl Scanline {
    /// Returns the line that steps the depth. In a parallel view z is linear along a row, but in perspective 1/z is.
    fn depth_line(&self) -> &'static Line {
        if self.input.screen.lens.perspective { &DEPTH_RECIPROCAL } else { &DEPTH }
    }

    fn row(&self, y: u32, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        probe.report(&ROW, Place::NOWHERE.row(y), Detail::None)?;
        let State { edge_table, active, depths, frame_buffer } = state;
        let input = &self.input;
        let rule = &input.screen.depth;
        frame_buffer.clear(depths.len());
        depths.fill(rule.cleared());
        probe.report(&CLEAR, Place::NOWHERE.row(y), Detail::None)?;
        active.begin_row(input, edge_table, y, &mut frame_buffer.counters, probe)?;
        for (left, span) in active.pairs(y) {
            probe.report(&PAIR, input.place(left.polygon()).row(y), Detail::span(left.polygon(), &span))?;
            let polygon = left.polygon();
            let place = input.place(left.polygon());
            let mut shader = SpanShader::new(input, &left.owner, &span, &mut frame_buffer.counters, probe)?;
            let per_pixel = left.owner.polygon.plane.dx;
            let mut depth = Depth(left.depth_at(span.columns.start).0 - per_pixel);
            for pixel in span.pixels() {
                let place = place.at(pixel);
                let stored = depths[pixel.x as usize];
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
        Ok(Self { input: RasterInput::new(scene, ShadowMaps::of(scene), previous.map(|previous| &previous.input)) })
    }

    fn start(&self) -> State {
        let input = &self.input;
        let depths = vec![input.screen.depth.cleared(); input.scene.size.width as usize];
        State {
            edge_table: EdgeTable::default(),
            active: ActiveTables::default(),
            depths,
            frame_buffer: FrameBuffer::new(input),
        }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.input.scene.size.height as usize + 2)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        if unit == 0 {
            state.edge_table = EdgeTable::build(&self.input);
            return probe.report(&BUCKETS, Place::NOWHERE, Detail::Count(self.input.polygon_bounds.len()));
        }
        if unit > state.edge_table.buckets.len() {
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        }
        self.row(unit as u32 - 1, state, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        pattern.row.is_none_or(|y| y as usize + 1 == unit)
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.bytes_not_shared_with(&earlier.frame_buffer)
            + state.active.bytes()
            + size_of_val(&state.depths[..])
    }
}
