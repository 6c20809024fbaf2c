//! Building the hierarchy from the top down, by the surface area heuristic.

use super::{
    Hierarchy, PRIMITIVES_BETWEEN_PAUSES,
    large_primitives::LargePrimitives,
    node::{Child, Node, PADDING, WIDTH},
    primitives::{BvhPrimitives, TRIANGLE_PADDING},
};
use crate::{
    base::sliced_task::{block_on, pause_in_browser},
    scene::Geometry,
};
use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;

/// The most pieces in a leaf.
const MAX_LEAF_PRIMITIVES: usize = 3;
/// The places along each axis at which a split is tried.
const BINS: usize = 16;
/// Below this many levels, groups are simply halved. That bounds the depth, whatever the scene.
const MAX_SAH_DEPTH: usize = 12;
/// The most levels there can be: each further one leaves an eighth of the pieces.
pub const MAX_DEPTH: usize = MAX_SAH_DEPTH + 10;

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

    /// Half the surface, to which the chance of being entered is proportional.
    fn half_area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

/// A piece's box.
#[derive(Clone, Copy)]
struct PrimitiveBox {
    corners: [Vec3; 2],
    primitive: u32,
}

impl PrimitiveBox {
    fn bounds(&self) -> Aabb {
        Aabb { min: self.corners[0].into(), max: self.corners[1].into() }
    }

    /// Twice its centre.
    fn doubled_center(&self) -> Vec3A {
        self.bounds().min + self.bounds().max
    }
}

/// Items that will share a box. `first` is their place among all.
struct Group<'a> {
    items: &'a mut [PrimitiveBox],
    first: usize,
    bounds: Aabb,
    center_bounds: Aabb,
}

impl<'a> Group<'a> {
    fn new(items: &'a mut [PrimitiveBox], first: usize) -> Self {
        let (bounds, center_bounds) = items.iter().fold((Aabb::EMPTY, Aabb::EMPTY), |(extent, middles), item| {
            (
                extent.union(item.bounds()),
                middles.union(Aabb { min: item.doubled_center(), max: item.doubled_center() }),
            )
        });
        Self { items, first, bounds, center_bounds }
    }

    /// Orders the items for the cheapest split, and gives its axis and the number on its lower side.
    fn partition_by_sah(&mut self) -> Option<(usize, usize)> {
        let used = BINS.min(self.items.len());
        let scale = used as f32 * 0.999 / (self.center_bounds.max - self.center_bounds.min).max(Vec3A::splat(1e-30));
        let least = self.center_bounds.min;
        let bins_of = |item: &PrimitiveBox| {
            ((item.doubled_center() - least) * scale).as_uvec3().to_array().map(|bin| bin as usize % BINS)
        };
        let mut bins = [[(Aabb::EMPTY, 0_u32); BINS]; 3];
        for item in &*self.items {
            for (bins, bin) in bins.iter_mut().zip(bins_of(item)) {
                bins[bin] = (bins[bin].0.union(item.bounds()), bins[bin].1 + 1);
            }
        }
        let mut best = (f32::INFINITY, None);
        for (axis, bins) in bins.iter().enumerate() {
            let (mut above, mut upper, mut lower) = ([0.0; BINS], (Aabb::EMPTY, 0), (Aabb::EMPTY, 0));
            for bin in (1..used).rev() {
                upper = (upper.0.union(bins[bin].0), upper.1 + bins[bin].1);
                above[bin] = upper.0.half_area() * upper.1 as f32;
            }
            for bin in 1..used {
                lower = (lower.0.union(bins[bin - 1].0), lower.1 + bins[bin - 1].1);
                let cost = lower.0.half_area() * lower.1 as f32 + above[bin];
                if cost < best.0 && (1..self.items.len()).contains(&(lower.1 as usize)) {
                    best = (cost, Some((axis, bin)));
                }
            }
        }
        let ((axis, bin), mut below) = (best.1?, 0);
        for k in 0..self.items.len() {
            let is_below = bins_of(&self.items[k])[axis] < bin;
            self.items.swap(below, k);
            below += usize::from(is_below);
        }
        Some((axis, below))
    }

    fn partition_at_median(&mut self) -> (usize, usize) {
        let (axis, half) = ((self.center_bounds.max - self.center_bounds.min).max_position(), self.items.len() / 2);
        self.items.select_nth_unstable_by(half, |a, b| a.doubled_center()[axis].total_cmp(&b.doubled_center()[axis]));
        (axis, half)
    }

    /// Keeps the lower side of a split, and gives the upper side with the axis.
    fn split(&mut self, free: bool) -> (Self, usize) {
        let (axis, below) =
            free.then(|| self.partition_by_sah()).flatten().unwrap_or_else(|| self.partition_at_median());
        let (lower, upper) = std::mem::take(&mut self.items).split_at_mut(below);
        *self = Self::new(lower, self.first);
        (Self::new(upper, self.first + below), axis)
    }
}

/// Splits a group's largest parts until they fill a node. The node's children are left for the caller.
async fn split_into_children(whole: Group<'_>, depth: usize) -> (Node, SmallVec<[Group<'_>; WIDTH]>) {
    let is_large = whole.items.len() > PRIMITIVES_BETWEEN_PAUSES;
    let (free, mut groups): (_, SmallVec<[Group; WIDTH]>) = (depth < MAX_SAH_DEPTH, smallvec![whole]);
    let mut orders = [[0; WIDTH]; 8];
    while groups.len() < WIDTH {
        // Spare slots are spent on halving leaves too, since a box is far cheaper to test than a piece.
        let urgency = |group: &Group| {
            (
                group.items.len() > MAX_LEAF_PRIMITIVES,
                if free { group.bounds.half_area() } else { group.items.len() as f32 },
            )
        };
        let splittable = (0..groups.len()).filter(|&slot| groups[slot].items.len() > 1);
        let most_urgent = splittable.reduce(|a, b| if urgency(&groups[b]) > urgency(&groups[a]) { b } else { a });
        let Some(slot) = most_urgent else { break };
        let (upper, axis) = groups[slot].split(free);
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
    orders.iter().enumerate().for_each(|(octant, order)| node.set_order(octant, &order[..groups.len()]));
    for (slot, Group { bounds, .. }) in groups.iter().enumerate() {
        let padding = bounds.min.abs().max(bounds.max.abs()).max_element() * PADDING + 100.0 * TRIANGLE_PADDING as f32;
        for axis in 0..3 {
            node.sides[0][axis][slot] = bounds.min[axis] - padding;
            node.sides[1][axis][slot] = bounds.max[axis] + padding;
        }
    }
    (node, groups)
}

/// Appends the nodes over a group, its own first.
async fn build_subtree(whole: Group<'_>, depth: usize, parallel: bool, nodes: &mut Vec<Node>) {
    let (own, parallel) = (nodes.len(), parallel && whole.items.len() > 4096);
    let is_large = whole.items.len() > PRIMITIVES_BETWEEN_PAUSES;
    let (node, groups) = split_into_children(whole, depth).await;
    nodes.push(node);
    let mut large = Vec::new();
    for (slot, group) in groups.into_iter().enumerate() {
        if group.items.len() <= MAX_LEAF_PRIMITIVES {
            nodes[own].children[slot] = Child::of_primitives(group.first..group.first + group.items.len());
        } else if parallel {
            large.push((slot, group));
        } else {
            nodes[own].children[slot] = Child::of_node(nodes.len());
            Box::pin(build_subtree(group, depth + 1, false, nodes)).await;
            if is_large {
                pause_in_browser().await;
            }
        }
    }
    if parallel {
        build_subtrees_in_parallel(own, large, depth + 1, nodes);
    }
}

/// The same for the groups in some slots of the node `own`, each on a thread.
fn build_subtrees_in_parallel(own: usize, large: Vec<(usize, Group)>, depth: usize, nodes: &mut Vec<Node>) {
    let apart = |(slot, group)| {
        let mut nodes = Vec::new();
        block_on(build_subtree(group, depth, true, &mut nodes));
        (slot, nodes)
    };
    for (slot, mut branch) in large.into_par_iter().map(apart).collect::<Vec<(usize, _)>>() {
        let first = nodes.len();
        nodes[own].children[slot] = Child::of_node(first);
        for child in branch.iter_mut().flat_map(|node| &mut node.children) {
            *child = child.node().map_or(*child, |index| Child::of_node(first + index));
        }
        nodes.append(&mut branch);
    }
}

/// The hierarchy over [`Pieces::of`] a geometry. It is the same whether or not it is built in `parallel`.
pub async fn hierarchy(geometry: &Geometry, exact: bool, parallel: bool) -> Arc<Hierarchy> {
    let (mut primitives, boxes) = BvhPrimitives::of(geometry, exact).await;
    let large_primitives = LargePrimitives::new(&primitives.list, &boxes, geometry.bounds.radius());
    let mut items: Vec<PrimitiveBox> =
        boxes.into_iter().zip(0..).map(|(corners, primitive)| PrimitiveBox { corners, primitive }).collect();
    let mut nodes = Vec::new();
    build_subtree(Group::new(&mut items, 0), 0, parallel, &mut nodes).await;
    // The pieces take the items' order, cycle by cycle, so that a large model needs no second copy.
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
