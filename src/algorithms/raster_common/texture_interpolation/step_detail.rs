//! The values that the steps of texture interpolation report.

use super::Ramp;
use crate::base::{
    number::{decimals_for, fixed, short, tuple},
    text::{Arguments, arguments},
};
use glam::{DVec4, Vec2, Vec3, Vec4Swizzles};

/// The values of one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextureStep {
    /// The values at the left and right ends of a span.
    Ends { w: [f32; 2], st: [Vec2; 2] },
    /// (s/w, t/w, 1/w), after this many additions since the last pixel that was shaded.
    Sum { over_w: Vec3, steps: u32 },
    /// The coordinates after the perspective divide.
    Divided { over_w: Vec3, st: Vec2 },
    /// The exact coordinates at the end of a linear piece.
    Knot { column: u32, st: Vec2 },
    /// The coordinates after `steps` linear steps.
    Along { st: Vec2, step: Vec2, steps: u32 },
    /// A step of the hyperbolic walk. `added` has just been added to f, which belongs in `0..limit`. `steps` counts the
    /// steps in u at this pixel.
    Walk { axis: u8, texel: i64, f: f32, added: f32, limit: f32, steps: u32 },
    /// The direction of a polygon's lines of constant depth, in degrees from the rows. It is `None` if the whole
    /// polygon has one depth.
    LineDirection { degrees: Option<f32> },
    /// One line of constant depth, with the number of pixels on it.
    DepthLine { line: i32, pixels: u32, z: f32, w: f32, step: Vec2 },
    /// The coordinates at which the map is looked up.
    Fetch { st: Vec2 },
}

impl TextureStep {
    /// The names of the coordinates when they are counted in texels.
    pub const AXES: [&str; 3] = ["u", "v", "r"];

    #[inline]
    pub fn along(ramp: &Ramp, steps: u32) -> Self {
        Self::Along { st: ramp.value.as_vec4().xy(), step: ramp.step.as_vec4().xy(), steps }
    }

    #[inline]
    pub fn divided(over_w: DVec4, coords: DVec4) -> Self {
        Self::Divided { over_w: over_w.as_vec4().xyw(), st: coords.as_vec4().xy() }
    }

    pub fn arguments(&self) -> Arguments {
        let pair = |st: Vec2| arguments![s = fixed(st.x, 3), t = fixed(st.y, 3)];
        let sums = |sum: Vec3| arguments![s_w = fixed(sum.x, 4), t_w = fixed(sum.y, 4), one_w = fixed(sum.z, 4)];
        let increments = |step: Vec2| {
            let decimals = decimals_for(step.abs().max_element().into(), 3).clamp(4, 9);
            arguments![ds = fixed(step.x, decimals), dt = fixed(step.y, decimals)]
        };
        match *self {
            Self::Ends { w, st } => arguments![
                left_w = short(w[0]),
                right_w = short(w[1]),
                left = tuple(st[0].to_array(), 2),
                right = tuple(st[1].to_array(), 2)
            ],
            Self::Sum { over_w, steps } => [sums(over_w), arguments![steps = steps]].concat(),
            Self::Divided { over_w, st } => {
                [sums(over_w), pair(st), arguments![w = fixed(over_w.z.recip(), 3)]].concat()
            }
            Self::Knot { column, st } => [pair(st), arguments![column = column]].concat(),
            Self::Along { st, step, steps } => [pair(st), increments(step), arguments![steps = steps]].concat(),
            Self::Walk { axis, texel, f, added, limit, steps } => arguments![
                axis = Self::AXES[usize::from(axis)],
                texel = texel,
                f = fixed(f, 3),
                before = fixed(f - added, 3),
                added = fixed(added, 3),
                limit = fixed(limit, 3),
                steps = steps,
                answer = (0.0..limit).contains(&f)
            ],
            Self::LineDirection { degrees } => {
                arguments![degrees = fixed(degrees.unwrap_or(0.0), 1), answer = degrees.is_some()]
            }
            Self::DepthLine { line, pixels, z, w, step } => {
                [increments(step), arguments![line = line, count = pixels, z = fixed(z, 3), w = fixed(w, 3)]].concat()
            }
            Self::Fetch { st } => pair(st),
        }
    }
}
