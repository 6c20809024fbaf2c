//! The interval scan-line algorithm. The edges cut each row into intervals, and one polygon is visible in each
//! interval, so no depth buffer is needed.

mod explain;
pub mod panels;

use super::raster_common::{
    DONE, Detail, FrameBuffer, RasterInput, SpanShader,
    edge_tables::{ActiveEdge, ActiveTables, BUCKETS, EdgeTable, ROW},
    shade_sample,
};
use crate::{
    base::{Mistake, Pixel, Problem},
    pipeline::{
        raster::{Fragment, Span},
        shading::shadow_map::ShadowMaps,
    },
    scene::Scene,
    step::{self, Algorithm, Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::{ops::Range, sync::Arc};

const SOURCE: SourceFile = this_source!("mod.rs");

const INTERVAL: Line = Line::new("interval-interval", 1, &[Level::Span]);
const WINNER: Line = Line::new("interval-winner", 2, &[]).calling(&SOURCE, "nearest");
const SPLIT: Line = Line::new("interval-split", 2, &[Level::Span]).calling(&SOURCE, "crossing_column");
const WRITE: Line = Line::new("interval-write", 2, &[Level::Pixel]).calling(&shade_sample::SOURCE, "shade");

/// The interval scan-line algorithm. Its units are building the edge table, each row, and the end.
pub struct IntervalScanline {
    input: RasterInput,
}

#[derive(Clone, Debug)]
pub struct State {
    edge_table: EdgeTable,
    active: ActiveTables,
    frame_buffer: FrameBuffer,
}

/// A polygon's span on the current row.
struct CoveringSpan<'a> {
    /// The span's left edge, which has the polygon and its depth.
    left: &'a ActiveEdge,
    span: Span,
}

impl IntervalScanline {
    fn row(&self, y: u32, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        probe.report(&ROW, Place::NOWHERE.row(y), Detail::None)?;
        let State { edge_table, active, frame_buffer } = state;
        let width = self.input.scene.size.width;
        let place = Place::NOWHERE.row(y);
        active.begin_row(&self.input, edge_table, y, &mut frame_buffer.counters, probe)?;
        let pairs = active.pairs(y).into_iter().filter(|(_, span)| !span.columns.is_empty());
        let spans = Vec::from_iter(pairs.map(|(left, span)| CoveringSpan { left, span }));
        let mut waiting = spans.iter().peekable();
        let mut inside: Vec<&CoveringSpan> = Vec::new();
        let mut start = 0;
        while start < width {
            inside.retain(|cover| cover.span.columns.end > start);
            while let Some(cover) = waiting.next_if(|cover| cover.span.columns.start <= start) {
                inside.push(cover);
            }
            let covering = inside.len();
            let next_start = waiting.peek().map_or(width, |cover| cover.span.columns.start);
            let end = inside.iter().map(|cover| cover.span.columns.end).fold(next_start, u32::min);
            probe.report(&INTERVAL, place, Detail::Interval { start, end, covering, winners: [None; 2] })?;
            if covering > 0 {
                self.resolve(y, start..end, &inside, frame_buffer, probe)?;
            }
            start = end;
        }
        active.end_row(&self.input, y, probe)
    }

    /// Draws one interval. Depth is linear along a row, so a polygon that is nearest at both ends is nearest throughout.
    fn resolve(
        &self,
        y: u32,
        columns: Range<u32>,
        inside: &[&CoveringSpan],
        frame_buffer: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let Range { start, end } = columns;
        let place = Place::NOWHERE.row(y);
        let detail = |start, winners: [&CoveringSpan; 2]| Detail::Interval {
            start,
            end,
            covering: inside.len(),
            winners: winners.map(|cover| Some(cover.left.polygon())),
        };
        let [first, last] = self.nearest_at_ends(y, &columns, inside, frame_buffer);
        probe.report(&WINNER, place, detail(start, [first, last]))?;
        if first.left.polygon() == last.left.polygon() {
            return self.fill(first, columns, frame_buffer, probe);
        }
        let crossing = crossing_column(first.left, last.left, &columns);
        probe.report(&SPLIT, place, detail(crossing, [first, last]))?;
        self.resolve(y, start..crossing, inside, frame_buffer, probe)?;
        self.resolve(y, crossing..end, inside, frame_buffer, probe)
    }

    fn fragment(&self, cover: &CoveringSpan, x: u32) -> Fragment {
        self.input.screen.depth.fragment(cover.left.polygon(), cover.left.depth_at(x))
    }

    /// Returns the nearest of the covering polygons in the first and in the last of some columns.
    fn nearest_at_ends<'a>(
        &self,
        y: u32,
        columns: &Range<u32>,
        inside: &[&'a CoveringSpan<'a>],
        frame_buffer: &mut FrameBuffer,
    ) -> [&'a CoveringSpan<'a>; 2] {
        let ends = [columns.start, columns.end - 1];
        if ends[0] == ends[1] || self.input.scene.has_mistake(Mistake::UnsplitIntervals) {
            let middle = Pixel::new(ends[0].midpoint(ends[1]), y);
            return [self.nearest(middle, inside, frame_buffer); 2];
        }
        ends.map(|x| self.nearest(Pixel::new(x, y), inside, frame_buffer))
    }

    /// Returns the nearest of the covering polygons at one pixel. If there is only one, no depth is computed.
    fn nearest<'a>(
        &self,
        pixel: Pixel,
        inside: &[&'a CoveringSpan<'a>],
        frame_buffer: &mut FrameBuffer,
    ) -> &'a CoveringSpan<'a> {
        let mut nearest = inside[0];
        if inside.len() == 1 {
            return nearest;
        }
        for &cover in inside {
            frame_buffer.begin_depth_test(pixel);
            if self.input.screen.depth.nearer(self.fragment(cover, pixel.x), self.fragment(nearest, pixel.x)) {
                nearest = cover;
            }
        }
        nearest
    }

    /// Shades some columns with the polygon that is visible in them.
    fn fill(
        &self,
        cover: &CoveringSpan,
        columns: Range<u32>,
        frame_buffer: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let input = &self.input;
        let mut shader = SpanShader::new(input, &cover.left.owner, &cover.span, &mut frame_buffer.counters, probe)?;
        for pixel in columns.map(|x| Pixel::new(x, cover.span.y)) {
            let place = input.place(cover.left.polygon()).at(pixel);
            let fragment = self.fragment(cover, pixel.x);
            let shaded = shader.shade(pixel, &mut frame_buffer.counters, probe)?;
            frame_buffer.write(pixel, fragment, shaded);
            probe.report(&WRITE, place, Detail::shaded(fragment, input.screen.depth.cleared(), shaded.color))?;
        }
        Ok(())
    }
}

/// Returns the first of `columns` in which `rival` is nearer than `leader`, which is the nearer at their start.
fn crossing_column(leader: &ActiveEdge, rival: &ActiveEdge, columns: &Range<u32>) -> u32 {
    let lead = leader.depth_at(columns.start).0 - rival.depth_at(columns.start).0;
    let closing = rival.owner.polygon.plane.dx - leader.owner.polygon.plane.dx;
    let pixels = lead.checked_div(closing).unwrap_or(0) + 1;
    columns.start + pixels.clamp(1, columns.len() as i64 - 1) as u32
}

impl Algorithm for IntervalScanline {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        Ok(Self { input: RasterInput::new(scene, ShadowMaps::of(scene), previous.map(|previous| &previous.input)) })
    }

    fn start(&self) -> State {
        State {
            edge_table: EdgeTable::default(),
            active: ActiveTables::default(),
            frame_buffer: FrameBuffer::new(&self.input),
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
        state.frame_buffer.clear(self.input.scene.size.width as usize);
        self.row(unit as u32 - 1, state, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        pattern.row.is_none_or(|y| y as usize + 1 == unit)
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.bytes_not_shared_with(&earlier.frame_buffer) + state.active.bytes()
    }
}
