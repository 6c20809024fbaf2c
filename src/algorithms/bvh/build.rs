//! Building the hierarchy from the top down, one node at a time.

use super::{BvhTracer, Detail, node_place, tree::BinaryTree};
use crate::{
    scene::{Bounds, render_options::Split},
    step::{Break, Level, Line, Probe, SourceFile, this_source},
};

pub const SOURCE: SourceFile = this_source!("build.rs");

pub const ENCLOSE: Line = Line::new("bvh-enclose", 0, &[]);
pub const LEAF: Line = Line::new("bvh-leaf", 1, &[Level::Node]);
pub const SORT: Line = Line::new("bvh-sort", 1, &[]).calling(&SOURCE, "sorted_along");
pub const COST: Line = Line::new("bvh-cost", 1, &[]).calling(&SOURCE, "split_cost");
pub const SPLIT: Line = Line::new("bvh-split", 1, &[Level::Node]);

/// The most places at which the surface area heuristic tries a split.
const MAX_CANDIDATES: usize = 15;

/// One way to split a node's surfaces in two. It is also what each step of the build reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SplitCandidate {
    pub axis: usize,
    /// The number of surfaces on each side.
    pub counts: [usize; 2],
    /// The box round each side.
    pub sides: [Bounds; 2],
    /// The number of surfaces that a ray which enters the node can expect to be tested against.
    pub cost: f64,
}

impl BvhTracer {
    /// Builds the node that is on top of the tree's stack, if there is one.
    pub fn build_node(&self, tree: &mut BinaryTree, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let Some(pending) = tree.pending.pop() else { return Ok(()) };
        let count = pending.surfaces.len();
        let place = node_place(tree.nodes.len());
        let bounds = self.box_around(&pending.surfaces);
        let unsplit = SplitCandidate { axis: 0, counts: [count, 0], sides: [bounds; 2], cost: f64::INFINITY };
        let node = tree.add_node(&pending, bounds);
        probe.report(&ENCLOSE, place, unsplit)?;
        if count <= self.scene.options.leaf_size as usize {
            tree.leaf_surfaces.extend(pending.surfaces.iter().copied());
            return probe.report(&LEAF, place, unsplit);
        }
        let axis = self.longest_axis(&pending.surfaces);
        let sorted = self.sorted_along(axis, &pending.surfaces);
        probe.report(&SORT, place, SplitCandidate { axis, ..unsplit })?;
        let mut best = unsplit;
        for (counts, sides) in self.places_to_split(&sorted) {
            let cost = split_cost(&bounds, &sides, counts);
            probe.report(&COST, place, SplitCandidate { axis, counts, sides, cost })?;
            // The first candidate is always taken, since a box with no area gives costs that cannot be compared.
            if cost < best.cost || best.counts == unsplit.counts {
                best = SplitCandidate { axis, counts, sides, cost };
            }
        }
        tree.split(node, axis, sorted.split_at(best.counts[0]));
        probe.report(&SPLIT, place, best)
    }

    fn box_around(&self, surfaces: &[usize]) -> Bounds {
        union(surfaces.iter().map(|&surface| &self.surface_boxes[surface]))
    }

    /// The axis along which the centres of the surfaces spread most.
    fn longest_axis(&self, surfaces: &[usize]) -> usize {
        let centers = Bounds::around(surfaces.iter().map(|&surface| self.surface_boxes[surface].center()));
        (centers.max - centers.min).max_position()
    }

    /// The surfaces in the order of their centres along an axis. On a tie the lower index comes first.
    fn sorted_along(&self, axis: usize, surfaces: &[usize]) -> Vec<usize> {
        let with_center = |&surface: &usize| (self.surface_boxes[surface].center()[axis], surface);
        let mut keyed: Vec<(f64, usize)> = surfaces.iter().map(with_center).collect();
        keyed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        keyed.into_iter().map(|(_, surface)| surface).collect()
    }

    /// Evenly spaced places to split the sorted surfaces, each with the count and the box of both sides. The median is
    /// the case of a single place.
    fn places_to_split(&self, sorted: &[usize]) -> Vec<([usize; 2], [Bounds; 2])> {
        let count = sorted.len();
        let places = if self.scene.options.split == Split::Median { 1 } else { MAX_CANDIDATES.min(count - 1) };
        let position = |place: usize| place * count / (places + 1);
        // Each surface is visited only once, to find the box of its bucket. A side's box is a union of buckets.
        let bucket_box = |bucket| self.box_around(&sorted[position(bucket)..position(bucket + 1)]);
        let buckets: Vec<Bounds> = (0..=places).map(bucket_box).collect();
        let split_at = |place| {
            let counts = [position(place), count - position(place)];
            (counts, [union(&buckets[..place]), union(&buckets[place..])])
        };
        (1..=places).map(split_at).collect()
    }
}

/// The surface area heuristic: the chance that a ray in the whole box enters a side is the ratio of their areas.
fn split_cost(whole: &Bounds, sides: &[Bounds; 2], counts: [usize; 2]) -> f64 {
    (surface_area(&sides[0]) * counts[0] as f64 + surface_area(&sides[1]) * counts[1] as f64) / surface_area(whole)
}

fn surface_area(bounds: &Bounds) -> f64 {
    let size = bounds.max - bounds.min;
    2.0 * (size.x * size.y + size.y * size.z + size.z * size.x)
}

fn union<'a>(boxes: impl IntoIterator<Item = &'a Bounds>) -> Bounds {
    Bounds::around(boxes.into_iter().flat_map(|bounds| [bounds.min, bounds.max]))
}
