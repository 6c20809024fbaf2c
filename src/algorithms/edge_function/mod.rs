//! The edge-function rasteriser: each sample in a polygon's bounding box is asked whether it is inside. It has no spans.

mod exhibits;
pub mod panels;
#[cfg(test)]
mod tests;
mod triangle;

use super::scan::{
    Counters, DONE, Detail, Drawn, Extent, Film, Input, Shaded, Varyings, gouraud,
    interpolate::{self, Field},
    shade, shading,
    shadow_pass::ShadowPass,
};
use crate::{
    base::{Mistake, Pixel, Problem, Size, limits, number, text},
    raster::{Fragment, Screen, ScreenPolygon, depth, edge::SUBPIXELS},
    scene::{PolygonIx, Scene, options::Shading},
    shade::{Lit, coordinates::divided},
    step::{self, Algorithm, Level, Line, Place, Probe, Silent, Source, Stop, this_source},
};
use glam::{DVec3, DVec4};
use std::{ops::Range, sync::Arc};
use triangle::{Triangle, barycentric};

const SOURCE: Source = this_source!("mod.rs");

const CLEAR: Line = Line::landmark("zbuffer-clear");
const POLYGON: Line = Line::new("zbuffer-polygon", 0, &[Level::Polygon]);
const FAN: Line = Line::new("edgefn-fan", 1, &[]).calling(&triangle::SOURCE, "fan");
const ROW: Line = Line::new("edgefn-row", 1, &[Level::Row]);
const EDGES: Line = Line::new("edgefn-functions", 2, &[]).calling(&triangle::SOURCE, "edge_functions");
const OUTSIDE: Line = Line::new("edgefn-outside", 3, &[Level::Pixel]);
const DEPTH: Line = Line::new("zbuffer-depth", 3, &[]).calling(&depth::SOURCE, "at");
const TEST: Line = Line::new("zbuffer-test", 3, &[]).calling(&depth::SOURCE, "nearer");
const STORE: Line = Line::new("zbuffer-store", 4, &[]);
const WEIGHTS: Line = Line::new("edgefn-weights", 4, &[]).calling(&SOURCE, "interpolate");
const SHADE: Line = Line::new("scan-shade", 4, &[]).calling(&shading::SOURCE, "shade");
const WRITE: Line = Line::new("scan-write", 4, &[Level::Pixel]);
const KEEP: Line = Line::new("scan-keep", 3, &[Level::Pixel]);

/// The units are: those of the shadow maps, clearing, each run of the pixels of each polygon's box, and the end.
pub struct EdgeFunction {
    input: Input,
    /// The same on the screen of samples, where all the work is done.
    sampled: Input,
    shadow_pass: ShadowPass,
    runs: Vec<Run>,
}

/// Some pixels of one polygon's box, numbered in reading order: few enough to be one unit.
struct Run {
    bounds: Extent,
    pixels: Range<u32>,
}

impl Run {
    fn pixel(&self, number: u32) -> Pixel {
        let Extent { rows, columns, .. } = &self.bounds;
        Pixel::new(columns.start + number % columns.len() as u32, rows.start + number / columns.len() as u32)
    }
}

/// ZB and FB are the film's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    film: Film,
}

/// What the samples of one polygon in one pixel have in common.
#[derive(Default)]
struct Shared {
    shaded: Option<Shaded>,
    /// The pixel's one depth, where the mistake is to keep no more.
    depth: Option<Fragment>,
}

/// A pixel's samples, on the screen of samples.
fn samples(pixel: Pixel, across: u32) -> impl Iterator<Item = Pixel> {
    Size::new(across, across).pixels().map(move |at| Pixel::new(pixel.x * across + at.x, pixel.y * across + at.y))
}

/// A polygon that is being drawn, with what all its samples share.
pub struct Primitive<'a> {
    input: &'a Input,
    drawn: &'a Drawn,
    triangles: Vec<Triangle>,
    /// Its texture coordinates, if it has a map to read.
    field: Option<Field<'a>>,
}

impl<'a> Primitive<'a> {
    pub fn new(input: &'a Input, drawn: &'a Drawn) -> Self {
        let triangles = Triangle::fan(&drawn.polygon, input.scene.makes(Mistake::NoFillRule));
        let is_mapped = interpolate::texels(input.scene.material(drawn.polygon.index)).is_some();
        Self { input, drawn, triangles, field: Field::of(input, &drawn.polygon).filter(|_| is_mapped) }
    }

    fn draw(
        &self,
        sample: Pixel,
        place: Place,
        shared: &mut Shared,
        film: &mut Film,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Stop> {
        let (polygon, rule) = (&self.drawn.polygon, &self.input.screen.depth);
        let Some((triangle, e)) = self.coverage(sample, place, &mut film.counters, probe)? else {
            return probe.tell(&OUTSIDE, place, Detail::Polygon(polygon.index));
        };
        let own = film.claim(sample);
        let stored = shared.depth.unwrap_or(own);
        let z = rule.fragment(polygon.index, polygon.plane.at(sample));
        probe.tell(&DEPTH, place, Detail::test(z, stored))?;
        let nearer = rule.nearer(z, stored);
        probe.tell(&TEST, place, Detail::test(z, stored))?;
        if !nearer {
            return probe.tell(&KEEP, place, Detail::test(z, stored));
        }
        film.cells[sample].fragment = z;
        probe.tell(&STORE, place, Detail::test(z, stored))?;
        let shaded = match shared.shaded {
            Some(shaded) => shaded,
            None => self.shade(self.shaded_for(triangle, e, sample), place, &mut film.counters, probe)?,
        };
        probe.tell(&SHADE, place, Detail::won(z, stored, shaded.color))?;
        shared.shaded = Some(shaded).filter(|_| self.input.scene.options.multisample);
        film.write(sample, z, shaded);
        probe.tell(&WRITE, place, Detail::won(z, stored, shaded.color))
    }

    /// Shades one sample with no other, just as it is shaded among them.
    pub fn shade_alone(&self, sample: Pixel) -> Option<Shaded> {
        let counters = &mut Counters::default();
        let (triangle, e) = self.coverage(sample, Place::NOWHERE, counters, &mut Silent).ok()??;
        self.shade(self.shaded_for(triangle, e, sample), Place::NOWHERE, counters, &mut Silent).ok()
    }

    /// A triangle that holds a sample, with its edge functions there, if the polygon covers the sample.
    fn coverage(
        &self,
        sample: Pixel,
        place: Place,
        counters: &mut Counters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Option<(&Triangle, [i64; 3])>, Stop> {
        let mut found = None;
        for triangle in &self.triangles {
            counters.edge_functions += 3;
            let e = triangle.edge_functions(sample);
            probe.tell(&EDGES, place, self.told(sample, self.in_pixels(e), triangle.covers(e)))?;
            if triangle.covers(e) {
                found = if found.is_none() { Some((triangle, e)) } else { None };
            }
        }
        Ok(found)
    }

    /// The sample whose shading a covered one takes: itself or, in multisampling, the first of its pixel's to be covered.
    fn shaded_for<'t>(&'t self, triangle: &'t Triangle, e: [i64; 3], sample: Pixel) -> (&'t Triangle, [i64; 3], Pixel) {
        let options = &self.input.scene.options;
        let mut all = samples(Pixel::new(sample.x / options.samples, sample.y / options.samples), options.samples);
        let covered = |other| {
            let (triangle, e) = self.coverage(other, Place::NOWHERE, &mut Counters::default(), &mut Silent).ok()??;
            Some((triangle, e, other))
        };
        options.multisample.then(|| all.find_map(covered)).flatten().unwrap_or((triangle, e, sample))
    }

    fn shade(
        &self,
        (triangle, e, sample): (&Triangle, [i64; 3], Pixel),
        place: Place,
        counters: &mut Counters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Shaded, Stop> {
        let mut varyings =
            Varyings { at: sample.center(), depth: self.drawn.polygon.plane.at(sample), coords: None, lit: None };
        if self.field.is_some() || self.input.scene.options.shading == Shading::Gouraud {
            let weights = barycentric(e);
            self.interpolate(triangle, weights, &mut varyings, counters);
            probe.tell(&WEIGHTS, place, self.told(sample, weights, true))?;
        }
        shade(self.input, self.drawn, varyings, place, counters, probe)
    }

    /// Gouraud's light is weighted as it is. Texture coordinates are linear on the screen only over w.
    fn interpolate(&self, triangle: &Triangle, weights: DVec3, varyings: &mut Varyings, counters: &mut Counters) {
        let (scene, lens) = (&self.input.scene, &self.input.screen.lens);
        if scene.options.shading == Shading::Gouraud {
            let corners = triangle.corners.map(|corner| self.drawn.lit[corner as usize]);
            varyings.lit = Some(Lit::weighted(corners, weights.as_vec3()));
        }
        if let Some(field) = &self.field {
            let mut over_w = DVec4::ZERO;
            for (corner, weight) in triangle.corners.into_iter().zip(weights.to_array()) {
                let eye = self.drawn.polygon.vertices[corner as usize].eye;
                let w = if scene.makes(Mistake::AffineTexture) { 1.0 } else { lens.w(eye.z) };
                over_w += field.at(lens.to_world(eye)) / w * weight;
            }
            varyings.coords = Some(divided(over_w.as_vec4()));
            // For s/w, t/w and 1/w three products and two sums each; then the divide.
            counters.multiplications += 9 + 2;
            counters.additions += 6;
            counters.divisions += 1;
        }
    }

    /// Edge functions in square pixels.
    fn in_pixels(&self, e: [i64; 3]) -> DVec3 {
        let pixel = SUBPIXELS * i64::from(self.input.scene.options.samples);
        DVec3::from(e.map(|area| area as f64)) / pixel.pow(2) as f64
    }

    fn told(&self, sample: Pixel, values: DVec3, is_inside: bool) -> Detail {
        let at = sample.center() / f64::from(self.input.scene.options.samples);
        Detail::Corners { polygon: self.drawn.polygon.index, at, values, is_inside }
    }
}

impl EdgeFunction {
    /// The place of steps on one of a pixel's samples. Above its number, a split face has its piece.
    fn place(&self, polygon: PolygonIx, pixel: Pixel, sample: u32) -> Place {
        let place = self.input.place(polygon).at(pixel);
        match self.input.scene.options.samples {
            1 => place,
            across => Place { item: Some(place.item.unwrap_or(0) * across * across + sample), ..place },
        }
    }

    /// The pixels that hold any of the samples which a polygon can touch.
    fn bounds(polygon: &ScreenPolygon, across: u32) -> Extent {
        let pixels = |samples: &Range<u32>| samples.start / across..samples.end.div_ceil(across);
        Extent { polygon: polygon.index, rows: pixels(&polygon.rows), columns: pixels(&polygon.columns) }
    }
}

impl Algorithm for EdgeFunction {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        const TESTS_A_RUN: u32 = 4096;
        let (sampled, across) = (Input::of_samples(scene), scene.options.samples);
        if sampled.screen.lens.size.area() > limits::SAMPLES {
            let limit = number::count(limits::SAMPLES as u64);
            return Err(Problem::new(text!("problem-too-many-samples", limit = limit)).at_key("render.samples"));
        }
        let mut runs = Vec::new();
        for polygon in scene.geometry.indices().filter_map(|index| sampled.screen.project(index)) {
            let bounds = Self::bounds(&polygon, across);
            let area = (bounds.rows.len() * bounds.columns.len()) as u32;
            let length = TESTS_A_RUN.div_ceil(across * across * polygon.sides.len() as u32);
            for first in (0..area).step_by(length as usize) {
                runs.push(Run { bounds: bounds.clone(), pixels: first..area.min(first + length) });
            }
        }
        Ok(Self {
            input: Input { screen: Screen::of(scene), ..sampled.clone() },
            shadow_pass: ShadowPass::new(&sampled),
            sampled,
            runs,
        })
    }

    fn start(&self) -> State {
        State { film: Film::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::share(unit, self.shadow_pass.units() + self.runs.len() + 2)
    }

    fn run(&self, unit: usize, State { film }: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        let (input, across) = (&self.sampled, self.input.scene.options.samples);
        let Some(unit) = unit.checked_sub(self.shadow_pass.units()) else {
            return self.shadow_pass.run(input, unit, film, probe);
        };
        if unit == 0 {
            film.clear(input.scene.size.area());
            return probe.tell(&CLEAR, Place::NOWHERE, Detail::None);
        }
        let Some(run) = self.runs.get(unit - 1) else {
            return probe.tell(&DONE, Place::NOWHERE, Detail::None);
        };
        let (index, is_first) = (run.bounds.polygon, run.pixels.start == 0);
        let Some(polygon) = input.screen.project(index) else { return Ok(()) };
        let drawn = if is_first {
            probe.tell(&POLYGON, input.place(index), Detail::Polygon(index))?;
            gouraud::begin(input, polygon, &mut film.counters, &mut Silent)?
        } else {
            gouraud::resume(input, polygon)
        };
        let primitive = Primitive::new(input, &drawn);
        if is_first {
            probe.tell(&FAN, input.place(index), Detail::Sides(index, primitive.triangles.len()))?;
        }
        for pixel in run.pixels.clone().map(|number| run.pixel(number)) {
            if pixel.x == run.bounds.columns.start {
                probe.tell(&ROW, input.place(index).row(pixel.y), Detail::Polygon(index))?;
            }
            let mut shared = Shared::default();
            if input.scene.makes(Mistake::OneDepthAPixel) {
                shared.depth = samples(pixel, across).map(|it| film.cells[it].fragment).max_by_key(|it| it.depth);
            }
            for (number, sample) in (0..).zip(samples(pixel, across)) {
                primitive.draw(sample, self.place(index, pixel, number), &mut shared, film, probe)?;
            }
        }
        Ok(())
    }

    fn may_touch(&self, unit: usize, pattern: &Place) -> bool {
        let Some(unit) = unit.checked_sub(self.shadow_pass.units()) else {
            return pattern.row.or(pattern.column).is_none();
        };
        let Some(run) = self.runs.get(unit.wrapping_sub(1)) else { return Place::NOWHERE.matches(pattern) };
        let rows = run.pixel(run.pixels.start).y..=run.pixel(run.pixels.end - 1).y;
        pattern.polygon.is_none_or(|id| id == self.input.scene.geometry.id(run.bounds.polygon))
            && pattern.row.is_none_or(|y| rows.contains(&y))
            && pattern.column.is_none_or(|x| run.bounds.columns.contains(&x))
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.film.bytes_beyond(&earlier.film)
    }
}
