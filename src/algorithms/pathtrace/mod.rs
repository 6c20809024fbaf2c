//! Path tracing: a pixel is the mean of random paths, each of which gathers light as it bounces.
//!
//! The units are radiosity's: a matt surface gives B = E + ρ·(the mean of what it sees, weighted by the cosine).
//! So too its back absorbs, and lights count only where nothing emits.

mod emitters;
mod explain;
pub mod panels;
mod pixel_loop;
#[cfg(test)]
mod tests;

use crate::{
    base::{Mistake, Pixel, Rgb},
    pipeline::{
        bvh::{Hit, RayCaster, RaySegment},
        shading,
        shading::{Surface, optics::SecondaryRays, phong, ray_hits},
    },
    scene::{Lens, PolygonIx, Ray, Scene},
    step::{Break, Level, Line, PixelSample, Place, Probe, SourceFile, this_source},
};
use emitters::Emitters;
use fastrand::Rng;
use glam::{DVec3, Vec3};
use std::{f64::consts::PI, sync::Arc};

const SOURCE: SourceFile = this_source!("mod.rs");

const EYE: Line = Line::new("path-eye", 0, &[]);
const MISS: Line = Line::new("path-miss", 1, &[Level::Ray]);
const HIT: Line = Line::new("path-hit", 1, &[Level::Ray]);
const EMIT: Line = Line::new("path-emit", 1, &[]);
const SAMPLE_LIGHT: Line = Line::new("path-lamp", 1, &[]).calling(&SOURCE, "direct");
const SCATTER: Line = Line::new("path-scatter", 1, &[]).calling(&SOURCE, "scatter");
const ROULETTE: Line = Line::new("path-roulette", 1, &[]);

/// The bounces that a path makes before it plays roulette.
const BOUNCES_BEFORE_ROULETTE: u32 = 2;

/// See the module.
#[derive(Clone)]
pub struct PathTracer {
    pub scene: Arc<Scene>,
    lens: Lens,
    pub caster: RayCaster,
    emitters: Arc<Emitters>,
    ray_offset: f64,
    has_emitters: bool,
}

/// The way that a path leaves a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Lobe {
    /// It has not left one yet, or has been absorbed.
    #[default]
    None,
    Matt,
    Mirror,
    Glass,
}

/// The loop's variables.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PathVertex {
    pub bounce: u32,
    /// Where it has got to, and on what.
    pub point: DVec3,
    pub polygon: Option<PolygonIx>,
    pub direction: DVec3,
    pub lobe: Lobe,
    /// β: the share of any light found from here on that reaches the eye. It is 0 once the path has ended.
    pub throughput: Rgb,
    /// What the step has added, and the sum so far.
    pub contribution: Rgb,
    pub radiance: Rgb,
    /// The point of a lamp that was tried.
    pub emitter_point: Option<DVec3>,
    /// Its chance at the roulette.
    pub survival_probability: f32,
}

impl PathVertex {
    #[inline]
    pub fn add_radiance(&mut self, gain: Rgb) {
        (self.contribution, self.radiance) = (gain, self.radiance + gain);
    }
}

/// A path that is under way.
pub struct PathState {
    pub path: PathVertex,
    random: Rng,
    has_scattered: bool,
}

/// A ray toward a lamp or a light, and what the path gains if it gets there.
#[derive(Clone, Copy)]
pub struct ShadowRay {
    pub segment: RaySegment,
    /// What it must meet first. On the way to a light that is nothing.
    emitter: Option<PolygonIx>,
    contribution: Rgb,
}

impl ShadowRay {
    #[inline]
    pub fn contribution_given(&self, first: Option<Hit>) -> Rgb {
        self.contribution * f32::from(u8::from(first.map(|hit| hit.polygon) == self.emitter))
    }
}

/// A direction whose density is its cosine with `normal`, over π: a point of a disc, raised to the hemisphere.
#[inline(always)]
fn sample_cosine_hemisphere(normal: Vec3, random: &mut Rng) -> DVec3 {
    // One step of Newton's method takes it from unit length in 32 bits to unit length in 64.
    let normal = normal.as_dvec3() * (1.5 - 0.5 * normal.as_dvec3().length_squared());
    let (a, b) = normal.any_orthonormal_pair();
    loop {
        let (x, y) = (2.0 * random.f64() - 1.0, 2.0 * random.f64() - 1.0);
        if x * x + y * y < 1.0 {
            return a * x + b * y + normal * (1.0 - x * x - y * y).sqrt();
        }
    }
}

impl PathTracer {
    pub fn new(scene: &Arc<Scene>) -> Self {
        let (caster, has_emitters) =
            (RayCaster::exact(&scene.geometry), scene.materials.iter().any(|it| it.emit != Rgb::ZERO));
        let lamps = if scene.options.sample_lamps && has_emitters {
            Emitters::new(scene, &caster)
        } else {
            Emitters::default()
        };
        Self {
            scene: Arc::clone(scene),
            lens: scene.lens(),
            caster,
            emitters: Arc::new(lamps),
            ray_offset: ray_hits::ray_epsilon(scene),
            has_emitters,
        }
    }

    /// One of a pixel's paths.
    pub fn trace_path(
        &self,
        pixel: Pixel,
        number: u32,
        probe: &mut impl Probe<PathVertex>,
    ) -> Result<PathVertex, Break> {
        let place = Place { item: Some(number), ..Place::NOWHERE.at(pixel) };
        let (mut walk, mut segment) = self.start_path(pixel, number);
        probe.report(&EYE, place, walk.path)?;
        let arriving = |shadow: ShadowRay| shadow.contribution_given(self.caster.intersect_segment(&shadow.segment));
        while self.bounce(&mut walk, &segment.ray, self.caster.intersect_segment(&segment), arriving, place, probe)? {
            segment = self.next_ray(&walk);
        }
        Ok(walk.path)
    }

    /// A path at the eye. Its random numbers follow from the pixel and its number alone.
    #[inline(always)]
    pub fn start_path(&self, pixel: Pixel, number: u32) -> (PathState, RaySegment) {
        let scene = &*self.scene;
        let random = Rng::with_seed(Rng::with_seed((scene.size.index(pixel) as u64) << 32 | u64::from(number)).u64(..));
        let ray = ray_hits::eye_ray(scene, &self.lens, pixel, number % scene.options.samples.pow(2));
        let range = ray_hits::view_range(scene, &self.lens, &ray);
        let path =
            PathVertex { point: ray.origin, direction: ray.direction, throughput: Rgb::ONE, ..PathVertex::default() };
        (PathState { path, random, has_scattered: false }, RaySegment { ray, t_min: range.start, t_max: range.end })
    }

    /// Takes a path on from what its ray has hit, and says whether it goes further. `arriving` tells what a shadow ray adds.
    #[inline(always)]
    pub fn bounce(
        &self,
        PathState { path, random, has_scattered }: &mut PathState,
        ray: &Ray,
        hit: Option<Hit>,
        arriving: impl FnMut(ShadowRay) -> Rgb,
        place: Place,
        probe: &mut impl Probe<PathVertex>,
    ) -> Result<bool, Break> {
        let scene = &*self.scene;
        let Some(hit) = hit else {
            let sky = if *has_scattered { Rgb::ZERO } else { shading::background(scene, ray.direction.as_vec3()) };
            path.add_radiance(path.throughput * sky);
            return probe.report(&MISS, place, PathVertex { polygon: None, ..*path }).map(|()| false);
        };
        let (surface, is_back) = ray_hits::surface(scene, &self.caster, ray, hit);
        (path.point, path.polygon, path.contribution) = (surface.point, Some(hit.polygon), Rgb::ZERO);
        probe.report(&HIT, place, *path)?;
        if surface.material.emit != Rgb::ZERO && !is_back {
            let is_counted = path.lobe == Lobe::Matt
                && self.emitters.contains(hit.polygon)
                && !scene.has_mistake(Mistake::LampCountedTwice);
            path.add_radiance(if is_counted { Rgb::ZERO } else { path.throughput * surface.material.emit });
            probe.report(&EMIT, place, *path)?;
        }
        if path.bounce == scene.options.bounces {
            return Ok(false);
        }
        let (onward, shares) = self.lobe_weights(&surface, ray.direction, is_back);
        if shares[0] != Rgb::ZERO && self.samples_direct_light() {
            let (emitter_point, gain) = self.direct(&surface, path.throughput * shares[0], random, arriving);
            path.add_radiance(gain);
            probe.report(&SAMPLE_LIGHT, place, PathVertex { emitter_point, ..*path })?;
        }
        scatter(path, &surface, onward, shares, random);
        probe.report(&SCATTER, place, *path)?;
        if scene.options.roulette && path.bounce > BOUNCES_BEFORE_ROULETTE && path.throughput != Rgb::ZERO {
            path.survival_probability = path.throughput.max_element().min(1.0);
            let weight =
                if scene.has_mistake(Mistake::UnweightedRoulette) { 1.0 } else { path.survival_probability.recip() };
            path.throughput *= if random.f32() < path.survival_probability { weight } else { 0.0 };
            probe.report(&ROULETTE, place, *path)?;
        }
        *has_scattered |= path.lobe == Lobe::Matt;
        Ok(path.throughput != Rgb::ZERO)
    }

    /// A path's next ray.
    #[inline]
    pub fn next_ray(&self, PathState { path, .. }: &PathState) -> RaySegment {
        RaySegment {
            ray: Ray { origin: path.point, direction: path.direction },
            t_min: self.ray_offset,
            t_max: f64::INFINITY,
        }
    }

    fn samples_direct_light(&self) -> bool {
        if self.has_emitters { self.scene.options.sample_lamps } else { !self.scene.lights.is_empty() }
    }

    /// ρ, kr and kt, scaled down if together they would give back more light than comes.
    #[inline(always)]
    fn lobe_weights(&self, surface: &Surface, direction: DVec3, is_back: bool) -> (Option<SecondaryRays>, [Rgb; 3]) {
        let material = surface.material;
        let onward = (material.kr + material.kt != Rgb::ZERO)
            .then(|| SecondaryRays::at(&self.scene, surface, direction, is_back));
        let matt = if is_back { Rgb::ZERO } else { surface.color(&self.scene) * material.kd };
        let [kr, kt] = onward.map_or([Rgb::ZERO; 2], |onward| [onward.kr, onward.kt]);
        let total = (matt + kr + kt).max_element();
        (onward, if total > 1.0 { [matt / total, kr / total, kt / total] } else { [matt, kr, kt] })
    }

    /// `weight` times what arrives straight from one point of a lamp, or else from the lights; and where that is.
    #[inline(always)]
    fn direct(
        &self,
        surface: &Surface,
        weight: Rgb,
        random: &mut Rng,
        mut arriving: impl FnMut(ShadowRay) -> Rgb,
    ) -> (Option<DVec3>, Rgb) {
        let (scene, origin) = (&*self.scene, surface.point);
        let segment = |direction, t_max| RaySegment { ray: Ray { origin, direction }, t_min: self.ray_offset, t_max };
        if !self.has_emitters {
            let mut sum = Rgb::ZERO;
            for beam in scene.lights.iter().map(|light| phong::incident(scene, surface, light)) {
                let cosine = surface.normal.dot(beam.toward_light);
                if cosine > 0.0 {
                    let segment = segment(beam.toward_light.as_dvec3(), beam.distance - self.ray_offset);
                    sum +=
                        arriving(ShadowRay { segment, emitter: None, contribution: weight * beam.intensity * cosine });
                }
            }
            return (None, sum);
        }
        let Some(spot) = self.emitters.sample(random) else { return (None, Rgb::ZERO) };
        // Both cosines are times the distance, and the root is left until last.
        let (arm, squared) = (spot.point - origin, spot.point.distance_squared(origin));
        let [here, there] = [surface.normal.as_dvec3().dot(arm), -spot.normal.dot(arm)];
        if here <= 0.0 || there <= 0.0 {
            return (Some(spot.point), Rgb::ZERO);
        }
        let (contribution, distance) =
            (weight * spot.power * (here * there / (PI * squared * squared)) as f32, squared.sqrt());
        let shadow = ShadowRay {
            segment: segment(arm * distance.recip(), distance * 1.001),
            emitter: Some(spot.polygon),
            contribution,
        };
        (Some(spot.point), arriving(shadow))
    }

    /// What the buffers hold for a pixel whose first `count` paths add up to `sum`.
    pub fn sample(&self, pixel: Pixel, sum: Rgb, count: u32) -> Option<PixelSample> {
        let (scene, across) = (&*self.scene, self.scene.options.samples);
        let ray = ray_hits::eye_ray(scene, &self.lens, pixel, across / 2 * (across + 1));
        let hit = self.caster.intersect(&ray, ray_hits::view_range(scene, &self.lens, &ray), |_| {});
        (count > 0).then(|| PixelSample {
            work: count,
            ..ray_hits::sample(scene, &self.lens, &self.caster, &ray, hit, sum / count as f32)
        })
    }
}

/// Chooses one way on, each as often as its share, and weights the path by that share over that chance.
#[inline(always)]
fn scatter(
    path: &mut PathVertex,
    surface: &Surface,
    onward: Option<SecondaryRays>,
    shares: [Rgb; 3],
    random: &mut Rng,
) {
    let [matt, mirror, glass] = shares.map(Rgb::max_element);
    let total = matt + mirror + glass;
    let (lobe, direction, weight) = match onward.map(|onward| (onward, random.f32() * total)) {
        _ if total == 0.0 => (Lobe::None, path.direction, Rgb::ZERO),
        Some((onward, wanted)) if wanted < glass => (Lobe::Glass, onward.refracted, shares[2] * (total / glass)),
        Some((onward, wanted)) if wanted < glass + mirror || matt == 0.0 && mirror > 0.0 => {
            (Lobe::Mirror, onward.reflected, shares[1] * (total / mirror))
        }
        _ => (
            Lobe::Matt,
            sample_cosine_hemisphere(surface.normal, random),
            shares[0] * (total / matt.max(f32::MIN_POSITIVE)),
        ),
    };
    (path.bounce, path.lobe, path.direction) = (path.bounce + 1, lobe, direction);
    (path.throughput, path.contribution) = (path.throughput * weight, Rgb::ZERO);
}
