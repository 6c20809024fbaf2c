//! Whitted's ray tracer: for each pixel a ray from the eye, and at each hit a reflected and a transmitted one.
//!
//! I = local + kr·Ir + kt·It

mod detail;
pub mod exhibits;
mod ray;
#[cfg(test)]
pub mod tests;
mod tracer;
pub mod tree;
mod units;

pub use crate::shade::optics;
pub use detail::{Cost, Detail, Ending, Shadow, Sum};
pub use ray::{Call, Kind, RayIx};
pub use tracer::Tracer;

use crate::{
    base::{Mistake, PastDepth, Pixel, Rgb},
    scene::{Light, Ray},
    shade::{self, Phong, Surface, phong},
    step::{Level, Line, Place, Probe, Silent, Source, Stop, this_source, unstopped},
};

const SOURCE: Source = this_source!("mod.rs");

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
const TOTAL: Line = Line::new("ray-total", 1, &[]).calling(&optics::SOURCE, "refract");
const REFLECT: Line = Line::new("ray-reflect", 1, &[]).calling(&optics::SOURCE, "reflect");
const TRANSMIT: Line = Line::new("ray-transmit", 1, &[]).calling(&optics::SOURCE, "refract");
const RETURN: Line = Line::new("ray-return", 1, &[Level::Ray]);
const DONE: Line = Line::landmark("ray-done");

/// Whoever watches the recursion. A large tree takes several units, and each goes back down to where the last stopped.
pub trait Watch: Probe<Detail> {
    /// What a ray returned, if it was finished in an earlier unit.
    #[inline]
    fn recall(&self, _ray: RayIx) -> Option<Rgb> {
        None
    }
}

impl Watch for Silent {}

impl Tracer {
    /// The colour of a pixel: the mean of its eye rays'.
    pub fn pixel(&self, pixel: Pixel, probe: &mut impl Watch) -> Result<Rgb, Stop> {
        let mut sum = Rgb::ZERO;
        for sample in 0..self.samples() {
            sum += self.look(pixel, sample, probe)?;
        }
        Ok(sum / self.samples() as f32)
    }

    fn look(&self, pixel: Pixel, sample: u32, probe: &mut impl Watch) -> Result<Rgb, Stop> {
        let call = Call::new(pixel, RayIx::eye(sample), self.eye_ray(pixel, sample));
        probe.tell(&EYE, call.place(), Detail::None)?;
        self.trace(&call, probe)
    }

    /// The light that comes back along a ray which starts on a surface, with nobody watching.
    pub fn along(&self, ray: Ray) -> Rgb {
        let call = Call::new(Pixel::default(), RayIx::eye(0).child(Kind::Transmitted), ray);
        unstopped(self.trace(&call, &mut Silent))
    }

    fn limit_line(&self) -> &'static Line {
        if self.scene.conventions.past_depth == PastDepth::Black { &LIMIT } else { &LIMIT_COLOR }
    }

    /// The light that comes back along a ray.
    fn trace(&self, call: &Call, probe: &mut impl Watch) -> Result<Rgb, Stop> {
        if let Some(color) = probe.recall(call.index) {
            return Ok(color);
        }
        let (ray, place) = (&call.ray, call.place());
        probe.tell(&TRACE, place, Detail::Call { ray: *ray, weight: call.weight })?;
        if let Some(ending) = self.limit(call) {
            let color = self.beyond(call, ending);
            probe.tell(self.limit_line(), place, Detail::Limit { ending, weight: call.weight, color })?;
            return Ok(color);
        }
        let mut cost = Cost::default();
        let Some(hit) = self.caster.search(ray, self.range(call.index, ray), |visit| cost.count(visit)) else {
            let color = shade::background(&self.scene, ray.direction.as_vec3());
            probe.tell(&MISS, place, Detail::Miss { color, cost })?;
            return Ok(color);
        };
        let (surface, leaving) = self.surface(ray, hit);
        probe.tell(&HIT, place, Detail::Hit { hit, leaving, cost })?;

        let local = self.local(&surface, place, probe)?;
        let onward = optics::Onward::at(&self.scene, &surface, ray.direction, leaving);
        if onward.is_total {
            probe.tell(&TOTAL, place, Detail::Onward(onward))?;
        }
        let call = Call { left_behind: self.unblended(surface.material, local), ..*call };
        let mut sum = Sum { local, kr: onward.kr, kt: onward.kt, ..Sum::default() };
        if sum.kr != Rgb::ZERO {
            probe.tell(&REFLECT, place, Detail::Onward(onward))?;
            sum.reflected = self.trace(&call.then(Kind::Reflected, surface.point, onward.reflected, sum.kr), probe)?;
        }
        if sum.kt != Rgb::ZERO {
            probe.tell(&TRANSMIT, place, Detail::Onward(onward))?;
            sum.transmitted = self.trace(&call.then(Kind::Transmitted, surface.point, onward.bent, sum.kt), probe)?;
        }
        let color = sum.value();
        probe.tell(&RETURN, place, Detail::Return(sum))?;
        Ok(color)
    }

    /// The Phong model, with each light dimmed by whatever lies on the way to it.
    pub fn local(&self, surface: &Surface, place: Place, probe: &mut impl Probe<Detail>) -> Result<Rgb, Stop> {
        let phong = Phong { scene: &self.scene, surface, place };
        let base = phong.base(probe)?;
        let lit = phong.lights(probe, |number, beam, probe| {
            if !self.has_shadows() || !self.could_shine(surface.material, beam.n_dot_l > 0.0) {
                return Ok(Rgb::ONE);
            }
            let shadow = self.shadow(surface, &self.scene.lights[number as usize]);
            probe.tell(&SHADOW, place, Detail::Shadow(number, shadow))?;
            Ok(shadow.passed)
        })?;
        let local = phong.add_up(base, lit, Rgb::ZERO, probe)?.sum();
        probe.tell(&LOCAL, place, Detail::Local(local))?;
        Ok(local)
    }

    /// A shadow ray goes straight to the light, and keeps kt of itself at each surface that it crosses.
    pub fn shadow(&self, surface: &Surface, light: &Light) -> Shadow {
        let (direction, distance) = light.seen_from(surface.point);
        let end = if self.scene.makes(Mistake::ShadowPastLight) { f64::INFINITY } else { distance - self.offset };
        let (ray, mut after) = (Ray { origin: surface.point, direction }, self.offset);
        let mut shadow = Shadow { passed: Rgb::ONE, crossed: 0, last: None, cost: Cost::default() };
        while shadow.passed != Rgb::ZERO
            && let Some(hit) = self.caster.search(&ray, after..end, |visit| shadow.cost.count(visit))
        {
            shadow.passed *=
                if self.scene.conventions.solid_shadows { Rgb::ZERO } else { self.scene.material(hit.polygon).kt };
            (shadow.crossed, shadow.last, after) = (shadow.crossed + 1, Some(hit), hit.distance + self.offset);
        }
        shadow
    }
}
