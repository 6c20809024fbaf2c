//! Casting rays at a scene, through a bounding volume hierarchy.
//!
//! Boxes are tested in `f32`, eight at a time, and err only toward being entered. Surfaces are tested in `f64`. So what
//! a ray meets is what trying every surface would find, whatever the scene's size, and on a tie the earlier polygon wins.

mod batch;
mod build;
pub mod lanes;
mod node;
mod outskirts;
pub mod packet;
mod pieces;
#[cfg(test)]
mod tests;

pub use batch::Segment;
pub use pieces::{Pieces, Sphere};

use crate::{
    base::slices::at_once,
    scene::{Bounds, Geometry, PolygonIx, Ray},
};
use fearless_simd::{Level, Simd, dispatch};
use glam::DVec3;
use node::{Child, Node, Slabs};
use outskirts::Outskirts;
use smallvec::SmallVec;
use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

/// About how many pieces are put in their places between two pauses.
const BETWEEN_PAUSES: usize = 1 << 14;

/// Finds what rays meet. The hierarchy is built once for a geometry, so making and cloning a caster is cheap.
#[derive(Clone)]
pub struct Caster {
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
pub enum Visit {
    /// It was tested against this many boxes.
    Boxes(u32),
    /// It entered a box, and was tested against this many surfaces there.
    Entered(BoxIx, u32),
}

/// One of the hierarchy's boxes.
#[derive(Clone, Copy, Debug)]
pub struct BoxIx(u32);

struct Hierarchy {
    /// Pieces are kept relative to the scene's centre, and boxes in units of its radius as well.
    center: DVec3,
    per_radius: f64,
    /// The root comes first.
    nodes: Vec<Node>,
    pieces: Pieces,
    outskirts: Outskirts,
}

/// What a geometry keeps for its casters.
#[derive(Default)]
struct Kept {
    exact: OnceLock<Arc<Hierarchy>>,
    faceted: OnceLock<Arc<Hierarchy>>,
}

impl Kept {
    fn of(geometry: &Geometry) -> &Self {
        let kept = geometry.hierarchy.get_or_init(|| Arc::new(Self::default()));
        kept.downcast_ref().expect("only casters keep anything there")
    }
}

impl Caster {
    /// A caster whose rays meet the true surface of each sphere. The first for a geometry is built on all cores.
    pub fn exact(geometry: &Arc<Geometry>) -> Self {
        let kept = &Kept::of(geometry).exact;
        // No lock is held meanwhile: a thread that waits for the others takes up their tasks, which may come here too.
        let built = kept.get().cloned().unwrap_or_else(|| at_once(build::hierarchy(geometry, true, true)));
        Self { hierarchy: Arc::clone(kept.get_or_init(|| built)), level: Level::new() }
    }

    /// A caster whose rays meet the polygons that a rasteriser draws. Many threads may ask for it at once.
    pub fn faceted(geometry: &Arc<Geometry>) -> Self {
        let build = || at_once(build::hierarchy(geometry, false, false));
        Self { hierarchy: Arc::clone(Kept::of(geometry).faceted.get_or_init(build)), level: Level::new() }
    }

    /// Builds the hierarchy of either kind of caster beforehand, on one thread and with pauses.
    pub async fn prepare(geometry: &Geometry, exact: bool) {
        let kept = if exact { &Kept::of(geometry).exact } else { &Kept::of(geometry).faceted };
        if kept.get().is_none() {
            drop(kept.set(build::hierarchy(geometry, exact, false).await));
        }
    }

    /// The first surface along a ray that is nearer than `limit`.
    pub fn nearest(&self, ray: &Ray, limit: f64) -> Option<Hit> {
        self.search(ray, 0.0..limit, |_| {})
    }

    /// The first surface strictly between two distances along a ray. `visit` hears of the work that finding it takes.
    #[inline]
    pub fn search(&self, ray: &Ray, range: Range<f64>, visit: impl FnMut(Visit)) -> Option<Hit> {
        dispatch!(self.level, simd => self.hierarchy.search(simd, ray, range, visit))
    }

    /// The exact sphere that a hit's polygon stands for, if it stands for one.
    #[inline]
    pub fn sphere(&self, polygon: PolygonIx) -> Option<&Sphere> {
        let spheres = &self.hierarchy.pieces.spheres;
        spheres.binary_search_by_key(&polygon, |sphere| sphere.polygon).ok().map(|found| &spheres[found])
    }

    /// The number of triangles, outlines and spheres that a ray would be tested against if there were no boxes.
    pub fn surfaces(&self) -> usize {
        self.hierarchy.pieces.list.len()
    }

    /// Where a box is in the world.
    pub fn bounds(&self, BoxIx(index): BoxIx) -> Bounds {
        let Hierarchy { center, per_radius, nodes, .. } = &*self.hierarchy;
        let corners = nodes[index as usize / node::WIDTH].corners(index as usize % node::WIDTH);
        Bounds::around(corners.map(|corner| center + corner.as_dvec3() / per_radius))
    }
}

impl Hierarchy {
    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, ray: &Ray, range: Range<f64>, mut visit: impl FnMut(Visit)) -> Option<Hit> {
        let ray = Ray { origin: ray.origin - self.center, direction: ray.direction };
        let slabs = Slabs::of_one(simd, ray.origin * self.per_radius, ray.direction);
        let (mut nearest, mut found) = (range.end, None);
        // The boxes that are still to be entered, the nearest on top.
        let mut waiting = SmallVec::<[(f32, u32); 64]>::new();
        let mut child = Child::ROOT;
        loop {
            if let Some(index) = child.node() {
                let node = &self.nodes[index];
                visit(Visit::Boxes(node.count()));
                let (entries, mut crossed) = slabs.cross_all(simd, node, node::reach(nearest * self.per_radius));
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
            for piece in &self.pieces.list[child.pieces()] {
                if let Some(distance) = self.pieces.meet(piece, &ray, range.start)
                    && (distance < nearest || distance == nearest && Some(piece.polygon) < found)
                {
                    (nearest, found) = (distance, Some(piece.polygon));
                }
            }
            let reach = node::reach(nearest * self.per_radius);
            let Some((_, next)) = std::iter::from_fn(|| waiting.pop()).find(|&(entry, _)| entry <= reach) else {
                return found.map(|polygon| Hit { distance: nearest, polygon });
            };
            child = self.nodes[next as usize / node::WIDTH].children[next as usize % node::WIDTH];
            visit(Visit::Entered(BoxIx(next), child.pieces().len() as u32));
        }
    }
}
