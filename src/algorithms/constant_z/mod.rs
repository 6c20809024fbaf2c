//! Constant-z texture mapping: each face is drawn along its lines of equal depth, with one divide a line.

pub mod exhibits;
mod slant;
#[cfg(test)]
mod tests;

use super::scan::{
    Counters, DONE, Detail, Drawn, Extent, Film, Input, SpanShader, gouraud,
    interpolate::{Field, Ramp, Report, Teller},
};
use crate::{
    base::{Pixel, Problem},
    raster::Span,
    scene::{PolygonIx, Scene},
    shade::coordinates::divided,
    step::{self, Algorithm, Level, Line, Place, Probe, Silent, Source, Stop, this_source},
};
use glam::{Vec4, Vec4Swizzles};
use slant::Slant;
use std::{ops::Range, sync::Arc};

const SOURCE: Source = this_source!("mod.rs");

const CLEAR: Line = Line::landmark("zbuffer-clear");
const POLYGON: Line = Line::new("zbuffer-polygon", 0, &[Level::Polygon]);
const SLANT: Line = Line::new("constantz-slant", 1, &[]);
const LINE: Line = Line::new("constantz-line", 1, &[Level::Span]);
const DIVIDE: Line = Line::new("constantz-divide", 2, &[Level::Coordinate]);
const ALONG: Line = Line::new("constantz-along", 2, &[Level::Coordinate]);
const TEST: Line = Line::new("zbuffer-test", 3, &[]);
const WRITE: Line = Line::new("constantz-write", 4, &[Level::Pixel]);
const KEEP: Line = Line::new("scan-keep", 3, &[Level::Pixel]);

/// The units are: clearing, each bundle of each polygon's lines, and the end.
pub struct ConstantZ {
    input: Input,
    bundles: Vec<Bundle>,
    /// For each polygon, if it reaches the screen.
    slants: Vec<Option<Slant>>,
}

/// Some neighbouring lines of one polygon: few enough to be one unit.
struct Bundle {
    extent: Extent,
    slant: Slant,
    majors: Range<u32>,
    lines: Range<i32>,
    /// How many of the polygon's lines come before these.
    before: u32,
}

/// ZB and FB are the film's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    film: Film,
}

/// A pixel that a polygon covers, with its step along its line and the span that holds it.
type Covered<'a> = (u32, Pixel, &'a Span);

impl ConstantZ {
    fn draw(
        &self,
        bundle: &Bundle,
        drawn: &Drawn,
        film: &mut Film,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Stop> {
        let (polygon, field) = (&drawn.polygon, Field::of(&self.input, &drawn.polygon));
        let spans: Vec<_> = polygon.rows.clone().map(|y| polygon.spans(y)).collect();
        for (number, line) in (bundle.before..).zip(bundle.lines.clone()) {
            let covered = |major| {
                let pixel = bundle.slant.pixel(line, major)?;
                let row = spans.get(pixel.y.checked_sub(polygon.rows.start)? as usize)?;
                Some((major, pixel, row.iter().find(|span| span.columns.contains(&pixel.x))?))
            };
            let pixels: Vec<Covered> = bundle.majors.clone().filter_map(covered).collect();
            let Some(&(start, ..)) = pixels.first() else { continue };

            // w is the same all along the true line, so (s, t) are linear on it.
            let [here, next] = [start, start + 1].map(|major| bundle.slant.ideal(line, major.into()));
            let z = self.input.screen.depth.z_of_key(polygon.plane.key_at(here));
            let w = self.input.screen.lens.w(z);
            let ramp = field.as_ref().filter(|_| w > 0.0 && w.is_finite()).map(|field| {
                let (first, second) = (field.over_w(here), field.over_w(next));
                Ramp { start, first: first * w, step: (second - first) * w }
            });
            let step = ramp.map(|ramp| ramp.step.as_vec4().xy()).unwrap_or_default();
            let report = Report::Level { line, pixels: pixels.len() as u32, z: z as f32, w: w as f32, step };
            let mut teller = Teller { probe, polygon: polygon.index, place: self.place(polygon.index, number) };
            teller.tell(&LINE, report)?;
            film.counters.divisions += 1;
            film.counters.multiplications += 4;
            teller.tell(&DIVIDE, report)?;

            for (major, pixel, span) in pixels {
                teller.place = teller.place.at(pixel);
                let coords = ramp.map(|ramp| (ramp.at(major), ramp));
                coords.map_or(Ok(()), |(coords, ramp)| teller.tell(&ALONG, Report::along(coords, &ramp)))?;
                let coords = coords.map(|(coords, _)| divided(coords.as_vec4()));
                self.plot(drawn, (major, pixel, span), coords, film, &mut teller)?;
            }
        }
        Ok(())
    }

    /// The depth test takes the pixel's own depth, not its line's, so that the same faces are seen as by rows.
    fn plot(
        &self,
        drawn: &Drawn,
        (_, pixel, span): Covered,
        coords: Option<Vec4>,
        film: &mut Film,
        Teller { probe, polygon, place }: &mut Teller<impl Probe<Detail>>,
    ) -> Result<(), Stop> {
        let rule = &self.input.screen.depth;
        let (z, stored) = (rule.fragment(*polygon, drawn.polygon.plane.at(pixel)), film.cells[pixel].fragment);
        film.claim(pixel);
        probe.tell(&TEST, *place, Detail::test(z, stored))?;
        if !rule.nearer(z, stored) {
            return probe.tell(&KEEP, *place, Detail::test(z, stored));
        }
        let shaded = SpanShader::dab(&self.input, drawn, span, pixel, coords, &mut film.counters)?;
        film.write(pixel, z, shaded);
        probe.tell(&WRITE, *place, Detail::won(z, stored, shaded.color))
    }

    /// The place of steps on a polygon's line: its item is the line's number, above which a split face has its piece.
    fn place(&self, polygon: PolygonIx, number: u32) -> Place {
        let place = self.input.place(polygon);
        Place { item: Some(place.item.map_or(number, |piece| (piece << 16).wrapping_add(number))), ..place }
    }

    fn slant(&self, polygon: PolygonIx) -> Option<Slant> {
        self.slants[polygon.0 as usize]
    }
}

impl Algorithm for ConstantZ {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        const PIXELS_A_BUNDLE: usize = 4096;
        let input = Input::new(scene, previous.map(|previous| &previous.input));
        let (mut bundles, mut slants) = (Vec::new(), vec![None; scene.geometry.polygons.len()]);
        for extent in input.extents.iter() {
            let Some(polygon) = input.screen.project(extent.polygon) else { continue };
            let slant = *slants[polygon.index.0 as usize].insert(Slant::of(&polygon.plane));
            let (majors, lines) = slant.across(&extent.columns, &extent.rows);
            let count = PIXELS_A_BUNDLE.div_ceil(majors.len());
            bundles.extend(lines.clone().step_by(count).map(|first| Bundle {
                extent: extent.clone(),
                slant,
                majors: majors.clone(),
                lines: first..lines.end.min(first + count as i32),
                before: first.abs_diff(lines.start),
            }));
        }
        Ok(Self { input, bundles, slants })
    }

    fn start(&self) -> State {
        State { film: Film::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::share(unit, self.bundles.len() + 2)
    }

    fn run(&self, unit: usize, State { film }: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        let Some(bundle) = self.bundles.get(unit.wrapping_sub(1)) else {
            film.cleared = self.input.scene.size.area();
            return probe.tell(if unit == 0 { &CLEAR } else { &DONE }, Place::NOWHERE, Detail::None);
        };
        let (input, index) = (&self.input, bundle.extent.polygon);
        let Some(polygon) = input.screen.project(index) else { return Ok(()) };
        let drawn = if bundle.before == 0 {
            probe.tell(&POLYGON, input.place(index), Detail::Polygon(index))?;
            let degrees = bundle.slant.degrees().map(|degrees| degrees as f32);
            probe.tell(&SLANT, input.place(index), Detail::Texture(index, Report::Slant { degrees }))?;
            gouraud::begin(input, polygon, &mut film.counters, &mut Silent)?
        } else {
            gouraud::begin(input, polygon, &mut Counters::default(), &mut Silent)?
        };
        self.draw(bundle, &drawn, film, probe)
    }

    fn may_touch(&self, unit: usize, pattern: &Place) -> bool {
        self.bundles.get(unit.wrapping_sub(1)).map_or(Place::NOWHERE.matches(pattern), |bundle| {
            let Extent { polygon, rows, columns } = &bundle.extent;
            let is_on_a_line = |pixel| bundle.lines.contains(&bundle.slant.line_of(pixel));
            pattern.polygon.is_none_or(|id| id == self.input.scene.geometry.id(*polygon))
                && pattern.pixel().is_none_or(|at| rows.contains(&at.y) && columns.contains(&at.x) && is_on_a_line(at))
        })
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.film.cells.bytes_beyond(&earlier.film.cells)
    }
}
