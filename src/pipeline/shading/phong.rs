//! The Phong lighting model, a term at a time.
//!
//! I = emit + ka·C·Ia + Σ Il·(kd·C·(N·L) + ks·G·max(R·V, 0)ⁿ) + kr·Ir + kt·It

use super::{
    Surface, background, normal_map,
    normal_map::MappedNormal,
    projector::SlideProjection,
    shadow_map,
    shadow_map::ShadowLookup,
    student_light,
    student_light::{CallProgress, LightCall},
};
use crate::{
    base::{Highlights, Mistake, Rgb},
    scene::{
        Light, PolygonIx, Scene, Technique,
        render_options::{Shadows, Specular},
    },
    step::{Break, Line, Place, Probe, Silent, SourceFile, this_source, uninterrupted},
};
use glam::{DVec3, Vec3};

pub const SOURCE: SourceFile = this_source!("phong.rs");

const HEADING: Line = Line::inner("phong-heading", 0);
pub const COLOR: Line = Line::inner("phong-color", 1);
pub const AMBIENT: Line = Line::inner("phong-ambient", 1);
pub const NORMAL: Line = Line::inner("phong-normal", 1);
pub const INCIDENT: Line = Line::inner("phong-toward", 1).calling(&SOURCE, "incident");
pub const N_DOT_L: Line = Line::inner("phong-facing", 2);
pub const DIFFUSE: Line = Line::inner("phong-diffuse", 2);
pub const REFLECT: Line = Line::inner("phong-mirror", 2);
pub const HALFWAY: Line = Line::inner("phong-halfway", 2);
pub const R_DOT_V: Line = Line::inner("phong-r-dot-v", 2);
pub const N_DOT_H: Line = Line::inner("phong-n-dot-h", 2);
pub const SPECULAR: Line = Line::inner("phong-specular", 2);
pub const TERMS: Line = Line::inner("phong-terms", 1);
const RETURNED: Line = Line::inner("phong-returned", 2);
const STUDENT_TERMS: Line = Line::inner("phong-added", 1);

pub fn lines(scene: &Scene) -> Vec<&'static Line> {
    let (lighting, sum): (&[&Line], _) = match scene.options.specular {
        _ if scene.code.light().is_some() => {
            (&[&student_light::CALL, &student_light::STATEMENT, &student_light::FAULT, &RETURNED], &STUDENT_TERMS)
        }
        Specular::Reflect => (&[&N_DOT_L, &DIFFUSE, &REFLECT, &R_DOT_V, &SPECULAR], &TERMS),
        Specular::Halfway => (&[&N_DOT_L, &DIFFUSE, &HALFWAY, &N_DOT_H, &SPECULAR], &TERMS),
    };
    let is_tilted = normal_map::is_used(scene) && scene.uses(Technique::Rasterising);
    let tilt: &[&Line] = if is_tilted { &[&normal_map::READ, &normal_map::TRANSFORM] } else { &[] };
    let shadow: &[&Line] =
        if scene.options.shadows == Shadows::Map { &[&shadow_map::LOCATE, &shadow_map::COMPARE] } else { &[] };
    [&[&HEADING, &COLOR, &AMBIENT], tilt, &[&NORMAL, &INCIDENT], lighting, shadow, &[sum]].concat()
}

/// The line at which stepping into a point's lighting stops, which is `usual` unless a student has written it.
pub fn step_into_line(scene: &Scene, usual: &'static Line) -> &'static Line {
    if scene.code.light().is_some() { &student_light::CALL } else { usual }
}

/// The values of one step of lighting a polygon's point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightingStep(pub PolygonIx, pub LightingValue);

/// What a step has found, with the rest of its kind so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightingValue {
    Base(BaseTerms),
    Point {
        point: DVec3,
        normal: Vec3,
        view: Vec3,
    },
    /// With the number of its light.
    Light(u32, LightTerms),
    Shadow(u32, ShadowLookup),
    NormalMap(MappedNormal),
    Call(LightCall),
    Code(CallProgress),
    Terms(LightSum, PhongTerms),
}

/// What needs no lamp.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BaseTerms {
    /// C.
    pub color: Rgb,
    /// G, times C where highlights are tinted.
    pub gloss: Rgb,
    pub ambient: Rgb,
}

/// What one light does at one point, before the surface's colour C and gloss G are applied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LightTerms {
    /// L.
    pub toward_light: Vec3,
    /// How far along L the light is.
    pub distance: f64,
    /// Il, as it arrives.
    pub intensity: Rgb,
    pub n_dot_l: f32,
    /// R, or H when the highlight is N·H.
    pub r_or_h: Vec3,
    /// R·V or N·H, and no less than 0.
    pub cosine: f32,
    /// Il·kd·(N·L), or Il·kdt·(−N·L) from behind; or all that a student's function returns.
    pub diffuse: Rgb,
    /// Il·ks·cosineⁿ.
    pub specular: Rgb,
}

/// The light that a point gathers, before C and G. Gouraud shading interpolates this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LightSum {
    pub diffuse: Rgb,
    pub specular: Rgb,
}

/// The terms whose sum is a point's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PhongTerms {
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
    pub fn base<D: From<LightingStep>>(self, probe: &mut impl Probe<D>) -> Result<BaseTerms, Break> {
        let Self { scene, surface, place } = self;
        let found = |base| LightingStep(surface.polygon, LightingValue::Base(base));
        let mut base = BaseTerms { color: surface.color(scene), gloss: surface.gloss(scene), ambient: Rgb::ZERO };
        if scene.conventions.tinted {
            base.gloss *= base.color;
        }
        probe.report(&COLOR, place, found(base))?;
        base.ambient = surface.material.ka * base.color * scene.options.ambient.rgb();
        probe.report(&AMBIENT, place, found(base))?;
        Ok(base)
    }

    /// The sum over all the lights. `passed` gives the share of each that is not shadowed.
    #[inline]
    pub fn lights<D: From<LightingStep>, P: Probe<D>>(
        self,
        probe: &mut P,
        mut passed: impl FnMut(u32, &LightTerms, &mut P) -> Result<Rgb, Break>,
    ) -> Result<LightSum, Break> {
        let Surface { polygon, point, normal, view, .. } = *self.surface;
        probe.report(&NORMAL, self.place, LightingStep(polygon, LightingValue::Point { point, normal, view }))?;
        let mut lit = LightSum::default();
        for (number, light) in (0..).zip(&self.scene.lights) {
            let beam = self.light(number, light, probe)?;
            let passed = passed(number, &beam, probe)?;
            lit.diffuse += beam.diffuse * passed;
            lit.specular += beam.specular * highlight_visibility(self.scene, passed);
        }
        Ok(lit)
    }

    /// The same with no shadows.
    #[inline]
    pub fn unshadowed<D: From<LightingStep>>(self, probe: &mut impl Probe<D>) -> Result<LightSum, Break> {
        self.lights(probe, |_, _, _| Ok(Rgb::ONE))
    }

    #[inline]
    fn light<D: From<LightingStep>>(
        self,
        number: u32,
        light: &Light,
        probe: &mut impl Probe<D>,
    ) -> Result<LightTerms, Break> {
        let Self { scene, surface, place } = self;
        let (material, n, v) = (surface.material, surface.normal, surface.view);
        let found = |beam| LightingStep(surface.polygon, LightingValue::Light(number, beam));

        let mut beam = incident(scene, surface, light);
        probe.report(&INCIDENT, place, found(beam))?;
        let (l, il) = (beam.toward_light, beam.intensity);
        if let Some(routine) = scene.code.light() {
            beam.n_dot_l = n.dot(l);
            beam.diffuse = LightCall::new(scene, surface, &beam).run(routine, surface, place, probe)?;
            probe.report(&RETURNED, place, found(beam))?;
            return Ok(beam);
        }
        beam.n_dot_l = n.dot(l);
        probe.report(&N_DOT_L, place, found(beam))?;
        let is_in_front = beam.n_dot_l > 0.0;
        beam.diffuse = il * if is_in_front { material.kd * beam.n_dot_l } else { material.kdt * -beam.n_dot_l };
        probe.report(&DIFFUSE, place, found(beam))?;
        if scene.options.specular == Specular::Reflect {
            beam.r_or_h = 2.0 * beam.n_dot_l * n - l;
            probe.report(&REFLECT, place, found(beam))?;
            beam.cosine = beam.r_or_h.dot(v).max(0.0);
            probe.report(&R_DOT_V, place, found(beam))?;
        } else {
            beam.r_or_h = (l + v).normalize_or_zero();
            probe.report(&HALFWAY, place, found(beam))?;
            beam.cosine = beam.r_or_h.dot(n).max(0.0);
            probe.report(&N_DOT_H, place, found(beam))?;
        }
        let shines = (is_in_front || has_backlit_highlights(scene)) && material.ks != Rgb::ZERO;
        beam.specular = if shines { il * material.ks * beam.cosine.powf(material.n) } else { Rgb::ZERO };
        probe.report(&SPECULAR, place, found(beam))?;
        Ok(beam)
    }

    #[inline]
    pub fn sum_terms<D: From<LightingStep>>(
        self,
        base: BaseTerms,
        lit: LightSum,
        surroundings: Rgb,
        probe: &mut impl Probe<D>,
    ) -> Result<PhongTerms, Break> {
        let line = if self.scene.code.light().is_some() { &STUDENT_TERMS } else { &TERMS };
        let terms = PhongTerms {
            emitted: self.surface.material.emit,
            ambient: base.ambient,
            diffuse: lit.diffuse * diffuse_color(self.scene, base.color),
            specular: lit.specular * base.gloss,
            surroundings,
        };
        probe.report(line, self.place, LightingStep(self.surface.polygon, LightingValue::Terms(lit, terms)))?;
        Ok(terms)
    }

    /// kr·Ir + kt·It for a rasteriser, whose mirrored and straight rays miss everything.
    #[inline]
    pub fn surroundings(self) -> Rgb {
        let (scene, surface, material) = (self.scene, self.surface, self.surface.material);
        if material.kr == Rgb::ZERO && material.kt == Rgb::ZERO {
            return Rgb::ZERO;
        }
        material.kr * background(scene, surface.reflection_direction(scene))
            + material.kt * background(scene, -surface.view)
    }
}

/// What diffuse light is multiplied by on a surface of this colour. A student's function has applied that itself.
#[inline]
pub fn diffuse_color(scene: &Scene, color: Rgb) -> Rgb {
    if scene.code.light().is_some() { Rgb::ONE } else { color }
}

/// Whether a light behind a surface makes a highlight on it.
#[inline]
pub fn has_backlit_highlights(scene: &Scene) -> bool {
    scene.has_mistake(Mistake::SpecularBehind) || scene.conventions.highlights != Highlights::Facing
}

/// The share of a light's highlight that is left where a shadow ray has `passed` so much.
#[inline]
pub fn highlight_visibility(scene: &Scene, passed: Rgb) -> Rgb {
    if scene.conventions.highlights == Highlights::All { Rgb::ONE } else { passed }
}

/// L and Il.
#[inline(always)]
pub fn incident(scene: &Scene, surface: &Surface, light: &Light) -> LightTerms {
    let from = if scene.options.light_at_infinity { scene.geometry.bounds.center() } else { surface.point };
    let (l, distance) = light.direction_and_distance(from);
    let toward_light = if scene.has_mistake(Mistake::LightReversed) { -l.as_vec3() } else { l.as_vec3() };
    let mut intensity = light.color;
    if light.falloff > 0.0 && distance.is_finite() {
        intensity /= 1.0 + light.falloff * (distance * distance) as f32;
    }
    if let Some(throw) = SlideProjection::of(light) {
        intensity *= throw.transmittance(scene, surface);
    }
    LightTerms { toward_light, distance, intensity, ..LightTerms::default() }
}

/// The light of `light` on `surface`, with nothing in the way.
#[inline]
pub fn light_terms(scene: &Scene, surface: &Surface, light: &Light) -> LightTerms {
    uninterrupted(Phong::at(scene, surface).light::<LightingStep>(0, light, &mut Silent))
}

impl LightSum {
    /// The sum over all the lights, with no shadows.
    #[inline]
    pub fn at(scene: &Scene, surface: &Surface) -> Self {
        uninterrupted(Phong::at(scene, surface).unshadowed::<LightingStep>(&mut Silent))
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

impl PhongTerms {
    /// What the lights alone give.
    #[inline]
    pub fn local(scene: &Scene, surface: &Surface, lit: LightSum) -> Self {
        let phong = Phong::at(scene, surface);
        let base = uninterrupted(phong.base::<LightingStep>(&mut Silent));
        uninterrupted(phong.sum_terms::<LightingStep>(base, lit, Rgb::ZERO, &mut Silent))
    }

    #[inline]
    pub fn sum(&self) -> Rgb {
        self.emitted + self.ambient + self.diffuse + self.specular + self.surroundings
    }
}
