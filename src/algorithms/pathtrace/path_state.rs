//! The variables of one path, which are also what each of the path tracer's steps reports.

use super::bsdf::{BsdfSample, Lobe};
use crate::{
    base::Rgb,
    scene::{PolygonIx, Ray},
    step::{SourceFile, this_source},
};
use glam::DVec3;

pub const SOURCE: SourceFile = this_source!("path_state.rs");

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PathState {
    /// The number of times that the path has scattered.
    pub bounce: u32,
    /// The point that the path has reached.
    pub point: DVec3,
    /// The polygon that the point lies on.
    pub polygon: Option<PolygonIx>,
    pub direction: DVec3,
    /// How the path scattered at its last bounce.
    pub lobe: Lobe,
    /// Whether any of its bounces was off a matt surface.
    pub has_matt_bounce: bool,
    /// β: the fraction of any light found from here on that reaches the eye. It is 0 once the path is absorbed.
    pub throughput: Rgb,
    /// L: the light that the path has gathered so far.
    pub radiance: Rgb,
    /// What the current step has added to the radiance.
    pub contribution: Rgb,
    /// The point of an emitter that the current step has sampled.
    pub emitter_point: Option<DVec3>,
    /// The chance that the path had in its last game of Russian roulette.
    pub survival_probability: f32,
}

impl PathState {
    /// A path that is about to leave the eye.
    #[inline]
    pub fn at_eye(ray: &Ray) -> Self {
        Self {
            throughput: Rgb::ONE,
            radiance: Rgb::ZERO,
            point: ray.origin,
            direction: ray.direction,
            ..Self::default()
        }
    }

    #[inline]
    pub fn add_radiance(&mut self, contribution: Rgb) {
        self.radiance += contribution;
        self.contribution = contribution;
    }

    /// The report of a finished path, whose `contribution` is the mean of the `count` paths that its pixel has had.
    #[inline]
    pub fn with_pixel_mean(self, sum: Rgb, count: u32) -> Self {
        Self { contribution: sum / count as f32, ..self }
    }

    /// Sends the path on in the sampled direction, and multiplies its throughput by the sample's weight.
    #[inline(always)]
    pub fn scatter(&mut self, sample: BsdfSample) {
        self.throughput *= sample.weight;
        self.direction = sample.direction;
        self.lobe = sample.lobe;
        self.has_matt_bounce |= sample.lobe == Lobe::Matt;
        self.bounce += 1;
        self.contribution = Rgb::ZERO;
    }
}
