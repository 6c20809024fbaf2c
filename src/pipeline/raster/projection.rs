//! The geometry stages that take a polygon from the world to the screen: transform, cull, clip and project.

use super::{
    DepthPlane, DepthRule, Edge, FillRule, ScreenPolygon, SubpixelPoint,
    clip::{self, ClipOutline, EyeVertices, GUARD_BAND},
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
    /// The position of the eye, relative to the centre of the scene.
    eye: DVec3,
    mistakes: Mistakes,
}

impl Screen {
    pub fn of(scene: &Scene) -> Self {
        Self::new(Arc::clone(&scene.geometry), scene.lens(), scene.options.cull, scene.options.mistakes)
    }

    /// Returns the scene's view on a finer screen, which has a pixel for each sample.
    pub fn of_samples(scene: &Scene) -> Self {
        let lens = scene.lens();
        let across = scene.options.samples;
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
        let depth = DepthRule::new(&lens, mistakes);
        let planes = clip::planes(&lens);
        let eye = lens.eye - geometry.bounds.center();
        Self { geometry, lens, depth, cull, planes, eye, mistakes }
    }

    /// Returns the `normal` and `offset` of a polygon's plane in eye space, on which `normal · p = offset`.
    #[inline]
    pub fn eye_plane(&self, polygon: PolygonIx) -> (DVec3, f64) {
        let plane = self.geometry.plane(polygon);
        (self.lens.eye_from_world * plane.normal, plane.offset - plane.normal.dot(self.eye))
    }

    /// Returns whether the viewer sees the polygon's front.
    #[inline]
    pub fn faces_viewer(&self, polygon: PolygonIx) -> bool {
        let (normal, offset) = self.eye_plane(polygon);
        if self.lens.perspective { offset < 0.0 } else { normal.z > 0.0 }
    }

    /// Returns one bit for each clipping plane that a point in eye space is outside.
    #[inline]
    pub fn outcode(&self, point: DVec3) -> u8 {
        (0..6).fold(0, |code, i| code | u8::from(self.planes[i].dot(point.extend(1.0)) < 0.0) << i)
    }

    /// Returns the depth plane of a polygon, given its vertices with their unrounded depth keys.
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

    /// Returns whether z is mistakenly treated as linear on the screen in perspective.
    #[inline]
    fn interpolates_z(&self) -> bool {
        self.mistakes.contains(Mistake::LinearDepth) && self.lens.perspective
    }

    /// Returns the correct z of a polygon at a point of the screen where its depth key is `key`.
    #[inline]
    pub fn z_on(&self, polygon: PolygonIx, at: DVec2, key: f64) -> f64 {
        if !self.interpolates_z() {
            return self.depth.z_of_key(key);
        }
        let (normal, offset) = self.eye_plane(polygon);
        -offset / normal.dot(self.lens.unproject(at, -1.0))
    }

    /// Returns the polygon's vertices in eye space.
    pub fn transform(&self, index: PolygonIx) -> EyeVertices {
        self.geometry
            .vertices_of(index)
            .iter()
            .map(|&vertex| self.lens.to_eye(self.geometry.position(vertex)))
            .collect()
    }

    /// Returns whether the polygon is dropped because it faces away or has no area.
    #[inline]
    pub fn culls(&self, index: PolygonIx) -> bool {
        self.cull && !self.faces_viewer(index) || self.geometry.plane(index).normal == DVec3::ZERO
    }

    /// Clips the polygon that has these vertices in eye space.
    pub fn clip(&self, vertices: EyeVertices) -> ClipOutline {
        let (all, any) =
            vertices.iter().map(|&p| self.outcode(p)).fold((!0, 0), |(all, any), code| (all & code, any | code));
        let mut outline = ClipOutline::ring(vertices);
        let skips_clipping = self.mistakes.contains(Mistake::NoNearClip) && any & 1 != 0;
        if all != 0 && !skips_clipping {
            outline.edges.clear();
        } else if any != 0 && !skips_clipping {
            // All six planes are needed, because cutting at the near plane can make points outside the guard band.
            for plane in self.planes {
                outline.clip(plane);
            }
        }
        outline
    }

    /// Returns the polygon on the screen, or `None` if it is culled, is clipped away or falls between pixel centres.
    pub fn project(&self, index: PolygonIx) -> Option<ScreenPolygon> {
        if self.culls(index) { None } else { self.assemble(index, self.clip(self.transform(index))) }
    }

    /// Returns the polygons that reach row `y`, in order. Those that are wholly above or below it are not projected.
    pub fn on_row(&self, y: u32) -> Vec<ScreenPolygon> {
        let geometry = &*self.geometry;
        let lens = &self.lens;
        // Like an outcode, this has one bit for each side of the row that a vertex is certainly on.
        let side = |&position: &DVec3| {
            let eye = lens.to_eye(position);
            let before = |line: u32| {
                (f64::from(line) - lens.principal_point.y) * lens.w(eye.z) - eye.y * lens.upward * lens.scale
            };
            let is_in_front = -eye.z >= lens.near;
            (u8::from(before(y) > 0.0) | u8::from(before(y + 1) < 0.0) << 1) * u8::from(is_in_front)
        };
        let sides: Vec<u8> = geometry.positions.par_iter().with_min_len(8192).map(side).collect();
        let may_reach = |&index: &PolygonIx| {
            geometry.vertices_of(index).iter().fold(!0, |all, vertex| all & sides[vertex.position as usize]) == 0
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
        let limit = DVec2::splat(2.0 * GUARD_BAND);
        let snap = |&eye: &DVec3| ScreenVertex {
            screen: SubpixelPoint::new(self.lens.project(eye).max(-limit).min(limit)),
            eye,
        };
        let vertices: SmallVec<[ScreenVertex; 4]> = points.iter().map(snap).collect();
        let used = sides.iter().flatten().map(|&end| vertices[end as usize]);

        let ignores_fill_rule = self.mistakes.contains(Mistake::NoFillRule);
        let counts_vertices_twice = self.mistakes.contains(Mistake::VertexCountedTwice);
        let extent = |coordinate: fn(SubpixelPoint) -> i32, includes_end: bool, limit: u32| {
            let values = used.clone().map(|vertex| coordinate(vertex.screen));
            let ends = [values.clone().min()?, values.max()? + i32::from(includes_end)];
            let [start, end] = ends.map(|value| first_center(value).clamp(0, limit as i32) as u32);
            (start < end).then_some(start..end)
        };
        let rows = extent(|at| at.y, ignores_fill_rule || counts_vertices_twice, self.lens.size.height)?;
        let columns = extent(|at| at.x, ignores_fill_rule, self.lens.size.width)?;

        let lowest = used.clone().map(|vertex| vertex.screen.y).max()?;
        let edge = |&[a, b]: &[u32; 2]| {
            let ends = if vertices[a as usize].screen.y <= vertices[b as usize].screen.y { [a, b] } else { [b, a] };
            let [top, bottom] = ends.map(|end| vertices[end as usize].screen);
            let includes_bottom = counts_vertices_twice || ignores_fill_rule && bottom.y == lowest;
            Edge::new(top, bottom, ends, if includes_bottom { FillRule::AllEdges } else { FillRule::TopLeft })
        };
        let edges = sides.iter().filter_map(edge).collect();
        let plane = self.depth_plane(index, used.map(|vertex| (vertex.screen, self.depth.key(vertex.eye.z))));
        let fill_rule = if ignores_fill_rule { FillRule::AllEdges } else { FillRule::TopLeft };
        Some(ScreenPolygon { index, vertices, sides, edges, plane, rows, columns, fill_rule })
    }
}

/// Returns the plane of keys through the largest triangle in the fan from the first vertex, in the form that
/// [`DepthRule::plane`] uses.
fn plane_through(vertices: impl Iterator<Item = (SubpixelPoint, f64)> + Clone) -> DVec3 {
    let points = vertices.map(|(at, key)| (at.point() - 0.5).extend(key));
    let first = points.clone().next().unwrap_or_default();
    let normals = points.clone().zip(points.skip(1)).map(|(a, b)| (a - first).cross(b - first));
    let normal = normals.max_by(|a, b| a.z.abs().total_cmp(&b.z.abs())).unwrap_or(DVec3::Z);
    (-normal.truncate()).extend(normal.dot(first)) / normal.z
}
