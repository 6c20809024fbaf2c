//! The mistakes that can be switched on. Each is tested at the one decision that it spoils.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

/// A way in which students' own renderers fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, EnumString, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    UnnormalizedNormals,
    SpecularBehind,
    LightReversed,
    NoGamma,
    DepthClearedToZero,
    ReversedDepthTest,
    FewDepthBits,
    NoFillRule,
    VertexCountedTwice,
    NoNearClip,
    UnsplitIntervals,
    FlippedY,
    NoRayOffset,
    ShadowPastLight,
    LostTotalReflection,
    IndexNotInverted,
    CentreFormFactors,
    AffineTexture,
    FlippedT,
    QDividedPerVertex,
    BackProjection,
}

impl Mistake {
    /// The name used in setup files and messages.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// The chapter of the course that it belongs to.
    pub fn chapter(self) -> u32 {
        let firsts = [Self::DepthClearedToZero, Self::NoRayOffset, Self::CentreFormFactors, Self::AffineTexture];
        1 + firsts.iter().filter(|&&first| first as u32 <= self as u32).count() as u32
    }
}

/// The set of mistakes that are switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Mistake>", into = "Vec<Mistake>")]
pub struct Mistakes(u32);

impl Mistakes {
    #[inline]
    pub fn has(self, mistake: Mistake) -> bool {
        self.0 & 1 << mistake as u32 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[must_use]
    pub fn with(self, mistake: Mistake, on: bool) -> Self {
        Self(self.0 & !(1 << mistake as u32) | u32::from(on) << mistake as u32)
    }

    pub fn iter(self) -> impl Iterator<Item = Mistake> {
        Mistake::iter().filter(move |&mistake| self.has(mistake))
    }
}

impl From<Vec<Mistake>> for Mistakes {
    fn from(list: Vec<Mistake>) -> Self {
        list.into_iter().fold(Self::default(), |set, mistake| set.with(mistake, true))
    }
}

impl From<Mistakes> for Vec<Mistake> {
    fn from(set: Mistakes) -> Self {
        set.iter().collect()
    }
}
