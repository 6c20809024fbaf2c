//! Dividing a scene into patches of about equal size, and finding the patch at a point.
//!
//! The polygons themselves stay whole. A ray or a pixel finds a polygon first, and then looks up the patch from the
//! point, so the cost of visibility does not grow with the number of patches.

mod clusters;
mod discontinuities;
mod grid;
mod patch;
mod planar_mesh;
mod planar_regions;

pub use grid::ConvexPiece;
pub use patch::{Neighbour, Patch, PatchIx, SurfacePoint};

use crate::scene::{Bounds, Geometry, PolygonIx};
use clusters::Clusters;
use glam::DVec3;
use planar_mesh::PlanarMesh;
use planar_regions::{area_of, vertex_positions};
use std::{ops::Range, sync::Arc};

/// Where to find the patches of a polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
enum PolygonPatches {
    /// It has no area, or has not been divided yet.
    None,
    /// It belongs to the planar mesh with this index.
    Planar(u32),
    /// All of it is in one cluster.
    OneCluster(PatchIx),
    /// It reaches into this cluster and others.
    SeveralClusters(PatchIx),
}

/// What a ray ends on. It is the "item" of the hemicube method's item buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisibleItem {
    Patch(PatchIx),
    /// The back of a polygon, which absorbs.
    Back,
    Nothing,
}

/// Rays from one point, through a row of evenly spaced cells.
#[derive(Clone, Copy, Debug)]
pub struct RayFan {
    pub eye: DVec3,
    pub first: DVec3,
    pub step: DVec3,
}

impl RayFan {
    #[inline]
    pub fn direction(&self, k: usize) -> DVec3 {
        self.first + self.step * k as f64
    }
}

/// The patches of some geometry. It knows nothing of cameras, lights or colours.
#[derive(Debug)]
pub struct PatchMesh {
    pub geometry: Arc<Geometry>,
    pub patches: Vec<Patch>,
    /// Each patch's fraction of the whole area. Solvers use it for A, so that the scene's units do not matter.
    pub area_fractions: Vec<f32>,
    /// About how wide a patch is.
    pub spacing: f64,
    /// How many patches were asked for.
    pub requested_patches: u32,
    polygon_patches: Vec<PolygonPatches>,
    planar_meshes: Vec<PlanarMesh>,
    /// For each planar mesh, the pieces of the polygons that lie back to back with it.
    back_to_back: Vec<Vec<ConvexPiece>>,
    clusters: Clusters,
}

/// The diagonal of a polygon's bounding box.
fn diagonal(geometry: &Geometry, polygon: PolygonIx) -> f64 {
    let Bounds { min, max } = Bounds::around(vertex_positions(geometry, polygon));
    min.distance(max)
}

impl PatchMesh {
    /// Divides `geometry` into about the given number of patches.
    pub fn new(geometry: &Arc<Geometry>, wanted: u32) -> Self {
        let count = f64::from(wanted);
        let polygons = geometry.polygons.len() as f64;
        let total = |of: fn(&Geometry, PolygonIx) -> f64| geometry.indices().map(|p| of(geometry, p)).sum::<f64>();
        // A needle has length but almost no area, so a spacing chosen by area alone would divide it without end.
        let finest = total(diagonal) / (8.0 * polygons + 4.0 * count);
        let spacing = (total(area_of) / count).sqrt().max(finest).max(geometry.bounds.radius() * 1e-8);
        let mut mesh = Self::with_spacing(geometry, wanted, spacing);
        // Curves and outlines leave many cells partly full, which makes more patches than the area predicts.
        for _ in 0..3 {
            let excess = mesh.patches.len() as f64 / count;
            if excess < 1.25 || mesh.patches.len() < 64 {
                break;
            }
            mesh = Self::with_spacing(geometry, wanted, mesh.spacing * excess.powf(0.55));
        }
        mesh
    }

    fn with_spacing(geometry: &Arc<Geometry>, requested_patches: u32, spacing: f64) -> Self {
        /// The most pairs of a planar mesh and a polygon that are tested for contact.
        const PAIRS: usize = 2_000_000;
        let least = if geometry.polygons.len() <= 200 { 0.0 } else { spacing * spacing / 2.0 };
        let regions = planar_regions::find(geometry, least);
        let mut planar_meshes: Vec<PlanarMesh> =
            regions.iter().filter_map(|region| PlanarMesh::over(geometry, region, spacing)).collect();
        let mut polygon_patches = vec![PolygonPatches::None; geometry.polygons.len()];
        for (k, planar_mesh) in (0..).zip(&planar_meshes) {
            for polygon in &planar_mesh.polygons {
                polygon_patches[polygon.0 as usize] = PolygonPatches::Planar(k);
            }
        }

        let large: Vec<PolygonIx> = geometry.indices().filter(|&p| diagonal(geometry, p) > spacing / 4.0).collect();
        let mut by_size: Vec<usize> = (0..planar_meshes.len()).collect();
        by_size.sort_by_key(|&k| -(planar_meshes[k].grid.last_cell + 1).element_product());
        let mut back_to_back = vec![Vec::new(); planar_meshes.len()];
        for k in by_size.into_iter().take(PAIRS / large.len().max(1)) {
            let others =
                large.iter().copied().filter(|p| polygon_patches[p.0 as usize] != PolygonPatches::Planar(k as u32));
            planar_meshes[k].find_discontinuities(geometry, others.clone());
            let own = geometry.plane(planar_meshes[k].polygons[0]);
            let is_reverse = |&other: &PolygonIx| {
                let plane = geometry.plane(other);
                plane.normal.dot(own.normal) < -0.999_999 && (plane.offset + own.offset).abs() < spacing * 1e-4
            };
            back_to_back[k]
                .extend(others.filter(is_reverse).take(64).flat_map(|other| ConvexPiece::all_of(geometry, other)));
        }

        let mut patches = Vec::new();
        let mut clusters = Clusters::new(geometry, spacing);
        for planar_mesh in &mut planar_meshes {
            planar_mesh.subdivide(geometry, &mut patches);
        }
        let rest: Vec<PolygonIx> =
            geometry.indices().filter(|p| polygon_patches[p.0 as usize] == PolygonPatches::None).collect();
        clusters.subdivide(geometry, &rest, &mut patches, |polygon, patch| {
            let cut = &mut polygon_patches[polygon.0 as usize];
            *cut = if *cut == PolygonPatches::None {
                PolygonPatches::OneCluster(patch)
            } else {
                PolygonPatches::SeveralClusters(patch)
            };
        });
        let area: f64 = patches.iter().map(|patch| patch.area).sum();
        let area_fractions = patches.iter().map(|patch| ((patch.area / area) as f32).max(1e-20)).collect();
        Self {
            geometry: Arc::clone(geometry),
            patches,
            area_fractions,
            spacing,
            requested_patches,
            polygon_patches,
            planar_meshes,
            back_to_back,
            clusters,
        }
    }

    pub fn len(&self) -> usize {
        self.patches.len()
    }

    pub fn indices(&self) -> impl Iterator<Item = PatchIx> + Clone + use<> {
        (0..self.len() as u32).map(PatchIx)
    }

    /// What is seen at a point of a polygon when looking along `direction`.
    #[inline(always)]
    pub fn item(&self, polygon: PolygonIx, point: DVec3, direction: DVec3) -> VisibleItem {
        let faces = self.geometry.plane(polygon).normal.dot(direction) < 0.0;
        let front = if faces { Some(polygon) } else { self.back_to_back_polygon(polygon, point) };
        front.and_then(|front| self.patch_at(front, point)).map_or(VisibleItem::Back, VisibleItem::Patch)
    }

    /// Calls `visit` with what some rays of a fan see, run by run. All of them hit the same polygon.
    #[inline]
    pub fn items(
        &self,
        polygon: PolygonIx,
        fan: &RayFan,
        lines: Range<usize>,
        mut visit: impl FnMut(VisibleItem, Range<usize>),
    ) {
        let plane = self.geometry.plane(polygon);
        let height = plane.offset - plane.normal.dot(fan.eye - self.geometry.bounds.center());
        match self.polygon_patches[polygon.0 as usize] {
            PolygonPatches::Planar(k) if height < 0.0 => {
                self.planar_meshes[k as usize].items(fan, plane.normal / height, lines, visit)
            }
            _ => {
                for (k, direction) in lines.map(|k| (k, fan.direction(k))) {
                    let point = fan.eye + direction * (height / plane.normal.dot(direction));
                    visit(self.item(polygon, point, direction), k..k + 1);
                }
            }
        }
    }

    /// The polygon that makes the other side of a thin wall, if there is one.
    #[inline(never)]
    fn back_to_back_polygon(&self, polygon: PolygonIx, point: DVec3) -> Option<PolygonIx> {
        let PolygonPatches::Planar(k) = self.polygon_patches[polygon.0 as usize] else { return None };
        let holds = |piece: &&ConvexPiece| piece.contains(point, self.geometry.plane(piece.polygon).normal);
        self.back_to_back[k as usize].iter().find(holds).map(|piece| piece.polygon)
    }

    #[inline(always)]
    fn patch_at(&self, polygon: PolygonIx, point: DVec3) -> Option<PatchIx> {
        match self.polygon_patches[polygon.0 as usize] {
            PolygonPatches::None => None,
            PolygonPatches::Planar(k) => self.planar_meshes[k as usize].patch_at(point),
            PolygonPatches::OneCluster(patch) => Some(patch),
            PolygonPatches::SeveralClusters(patch) => {
                self.clusters.patch_at(&self.geometry, polygon, point).or(Some(patch))
            }
        }
    }

    #[inline]
    fn planar_mesh_of(&self, patch: &Patch) -> Option<&PlanarMesh> {
        if let PolygonPatches::Planar(k) = self.polygon_patches[patch.centre.polygon.0 as usize] {
            self.planar_meshes.get(k as usize)
        } else {
            None
        }
    }

    pub fn is_curved(&self, patch: &Patch) -> bool {
        self.planar_mesh_of(patch).is_none()
    }

    /// The offset of a point from the middle of a patch's cell, in cells.
    #[inline]
    pub fn offset_in_cell(&self, patch: &Patch, point: DVec3) -> DVec3 {
        self.planar_mesh_of(patch).map_or(&self.clusters.grid, |planar_mesh| &planar_mesh.grid).coordinates(point)
            - (patch.cell.as_dvec3() + 0.5)
    }

    /// A direction along the rows of a patch's grid.
    pub fn grid_direction(&self, patch: &Patch) -> DVec3 {
        self.planar_mesh_of(patch).map_or(DVec3::X, |planar_mesh| planar_mesh.grid.from_world.matrix3.row(0))
    }
}

impl std::ops::Index<PatchIx> for PatchMesh {
    type Output = Patch;

    #[inline]
    fn index(&self, patch: PatchIx) -> &Patch {
        &self.patches[patch.index()]
    }
}
