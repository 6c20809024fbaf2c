//! The interval scan line: crossings cut each row into intervals, and each interval has one winner. No depth is stored.

pub mod exhibits;

use super::scan::{
    DONE, Detail, Film, Input, SpanShader, shading,
    tables::{Active, ActiveEdge, BUCKETS, Bucketed, ROW},
};
use crate::{
    base::{Mistake, Pixel, Problem},
    raster::{Fragment, Span},
    scene::Scene,
    step::{self, Algorithm, Level, Line, Place, Probe, Source, Stop, this_source},
};
use std::{ops::Range, sync::Arc};

const SOURCE: Source = this_source!("mod.rs");

const INTERVAL: Line = Line::new("interval-interval", 1, &[Level::Span]);
const WINNER: Line = Line::new("interval-winner", 2, &[]).calling(&SOURCE, "nearest");
const SPLIT: Line = Line::new("interval-split", 2, &[Level::Span]).calling(&SOURCE, "overtaking");
const WRITE: Line = Line::new("interval-write", 2, &[Level::Pixel]).calling(&shading::SOURCE, "shade");

/// The units are: filling the buckets, each row, and the end.
pub struct Interval {
    sorted: Bucketed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    active: Active,
    film: Film,
}

/// A polygon's span on the current row, with its left edge.
type Cover<'a> = (&'a ActiveEdge, Span);

impl Interval {
    fn row(&self, y: u32, State { active, film }: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        let (width, place) = (self.sorted.input.scene.size.width, Place::NOWHERE.row(y));
        film.clear(width as usize);
        probe.tell(&ROW, place, Detail::None)?;
        active.admit(&self.sorted, y, &mut film.counters, probe)?;
        let mut covers = active.pairs(y);
        covers.retain(|(_, span)| !span.columns.is_empty());
        let (mut waiting, mut inside, mut start) = (covers.iter().peekable(), Vec::<&Cover>::new(), 0);
        while start < width {
            inside.retain(|(_, span)| span.columns.end > start);
            while let Some(cover) = waiting.next_if(|(_, span)| span.columns.start <= start) {
                inside.push(cover);
            }
            let next_start = waiting.peek().map_or(width, |(_, span)| span.columns.start);
            let end = inside.iter().map(|(_, span)| span.columns.end).fold(next_start, u32::min);
            probe.tell(
                &INTERVAL,
                place,
                Detail::Interval { start, end, covering: inside.len(), winners: [None; 2] },
            )?;
            if !inside.is_empty() {
                self.resolve(y, start..end, &inside, film, probe)?;
            }
            start = end;
        }
        active.descend(&self.sorted.input, y, probe)
    }

    /// Depth is linear, so a polygon that wins an interval's first and last pixels wins all between.
    fn resolve(
        &self,
        y: u32,
        columns: Range<u32>,
        inside: &[&Cover],
        film: &mut Film,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Stop> {
        let (Range { start, end }, place, covering) = (columns.clone(), Place::NOWHERE.row(y), inside.len());
        let (mut from, mut to) = (start, end - 1);
        if self.sorted.input.scene.makes(Mistake::UnsplitIntervals) {
            (from, to) = (from.midpoint(to), from.midpoint(to));
        }
        let found = |start, ends: [&Cover; 2]| Detail::Interval {
            start,
            end,
            covering,
            winners: ends.map(|(left, _)| Some(left.polygon())),
        };
        let first = self.nearest(Pixel::new(from, y), inside, film);
        let last = if to == from { first } else { self.nearest(Pixel::new(to, y), inside, film) };
        probe.tell(&WINNER, place, found(start, [first, last]))?;
        if first.0.polygon() == last.0.polygon() {
            return self.fill(first, columns, film, probe);
        }
        let crossing = overtaking(first.0, last.0, &columns);
        probe.tell(&SPLIT, place, found(crossing, [first, last]))?;
        self.resolve(y, start..crossing, inside, film, probe)?;
        self.resolve(y, crossing..end, inside, film, probe)
    }

    fn fragment(&self, left: &ActiveEdge, x: u32) -> Fragment {
        self.sorted.input.screen.depth.fragment(left.polygon(), left.depth_at(x))
    }

    /// The nearest of the covering polygons at one pixel. A lone one needs no depth at all.
    fn nearest<'a>(&self, pixel: Pixel, inside: &[&'a Cover<'a>], film: &mut Film) -> &'a Cover<'a> {
        let mut nearest = inside[0];
        if inside.len() == 1 {
            return nearest;
        }
        for &cover in inside {
            film.claim(pixel);
            if self.sorted.input.screen.depth.nearer(self.fragment(cover.0, pixel.x), self.fragment(nearest.0, pixel.x))
            {
                nearest = cover;
            }
        }
        nearest
    }

    fn fill(
        &self,
        (left, span): &Cover,
        columns: Range<u32>,
        film: &mut Film,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Stop> {
        let input = &self.sorted.input;
        let mut shader = SpanShader::new(input, &left.owner, span, &mut film.counters, probe)?;
        for pixel in columns.map(|x| Pixel::new(x, span.y)) {
            let (place, fragment) = (input.place(left.polygon()).at(pixel), self.fragment(left, pixel.x));
            let shaded = shader.shade(pixel, &mut film.counters, probe)?;
            film.write(pixel, fragment, shaded);
            probe.tell(&WRITE, place, Detail::won(fragment, input.screen.depth.cleared(), shaded.color))?;
        }
        Ok(())
    }
}

/// The first of some columns in which `rival` is nearer than `leader`, which is the nearer at their start.
fn overtaking(leader: &ActiveEdge, rival: &ActiveEdge, columns: &Range<u32>) -> u32 {
    let lead = leader.depth_at(columns.start).0 - rival.depth_at(columns.start).0;
    let closing = rival.owner.polygon.plane.dx - leader.owner.polygon.plane.dx;
    let pixels = lead.checked_div(closing).unwrap_or(0) + 1;
    columns.start + pixels.clamp(1, columns.len() as i64 - 1) as u32
}

impl Algorithm for Interval {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let previous = previous.map(|previous| &previous.sorted);
        Ok(Self { sorted: Bucketed::new(Input::new(scene, previous.map(|sorted| &sorted.input)), previous) })
    }

    fn start(&self) -> State {
        State { active: Active::default(), film: Film::new(&self.sorted.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::share(unit, self.sorted.buckets.len() + 2)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        if unit == 0 {
            return probe.tell(&BUCKETS, Place::NOWHERE, Detail::Count(self.sorted.input.extents.len()));
        }
        if unit > self.sorted.buckets.len() {
            return probe.tell(&DONE, Place::NOWHERE, Detail::None);
        }
        self.row(unit as u32 - 1, state, probe)
    }

    fn may_touch(&self, unit: usize, pattern: &Place) -> bool {
        pattern.row.is_none_or(|y| y as usize + 1 == unit)
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.film.cells.bytes_beyond(&earlier.film.cells) + state.active.bytes()
    }
}
