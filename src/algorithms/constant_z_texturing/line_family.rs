//! A family of parallel digital lines, which between them hold every pixel exactly once.

use crate::{
    base::{Pixel, YAxis},
    pipeline::raster::DepthPlane,
};
use glam::{DVec2, IVec2};
use std::ops::Range;

/// The lines along which a face's depth does not change.
///
/// A line takes one pixel for each step along the *major* axis. Line k is line 0 moved k pixels along the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineFamily {
    /// Whether the major axis is y.
    is_steep: bool,
    /// The slope against the major axis, in −1..=1.
    slope: f64,
    /// Whether the face is parallel to the screen. Any lines would do then, and rows are taken.
    is_flat: bool,
}

impl LineFamily {
    /// The lines at right angles to the gradient of depth.
    pub fn of(plane: &DepthPlane) -> Self {
        // A key has 42 bits, of which these last are only the noise of rounding the plane.
        const NOISE: i64 = 16;
        let (is_steep, is_flat) = (plane.dx.abs() > plane.dy.abs(), plane.dx.abs().max(plane.dy.abs()) <= NOISE);
        let (along, across) = if is_steep { (plane.dy, plane.dx) } else { (plane.dx, plane.dy) };
        Self {
            is_steep: is_steep && !is_flat,
            slope: if is_flat { 0.0 } else { -along as f64 / across as f64 },
            is_flat,
        }
    }

    /// (x, y) from (major, minor), and the other way round.
    fn swap_if_steep<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.is_steep { [b, a] } else { [a, b] }
    }

    /// How far line 0 has moved along the minor axis, rounded to a whole pixel.
    fn offset(&self, major: u32) -> i32 {
        // Not `floor`, which is a library call where the processor may be an old one.
        let exact = self.slope * f64::from(major) + 0.5;
        exact as i32 - i32::from(exact < f64::from(exact as i32))
    }

    /// The line that holds a pixel.
    pub fn line_of(&self, pixel: Pixel) -> i32 {
        let [major, minor] = self.swap_if_steep([pixel.x, pixel.y]);
        minor as i32 - self.offset(major)
    }

    /// The steps along the major axis that cross a box of pixels, and the lines that do.
    pub fn across(&self, columns: &Range<u32>, rows: &Range<u32>) -> (Range<u32>, Range<i32>) {
        let [majors, minors] = self.swap_if_steep([columns, rows]);
        let [a, b] = [majors.start, majors.end - 1].map(|major| self.offset(major));
        (majors.clone(), minors.start as i32 - a.max(b)..minors.end as i32 - a.min(b))
    }

    /// A line's pixel at one step, unless that is above or to the left of the picture.
    pub fn pixel(&self, line: i32, major: u32) -> Option<Pixel> {
        let at = IVec2::from(self.swap_if_steep([major as i32, line + self.offset(major)]));
        Some(Pixel::new(at.x.try_into().ok()?, at.y.try_into().ok()?))
    }

    /// Where the true line is at one step. Its pixel strays from there by up to a half.
    pub fn ideal(&self, line: i32, major: f64) -> DVec2 {
        DVec2::from(self.swap_if_steep([major, f64::from(line) + self.slope * major])) + 0.5
    }

    /// The angle from the rows, counter-clockwise as it is seen; `None` for a face parallel to the screen.
    pub fn degrees(&self, rows: YAxis) -> Option<f64> {
        let [x, y] = self.swap_if_steep([1.0, self.slope]);
        (!self.is_flat).then(|| (rows.upward() * y / x).atan().to_degrees())
    }
}
