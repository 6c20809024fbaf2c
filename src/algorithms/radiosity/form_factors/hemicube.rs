//! The hemicube method. Five pictures are taken from a patch, and each of their cells stands for a known part of its
//! form factors.

use super::ray_casting;
use crate::{
    algorithms::radiosity::mesh::{PatchMesh, RayFan, SurfacePoint, VisibleItem},
    base::{Mistakes, Pixel, Size},
    pipeline::{
        raster::{Depth, Screen},
        visibility::NO_POLYGON,
    },
    scene::{Lens, PolygonIx},
    step::{SourceFile, this_source},
};
use fearless_simd::{Level, dispatch};
use glam::{DMat3, DVec3};
use std::{f64::consts::PI, ops::Range, sync::Arc};

pub const SOURCE: SourceFile = this_source!("hemicube.rs");

/// One of the five faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum HemicubeFace {
    Top,
    North,
    East,
    South,
    West,
}

impl HemicubeFace {
    /// The faces, in the order in which they are drawn.
    pub const ALL: [Self; 5] = [Self::Top, Self::North, Self::East, Self::South, Self::West];

    /// The right, up and forward vectors of a camera that looks through the face. The patch's normal is z.
    pub fn axes(self) -> [DVec3; 3] {
        let (forward, up) = match self {
            Self::Top => (DVec3::Z, DVec3::Y),
            Self::North => (DVec3::Y, DVec3::Z),
            Self::East => (DVec3::NEG_X, DVec3::Z),
            Self::South => (DVec3::NEG_Y, DVec3::Z),
            Self::West => (DVec3::X, DVec3::Z),
        };
        [forward.cross(up), up, forward]
    }
}

/// Half a cube of side 2, standing on a patch.
#[derive(Clone, Copy, Debug)]
pub struct Hemicube {
    pub eye: DVec3,
    /// Its columns are two directions along the patch, and the normal.
    pub to_world: DMat3,
    /// The number of cells across the top, which is even.
    pub resolution: u32,
}

/// Draws a mesh on the faces of one hemicube.
pub struct HemicubeRenderer<'a> {
    cube: Hemicube,
    mesh: &'a PatchMesh,
    caster: Option<ray_casting::PatchCaster<'a>>,
    in_view: [Vec<PolygonIx>; 5],
}

impl HemicubeRenderer<'_> {
    /// Draws one face. It calls `visit` for each run of cells that see the same item, with their row, in reading order.
    #[inline]
    pub fn draw_face(&self, face: HemicubeFace, mut visit: impl FnMut(VisibleItem, u32, Range<usize>)) {
        let Self { cube, mesh, caster, in_view } = self;
        let nearest = cube.rasterise_face(mesh, face, &in_view[face as usize]);
        let step = cube.to_world * face.axes()[0] * cube.cell_width();
        for (y, row) in (0..).zip(nearest.chunks(cube.resolution as usize)) {
            let fan = RayFan { eye: cube.eye, first: cube.to_world * cube.cell_center(face, Pixel::new(0, y)), step };
            let mut cells = 0..0;
            while cells.end < row.len() {
                let polygon = row[cells.end];
                cells = cells.end..cells.end + run_length(&row[cells.end..]);
                if let Some(caster) = caster {
                    for x in cells.clone() {
                        visit(caster.item(cube.eye, fan.direction(x).normalize()), y, x..x + 1);
                    }
                } else if polygon == NO_POLYGON {
                    visit(VisibleItem::Nothing, y, cells.clone());
                } else {
                    mesh.items(PolygonIx(polygon), &fan, cells.clone(), |item, run| visit(item, y, run));
                }
            }
        }
    }
}

/// How many cells at the start of a row see what the first does.
#[inline]
fn run_length(row: &[u32]) -> usize {
    let whole = 8 * row.as_chunks().0.iter().take_while(|&&eight| eight == [row[0]; 8]).count();
    whole + row[whole..].iter().take_while(|&&polygon| polygon == row[0]).count()
}

/// The running sums of ΔF along each row of the top and of a side, so that the ΔF of any run of cells is one
/// subtraction.
pub struct DeltaFormFactors {
    pub resolution: u32,
    sums: Vec<f64>,
}

impl DeltaFormFactors {
    pub fn new(resolution: u32) -> Self {
        let cube = Hemicube { eye: DVec3::ZERO, to_world: DMat3::IDENTITY, resolution };
        let mut sums = Vec::new();
        for face in [HemicubeFace::Top, HemicubeFace::North] {
            for y in 0..cube.size(face).height {
                sums.push(0.0);
                for x in 0..resolution {
                    sums.push(sums[sums.len() - 1] + cube.delta_form_factor(cube.cell_center(face, Pixel::new(x, y))));
                }
            }
        }
        Self { resolution, sums }
    }

    #[inline]
    pub fn of_run(&self, face: HemicubeFace, y: u32, cells: Range<usize>) -> f64 {
        let row =
            (y + if face == HemicubeFace::Top { 0 } else { self.resolution }) as usize * (self.resolution as usize + 1);
        self.sums[row + cells.end] - self.sums[row + cells.start]
    }
}

impl Hemicube {
    /// The hemicube on a point, rotated by `rotation` radians from being aligned with `grid_direction`.
    pub fn new(mesh: &PatchMesh, point: SurfacePoint, grid_direction: DVec3, rotation: f64, resolution: u32) -> Self {
        let normal = mesh.geometry.plane(point.polygon).normal;
        let along = normal.cross(grid_direction).try_normalize().unwrap_or_else(|| normal.any_orthonormal_vector());
        let to_world = DMat3::from_cols(along.cross(normal), along, normal) * DMat3::from_rotation_z(rotation);
        Self { eye: ray_casting::offset_point(mesh, point), to_world, resolution }
    }

    /// A side has only the half of its picture that is above the patch.
    pub fn size(&self, face: HemicubeFace) -> Size {
        Size::new(self.resolution, if face == HemicubeFace::Top { self.resolution } else { self.resolution / 2 })
    }

    /// The middle of a cell, in the hemicube's own coordinates.
    #[inline]
    pub fn cell_center(&self, face: HemicubeFace, cell: Pixel) -> DVec3 {
        let [right, up, forward] = face.axes();
        let at = cell.center() * self.cell_width() - 1.0;
        forward + right * at.x - up * at.y
    }

    #[inline]
    pub fn cell_width(&self) -> f64 {
        2.0 / f64::from(self.resolution)
    }

    /// ΔF of the cell whose middle is (x, y, z): z·ΔA / π(x² + y² + z²)². On the top z is 1; on a side x or y is ±1.
    #[inline]
    pub fn delta_form_factor(&self, middle: DVec3) -> f64 {
        middle.z * self.cell_width().powi(2) / (PI * middle.length_squared().powi(2))
    }

    /// Gets ready to draw a mesh on the faces.
    pub fn renderer(self, mesh: &PatchMesh) -> HemicubeRenderer<'_> {
        // With more polygons than cells, a ray through each cell finds the same items sooner than drawing them all.
        let casts_rays = mesh.geometry.polygons.len() > self.size(HemicubeFace::Top).area().max(1000);
        let in_view = if casts_rays { Default::default() } else { self.polygons_by_face(mesh) };
        HemicubeRenderer { cube: self, mesh, caster: casts_rays.then(|| ray_casting::PatchCaster::new(mesh)), in_view }
    }

    /// For each face, the polygons that may be seen through it.
    fn polygons_by_face(&self, mesh: &PatchMesh) -> [Vec<PolygonIx>; 5] {
        // For each face, the tests in `sides` that put a point outside its pyramid.
        const OUTSIDE: [u16; 5] = [0x00f0, 0x0301, 0x0902, 0x0c04, 0x0608];
        let geometry = &mesh.geometry;
        let from_world = self.to_world.transpose();
        let code = |&position: &DVec3| {
            let DVec3 { x, y, z } = from_world * (position - self.eye);
            let sides = [y < z, -x < z, -y < z, x < z, y > z, -x > z, -y > z, x > z, y < x, y < -x, y > x, y > -x];
            (0..).zip(sides).map(|(bit, is)| u16::from(is) << bit).sum::<u16>() | u16::from(z <= 0.0) << 15
        };
        let codes: Vec<u16> = geometry.positions.iter().map(code).collect();
        let mut in_view: [Vec<PolygonIx>; 5] = Default::default();
        for polygon in geometry.indices() {
            let shared = geometry.vertices_of(polygon).iter().fold(!0, |all, c| all & codes[c.position as usize]);
            for (polygons, outside) in in_view.iter_mut().zip(OUTSIDE) {
                if shared & (outside | 1 << 15) == 0 {
                    polygons.push(polygon);
                }
            }
        }
        in_view
    }

    /// The polygon in each cell of one face, or [`NO_POLYGON`], by a z-buffer.
    fn rasterise_face(&self, mesh: &PatchMesh, face: HemicubeFace, polygons: &[PolygonIx]) -> Vec<u32> {
        let [right, up, forward] = face.axes();
        let size = self.size(face);
        let near = mesh.geometry.bounds.radius() * 1e-5;
        let far = mesh.geometry.bounds.radius() * 2.1;
        let lens = Lens {
            size: self.size(HemicubeFace::Top),
            eye: self.eye,
            eye_from_world: (self.to_world * DMat3::from_cols(right, up, -forward)).transpose(),
            perspective: true,
            scale: 1.0 / self.cell_width(),
            principal_point: self.size(HemicubeFace::Top).as_dvec2() / 2.0,
            upward: -1.0,
            near,
            far,
            depth_range: [near, far],
        };
        let screen = Screen::new(Arc::clone(&mesh.geometry), lens, false, Mistakes::default());
        let mut depths = vec![Depth::FARTHEST.0; size.area()];
        let mut nearest = vec![NO_POLYGON; size.area()];
        dispatch!(Level::new(), _simd => for polygon in polygons.iter().filter_map(|&polygon| screen.project(polygon)) {
            polygon.for_each_run(
                size.height,
                #[inline(always)]
                |y, columns| {
                    let first = Pixel::new(columns.start, y);
                    let mut depth = polygon.plane.at(first).0;
                    let cells = size.index(first)..size.index(first) + columns.len();
                    for (stored, seen) in depths[cells.clone()].iter_mut().zip(&mut nearest[cells]) {
                        *seen = if depth > *stored { polygon.index.0 } else { *seen };
                        *stored = depth.max(*stored);
                        depth += polygon.plane.dx;
                    }
                },
            );
        });
        nearest
    }
}
