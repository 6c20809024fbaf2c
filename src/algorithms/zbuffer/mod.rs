//! The z-buffer algorithm: polygons outside, pixels inside, and a depth for every pixel.

pub mod exhibits;
pub mod pipeline;
mod stages;

use super::scan::{DONE, Detail, Drawn, Extent, Film, Input, SpanShader, gouraud, shading, shadow_pass::ShadowPass};
use crate::{
    base::Problem,
    raster::{Span, depth},
    scene::{PolygonIx, Scene, options::Order},
    step::{self, Algorithm, Level, Line, Place, Probe, Source, Stop, this_source},
};
use std::{cmp::Reverse, ops::Range, sync::Arc};

const SOURCE: Source = this_source!("mod.rs");

const CLEAR: Line = Line::landmark("zbuffer-clear");
const POLYGON: Line = Line::new("zbuffer-polygon", 0, &[Level::Polygon]);
const ROW: Line = Line::new("zbuffer-row", 1, &[Level::Row]);
const SPAN: Line = Line::new("zbuffer-span", 2, &[Level::Span]);
const DEPTH: Line = Line::new("zbuffer-depth", 3, &[]).calling(&depth::SOURCE, "at");
const TEST: Line = Line::new("zbuffer-test", 3, &[]).calling(&depth::SOURCE, "nearer");
const STORE: Line = Line::new("zbuffer-store", 4, &[]);
const SHADE: Line = Line::new("scan-shade", 4, &[]).calling(&shading::SOURCE, "shade");
const WRITE: Line = Line::new("scan-write", 4, &[Level::Pixel]);
const KEEP: Line = Line::new("scan-keep", 3, &[Level::Pixel]);

/// The units are: those of the shadow maps, clearing, each band of each polygon, and the end.
pub struct ZBuffer {
    input: Input,
    shadow_pass: ShadowPass,
    bands: Vec<Band>,
}

/// Some rows of one polygon: few enough to be one unit.
struct Band {
    extent: Extent,
    is_first: bool,
}

/// ZB and FB are the film's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    film: Film,
}

impl ZBuffer {
    fn draw(
        &self,
        drawn: &Drawn,
        rows: Range<u32>,
        film: &mut Film,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Stop> {
        let index = drawn.polygon.index;
        let place = self.input.place(index);
        for y in rows {
            probe.tell(&ROW, place.row(y), Detail::Polygon(index))?;
            for span in drawn.polygon.spans(y) {
                probe.tell(&SPAN, place.row(y), Detail::span(index, &span))?;
                self.fill(drawn, &span, film, probe)?;
            }
        }
        Ok(())
    }

    fn fill(&self, drawn: &Drawn, span: &Span, film: &mut Film, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        let (polygon, rule) = (&drawn.polygon, &self.input.screen.depth);
        let mut shader = SpanShader::new(&self.input, drawn, span, &mut film.counters, probe)?;
        for pixel in span.pixels() {
            let place = self.input.place(polygon.index).at(pixel);
            let stored = film.claim(pixel);
            let z = rule.fragment(polygon.index, polygon.plane.at(pixel));
            probe.tell(&DEPTH, place, Detail::test(z, stored))?;
            let nearer = self.input.nearer(z, stored);
            probe.tell(&TEST, place, Detail::test(z, stored))?;
            if nearer {
                film.cells[pixel].fragment = z;
                probe.tell(&STORE, place, Detail::test(z, stored))?;
                let shaded = shader.shade(pixel, &mut film.counters, probe)?;
                probe.tell(&SHADE, place, Detail::won(z, stored, shaded.color))?;
                film.write(pixel, z, shaded);
                probe.tell(&WRITE, place, Detail::won(z, stored, shaded.color))?;
            } else {
                probe.tell(&KEEP, place, Detail::test(z, stored))?;
            }
        }
        Ok(())
    }
}

/// Puts the polygons in the order that the scene asks for. Each one's bands stay together, from the top down.
fn reorder(input: &Input, bands: &mut [Band]) {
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
        Order::Reversed => bands.sort_by_key(|band| Reverse(band.extent.polygon)),
        Order::NearFirst => bands.sort_by_cached_key(|band| Reverse(depth(band.extent.polygon))),
        Order::FarFirst => bands.sort_by_cached_key(|band| depth(band.extent.polygon)),
    }
}

impl Algorithm for ZBuffer {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        const PIXELS_A_BAND: usize = 4096;
        let input = Input::new(scene, previous.map(|previous| &previous.input));
        let mut extents = input.extents.iter().peekable();
        let mut bands = Vec::new();
        for polygon in scene.geometry.indices() {
            let Some(extent) = extents.next_if(|extent| extent.polygon == polygon) else {
                let unseen = Band { extent: Extent { polygon, rows: 0..0, columns: 0..0 }, is_first: true };
                bands.extend(scene.options.stages.then_some(unseen));
                continue;
            };
            let height = PIXELS_A_BAND.div_ceil(extent.columns.len());
            bands.extend(extent.rows.clone().step_by(height).map(|y| Band {
                extent: Extent { rows: y..extent.rows.end.min(y + height as u32), ..extent.clone() },
                is_first: y == extent.rows.start,
            }));
        }
        reorder(&input, &mut bands);
        Ok(Self { shadow_pass: ShadowPass::new(&input), input, bands })
    }

    fn start(&self) -> State {
        State { film: Film::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::share(unit, self.shadow_pass.units() + self.bands.len() + 2)
    }

    fn run(&self, unit: usize, State { film }: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        let input = &self.input;
        let Some(unit) = unit.checked_sub(self.shadow_pass.units()) else {
            return self.shadow_pass.run(input, unit, film, probe);
        };
        if unit == 0 {
            film.clear(input.scene.size.area());
            return probe.tell(&CLEAR, Place::NOWHERE, Detail::None);
        }
        let Some(Band { extent, is_first }) = self.bands.get(unit - 1) else {
            return probe.tell(&DONE, Place::NOWHERE, Detail::None);
        };
        if *is_first {
            probe.tell(&POLYGON, input.place(extent.polygon), Detail::Polygon(extent.polygon))?;
        }
        let projected = if *is_first && input.scene.options.stages {
            stages::project(input, extent.polygon, probe)?
        } else {
            input.screen.project(extent.polygon)
        };
        let Some(polygon) = projected else { return Ok(()) };
        let drawn = if *is_first {
            gouraud::begin(input, polygon, &mut film.counters, probe)?
        } else {
            gouraud::resume(input, polygon)
        };
        self.draw(&drawn, extent.rows.clone(), film, probe)
    }

    fn may_touch(&self, unit: usize, pattern: &Place) -> bool {
        let Some(unit) = unit.checked_sub(self.shadow_pass.units()) else {
            return pattern.row.or(pattern.column).is_none();
        };
        let Some(Band { extent, .. }) = self.bands.get(unit.wrapping_sub(1)) else {
            return Place::NOWHERE.matches(pattern);
        };
        pattern.row.is_none_or(|y| extent.rows.contains(&y))
            && pattern.column.is_none_or(|x| extent.columns.contains(&x))
            && self.input.place(extent.polygon).matches(&Place { row: None, column: None, ..*pattern })
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.film.bytes_beyond(&earlier.film)
    }
}
