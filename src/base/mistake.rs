//! Common bugs in students' renderers, which can be switched on to show their symptoms. An algorithm tests for a
//! mistake at the one decision that it changes.

use super::{MessageId, Text};
use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

/// A bug that students often write. The variants are grouped by chapter, which [`Mistake::chapter`] relies on.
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

    /// Returns its name if `part` is empty, or else the attribute that `part` names: `.symptom` or `.cure`.
    pub fn text(self, part: &str) -> Text {
        Text::named("mistake", format!("{}{part}", self.id()))
    }

    /// Lists the mistakes that `check` can recognise in a picture, and that a mystery picture may have. The others need
    /// a 2D drawing or random sampling.
    pub fn diagnosable() -> impl Iterator<Item = Self> {
        Mistakes::all()
            .into_iter()
            .filter(|mistake| !mistake.is_in_drawing() && (*mistake as u32) < Self::FirstHit as u32)
    }

    /// Returns the number of the chapter that teaches it.
    pub fn chapter(self) -> u32 {
        let chapter_starts = [
            (Self::OneDepthAPixel, 7),
            (Self::OneOctant, 1),
            (Self::AffineTexture, 6),
            (Self::CentreFormFactors, 5),
            (Self::NoRayOffset, 4),
            (Self::DepthClearedToZero, 3),
        ];
        chapter_starts.into_iter().find(|&(first, _)| first as u32 <= self as u32).map_or(2, |(_, chapter)| chapter)
    }

    /// Whether it spoils an algorithm in two dimensions, whose drawing has no picture to compare.
    pub fn is_in_drawing(self) -> bool {
        self.chapter() == 1
    }
}

/// The set of mistakes that are switched on.
pub type Mistakes = EnumSet<Mistake>;

const _: () = MessageId::require("mistake", Mistake::VARIANTS);
