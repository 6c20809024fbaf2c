//! The `[drawing]` table of a setup, which is the input of the 2D algorithms.

use glam::{DAffine2, DMat2, DVec2};
use serde::{Deserialize, Serialize};

/// The points, clipping window and transforms that lines, clipping, transforms and curves work on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drawing {
    /// A polygon's vertices or a curve's control points. The first two are also the ends of a line.
    pub points: Vec<DVec2>,
    /// Two opposite corners of the clipping window.
    pub window: [DVec2; 2],
    /// The transforms, in the order in which they are applied.
    pub stack: Vec<Transform>,
    /// The parameter of the point that is evaluated on a curve.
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

/// One 2D affine transform.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Transform {
    Translate(DVec2),
    /// A counter-clockwise rotation about the origin, in degrees.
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
