//! Casting rays at a scene, through a bounding volume hierarchy.
//!
//! Boxes are tested in `f32`, eight at a time, and err only toward being entered. Surfaces are tested in `f64`. So what
//! a ray meets is what trying every surface would find, whatever the scene's size, and on a tie the earlier polygon wins.

mod build;
mod large_primitives;
mod node;
mod primitives;
mod ray_batch;
pub mod ray_packet;
pub mod simd_vector;
#[cfg(test)]
mod tests;

pub use primitives::{BvhPrimitives, Sphere};
pub use ray_batch::RaySegment;

use crate::{
    base::sliced_task::block_on,
    scene::{Bounds, Geometry, PolygonIx, Ray},
};
use fearless_simd::{Level, Simd, dispatch};
use glam::DVec3;
use large_primitives::LargePrimitives;
use node::{Child, Node, SlabTest};
use smallvec::SmallVec;
use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

/// About how many pieces are put in their places between two pauses.
const PRIMITIVES_BETWEEN_PAUSES: usize = 1 << 14;

/// Finds what rays meet. The hierarchy is built once for a geometry, so making and cloning a caster is cheap.
#[derive(Clone)]
pub struct RayCaster {
    hierarchy: Arc<Hierarchy>,
    level: Level,
}

/// Where a ray meets a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub distance: f64,
    /// An exact sphere goes by the first of its polygons.
    pub polygon: PolygonIx,
}

/// One stage of a ray's way through the hierarchy.
#[derive(Clone, Copy, Debug)]
pub enum TraversalEvent {
    /// It was tested against this many boxes.
    TestedBoxes(u32),
    /// It entered a box, and was tested against this many surfaces there.
    EnteredBox(BoxIx, u32),
}

/// One of the hierarchy's boxes.
#[derive(Clone, Copy, Debug)]
pub struct BoxIx(u32);

struct Hierarchy {
    /// Pieces are kept relative to the scene's centre, and boxes in units of its radius as well.
    center: DVec3,
    inverse_radius: f64,
    /// The root comes first.
    nodes: Vec<Node>,
    primitives: BvhPrimitives,
    large_primitives: LargePrimitives,
}

/// What a geometry keeps for its casters.
#[derive(Default)]
struct HierarchyCache {
    exact: OnceLock<Arc<Hierarchy>>,
    faceted: OnceLock<Arc<Hierarchy>>,
}

impl HierarchyCache {
    fn of(geometry: &Geometry) -> &Self {
        let kept = geometry.bvh.get_or_init(|| Arc::new(Self::default()));
        kept.downcast_ref().expect("only casters keep anything there")
    }
}

impl RayCaster {
    /// A caster whose rays meet the true surface of each sphere. The first for a geometry is built on all cores.
    pub fn exact(geometry: &Arc<Geometry>) -> Self {
        let kept = &HierarchyCache::of(geometry).exact;
        // No lock is held meanwhile: a thread that waits for the others takes up their tasks, which may come here too.
        let built = kept.get().cloned().unwrap_or_else(|| block_on(build::hierarchy(geometry, true, true)));
        Self { hierarchy: Arc::clone(kept.get_or_init(|| built)), level: Level::new() }
    }

    /// A caster whose rays meet the polygons that a rasteriser draws. Many threads may ask for it at once.
    pub fn faceted(geometry: &Arc<Geometry>) -> Self {
        let build = || block_on(build::hierarchy(geometry, false, false));
        Self { hierarchy: Arc::clone(HierarchyCache::of(geometry).faceted.get_or_init(build)), level: Level::new() }
    }

    /// Builds the hierarchy of either kind of caster beforehand, on one thread and with pauses.
    pub async fn prepare(geometry: &Geometry, exact: bool) {
        let kept = if exact { &HierarchyCache::of(geometry).exact } else { &HierarchyCache::of(geometry).faceted };
        if kept.get().is_none() {
            drop(kept.set(build::hierarchy(geometry, exact, false).await));
        }
    }

    /// The first surface along a ray that is nearer than `limit`.
    pub fn intersect_within(&self, ray: &Ray, limit: f64) -> Option<Hit> {
        self.intersect(ray, 0.0..limit, |_| {})
    }

    /// The first surface strictly between two distances along a ray. `visit` hears of the work that finding it takes.
    #[inline]
    pub fn intersect(&self, ray: &Ray, range: Range<f64>, visit: impl FnMut(TraversalEvent)) -> Option<Hit> {
        dispatch!(self.level, simd => self.hierarchy.intersect(simd, ray, range, visit))
    }

    /// The exact sphere that a hit's polygon stands for, if it stands for one.
    #[inline]
    pub fn sphere(&self, polygon: PolygonIx) -> Option<&Sphere> {
        let spheres = &self.hierarchy.primitives.spheres;
        spheres.binary_search_by_key(&polygon, |sphere| sphere.polygon).ok().map(|found| &spheres[found])
    }

    /// The number of triangles, outlines and spheres that a ray would be tested against if there were no boxes.
    pub fn primitive_count(&self) -> usize {
        self.hierarchy.primitives.list.len()
    }

    /// Where a box is in the world.
    pub fn box_bounds(&self, BoxIx(index): BoxIx) -> Bounds {
        let Hierarchy { center, inverse_radius, nodes, .. } = &*self.hierarchy;
        let corners = nodes[index as usize / node::WIDTH].corners(index as usize % node::WIDTH);
        Bounds::around(corners.map(|corner| center + corner.as_dvec3() / inverse_radius))
    }
}

impl Hierarchy {
    #[inline(always)]
    fn intersect<S: Simd>(
        &self,
        simd: S,
        ray: &Ray,
        range: Range<f64>,
        mut visit: impl FnMut(TraversalEvent),
    ) -> Option<Hit> {
        let ray = Ray { origin: ray.origin - self.center, direction: ray.direction };
        let slabs = SlabTest::of_one_ray(simd, ray.origin * self.inverse_radius, ray.direction);
        let (mut nearest, mut found) = (range.end, None);
        // The boxes that are still to be entered, the nearest on top.
        let mut waiting = SmallVec::<[(f32, u32); 64]>::new();
        let mut child = Child::ROOT;
        loop {
            if let Some(index) = child.node() {
                let node = &self.nodes[index];
                visit(TraversalEvent::TestedBoxes(node.count()));
                let (entries, mut crossed) =
                    slabs.intersect_children(simd, node, node::padded_distance(nearest * self.inverse_radius));
                let first = waiting.len();
                while crossed != 0 {
                    let slot = crossed.trailing_zeros() as usize % node::WIDTH;
                    crossed &= crossed - 1;
                    waiting.push((entries[slot], (index * node::WIDTH + slot) as u32));
                    let added = &mut waiting[first..];
                    for k in (1..added.len()).rev() {
                        if added[k].0 <= added[k - 1].0 {
                            break;
                        }
                        added.swap(k, k - 1);
                    }
                }
            }
            for piece in &self.primitives.list[child.primitives()] {
                if let Some(distance) = self.primitives.intersect(piece, &ray, range.start)
                    && (distance < nearest || distance == nearest && Some(piece.polygon) < found)
                {
                    (nearest, found) = (distance, Some(piece.polygon));
                }
            }
            let reach = node::padded_distance(nearest * self.inverse_radius);
            let Some((_, next)) = std::iter::from_fn(|| waiting.pop()).find(|&(entry, _)| entry <= reach) else {
                return found.map(|polygon| Hit { distance: nearest, polygon });
            };
            child = self.nodes[next as usize / node::WIDTH].children[next as usize % node::WIDTH];
            visit(TraversalEvent::EnteredBox(BoxIx(next), child.primitives().len() as u32));
        }
    }
}
