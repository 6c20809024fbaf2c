//! The Phong lighting model, a term at a time.
//!
//! I = emit + ka·C·Ia + Σ Il·(kd·C·(N·L) + ks·G·max(R·V, 0)ⁿ) + kr·Ir + kt·It

use super::{
    Surface, background,
    bump::{self, Tilt},
    coded::{self, Call, Reached},
    projector::Throw,
    shadow::{self, Look},
};
use crate::{
    base::{Highlights, Mistake, Rgb},
    scene::{
        Light, PolygonIx, Scene, Technique,
        options::{Shadows, Specular},
    },
    step::{Line, Place, Probe, Silent, Source, Stop, this_source, unstopped},
};
use glam::{DVec3, Vec3};

pub const SOURCE: Source = this_source!("phong.rs");

const HEADING: Line = Line::term("phong-heading", 0);
pub const COLOR: Line = Line::term("phong-color", 1);
pub const AMBIENT: Line = Line::term("phong-ambient", 1);
pub const NORMAL: Line = Line::term("phong-normal", 1);
pub const TOWARD: Line = Line::term("phong-toward", 1).calling(&SOURCE, "incident");
pub const FACING: Line = Line::term("phong-facing", 2);
pub const DIFFUSE: Line = Line::term("phong-diffuse", 2);
pub const MIRROR: Line = Line::term("phong-mirror", 2);
pub const HALFWAY: Line = Line::term("phong-halfway", 2);
pub const MIRROR_COSINE: Line = Line::term("phong-r-dot-v", 2);
pub const HALFWAY_COSINE: Line = Line::term("phong-n-dot-h", 2);
pub const SPECULAR: Line = Line::term("phong-specular", 2);
pub const TERMS: Line = Line::term("phong-terms", 1);
const RETURNED: Line = Line::term("phong-returned", 2);
const CODED_TERMS: Line = Line::term("phong-added", 1);

pub fn lines(scene: &Scene) -> Vec<&'static Line> {
    let (lighting, sum): (&[&Line], _) = match scene.options.specular {
        _ if scene.code.light().is_some() => {
            (&[&coded::CALL, &coded::STATEMENT, &coded::FAULT, &RETURNED], &CODED_TERMS)
        }
        Specular::Reflect => (&[&FACING, &DIFFUSE, &MIRROR, &MIRROR_COSINE, &SPECULAR], &TERMS),
        Specular::Halfway => (&[&FACING, &DIFFUSE, &HALFWAY, &HALFWAY_COSINE, &SPECULAR], &TERMS),
    };
    let is_tilted = bump::is_used(scene) && scene.uses(Technique::Rasterising);
    let tilt: &[&Line] = if is_tilted { &[&bump::READ, &bump::TILT] } else { &[] };
    let shadow: &[&Line] =
        if scene.options.shadows == Shadows::Map { &[&shadow::LOCATE, &shadow::COMPARE] } else { &[] };
    [&[&HEADING, &COLOR, &AMBIENT], tilt, &[&NORMAL, &TOWARD], lighting, shadow, &[sum]].concat()
}

/// The line at which stepping into a point's lighting stops, which is `usual` unless a student has written it.
pub fn way_in(scene: &Scene, usual: &'static Line) -> &'static Line {
    if scene.code.light().is_some() { &coded::CALL } else { usual }
}

/// The values of one step of lighting a polygon's point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting(pub PolygonIx, pub Found);

/// What a step has found, with the rest of its kind so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Found {
    Base(Base),
    Point {
        point: DVec3,
        normal: Vec3,
        view: Vec3,
    },
    /// With the number of its light.
    Beam(u32, Beam),
    Look(u32, Look),
    Tilt(Tilt),
    Call(Call),
    Code(Reached),
    Terms(Lit, Terms),
}

/// What needs no lamp.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Base {
    /// C.
    pub color: Rgb,
    /// G, times C where highlights are tinted.
    pub gloss: Rgb,
    pub ambient: Rgb,
}

/// What one light does at one point, before the surface's colour C and gloss G are applied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Beam {
    /// L.
    pub toward_light: Vec3,
    /// How far along L the light is.
    pub distance: f64,
    /// Il, as it arrives.
    pub intensity: Rgb,
    pub n_dot_l: f32,
    /// R, or H when the highlight is N·H.
    pub axis: Vec3,
    /// R·V or N·H, and no less than 0.
    pub cosine: f32,
    /// Il·kd·(N·L), or Il·kdt·(−N·L) from behind; or all that a student's function returns.
    pub diffuse: Rgb,
    /// Il·ks·cosineⁿ.
    pub specular: Rgb,
}

/// The light that a point gathers, before C and G. Gouraud shading interpolates this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lit {
    pub diffuse: Rgb,
    pub specular: Rgb,
}

/// The terms whose sum is a point's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terms {
    pub emitted: Rgb,
    pub ambient: Rgb,
    pub diffuse: Rgb,
    pub specular: Rgb,
    /// kr·Ir + kt·It.
    pub surroundings: Rgb,
}

/// The lighting model at one point, whose steps are at one place.
#[derive(Clone, Copy)]
pub struct Phong<'a> {
    pub scene: &'a Scene,
    pub surface: &'a Surface<'a>,
    pub place: Place,
}

impl<'a> Phong<'a> {
    /// For a point whose steps nobody hears.
    #[inline]
    pub fn at(scene: &'a Scene, surface: &'a Surface<'a>) -> Self {
        Self { scene, surface, place: Place::NOWHERE }
    }

    #[inline]
    pub fn base<D: From<Lighting>>(self, probe: &mut impl Probe<D>) -> Result<Base, Stop> {
        let Self { scene, surface, place } = self;
        let found = |base| Lighting(surface.polygon, Found::Base(base));
        let mut base = Base { color: surface.color(scene), gloss: surface.gloss(scene), ambient: Rgb::ZERO };
        if scene.conventions.tinted {
            base.gloss *= base.color;
        }
        probe.tell(&COLOR, place, found(base))?;
        base.ambient = surface.material.ka * base.color * scene.options.ambient.rgb();
        probe.tell(&AMBIENT, place, found(base))?;
        Ok(base)
    }

    /// The sum over all the lights. `passed` gives the share of each that is not shadowed.
    #[inline]
    pub fn lights<D: From<Lighting>, P: Probe<D>>(
        self,
        probe: &mut P,
        mut passed: impl FnMut(u32, &Beam, &mut P) -> Result<Rgb, Stop>,
    ) -> Result<Lit, Stop> {
        let Surface { polygon, point, normal, view, .. } = *self.surface;
        probe.tell(&NORMAL, self.place, Lighting(polygon, Found::Point { point, normal, view }))?;
        let mut lit = Lit::default();
        for (number, light) in (0..).zip(&self.scene.lights) {
            let beam = self.light(number, light, probe)?;
            let passed = passed(number, &beam, probe)?;
            lit.diffuse += beam.diffuse * passed;
            lit.specular += beam.specular * highlight_passed(self.scene, passed);
        }
        Ok(lit)
    }

    /// The same with no shadows.
    #[inline]
    pub fn unshadowed<D: From<Lighting>>(self, probe: &mut impl Probe<D>) -> Result<Lit, Stop> {
        self.lights(probe, |_, _, _| Ok(Rgb::ONE))
    }

    #[inline]
    fn light<D: From<Lighting>>(self, number: u32, light: &Light, probe: &mut impl Probe<D>) -> Result<Beam, Stop> {
        let Self { scene, surface, place } = self;
        let (material, n, v) = (surface.material, surface.normal, surface.view);
        let found = |beam| Lighting(surface.polygon, Found::Beam(number, beam));

        let mut beam = incident(scene, surface, light);
        probe.tell(&TOWARD, place, found(beam))?;
        let (l, il) = (beam.toward_light, beam.intensity);
        if let Some(routine) = scene.code.light() {
            beam.n_dot_l = n.dot(l);
            beam.diffuse = Call::new(scene, surface, &beam).run(routine, surface, place, probe)?;
            probe.tell(&RETURNED, place, found(beam))?;
            return Ok(beam);
        }
        beam.n_dot_l = n.dot(l);
        probe.tell(&FACING, place, found(beam))?;
        let is_in_front = beam.n_dot_l > 0.0;
        beam.diffuse = il * if is_in_front { material.kd * beam.n_dot_l } else { material.kdt * -beam.n_dot_l };
        probe.tell(&DIFFUSE, place, found(beam))?;
        if scene.options.specular == Specular::Reflect {
            beam.axis = 2.0 * beam.n_dot_l * n - l;
            probe.tell(&MIRROR, place, found(beam))?;
            beam.cosine = beam.axis.dot(v).max(0.0);
            probe.tell(&MIRROR_COSINE, place, found(beam))?;
        } else {
            beam.axis = (l + v).normalize_or_zero();
            probe.tell(&HALFWAY, place, found(beam))?;
            beam.cosine = beam.axis.dot(n).max(0.0);
            probe.tell(&HALFWAY_COSINE, place, found(beam))?;
        }
        let shines = (is_in_front || shines_from_behind(scene)) && material.ks != Rgb::ZERO;
        beam.specular = if shines { il * material.ks * beam.cosine.powf(material.n) } else { Rgb::ZERO };
        probe.tell(&SPECULAR, place, found(beam))?;
        Ok(beam)
    }

    #[inline]
    pub fn add_up<D: From<Lighting>>(
        self,
        base: Base,
        lit: Lit,
        surroundings: Rgb,
        probe: &mut impl Probe<D>,
    ) -> Result<Terms, Stop> {
        let line = if self.scene.code.light().is_some() { &CODED_TERMS } else { &TERMS };
        let terms = Terms {
            emitted: self.surface.material.emit,
            ambient: base.ambient,
            diffuse: lit.diffuse * tint(self.scene, base.color),
            specular: lit.specular * base.gloss,
            surroundings,
        };
        probe.tell(line, self.place, Lighting(self.surface.polygon, Found::Terms(lit, terms)))?;
        Ok(terms)
    }

    /// kr·Ir + kt·It for a rasteriser, whose mirrored and straight rays miss everything.
    #[inline]
    pub fn surroundings(self) -> Rgb {
        let (scene, surface, material) = (self.scene, self.surface, self.surface.material);
        if material.kr == Rgb::ZERO && material.kt == Rgb::ZERO {
            return Rgb::ZERO;
        }
        material.kr * background(scene, surface.mirrored(scene)) + material.kt * background(scene, -surface.view)
    }
}

/// What diffuse light is multiplied by on a surface of this colour. A student's function has applied that itself.
#[inline]
pub fn tint(scene: &Scene, color: Rgb) -> Rgb {
    if scene.code.light().is_some() { Rgb::ONE } else { color }
}

/// Whether a light behind a surface makes a highlight on it.
#[inline]
pub fn shines_from_behind(scene: &Scene) -> bool {
    scene.makes(Mistake::SpecularBehind) || scene.conventions.highlights != Highlights::Facing
}

/// The share of a light's highlight that is left where a shadow ray has `passed` so much.
#[inline]
pub fn highlight_passed(scene: &Scene, passed: Rgb) -> Rgb {
    if scene.conventions.highlights == Highlights::All { Rgb::ONE } else { passed }
}

/// L and Il.
#[inline(always)]
pub fn incident(scene: &Scene, surface: &Surface, light: &Light) -> Beam {
    let from = if scene.options.light_at_infinity { scene.geometry.bounds.center() } else { surface.point };
    let (l, distance) = light.seen_from(from);
    let toward_light = if scene.makes(Mistake::LightReversed) { -l.as_vec3() } else { l.as_vec3() };
    let mut intensity = light.color;
    if light.falloff > 0.0 && distance.is_finite() {
        intensity /= 1.0 + light.falloff * (distance * distance) as f32;
    }
    if let Some(throw) = Throw::of(light) {
        intensity *= throw.passed(scene, surface);
    }
    Beam { toward_light, distance, intensity, ..Beam::default() }
}

/// The light of `light` on `surface`, with nothing in the way.
#[inline]
pub fn beam(scene: &Scene, surface: &Surface, light: &Light) -> Beam {
    unstopped(Phong::at(scene, surface).light::<Lighting>(0, light, &mut Silent))
}

impl Lit {
    /// The sum over all the lights, with no shadows.
    #[inline]
    pub fn at(scene: &Scene, surface: &Surface) -> Self {
        unstopped(Phong::at(scene, surface).unshadowed::<Lighting>(&mut Silent))
    }

    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self { diffuse: self.diffuse.lerp(other.diffuse, t), specular: self.specular.lerp(other.specular, t) }
    }

    /// The weighted sum of the light at a triangle's corners.
    pub fn weighted([a, b, c]: [Self; 3], weights: Vec3) -> Self {
        Self {
            diffuse: a.diffuse * weights.x + b.diffuse * weights.y + c.diffuse * weights.z,
            specular: a.specular * weights.x + b.specular * weights.y + c.specular * weights.z,
        }
    }
}

impl Terms {
    /// What the lights alone give.
    #[inline]
    pub fn local(scene: &Scene, surface: &Surface, lit: Lit) -> Self {
        let phong = Phong::at(scene, surface);
        let base = unstopped(phong.base::<Lighting>(&mut Silent));
        unstopped(phong.add_up::<Lighting>(base, lit, Rgb::ZERO, &mut Silent))
    }

    #[inline]
    pub fn sum(&self) -> Rgb {
        self.emitted + self.ambient + self.diffuse + self.specular + self.surroundings
    }
}
