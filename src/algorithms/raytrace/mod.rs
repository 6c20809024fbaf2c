//! Whitted's recursive ray tracer. Each pixel sends a ray from the eye, and each hit sends a reflected and a
//! transmitted ray. The light along a ray is
//!
//! I = Ilocal + kr·Ir + kt·It

pub mod explain;
pub mod panels;
mod pixel_loop;
mod ray_numbering;
mod ray_rules;
pub mod ray_tree;
mod step_values;
#[cfg(test)]
pub mod tests;

pub use crate::pipeline::shading::optics;
pub use ray_numbering::{RayIx, RayKind, TraceCall};
pub use ray_rules::{LightSide, RayTracer};
pub use step_values::{Detail, ShadowResult, Termination, TestCounts, WhittedTerms};

use crate::{
    base::{Mistake, PastDepth, Pixel, Rgb},
    pipeline::{
        bvh::{self, Hit},
        shading::{self, Phong, Surface, phong},
    },
    scene::{Light, Ray},
    step::{Break, Level, Line, Place, Probe, Silent, SourceFile, this_source, uninterrupted},
};

const SOURCE: SourceFile = this_source!("mod.rs");

const BUILD: Line = Line::landmark("ray-build").calling(&bvh::build::SOURCE, "hierarchy");
const ROW: Line = Line::new("ray-row", 0, &[Level::Row]);
const EYE: Line = Line::new("ray-eye", 1, &[]);
const WRITE: Line = Line::new("ray-write", 2, &[Level::Pixel, Level::Ray]);
const TRACE: Line = Line::new("ray-trace", 0, &[]);
const LIMIT: Line = Line::new("ray-limit", 1, &[Level::Ray]);
const LIMIT_COLOR: Line = Line::new("ray-limit-color", 1, &[Level::Ray]);
const MISS: Line = Line::new("ray-miss", 1, &[Level::Ray]);
const HIT: Line = Line::new("ray-hit", 1, &[Level::Ray]).calling(&SOURCE, "nearest_hit");
const SHADOW: Line = Line::new("ray-shadow", 1, &[]).calling(&SOURCE, "shadow");
const LOCAL: Line = Line::new("ray-local", 1, &[]).calling(&phong::SOURCE, "light");
const TOTAL_REFLECTION: Line = Line::new("ray-total", 1, &[]).calling(&optics::SOURCE, "refract");
const REFLECT: Line = Line::new("ray-reflect", 1, &[]).calling(&optics::SOURCE, "reflect");
const TRANSMIT: Line = Line::new("ray-transmit", 1, &[]).calling(&optics::SOURCE, "refract");
const RETURN: Line = Line::new("ray-return", 1, &[Level::Ray]);
const DONE: Line = Line::landmark("ray-done");

/// A probe for the recursion. A large ray tree takes several units, and each unit descends again to the call at which
/// the last one paused. On the way it asks the probe for the results of the calls that have finished.
pub trait RayProbe: Probe<Detail> {
    /// The colour that a ray returned, if it was finished in an earlier unit.
    #[inline]
    fn finished_color(&self, _ray: RayIx) -> Option<Rgb> {
        None
    }
}

impl RayProbe for Silent {}

impl RayTracer {
    /// The colour of a pixel, which is the mean over its eye rays.
    pub fn trace_pixel(&self, pixel: Pixel, probe: &mut impl RayProbe) -> Result<Rgb, Break> {
        let mut sum = Rgb::ZERO;
        for sample in 0..self.samples() {
            sum += self.trace_sample(pixel, sample, probe)?;
        }
        Ok(sum / self.samples() as f32)
    }

    fn trace_sample(&self, pixel: Pixel, sample: u32, probe: &mut impl RayProbe) -> Result<Rgb, Break> {
        let call = TraceCall::new(pixel, RayIx::eye(sample), self.eye_ray(pixel, sample));
        probe.report(&EYE, call.place(), Detail::None)?;
        self.trace(&call, probe)
    }

    /// The light that comes back along a ray which starts on a surface. No steps are reported.
    pub fn trace_from_surface(&self, ray: Ray) -> Rgb {
        let call = TraceCall::new(Pixel::default(), RayIx::eye(0).child(RayKind::Transmitted), ray);
        uninterrupted(self.trace(&call, &mut Silent))
    }

    /// The pseudocode for a call that is past a limit, which depends on the convention for what such a call returns.
    fn limit_line(&self) -> &'static Line {
        if self.scene.conventions.past_depth == PastDepth::Black { &LIMIT } else { &LIMIT_COLOR }
    }

    /// The light that comes back along a ray.
    fn trace(&self, call: &TraceCall, probe: &mut impl RayProbe) -> Result<Rgb, Break> {
        probe.report(&TRACE, call.place(), Detail::Call { ray: call.ray, weight: call.weight })?;
        if let Some(color) = probe.finished_color(call.index) {
            return Ok(color);
        }
        let ray = &call.ray;
        let place = call.place();
        if let Some(ending) = self.exceeded_limit(call) {
            let color = self.color_at_limit(call, ending);
            probe.report(self.limit_line(), place, Detail::Limit { ending, weight: call.weight, color })?;
            return Ok(color);
        }
        let mut cost = TestCounts::default();
        if let Some((hit, surface, leaving)) = self.nearest_hit(call, &mut cost) {
            probe.report(&HIT, place, Detail::Hit { hit, leaving, cost })?;
            let local = self.local(&surface, place, probe)?;
            let secondary = optics::SecondaryRays::at(&self.scene, &surface, ray.direction, leaving);
            if secondary.is_total_reflection {
                probe.report(&TOTAL_REFLECTION, place, Detail::Secondary(secondary))?;
            }
            let call = TraceCall { origin_color: self.color_without_reflection(surface.material, local), ..*call };
            let mut terms = WhittedTerms { local, kr: secondary.kr, kt: secondary.kt, ..WhittedTerms::default() };
            if terms.kr != Rgb::ZERO {
                probe.report(&REFLECT, place, Detail::Secondary(secondary))?;
                terms.reflected =
                    self.trace(&call.child(RayKind::Reflected, surface.point, secondary.reflected, terms.kr), probe)?;
            }
            if terms.kt != Rgb::ZERO {
                probe.report(&TRANSMIT, place, Detail::Secondary(secondary))?;
                terms.transmitted =
                    self.trace(&call.child(RayKind::Transmitted, surface.point, secondary.refracted, terms.kt), probe)?;
            }
            let color = terms.sum();
            probe.report(&RETURN, place, Detail::Return(terms))?;
            Ok(color)
        } else {
            let color = shading::background(&self.scene, ray.direction.as_vec3());
            probe.report(&MISS, place, Detail::Miss { color, cost })?;
            Ok(color)
        }
    }

    /// The nearest hit of a call's ray, the surface there, and whether the ray is leaving the object.
    #[inline(always)]
    fn nearest_hit(&self, call: &TraceCall, cost: &mut TestCounts) -> Option<(Hit, Surface<'_>, bool)> {
        let hit = self.caster.intersect(&call.ray, self.range(call.index, &call.ray), |event| cost.count(event))?;
        let (surface, leaving) = self.surface(&call.ray, hit);
        Some((hit, surface, leaving))
    }

    /// The Phong model, with each light dimmed by whatever lies on the way to it.
    pub fn local(&self, surface: &Surface, place: Place, probe: &mut impl Probe<Detail>) -> Result<Rgb, Break> {
        let phong = Phong { scene: &self.scene, surface, place };
        let base = phong.base(probe)?;
        let lit = phong.lights(probe, |number, light_terms, probe| {
            let side = if light_terms.n_dot_l > 0.0 { LightSide::Front } else { LightSide::Back };
            if !self.has_shadows() || !self.needs_shadow_ray(surface.material, side) {
                return Ok(Rgb::ONE);
            }
            let shadow = self.shadow(surface, &self.scene.lights[number as usize]);
            probe.report(&SHADOW, place, Detail::Shadow(number, shadow))?;
            Ok(shadow.transmittance)
        })?;
        let local = phong.sum_terms(base, lit, Rgb::ZERO, probe)?.sum();
        probe.report(&LOCAL, place, Detail::Local(local))?;
        Ok(local)
    }

    /// Casts a shadow ray. It goes straight to the light, and is multiplied by kt at each surface that it crosses.
    pub fn shadow(&self, surface: &Surface, light: &Light) -> ShadowResult {
        let (direction, distance) = light.direction_and_distance(surface.point);
        let t_max =
            if self.scene.has_mistake(Mistake::ShadowPastLight) { f64::INFINITY } else { distance - self.ray_offset };
        let ray = Ray { origin: surface.point, direction };
        let mut t_min = self.ray_offset;
        let mut shadow =
            ShadowResult { transmittance: Rgb::ONE, surfaces_crossed: 0, last_hit: None, cost: TestCounts::default() };
        while shadow.transmittance != Rgb::ZERO
            && let Some(hit) = self.caster.intersect(&ray, t_min..t_max, |event| shadow.cost.count(event))
        {
            shadow.transmittance *=
                if self.scene.conventions.solid_shadows { Rgb::ZERO } else { self.scene.material(hit.polygon).kt };
            shadow.surfaces_crossed += 1;
            shadow.last_hit = Some(hit);
            t_min = hit.distance + self.ray_offset;
        }
        shadow
    }
}
