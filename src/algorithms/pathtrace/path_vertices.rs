//! Tracing one path again by itself, and gathering its steps into one record for each surface that it hits.

use super::{EMIT, HIT, MISS, PathState, PathTracer, SAMPLE_LIGHT};
use crate::{
    base::{Pixel, Rgb},
    scene::PolygonIx,
    step::{Event, Silent, uninterrupted},
};

/// What happens to a path at one hit, or where it leaves the scene.
pub struct PathVertex {
    pub polygon: Option<PolygonIx>,
    /// The throughput with which the path arrives.
    pub throughput: Rgb,
    /// The radiance that the path gains here.
    pub contribution: Rgb,
    /// The probability of survival in the latest game of Russian roulette, when the path leaves.
    pub survival_probability: f32,
}

impl PathVertex {
    /// Each vertex is made of the steps from one hit up to the next.
    pub fn all_of(steps: &[Event<PathState>]) -> Vec<Self> {
        let vertex = |steps: &[Event<PathState>]| {
            let contributing = steps.iter().filter(|step| [&EMIT, &SAMPLE_LIGHT, &MISS].contains(&step.line));
            Self {
                polygon: steps[0].detail.polygon,
                throughput: steps[0].detail.throughput,
                contribution: contributing.map(|step| step.detail.contribution).sum(),
                survival_probability: steps[steps.len() - 1].detail.survival_probability,
            }
        };
        steps.chunk_by(|_, next| ![&HIT, &MISS].contains(&next.line)).skip(1).map(vertex).collect()
    }
}

impl PathTracer {
    pub fn path_steps(&self, pixel: Pixel, number: u32) -> Vec<Event<PathState>> {
        let mut steps = Vec::new();
        uninterrupted(self.trace_path(pixel, number, &mut |step: Event<PathState>| {
            steps.push(step);
            Ok(())
        }));
        steps
    }

    pub fn path_radiance(&self, pixel: Pixel, number: u32) -> Rgb {
        uninterrupted(self.trace_path(pixel, number, &mut Silent)).radiance
    }
}
