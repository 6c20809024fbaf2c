//! Linear colour, and its one conversion to and from 8-bit sRGB.

use glam::Vec3A;
use std::sync::LazyLock;

/// A linear, unclamped colour or per-channel coefficient.
pub type Rgb = glam::Vec3;

/// An sRGB-encoded colour, ready for a screen or a PNG.
pub type Srgb8 = [u8; 3];

/// The linear value of an sRGB-encoded one in 0..=1.
pub fn linear_from_srgb(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

/// Fine enough that a bucket holds at most one boundary between levels.
const BUCKETS: usize = 4096;

struct Tables {
    linear: [f32; 256],
    /// Each bucket's lowest level, and the linear value at which that gives way to the next. Those past 1 are padding.
    buckets: [(u8, f32); 2 * BUCKETS],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let upper: [f32; 256] = std::array::from_fn(|level| linear_from_srgb((level as f64 + 0.5) / 255.0) as f32);
    Tables {
        linear: std::array::from_fn(|level| linear_from_srgb(level as f64 / 255.0) as f32),
        buckets: std::array::from_fn(|bucket| {
            let level = upper.partition_point(|&u| u <= (bucket.min(BUCKETS) as f32 - 0.5) / BUCKETS as f32);
            (level as u8, upper[level])
        }),
    }
});

/// Clamps, encodes and rounds to the nearest level.
#[inline]
pub fn encode(color: Rgb) -> Srgb8 {
    let tables = &*TABLES;
    let color = Vec3A::from(color).clamp(Vec3A::ZERO, Vec3A::ONE);
    // Adding 2²³ rounds to a whole number and leaves it in the low bits, at a fraction of the cost of `as`.
    let bucket = color * BUCKETS as f32 + (1 << 23) as f32;
    let level = |value: f32, bucket: f32| {
        let (level, upper) = tables.buckets[bucket.to_bits() as usize % (2 * BUCKETS)];
        level + u8::from(value >= upper)
    };
    [level(color.x, bucket.x), level(color.y, bucket.y), level(color.z, bucket.z)]
}

/// The linear colour of an 8-bit sRGB one.
#[inline]
pub fn decode(color: Srgb8) -> Rgb {
    Rgb::from_array(color.map(|level| TABLES.linear[usize::from(level)]))
}

/// Blends two encoded colours as a painter would, for overlays and legends.
#[inline]
pub fn mix(a: Srgb8, b: Srgb8, t: f32) -> Srgb8 {
    std::array::from_fn(|i| (f32::from(a[i]) + (f32::from(b[i]) - f32::from(a[i])) * t + 0.5) as u8)
}

/// The mean of the channels: one number for "how bright".
pub fn mean(color: Rgb) -> f32 {
    color.element_sum() / 3.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encoding_matches_the_standard_formula() {
        for i in -10..=10_010 {
            let v = (f64::from(i) / 10_000.0).clamp(0.0, 1.0);
            let exact = 255.0 * if v <= 0.003_130_8 { 12.92 * v } else { 1.055 * v.powf(1.0 / 2.4) - 0.055 };
            let level = encode(Rgb::splat(i as f32 / 10_000.0))[0];
            assert!((f64::from(level) - exact).abs() <= 0.5001, "{v}: {level} against {exact}");
        }
    }

    #[test]
    fn every_level_survives_a_round_trip() {
        for level in 0..=255 {
            assert_eq!(encode(decode([level; 3])), [level; 3]);
        }
    }
}
