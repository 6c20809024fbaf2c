//! Projective texturing with a slide projector: (s, t, 0, q) = M2·M1·P, followed by a division by q.

use super::{Surface, texture_coordinates, texture_filtering::TextureLookup};
use crate::{
    base::{Mistake, Rgb},
    scene::{
        Light, Scene,
        light::{LightSource, Projector},
        texture::TextureMap,
    },
};
use glam::{DMat4, DVec3, DVec4, Vec4};

/// A projector's slide, with the matrices that project it into the scene.
#[derive(Clone, Copy, Debug)]
pub struct SlideProjection<'a> {
    pub slide: &'a TextureMap,
    /// M1, which transforms from world space to the projector's left-handed frame S, T, Z.
    pub view_matrix: DMat4,
    /// M2, which transforms from that frame to the slide.
    pub projection_matrix: DMat4,
}

impl<'a> SlideProjection<'a> {
    /// Returns `None` unless the light is a projector.
    #[inline]
    pub fn of(light: &'a Light) -> Option<Self> {
        let (Some(projector), LightSource::Point(position)) = (&light.projector, light.source) else { return None };
        Some(Self::new(projector, position))
    }

    fn new(projector: &'a Projector, position: DVec3) -> Self {
        let z = (projector.target - position).normalize_or(DVec3::NEG_Z);
        let s = z.cross(projector.up).try_normalize().unwrap_or_else(|| z.any_orthonormal_vector());
        let [s, t, z] = [s, s.cross(z), z].map(|axis| axis.extend(-axis.dot(position)));
        let size = projector.slide.image.size.as_dvec3();
        let e = 1.0 / (projector.apex / 2.0).to_radians().tan();
        let a = size.y / size.x;
        let across = DVec4::new(e / 2.0, 0.0, 0.5, 0.0);
        let up = DVec4::new(0.0, e / (2.0 * a), 0.5, 0.0);
        Self {
            slide: &projector.slide,
            view_matrix: DMat4::from_cols(s, t, z, DVec4::W).transpose(),
            projection_matrix: DMat4::from_cols(across, up, DVec4::ZERO, DVec4::Z).transpose(),
        }
    }

    /// Returns (s, t, 0, q) for a point in world space.
    #[inline]
    pub fn coords(&self, point: DVec3) -> Vec4 {
        (self.projection_matrix * (self.view_matrix * point.extend(1.0))).as_vec4()
    }

    /// Returns (s, t, 0, q) on a surface. They are linear in P, so this equals interpolating them from the vertices.
    #[inline]
    pub fn coords_on(&self, scene: &Scene, surface: &Surface) -> Vec4 {
        if !scene.has_mistake(Mistake::QDividedPerVertex) {
            return self.coords(surface.point);
        }
        texture_coordinates::interpolate_from_vertices(&scene.geometry, surface.polygon, surface.point, |vertex| {
            let coords = self.coords(scene.geometry.position(vertex));
            coords / coords.w.abs()
        })
    }

    /// Returns the lookup in the slide, or `None` if the point is outside the slide or behind the projector.
    #[inline]
    pub fn lookup(&self, scene: &Scene, coords: Vec4) -> Option<TextureLookup<'a>> {
        let at = coords.truncate() / coords.w;
        let is_in_front = coords.w > 0.0 || scene.has_mistake(Mistake::BackProjection);
        let is_inside = [at.x, at.y].iter().all(|c| (0.0..=1.0).contains(c));
        (is_in_front && is_inside).then(|| texture_coordinates::lookup(scene, self.slide, scene.conventions.gamma, at))
    }

    /// Returns the fraction of the light that the slide lets through to `surface`.
    #[inline]
    pub fn transmittance(&self, scene: &Scene, surface: &Surface) -> Rgb {
        let Some(lookup) = self.lookup(scene, self.coords_on(scene, surface)) else { return Rgb::ZERO };
        let slide_at = |point| texture_coordinates::divide_by_q(self.coords(point)).truncate();
        let change = |step: DVec3| slide_at(surface.point + step) - slide_at(surface.point);
        texture_coordinates::with_mipmap_level(scene, surface, lookup, change).value()
    }
}
