//! Edges that are stepped from row to row with an integer quotient and remainder, so that no error builds up.
//!
//! Here the top means the row where the scan begins, whichever way up the picture is shown.

use crate::step::{SourceFile, this_source};
use glam::DVec2;
use std::{cmp::Ordering, ops::Range};

pub const SOURCE: SourceFile = this_source!("edge_stepping.rs");

/// The number of subpixel steps along a pixel's side.
pub const SUBPIXELS: i64 = 256;
const HALF: i64 = SUBPIXELS / 2;

/// Which polygon gets a pixel whose centre lies exactly on an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillRule {
    /// The pixel is inside if the edge is a top or a left one, so two polygons that share the edge never both draw it.
    TopLeft,
    /// The pixel is always inside. This is a mistake that students make.
    AllEdges,
}

/// A screen point in 1/256ths of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SubpixelPoint {
    pub x: i32,
    pub y: i32,
}

impl SubpixelPoint {
    #[inline]
    pub fn new(point: DVec2) -> Self {
        let [x, y] = point.to_array().map(|value| round(value * SUBPIXELS as f64) as i32);
        Self { x, y }
    }

    #[inline]
    pub fn point(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into()) / SUBPIXELS as f64
    }
}

/// Rounds half away from zero. `f64::round` does the same, but is a library call on old processors.
#[inline]
pub fn round(value: f64) -> i64 {
    (value + 0.5_f64.copysign(value)) as i64
}

/// Returns the first row or column whose centre is at or after a subpixel coordinate.
#[inline]
pub fn first_center(coordinate: i32) -> i32 {
    (coordinate + (HALF as i32 - 1)) >> SUBPIXELS.ilog2()
}

/// An edge, with the point at which it crosses the centre line of the current row.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    /// The rows that it crosses.
    pub rows: Range<i32>,
    /// The top and the bottom end, as indices into the polygon's vertices.
    pub ends: [u32; 2],
    /// The crossing is at x = ½ + `whole` + `remainder` / `divisor`.
    whole: i64,
    remainder: i64,
    divisor: i64,
    whole_step: i64,
    remainder_step: i64,
}

impl Edge {
    /// Returns the edge from `top` to `bottom` at its first row, or `None` if it crosses no row.
    ///
    /// Under the top-left rule an edge includes a row through its top end, but not one through its bottom end.
    #[inline]
    pub fn new(top: SubpixelPoint, bottom: SubpixelPoint, ends: [u32; 2], fill_rule: FillRule) -> Option<Self> {
        let rows = first_center(top.y)..first_center(bottom.y + i32::from(fill_rule == FillRule::AllEdges));
        let (dx, dy) = (i64::from(bottom.x - top.x), i64::from(bottom.y - top.y));
        if rows.is_empty() || dy == 0 {
            return None;
        }
        let down = i64::from(rows.start) * SUBPIXELS + HALF - i64::from(top.y);
        let numerator = (i64::from(top.x) - HALF) * dy + down * dx;
        let divisor = SUBPIXELS * dy;
        Some(Self {
            rows,
            ends,
            whole: numerator.div_euclid(divisor),
            remainder: numerator.rem_euclid(divisor),
            divisor,
            whole_step: dx.div_euclid(dy),
            remainder_step: dx.rem_euclid(dy) * SUBPIXELS,
        })
    }

    /// Moves to the next row: x += Δx.
    #[inline]
    pub fn advance(&mut self) {
        self.remainder += self.remainder_step;
        let carry = i64::from(self.remainder >= self.divisor);
        self.remainder -= carry * self.divisor;
        self.whole += self.whole_step + carry;
    }

    /// Returns this edge, which must be at its first row, moved directly to row `y`.
    #[inline]
    pub fn at_row(&self, y: i32) -> Self {
        let down = i64::from(y - self.rows.start);
        let remainder = self.remainder + down * self.remainder_step;
        let whole = self.whole + down * self.whole_step + remainder / self.divisor;
        Self { whole, remainder: remainder % self.divisor, ..self.clone() }
    }

    /// Returns the first column whose centre is on or to the right of the crossing.
    #[inline]
    pub fn column(&self) -> i32 {
        (self.whole + i64::from(self.remainder > 0)) as i32
    }

    /// Returns whether the crossing is exactly at a pixel's centre.
    pub fn hits_center(&self) -> bool {
        self.remainder == 0
    }

    /// Returns the x of the crossing, in pixels.
    pub fn x(&self) -> f64 {
        0.5 + self.whole as f64 + self.remainder as f64 / self.divisor as f64
    }

    /// Returns Δx, the distance that the crossing moves from one row to the next.
    pub fn dx(&self) -> f64 {
        self.whole_step as f64 + self.remainder_step as f64 / self.divisor as f64
    }

    /// Orders edges by x, and edges that cross the row at the same point by Δx.
    pub fn cmp_x_then_slope(&self, other: &Self) -> Ordering {
        self.cmp_x(other).then(self.dx().total_cmp(&other.dx()))
    }

    /// Orders crossings from left to right, exactly.
    pub fn cmp_x(&self, other: &Self) -> Ordering {
        let fraction = |a: &Self, b: &Self| i128::from(a.remainder) * i128::from(b.divisor);
        self.whole.cmp(&other.whole).then_with(|| fraction(self, other).cmp(&fraction(other, self)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_equals_jumping_and_the_line_equation() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut point = |rows: Range<i32>| SubpixelPoint { x: random.i32(-90_000..90_000), y: random.i32(rows) };
            let top = point(-20_000..0);
            let bottom = point(256..20_000);
            let start = Edge::new(top, bottom, [0, 1], FillRule::TopLeft).unwrap();
            let mut edge = start.clone();
            for y in start.rows.clone() {
                assert_eq!(edge, start.at_row(y));
                let a = top.point();
                let b = bottom.point();
                assert!((edge.x() - (a.x + (f64::from(y) + 0.5 - a.y) * (b.x - a.x) / (b.y - a.y))).abs() < 1e-9);
                edge.advance();
            }
        }
    }
}
