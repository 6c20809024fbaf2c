//! The z-buffer with its loops turned inside out: pixels outside, polygons inside, and one depth variable.

use super::scan::{DONE, Detail, Film, Input, Rasteriser, SpanShader, gouraud, shading, span};
use crate::{
    base::{Pixel, Problem},
    raster::{ScreenPolygon, Span, depth},
    scene::Scene,
    step::{self, Algorithm, Level, Line, Place, Probe, Silent, Source, Stop, this_source},
};
use smallvec::SmallVec;
use std::{ops::Range, sync::Arc};

const PIXEL: Line = Line::new("onedepth-pixel", 1, &[]);
const ROW: Line = Line::new("onedepth-row", 0, &[Level::Row]);
const COVER: Line = Line::new("onedepth-cover", 2, &[Level::Polygon]);
const TEST: Line = Line::new("onedepth-test", 3, &[]).calling(&depth::SOURCE, "nearer");
const STORE: Line = Line::new("onedepth-store", 4, &[]);
const WRITE: Line = Line::new("onedepth-write", 2, &[Level::Pixel]).calling(&shading::SOURCE, "shade");
const EMPTY: Line = Line::new("onedepth-empty", 2, &[Level::Pixel]);

/// Pixels in a unit. Only polygons whose boxes reach a unit are asked whether they cover its pixels.
const RUN: u32 = 64;

/// The units are: each run of pixels, and the end.
pub struct OneDepth {
    input: Input,
    /// For each row, the indices of the extents that reach it.
    rows: Vec<Vec<u32>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    film: Film,
}

impl OneDepth {
    fn pixels(&self, y: u32, columns: Range<u32>, film: &mut Film, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        let (input, rule) = (&self.input, &self.input.screen.depth);
        let polygons = self.nearby(y, &columns);
        for x in columns {
            let pixel = Pixel::new(x, y);
            film.clear(1);
            let (mut nearest, mut winner) = (rule.cleared(), None);
            probe.tell(&PIXEL, Place::NOWHERE.at(pixel), Detail::None)?;
            for (polygon, spans) in &polygons {
                let (place, before) = (input.place(polygon.index).at(pixel), nearest);
                let span = spans.iter().find(|span| span.columns.contains(&x));
                probe.tell(&COVER, place, Detail::Answer(polygon.index, span.is_some()))?;
                let Some(span) = span else { continue };
                film.claim(pixel);
                let z = rule.fragment(polygon.index, polygon.plane.at(pixel));
                let nearer = rule.nearer(z, before);
                probe.tell(&TEST, place, Detail::test(z, before))?;
                if nearer {
                    (nearest, winner) = (z, Some((polygon, span)));
                    probe.tell(&STORE, place, Detail::test(z, before))?;
                }
            }
            let Some((polygon, span)) = winner else {
                probe.tell(&EMPTY, Place::NOWHERE.at(pixel), Detail::None)?;
                continue;
            };
            // Nothing is kept from pixel to pixel, so the winner is set up for shading anew.
            let place = input.place(polygon.index).at(pixel);
            let drawn = gouraud::begin(input, polygon.clone(), &mut film.counters, &mut Silent)?;
            let mut shader = SpanShader::new(input, &drawn, span, &mut film.counters, &mut Silent)?;
            let shaded = shader.shade(pixel, &mut film.counters, probe)?;
            film.write(pixel, nearest, shaded);
            probe.tell(&WRITE, place, Detail::won(nearest, rule.cleared(), shaded.color))?;
        }
        Ok(())
    }

    /// The polygons whose boxes reach some columns of row `y`, each with its spans there.
    fn nearby(&self, y: u32, columns: &Range<u32>) -> Vec<(ScreenPolygon, SmallVec<[Span; 1]>)> {
        let mut polygons = Vec::new();
        for &i in &self.rows[y as usize] {
            let extent = &self.input.extents[i as usize];
            let reaches = extent.columns.start < columns.end && columns.start < extent.columns.end;
            if reaches && let Some(polygon) = self.input.screen.project(extent.polygon) {
                let spans = polygon.spans(y);
                polygons.push((polygon, spans));
            }
        }
        polygons
    }

    /// The row and columns of a unit.
    fn run_of(&self, unit: usize) -> (u32, Range<u32>) {
        let width = self.input.scene.size.width;
        let (y, first) = (unit as u32 / width.div_ceil(RUN), unit as u32 % width.div_ceil(RUN) * RUN);
        (y, first..width.min(first + RUN))
    }
}

impl Algorithm for OneDepth {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let input = Input::new(scene, previous.map(|previous| &previous.input));
        let mut rows = vec![Vec::new(); scene.size.height as usize];
        for (i, extent) in (0..).zip(input.extents.iter()) {
            extent.rows.clone().for_each(|y| rows[y as usize].push(i));
        }
        Ok(Self { input, rows })
    }

    fn start(&self) -> State {
        State { film: Film::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::share(unit, self.rows.len() * self.input.scene.size.width.div_ceil(RUN) as usize + 1)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        let (y, columns) = self.run_of(unit);
        if y as usize == self.rows.len() {
            return probe.tell(&DONE, Place::NOWHERE, Detail::None);
        }
        if columns.start == 0 {
            probe.tell(&ROW, Place::NOWHERE.row(y), Detail::None)?;
        }
        self.pixels(y, columns, &mut state.film, probe)
    }

    fn may_touch(&self, unit: usize, pattern: &Place) -> bool {
        let (y, columns) = self.run_of(unit);
        pattern.row.is_none_or(|row| row == y) && pattern.column.is_none_or(|x| columns.contains(&x))
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.film.cells.bytes_beyond(&earlier.film.cells)
    }
}

impl Rasteriser for OneDepth {
    fn input(&self) -> &Input {
        &self.input
    }

    fn film(state: &State) -> &Film {
        &state.film
    }

    fn files() -> Vec<Source> {
        [&[this_source!("mod.rs")], span::SOURCES].concat()
    }

    fn pseudocode(&self) -> Vec<&'static Line> {
        [&[&ROW, &PIXEL, &COVER, &TEST, &STORE, &WRITE, &EMPTY, &DONE][..], &span::lines(&self.input.scene)].concat()
    }

    fn depths_kept(&self) -> usize {
        1
    }
}
