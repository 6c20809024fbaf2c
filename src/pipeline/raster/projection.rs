//! From the world to the screen: transform, cull, clip, project.

use super::{
    DepthPlane, DepthRule, Edge, ScreenPolygon, SubpixelPoint, clip,
    clip::{ClipOutline, EyeVertices, GUARD_BAND},
    edge_stepping::first_center,
    screen_polygon::ScreenVertex,
};
use crate::{
    base::{Mistake, Mistakes, Size},
    scene::{Geometry, Lens, PolygonIx, Scene},
};
use glam::{DVec2, DVec3, DVec4};
use rayon::prelude::*;
use smallvec::SmallVec;
use std::sync::Arc;

/// One view of some geometry. It projects polygons on demand and stores none.
#[derive(Clone, Debug)]
pub struct Screen {
    pub geometry: Arc<Geometry>,
    pub lens: Lens,
    pub depth: DepthRule,
    pub cull: bool,
    planes: [DVec4; 6],
    /// The eye, from the centre of the scene.
    eye: DVec3,
    mistakes: Mistakes,
}

impl Screen {
    pub fn of(scene: &Scene) -> Self {
        Self::new(Arc::clone(&scene.geometry), scene.lens(), scene.options.cull, scene.options.mistakes)
    }

    /// The same view with a pixel for each sample of the scene's pixels.
    pub fn of_samples(scene: &Scene) -> Self {
        let (lens, across) = (scene.lens(), scene.options.samples);
        let size = Size::new(lens.size.width * across, lens.size.height * across);
        let finer = Lens {
            size,
            scale: lens.scale * f64::from(across),
            principal_point: lens.principal_point * f64::from(across),
            ..lens
        };
        Self::new(Arc::clone(&scene.geometry), finer, scene.options.cull, scene.options.mistakes)
    }

    pub fn new(geometry: Arc<Geometry>, mut lens: Lens, cull: bool, mistakes: Mistakes) -> Self {
        if mistakes.contains(Mistake::FlippedY) {
            lens.eye_from_world = glam::DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0)) * lens.eye_from_world;
        }
        let (depth, planes, eye) =
            (DepthRule::new(&lens, mistakes), clip::planes(&lens), lens.eye - geometry.bounds.center());
        Self { geometry, lens, depth, cull, planes, eye, mistakes }
    }

    /// The polygon's plane in eye space: the points p with `normal · p = offset`.
    #[inline]
    pub fn eye_plane(&self, polygon: PolygonIx) -> (DVec3, f64) {
        let plane = self.geometry.plane(polygon);
        (self.lens.eye_from_world * plane.normal, plane.offset - plane.normal.dot(self.eye))
    }

    /// Whether the viewer sees the polygon's front.
    #[inline]
    pub fn faces_viewer(&self, polygon: PolygonIx) -> bool {
        let (normal, offset) = self.eye_plane(polygon);
        if self.lens.perspective { offset < 0.0 } else { normal.z > 0.0 }
    }

    /// One bit for each clipping plane that an eye-space point is outside.
    #[inline]
    pub fn outcode(&self, point: DVec3) -> u8 {
        (0..6).fold(0, |code, i| code | u8::from(self.planes[i].dot(point.extend(1.0)) < 0.0) << i)
    }

    /// The depth plane of a polygon with these vertices, each with its unrounded key.
    #[inline(always)]
    pub fn depth_plane(
        &self,
        polygon: PolygonIx,
        vertices: impl Iterator<Item = (SubpixelPoint, f64)> + Clone,
    ) -> DepthPlane {
        let (normal, offset) = self.eye_plane(polygon);
        let range = vertices.clone().fold([f64::MAX, f64::MIN], |[low, high], (_, key)| {
            [if key < low { key } else { low }, if key > high { key } else { high }]
        });
        let exact = if self.interpolates_z() {
            plane_through(vertices.clone())
        } else {
            self.depth.plane(&self.lens, normal, offset)
        };
        DepthPlane::new(exact, range, || {
            let with_key = |key: f64| vertices.clone().find(|vertex| vertex.1 == key).unwrap_or_default().0.point();
            (with_key(range[0]).midpoint(with_key(range[1])), range[0].midpoint(range[1]))
        })
    }

    /// Whether z itself is taken to be linear on the screen, though it is not.
    #[inline]
    fn interpolates_z(&self) -> bool {
        self.mistakes.contains(Mistake::LinearDepth) && self.lens.perspective
    }

    /// The true z of a polygon at a point of the screen where its key is `key`.
    #[inline]
    pub fn z_on(&self, polygon: PolygonIx, at: DVec2, key: f64) -> f64 {
        if !self.interpolates_z() {
            return self.depth.z_of_key(key);
        }
        let (normal, offset) = self.eye_plane(polygon);
        -offset / normal.dot(self.lens.unproject(at, -1.0))
    }

    /// The polygon's corners in eye space.
    pub fn transform(&self, index: PolygonIx) -> EyeVertices {
        self.geometry
            .vertices_of(index)
            .iter()
            .map(|&corner| self.lens.to_eye(self.geometry.position(corner)))
            .collect()
    }

    /// Whether the polygon is dropped for facing away, or for having no area.
    #[inline]
    pub fn culls(&self, index: PolygonIx) -> bool {
        self.cull && !self.faces_viewer(index) || self.geometry.plane(index).normal == DVec3::ZERO
    }

    /// What is left of an eye-space ring after clipping.
    pub fn clip(&self, ring: EyeVertices) -> ClipOutline {
        let (all, any) =
            ring.iter().map(|&p| self.outcode(p)).fold((!0, 0), |(all, any), code| (all & code, any | code));
        let mut outline = ClipOutline::ring(ring);
        let unclipped = self.mistakes.contains(Mistake::NoNearClip) && any & 1 != 0;
        if all != 0 && !unclipped {
            outline.edges.clear();
        } else if any != 0 && !unclipped {
            // All six, since cutting at the near plane can make points that are outside the guard band.
            self.planes.into_iter().for_each(|plane| outline.clip(plane));
        }
        outline
    }

    /// The polygon on the screen, unless it is culled, clipped away or falls between pixel centres.
    pub fn project(&self, index: PolygonIx) -> Option<ScreenPolygon> {
        if self.culls(index) { None } else { self.assemble(index, self.clip(self.transform(index))) }
    }

    /// The polygons that reach row `y`, in order. Those wholly above or below it are not even projected.
    pub fn on_row(&self, y: u32) -> Vec<ScreenPolygon> {
        let (geometry, lens) = (&*self.geometry, &self.lens);
        let side = |&position: &DVec3| {
            let eye = lens.to_eye(position);
            let before = |line: u32| {
                (f64::from(line) - lens.principal_point.y) * lens.w(eye.z) - eye.y * lens.upward * lens.scale
            };
            let is_sure = -eye.z >= lens.near;
            (u8::from(before(y) > 0.0) | u8::from(before(y + 1) < 0.0) << 1) * u8::from(is_sure)
        };
        let sides: Vec<u8> = geometry.positions.par_iter().with_min_len(8192).map(side).collect();
        let may_reach = |&index: &PolygonIx| {
            geometry.vertices_of(index).iter().fold(!0, |all, corner| all & sides[corner.position as usize]) == 0
        };
        let indices = (0..geometry.polygons.len() as u32).into_par_iter().with_min_len(8192).map(PolygonIx);
        let projected = indices.filter(may_reach).filter_map(|index| self.project(index));
        projected.filter(|polygon| polygon.rows.contains(&y)).collect()
    }

    /// Projects and snaps a clipped outline, and sets up its edges and depth plane.
    pub fn assemble(
        &self,
        index: PolygonIx,
        ClipOutline { points, edges: sides }: ClipOutline,
    ) -> Option<ScreenPolygon> {
        let reach = DVec2::splat(2.0 * GUARD_BAND);
        let snap = |&eye: &DVec3| ScreenVertex {
            screen: SubpixelPoint::new(self.lens.project(eye).max(-reach).min(reach)),
            eye,
        };
        let vertices: SmallVec<[ScreenVertex; 4]> = points.iter().map(snap).collect();
        let used = sides.iter().flatten().map(|&end| vertices[end as usize]);

        let closed = self.mistakes.contains(Mistake::NoFillRule);
        let twice = self.mistakes.contains(Mistake::VertexCountedTwice);
        let extent = |coordinate: fn(SubpixelPoint) -> i32, closed: bool, limit: u32| {
            let values = used.clone().map(|vertex| coordinate(vertex.screen));
            let ends = [values.clone().min()?, values.max()? + i32::from(closed)];
            let [start, end] = ends.map(|value| first_center(value).clamp(0, limit as i32) as u32);
            (start < end).then_some(start..end)
        };
        let rows = extent(|at| at.y, closed || twice, self.lens.size.height)?;
        let columns = extent(|at| at.x, closed, self.lens.size.width)?;

        let lowest = used.clone().map(|vertex| vertex.screen.y).max()?;
        let edge = |&[a, b]: &[u32; 2]| {
            let ends = if vertices[a as usize].screen.y <= vertices[b as usize].screen.y { [a, b] } else { [b, a] };
            let [top, bottom] = ends.map(|end| vertices[end as usize].screen);
            Edge::new(top, bottom, ends, twice || closed && bottom.y == lowest)
        };
        let edges = sides.iter().filter_map(edge).collect();
        let plane = self.depth_plane(index, used.map(|vertex| (vertex.screen, self.depth.key(vertex.eye.z))));
        Some(ScreenPolygon { index, vertices, sides, edges, plane, rows, columns, closed })
    }
}

/// The keys of the largest triangle that has the first vertex for a corner, as [`DepthRule::plane`] gives them.
fn plane_through(vertices: impl Iterator<Item = (SubpixelPoint, f64)> + Clone) -> DVec3 {
    let points = vertices.map(|(at, key)| (at.point() - 0.5).extend(key));
    let first = points.clone().next().unwrap_or_default();
    let normals = points.clone().zip(points.skip(1)).map(|(a, b)| (a - first).cross(b - first));
    let normal = normals.max_by(|a, b| a.z.abs().total_cmp(&b.z.abs())).unwrap_or(DVec3::Z);
    (-normal.truncate()).extend(normal.dot(first)) / normal.z
}
