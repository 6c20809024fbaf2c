//! Materials, which say how a surface reflects, transmits and emits light.

use super::{opacity::Opacity, texture::TextureMap};
use crate::base::Rgb;

/// The coefficients of the Phong and Whitted models, under the names that the lessons use.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub color: Rgb,
    /// The ambient coefficient.
    pub ka: Rgb,
    /// The diffuse coefficient.
    pub kd: Rgb,
    /// The specular coefficient.
    pub ks: Rgb,
    /// The specular exponent.
    pub n: f32,
    /// The weight of the reflected ray.
    pub kr: Rgb,
    /// The weight of the transmitted ray.
    pub kt: Rgb,
    /// The coefficient of diffuse transmission.
    pub kdt: Rgb,
    /// The index of refraction.
    pub ior: f64,
    pub emit: Rgb,
    pub texture: Option<TextureMap>,
    pub gloss: Option<TextureMap>,
    pub normal_map: Option<TextureMap>,
    /// The factor by which x and y of the normal map's vectors are multiplied.
    pub normal_scale: f32,
    /// Where the surface has holes or is partly transparent. This is applied when the geometry is built.
    pub opacity: Option<Opacity>,
    /// Whether the vertex colours multiply `color`.
    pub uses_vertex_colors: bool,
}

impl Material {
    pub fn maps(&self) -> impl Iterator<Item = &TextureMap> {
        [&self.texture, &self.gloss, &self.normal_map].into_iter().flatten()
    }

    /// Whether it needs texture coordinates.
    #[inline]
    pub fn has_maps(&self) -> bool {
        self.texture.is_some() || self.gloss.is_some() || self.normal_map.is_some()
    }

    /// Whether the surface colour C changes from point to point.
    #[inline]
    pub fn has_varying_color(&self) -> bool {
        self.texture.is_some() || self.uses_vertex_colors
    }

    /// Returns the material of a surface that has this one over the fraction `opacity` of its area, and lets the rest
    /// of the light pass straight through.
    pub fn dissolved(&self, opacity: f32) -> Self {
        Self {
            ka: self.ka * opacity,
            kd: self.kd * opacity,
            ks: self.ks * opacity,
            kr: self.kr * opacity,
            kt: self.kt * opacity + (1.0 - opacity),
            kdt: self.kdt * opacity,
            ior: if self.kt == Rgb::ZERO { 1.0 } else { self.ior },
            emit: self.emit * opacity,
            opacity: None,
            ..self.clone()
        }
    }

    /// Scales the local terms by 1 − kr, for the convention in which a mirror blends them with its reflection.
    pub fn blend_with_mirror(&mut self) {
        let kept = (1.0 - self.kr).max(Rgb::ZERO);
        for coefficient in [&mut self.ka, &mut self.kd, &mut self.ks, &mut self.kdt, &mut self.emit] {
            *coefficient *= kept;
        }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: Rgb::new(0.8, 0.5, 0.3),
            ka: Rgb::splat(0.1),
            kd: Rgb::splat(0.7),
            ks: Rgb::splat(0.3),
            n: 32.0,
            kr: Rgb::ZERO,
            kt: Rgb::ZERO,
            kdt: Rgb::ZERO,
            ior: 1.5,
            emit: Rgb::ZERO,
            texture: None,
            gloss: None,
            normal_map: None,
            normal_scale: 1.0,
            opacity: None,
            uses_vertex_colors: false,
        }
    }
}
