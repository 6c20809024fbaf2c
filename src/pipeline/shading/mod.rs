//! Lighting and texture sampling, as pure functions. The algorithms call them, and the panels show their steps.

pub mod cube_map;
pub mod lighting_record;
pub mod normal_map;
pub mod optics;
pub mod phong;
pub mod projector;
pub mod ray_hits;
pub mod shadow_map;
pub mod student_light;
pub mod surface_point;
pub mod texture_coordinates;
pub mod texture_filtering;
#[cfg(test)]
mod texture_tests;

pub use lighting_record::LightingRecord;
pub use phong::{LightSum, LightingStep, Phong, PhongTerms};
pub use surface_point::Surface;

use crate::{
    base::{Mistake, Pixel, Rgb, Srgb8},
    scene::{Lens, Scene, texture::Encoding},
};
use glam::Vec3;

/// Returns the colour that a ray sees if it hits nothing.
#[inline]
pub fn background(scene: &Scene, direction: Vec3) -> Rgb {
    scene
        .environment
        .as_ref()
        .map_or(scene.background, |sky| cube_map::lookup(sky, scene.conventions.gamma, direction).value())
}

/// Applies the exposure to a linear colour, and encodes it for the screen.
#[inline(always)]
pub fn display(scene: &Scene, linear: Rgb) -> Srgb8 {
    let exposed = linear * scene.options.exposure as f32;
    if scene.has_mistake(Mistake::NoGamma) {
        Encoding::Linear.encode(exposed)
    } else {
        scene.conventions.display(exposed)
    }
}

/// Returns the colour of a pixel that no polygon covers.
#[inline]
pub fn background_at(scene: &Scene, lens: &Lens, pixel: Pixel) -> Rgb {
    /// This is not inlined, so that the loops that read buffers stay small.
    #[inline(never)]
    fn sky(scene: &Scene, lens: &Lens, pixel: Pixel) -> Rgb {
        background(scene, lens.ray(pixel.center()).direction.as_vec3())
    }
    if scene.environment.is_none() { scene.background } else { sky(scene, lens, pixel) }
}
