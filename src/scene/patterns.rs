//! Textures made in code, which a setup names as `builtin:NAME`.

use super::texture::Image;
use glam::UVec3;

/// The names of the built-in textures.
pub const NAMES: &[&str] = &["checks"];

/// The built-in texture called `name`.
pub fn generate(name: &str) -> Option<Image> {
    let checks = (0..64).map(|i| if (i / 8 + i % 8) % 2 == 0 { [235; 3] } else { [60; 3] });
    (name == "checks").then(|| Image::new(UVec3::new(8, 8, 1), checks.collect()))
}
