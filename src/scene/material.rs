//! How a surface answers light.

use super::texture::Map;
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
    pub texture: Option<Map>,
    pub gloss: Option<Map>,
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
        }
    }
}
