//! Path tracing: a pixel is the mean of many random paths, each of which gathers light as it bounces.
//!
//! Light is measured as in radiosity, so that the two converge to the same picture. A matt surface gives
//! B = E + ρ·(the cosine-weighted mean of what it sees), the back of a polygon absorbs, and the scene's lights count
//! only if no surface emits.

mod bsdf;
mod direct_light;
mod emitters;
mod explain;
pub mod incoming_light;
pub mod panels;
mod path_state;
mod path_vertices;
mod pixel_loop;
#[cfg(test)]
mod tests;

pub use bsdf::Bsdf;
pub use direct_light::ShadowRay;
pub use path_state::PathState;
pub use path_vertices::PathVertex;

use crate::{
    base::{Mistake, Pixel, Rgb},
    pipeline::{
        bvh::{Hit, RayCaster, RaySegment},
        shading::{self, Surface, ray_hits},
    },
    scene::{Lens, PolygonIx, Ray, Scene},
    step::{Break, Level, Line, Probe, SourceFile, this_source},
};
use bsdf::Lobe;
use emitters::Emitters;
use fastrand::Rng;
use std::sync::Arc;

const SOURCE: SourceFile = this_source!("mod.rs");

const EYE: Line = Line::new("path-eye", 0, &[]).calling(&path_state::SOURCE, "at_eye");
const MISS: Line = Line::new("path-miss", 1, &[Level::Ray]);
const HIT: Line = Line::new("path-hit", 1, &[Level::Ray]).calling(&SOURCE, "find_next_hit");
const EMIT: Line = Line::new("path-emit", 1, &[]).calling(&SOURCE, "emitted_radiance");
const SAMPLE_LIGHT: Line = Line::new("path-lamp", 1, &[]).calling(&direct_light::SOURCE, "sample_direct_light");
const SCATTER: Line = Line::new("path-scatter", 1, &[]).calling(&bsdf::SOURCE, "sample");
const ROULETTE: Line = Line::new("path-roulette", 1, &[]).calling(&SOURCE, "russian_roulette");

/// A path makes this many bounces before Russian roulette can end it.
const BOUNCES_BEFORE_ROULETTE: u32 = 2;

/// A scene made ready for path tracing.
#[derive(Clone)]
pub struct PathTracer {
    pub scene: Arc<Scene>,
    lens: Lens,
    pub caster: RayCaster,
    emitters: Arc<Emitters>,
    /// A ray that starts on a surface ignores hits nearer than this, so that rounding cannot make it hit that surface.
    ray_offset: f64,
    has_emitters: bool,
}

/// The surface that a path has hit.
pub struct Intersection<'a> {
    pub surface: Surface<'a>,
    /// For a sphere this is its first polygon, whichever part of it was hit.
    polygon: PolygonIx,
    is_back: bool,
}

impl Intersection<'_> {
    /// Only the front of a surface emits.
    #[inline]
    pub fn emits(&self) -> bool {
        self.surface.material.emit != Rgb::ZERO && !self.is_back
    }
}

impl PathTracer {
    /// Traces one of a pixel's paths. Its radiance is one estimate of the pixel's colour.
    ///
    /// `fast/path_tracer.rs` takes the same steps for many paths at once.
    pub fn trace_path(&self, pixel: Pixel, number: u32, probe: &mut impl Probe<PathState>) -> Result<PathState, Break> {
        let place = pixel_loop::pass_place(number).at(pixel);
        let mut rng = self.path_rng(pixel, number);
        let mut ray = self.eye_ray(pixel, number);
        let mut path = PathState::at_eye(&ray.ray);
        probe.report(&EYE, place, path)?;
        while path.throughput != Rgb::ZERO {
            let hit = self.find_next_hit(&ray, &mut path);
            probe.report_if(hit.is_some(), &HIT, place, path)?;
            let Some(hit) = hit else {
                path.add_radiance(path.throughput * self.background_radiance(&path));
                probe.report(&MISS, place, PathState { polygon: None, ..path })?;
                break;
            };
            if hit.emits() {
                path.add_radiance(path.throughput * self.emitted_radiance(&hit, &path));
                probe.report(&EMIT, place, path)?;
            }
            if path.bounce == self.scene.options.bounces {
                break;
            }

            let bsdf = Bsdf::at(&self.scene, &hit, path.direction);
            if bsdf.matt != Rgb::ZERO && self.samples_direct_light() {
                let weight = path.throughput * bsdf.matt;
                let direct = self.sample_direct_light(&hit.surface, weight, &mut rng, |ray| self.trace_shadow(ray));
                path.add_radiance(direct.radiance);
                probe.report(&SAMPLE_LIGHT, place, PathState { emitter_point: direct.emitter_point, ..path })?;
            }
            path.scatter(bsdf.sample(&mut rng));
            probe.report(&SCATTER, place, path)?;
            if self.plays_roulette(&path) {
                self.russian_roulette(&mut path, &mut rng);
                probe.report(&ROULETTE, place, path)?;
            }
            ray = self.next_ray(&path);
        }
        Ok(path)
    }

    pub fn new(scene: &Arc<Scene>) -> Self {
        let caster = RayCaster::exact(&scene.geometry);
        let has_emitters = scene.materials.iter().any(|material| material.emit != Rgb::ZERO);
        let samples_emitters = scene.options.sample_lamps && has_emitters;
        let emitters = if samples_emitters { Emitters::new(scene, &caster) } else { Emitters::default() };
        Self {
            scene: Arc::clone(scene),
            lens: scene.lens(),
            caster,
            emitters: Arc::new(emitters),
            ray_offset: ray_hits::ray_epsilon(scene),
            has_emitters,
        }
    }

    /// A path's random numbers depend only on its pixel and its number, so any path can be traced again by itself.
    #[inline(always)]
    pub fn path_rng(&self, pixel: Pixel, number: u32) -> Rng {
        let key = (self.scene.size.index(pixel) as u64) << 32 | u64::from(number);
        // Neighbouring keys would give related sequences, so the key is scrambled first.
        Rng::with_seed(Rng::with_seed(key).u64(..))
    }

    /// A path's first ray. Successive paths take the pixel's sample positions in turn.
    #[inline(always)]
    pub fn eye_ray(&self, pixel: Pixel, number: u32) -> RaySegment {
        let ray = ray_hits::eye_ray(&self.scene, &self.lens, pixel, number % self.scene.options.samples.pow(2));
        let range = ray_hits::view_range(&self.scene, &self.lens, &ray);
        RaySegment { ray, t_min: range.start, t_max: range.end }
    }

    /// The ray along which a path leaves the surface that it has scattered from.
    #[inline]
    pub fn next_ray(&self, path: &PathState) -> RaySegment {
        let ray = Ray { origin: path.point, direction: path.direction };
        RaySegment { ray, t_min: self.ray_offset, t_max: f64::INFINITY }
    }

    /// Casts a path's ray, and moves the path to the surface that it hits.
    fn find_next_hit(&self, ray: &RaySegment, path: &mut PathState) -> Option<Intersection<'_>> {
        let hit = self.caster.intersect_segment(ray)?;
        Some(self.move_to_hit(&ray.ray, hit, path))
    }

    /// Moves a path to the hit of its ray, and describes the surface there.
    #[inline(always)]
    pub fn move_to_hit(&self, ray: &Ray, hit: Hit, path: &mut PathState) -> Intersection<'_> {
        let (surface, is_back) = ray_hits::surface(&self.scene, &self.caster, ray, hit);
        path.point = surface.point;
        path.polygon = Some(hit.polygon);
        path.contribution = Rgb::ZERO;
        Intersection { surface, polygon: hit.polygon, is_back }
    }

    /// The background is seen directly, in mirrors and through glass. As in radiosity, it lights no matt surface.
    #[inline(always)]
    pub fn background_radiance(&self, path: &PathState) -> Rgb {
        if path.has_matt_bounce { Rgb::ZERO } else { shading::background(&self.scene, path.direction.as_vec3()) }
    }

    /// The radiance of an emitter that a path has hit, unless direct lighting has counted it at the last bounce.
    #[inline(always)]
    pub fn emitted_radiance(&self, hit: &Intersection, path: &PathState) -> Rgb {
        let was_sampled = path.lobe == Lobe::Matt && self.emitters.contains(hit.polygon);
        if was_sampled && !self.scene.has_mistake(Mistake::LampCountedTwice) {
            return Rgb::ZERO;
        }
        hit.surface.material.emit
    }

    #[inline(always)]
    pub fn plays_roulette(&self, path: &PathState) -> bool {
        self.scene.options.roulette && path.bounce > BOUNCES_BEFORE_ROULETTE && path.throughput != Rgb::ZERO
    }

    /// Ends a dim path at random. The survivors count for more, so that the mean stays the same.
    #[inline(always)]
    pub fn russian_roulette(&self, path: &mut PathState, rng: &mut Rng) {
        let probability = path.throughput.max_element().min(1.0);
        let weight = if self.scene.has_mistake(Mistake::UnweightedRoulette) { 1.0 } else { probability.recip() };
        path.survival_probability = probability;
        path.throughput *= if rng.f32() < probability { weight } else { 0.0 };
    }
}
