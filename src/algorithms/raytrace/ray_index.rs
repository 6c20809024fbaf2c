//! One ray of a pixel's tree, and its name.

use crate::{
    base::{Pixel, Rgb},
    scene::Ray,
    step::Place,
};
use glam::DVec3;

/// Why a ray was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RayKind {
    Eye,
    Reflected,
    Transmitted,
}

/// A ray's place among a pixel's trees, and the `item` of its steps. The eye ray is 1, and ray k's reflected and
/// transmitted rays are 2k and 2k + 1. The bits above these count the pixel's samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayIx(pub u32);

impl RayIx {
    const PATH_BITS: u32 = 20;
    const PATH: u32 = (1 << Self::PATH_BITS) - 1;

    #[inline]
    pub fn eye(sample: u32) -> Self {
        Self(sample << Self::PATH_BITS | 1)
    }

    pub fn sample(self) -> u32 {
        self.0 >> Self::PATH_BITS
    }

    /// The eye ray is on level 1.
    #[inline]
    pub fn level(self) -> u32 {
        u32::BITS - (self.0 & Self::PATH).leading_zeros()
    }

    #[inline]
    pub fn kind(self) -> RayKind {
        match (self.level(), self.0 % 2) {
            (1, _) => RayKind::Eye,
            (_, 0) => RayKind::Reflected,
            _ => RayKind::Transmitted,
        }
    }

    #[inline]
    pub fn child(self, kind: RayKind) -> Self {
        Self(self.0 + (self.0 & Self::PATH) + u32::from(kind == RayKind::Transmitted))
    }

    /// The rays from the eye ray down to this one.
    pub fn path_from_eye(self) -> impl Iterator<Item = Self> {
        (0..self.level()).rev().map(move |up| Self(self.0 & !Self::PATH | (self.0 & Self::PATH) >> up))
    }

    /// E for the eye ray, and otherwise a letter for each turn: TR was transmitted and then reflected.
    pub fn name(self) -> String {
        let turns = self.path_from_eye().skip(1).map(|ray| if ray.kind() == RayKind::Reflected { 'R' } else { 'T' });
        if self.kind() == RayKind::Eye { "E".to_owned() } else { turns.collect() }
    }
}

/// The arguments of one call of `trace`.
#[derive(Clone, Copy, Debug)]
pub struct TraceCall {
    pub pixel: Pixel,
    pub index: RayIx,
    pub ray: Ray,
    /// The product of the kr and kt above it: the share of its light that reaches the eye.
    pub weight: Rgb,
    /// The own colour of the surface that it starts on.
    pub origin_color: Rgb,
}

impl TraceCall {
    #[inline]
    pub fn new(pixel: Pixel, index: RayIx, ray: Ray) -> Self {
        Self { pixel, index, ray, weight: Rgb::ONE, origin_color: Rgb::ZERO }
    }

    #[inline]
    pub fn place(&self) -> Place {
        Place { item: Some(self.index.0), ..Place::NOWHERE.at(self.pixel) }
    }

    /// The call for a ray that goes on from this one's hit, and counts for `share` of it.
    #[inline]
    pub fn child(&self, kind: RayKind, origin: DVec3, direction: DVec3, share: Rgb) -> Self {
        Self { index: self.index.child(kind), ray: Ray { origin, direction }, weight: self.weight * share, ..*self }
    }
}
