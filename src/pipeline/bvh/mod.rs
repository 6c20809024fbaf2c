//! Ray casting, accelerated by an eight-way bounding volume hierarchy (BVH).
//!
//! Boxes are tested in `f32`, eight at a time, and any rounding error only makes a ray enter more of them. Surfaces are
//! tested in `f64`. So a ray hits exactly what testing every surface would find, whatever the size of the scene. On a
//! tie the earlier polygon wins.

pub mod build;
mod large_primitives;
mod node;
mod primitives;
mod ray_batch;
pub mod ray_packet;
pub mod simd_vector;
#[cfg(test)]
mod tests;

pub use primitives::{BvhPrimitives, Sphere, SphereShape};
pub use ray_batch::RaySegment;

use crate::{
    base::sliced_task::block_on,
    scene::{Bounds, Geometry, PolygonIx, Ray},
};
use build::Threads;
use fearless_simd::{Level, Simd, dispatch};
use glam::DVec3;
use large_primitives::LargePrimitives;
use node::{Child, Node, SlabTest};
use smallvec::SmallVec;
use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

/// In a browser, the build pauses after about this many primitives.
const PRIMITIVES_BETWEEN_PAUSES: usize = 1 << 14;

/// Finds what rays hit. The hierarchy is built once for each geometry, so making and cloning a caster is cheap.
#[derive(Clone)]
pub struct RayCaster {
    hierarchy: Arc<Hierarchy>,
    level: Level,
}

/// Where a ray hits a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub distance: f64,
    /// An exact sphere is identified by the first of its polygons.
    pub polygon: PolygonIx,
}

/// A piece of the work that a ray does in the hierarchy.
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
    /// Primitives are stored relative to the scene's centre. So are boxes, which are also in units of the scene's
    /// radius.
    center: DVec3,
    inverse_radius: f64,
    /// The root comes first.
    nodes: Vec<Node>,
    primitives: BvhPrimitives,
    large_primitives: LargePrimitives,
}

/// The hierarchies of a geometry, which it caches.
#[derive(Default)]
struct HierarchyCache {
    exact: OnceLock<Arc<Hierarchy>>,
    faceted: OnceLock<Arc<Hierarchy>>,
}

impl HierarchyCache {
    fn of(geometry: &Geometry) -> &Self {
        let cached = geometry.bvh.get_or_init(|| Arc::new(Self::default()));
        cached.downcast_ref().expect("only casters keep anything there")
    }
}

impl RayCaster {
    /// A caster whose rays hit the true surface of each sphere. The first call for a geometry builds on all cores.
    pub fn exact(geometry: &Arc<Geometry>) -> Self {
        let cached = &HierarchyCache::of(geometry).exact;
        // No lock is held during the build, because a thread that waits for the others runs their tasks, and those may
        // call this too.
        let built = cached
            .get()
            .cloned()
            .unwrap_or_else(|| block_on(build::hierarchy(geometry, SphereShape::Exact, Threads::All)));
        Self { hierarchy: Arc::clone(cached.get_or_init(|| built)), level: Level::new() }
    }

    /// A caster whose rays hit the polygons that a rasteriser draws. Many threads may ask for it at once.
    pub fn faceted(geometry: &Arc<Geometry>) -> Self {
        let build = || block_on(build::hierarchy(geometry, SphereShape::Faceted, Threads::One));
        Self { hierarchy: Arc::clone(HierarchyCache::of(geometry).faceted.get_or_init(build)), level: Level::new() }
    }

    /// Builds the hierarchy of either kind of caster beforehand, on one thread and with pauses.
    pub async fn prepare(geometry: &Geometry, spheres: SphereShape) {
        let cached = match spheres {
            SphereShape::Exact => &HierarchyCache::of(geometry).exact,
            SphereShape::Faceted => &HierarchyCache::of(geometry).faceted,
        };
        if cached.get().is_none() {
            let built = build::hierarchy(geometry, spheres, Threads::One).await;
            cached.get_or_init(|| built);
        }
    }

    /// The first hit along a ray that is nearer than `limit`.
    pub fn intersect_within(&self, ray: &Ray, limit: f64) -> Option<Hit> {
        self.intersect(ray, 0.0..limit, |_| {})
    }

    /// The first hit strictly within a range of distances along a ray. `on_event` is told of the work that finding it
    /// takes.
    #[inline]
    pub fn intersect(&self, ray: &Ray, range: Range<f64>, on_event: impl FnMut(TraversalEvent)) -> Option<Hit> {
        dispatch!(self.level, simd => self.hierarchy.intersect(simd, ray, range, on_event))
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
        mut on_event: impl FnMut(TraversalEvent),
    ) -> Option<Hit> {
        let ray = Ray { origin: ray.origin - self.center, direction: ray.direction };
        let slabs = SlabTest::of_one_ray(simd, ray.origin * self.inverse_radius, ray.direction);
        let mut nearest = range.end;
        let mut found = None;
        // These boxes are still to be entered. Each has its entry distance, and the nearest is on top.
        let mut stack = SmallVec::<[(f32, u32); 64]>::new();
        let mut child = Child::ROOT;
        loop {
            if let Some(index) = child.node() {
                let node = &self.nodes[index];
                on_event(TraversalEvent::TestedBoxes(node.count()));
                let (entries, mut entered) =
                    slabs.intersect_children(simd, node, node::padded_distance(nearest * self.inverse_radius));
                let first = stack.len();
                while entered != 0 {
                    let slot = entered.trailing_zeros() as usize % node::WIDTH;
                    entered &= entered - 1;
                    stack.push((entries[slot], (index * node::WIDTH + slot) as u32));
                    // An insertion sort keeps this node's boxes in order.
                    let added = &mut stack[first..];
                    for k in (1..added.len()).rev() {
                        if added[k].0 <= added[k - 1].0 {
                            break;
                        }
                        added.swap(k, k - 1);
                    }
                }
            }
            for primitive in &self.primitives.list[child.primitives()] {
                if let Some(distance) = self.primitives.intersect(primitive, &ray, range.start)
                    && (distance < nearest || distance == nearest && Some(primitive.polygon) < found)
                {
                    nearest = distance;
                    found = Some(primitive.polygon);
                }
            }
            let reach = node::padded_distance(nearest * self.inverse_radius);
            let Some((_, next)) = std::iter::from_fn(|| stack.pop()).find(|&(entry, _)| entry <= reach) else {
                return found.map(|polygon| Hit { distance: nearest, polygon });
            };
            child = self.nodes[next as usize / node::WIDTH].children[next as usize % node::WIDTH];
            on_event(TraversalEvent::EnteredBox(BoxIx(next), child.primitives().len() as u32));
        }
    }
}
