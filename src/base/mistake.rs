//! The mistakes that can be switched on. Each is tested at the one decision that it spoils.

use super::{MessageId, Text};
use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

/// A way in which students' own renderers fail.
#[derive(Debug, Hash, EnumSetType, Serialize, Deserialize, EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[enumset(serialize_repr = "list")]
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
    LinearDepth,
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
    OneOctant,
    ClippedOnce,
    NormalsAsDirections,
    SwappedWeights,
    OneDepthAPixel,
    AveragedAfterGamma,
    FlippedGreen,
    DecodedNormals,
    FirstHit,
    LampCountedTwice,
    UnweightedRoulette,
}

impl Mistake {
    /// The name used in setup files and messages.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Its name, or the `.symptom` or `.cure` that `part` names.
    pub fn text(self, part: &str) -> Text {
        Text::named("mistake", format!("{}{part}", self.id()))
    }

    /// Those that `check` can tell from a picture, and that a mystery may have. The rest need a drawing, or chance.
    pub fn diagnosable() -> impl Iterator<Item = Self> {
        Mistakes::all().into_iter().filter(|it| it.chapter() != 6 && (*it as u32) < Self::FirstHit as u32)
    }

    /// The chapter of the course that it belongs to.
    pub fn chapter(self) -> u32 {
        let firsts = [
            Self::DepthClearedToZero,
            Self::NoRayOffset,
            Self::CentreFormFactors,
            Self::AffineTexture,
            Self::OneOctant,
            Self::OneDepthAPixel,
        ];
        1 + firsts.iter().filter(|&&first| first as u32 <= self as u32).count() as u32
    }
}

/// The set of mistakes that are switched on.
pub type Mistakes = EnumSet<Mistake>;

const _: () = MessageId::require("mistake", Mistake::VARIANTS);
