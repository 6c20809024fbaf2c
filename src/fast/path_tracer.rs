//! The path tracer on all cores. A wave of paths goes on bounce by bounce, so that their rays are cast together.
//!
//! Each pixel adds up the same paths in the same order as when it is stepped.

use super::Renderer;
use crate::{
    algorithms::pathtrace::{PathTracer, ShadowRay},
    base::{Rgb, clock::Instant},
    exhibit::panel_context::Picture,
    pipeline::{bvh::ray_packet::HitQuery, shading},
    scene::Scene,
    step::{Buffers, Place, Silent, uninterrupted},
};
use rayon::prelude::*;
use std::{cell::OnceCell, sync::Arc, time::Duration};

/// About this many paths are traced between looks at the clock.
const PATHS_PER_BATCH: usize = 4096;
/// The paths in a wave: few enough to stay in the processor's cache.
const PATHS_PER_WAVE: usize = 256;

/// Adds one path to each of a run of pixels, which starts at the `first` in reading order.
fn trace_wave(tracer: &PathTracer, first: usize, number: u32, sums: &mut [Rgb]) {
    let (mut walks, mut segments) = (Vec::with_capacity(PATHS_PER_WAVE), Vec::with_capacity(PATHS_PER_WAVE));
    for index in first..first + sums.len() {
        let (walk, eye_ray) = tracer.start_path(tracer.scene.size.pixel(index), number);
        walks.push(walk);
        segments.push(eye_ray);
    }
    let mut walking: Vec<usize> = (0..walks.len()).collect();
    let (mut shadows, mut toward_lamps) = (Vec::with_capacity(PATHS_PER_WAVE), Vec::with_capacity(PATHS_PER_WAVE));
    while !walking.is_empty() {
        let mut going_on = 0;
        for (k, hit) in tracer.caster.intersect_segments(&segments, HitQuery::Nearest).into_iter().enumerate() {
            let own = walking[k];
            let put_off = |shadow: ShadowRay| {
                toward_lamps.push(shadow.segment);
                shadows.push((own, shadow));
                Rgb::ZERO
            };
            let goes_on = tracer.bounce(&mut walks[own], &segments[k].ray, hit, put_off, Place::NOWHERE, &mut Silent);
            walking[going_on] = own;
            going_on += usize::from(uninterrupted(goes_on));
        }
        walking.truncate(going_on);
        segments.clear();
        segments.extend(walking.iter().map(|&own| tracer.next_ray(&walks[own])));
        for ((own, shadow), hit) in
            shadows.drain(..).zip(tracer.caster.intersect_segments(&toward_lamps, HitQuery::Nearest))
        {
            walks[own].path.add_radiance(shadow.contribution_given(hit));
        }
        toward_lamps.clear();
    }
    sums.iter_mut().zip(walks).for_each(|(sum, walk)| *sum += walk.path.radiance);
}

/// See the module.
#[derive(Default)]
pub struct WavefrontPathTracer {
    tracer: Option<PathTracer>,
    sums: Vec<Rgb>,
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
        let (began, area, total) = (Instant::now(), self.sums.len(), self.total_paths());
        let Some(tracer) = &self.tracer else { return };
        self.picture.take();
        while self.paths < total {
            let (pass, first) = ((self.paths / area as u64) as u32, (self.paths % area as u64) as usize);
            let batch = if budget == Duration::MAX { usize::MAX } else { PATHS_PER_BATCH };
            let passes =
                if first == 0 { (batch / area).clamp(1, (tracer.scene.options.paths - pass) as usize) } else { 1 };
            let sums = &mut self.sums[first..area.min(first.saturating_add(batch))];
            sums.par_chunks_mut(PATHS_PER_WAVE).enumerate().with_max_len(1).for_each(|(wave, sums)| {
                (pass..pass + passes as u32)
                    .for_each(|number| trace_wave(tracer, first + wave * PATHS_PER_WAVE, number, sums));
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
        let develop = || {
            let (size, paths, sums) = (tracer.scene.size, self.paths, self.sums.clone());
            let mean =
                |(i, sum): (usize, &Rgb)| sum / PathTracer::paths_of_pixel(size, size.pixel(i), paths).max(1) as f32;
            let pixels = sums
                .par_iter()
                .enumerate()
                .with_min_len(4096)
                .map(|it| shading::display(&tracer.scene, mean(it)))
                .collect();
            let sample = move |pixel| {
                tracer.sample(pixel, sums[size.index(pixel)], PathTracer::paths_of_pixel(size, pixel, paths))
            };
            Picture { pixels: Arc::new(pixels), buffers: Buffers::new(size, sample) }
        };
        Some(self.picture.get_or_init(develop).clone())
    }
}
