//! The interval scan line: crossings cut each row into intervals, and each interval has one winner. No depth is stored.

pub mod exhibits;

use super::scan::{
    DONE, Detail, Film, Input, SpanShader,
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
const WINNER: Line = Line::new("interval-winner", 2, &[]);
const SPLIT: Line = Line::new("interval-split", 2, &[Level::Span]);
const WRITE: Line = Line::new("interval-write", 2, &[Level::Pixel]);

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
        let width = self.sorted.input.scene.size.width;
        film.cleared += width as usize;
        probe.tell(&ROW, Place::NOWHERE.row(y), Detail::None)?;
        active.admit(&self.sorted, y, &mut film.counters, probe)?;
        let covers: Vec<Cover> = active.pairs(y).filter(|(_, span)| !span.columns.is_empty()).collect();
        let (mut waiting, mut inside, mut start) = (covers.iter().peekable(), Vec::<&Cover>::new(), 0);
        while start < width {
            inside.retain(|(_, span)| span.columns.end > start);
            inside.extend(std::iter::from_fn(|| waiting.next_if(|(_, span)| span.columns.start <= start)));
            let next_start = waiting.peek().map_or(width, |(_, span)| span.columns.start);
            let end = inside.iter().map(|(_, span)| span.columns.end).fold(next_start, u32::min);
            let detail = Detail::Interval { start, end, covering: inside.len(), winners: [None; 2] };
            probe.tell(&INTERVAL, Place::NOWHERE.row(y), detail)?;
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
        let Range { start, end } = columns;
        let unsplit = self.sorted.input.scene.makes(Mistake::UnsplitIntervals);
        let first = self.nearest(Pixel::new(if unsplit { start.midpoint(end - 1) } else { start }, y), inside, film);
        let last = if unsplit || end - start == 1 { first } else { self.nearest(Pixel::new(end - 1, y), inside, film) };
        let winners = [first, last].map(|winner| winner.map(|(left, _)| left.polygon()));
        probe.tell(&WINNER, Place::NOWHERE.row(y), Detail::Interval { start, end, covering: inside.len(), winners })?;
        match (first, last) {
            (Some((a, _)), Some((b, _))) if winners[0] != winners[1] => {
                let (lead, closing) =
                    (a.depth_at(start).0 - b.depth_at(start).0, b.owner.polygon.plane.dx - a.owner.polygon.plane.dx);
                let at =
                    start + (lead.checked_div(closing).unwrap_or(0) + 1).clamp(1, i64::from(end - start) - 1) as u32;
                probe.tell(
                    &SPLIT,
                    Place::NOWHERE.row(y),
                    Detail::Interval { start: at, end, covering: inside.len(), winners },
                )?;
                self.resolve(y, start..at, inside, film, probe)?;
                self.resolve(y, at..end, inside, film, probe)
            }
            (Some(winner), _) => self.fill(winner, columns, film, probe),
            (None, _) => Ok(()),
        }
    }

    fn fragment(&self, left: &ActiveEdge, x: u32) -> Fragment {
        self.sorted.input.screen.depth.fragment(left.polygon(), left.depth_at(x))
    }

    /// The nearest of the covering polygons at one pixel. A lone one needs no depth at all.
    fn nearest<'a>(&self, pixel: Pixel, inside: &[&'a Cover<'a>], film: &mut Film) -> Option<&'a Cover<'a>> {
        if let [only] = inside {
            return Some(only);
        }
        inside.iter().for_each(|_| film.claim(pixel));
        let nearer = |a: &Cover, b: &Cover| {
            self.sorted.input.screen.depth.nearer(self.fragment(a.0, pixel.x), self.fragment(b.0, pixel.x))
        };
        inside.iter().copied().reduce(|best, cover| if nearer(cover, best) { cover } else { best })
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
            let (fragment, shaded) = (self.fragment(left, pixel.x), shader.shade(pixel, &mut film.counters, probe)?);
            film.write(pixel, fragment, shaded);
            let detail = Detail::won(fragment, input.screen.depth.cleared(), shaded.color);
            probe.tell(&WRITE, input.place(left.polygon()).at(pixel), detail)?;
        }
        Ok(())
    }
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
        match unit {
            0 => probe.tell(&BUCKETS, Place::NOWHERE, Detail::Count(self.sorted.input.extents.len())),
            _ if unit <= self.sorted.buckets.len() => self.row(unit as u32 - 1, state, probe),
            _ => probe.tell(&DONE, Place::NOWHERE, Detail::None),
        }
    }

    fn may_touch(&self, unit: usize, pattern: &Place) -> bool {
        pattern.row.is_none_or(|y| y as usize + 1 == unit)
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.film.cells.bytes_beyond(&earlier.film.cells) + state.active.bytes()
    }
}
