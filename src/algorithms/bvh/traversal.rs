//! Finding a ray's nearest hit by walking the hierarchy with a stack.

use super::{
    BvhTracer, Detail, node_place,
    tree::{BinaryTree, ROOT},
};
use crate::{
    base::{Mistake, Pixel},
    pipeline::{bvh::Hit, shading::ray_hits},
    scene::{Bounds, Ray},
    step::{Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use glam::DVec3;
use std::ops::Range;

pub const SOURCE: SourceFile = this_source!("traversal.rs");

pub const EYE: Line = Line::new("bvh-eye", 0, &[]);
pub const SLABS: Line = Line::new("bvh-slabs", 1, &[]).calling(&SOURCE, "slabs");
pub const SKIP: Line = Line::new("bvh-skip", 2, &[Level::Node]);
pub const PUSH: Line = Line::new("bvh-push", 2, &[Level::Node]);
pub const INTERSECT: Line = Line::new("bvh-meet", 2, &[Level::Node]).calling(&SOURCE, "intersect_surfaces");

/// The variables of one ray's traversal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traversal {
    /// The distances at which the ray enters and leaves the current box.
    pub box_interval: [f64; 2],
    /// The number of surfaces in the current box.
    pub surfaces_in_box: usize,
    pub nearest: Option<Hit>,
    pub box_tests: u32,
    pub surface_tests: u32,
}

impl BvhTracer {
    /// Finds the nearest hit of a pixel's ray in a tree that has been built.
    pub fn traverse(
        &self,
        tree: &BinaryTree,
        pixel: Pixel,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Traversal, Break> {
        let ray = self.eye_ray(pixel);
        // The end of this range moves to each nearer hit.
        let mut range = ray_hits::view_range(&self.scene, &self.lens, &ray);
        let mut traversal = Traversal::default();
        let mut stack = vec![ROOT];
        probe.report(&EYE, Place::NOWHERE.at(pixel), traversal)?;
        while let Some(node) = stack.pop() {
            let place = node_place(node).at(pixel);
            traversal.box_tests += 1;
            traversal.surfaces_in_box = tree.nodes[node].surfaces.len();
            traversal.box_interval = overlap(slabs(&tree.nodes[node].bounds, &ray));
            probe.report(&SLABS, place, traversal)?;
            let [enter, leave] = traversal.box_interval;
            if enter.max(range.start) > leave.min(range.end) {
                probe.report(&SKIP, place, traversal)?;
            } else if let Some([near, far]) = tree.near_and_far_child(node, &ray) {
                stack.extend([far, near]);
                probe.report(&PUSH, place, traversal)?;
            } else {
                self.intersect_surfaces(tree.surfaces_of(node), &ray, &mut range, &mut traversal);
                probe.report(&INTERSECT, place, traversal)?;
                if traversal.nearest.is_some() && self.scene.has_mistake(Mistake::FirstHit) {
                    break;
                }
            }
        }
        Ok(traversal)
    }

    /// Tests a ray against each of some surfaces, and keeps the nearest hit. On a tie the earlier polygon wins.
    fn intersect_surfaces(
        &self,
        surfaces: impl Iterator<Item = usize>,
        ray: &Ray,
        range: &mut Range<f64>,
        traversal: &mut Traversal,
    ) {
        // The surfaces are stored relative to the scene's centre.
        let ray = Ray { origin: ray.origin - self.scene.geometry.bounds.center(), ..*ray };
        for surface in surfaces.map(|index| &self.surfaces.list[index]) {
            traversal.surface_tests += 1;
            let Some(distance) = self.surfaces.intersect(surface, &ray, range.start) else { continue };
            let wins_tie = traversal.nearest.is_some_and(|nearest| surface.polygon < nearest.polygon);
            if distance < range.end || distance == range.end && wins_tie {
                traversal.nearest = Some(Hit { distance, polygon: surface.polygon });
                range.end = distance;
            }
        }
    }
}

/// For each axis, the distances at which a ray enters and leaves the slab between a box's two faces.
pub fn slabs(bounds: &Bounds, ray: &Ray) -> [DVec3; 2] {
    let to_min = (bounds.min - ray.origin) / ray.direction;
    let to_max = (bounds.max - ray.origin) / ray.direction;
    [to_min.min(to_max), to_min.max(to_max)]
}

/// The interval in which a ray is in all three slabs: from its last entry to its first exit.
pub fn overlap([enter, leave]: [DVec3; 2]) -> [f64; 2] {
    [enter.max_element(), leave.min_element()]
}
