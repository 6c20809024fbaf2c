//! Building the hierarchy from the top down, by the surface area heuristic (SAH).

use super::{
    Hierarchy, PRIMITIVES_BETWEEN_PAUSES,
    large_primitives::LargePrimitives,
    node::{Child, Node, PADDING, WIDTH},
    primitives::{BvhPrimitives, SphereShape, TRIANGLE_PADDING},
};
use crate::{
    base::sliced_task::{block_on, pause_in_browser},
    scene::Geometry,
    step::{SourceFile, this_source},
};
use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;

pub const SOURCE: SourceFile = this_source!("build.rs");

/// The most primitives in a leaf.
const MAX_LEAF_PRIMITIVES: usize = 3;
/// The number of bins along each axis. A split is tried between each bin and the next.
const BINS: usize = 16;
/// Below this many levels, groups are split at the median. That bounds the depth, whatever the scene.
const MAX_SAH_DEPTH: usize = 12;
/// The greatest possible depth. Each level of median splits leaves an eighth of the primitives.
pub const MAX_DEPTH: usize = MAX_SAH_DEPTH + 10;

/// How many threads a build may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threads {
    One,
    All,
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy)]
struct Aabb {
    min: Vec3A,
    max: Vec3A,
}

impl Aabb {
    const EMPTY: Self = Self { min: Vec3A::MAX, max: Vec3A::MIN };

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Half its surface area, to which the chance that a ray enters it is proportional.
    fn half_area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

/// The primitives whose centres fall in one interval of an axis, or in several.
#[derive(Clone, Copy)]
struct Bin {
    bounds: Aabb,
    count: u32,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Aabb::EMPTY, count: 0 };

    fn union(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), count: self.count + other.count }
    }

    /// Its term in the surface area heuristic.
    fn cost(self) -> f32 {
        self.bounds.half_area() * self.count as f32
    }
}

/// The box of one primitive.
#[derive(Clone, Copy)]
struct PrimitiveBox {
    corners: [Vec3; 2],
    primitive: u32,
}

impl PrimitiveBox {
    fn bounds(&self) -> Aabb {
        Aabb { min: self.corners[0].into(), max: self.corners[1].into() }
    }

    /// Twice its centre, which orders boxes as the centre does and saves a multiplication.
    fn doubled_center(&self) -> Vec3A {
        self.bounds().min + self.bounds().max
    }
}

/// Some primitives that will share a box. `first` is their position among all the primitives.
struct Group<'a> {
    items: &'a mut [PrimitiveBox],
    first: usize,
    bounds: Aabb,
    center_bounds: Aabb,
}

impl<'a> Group<'a> {
    fn new(items: &'a mut [PrimitiveBox], first: usize) -> Self {
        let mut bounds = Aabb::EMPTY;
        let mut center_bounds = Aabb::EMPTY;
        for item in &*items {
            bounds = bounds.union(item.bounds());
            center_bounds = center_bounds.union(Aabb { min: item.doubled_center(), max: item.doubled_center() });
        }
        Self { items, first, bounds, center_bounds }
    }

    /// Partitions the items at the cheapest split, and returns its axis and the number of items on its lower side.
    fn partition_by_sah(&mut self) -> Option<(usize, usize)> {
        let used = BINS.min(self.items.len());
        let scale = used as f32 * 0.999 / (self.center_bounds.max - self.center_bounds.min).max(Vec3A::splat(1e-30));
        let least = self.center_bounds.min;
        let bins_of = |item: &PrimitiveBox| {
            ((item.doubled_center() - least) * scale).as_uvec3().to_array().map(|bin| bin as usize % BINS)
        };
        let mut bins = [[Bin::EMPTY; BINS]; 3];
        for item in &*self.items {
            for (bins, bin) in bins.iter_mut().zip(bins_of(item)) {
                bins[bin] = bins[bin].union(Bin { bounds: item.bounds(), count: 1 });
            }
        }
        let mut least_cost = f32::INFINITY;
        let mut best = None;
        for (axis, bins) in bins.iter().enumerate() {
            let mut above = [0.0; BINS];
            let mut upper = Bin::EMPTY;
            let mut lower = Bin::EMPTY;
            for bin in (1..used).rev() {
                upper = upper.union(bins[bin]);
                above[bin] = upper.cost();
            }
            for bin in 1..used {
                lower = lower.union(bins[bin - 1]);
                let cost = lower.cost() + above[bin];
                if cost < least_cost && (1..self.items.len()).contains(&(lower.count as usize)) {
                    least_cost = cost;
                    best = Some((axis, bin));
                }
            }
        }
        let (axis, bin) = best?;
        let mut below = 0;
        for k in 0..self.items.len() {
            let is_below = bins_of(&self.items[k])[axis] < bin;
            self.items.swap(below, k);
            below += usize::from(is_below);
        }
        Some((axis, below))
    }

    fn partition_at_median(&mut self) -> (usize, usize) {
        let axis = (self.center_bounds.max - self.center_bounds.min).max_position();
        let half = self.items.len() / 2;
        self.items.select_nth_unstable_by(half, |a, b| a.doubled_center()[axis].total_cmp(&b.doubled_center()[axis]));
        (axis, half)
    }

    /// Splits the group. It keeps the lower side, and returns the upper side with the axis.
    fn split(&mut self, depth: usize) -> (Self, usize) {
        let by_sah = if depth < MAX_SAH_DEPTH { self.partition_by_sah() } else { None };
        let (axis, below) = by_sah.unwrap_or_else(|| self.partition_at_median());
        let (lower, upper) = std::mem::take(&mut self.items).split_at_mut(below);
        *self = Self::new(lower, self.first);
        (Self::new(upper, self.first + below), axis)
    }
}

/// Splits a group's largest parts until they fill a node. The caller sets the node's children.
async fn split_into_children(whole: Group<'_>, depth: usize) -> (Node, SmallVec<[Group<'_>; WIDTH]>) {
    let is_large = whole.items.len() > PRIMITIVES_BETWEEN_PAUSES;
    let mut groups: SmallVec<[Group; WIDTH]> = smallvec![whole];
    // For each octant of ray directions, these are the slots from the nearest to the farthest.
    let mut orders = [[0; WIDTH]; 8];
    while groups.len() < WIDTH {
        // Spare slots are spent on splitting leaves too, since a box is far cheaper to test than a primitive.
        let urgency = |group: &Group| {
            let size = if depth < MAX_SAH_DEPTH { group.bounds.half_area() } else { group.items.len() as f32 };
            (group.items.len() > MAX_LEAF_PRIMITIVES, size)
        };
        let splittable = (0..groups.len()).filter(|&slot| groups[slot].items.len() > 1);
        let most_urgent = splittable.reduce(|a, b| if urgency(&groups[b]) > urgency(&groups[a]) { b } else { a });
        let Some(slot) = most_urgent else { break };
        let (upper, axis) = groups[slot].split(depth);
        for (octant, order) in orders.iter_mut().enumerate() {
            let lower = order.iter().position(|&other| usize::from(other) == slot).unwrap_or(0);
            let place = lower + usize::from(octant >> axis & 1 == 0);
            order.copy_within(place..WIDTH - 1, place + 1);
            order[place] = groups.len() as u8;
        }
        groups.push(upper);
        if is_large {
            pause_in_browser().await;
        }
    }
    groups.retain(|group| !group.items.is_empty());
    let mut node = Node::default();
    for (octant, order) in orders.iter().enumerate() {
        node.set_order(octant, &order[..groups.len()]);
    }
    for (slot, Group { bounds, .. }) in groups.iter().enumerate() {
        let padding = bounds.min.abs().max(bounds.max.abs()).max_element() * PADDING + 100.0 * TRIANGLE_PADDING as f32;
        for axis in 0..3 {
            node.sides[0][axis][slot] = bounds.min[axis] - padding;
            node.sides[1][axis][slot] = bounds.max[axis] + padding;
        }
    }
    (node, groups)
}

/// Appends the nodes of a group's subtree, beginning with its root.
async fn build_subtree(whole: Group<'_>, depth: usize, threads: Threads, nodes: &mut Vec<Node>) {
    let parent = nodes.len();
    let is_parallel = threads == Threads::All && whole.items.len() > 4096;
    let is_large = whole.items.len() > PRIMITIVES_BETWEEN_PAUSES;
    let (node, groups) = split_into_children(whole, depth).await;
    nodes.push(node);
    let mut large = Vec::new();
    for (slot, group) in groups.into_iter().enumerate() {
        if group.items.len() <= MAX_LEAF_PRIMITIVES {
            nodes[parent].children[slot] = Child::of_primitives(group.first..group.first + group.items.len());
        } else if is_parallel {
            large.push((slot, group));
        } else {
            nodes[parent].children[slot] = Child::of_node(nodes.len());
            Box::pin(build_subtree(group, depth + 1, Threads::One, nodes)).await;
            if is_large {
                pause_in_browser().await;
            }
        }
    }
    if is_parallel {
        build_subtrees_in_parallel(parent, large, depth + 1, nodes);
    }
}

/// Builds the subtrees of some slots of the node `parent`, each on its own thread, and appends their nodes.
fn build_subtrees_in_parallel(parent: usize, large: Vec<(usize, Group)>, depth: usize, nodes: &mut Vec<Node>) {
    let build_branch = |(slot, group)| {
        let mut nodes = Vec::new();
        block_on(build_subtree(group, depth, Threads::All, &mut nodes));
        (slot, nodes)
    };
    for (slot, mut branch) in large.into_par_iter().map(build_branch).collect::<Vec<(usize, _)>>() {
        let first = nodes.len();
        nodes[parent].children[slot] = Child::of_node(first);
        for child in branch.iter_mut().flat_map(|node| &mut node.children) {
            *child = child.node().map_or(*child, |index| Child::of_node(first + index));
        }
        nodes.append(&mut branch);
    }
}

/// Builds the hierarchy of a geometry. The result does not depend on the number of threads.
pub(super) async fn hierarchy(geometry: &Geometry, spheres: SphereShape, threads: Threads) -> Arc<Hierarchy> {
    let (mut primitives, boxes) = BvhPrimitives::of(geometry, spheres).await;
    let large_primitives = LargePrimitives::new(&primitives.list, &boxes, geometry.bounds.radius());
    let mut items: Vec<PrimitiveBox> =
        boxes.into_iter().zip(0..).map(|(corners, primitive)| PrimitiveBox { corners, primitive }).collect();
    let mut nodes = Vec::new();
    build_subtree(Group::new(&mut items, 0), 0, threads, &mut nodes).await;
    // The primitives are put in the items' order, one cycle of the permutation at a time, so that a large model needs
    // no second copy.
    for start in 0..items.len() {
        let mut place = start;
        loop {
            let from = std::mem::replace(&mut items[place].primitive, place as u32) as usize;
            if from == start {
                break;
            }
            primitives.list.swap(place, from);
            place = from;
            if (place + 1).is_multiple_of(PRIMITIVES_BETWEEN_PAUSES) {
                pause_in_browser().await;
            }
        }
    }
    let bounds = geometry.bounds;
    Arc::new(Hierarchy {
        center: bounds.center(),
        inverse_radius: bounds.radius().recip(),
        nodes,
        primitives,
        large_primitives,
    })
}
