//! Polygons that are given in the picture's own coordinates, and the camera that a scene of them needs.

use super::{
    Setup,
    schema::{ObjectSpec, Triple},
};
use crate::{
    base::{Rgb, YAxis, color},
    exhibit::palette,
    scene::{Bounds, Camera, Lens, Material, camera::Projection},
};
use glam::{DVec2, DVec3};

impl Setup {
    /// Whether the scene is laid out in pixels: it has such a polygon, and no camera of its own.
    pub fn is_in_pixels(&self) -> bool {
        self.camera.eye.is_none() && self.object.iter().any(|object| object.pixels.is_some())
    }

    /// The parallel camera to which one unit is one pixel, and z is as it is written.
    pub(super) fn pixel_camera(&self) -> Camera {
        let size = self.image.size.as_dvec2();
        let eye = DVec3::new(size.x, if self.conventions.y == YAxis::Up { size.y } else { -size.y }, 0.0) / 2.0;
        Camera::new(eye, eye - DVec3::Z, DVec3::Y, Projection::Parallel { height: size.y })
    }

    /// A parallel view must reach back to every polygon in pixels, since books give z either sign.
    pub(super) fn near_plane(&self) -> Option<f64> {
        let depths = self.object.iter().flat_map(|object| object.pixels.iter().flatten());
        let nearest = depths.map(|corner| corner.get(2).copied().unwrap_or(0.0)).reduce(f64::max);
        let is_parallel = self.is_in_pixels() || self.camera.height.is_some();
        self.camera.near.or(nearest.filter(|&z| is_parallel && z >= 0.0).map(|z| -z - 1.0 - z / 100.0))
    }

    /// The corners of a polygon in the world. One in pixels with no z lies as deep as the camera's target.
    pub(super) fn world_vertices(&self, object: &ObjectSpec, camera: Option<&Camera>) -> Vec<Triple> {
        let Some((pixels, camera)) = object.pixels.as_ref().zip(camera) else {
            return object.polygon.clone().unwrap_or_default();
        };
        let lens = Lens::new(camera, self.image.size, &Bounds::around([])).with_conventions(self.conventions);
        let usual = if self.is_in_pixels() { 0.0 } else { -camera.eye.distance(camera.target) };
        let in_world = |corner: &Vec<f64>| {
            let at = self.conventions.screen_point(DVec2::from_slice(corner));
            lens.world_at(at, corner.get(2).copied().unwrap_or(usual)).to_array()
        };
        pixels.iter().map(in_world).collect()
    }

    /// The names of an object's corners. Unless they are given, polygons in pixels have P1, P2…, then Q1, Q2….
    pub(super) fn vertex_names(&self, index: usize) -> Vec<String> {
        let object = &self.object[index];
        let letter = "PQRSTUVW".chars().nth(index);
        match (&object.names, object.pixels.as_ref().zip(letter)) {
            (Some(names), _) => names.clone(),
            (None, Some((corners, letter))) => (1..=corners.len()).map(|number| format!("{letter}{number}")).collect(),
            (None, None) => Vec::new(),
        }
    }
}

/// What a polygon in pixels is made of unless it says otherwise: a colour of its own, which no lamp changes.
/// It is dark enough for the outline to show on it.
pub(super) fn plain_material(index: usize) -> Material {
    let color = color::decode(palette::series_color(index as u32)) * 0.4;
    Material { color, ka: Rgb::ONE, kd: Rgb::ZERO, ks: Rgb::ZERO, ..Material::default() }
}
