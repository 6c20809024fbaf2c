//! Whitted's ray tracer: for each pixel a ray from the eye, and at each hit a reflected and a transmitted one.
//!
//! I = local + kr·Ir + kt·It

pub mod explain;
pub mod panels;
mod pixel_loop;
mod ray_index;
pub mod ray_tree;
mod step_values;
#[cfg(test)]
pub mod tests;
mod tracer;

pub use crate::pipeline::shading::optics;
pub use ray_index::{RayIx, RayKind, TraceCall};
pub use step_values::{Detail, ShadowResult, Termination, TestCounts, WhittedTerms};
pub use tracer::RayTracer;

use crate::{
    base::{Mistake, PastDepth, Pixel, Rgb},
    pipeline::{
        shading,
        shading::{Phong, Surface, phong},
    },
    scene::{Light, Ray},
    step::{Break, Level, Line, Place, Probe, Silent, SourceFile, this_source, uninterrupted},
};

const SOURCE: SourceFile = this_source!("mod.rs");

const BUILD: Line = Line::landmark("ray-build");
const ROW: Line = Line::new("ray-row", 0, &[Level::Row]);
const EYE: Line = Line::new("ray-eye", 1, &[]);
const WRITE: Line = Line::new("ray-write", 2, &[Level::Pixel, Level::Ray]);
const TRACE: Line = Line::new("ray-trace", 0, &[]);
const LIMIT: Line = Line::new("ray-limit", 1, &[Level::Ray]);
const LIMIT_COLOR: Line = Line::new("ray-limit-color", 1, &[Level::Ray]);
const MISS: Line = Line::new("ray-miss", 1, &[Level::Ray]);
const HIT: Line = Line::new("ray-hit", 1, &[Level::Ray]);
const SHADOW: Line = Line::new("ray-shadow", 1, &[]).calling(&SOURCE, "shadow");
const LOCAL: Line = Line::new("ray-local", 1, &[]).calling(&phong::SOURCE, "light");
const TOTAL_REFLECTION: Line = Line::new("ray-total", 1, &[]).calling(&optics::SOURCE, "refract");
const REFLECT: Line = Line::new("ray-reflect", 1, &[]).calling(&optics::SOURCE, "reflect");
const TRANSMIT: Line = Line::new("ray-transmit", 1, &[]).calling(&optics::SOURCE, "refract");
const RETURN: Line = Line::new("ray-return", 1, &[Level::Ray]);
const DONE: Line = Line::landmark("ray-done");

/// Whoever watches the recursion. A large tree takes several units, and each goes back down to where the last stopped.
pub trait RayProbe: Probe<Detail> {
    /// What a ray returned, if it was finished in an earlier unit.
    #[inline]
    fn finished_color(&self, _ray: RayIx) -> Option<Rgb> {
        None
    }
}

impl RayProbe for Silent {}

impl RayTracer {
    /// The colour of a pixel: the mean of its eye rays'.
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

    /// The light that comes back along a ray which starts on a surface, with nobody watching.
    pub fn trace_from_surface(&self, ray: Ray) -> Rgb {
        let call = TraceCall::new(Pixel::default(), RayIx::eye(0).child(RayKind::Transmitted), ray);
        uninterrupted(self.trace(&call, &mut Silent))
    }

    fn limit_line(&self) -> &'static Line {
        if self.scene.conventions.past_depth == PastDepth::Black { &LIMIT } else { &LIMIT_COLOR }
    }

    /// The light that comes back along a ray.
    fn trace(&self, call: &TraceCall, probe: &mut impl RayProbe) -> Result<Rgb, Break> {
        if let Some(color) = probe.finished_color(call.index) {
            return Ok(color);
        }
        let (ray, place) = (&call.ray, call.place());
        probe.report(&TRACE, place, Detail::Call { ray: *ray, weight: call.weight })?;
        if let Some(ending) = self.exceeded_limit(call) {
            let color = self.color_at_limit(call, ending);
            probe.report(self.limit_line(), place, Detail::Limit { ending, weight: call.weight, color })?;
            return Ok(color);
        }
        let mut cost = TestCounts::default();
        let Some(hit) = self.caster.intersect(ray, self.range(call.index, ray), |visit| cost.count(visit)) else {
            let color = shading::background(&self.scene, ray.direction.as_vec3());
            probe.report(&MISS, place, Detail::Miss { color, cost })?;
            return Ok(color);
        };
        let (surface, leaving) = self.surface(ray, hit);
        probe.report(&HIT, place, Detail::Hit { hit, leaving, cost })?;

        let local = self.local(&surface, place, probe)?;
        let onward = optics::SecondaryRays::at(&self.scene, &surface, ray.direction, leaving);
        if onward.is_total_reflection {
            probe.report(&TOTAL_REFLECTION, place, Detail::Onward(onward))?;
        }
        let call = TraceCall { origin_color: self.color_without_reflection(surface.material, local), ..*call };
        let mut sum = WhittedTerms { local, kr: onward.kr, kt: onward.kt, ..WhittedTerms::default() };
        if sum.kr != Rgb::ZERO {
            probe.report(&REFLECT, place, Detail::Onward(onward))?;
            sum.reflected =
                self.trace(&call.child(RayKind::Reflected, surface.point, onward.reflected, sum.kr), probe)?;
        }
        if sum.kt != Rgb::ZERO {
            probe.report(&TRANSMIT, place, Detail::Onward(onward))?;
            sum.transmitted =
                self.trace(&call.child(RayKind::Transmitted, surface.point, onward.refracted, sum.kt), probe)?;
        }
        let color = sum.sum();
        probe.report(&RETURN, place, Detail::Return(sum))?;
        Ok(color)
    }

    /// The Phong model, with each light dimmed by whatever lies on the way to it.
    pub fn local(&self, surface: &Surface, place: Place, probe: &mut impl Probe<Detail>) -> Result<Rgb, Break> {
        let phong = Phong { scene: &self.scene, surface, place };
        let base = phong.base(probe)?;
        let lit = phong.lights(probe, |number, beam, probe| {
            if !self.has_shadows() || !self.needs_shadow_ray(surface.material, beam.n_dot_l > 0.0) {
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

    /// A shadow ray goes straight to the light, and keeps kt of itself at each surface that it crosses.
    pub fn shadow(&self, surface: &Surface, light: &Light) -> ShadowResult {
        let (direction, distance) = light.direction_and_distance(surface.point);
        let end =
            if self.scene.has_mistake(Mistake::ShadowPastLight) { f64::INFINITY } else { distance - self.ray_offset };
        let (ray, mut after) = (Ray { origin: surface.point, direction }, self.ray_offset);
        let mut shadow =
            ShadowResult { transmittance: Rgb::ONE, surfaces_crossed: 0, last_hit: None, cost: TestCounts::default() };
        while shadow.transmittance != Rgb::ZERO
            && let Some(hit) = self.caster.intersect(&ray, after..end, |visit| shadow.cost.count(visit))
        {
            shadow.transmittance *=
                if self.scene.conventions.solid_shadows { Rgb::ZERO } else { self.scene.material(hit.polygon).kt };
            (shadow.surfaces_crossed, shadow.last_hit, after) =
                (shadow.surfaces_crossed + 1, Some(hit), hit.distance + self.ray_offset);
        }
        shadow
    }
}
