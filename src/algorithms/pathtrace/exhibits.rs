//! The path tracer's pseudocode, sentences and counters.

use super::{
    EMIT, EYE, HIT, LAMP, MISS, Path, PathTracer, ROULETTE, SCATTER, SOURCE,
    units::{self, DONE, PASS, WRITE},
};
use crate::{
    base::{
        Rgb, number,
        text::{Arguments, arguments},
    },
    exhibit::Explain,
    step::{Buffers, Counter, Event, Line, Moment, Source, counter},
};
use std::sync::Arc;

impl Explain for PathTracer {
    fn sources() -> Vec<Source> {
        vec![SOURCE, units::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        let mut lines = vec![&PASS, &EYE, &HIT, &MISS, &EMIT, &LAMP, &SCATTER, &ROULETTE, &WRITE, &DONE];
        lines.retain(|&line| {
            (*line != LAMP || self.samples_light()) && (*line != ROULETTE || self.scene.options.roulette)
        });
        lines
    }

    fn arguments(&self, Event { place, detail: path, .. }: &Event<Path>) -> Arguments {
        let rgb = |color| number::rgb(color, 3);
        arguments![
            x = place.column,
            y = place.row,
            number = place.item.map(|number| number + 1),
            bounce = path.bounce,
            polygon = path.polygon.map(|polygon| self.scene.geometry.name(self.scene.geometry.id(polygon))),
            lobe = <&str>::from(path.lobe),
            throughput = rgb(path.throughput),
            gain = rgb(path.gain),
            gains = path.gain != Rgb::ZERO,
            light = rgb(path.light),
            chance = number::fixed(path.chance, 2),
            survives = path.throughput != Rgb::ZERO,
        ]
    }

    fn buffers(moment: &Moment<Self>) -> Buffers {
        let (tracer, state, size) =
            (Arc::clone(&moment.algorithm), Arc::clone(&moment.state), moment.algorithm.scene.size);
        Buffers::new(size, move |pixel| tracer.sample(pixel, state.sums[pixel], Self::count(size, pixel, state.paths)))
    }

    fn counters(moment: &Moment<Self>) -> Vec<Counter> {
        vec![counter!("paths", moment.state.paths), counter!("bounces", moment.state.bounces)]
    }
}
