//! How a surface answers light.

use super::{alpha_cutout::AlphaMask, texture::TextureMap};
use crate::base::Rgb;

/// The coefficients of the Phong and Whitted formulas, under the lecture's names.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub color: Rgb,
    pub ka: Rgb,
    pub kd: Rgb,
    pub ks: Rgb,
    pub n: f32,
    pub kr: Rgb,
    pub kt: Rgb,
    /// Diffuse transmission.
    pub kdt: Rgb,
    pub ior: f64,
    pub emit: Rgb,
    pub texture: Option<TextureMap>,
    pub gloss: Option<TextureMap>,
    pub normal_map: Option<TextureMap>,
    pub mask: Option<AlphaMask>,
    /// Whether the colours of the vertices multiply its own.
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

    /// Whether C changes from point to point.
    #[inline]
    pub fn has_varying_color(&self) -> bool {
        self.texture.is_some() || self.uses_vertex_colors
    }

    /// Leaves 1 − kr of the local term.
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
            mask: None,
            uses_vertex_colors: false,
        }
    }
}
