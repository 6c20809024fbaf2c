//! The interval scan line: crossings cut each row into intervals, and each interval has one winner. No depth is stored.

pub mod explain;

use super::raster_common::{
    DONE, Detail, FrameBuffer, RasterInput, SpanShader,
    edge_tables::{ActiveEdge, ActiveTables, BUCKETS, EdgeTable, ROW},
    shade_sample,
};
use crate::{
    base::{Mistake, Pixel, Problem},
    pipeline::raster::{Fragment, Span},
    scene::Scene,
    step,
    step::{Algorithm, Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::{ops::Range, sync::Arc};

const SOURCE: SourceFile = this_source!("mod.rs");

const INTERVAL: Line = Line::new("interval-interval", 1, &[Level::Span]);
const WINNER: Line = Line::new("interval-winner", 2, &[]).calling(&SOURCE, "nearest");
const SPLIT: Line = Line::new("interval-split", 2, &[Level::Span]).calling(&SOURCE, "crossing_column");
const WRITE: Line = Line::new("interval-write", 2, &[Level::Pixel]).calling(&shade_sample::SOURCE, "shade");

/// The units are: filling the buckets, each row, and the end.
pub struct IntervalScanline {
    edge_table: EdgeTable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    active: ActiveTables,
    frame_buffer: FrameBuffer,
}

/// A polygon's span on the current row, with its left edge.
type CoveringSpan<'a> = (&'a ActiveEdge, Span);

impl IntervalScanline {
    fn row(
        &self,
        y: u32,
        State { active, frame_buffer }: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let (width, place) = (self.edge_table.input.scene.size.width, Place::NOWHERE.row(y));
        frame_buffer.clear(width as usize);
        probe.report(&ROW, place, Detail::None)?;
        active.begin_row(&self.edge_table, y, &mut frame_buffer.counters, probe)?;
        let mut covers = active.pairs(y);
        covers.retain(|(_, span)| !span.columns.is_empty());
        let (mut waiting, mut inside, mut start) = (covers.iter().peekable(), Vec::<&CoveringSpan>::new(), 0);
        while start < width {
            inside.retain(|(_, span)| span.columns.end > start);
            while let Some(cover) = waiting.next_if(|(_, span)| span.columns.start <= start) {
                inside.push(cover);
            }
            let next_start = waiting.peek().map_or(width, |(_, span)| span.columns.start);
            let end = inside.iter().map(|(_, span)| span.columns.end).fold(next_start, u32::min);
            probe.report(
                &INTERVAL,
                place,
                Detail::Interval { start, end, covering: inside.len(), winners: [None; 2] },
            )?;
            if !inside.is_empty() {
                self.resolve(y, start..end, &inside, frame_buffer, probe)?;
            }
            start = end;
        }
        active.end_row(&self.edge_table.input, y, probe)
    }

    /// Depth is linear, so a polygon that wins an interval's first and last pixels wins all between.
    fn resolve(
        &self,
        y: u32,
        columns: Range<u32>,
        inside: &[&CoveringSpan],
        film: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let (Range { start, end }, place, covering) = (columns.clone(), Place::NOWHERE.row(y), inside.len());
        let (mut from, mut to) = (start, end - 1);
        if self.edge_table.input.scene.has_mistake(Mistake::UnsplitIntervals) {
            (from, to) = (from.midpoint(to), from.midpoint(to));
        }
        let found = |start, ends: [&CoveringSpan; 2]| Detail::Interval {
            start,
            end,
            covering,
            winners: ends.map(|(left, _)| Some(left.polygon())),
        };
        let first = self.nearest(Pixel::new(from, y), inside, film);
        let last = if to == from { first } else { self.nearest(Pixel::new(to, y), inside, film) };
        probe.report(&WINNER, place, found(start, [first, last]))?;
        if first.0.polygon() == last.0.polygon() {
            return self.fill(first, columns, film, probe);
        }
        let crossing = crossing_column(first.0, last.0, &columns);
        probe.report(&SPLIT, place, found(crossing, [first, last]))?;
        self.resolve(y, start..crossing, inside, film, probe)?;
        self.resolve(y, crossing..end, inside, film, probe)
    }

    fn fragment(&self, left: &ActiveEdge, x: u32) -> Fragment {
        self.edge_table.input.screen.depth.fragment(left.polygon(), left.depth_at(x))
    }

    /// The nearest of the covering polygons at one pixel. A lone one needs no depth at all.
    fn nearest<'a>(
        &self,
        pixel: Pixel,
        inside: &[&'a CoveringSpan<'a>],
        film: &mut FrameBuffer,
    ) -> &'a CoveringSpan<'a> {
        let mut nearest = inside[0];
        if inside.len() == 1 {
            return nearest;
        }
        for &cover in inside {
            film.begin_depth_test(pixel);
            if self
                .edge_table
                .input
                .screen
                .depth
                .nearer(self.fragment(cover.0, pixel.x), self.fragment(nearest.0, pixel.x))
            {
                nearest = cover;
            }
        }
        nearest
    }

    fn fill(
        &self,
        (left, span): &CoveringSpan,
        columns: Range<u32>,
        film: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let input = &self.edge_table.input;
        let mut shader = SpanShader::new(input, &left.owner, span, &mut film.counters, probe)?;
        for pixel in columns.map(|x| Pixel::new(x, span.y)) {
            let (place, fragment) = (input.place(left.polygon()).at(pixel), self.fragment(left, pixel.x));
            let shaded = shader.shade(pixel, &mut film.counters, probe)?;
            film.write(pixel, fragment, shaded);
            probe.report(&WRITE, place, Detail::shaded(fragment, input.screen.depth.cleared(), shaded.color))?;
        }
        Ok(())
    }
}

/// The first of some columns in which `rival` is nearer than `leader`, which is the nearer at their start.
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
        let previous = previous.map(|previous| &previous.edge_table);
        Ok(Self { edge_table: EdgeTable::new(RasterInput::new(scene, previous.map(|sorted| &sorted.input)), previous) })
    }

    fn start(&self) -> State {
        State { active: ActiveTables::default(), frame_buffer: FrameBuffer::new(&self.edge_table.input) }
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
        state.frame_buffer.samples.bytes_not_shared_with(&earlier.frame_buffer.samples) + state.active.bytes()
    }
}
