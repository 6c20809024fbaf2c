//! The values that the ray tracer's steps report.

use super::{RayKind, optics::SecondaryRays};
use crate::{
    base::Rgb,
    pipeline::{
        bvh::{Hit, TraversalEvent},
        shading::LightingStep,
    },
    scene::Ray,
};

/// The values of one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    None,
    Call {
        ray: Ray,
        weight: Rgb,
    },
    Limit {
        ending: Termination,
        weight: Rgb,
        color: Rgb,
    },
    Miss {
        color: Rgb,
        cost: TestCounts,
    },
    Hit {
        hit: Hit,
        leaving: bool,
        cost: TestCounts,
    },
    /// The number of a light, and the result of the shadow ray to it.
    Shadow(u32, ShadowResult),
    Light(LightingStep),
    Local(Rgb),
    Secondary(SecondaryRays),
    Return(WhittedTerms),
    Write {
        color: Rgb,
        rays: u32,
    },
}

impl From<LightingStep> for Detail {
    #[inline]
    fn from(lighting: LightingStep) -> Self {
        Self::Light(lighting)
    }
}

impl Detail {
    /// The colour that a call returns, if this step ends one.
    #[inline]
    pub fn returned_color(&self) -> Option<Rgb> {
        match self {
            Self::Limit { color, .. } | Self::Miss { color, .. } => Some(*color),
            Self::Return(sum) => Some(sum.sum()),
            _ => None,
        }
    }

    /// The tests that a ray needed, if this step cast one.
    #[inline]
    pub fn cost(&self) -> Option<TestCounts> {
        match self {
            Self::Miss { cost, .. } | Self::Hit { cost, .. } | Self::Shadow(_, ShadowResult { cost, .. }) => {
                Some(*cost)
            }
            _ => None,
        }
    }
}

/// Why a branch of the tree goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Termination {
    /// The surface neither reflects nor transmits.
    Diffuse,
    Miss,
    Depth,
    Weight,
}

/// The numbers of boxes and of surfaces that a ray was tested against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TestCounts {
    pub boxes: u32,
    pub surfaces: u32,
}

impl TestCounts {
    #[inline]
    pub fn count(&mut self, event: TraversalEvent) {
        match event {
            TraversalEvent::TestedBoxes(boxes) => self.boxes = self.boxes.saturating_add(boxes),
            TraversalEvent::EnteredBox(_, surfaces) => self.surfaces = self.surfaces.saturating_add(surfaces),
        }
    }
}

/// What a shadow ray found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowResult {
    /// The fraction of the light that gets through.
    pub transmittance: Rgb,
    /// The number of surfaces that it hit.
    pub surfaces_crossed: u32,
    pub last_hit: Option<Hit>,
    pub cost: TestCounts,
}

/// The terms of I = Ilocal + kr·Ir + kt·It.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WhittedTerms {
    pub local: Rgb,
    pub kr: Rgb,
    pub reflected: Rgb,
    pub kt: Rgb,
    pub transmitted: Rgb,
}

impl WhittedTerms {
    /// The coefficient of the reflected ray, or of the transmitted one.
    pub fn coefficient(&self, kind: RayKind) -> Rgb {
        if kind == RayKind::Reflected { self.kr } else { self.kt }
    }

    #[inline]
    pub fn sum(&self) -> Rgb {
        self.local + self.kr * self.reflected + self.kt * self.transmitted
    }
}
