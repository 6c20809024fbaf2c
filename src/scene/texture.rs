//! Texture images with their mipmaps, texture maps, and cube maps.

use super::{
    coordinate_sets::CoordinateSet,
    opacity::ChannelSummary,
    render_options::{Filter, Wrap},
};
pub use crate::base::color::Encoding;
use crate::base::{
    Rgb, Srgb8,
    sliced_task::{block_on, pause_in_browser},
};
use glam::{UVec3, uvec3};
use std::sync::{Arc, OnceLock};

/// One number that can be read from a texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
    Luminance,
}

/// Texels in one, two or three dimensions.
#[derive(Debug)]
pub struct Image {
    /// The width, height and depth.
    pub size: UVec3,
    /// The texels are stored slice by slice, each with its top row first.
    pub texels: Vec<Srgb8>,
    /// The alpha of each texel. It is empty if all are opaque.
    pub alpha: Vec<u8>,
    /// The next mipmap level for sRGB and for linear texels. Each is built on first use.
    next_levels: [OnceLock<Box<Image>>; 2],
    /// What each [`Channel`] holds. Each summary is made on first use.
    summaries: [OnceLock<ChannelSummary>; 5],
}

impl Image {
    pub fn new(size: UVec3, texels: Vec<Srgb8>) -> Self {
        Self { size, texels, alpha: Vec::new(), next_levels: Default::default(), summaries: Default::default() }
    }

    /// Makes an image by calling `texel` with each (column, row from the top, slice).
    pub fn from_fn(size: UVec3, texel: impl Fn(UVec3) -> Srgb8) -> Self {
        Self::new(size, texel_positions(UVec3::ZERO, size).map(texel).collect())
    }

    /// Returns the texel at a (column, row from the top, slice).
    #[inline]
    pub fn at(&self, position: UVec3) -> Srgb8 {
        self.texels[self.index(position)]
    }

    #[inline]
    fn index(&self, position: UVec3) -> usize {
        ((position.z * self.size.y + position.y) * self.size.x + position.x) as usize
    }

    #[inline]
    pub fn channel_at(&self, position: UVec3, channel: Channel) -> u8 {
        match channel {
            Channel::Red | Channel::Green | Channel::Blue => self.at(position)[channel as usize],
            Channel::Alpha => self.alpha.get(self.index(position)).copied().unwrap_or(u8::MAX),
            Channel::Luminance => {
                // These are the weights of Rec. 709, in 256ths.
                let [r, g, b] = self.at(position).map(u32::from);
                ((54 * r + 183 * g + 19 * b) >> 8) as u8
            }
        }
    }

    pub fn summary(&self, channel: Channel) -> &ChannelSummary {
        self.summaries[channel as usize].get_or_init(|| ChannelSummary::of(self, channel))
    }

    /// Guesses whether the image is a normal map, which is mostly blue. A height map is grey.
    pub fn is_normal_map(&self) -> bool {
        let samples = self.texels.iter().step_by(self.texels.len() / 4096 + 1);
        samples.map(|&[r, g, b]| i32::from(b) - i32::from(r.midpoint(g)) - 24).sum::<i32>() > 0
    }

    /// Returns the number of the mipmap level that is a single texel.
    pub fn last_level(&self) -> u32 {
        self.size.max_element().ilog2()
    }

    /// Returns a mipmap level, building it if necessary. The image itself is level 0.
    #[inline]
    pub fn level(&self, level: u32, encoding: Encoding) -> &Self {
        (0..level)
            .fold(self, |image, _| image.slot(encoding).get_or_init(|| block_on(image.downsample(encoding)).into()))
    }

    /// Builds the mipmap levels that do not exist yet.
    pub async fn build_mipmaps(&self, encoding: Encoding) {
        let mut image = self;
        while image.last_level() > 0 {
            if image.slot(encoding).get().is_none() {
                let next = image.downsample(encoding).await;
                image.slot(encoding).get_or_init(|| next.into());
            }
            image = image.level(1, encoding);
        }
    }

    #[inline]
    fn slot(&self, encoding: Encoding) -> &OnceLock<Box<Self>> {
        &self.next_levels[usize::from(encoding == Encoding::Linear)]
    }

    /// Halves the size each way. Each new texel is the mean of those that it covers.
    async fn downsample(&self, encoding: Encoding) -> Self {
        const BETWEEN_PAUSES: usize = 1 << 15;
        // Any gamma is near enough to sRGB for averaging.
        let encoding = if encoding == Encoding::Linear { encoding } else { Encoding::Srgb };
        let size = (self.size / 2).max(UVec3::ONE);
        let scaled = |position: UVec3| (position.as_u64vec3() * self.size.as_u64vec3() / size.as_u64vec3()).as_uvec3();
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for position in texel_positions(UVec3::ZERO, size) {
            let start = scaled(position);
            let end = scaled(position + 1);
            let sum: Rgb = texel_positions(start, end).map(|covered| encoding.decode(self.at(covered))).sum();
            texels.push(encoding.encode(sum / (end - start).element_product() as f32));
            if texels.len().is_multiple_of(BETWEEN_PAUSES) {
                pause_in_browser().await;
            }
        }
        Self::new(size, texels)
    }
}

/// Iterates over the positions in a box, in the order in which texels are stored.
fn texel_positions(start: UVec3, end: UVec3) -> impl Iterator<Item = UVec3> {
    let rows = (start.z..end.z).flat_map(move |z| (start.y..end.y).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| (start.x..end.x).map(move |x| uvec3(x, y, z)))
}

/// Maps an index that may be out of range to one of `count` texels.
#[inline]
pub fn wrapped(wrap: Wrap, index: i64, count: u32) -> u32 {
    let count = i64::from(count);
    (match wrap {
        _ if (0..count).contains(&index) => index,
        Wrap::Repeat => index.rem_euclid(count),
        Wrap::Clamp => index.clamp(0, count - 1),
        Wrap::Mirror => {
            let folded = index.rem_euclid(2 * count);
            folded.min(2 * count - 1 - folded)
        }
    }) as u32
}

/// An image with the rules for sampling it.
#[derive(Clone, Debug)]
pub struct TextureMap {
    pub image: Arc<Image>,
    pub filter: Filter,
    /// The wrap modes along s, t and p.
    pub wrap: [Wrap; 3],
    pub set: CoordinateSet,
}

impl TextureMap {
    /// Makes a map that is read at the main texture coordinates.
    pub fn new(image: Arc<Image>, filter: Filter, wrap: Wrap) -> Self {
        Self { image, filter, wrap: [wrap; 3], set: CoordinateSet::Main }
    }
}

impl PartialEq for TextureMap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image)
            && (self.filter, self.wrap, self.set) == (other.filter, other.wrap, other.set)
    }
}

/// Six images around the scene, in the order +x, −x, +y, −y, +z, −z.
#[derive(Clone, Debug)]
pub struct CubeMap {
    pub faces: [Arc<Image>; 6],
    pub filter: Filter,
}

/// The orientation of one face of a cube map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CubeFace {
    pub name: &'static str,
    /// The direction of the face's centre.
    pub outward: glam::Vec3,
    /// The directions in which its two coordinates grow.
    pub axes: [glam::Vec3; 2],
}

impl CubeFace {
    pub const ALL: [Self; 6] = {
        use glam::Vec3 as V;
        [
            Self { name: "+x", outward: V::X, axes: [V::NEG_Z, V::NEG_Y] },
            Self { name: "−x", outward: V::NEG_X, axes: [V::Z, V::NEG_Y] },
            Self { name: "+y", outward: V::Y, axes: [V::X, V::Z] },
            Self { name: "−y", outward: V::NEG_Y, axes: [V::X, V::NEG_Z] },
            Self { name: "+z", outward: V::Z, axes: [V::X, V::NEG_Y] },
            Self { name: "−z", outward: V::NEG_Z, axes: [V::NEG_X, V::NEG_Y] },
        ]
    };

    /// Returns the point of the cube at the face's coordinates `at`, which run from its top left corner.
    pub fn direction(&self, at: glam::Vec2) -> glam::Vec3 {
        self.outward + self.axes[0] * (2.0 * at.x - 1.0) + self.axes[1] * (2.0 * at.y - 1.0)
    }
}
