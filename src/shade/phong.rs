//! The Phong lighting model.
//!
//! I = emit + ka·C·Ia + Σ Il·(kd·C·(N·L) + ks·G·max(R·V, 0)ⁿ) + kr·Ir + kt·It

use super::{Surface, background, projector};
use crate::{
    base::{Mistake, Rgb},
    scene::{Light, Scene, options::Specular},
};
use glam::Vec3;

/// What one light does at one point, before the surface's colour C and gloss G are applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    /// L.
    pub toward_light: Vec3,
    /// How far along L the light is.
    pub distance: f64,
    /// Il, as it arrives.
    pub intensity: Rgb,
    pub n_dot_l: f32,
    /// R, or H when the highlight is N·H.
    pub axis: Vec3,
    /// R·V or N·H, and no less than 0.
    pub cosine: f32,
    /// Il·kd·(N·L), or Il·kdt·(−N·L) from behind.
    pub diffuse: Rgb,
    /// Il·ks·cosineⁿ.
    pub specular: Rgb,
}

/// The light of `light` on `surface`, with nothing in the way.
#[inline]
pub fn beam(scene: &Scene, surface: &Surface, light: &Light) -> Beam {
    let (material, n, v) = (surface.material, surface.normal, surface.view);
    let from = if scene.options.light_at_infinity { scene.geometry.bounds.center() } else { surface.point };
    let (l, distance) = light.seen_from(from);
    let l = if scene.makes(Mistake::LightReversed) { -l.as_vec3() } else { l.as_vec3() };
    let fades = light.falloff > 0.0 && distance.is_finite();
    let intensity =
        if fades { light.color / (1.0 + light.falloff * (distance * distance) as f32) } else { light.color };
    let intensity =
        if light.projector.is_some() { intensity * projector::passed(scene, surface, light) } else { intensity };

    let n_dot_l = n.dot(l);
    let (axis, against) = match scene.options.specular {
        Specular::Reflect => (2.0 * n_dot_l * n - l, v),
        Specular::Halfway => ((l + v).normalize_or_zero(), n),
    };
    let cosine = axis.dot(against).max(0.0);
    let shines = (n_dot_l > 0.0 || scene.makes(Mistake::SpecularBehind)) && material.ks != Rgb::ZERO;
    let diffuse = intensity * if n_dot_l > 0.0 { material.kd * n_dot_l } else { material.kdt * -n_dot_l };
    let specular = if shines { intensity * material.ks * cosine.powf(material.n) } else { Rgb::ZERO };
    Beam { toward_light: l, distance, intensity, n_dot_l, axis, cosine, diffuse, specular }
}

/// The light that a point gathers, before C and G. Gouraud shading interpolates this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lit {
    pub diffuse: Rgb,
    pub specular: Rgb,
}

impl Lit {
    /// The sum over all the lights, with no shadows.
    #[inline]
    pub fn at(scene: &Scene, surface: &Surface) -> Self {
        scene.lights.iter().fold(Self::default(), |sum, light| sum.plus(&beam(scene, surface, light), Rgb::ONE))
    }

    /// Adds a beam of which the share `passed` gets through.
    #[inline]
    pub fn plus(self, beam: &Beam, passed: Rgb) -> Self {
        Self { diffuse: self.diffuse + beam.diffuse * passed, specular: self.specular + beam.specular * passed }
    }

    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self { diffuse: self.diffuse.lerp(other.diffuse, t), specular: self.specular.lerp(other.specular, t) }
    }
}

/// The terms whose sum is a point's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terms {
    pub emitted: Rgb,
    pub ambient: Rgb,
    pub diffuse: Rgb,
    pub specular: Rgb,
    /// kr·Ir + kt·It.
    pub surroundings: Rgb,
}

impl Terms {
    /// The local terms: what the lights alone give.
    #[inline]
    pub fn local(scene: &Scene, surface: &Surface, lit: Lit) -> Self {
        let (material, color) = (surface.material, surface.color(scene));
        Self {
            emitted: material.emit,
            ambient: material.ka * color * scene.options.ambient.rgb(),
            diffuse: lit.diffuse * color,
            specular: lit.specular * surface.gloss(scene),
            surroundings: Rgb::ZERO,
        }
    }

    /// All the terms for a rasteriser, whose mirrored and straight rays miss everything.
    #[inline]
    pub fn rasterised(scene: &Scene, surface: &Surface, lit: Lit) -> Self {
        let (material, mut terms) = (surface.material, Self::local(scene, surface, lit));
        if material.kr != Rgb::ZERO || material.kt != Rgb::ZERO {
            let mirrored = surface.mirrored(scene);
            terms.surroundings =
                material.kr * background(scene, mirrored) + material.kt * background(scene, -surface.view);
        }
        terms
    }

    #[inline]
    pub fn sum(&self) -> Rgb {
        self.emitted + self.ambient + self.diffuse + self.specular + self.surroundings
    }
}
