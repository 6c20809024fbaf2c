//! The Phong lighting model, which reports each of its terms as a step.
//!
//! I = emit + ka·C·Ia + Σ Il·(kd·C·(N·L) + ks·G·max(R·V, 0)ⁿ) + kr·Ir + kt·It

use super::{
    Surface, background,
    normal_map::{self, MappedNormal},
    projector::SlideProjection,
    shadow_map::{self, ShadowLookup},
    student_light::{self, CallProgress, LightCall},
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
pub const COLOR: Line = Line::inner("phong-color", 1).calling(&SOURCE, "color_and_gloss");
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

/// Returns the pseudocode of the lighting model, as the scene's options configure it.
pub fn lines(scene: &Scene) -> Vec<&'static Line> {
    let (lighting, sum): (&[&Line], _) = match scene.options.specular {
        _ if scene.code.light().is_some() => {
            (&[&student_light::CALL, &student_light::STATEMENT, &student_light::FAULT, &RETURNED], &STUDENT_TERMS)
        }
        Specular::Reflect => (&[&N_DOT_L, &DIFFUSE, &REFLECT, &R_DOT_V, &SPECULAR], &TERMS),
        Specular::Halfway => (&[&N_DOT_L, &DIFFUSE, &HALFWAY, &N_DOT_H, &SPECULAR], &TERMS),
    };
    let has_normal_map = normal_map::is_used(scene) && scene.uses(Technique::Rasterising);
    let normal_mapping: &[&Line] = if has_normal_map { &[&normal_map::READ, &normal_map::TRANSFORM] } else { &[] };
    let shadow: &[&Line] =
        if scene.options.shadows == Shadows::Map { &[&shadow_map::LOCATE, &shadow_map::COMPARE] } else { &[] };
    [&[&HEADING, &COLOR, &AMBIENT], normal_mapping, &[&NORMAL, &INCIDENT], lighting, shadow, &[sum]].concat()
}

/// Returns the line on which stepping into a point's lighting stops. It is `usual` unless a student wrote the lighting.
pub fn step_into_line(scene: &Scene, usual: &'static Line) -> &'static Line {
    if scene.code.light().is_some() { &student_light::CALL } else { usual }
}

/// What one step of lighting reports: the polygon, and the values that were computed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightingStep(pub PolygonIx, pub LightingValue);

/// The values that a step has computed, together with the earlier values of the same group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightingValue {
    Base(BaseTerms),
    Point {
        point: DVec3,
        normal: Vec3,
        view: Vec3,
    },
    /// The number of a light, and its terms.
    Light(u32, LightTerms),
    Shadow(u32, ShadowLookup),
    NormalMap(MappedNormal),
    Call(LightCall),
    Code(CallProgress),
    Terms(LightSum, PhongTerms),
}

/// The terms that do not depend on any light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BaseTerms {
    /// The surface's colour C.
    pub color: Rgb,
    /// The gloss G, multiplied by C if highlights are tinted.
    pub gloss: Rgb,
    pub ambient: Rgb,
}

/// The contribution of one light at one point, before the surface's colour C and gloss G are applied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LightTerms {
    /// The unit vector L.
    pub toward_light: Vec3,
    /// The distance to the light along L.
    pub distance: f64,
    /// The intensity Il that arrives at the point.
    pub intensity: Rgb,
    pub n_dot_l: f32,
    /// The reflection vector R, or the halfway vector H if the highlight uses N·H.
    pub r_or_h: Vec3,
    /// R·V or N·H, clamped to be at least 0.
    pub cosine: f32,
    /// Il·kd·(N·L), or Il·kdt·(−N·L) for a light behind the surface. A student's function returns its whole result here.
    pub diffuse: Rgb,
    /// Il·ks·cosineⁿ.
    pub specular: Rgb,
}

/// The sum over all lights at a point, before C and G are applied. Gouraud shading interpolates this.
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

/// The lighting model at one point. All its steps are reported at `place`.
#[derive(Clone, Copy)]
pub struct Phong<'a> {
    pub scene: &'a Scene,
    pub surface: &'a Surface<'a>,
    pub place: Place,
}

impl<'a> Phong<'a> {
    /// Sets up the model for a caller that does not need to know where its steps are.
    #[inline]
    pub fn at(scene: &'a Scene, surface: &'a Surface<'a>) -> Self {
        Self { scene, surface, place: Place::NOWHERE }
    }

    /// Computes C, G and the ambient term.
    #[inline]
    pub fn base<D: From<LightingStep>>(self, probe: &mut impl Probe<D>) -> Result<BaseTerms, Break> {
        let Self { scene, surface, place } = self;
        let step = |base| LightingStep(surface.polygon, LightingValue::Base(base));
        let mut base = color_and_gloss(scene, surface);
        probe.report(&COLOR, place, step(base))?;
        base.ambient = surface.material.ka * base.color * scene.options.ambient.rgb();
        probe.report(&AMBIENT, place, step(base))?;
        Ok(base)
    }

    /// Sums over all the lights. `visibility` returns the fraction of each light that is not in shadow.
    #[inline]
    pub fn lights<D: From<LightingStep>, P: Probe<D>>(
        self,
        probe: &mut P,
        mut visibility: impl FnMut(u32, &LightTerms, &mut P) -> Result<Rgb, Break>,
    ) -> Result<LightSum, Break> {
        let Surface { polygon, point, normal, view, .. } = *self.surface;
        probe.report(&NORMAL, self.place, LightingStep(polygon, LightingValue::Point { point, normal, view }))?;
        let mut sum = LightSum::default();
        for (number, light) in (0..).zip(&self.scene.lights) {
            let terms = self.light(number, light, normal, view, probe)?;
            let visible = visibility(number, &terms, probe)?;
            sum.diffuse += terms.diffuse * visible;
            sum.specular += terms.specular * highlight_visibility(self.scene, visible);
        }
        Ok(sum)
    }

    /// Sums over all the lights, ignoring shadows.
    #[inline]
    pub fn unshadowed<D: From<LightingStep>>(self, probe: &mut impl Probe<D>) -> Result<LightSum, Break> {
        self.lights(probe, |_, _, _| Ok(Rgb::ONE))
    }

    /// Computes the terms of one light, given the normal `n` and the view direction `v`.
    #[inline]
    fn light<D: From<LightingStep>>(
        self,
        number: u32,
        light: &Light,
        n: Vec3,
        v: Vec3,
        probe: &mut impl Probe<D>,
    ) -> Result<LightTerms, Break> {
        let Self { scene, surface, place } = self;
        let material = surface.material;
        let step = |terms| LightingStep(surface.polygon, LightingValue::Light(number, terms));

        let mut terms = incident(scene, surface, light);
        probe.report(&INCIDENT, place, step(terms))?;
        let l = terms.toward_light;
        let il = terms.intensity;
        if let Some(routine) = scene.code.light() {
            terms.n_dot_l = n.dot(l);
            terms.diffuse = LightCall::new(scene, surface, &terms).run(routine, surface, place, probe)?;
            probe.report(&RETURNED, place, step(terms))?;
            return Ok(terms);
        }
        terms.n_dot_l = n.dot(l);
        probe.report(&N_DOT_L, place, step(terms))?;
        let is_in_front = terms.n_dot_l > 0.0;
        terms.diffuse = il * if is_in_front { material.kd * terms.n_dot_l } else { material.kdt * -terms.n_dot_l };
        probe.report(&DIFFUSE, place, step(terms))?;
        if scene.options.specular == Specular::Reflect {
            terms.r_or_h = 2.0 * terms.n_dot_l * n - l;
            probe.report(&REFLECT, place, step(terms))?;
            terms.cosine = terms.r_or_h.dot(v).max(0.0);
            probe.report(&R_DOT_V, place, step(terms))?;
        } else {
            terms.r_or_h = (l + v).normalize_or_zero();
            probe.report(&HALFWAY, place, step(terms))?;
            terms.cosine = terms.r_or_h.dot(n).max(0.0);
            probe.report(&N_DOT_H, place, step(terms))?;
        }
        let has_highlight = (is_in_front || has_backlit_highlights(scene)) && material.ks != Rgb::ZERO;
        terms.specular = if has_highlight { il * material.ks * terms.cosine.powf(material.n) } else { Rgb::ZERO };
        probe.report(&SPECULAR, place, step(terms))?;
        Ok(terms)
    }

    /// Multiplies the summed light by C and G, which gives the terms of the final colour.
    #[inline]
    pub fn sum_terms<D: From<LightingStep>>(
        self,
        base: BaseTerms,
        sum: LightSum,
        surroundings: Rgb,
        probe: &mut impl Probe<D>,
    ) -> Result<PhongTerms, Break> {
        let line = if self.scene.code.light().is_some() { &STUDENT_TERMS } else { &TERMS };
        let terms = PhongTerms {
            emitted: self.surface.material.emit,
            ambient: base.ambient,
            diffuse: sum.diffuse * diffuse_color(self.scene, base.color),
            specular: sum.specular * base.gloss,
            surroundings,
        };
        probe.report(line, self.place, LightingStep(self.surface.polygon, LightingValue::Terms(sum, terms)))?;
        Ok(terms)
    }

    /// Returns kr·Ir + kt·It for a rasteriser, whose reflected and transmitted rays see only the background.
    #[inline]
    pub fn surroundings(self) -> Rgb {
        let scene = self.scene;
        let surface = self.surface;
        let material = self.surface.material;
        if material.kr == Rgb::ZERO && material.kt == Rgb::ZERO {
            return Rgb::ZERO;
        }
        material.kr * background(scene, surface.reflection_direction(scene))
            + material.kt * background(scene, -surface.view)
    }
}

/// Returns C and G at a point. The ambient term is left at 0.
#[inline(always)]
fn color_and_gloss(scene: &Scene, surface: &Surface) -> BaseTerms {
    let color = surface.color(scene);
    let mut gloss = surface.gloss(scene);
    if scene.conventions.tinted {
        gloss *= color;
    }
    BaseTerms { color, gloss, ambient: Rgb::ZERO }
}

/// Returns the factor for diffuse light. It is the surface's colour, unless a student's function has applied that.
#[inline]
pub fn diffuse_color(scene: &Scene, color: Rgb) -> Rgb {
    if scene.code.light().is_some() { Rgb::ONE } else { color }
}

/// Returns whether a light behind a surface makes a highlight on it.
#[inline]
pub fn has_backlit_highlights(scene: &Scene) -> bool {
    scene.has_mistake(Mistake::SpecularBehind) || scene.conventions.highlights != Highlights::Facing
}

/// Returns the fraction of a light's highlight that remains, given the fraction of the light that is not in shadow.
#[inline]
pub fn highlight_visibility(scene: &Scene, visibility: Rgb) -> Rgb {
    if scene.conventions.highlights == Highlights::All { Rgb::ONE } else { visibility }
}

/// Computes the direction L toward a light, and the intensity Il that arrives from it.
#[inline(always)]
pub fn incident(scene: &Scene, surface: &Surface, light: &Light) -> LightTerms {
    let from = if scene.options.light_at_infinity { scene.geometry.bounds.center() } else { surface.point };
    let (l, distance) = light.direction_and_distance(from);
    let toward_light = if scene.has_mistake(Mistake::LightReversed) { -l.as_vec3() } else { l.as_vec3() };
    let mut intensity = light.color;
    if light.falloff > 0.0 && distance.is_finite() {
        intensity /= 1.0 + light.falloff * (distance * distance) as f32;
    }
    if let Some(projection) = SlideProjection::of(light) {
        intensity *= projection.transmittance(scene, surface);
    }
    LightTerms { toward_light, distance, intensity, ..LightTerms::default() }
}

/// Returns the terms of one light at a point, ignoring shadows.
#[inline]
pub fn light_terms(scene: &Scene, surface: &Surface, light: &Light) -> LightTerms {
    let phong = Phong::at(scene, surface);
    uninterrupted(phong.light::<LightingStep>(0, light, surface.normal, surface.view, &mut Silent))
}

impl LightSum {
    /// Sums over all the lights, ignoring shadows.
    #[inline]
    pub fn at(scene: &Scene, surface: &Surface) -> Self {
        uninterrupted(Phong::at(scene, surface).unshadowed::<LightingStep>(&mut Silent))
    }

    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self { diffuse: self.diffuse.lerp(other.diffuse, t), specular: self.specular.lerp(other.specular, t) }
    }

    /// Interpolates the light at a triangle's vertices with barycentric weights.
    pub fn weighted([a, b, c]: [Self; 3], weights: Vec3) -> Self {
        Self {
            diffuse: a.diffuse * weights.x + b.diffuse * weights.y + c.diffuse * weights.z,
            specular: a.specular * weights.x + b.specular * weights.y + c.specular * weights.z,
        }
    }
}

impl PhongTerms {
    /// Returns the terms of local illumination, without reflection or transmission.
    #[inline]
    pub fn local(scene: &Scene, surface: &Surface, sum: LightSum) -> Self {
        let phong = Phong::at(scene, surface);
        let base = uninterrupted(phong.base::<LightingStep>(&mut Silent));
        uninterrupted(phong.sum_terms::<LightingStep>(base, sum, Rgb::ZERO, &mut Silent))
    }

    #[inline]
    pub fn sum(&self) -> Rgb {
        self.emitted + self.ambient + self.diffuse + self.specular + self.surroundings
    }
}
