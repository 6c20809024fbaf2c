//! Cutting a scene into patches of about equal size, and finding the patch at a point.
//!
//! The polygons stay whole. Whatever looks at the scene meets a polygon first and looks the patch up from the point, so
//! the cost of looking does not grow with the number of patches.

mod clusters;
mod discontinuities;
mod grid;
mod patch;
mod regions;
mod sheet;

pub use grid::Piece;
pub use patch::{Neighbour, Patch, PatchIx, Spot};

use crate::scene::{Bounds, Geometry, PolygonIx};
use clusters::Clusters;
use glam::DVec3;
use regions::{area_of, corners_of};
use sheet::Sheet;
use std::{ops::Range, sync::Arc};

/// How a polygon was cut.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Cut {
    /// It has no area, or has not been cut yet.
    Not,
    Sheet(u32),
    /// All of it is in one cluster.
    Within(PatchIx),
    /// It reaches into this cluster and others.
    Across(PatchIx),
}

/// What a line of sight ends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Patch(PatchIx),
    /// The back of a polygon, which absorbs.
    Back,
    Nothing,
}

/// Lines of sight from one point, through a row of evenly spaced cells.
#[derive(Clone, Copy, Debug)]
pub struct Fan {
    pub eye: DVec3,
    pub first: DVec3,
    pub step: DVec3,
}

impl Fan {
    #[inline]
    pub fn direction(&self, k: usize) -> DVec3 {
        self.first + self.step * k as f64
    }
}

/// The patches of some geometry. It knows nothing of cameras, lights or colours.
#[derive(Debug)]
pub struct Mesh {
    pub geometry: Arc<Geometry>,
    pub patches: Vec<Patch>,
    /// Each patch's part of the whole area. Solvers use it for A, so that the scene's units do not matter.
    pub shares: Vec<f32>,
    /// About how wide a patch is.
    pub spacing: f64,
    /// How many patches were asked for.
    pub wanted: u32,
    cuts: Vec<Cut>,
    sheets: Vec<Sheet>,
    /// For each sheet, the pieces of those that lie back to back with it.
    reverses: Vec<Vec<Piece>>,
    clusters: Clusters,
}

/// The length of a polygon's bounding box.
fn extent(geometry: &Geometry, polygon: PolygonIx) -> f64 {
    let Bounds { min, max } = Bounds::around(corners_of(geometry, polygon));
    min.distance(max)
}

impl Mesh {
    /// Cuts `geometry` into about `wanted` patches.
    pub fn new(geometry: &Arc<Geometry>, wanted: u32) -> Self {
        let (count, polygons) = (f64::from(wanted), geometry.polygons.len() as f64);
        let total = |of: fn(&Geometry, PolygonIx) -> f64| geometry.indices().map(|p| of(geometry, p)).sum::<f64>();
        // Needles have length but next to no area, and would be cut without end by area alone.
        let finest = total(extent) / (8.0 * polygons + 4.0 * count);
        let spacing = (total(area_of) / count).sqrt().max(finest).max(geometry.bounds.radius() * 1e-8);
        let mut mesh = Self::with_spacing(geometry, wanted, spacing);
        // Curves and outlines leave many cells part full, which makes more patches than area foretells.
        for _ in 0..3 {
            let excess = mesh.patches.len() as f64 / count;
            if excess < 1.25 || mesh.patches.len() < 64 {
                break;
            }
            mesh = Self::with_spacing(geometry, wanted, mesh.spacing * excess.powf(0.55));
        }
        mesh
    }

    fn with_spacing(geometry: &Arc<Geometry>, wanted: u32, spacing: f64) -> Self {
        /// The most pairs of a sheet and a polygon that are tried for touching.
        const PAIRS: usize = 2_000_000;
        let least = if geometry.polygons.len() <= 200 { 0.0 } else { spacing * spacing / 2.0 };
        let regions = regions::find(geometry, least);
        let mut sheets: Vec<Sheet> =
            regions.iter().filter_map(|region| Sheet::over(geometry, region, spacing)).collect();
        let mut cuts = vec![Cut::Not; geometry.polygons.len()];
        for (k, sheet) in (0..).zip(&sheets) {
            sheet.polygons.iter().for_each(|polygon| cuts[polygon.0 as usize] = Cut::Sheet(k));
        }

        let large: Vec<PolygonIx> = geometry.indices().filter(|&p| extent(geometry, p) > spacing / 4.0).collect();
        let mut by_size: Vec<usize> = (0..sheets.len()).collect();
        by_size.sort_by_key(|&k| -(sheets[k].grid.last + 1).element_product());
        let mut reverses = vec![Vec::new(); sheets.len()];
        for k in by_size.into_iter().take(PAIRS / large.len().max(1)) {
            let others = large.iter().copied().filter(|p| cuts[p.0 as usize] != Cut::Sheet(k as u32));
            sheets[k].find_discontinuities(geometry, others.clone());
            let own = geometry.plane(sheets[k].polygons[0]);
            let is_reverse = |&other: &PolygonIx| {
                let plane = geometry.plane(other);
                plane.normal.dot(own.normal) < -0.999_999 && (plane.offset + own.offset).abs() < spacing * 1e-4
            };
            reverses[k].extend(others.filter(is_reverse).take(64).flat_map(|other| Piece::all_of(geometry, other)));
        }

        let (mut patches, mut clusters) = (Vec::new(), Clusters::new(geometry, spacing));
        sheets.iter_mut().for_each(|sheet| sheet.cut(geometry, &mut patches));
        let rest: Vec<PolygonIx> = geometry.indices().filter(|p| cuts[p.0 as usize] == Cut::Not).collect();
        clusters.cut(geometry, &rest, &mut patches, |polygon, patch| {
            let cut = &mut cuts[polygon.0 as usize];
            *cut = if *cut == Cut::Not { Cut::Within(patch) } else { Cut::Across(patch) };
        });
        let area: f64 = patches.iter().map(|patch| patch.area).sum();
        let shares = patches.iter().map(|patch| ((patch.area / area) as f32).max(1e-20)).collect();
        Self { geometry: Arc::clone(geometry), patches, shares, spacing, wanted, cuts, sheets, reverses, clusters }
    }

    pub fn len(&self) -> usize {
        self.patches.len()
    }

    pub fn indices(&self) -> impl Iterator<Item = PatchIx> + Clone + use<> {
        (0..self.len() as u32).map(PatchIx)
    }

    /// What is seen at a point of a polygon when looking along `direction`.
    #[inline(always)]
    pub fn item(&self, polygon: PolygonIx, point: DVec3, direction: DVec3) -> Item {
        let faces = self.geometry.plane(polygon).normal.dot(direction) < 0.0;
        let front = if faces { Some(polygon) } else { self.reverse(polygon, point) };
        front.and_then(|front| self.patch_at(front, point)).map_or(Item::Back, Item::Patch)
    }

    /// Hands `visit` what some lines of a fan see, run by run. All of them end on one polygon.
    #[inline]
    pub fn items(&self, polygon: PolygonIx, fan: &Fan, lines: Range<usize>, mut visit: impl FnMut(Item, Range<usize>)) {
        let plane = self.geometry.plane(polygon);
        let height = plane.offset - plane.normal.dot(fan.eye - self.geometry.bounds.center());
        match self.cuts[polygon.0 as usize] {
            Cut::Sheet(k) if height < 0.0 => self.sheets[k as usize].items(fan, plane.normal / height, lines, visit),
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
    fn reverse(&self, polygon: PolygonIx, point: DVec3) -> Option<PolygonIx> {
        let Cut::Sheet(k) = self.cuts[polygon.0 as usize] else { return None };
        let holds = |piece: &&Piece| piece.holds(point, self.geometry.plane(piece.polygon).normal);
        self.reverses[k as usize].iter().find(holds).map(|piece| piece.polygon)
    }

    #[inline(always)]
    fn patch_at(&self, polygon: PolygonIx, point: DVec3) -> Option<PatchIx> {
        match self.cuts[polygon.0 as usize] {
            Cut::Not => None,
            Cut::Sheet(k) => self.sheets[k as usize].patch_at(point),
            Cut::Within(patch) => Some(patch),
            Cut::Across(patch) => self.clusters.patch_at(&self.geometry, polygon, point).or(Some(patch)),
        }
    }

    #[inline]
    fn sheet_of(&self, patch: &Patch) -> Option<&Sheet> {
        if let Cut::Sheet(k) = self.cuts[patch.centre.polygon.0 as usize] { self.sheets.get(k as usize) } else { None }
    }

    pub fn is_curved(&self, patch: &Patch) -> bool {
        self.sheet_of(patch).is_none()
    }

    /// Where a point is from the middle of a patch's cell, in cells.
    #[inline]
    pub fn offset(&self, patch: &Patch, point: DVec3) -> DVec3 {
        self.sheet_of(patch).map_or(&self.clusters.grid, |sheet| &sheet.grid).coordinates(point)
            - (patch.cell.as_dvec3() + 0.5)
    }

    /// A direction along the rows of a patch's grid.
    pub fn grain(&self, patch: &Patch) -> DVec3 {
        self.sheet_of(patch).map_or(DVec3::X, |sheet| sheet.grid.from_world.matrix3.row(0))
    }
}

impl std::ops::Index<PatchIx> for Mesh {
    type Output = Patch;

    #[inline]
    fn index(&self, patch: PatchIx) -> &Patch {
        &self.patches[patch.index()]
    }
}
