//! Polygons whose vertices are given in pixel coordinates, and the camera for a scene of them.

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

    /// Returns the parallel camera for which one world unit is one pixel and z is unchanged.
    pub(super) fn pixel_camera(&self) -> Camera {
        let size = self.image.size.as_dvec2();
        let eye = DVec3::new(size.x, if self.conventions.y == YAxis::Up { size.y } else { -size.y }, 0.0) / 2.0;
        Camera::new(eye, eye - DVec3::Z, DVec3::Y, Projection::Parallel { height: size.y })
    }

    /// Returns the distance to the near plane. Books give z either sign, so a parallel view moves the plane back until
    /// it includes every polygon that is given in pixels.
    pub(super) fn near_plane(&self) -> Option<f64> {
        let depths = self.object.iter().flat_map(|object| object.pixels.iter().flatten());
        let nearest = depths.map(|vertex| vertex.get(2).copied().unwrap_or(0.0)).reduce(f64::max);
        let is_parallel = self.is_in_pixels() || self.camera.height.is_some();
        self.camera.near.or(nearest.filter(|&z| is_parallel && z >= 0.0).map(|z| -z - 1.0 - z / 100.0))
    }

    /// Returns a polygon's vertices in world space. A vertex in pixels with no z is as deep as the camera's target.
    pub(super) fn world_vertices(&self, object: &ObjectSpec, camera: Option<&Camera>) -> Vec<Triple> {
        let Some((pixels, camera)) = object.pixels.as_ref().zip(camera) else {
            return object.polygon.clone().unwrap_or_default();
        };
        let lens = Lens::new(camera, self.image.size, &Bounds::around([])).with_conventions(self.conventions);
        let default_z = if self.is_in_pixels() { 0.0 } else { -camera.eye.distance(camera.target) };
        let in_world = |vertex: &Vec<f64>| {
            let at = self.conventions.screen_point(DVec2::from_slice(vertex));
            lens.world_at(at, vertex.get(2).copied().unwrap_or(default_z)).to_array()
        };
        pixels.iter().map(in_world).collect()
    }

    /// Returns the names of an object's vertices. By default, polygons in pixels have P1, P2…, then Q1, Q2….
    pub(super) fn vertex_names(&self, index: usize) -> Vec<String> {
        let object = &self.object[index];
        let letter = "PQRSTUVW".chars().nth(index);
        match (&object.names, object.pixels.as_ref().zip(letter)) {
            (Some(names), _) => names.clone(),
            (None, Some((vertices, letter))) => {
                (1..=vertices.len()).map(|number| format!("{letter}{number}")).collect()
            }
            (None, None) => Vec::new(),
        }
    }
}

/// Returns the default material of a polygon in pixels: a colour of its own, which no light changes, and which is dark
/// enough for the outline to show on it.
pub(super) fn plain_material(index: usize) -> Material {
    let color = color::decode(palette::series_color(index as u32)) * 0.4;
    Material { color, ka: Rgb::ONE, kd: Rgb::ZERO, ks: Rgb::ZERO, ..Material::default() }
}
