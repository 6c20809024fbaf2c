//! Images, and the maps made from them.

use super::options::{Filter, Wrap};
use crate::base::{Rgb, Srgb8, color};
use glam::{UVec3, uvec3};
use std::sync::{Arc, OnceLock};

/// What an image's bytes stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Colours, which are decoded before they are filtered.
    Srgb,
    /// Plain numbers in 0..=1, as in gloss and normalisation maps.
    Linear,
}

impl Encoding {
    #[inline]
    pub fn decode(self, bytes: Srgb8) -> Rgb {
        match self {
            Self::Srgb => color::decode(bytes),
            Self::Linear => Rgb::from_array(bytes.map(f32::from)) / 255.0,
        }
    }

    pub fn encode(self, value: Rgb) -> Srgb8 {
        match self {
            Self::Srgb => color::encode(value),
            Self::Linear => value.to_array().map(|channel| (channel * 255.0 + 0.5) as u8),
        }
    }
}

/// Texels in one, two or three dimensions.
#[derive(Debug)]
pub struct Image {
    /// Width, height and depth.
    pub size: UVec3,
    /// Slice by slice, each with its top row first.
    pub texels: Vec<Srgb8>,
    /// The next mipmap level under each encoding, made when it is first asked for.
    halves: [OnceLock<Box<Image>>; 2],
}

impl Image {
    pub fn new(size: UVec3, texels: Vec<Srgb8>) -> Self {
        Self { size, texels, halves: Default::default() }
    }

    /// The image whose texel in each (column, row from the top, slice) is `texel`.
    pub fn from_fn(size: UVec3, texel: impl Fn(UVec3) -> Srgb8) -> Self {
        Self::new(size, places(UVec3::ZERO, size).map(texel).collect())
    }

    /// The texel in a (column, row from the top, slice).
    #[inline]
    pub fn at(&self, place: UVec3) -> Srgb8 {
        self.texels[((place.z * self.size.y + place.y) * self.size.x + place.x) as usize]
    }

    /// The number of the mipmap level that is a single texel.
    pub fn last_level(&self) -> u32 {
        self.size.max_element().ilog2()
    }

    /// A mipmap level. The image itself is level 0.
    #[inline]
    pub fn level(&self, level: u32, encoding: Encoding) -> &Self {
        (0..level).fold(self, |image, _| image.halves[encoding as usize].get_or_init(|| image.half(encoding).into()))
    }

    /// Half the size each way, each texel the mean of those that it covers.
    fn half(&self, encoding: Encoding) -> Self {
        let size = (self.size / 2).max(UVec3::ONE);
        let scaled = |place: UVec3| (place.as_u64vec3() * self.size.as_u64vec3() / size.as_u64vec3()).as_uvec3();
        Self::from_fn(size, |place| {
            let (start, end) = (scaled(place), scaled(place + 1));
            let sum: Rgb = places(start, end).map(|covered| encoding.decode(self.at(covered))).sum();
            encoding.encode(sum / (end - start).element_product() as f32)
        })
    }
}

/// Every place in a box, in the order that texels are stored.
fn places(start: UVec3, end: UVec3) -> impl Iterator<Item = UVec3> {
    let rows = (start.z..end.z).flat_map(move |z| (start.y..end.y).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| (start.x..end.x).map(move |x| uvec3(x, y, z)))
}

/// An image with the rules for sampling it.
#[derive(Clone, Debug)]
pub struct Map {
    pub image: Arc<Image>,
    pub filter: Filter,
    pub wrap: Wrap,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image) && (self.filter, self.wrap) == (other.filter, other.wrap)
    }
}

/// Six images around the scene, in the order +x, −x, +y, −y, +z, −z.
#[derive(Clone, Debug)]
pub struct CubeMap {
    pub faces: [Arc<Image>; 6],
    pub filter: Filter,
}

/// One row of the table that defines a cube map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CubeFace {
    pub name: &'static str,
    /// The direction of the face's middle, and those in which its two coordinates grow.
    pub outward: glam::Vec3,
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

    /// The point of the cube at the face's coordinates `at`, which run from its top left corner.
    pub fn direction(&self, at: glam::Vec2) -> glam::Vec3 {
        self.outward + self.axes[0] * (2.0 * at.x - 1.0) + self.axes[1] * (2.0 * at.y - 1.0)
    }
}
