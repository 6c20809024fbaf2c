//! The hierarchy's pseudocode, the values in its sentences, its counters and its marks in the world view.

use super::{
    BvhTracer, DONE, Detail, SOURCE, WRITE,
    build::{self, COST, ENCLOSE, LEAF, SORT, SPLIT},
    traversal::{self, EYE, INTERSECT, PUSH, SKIP, SLABS},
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

/// The reason for skipping a box in which the ray spends this interval.
pub fn reason_to_skip([enter, leave]: [f64; 2]) -> &'static str {
    if enter > leave {
        "misses"
    } else if leave < 0.0 {
        "behind"
    } else {
        "beyond"
    }
}

impl Explain for BvhTracer {
    fn sources() -> Vec<SourceFile> {
        vec![SOURCE, build::SOURCE, traversal::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        vec![&ENCLOSE, &LEAF, &SORT, &COST, &SPLIT, &EYE, &SLABS, &SKIP, &PUSH, &INTERSECT, &WRITE, &DONE]
    }

    fn arguments(&self, Event { place, detail, .. }: &Event<Detail>) -> Arguments {
        let node = Value::from(place.item.map(|node| node + 1));
        let count = place.item.map(|_| match detail {
            Detail::Build(split) => split.counts[0] + split.counts[1],
            Detail::Traversal(traversal) => traversal.surfaces_in_box,
        });
        let mut arguments = arguments![node = node, count = count, x = place.column, y = place.row];
        arguments.extend(match *detail {
            Detail::Build(split) => arguments![
                axis = AXES[split.axis],
                first = split.counts[0],
                second = split.counts[1],
                cost = number::fixed(split.cost, 2)
            ],
            Detail::Traversal(traversal) => arguments![
                enter = format_distance(traversal.box_interval[0]),
                leave = format_distance(traversal.box_interval[1]),
                why = reason_to_skip(traversal.box_interval),
                nearest = format_distance(traversal.nearest.map_or(f64::INFINITY, |hit| hit.distance)),
                boxes = traversal.box_tests,
                surfaces = traversal.surface_tests,
            ],
        });
        arguments
    }

    fn buffers(paused: &Paused<Self>) -> Buffers {
        let state = Arc::clone(&paused.state);
        Buffers::new(paused.algorithm.scene.size, move |pixel| state.picture[pixel])
    }

    fn counters(Paused { algorithm, state, .. }: &Paused<Self>) -> Vec<Counter> {
        vec![
            counter!("surfaces", algorithm.surface_boxes.len() as u64),
            counter!("boxes", state.tree.nodes.len() as u64),
            counter!("box-tests", state.box_tests),
            counter!("surface-tests", state.surface_tests),
        ]
    }

    fn overlay(Paused { algorithm, state, event, .. }: &Paused<Self>, _: &PanelContext) -> Overlay {
        let mut world = Vec::new();
        if let Some(node) = event.place.item {
            let corners = state.tree.nodes[node as usize].bounds.corners();
            // An edge joins two corners whose numbers differ in one bit.
            let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit])).filter(|[from, to]| from != to);
            world.extend(edges.map(|[from, to]| Mark::line(corners[from], corners[to], Tone::Accent)));
        }
        if let Some(pixel) = event.place.pixel() {
            let ray = algorithm.eye_ray(pixel);
            world.push(Mark::line(ray.origin, ray.at(algorithm.lens.depth_range[1]), Tone::Eye));
        }
        Overlay { world, ..Overlay::default() }
    }
}
