//! The path tracer's outer loop. Each pass adds one path to every pixel, so that the whole picture sharpens together.
//!
//! A unit is one pass over a run of pixels.

use super::{PathState, PathTracer};
use crate::{
    base::{Pixel, Problem, Rgb, Size, TiledGrid},
    pipeline::shading::ray_hits,
    scene::Scene,
    step::{self, Algorithm, Break, Level, Line, PixelSample, Place, Probe, SourceFile, this_source},
};
use std::{ops::Range, sync::Arc};

pub const SOURCE: SourceFile = this_source!("pixel_loop.rs");

pub const PASS: Line = Line::new("path-pass", 0, &[Level::Sweep]);
pub const WRITE: Line = Line::new("path-write", 1, &[Level::Path, Level::Ray]);
pub const DONE: Line = Line::landmark("scan-done");

const PATHS_PER_UNIT: usize = 512;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The total radiance of each pixel's paths.
    pub(super) sums: TiledGrid<Rgb>,
    /// The number of paths that have been traced, over all pixels.
    pub(super) paths: u64,
    pub(super) bounces: u64,
}

/// The place of the steps of one pass. A pixel's path in that pass has the same number.
pub fn pass_place(pass: u32) -> Place {
    Place { item: Some(pass), ..Place::NOWHERE }
}

impl PathTracer {
    /// Adds the path of one pass to each of a run of pixels.
    fn trace_pass(
        &self,
        pass: u32,
        pixels: Range<usize>,
        state: &mut State,
        probe: &mut impl Probe<PathState>,
    ) -> Result<(), Break> {
        probe.report_if(pixels.start == 0, &PASS, pass_place(pass), PathState::default())?;
        for pixel in pixels.map(|index| self.scene.size.pixel(index)) {
            let path = self.trace_path(pixel, pass, probe)?;
            state.paths += 1;
            state.bounces += u64::from(path.bounce);
            state.sums[pixel] += path.radiance;
            probe.report(&WRITE, pass_place(pass).at(pixel), path.with_pixel_mean(state.sums[pixel], pass + 1))?;
        }
        Ok(())
    }

    /// What the buffers hold for a pixel whose first `count` paths add up to `sum`. The depth and the polygon are those
    /// of its central ray.
    pub fn pixel_sample(&self, pixel: Pixel, sum: Rgb, count: u32) -> Option<PixelSample> {
        if count == 0 {
            return None;
        }
        let across = self.scene.options.samples;
        let central = self.eye_ray(pixel, across / 2 * (across + 1));
        let hit = self.caster.intersect_segment(&central);
        let sample = ray_hits::sample(&self.scene, &self.lens, &self.caster, &central.ray, hit, sum / count as f32);
        Some(PixelSample { work: count, ..sample })
    }

    /// How many paths a pixel has had, when the whole picture has had `paths`.
    pub fn paths_of_pixel(size: Size, pixel: Pixel, paths: u64) -> u32 {
        (paths.saturating_sub(size.index(pixel) as u64)).div_ceil(size.area() as u64) as u32
    }

    /// The pass that a unit belongs to, and the indices of its pixels in reading order.
    fn pass_and_pixels(&self, unit: usize) -> (u32, Range<usize>) {
        let pass = unit / self.units_per_pass();
        let first = unit % self.units_per_pass() * PATHS_PER_UNIT;
        (pass as u32, first..self.scene.size.area().min(first + PATHS_PER_UNIT))
    }

    fn units_per_pass(&self) -> usize {
        self.scene.size.area().div_ceil(PATHS_PER_UNIT)
    }
}

impl Algorithm for PathTracer {
    type State = State;
    type Detail = PathState;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        Ok(Self::new(scene))
    }

    fn start(&self) -> State {
        State { sums: TiledGrid::new(self.scene.size, Rgb::ZERO), paths: 0, bounces: 0 }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.units_per_pass() * self.scene.options.paths as usize + 1)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<PathState>) -> Result<(), Break> {
        let (pass, pixels) = self.pass_and_pixels(unit);
        if pass == self.scene.options.paths {
            return probe.report(&DONE, Place::NOWHERE, PathState::default());
        }
        self.trace_pass(pass, pixels, state, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        let (pass, pixels) = self.pass_and_pixels(unit);
        pattern.item.is_none_or(|item| item == pass)
            && pattern.pixel().is_none_or(|pixel| pixels.contains(&self.scene.size.index(pixel)))
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.sums.bytes_not_shared_with(&earlier.sums)
    }
}
