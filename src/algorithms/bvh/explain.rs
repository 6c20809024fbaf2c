//! The hierarchy's pseudocode, sentences and marks.

use super::{
    BvhTracer, DONE, Detail, EYE, INTERSECT, PUSH, SKIP, SLABS, SOURCE, WRITE, build,
    build::{COST, ENCLOSE, LEAF, SORT, SPLIT},
};
use crate::{
    base::{
        Value, number,
        text::{Arguments, arguments},
    },
    exhibit::{Explain, Mark, Overlay, PanelContext, Tone},
    step::{Buffers, Counter, Event, Line, Paused, SourceFile, counter},
};
use std::sync::Arc;

pub const AXES: [&str; 3] = ["x", "y", "z"];

pub fn format_distance(value: f64) -> number::Number {
    number::trimmed(value, number::decimals_for(value, 3).min(4))
}

impl Explain for BvhTracer {
    fn sources() -> Vec<SourceFile> {
        vec![SOURCE, build::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        vec![&ENCLOSE, &LEAF, &SORT, &COST, &SPLIT, &EYE, &SLABS, &SKIP, &PUSH, &INTERSECT, &WRITE, &DONE]
    }

    fn arguments(&self, Event { place, detail, .. }: &Event<Detail>) -> Arguments {
        let count = place.item.map(|node| self.tree.nodes[node as usize].surfaces.len());
        let own = match *detail {
            Detail::Build(it) => arguments![
                axis = AXES[it.axis],
                first = it.first_count,
                second = count.unwrap_or(0) - it.first_count,
                cost = number::fixed(it.cost, 2)
            ],
            Detail::Traversal(it) => arguments![
                enter = format_distance(it.box_interval[0]),
                leave = format_distance(it.box_interval[1]),
                why = if it.box_interval[0] > it.box_interval[1] {
                    "misses"
                } else if it.box_interval[1] < 0.0 {
                    "behind"
                } else {
                    "beyond"
                },
                nearest = format_distance(it.nearest.map_or(f64::INFINITY, |hit| hit.distance)),
                boxes = it.box_tests,
                surfaces = it.surface_tests,
            ],
        };
        let node = Value::from(place.item.map(|node| node + 1));
        [arguments![node = node, count = count, x = place.column, y = place.row], own].concat()
    }

    fn buffers(moment: &Paused<Self>) -> Buffers {
        let state = Arc::clone(&moment.state);
        Buffers::new(moment.algorithm.scene.size, move |pixel| state.picture[pixel])
    }

    fn counters(Paused { algorithm, state, .. }: &Paused<Self>) -> Vec<Counter> {
        vec![
            counter!("surfaces", algorithm.tree.order.len() as u64),
            counter!("boxes", state.built as u64),
            counter!("box-tests", state.box_tests),
            counter!("surface-tests", state.surface_tests),
        ]
    }

    fn overlay(Paused { algorithm, event, .. }: &Paused<Self>, _: &PanelContext) -> Overlay {
        let mut world = Vec::new();
        if let Some(corners) = event.place.item.map(|node| algorithm.tree.nodes[node as usize].bounds.corners()) {
            let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit])).filter(|[from, to]| from != to);
            world.extend(edges.map(|[from, to]| Mark::line(corners[from], corners[to], Tone::Accent)));
        }
        let ray = event.place.pixel().map(|pixel| algorithm.eye_ray(pixel));
        world.extend(ray.map(|ray| Mark::line(ray.origin, ray.at(algorithm.lens.depth_range[1]), Tone::Eye)));
        Overlay { world, ..Overlay::default() }
    }
}
