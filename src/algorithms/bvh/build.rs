//! A binary hierarchy of boxes, and how each box is split.

use crate::{
    pipeline::bvh::BvhPrimitives,
    scene::{Bounds, Scene, render_options::Split},
    step::{Break, Level, Line, Place, Probe, Silent, SourceFile, this_source, uninterrupted},
};
use std::ops::Range;

pub const SOURCE: SourceFile = this_source!("build.rs");

pub const ENCLOSE: Line = Line::new("bvh-enclose", 0, &[]);
pub const LEAF: Line = Line::new("bvh-leaf", 1, &[Level::Node]);
pub const SORT: Line = Line::new("bvh-sort", 1, &[]);
pub const COST: Line = Line::new("bvh-cost", 1, &[]);
pub const SPLIT: Line = Line::new("bvh-split", 1, &[Level::Node]);

/// The most places at which a split is tried.
const MAX_CANDIDATES: usize = 15;

/// One box. They are numbered in the order that they are made, so the first child is the next one.
#[derive(Clone, Debug)]
pub struct Node {
    pub bounds: Bounds,
    /// Into [`Tree::order`].
    pub surfaces: Range<usize>,
    pub depth: u32,
    /// The axis that it is split along, and its second child.
    pub split: Option<(usize, usize)>,
}

/// The values of a step of building.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SplitCandidate {
    pub axis: usize,
    /// How many surfaces go to the first side, the two sides' boxes, and the tests that a ray may expect.
    pub first_count: usize,
    pub sides: [Bounds; 2],
    pub cost: f64,
}

/// See the module.
pub struct BinaryTree {
    pub primitives: BvhPrimitives,
    pub boxes: Vec<Bounds>,
    pub order: Vec<usize>,
    pub nodes: Vec<Node>,
}

fn surface_area(Bounds { min, max }: Bounds) -> f64 {
    let size = max - min;
    2.0 * (size.x * size.y + size.y * size.z + size.z * size.x)
}

pub fn place(node: usize) -> Place {
    Place { item: Some(node as u32), ..Place::NOWHERE }
}

impl BinaryTree {
    /// Its boxes are a hair larger than their surfaces, so that rounding loses none.
    pub fn new(scene: &Scene, (primitives, boxes): (BvhPrimitives, Vec<[glam::Vec3; 2]>)) -> Self {
        let (center, radius) = (scene.geometry.bounds.center(), scene.geometry.bounds.radius());
        let in_world = |[min, max]: [glam::Vec3; 2]| Bounds {
            min: center + (min.as_dvec3() - 1e-6) * radius,
            max: center + (max.as_dvec3() + 1e-6) * radius,
        };
        let mut order = Vec::from_iter(0..boxes.len());
        let mut tree =
            Self { primitives, boxes: boxes.into_iter().map(in_world).collect(), order: Vec::new(), nodes: Vec::new() };
        tree.grow(scene, &mut order, 0, 0);
        Self { order, ..tree }
    }

    fn grow(&mut self, scene: &Scene, own: &mut [usize], start: usize, depth: u32) {
        let node = self.nodes.len();
        self.nodes.push(Node { bounds: self.around(own), surfaces: start..start + own.len(), depth, split: None });
        if let Some(SplitCandidate { axis, first_count, .. }) =
            uninterrupted(self.part::<SplitCandidate>(scene, node, own, &mut Silent))
        {
            self.grow(scene, &mut own[..first_count], start, depth + 1);
            self.nodes[node].split = Some((axis, self.nodes.len()));
            self.grow(scene, &mut own[first_count..], start + first_count, depth + 1);
        }
    }

    fn around(&self, surfaces: &[usize]) -> Bounds {
        Bounds::around(surfaces.iter().flat_map(|&surface| [self.boxes[surface].min, self.boxes[surface].max]))
    }

    /// Sorts a node's surfaces, and chooses where to part them.
    pub fn part<D: From<SplitCandidate>>(
        &self,
        scene: &Scene,
        node: usize,
        own: &mut [usize],
        probe: &mut impl Probe<D>,
    ) -> Result<Option<SplitCandidate>, Break> {
        let (count, place, whole) = (own.len(), place(node), self.around(own));
        let mut best = SplitCandidate { axis: 0, first_count: count, sides: [whole; 2], cost: f64::INFINITY };
        probe.report(&ENCLOSE, place, best)?;
        if count <= scene.options.leaf_size as usize {
            return probe.report(&LEAF, place, best).map(|()| None);
        }
        let centers = Bounds::around(own.iter().map(|&surface| self.boxes[surface].center()));
        let axis = (centers.max - centers.min).max_position();
        own.sort_by(|&a, &b| self.boxes[a].center()[axis].total_cmp(&self.boxes[b].center()[axis]).then(a.cmp(&b)));
        probe.report(&SORT, place, SplitCandidate { axis, ..best })?;
        let tried = if scene.options.split == Split::Median { 1 } else { MAX_CANDIDATES.min(count - 1) };
        for first_count in (1..=tried).map(|candidate| candidate * count / (tried + 1)) {
            let sides = [self.around(&own[..first_count]), self.around(&own[first_count..])];
            let cost = (surface_area(sides[0]) * first_count as f64
                + surface_area(sides[1]) * (count - first_count) as f64)
                / surface_area(whole);
            probe.report(&COST, place, SplitCandidate { axis, first_count, sides, cost })?;
            if cost < best.cost || best.first_count == count {
                best = SplitCandidate { axis, first_count, sides, cost };
            }
        }
        let parting = Some(best);
        probe.report(&SPLIT, place, best)?;
        Ok(parting)
    }
}
