//! The path tracer's pseudocode, the values in its sentences, and its counters.

use super::{
    EMIT, EYE, HIT, MISS, PathState, PathTracer, ROULETTE, SAMPLE_LIGHT, SCATTER, SOURCE,
    pixel_loop::{self, DONE, PASS, WRITE},
};
use crate::{
    base::{
        Rgb, number,
        text::{Arguments, arguments},
    },
    exhibit::Explain,
    step::{Buffers, Counter, Event, Line, Paused, SourceFile, counter},
};
use std::sync::Arc;

impl Explain for PathTracer {
    fn sources() -> Vec<SourceFile> {
        vec![SOURCE, pixel_loop::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        let mut lines = vec![&PASS, &EYE, &HIT, &MISS, &EMIT, &SAMPLE_LIGHT, &SCATTER, &ROULETTE, &WRITE, &DONE];
        lines.retain(|&line| {
            (*line != SAMPLE_LIGHT || self.samples_direct_light()) && (*line != ROULETTE || self.scene.options.roulette)
        });
        lines
    }

    fn arguments(&self, Event { place, detail: path, .. }: &Event<PathState>) -> Arguments {
        let rgb = |color| number::rgb(color, 3);
        arguments![
            x = place.column,
            y = place.row,
            number = place.item.map(|number| number + 1),
            bounce = path.bounce,
            polygon = path.polygon.map(|polygon| self.scene.geometry.name(self.scene.geometry.id(polygon))),
            surface = path.polygon.map(|polygon| self.scene.surface_name(polygon)),
            lobe = <&str>::from(path.lobe),
            throughput = rgb(path.throughput),
            gain = rgb(path.contribution),
            gains = path.contribution != Rgb::ZERO,
            light = rgb(path.radiance),
            chance = number::fixed(path.survival_probability, 2),
            survives = path.throughput != Rgb::ZERO,
        ]
    }

    fn buffers(paused: &Paused<Self>) -> Buffers {
        let tracer = Arc::clone(&paused.algorithm);
        let state = Arc::clone(&paused.state);
        let size = paused.algorithm.scene.size;
        Buffers::new(size, move |pixel| {
            tracer.pixel_sample(pixel, state.sums[pixel], Self::paths_of_pixel(size, pixel, state.paths))
        })
    }

    fn counters(paused: &Paused<Self>) -> Vec<Counter> {
        vec![counter!("paths", paused.state.paths), counter!("bounces", paused.state.bounces)]
    }
}
