//! Linear colour, and its conversions to and from 8 bits.

use glam::Vec3A;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// A linear, unclamped colour or per-channel coefficient.
pub type Rgb = glam::Vec3;

/// An sRGB-encoded colour, ready for a screen or a PNG.
pub type Srgb8 = [u8; 3];

/// Converts an sRGB-encoded value in 0..=1 to a linear one.
pub fn linear_from_srgb(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

/// The number of equal buckets that 0..=1 is divided into. Each is narrow enough to hold at most one boundary between
/// 8-bit levels.
const BUCKETS: usize = 4096;

/// Lookup tables that make sRGB conversion fast.
struct SrgbTables {
    /// The linear value of each 8-bit level.
    linear: [f32; 256],
    /// For each bucket, its lowest level and the linear value at which the next level starts. The buckets above 1 are
    /// padding.
    buckets: [(u8, f32); 2 * BUCKETS],
}

static TABLES: LazyLock<SrgbTables> = LazyLock::new(|| {
    let upper: [f32; 256] = std::array::from_fn(|level| linear_from_srgb((level as f64 + 0.5) / 255.0) as f32);
    SrgbTables {
        linear: std::array::from_fn(|level| linear_from_srgb(level as f64 / 255.0) as f32),
        buckets: std::array::from_fn(|bucket| {
            let level = upper.partition_point(|&u| u <= (bucket.min(BUCKETS) as f32 - 0.5) / BUCKETS as f32);
            (level as u8, upper[level])
        }),
    }
});

/// Converts a linear colour to 8-bit sRGB, clamping it and rounding to the nearest level.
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

/// Converts an 8-bit sRGB colour to a linear one.
#[inline]
pub fn decode(color: Srgb8) -> Rgb {
    Rgb::from_array(color.map(|level| TABLES.linear[usize::from(level)]))
}

/// The transfer function between linear colour and the bytes of an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "GammaSpec", into = "GammaSpec")]
pub enum Encoding {
    #[default]
    Srgb,
    /// A byte is the linear value times 255.
    Linear,
    /// A byte encodes c^(1/gamma). The gamma is stored in thousandths.
    Power(u16),
}

/// An encoding as it is written in a setup file.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected \"srgb\", \"none\" or a number")]
enum GammaSpec {
    Name(String),
    Power(f64),
}

impl From<Encoding> for GammaSpec {
    fn from(encoding: Encoding) -> Self {
        match encoding {
            Encoding::Srgb => Self::Name("srgb".to_owned()),
            Encoding::Linear => Self::Name("none".to_owned()),
            Encoding::Power(thousandths) => Self::Power(f64::from(thousandths) / 1000.0),
        }
    }
}

impl TryFrom<GammaSpec> for Encoding {
    type Error = &'static str;

    fn try_from(spec: GammaSpec) -> Result<Self, Self::Error> {
        let encoding = match spec {
            GammaSpec::Name(name) if name.eq_ignore_ascii_case("srgb") => Some(Self::Srgb),
            GammaSpec::Name(name) => name.eq_ignore_ascii_case("none").then_some(Self::Linear),
            GammaSpec::Power(gamma) => Self::power(gamma),
        };
        encoding.ok_or("expected \"srgb\", \"none\" or a number from 0.1 to 10")
    }
}

impl Encoding {
    pub fn power(gamma: f64) -> Option<Self> {
        (0.1..=10.0).contains(&gamma).then(|| Self::Power((gamma * 1000.0).round() as u16))
    }

    #[inline]
    pub fn decode(self, bytes: Srgb8) -> Rgb {
        let plain = || Rgb::from_array(bytes.map(f32::from)) / 255.0;
        match self {
            Self::Srgb => decode(bytes),
            Self::Linear => plain(),
            Self::Power(thousandths) => plain().powf(f32::from(thousandths) / 1000.0),
        }
    }

    /// Returns the encoded levels of a colour, on a scale of 0 to 255, before they are clamped and rounded.
    pub fn levels(self, linear: Rgb) -> Rgb {
        let srgb = |c: f32| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        let encoded = match self {
            Self::Srgb => linear.map(srgb),
            Self::Linear => linear,
            Self::Power(thousandths) => linear.max(Rgb::ZERO).powf(1000.0 / f32::from(thousandths)),
        };
        255.0 * encoded
    }

    #[inline(always)]
    pub fn encode(self, linear: Rgb) -> Srgb8 {
        if self == Self::Srgb { encode(linear) } else { self.encode_without_table(linear.x, linear.y, linear.z) }
    }

    /// This is not inlined, so that the loops that write pictures stay small and keep their colours in registers.
    #[inline(never)]
    fn encode_without_table(self, red: f32, green: f32, blue: f32) -> Srgb8 {
        self.levels(Rgb::new(red, green, blue)).to_array().map(|level| (level + 0.5) as u8)
    }
}

/// Interpolates between two colours without decoding them, which is good enough for overlays and legends.
#[inline]
pub fn mix(a: Srgb8, b: Srgb8, t: f32) -> Srgb8 {
    std::array::from_fn(|i| (f32::from(a[i]) + (f32::from(b[i]) - f32::from(a[i])) * t + 0.5) as u8)
}

/// Returns the mean of the channels, as a simple measure of brightness.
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
            for encoding in [Encoding::Srgb, Encoding::Linear, Encoding::Power(2200)] {
                assert_eq!(encoding.encode(encoding.decode([level; 3])), [level; 3]);
            }
        }
    }
}
