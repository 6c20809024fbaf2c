//! A point about to be lit.

use crate::{
    base::{Mistake, Rgb},
    scene::{Lens, Material, PolygonIx, Scene, mesh::area_vector, options::Shading},
};
use glam::{DVec3, Vec3, Vec4};

/// Everything that lighting needs to know about one point.
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    pub material: &'a Material,
    pub point: DVec3,
    /// N, turned toward the viewer.
    pub normal: Vec3,
    /// V.
    pub view: Vec3,
    /// (s, t, p, q).
    pub coords: Vec4,
}

impl<'a> Surface<'a> {
    /// The point of a polygon that is looked at from `view`, with its interpolated normal.
    #[inline]
    pub fn on_polygon(scene: &'a Scene, polygon: PolygonIx, point: DVec3, view: Vec3) -> Self {
        let (mut normal, coords) = scene.geometry.attributes(polygon, point);
        let flat = scene.geometry.plane(polygon).normal.as_vec3();
        if !scene.makes(Mistake::UnnormalizedNormals) {
            normal = normal.normalize_or(flat);
        }
        // The side is the polygon's, not the normal's, or a smooth outline would flicker where N·V passes zero.
        if flat.dot(normal) * flat.dot(view) < 0.0 {
            normal = -normal;
        }
        Self { material: scene.material(polygon), point, normal, view, coords }
    }

    /// The point of a polygon as the camera sees it.
    #[inline]
    pub fn seen(scene: &'a Scene, lens: &Lens, polygon: PolygonIx, point: DVec3) -> Self {
        let mut surface = Self::on_polygon(scene, polygon, point, lens.toward_eye(point).as_vec3());
        if scene.options.eye_at_infinity {
            surface.view = lens.eye_from_world.row(2).as_vec3();
        }
        surface
    }

    /// Where lighting is evaluated for `point`: there, or under flat shading at the middle of its face.
    pub fn lit_for(scene: &'a Scene, lens: &Lens, polygon: PolygonIx, point: DVec3) -> Self {
        if scene.options.shading != Shading::Flat {
            return Self::seen(scene, lens, polygon, point);
        }
        let geometry = &scene.geometry;
        let corners = geometry.face(polygon).corners;
        let middle = geometry.outline(corners).sum::<DVec3>() / f64::from(corners.len);
        let area = area_vector(&geometry.positions, &geometry.corners[corners.range()]);
        let normal = area.normalize_or(geometry.plane(polygon).normal);
        let normal = if normal.dot(lens.toward_eye(middle)) < 0.0 { -normal } else { normal };
        Self { normal: normal.as_vec3(), ..Self::seen(scene, lens, polygon, middle) }
    }

    /// C: the material's colour times its texel.
    #[inline]
    pub fn color(&self, _scene: &Scene) -> Rgb {
        self.material.color
    }

    /// G: the gloss texel.
    #[inline]
    pub fn gloss(&self, _scene: &Scene) -> Rgb {
        Rgb::ONE
    }
}
