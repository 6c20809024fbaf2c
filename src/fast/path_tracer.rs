//! The fast path tracer, which uses all cores. A wave of paths advances one bounce at a time, so that their rays can be
//! cast together.
//!
//! Each pixel adds up the same paths in the same order as in the stepped loop.

use super::Renderer;
use crate::{
    algorithms::pathtrace::{Bsdf, PathState, PathTracer, ShadowRay},
    base::{Rgb, clock::Instant},
    exhibit::panel_context::Picture,
    pipeline::{
        bvh::{Hit, ray_packet::HitQuery},
        shading,
    },
    scene::{Ray, Scene},
    step::Buffers,
};
use fastrand::Rng;
use rayon::prelude::*;
use std::{cell::OnceCell, sync::Arc, time::Duration};

/// About this many paths are traced between two checks of the clock.
const PATHS_PER_BATCH: usize = 4096;
/// A wave is small enough to stay in the processor's cache.
const PATHS_PER_WAVE: usize = 256;

/// Adds one path to each of a run of pixels, of which `first` is the first in reading order.
fn trace_wave(tracer: &PathTracer, first: usize, number: u32, sums: &mut [Rgb]) {
    let mut paths = Vec::with_capacity(PATHS_PER_WAVE);
    let mut rays = Vec::with_capacity(PATHS_PER_WAVE);
    for index in first..first + sums.len() {
        let pixel = tracer.scene.size.pixel(index);
        let ray = tracer.eye_ray(pixel, number);
        paths.push((PathState::at_eye(&ray.ray), tracer.path_rng(pixel, number)));
        rays.push(ray);
    }
    // These are the paths that have not ended, in the order of `rays`.
    let mut active: Vec<usize> = (0..paths.len()).collect();
    let mut shadow_rays = Vec::with_capacity(PATHS_PER_WAVE);
    let mut shadow_segments = Vec::with_capacity(PATHS_PER_WAVE);
    while !active.is_empty() {
        let mut survivors = 0;
        for (k, hit) in tracer.caster.intersect_segments(&rays, HitQuery::Nearest).into_iter().enumerate() {
            let index = active[k];
            let (path, rng) = &mut paths[index];
            let queue_shadow_ray = |shadow_ray: ShadowRay| {
                shadow_segments.push(shadow_ray.segment);
                shadow_rays.push((index, shadow_ray));
            };
            let goes_on = bounce(tracer, path, rng, &rays[k].ray, hit, queue_shadow_ray);
            // The list is compacted without a branch, since the end of a path cannot be predicted.
            active[survivors] = index;
            survivors += usize::from(goes_on);
        }
        active.truncate(survivors);
        rays.clear();
        rays.extend(active.iter().map(|&index| tracer.next_ray(&paths[index].0)));
        let first_hits = tracer.caster.intersect_segments(&shadow_segments, HitQuery::Nearest);
        for ((index, shadow_ray), hit) in shadow_rays.drain(..).zip(first_hits) {
            paths[index].0.add_radiance(shadow_ray.contribution_given(hit));
        }
        shadow_segments.clear();
    }
    for (sum, (path, _)) in sums.iter_mut().zip(paths) {
        *sum += path.radiance;
    }
}

/// One iteration of the loop in [`PathTracer::trace_path`], for a ray that has been cast already. Its shadow rays are
/// queued, to be cast with those of the other paths. Returns whether the path goes on.
#[inline(always)]
fn bounce(
    tracer: &PathTracer,
    path: &mut PathState,
    rng: &mut Rng,
    ray: &Ray,
    hit: Option<Hit>,
    mut queue_shadow_ray: impl FnMut(ShadowRay),
) -> bool {
    let Some(hit) = hit else {
        path.add_radiance(path.throughput * tracer.background_radiance(path));
        return false;
    };
    let hit = tracer.move_to_hit(ray, hit, path);
    if hit.emits() {
        path.add_radiance(path.throughput * tracer.emitted_radiance(&hit, path));
    }
    if path.bounce == tracer.scene.options.bounces {
        return false;
    }
    let bsdf = Bsdf::at(&tracer.scene, &hit, path.direction);
    if bsdf.matt != Rgb::ZERO && tracer.samples_direct_light() {
        tracer.sample_direct_light(&hit.surface, path.throughput * bsdf.matt, rng, |shadow_ray| {
            queue_shadow_ray(shadow_ray);
            Rgb::ZERO
        });
    }
    path.scatter(bsdf.sample(rng));
    if tracer.plays_roulette(path) {
        tracer.russian_roulette(path, rng);
    }
    path.throughput != Rgb::ZERO
}

/// Renders the path tracer's picture pass by pass, with each wave of paths on a thread of its own.
#[derive(Default)]
pub struct WavefrontPathTracer {
    tracer: Option<PathTracer>,
    /// The total radiance of each pixel's paths.
    sums: Vec<Rgb>,
    /// The number of paths that have been traced, over all pixels.
    paths: u64,
    picture: OnceCell<Picture>,
}

impl WavefrontPathTracer {
    pub fn boxed() -> Box<dyn Renderer> {
        Box::<Self>::default()
    }

    fn total_paths(&self) -> u64 {
        self.tracer.as_ref().map_or(0, |tracer| self.sums.len() as u64 * u64::from(tracer.scene.options.paths))
    }
}

impl Renderer for WavefrontPathTracer {
    fn load(&mut self, scene: &Arc<Scene>) {
        *self =
            Self { tracer: Some(PathTracer::new(scene)), sums: vec![Rgb::ZERO; scene.size.area()], ..Self::default() };
    }

    fn pump(&mut self, budget: Duration) {
        let began = Instant::now();
        let area = self.sums.len();
        let total = self.total_paths();
        let Some(tracer) = &self.tracer else { return };
        self.picture.take();
        while self.paths < total {
            let pass = (self.paths / area as u64) as u32;
            let first = (self.paths % area as u64) as usize;
            let batch = if budget == Duration::MAX { usize::MAX } else { PATHS_PER_BATCH };
            // A small picture gets several passes in one batch.
            let passes =
                if first == 0 { (batch / area).clamp(1, (tracer.scene.options.paths - pass) as usize) } else { 1 };
            let sums = &mut self.sums[first..area.min(first.saturating_add(batch))];
            sums.par_chunks_mut(PATHS_PER_WAVE).enumerate().with_max_len(1).for_each(|(wave, sums)| {
                for number in pass..pass + passes as u32 {
                    trace_wave(tracer, first + wave * PATHS_PER_WAVE, number, sums);
                }
            });
            self.paths += (sums.len() * passes) as u64;
            if began.elapsed() >= budget {
                break;
            }
        }
    }

    fn progress(&self) -> f32 {
        if self.paths == self.total_paths() { 1.0 } else { (self.paths as f32 / self.total_paths() as f32).min(0.999) }
    }

    fn picture(&self) -> Option<Picture> {
        let tracer = self.tracer.clone()?;
        let compose = || {
            let size = tracer.scene.size;
            let paths = self.paths;
            let sums = self.sums.clone();
            let mean =
                |(i, sum): (usize, &Rgb)| sum / PathTracer::paths_of_pixel(size, size.pixel(i), paths).max(1) as f32;
            let pixels = sums
                .par_iter()
                .enumerate()
                .with_min_len(4096)
                .map(|it| shading::display(&tracer.scene, mean(it)))
                .collect();
            let sample = move |pixel| {
                tracer.pixel_sample(pixel, sums[size.index(pixel)], PathTracer::paths_of_pixel(size, pixel, paths))
            };
            Picture { pixels: Arc::new(pixels), buffers: Buffers::new(size, sample) }
        };
        Some(self.picture.get_or_init(compose).clone())
    }
}
