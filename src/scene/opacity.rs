//! The opacity α of a surface, and the levels into which it is divided.
//!
//! No algorithm reads α. A face is cut into pieces, each at one level of opacity and with a material to match, so every
//! algorithm and every shadow sees the same surface.

use super::texture::{Channel, Image, TextureMap, wrapped};
use glam::{DVec2, UVec3};
use std::ops::RangeInclusive;

/// The most levels of opacity that one material is divided into.
pub const MAX_LEVELS: usize = 32;
/// The values of a texel that is plainly neither a hole nor solid, even with the noise of a JPEG.
const TRANSLUCENT: RangeInclusive<u8> = 16..=239;

/// What α means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    /// The surface is solid where α is at least `cutoff`, and absent elsewhere.
    Mask { cutoff: f32 },
    /// The colour is α times that of the surface, plus 1 − α times that of what lies behind it.
    Blend,
}

/// One channel of a map, read as `base` + `gain` × texel.
#[derive(Clone, Debug, PartialEq)]
pub struct AlphaMap {
    pub map: TextureMap,
    pub channel: Channel,
    pub base: f32,
    pub gain: f32,
}

impl AlphaMap {
    pub fn new(map: TextureMap, channel: Channel) -> Self {
        Self { map, channel, base: 0.0, gain: 1.0 }
    }

    /// Returns a map's alpha channel, unless it is opaque. If it is 0 everywhere, it was never filled in.
    pub fn transparency_of(map: &TextureMap) -> Option<Self> {
        let is_used = !map.image.alpha.is_empty() && map.image.summary(Channel::Alpha).values != [0];
        is_used.then(|| Self::new(map.clone(), Channel::Alpha))
    }

    fn decode(&self, value: u8) -> f32 {
        (self.base + self.gain * f32::from(value) / 255.0).clamp(0.0, 1.0)
    }

    /// Returns the width and height, in texels.
    pub fn size(&self) -> DVec2 {
        self.map.image.size.truncate().as_dvec2()
    }

    /// Returns the value at a position that is measured in texels from the bottom left corner.
    pub fn at(&self, texel: DVec2) -> f32 {
        let TextureMap { image, wrap, .. } = &self.map;
        let [column, row] = [0, 1].map(|axis| wrapped(wrap[axis], texel[axis].floor() as i64, image.size[axis]));
        self.decode(image.channel_at(UVec3::new(column, image.size.y - 1 - row, 0), self.channel))
    }
}

/// α is the product of a factor, a map's value and the alpha that is interpolated from the vertices.
#[derive(Clone, Debug, PartialEq)]
pub struct Opacity {
    pub mode: AlphaMode,
    pub factor: f32,
    pub map: Option<AlphaMap>,
    /// The least and the greatest alpha at the vertices that have this material, or `None` if they have no alpha.
    pub vertex_alphas: Option<RangeInclusive<f32>>,
}

/// Wherever α is from `least` up to the next level's, the surface is drawn with `opacity`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpacityLevel {
    pub least: f32,
    pub opacity: f32,
}

/// How the levels fall short of the true α.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approximation {
    /// The map is a cut-out whose outline was smoothed. The outline is made sharp, because a rasteriser would show a
    /// fringe of background along it.
    SharpEdges,
    /// α is rounded to one of [`MAX_LEVELS`] levels.
    Steps,
}

/// Levels in rising order. Below the first there is a hole.
pub struct OpacityLevels {
    pub levels: Vec<OpacityLevel>,
    pub approximation: Option<Approximation>,
}

impl Opacity {
    pub fn blended(map: AlphaMap) -> Self {
        Self { mode: AlphaMode::Blend, factor: 1.0, map: Some(map), vertex_alphas: None }
    }

    fn vertex_alpha_range(&self) -> (f32, f32) {
        self.vertex_alphas.clone().map_or((1.0, 1.0), RangeInclusive::into_inner)
    }

    /// Whether the surface is known to be solid everywhere, so that it need not be cut.
    pub fn is_solid(&self) -> bool {
        let needed = match self.mode {
            AlphaMode::Mask { cutoff } => cutoff,
            AlphaMode::Blend => 1.0,
        };
        self.map.is_none() && self.factor * self.vertex_alpha_range().0 >= needed
    }

    pub fn levels(&self) -> OpacityLevels {
        if let AlphaMode::Mask { cutoff } = self.mode {
            return OpacityLevels { levels: vec![OpacityLevel { least: cutoff, opacity: 1.0 }], approximation: None };
        }
        let mut approximation = None;
        let mut values = vec![1.0];
        if let Some(map) = &self.map {
            let summary = map.map.image.summary(map.channel);
            let mut texels = &summary.values[..];
            if texels.len() > MAX_LEVELS && !summary.has_translucent_area {
                approximation = Some(Approximation::SharpEdges);
                texels = &[0, 255];
            }
            values = texels.iter().map(|&texel| map.decode(texel)).collect();
        }
        let (least_alpha, greatest_alpha) = self.vertex_alpha_range();
        for value in &mut values {
            *value *= self.factor * greatest_alpha;
        }
        values.retain(|&value| value > 0.0);
        values.sort_by(f32::total_cmp);
        values.dedup();
        if let Some(&greatest) = values.last()
            && (least_alpha < greatest_alpha || values.len() > MAX_LEVELS)
        {
            approximation = Some(Approximation::Steps);
            values = (1..=MAX_LEVELS).map(|step| greatest * step as f32 / MAX_LEVELS as f32).collect();
        }
        let below = [0.0].into_iter().chain(values.iter().copied());
        let level = |(&opacity, below): (&f32, f32)| OpacityLevel { least: opacity.midpoint(below), opacity };
        OpacityLevels { levels: values.iter().zip(below).map(level).collect(), approximation }
    }
}

/// What one channel of an image holds.
#[derive(Debug)]
pub struct ChannelSummary {
    /// The values that occur, in rising order.
    values: Vec<u8>,
    /// Whether a whole block of texels is translucent, and not just the outline of a cut-out.
    has_translucent_area: bool,
}

impl ChannelSummary {
    pub fn of(image: &Image, channel: Channel) -> Self {
        let size = image.size;
        // A smoothed outline is a few texels wide, but in a small image every texel is an area.
        let side = (size.x.min(size.y) / 64).clamp(1, 8);
        let mut occurs = [false; 256];
        let mut has_translucent_area = false;
        for top in (0..size.y).step_by(side as usize) {
            for left in (0..size.x).step_by(side as usize) {
                let mut translucent = 0;
                for y in top..size.y.min(top + side) {
                    for x in left..size.x.min(left + side) {
                        let value = image.channel_at(UVec3::new(x, y, 0), channel);
                        occurs[usize::from(value)] = true;
                        translucent += u32::from(TRANSLUCENT.contains(&value));
                    }
                }
                has_translucent_area |= translucent == side * side;
            }
        }
        Self { values: (0..=255_u8).filter(|&value| occurs[usize::from(value)]).collect(), has_translucent_area }
    }
}
