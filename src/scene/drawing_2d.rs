//! The `[drawing]` of a setup: what the algorithms in two dimensions work on.

use glam::{DAffine2, DMat2, DVec2};
use serde::{Deserialize, Serialize};

/// See the module.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drawing {
    /// A polygon's corners, or a curve's control points. The first two are a line's ends.
    pub points: Vec<DVec2>,
    /// Opposite corners of what clipping keeps.
    pub window: [DVec2; 2],
    /// The first is applied first.
    pub stack: Vec<Transform>,
    /// How far along a curve its point is.
    pub t: f64,
}

impl Default for Drawing {
    fn default() -> Self {
        Self {
            points: [[1.0, 1.0], [9.0, 4.0], [6.0, 7.0], [2.0, 6.0]].map(DVec2::from).into(),
            window: [DVec2::new(3.0, 2.0), DVec2::new(8.0, 6.0)],
            stack: vec![Transform::Rotate(30.0), Transform::Translate(DVec2::new(2.0, 0.0))],
            t: 0.5,
        }
    }
}

/// One matrix of a stack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Transform {
    Translate(DVec2),
    /// Degrees counter-clockwise about the origin.
    Rotate(f64),
    Scale(DVec2),
    /// Adds this many times y to x.
    Shear(f64),
}

impl Transform {
    pub fn matrix(self) -> DAffine2 {
        match self {
            Self::Translate(by) => DAffine2::from_translation(by),
            Self::Rotate(degrees) => DAffine2::from_angle(degrees.to_radians()),
            Self::Scale(by) => DAffine2::from_scale(by),
            Self::Shear(by) => DAffine2::from_mat2(DMat2::from_cols(DVec2::X, DVec2::new(by, 1.0))),
        }
    }
}
