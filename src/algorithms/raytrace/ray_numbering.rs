//! How the rays of a pixel's tree are numbered and named, and the arguments of the call that traces one.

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

/// A ray's position in the ray trees of a pixel, which is also the `item` of its steps. The eye ray is 1, and the
/// reflected and transmitted rays of ray k are 2k and 2k + 1. The higher bits hold the number of the pixel's sample.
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

    /// The eye ray is called E. Any other ray has a letter for each hit on its way, so TR was transmitted and then
    /// reflected.
    pub fn name(self) -> String {
        let letters = self.path_from_eye().skip(1).map(|ray| if ray.kind() == RayKind::Reflected { 'R' } else { 'T' });
        if self.kind() == RayKind::Eye { "E".to_owned() } else { letters.collect() }
    }
}

/// The arguments of one call of `trace`.
#[derive(Clone, Copy, Debug)]
pub struct TraceCall {
    pub pixel: Pixel,
    pub index: RayIx,
    pub ray: Ray,
    /// The fraction of its light that reaches the eye, which is the product of the kr and kt above it.
    pub weight: Rgb,
    /// The colour of the surface that it starts on, without reflections.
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

    /// The call for a secondary ray from this ray's hit. Its `coefficient` is kr or kt.
    #[inline]
    pub fn child(&self, kind: RayKind, origin: DVec3, direction: DVec3, coefficient: Rgb) -> Self {
        Self {
            index: self.index.child(kind),
            ray: Ray { origin, direction },
            weight: self.weight * coefficient,
            ..*self
        }
    }
}
