//! Patches for curved and finely divided surfaces. A patch is a cluster of the polygons that have one material, lie in
//! one cell of a grid in space, and face about the same way. So a million triangles need no more patches than a
//! thousand do.

use super::{
    grid::{ConvexPiece, PatchGrid, neighbour_offsets},
    patch::{Neighbour, Patch, PatchBuilder, PatchIx},
};
use crate::scene::{Geometry, PolygonIx};
use glam::{DAffine3, DVec3, IVec3};
use smallvec::SmallVec;
use std::collections::HashMap;

/// One of the 26 directions from the middle of a cube to its faces, edges and corners.
type Facing = IVec3;

/// The patches of one material in one cell.
type CellPatches = SmallVec<[(Facing, PatchIx); 2]>;

/// The patches of all the polygons that belong to no planar mesh.
#[derive(Clone, Debug)]
pub struct Clusters {
    pub grid: PatchGrid,
    /// The patches, keyed by material and cell.
    cells: HashMap<(u32, IVec3), CellPatches>,
}

fn facing(geometry: &Geometry, polygon: PolygonIx) -> Facing {
    (geometry.plane(polygon).normal * 1.3).round().as_ivec3()
}

impl Clusters {
    pub fn new(geometry: &Geometry, spacing: f64) -> Self {
        // The irregular offset keeps axis-aligned surfaces off the planes of the grid.
        let from_world = DAffine3::from_translation(DVec3::splat(0.137))
            * DAffine3::from_scale(DVec3::splat(1.0 / spacing))
            * DAffine3::from_translation(-geometry.bounds.min);
        let last_cell = from_world.transform_point3(geometry.bounds.max).min(DVec3::splat(1e9)).as_ivec3();
        Self { grid: PatchGrid { from_world, last_cell }, cells: HashMap::new() }
    }

    /// Divides `polygons`, and adds their patches to `patches`. `placed` is called for each patch that a polygon is
    /// part of.
    pub fn subdivide(
        &mut self,
        geometry: &Geometry,
        polygons: &[PolygonIx],
        patches: &mut Vec<Patch>,
        mut placed: impl FnMut(PolygonIx, PatchIx),
    ) {
        let first = patches.len();
        let mut builders = Vec::<(IVec3, PatchBuilder)>::new();
        for whole in polygons.iter().flat_map(|&polygon| ConvexPiece::all_of(geometry, polygon)) {
            let polygon = whole.polygon;
            let least = whole.area() * 1e-9;
            let material = geometry.material_index(polygon);
            let facing = facing(geometry, polygon);
            self.grid.subdivide(whole, &mut |cell, piece| {
                if piece.area() <= least {
                    return;
                }
                let here = self.cells.entry((material, cell)).or_default();
                let patch = here.iter().find(|known| known.0 == facing).map(|known| known.1).unwrap_or_else(|| {
                    let patch = PatchIx((first + builders.len()) as u32);
                    here.push((facing, patch));
                    builders.push((cell, PatchBuilder::default()));
                    patch
                });
                placed(polygon, patch);
                builders[patch.index() - first].1.add(geometry, piece);
            });
        }
        patches.extend(builders.into_iter().map(|(cell, builder)| builder.finish(geometry, cell)));
        for i in first..patches.len() {
            let Patch { centre, cell, normal, .. } = patches[i];
            let material = geometry.material_index(centre.polygon);
            let in_cell = |offset: IVec3| {
                let here = self.cells.get(&(material, cell + offset)).into_iter().flatten();
                here.map(move |&(_, other)| Neighbour::new(other, offset))
            };
            let alike = |other: &Neighbour| patches[other.patch.index()].normal.dot(normal) > 0.2;
            patches[i].neighbours = neighbour_offsets().flat_map(in_cell).filter(alike).collect();
        }
    }

    pub fn patch_at(&self, geometry: &Geometry, polygon: PolygonIx, point: DVec3) -> Option<PatchIx> {
        let here = self.cells.get(&(geometry.material_index(polygon), self.grid.cell(self.grid.coordinates(point))))?;
        let facing = facing(geometry, polygon);
        here.iter().find(|known| known.0 == facing).map(|known| known.1)
    }
}
