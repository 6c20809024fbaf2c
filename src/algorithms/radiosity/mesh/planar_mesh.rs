//! A flat surface, divided into patches by a grid in its own plane and by the discontinuities where other polygons
//! stand on it.

use super::{
    RayFan, VisibleItem,
    discontinuities::{Discontinuity, footprint},
    grid::{ConvexPiece, PatchGrid, neighbour_offsets},
    patch::{Neighbour, Patch, PatchBuilder, PatchIx},
    planar_regions::{PlanarRegion, area_of, vertex_positions},
};
use crate::{
    pipeline::bvh::simd_vector,
    scene::{Bounds, Geometry, PolygonIx},
};
use fearless_simd::{Level, dispatch, f64x8, i32x8, prelude::*};
use glam::{DAffine3, DMat3, DVec2, DVec3, IVec3};
use smallvec::SmallVec;
use std::ops::Range;

/// One bit for each of a cell's discontinuities, which says on which side of it a point is.
type Sides = u16;

#[derive(Clone, Debug, Default)]
struct GridCell {
    discontinuities: Vec<Discontinuity>,
    /// The patch on each side of the discontinuities.
    parts: SmallVec<[(Sides, PatchIx); 2]>,
}

impl GridCell {
    fn patches(&self) -> impl Iterator<Item = PatchIx> {
        let is_first =
            |&(k, cell_part): &(usize, &(Sides, PatchIx))| self.parts[..k].iter().all(|other| other.1 != cell_part.1);
        self.parts.iter().enumerate().filter(is_first).map(|(_, cell_part)| cell_part.1)
    }

    fn patch_at(&self, point: DVec2) -> Option<PatchIx> {
        let sides: Sides = (0..)
            .zip(&self.discontinuities)
            .map(|(bit, discontinuity)| Sides::from(discontinuity.side(point) >= 0.0) << bit)
            .sum();
        self.parts.iter().min_by_key(|cell_part| (cell_part.0 ^ sides).count_ones()).map(|cell_part| cell_part.1)
    }
}

/// The patches of one planar region.
#[derive(Clone, Debug)]
pub struct PlanarMesh {
    /// The grid's z is the height above the plane.
    pub grid: PatchGrid,
    pub polygons: Vec<PolygonIx>,
    cells: Vec<GridCell>,
    /// For each cell, its patch if it has just one. Nearly every look-up ends here.
    single_patch: Vec<Option<PatchIx>>,
}

impl PlanarMesh {
    /// Lays a grid of cells about `spacing` wide over a region, unless most of them would be empty.
    pub fn over(geometry: &Geometry, region: &PlanarRegion, spacing: f64) -> Option<Self> {
        let extent = |axes: &DMat3| {
            let vertices = region.polygons.iter().flat_map(|&polygon| vertex_positions(geometry, polygon));
            Bounds::around(vertices.map(|vertex| *axes * (vertex - region.origin)))
        };
        let largest =
            region.polygons.iter().max_by(|&&a, &&b| area_of(geometry, a).total_cmp(&area_of(geometry, b)))?;
        let vertices = vertex_positions(geometry, *largest);
        let sides = vertices.clone().zip(vertices.cycle().skip(1)).take(8);
        let candidates = sides.filter_map(|(from, to)| (to - from).reject_from(region.normal).try_normalize());
        let framed = candidates.map(|u| DMat3::from_cols(u, region.normal.cross(u), region.normal).transpose());
        let covered = |bounds: &Bounds| (bounds.max - bounds.min).truncate().element_product();
        let (axes, bounds) = framed
            .map(|axes| (axes, extent(&axes)))
            .reduce(|best, next| if covered(&next.1) < 0.999 * covered(&best.1) { next } else { best })?;

        let size = (bounds.max - bounds.min).truncate();
        let counts = (size / spacing).round().max(DVec2::ONE);
        if counts.element_product() > 32.0 * region.area / (spacing * spacing) + 64.0 || covered(&bounds) <= 0.0 {
            return None;
        }
        let from_world = DAffine3::from_scale((counts / size).extend(1.0 / spacing))
            * DAffine3::from_translation(-bounds.min.with_z(0.0))
            * DAffine3::from_mat3(axes)
            * DAffine3::from_translation(-region.origin);
        Some(Self {
            grid: PatchGrid { from_world, last_cell: (counts.as_ivec2() - 1).extend(0) },
            polygons: region.polygons.clone(),
            cells: vec![GridCell::default(); counts.element_product() as usize],
            single_patch: Vec::new(),
        })
    }

    #[inline]
    fn index(&self, cell: IVec3) -> usize {
        (cell.y * (self.grid.last_cell.x + 1) + cell.x) as usize
    }

    /// A cell and those that touch it, each with its offset.
    fn neighbouring_cells(&self, cell: IVec3) -> impl Iterator<Item = (IVec3, &GridCell)> + Clone {
        let inside = move |offset: &IVec3| (cell + offset).clamp(IVec3::ZERO, self.grid.last_cell) == cell + offset;
        neighbour_offsets().filter(inside).map(move |offset| (offset, &self.cells[self.index(cell + offset)]))
    }

    fn grid_position(&self, point: DVec3) -> DVec2 {
        self.grid.coordinates(point).truncate()
    }

    /// Records where any of the `others` stands on this surface.
    pub fn find_discontinuities(&mut self, geometry: &Geometry, others: impl Iterator<Item = PolygonIx>) {
        let grid = self.grid;
        let own = self.polygons.iter().flat_map(|&polygon| vertex_positions(geometry, polygon));
        let own: Vec<DVec3> = own.map(|vertex| grid.coordinates(vertex)).collect();
        let thickness = own.iter().map(|vertex| vertex.z.abs()).fold(0.0, f64::max) + 1e-4;
        let discontinuities = others.flat_map(|polygon| footprint(geometry, polygon, &grid, thickness));
        for discontinuity in discontinuities.filter(|discontinuity| discontinuity.divides(&own)) {
            let [from, to] = discontinuity.0;
            let first = (from.min(to) - 1e-6).floor().as_ivec2().max(glam::IVec2::ZERO);
            let last = (from.max(to) + 1e-6).floor().as_ivec2().min(grid.last_cell.truncate());
            for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec3::new(x, y, 0))) {
                let index = self.index(cell);
                let discontinuities = &mut self.cells[index].discontinuities;
                if discontinuity.intersects_cell(cell.truncate().as_dvec2())
                    && discontinuities.len() < Sides::BITS as usize
                {
                    discontinuities.push(discontinuity);
                }
            }
        }
    }

    /// Divides the surface, and adds its patches to `patches`.
    pub fn subdivide(&mut self, geometry: &Geometry, patches: &mut Vec<Patch>) {
        let scales = self.grid.from_world.matrix3.transpose();
        let cell_area = 1.0 / (scales.x_axis.length() * scales.y_axis.length());
        let first = patches.len();
        for (index, cell_parts) in self.cell_parts(geometry, cell_area * 1e-5).into_iter().enumerate() {
            let mut builders: Vec<(DVec2, PatchBuilder)> = Vec::new();
            // A face that a model gives twice is still there only once.
            let counted = (cell_parts.iter().map(|cell_part| cell_part.1.area).sum::<f64>() / cell_area).max(1.0);
            for (sides, cell_part) in cell_parts {
                let middle = self.grid_position(cell_part.centroid());
                let cell = &mut self.cells[index];
                let open = builders.iter().position(|(other, _)| {
                    !cell.discontinuities.iter().any(|discontinuity| discontinuity.separates(middle, *other))
                });
                cell.parts.push((sides, PatchIx((patches.len() + open.unwrap_or(builders.len())) as u32)));
                match open {
                    Some(k) => builders[k].1.merge(cell_part),
                    None => builders.push((middle, cell_part)),
                }
            }
            let cell =
                IVec3::new(index as i32 % (self.grid.last_cell.x + 1), index as i32 / (self.grid.last_cell.x + 1), 0);
            self.single_patch.push((builders.len() == 1).then_some(PatchIx(patches.len() as u32)));
            let finished = builders.into_iter().map(|(_, builder)| builder.finish(geometry, cell));
            patches.extend(finished.map(|patch| Patch { area: patch.area / counted, ..patch }));
        }
        for i in first..patches.len() {
            patches[i].neighbours = self.neighbours(&patches[i], patches);
        }
    }

    /// For each cell, the part of the surface on each side of its discontinuities, largest first. Pieces with less than
    /// the `least` area are dropped.
    fn cell_parts(&self, geometry: &Geometry, least: f64) -> Vec<Vec<(Sides, PatchBuilder)>> {
        let mut all: Vec<Vec<(Sides, PatchBuilder)>> = vec![Vec::new(); self.cells.len()];
        let mut file = |cell: IVec3, piece: ConvexPiece| {
            let least = least.min(area_of(geometry, piece.polygon) * 1e-5);
            let mut parts = vec![(0, piece)];
            for (bit, discontinuity) in (0..).zip(&self.cells[self.index(cell)].discontinuities) {
                let halve = |(sides, part): (Sides, ConvexPiece)| {
                    let halves = part.split(|point| discontinuity.side(self.grid_position(point)));
                    [sides, sides | 1 << bit].into_iter().zip(halves).filter_map(|(sides, half)| Some((sides, half?)))
                };
                parts = parts.into_iter().flat_map(halve).filter(|(_, part)| part.area() > least).collect();
            }
            let cell_parts = &mut all[self.index(cell)];
            for (sides, part) in parts.into_iter().filter(|(_, part)| part.area() > least) {
                let cell_part = cell_parts.iter().position(|cell_part| cell_part.0 == sides).unwrap_or_else(|| {
                    cell_parts.push((sides, PatchBuilder::default()));
                    cell_parts.len() - 1
                });
                cell_parts[cell_part].1.add(geometry, part);
            }
        };
        for piece in self.polygons.iter().flat_map(|&polygon| ConvexPiece::all_of(geometry, polygon)) {
            self.grid.subdivide(piece, &mut file);
        }
        for cell_parts in &mut all {
            cell_parts.sort_by(|a, b| b.1.area.total_cmp(&a.1.area));
        }
        all
    }

    /// The patches round a patch that can be reached from it without crossing a discontinuity, either straight or round
    /// one corner.
    fn neighbours(&self, patch: &Patch, patches: &[Patch]) -> Vec<Neighbour> {
        let near = self.neighbouring_cells(patch.cell);
        let discontinuities: Vec<&Discontinuity> = near.clone().flat_map(|(_, cell)| &cell.discontinuities).collect();
        let open = |a: DVec2, b: DVec2| !discontinuities.iter().any(|discontinuity| discontinuity.separates(a, b));
        let candidates: Vec<(Neighbour, DVec2)> = near
            .flat_map(|(offset, cell)| cell.patches().map(move |other| Neighbour::new(other, offset)))
            .map(|neighbour| (neighbour, self.grid_position(patches[neighbour.patch.index()].centre.point)))
            .collect();
        let here = self.grid_position(patch.centre.point);
        let reached = |&&(_, there): &&(Neighbour, DVec2)| {
            open(here, there) || candidates.iter().any(|&(_, between)| open(here, between) && open(between, there))
        };
        candidates.iter().filter(reached).map(|&(neighbour, _)| neighbour).collect()
    }

    /// The patch at a point of the surface, or a patch beside it if rounding has put the point just off the surface.
    #[inline]
    pub fn patch_at(&self, point: DVec3) -> Option<PatchIx> {
        self.patch_in_grid(self.grid_position(point))
    }

    /// Calls `visit` with the patches that some rays of a fan hit, run by run. The ray d hits the surface at d / (d ·
    /// `plane`).
    ///
    /// Most of a solution's time is spent here, so the grid's coordinates are interpolated as a texture's would be,
    /// eight at a time.
    #[inline]
    pub fn items(
        &self,
        fan: &RayFan,
        plane: DVec3,
        lines: Range<usize>,
        mut visit: impl FnMut(VisibleItem, Range<usize>),
    ) {
        const BATCH: usize = u64::BITS as usize;
        let over_w = |direction| (self.grid.from_world.transform_vector3(direction).truncate(), plane.dot(direction));
        let eye = self.grid_position(fan.eye);
        let first = over_w(fan.first);
        let step = over_w(fan.step);
        let at = |k: usize| eye + (first.0 + step.0 * k as f64) * (first.1 + step.1 * k as f64).recip();
        let last = self.grid.last_cell.as_dvec3();
        dispatch!(Level::new(), simd => for start in lines.clone().step_by(BATCH) {
            let count = BATCH.min(lines.end - start);
            // These are the cell of each ray, and a bit for each ray whose cell differs from that of the one before.
            let mut cells = [0; BATCH];
            let mut changes = 0;
            let mut before = i32x8::splat(simd, -1);
            for (group, cells) in cells.as_chunks_mut::<8>().0[..count.div_ceil(8)].iter_mut().enumerate() {
                let k = f64x8::from_fn(simd, |lane| lane as f64) + (start + 8 * group) as i32 as f64;
                let per_w = (k * step.1 + first.1).recip();
                let x = ((k * step.0.x + first.0.x) * per_w + eye.x).max(0.0).min(last.x).floor();
                let y = ((k * step.0.y + first.0.y) * per_w + eye.y).max(0.0).min(last.y).floor();
                let own: i32x8<_> = simd_vector::narrow(y * (last.x + 1.0) + x).to_int();
                changes |= own.simd_ne(before.slide::<7>(own)).to_bitmask() << (8 * group);
                *cells = *own;
                before = own;
            }
            let mut from = 0;
            while from < count {
                changes &= changes.wrapping_sub(1);
                let to = count.min(changes.trailing_zeros() as usize);
                match self.single_patch.get(cells[from] as usize) {
                    Some(&Some(patch)) => visit(VisibleItem::Patch(patch), start + from..start + to),
                    _ => {
                        for k in start + from..start + to {
                            visit(self.patch_in_grid(at(k)).map_or(VisibleItem::Back, VisibleItem::Patch), k..k + 1);
                        }
                    }
                }
                from = to;
            }
        });
    }

    #[inline]
    fn patch_in_grid(&self, at: DVec2) -> Option<PatchIx> {
        let last = self.grid.last_cell;
        let cell = IVec3::new((at.x as i32).max(0).min(last.x), (at.y as i32).max(0).min(last.y), 0);
        self.single_patch[self.index(cell)].or_else(|| self.patch_in_divided_cell(cell, at))
    }

    #[inline(never)]
    fn patch_in_divided_cell(&self, cell: IVec3, at: DVec2) -> Option<PatchIx> {
        self.cells[self.index(cell)]
            .patch_at(at)
            .or_else(|| self.neighbouring_cells(cell).find_map(|(_, cell)| cell.patch_at(at)))
    }
}
