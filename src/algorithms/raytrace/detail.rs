//! The values that the ray tracer's steps report.

use super::{Kind, optics::Onward};
use crate::{
    base::Rgb,
    cast::{Hit, Visit},
    scene::Ray,
    shade::Lighting,
};

/// See the module.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    None,
    Call {
        ray: Ray,
        weight: Rgb,
    },
    Limit {
        ending: Ending,
        weight: Rgb,
        color: Rgb,
    },
    Miss {
        color: Rgb,
        cost: Cost,
    },
    Hit {
        hit: Hit,
        leaving: bool,
        cost: Cost,
    },
    /// With the number of its light.
    Shadow(u32, Shadow),
    Light(Lighting),
    Local(Rgb),
    Onward(Onward),
    Return(Sum),
    Write {
        color: Rgb,
        rays: u32,
    },
}

impl From<Lighting> for Detail {
    #[inline]
    fn from(lighting: Lighting) -> Self {
        Self::Light(lighting)
    }
}

impl Detail {
    /// The light that a call hands back, if this step ends one.
    #[inline]
    pub fn returned(&self) -> Option<Rgb> {
        match self {
            Self::Limit { color, .. } | Self::Miss { color, .. } => Some(*color),
            Self::Return(sum) => Some(sum.value()),
            _ => None,
        }
    }

    /// What casting a ray took, if this step cast one.
    #[inline]
    pub fn cost(&self) -> Option<Cost> {
        match self {
            Self::Miss { cost, .. } | Self::Hit { cost, .. } | Self::Shadow(_, Shadow { cost, .. }) => Some(*cost),
            _ => None,
        }
    }
}

/// Why a branch of the tree goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Ending {
    /// The surface neither reflects nor transmits.
    Diffuse,
    Miss,
    Depth,
    Weight,
}

/// The tests that a ray took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub boxes: u32,
    pub surfaces: u32,
}

impl Cost {
    #[inline]
    pub fn count(&mut self, visit: Visit) {
        match visit {
            Visit::Boxes(boxes) => self.boxes = self.boxes.saturating_add(boxes),
            Visit::Entered(_, surfaces) => self.surfaces = self.surfaces.saturating_add(surfaces),
        }
    }
}

/// What a shadow ray found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// The share of the light that gets through.
    pub passed: Rgb,
    /// The number of surfaces that it met, and the last of them.
    pub crossed: u32,
    pub last: Option<Hit>,
    pub cost: Cost,
}

/// The terms of I = local + kr·Ir + kt·It.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sum {
    pub local: Rgb,
    pub kr: Rgb,
    pub reflected: Rgb,
    pub kt: Rgb,
    pub transmitted: Rgb,
}

impl Sum {
    /// The coefficient of the reflected ray, or of the transmitted one.
    pub fn share(&self, kind: Kind) -> Rgb {
        if kind == Kind::Reflected { self.kr } else { self.kt }
    }

    #[inline]
    pub fn value(&self) -> Rgb {
        self.local + self.kr * self.reflected + self.kt * self.transmitted
    }
}
