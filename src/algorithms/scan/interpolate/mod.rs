//! Carrying texture coordinates along a span: exactly, bilinearly, with a divide every N pixels, or by a walk.

mod field;
pub mod hyperbolic;
mod report;
#[cfg(test)]
mod tests;

pub use field::{Field, Ramp};
pub use report::Report;

use super::{Counters, Detail, Input};
use crate::{
    base::{Mistake, Pixel},
    raster::{Edge, ScreenPolygon, Span},
    scene::{Material, PolygonIx, Scene, options::Interpolation},
    shade::coordinates::divided,
    step::{Level, Line, Place, Probe, Source, Stop, this_source},
};
use glam::{DVec2, DVec4, UVec3, Vec4, Vec4Swizzles};
use hyperbolic::Walk;

pub const SOURCE: Source = this_source!("mod.rs");

const HEADING: Line = Line::new("carry-heading", 0, &[]);
pub const ENDS: Line = Line::new("carry-ends", 1, &[Level::Coordinate]);
pub const SUM: Line = Line::new("carry-sum", 1, &[]);
pub const DIVIDE: Line = Line::new("carry-divide", 1, &[Level::Coordinate]);
pub const SIDES: Line = Line::new("carry-sides", 1, &[Level::Coordinate]);
pub const KNOT: Line = Line::new("carry-knot", 1, &[Level::Coordinate]);
pub const ALONG: Line = Line::new("carry-along", 1, &[Level::Coordinate]);
pub const FETCH: Line = Line::new("carry-fetch", 1, &[]);

/// The method in use.
pub fn method(scene: &Scene) -> Interpolation {
    if scene.makes(Mistake::AffineTexture) { Interpolation::Bilinear } else { scene.options.interpolation }
}

/// The size of the map that sets how fine a material's coordinates must be.
#[inline]
pub fn texels(material: &Material) -> Option<UVec3> {
    material.texture.as_ref().or(material.gloss.as_ref()).map(|map| map.image.size)
}

/// The texels that are counted where there is no map.
pub const NOMINAL_TEXELS: UVec3 = UVec3::new(256, 256, 1);

#[inline]
fn is_carried(scene: &Scene, material: &Material) -> bool {
    texels(material).is_some() || method(scene) != Interpolation::Exact
}

/// The lines that the method adds to a listing.
pub fn lines(scene: &Scene) -> &'static [&'static Line] {
    use hyperbolic::{ACROSS, DOWN, START, UP};
    match method(scene) {
        _ if !scene.materials.iter().any(|material| is_carried(scene, material)) => &[],
        Interpolation::Exact => &[&HEADING, &ENDS, &SUM, &DIVIDE, &FETCH],
        Interpolation::Bilinear => &[&HEADING, &SIDES, &ALONG, &FETCH],
        Interpolation::Subdivided => &[&HEADING, &ENDS, &KNOT, &ALONG, &FETCH],
        Interpolation::Hyperbolic => &[&HEADING, &ENDS, &START, &ACROSS, &UP, &DOWN, &FETCH],
    }
}

/// A probe, and what its steps are about just now.
pub struct Teller<'a, P> {
    pub probe: &'a mut P,
    pub polygon: PolygonIx,
    pub place: Place,
}

impl<P: Probe<Detail>> Teller<'_, P> {
    #[inline]
    #[track_caller]
    pub fn tell(&mut self, line: &'static Line, report: Report) -> Result<(), Stop> {
        self.probe.tell(line, self.place, Detail::Texture(self.polygon, report))
    }
}

/// What a method keeps from pixel to pixel.
enum Kept {
    Exact,
    Bilinear,
    /// The piece between two divides, and the column and the coordinates that it ends with.
    Subdivided(Option<(Ramp, u32, DVec4)>),
    Hyperbolic(Box<Walk>),
    /// A span that the walk cannot follow, on which every pixel is divided for.
    Untamed,
}

/// Carries one span's coordinates from left to right. Hidden pixels may be passed over.
pub struct Interpolator<'a> {
    input: &'a Input,
    polygon: PolygonIx,
    /// (s, t, p, q) when bilinear, and otherwise those over w.
    ramp: Ramp,
    last: u32,
    rounding: f32,
    kept: Kept,
}

impl<'a> Interpolator<'a> {
    /// Takes up a span, unless it has no coordinates to carry.
    #[inline]
    pub fn new(
        input: &'a Input,
        polygon: &ScreenPolygon,
        span: &Span,
        counters: &mut Counters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Option<Self>, Stop> {
        let (scene, material) = (&*input.scene, input.scene.material(polygon.index));
        let is_wanted = is_carried(scene, material) && !span.columns.is_empty();
        let Some(field) = is_wanted.then(|| Field::of(input, polygon)).flatten() else { return Ok(None) };
        let (x, last) = ([span.left.x(), span.right.x()], span.columns.end - 1);
        let seen = x.map(|x| field.under(DVec2::new(x, f64::from(span.y) + 0.5)));
        let down = |edge: &Edge| {
            let (ends, share) = polygon.along(edge, span.y);
            let [top, bottom] = ends.map(|vertex| field.at(input.screen.lens.to_world(vertex.eye)));
            top.lerp(bottom, share)
        };
        let (line, ends) = match method(scene) {
            Interpolation::Bilinear => (&SIDES, [down(&span.left), down(&span.right)]),
            _ => (&ENDS, seen.map(|(w, coords)| coords / w)),
        };
        let ramp = Ramp::between(x, ends, span.columns.start);
        counters.divisions += 1;
        counters.multiplications += if *line == SIDES { 2 } else { 3 };
        let report = Report::Ends { w: seen.map(|(w, _)| w as f32), st: ends.map(|end| divided(end.as_vec4()).xy()) };
        Teller { probe, polygon: polygon.index, place: input.place(polygon.index).row(span.y) }.tell(line, report)?;
        let kept = match method(scene) {
            Interpolation::Exact => Kept::Exact,
            Interpolation::Bilinear => Kept::Bilinear,
            Interpolation::Subdivided => Kept::Subdivided(None),
            Interpolation::Hyperbolic => Walk::new(&ramp, last, texels(material).unwrap_or(NOMINAL_TEXELS))
                .map_or(Kept::Untamed, |walk| Kept::Hyperbolic(walk.into())),
        };
        Ok(Some(Self { input, polygon: polygon.index, ramp, last, rounding: field.rounding(), kept }))
    }

    /// The coordinates at `pixel`, whose point has the coordinates `own`.
    pub fn coords(
        &mut self,
        pixel: Pixel,
        own: Vec4,
        counters: &mut Counters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Vec4, Stop> {
        let teller = &mut Teller { probe, polygon: self.polygon, place: self.input.place(self.polygon).at(pixel) };
        let coords = match &mut self.kept {
            Kept::Exact => {
                // Other paths use the point's own. Rounding alone must not tip this one into the next texel.
                let coords = exact(&self.ramp, pixel.x, counters, teller)?.as_vec4();
                if (coords - own).abs().cmpgt(Vec4::splat(self.rounding)).any() { coords } else { own }
            }
            Kept::Bilinear => divided(along(&self.ramp, pixel.x, teller)?.as_vec4()),
            Kept::Subdivided(_) => along(&self.piece(pixel.x, counters, teller)?, pixel.x, teller)?.as_vec4(),
            Kept::Hyperbolic(walk) => walk.coords(pixel.x, counters, teller)?.as_vec4(),
            Kept::Untamed => divide(self.ramp.at(pixel.x), counters).as_vec4(),
        };
        teller.tell(&FETCH, Report::Found { st: coords.xy() })?;
        Ok(coords)
    }

    /// The straight piece over column `x`. Its ends are divided for, and each is the start of the next.
    fn piece(
        &mut self,
        x: u32,
        counters: &mut Counters,
        teller: &mut Teller<impl Probe<Detail>>,
    ) -> Result<Ramp, Stop> {
        let before = if let Kept::Subdivided(before) = self.kept { before } else { None };
        let start = x - (x - self.ramp.start) % self.input.scene.options.subdivision.max(1);
        let end = self.last.min(start.saturating_add(self.input.scene.options.subdivision));
        let mut knot = |column| {
            let coords = divide(self.ramp.at(column), counters);
            teller.tell(&KNOT, Report::Knot { column, st: coords.as_vec4().xy() }).map(|()| coords)
        };
        let first = match before {
            Some((piece, ..)) if piece.start == start => return Ok(piece),
            Some((_, column, coords)) if column == start => coords,
            _ => knot(start)?,
        };
        let last = if end > start { knot(end)? } else { first };
        let piece = Ramp { start, first, step: (last - first) / f64::from((end - start).max(1)) };
        counters.multiplications += 2;
        self.kept = Kept::Subdivided(Some((piece, end, last)));
        Ok(piece)
    }
}

/// w ← 1/(1/w), s ← (s/w)·w, t ← (t/w)·w.
fn divide(over_w: DVec4, counters: &mut Counters) -> DVec4 {
    counters.divisions += 1;
    counters.multiplications += 2;
    over_w * over_w.w.recip()
}

fn exact(ramp: &Ramp, x: u32, counters: &mut Counters, teller: &mut Teller<impl Probe<Detail>>) -> Result<DVec4, Stop> {
    let sum = ramp.at(x);
    let over_w = sum.as_vec4().xyw();
    teller.tell(&SUM, Report::Sum { over_w })?;
    let coords = divide(sum, counters);
    teller.tell(&DIVIDE, Report::Divided { over_w, st: coords.as_vec4().xy() })?;
    Ok(coords)
}

/// s += Δs, t += Δt.
fn along(ramp: &Ramp, x: u32, teller: &mut Teller<impl Probe<Detail>>) -> Result<DVec4, Stop> {
    let coords = ramp.at(x);
    teller.tell(&ALONG, Report::along(coords, ramp))?;
    Ok(coords)
}
