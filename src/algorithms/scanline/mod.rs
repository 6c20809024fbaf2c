//! The scan-line z-buffer algorithm: one row at a time, with a depth buffer of one row.

pub mod exhibits;

use super::scan::{
    DONE, Detail, Film, Input, SpanShader, shading,
    tables::{Active, BUCKETS, Bucketed, ROW},
};
use crate::{
    base::Problem,
    raster::{Depth, Fragment, depth},
    scene::Scene,
    step::{self, Algorithm, Level, Line, Place, Probe, Source, Stop, this_source},
};
use std::sync::Arc;

const SOURCE: Source = this_source!("mod.rs");

const CLEAR: Line = Line::new("scanline-clear", 1, &[]);
const PAIR: Line = Line::new("scanline-pair", 1, &[Level::Span]);
const DEPTH: Line = Line::new("scanline-depth", 2, &[]).calling(&depth::SOURCE, "step");
const DEPTH_RECIPROCAL: Line = Line::new("reciprocal-depth", 2, &[]).calling(&depth::SOURCE, "step");
const TEST: Line = Line::new("scanline-test", 2, &[]).calling(&depth::SOURCE, "nearer");
const STORE: Line = Line::new("scanline-store", 3, &[]);
const SHADE: Line = Line::new("scan-shade", 3, &[]).calling(&shading::SOURCE, "shade");
const WRITE: Line = Line::new("scan-write", 3, &[Level::Pixel]);
const KEEP: Line = Line::new("scan-keep", 2, &[Level::Pixel]);

/// The units are: filling the buckets, each row, and the end.
pub struct Scanline {
    sorted: Bucketed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    active: Active,
    /// ZB.
    depths: Vec<Fragment>,
    film: Film,
}

impl Scanline {
    /// Only in a parallel view is z linear along a row. In perspective 1/z is.
    fn depth_line(&self) -> &'static Line {
        if self.sorted.input.screen.lens.perspective { &DEPTH_RECIPROCAL } else { &DEPTH }
    }

    fn row(
        &self,
        y: u32,
        State { active, depths, film }: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Stop> {
        probe.tell(&ROW, Place::NOWHERE.row(y), Detail::None)?;
        let (input, rule) = (&self.sorted.input, &self.sorted.input.screen.depth);
        film.clear(depths.len());
        depths.fill(rule.cleared());
        probe.tell(&CLEAR, Place::NOWHERE.row(y), Detail::None)?;
        active.admit(&self.sorted, y, &mut film.counters, probe)?;
        for (left, span) in active.pairs(y) {
            probe.tell(&PAIR, input.place(left.polygon()).row(y), Detail::span(left.polygon(), &span))?;
            let (polygon, place) = (left.polygon(), input.place(left.polygon()));
            let mut shader = SpanShader::new(input, &left.owner, &span, &mut film.counters, probe)?;
            let per_pixel = left.owner.polygon.plane.dx;
            let mut depth = Depth(left.depth_at(span.columns.start).0 - per_pixel);
            for pixel in span.pixels() {
                let (place, stored) = (place.at(pixel), depths[pixel.x as usize]);
                film.claim(pixel);
                let z = rule.fragment(polygon, depth.step(per_pixel));
                probe.tell(self.depth_line(), place, Detail::test(z, stored))?;
                let nearer = rule.nearer(z, stored);
                probe.tell(&TEST, place, Detail::test(z, stored))?;
                if nearer {
                    depths[pixel.x as usize] = z;
                    probe.tell(&STORE, place, Detail::test(z, stored))?;
                    let shaded = shader.shade(pixel, &mut film.counters, probe)?;
                    probe.tell(&SHADE, place, Detail::won(z, stored, shaded.color))?;
                    film.write(pixel, z, shaded);
                    probe.tell(&WRITE, place, Detail::won(z, stored, shaded.color))?;
                } else {
                    probe.tell(&KEEP, place, Detail::test(z, stored))?;
                }
            }
        }
        active.descend(input, y, probe)
    }
}

impl Algorithm for Scanline {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let previous = previous.map(|previous| &previous.sorted);
        Ok(Self { sorted: Bucketed::new(Input::new(scene, previous.map(|sorted| &sorted.input)), previous) })
    }

    fn start(&self) -> State {
        let input = &self.sorted.input;
        let depths = vec![input.screen.depth.cleared(); input.scene.size.width as usize];
        State { active: Active::default(), depths, film: Film::new(input) }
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
        state.film.cells.bytes_beyond(&earlier.film.cells) + state.active.bytes() + size_of_val(&state.depths[..])
    }
}
