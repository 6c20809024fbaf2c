//! A family of parallel digital lines, which together contain every pixel exactly once.

use crate::{
    base::{Pixel, YAxis},
    pipeline::raster::DepthPlane,
};
use glam::{DVec2, IVec2};
use std::ops::Range;

/// The lines along which a polygon's depth does not change.
///
/// A line has one pixel for each step along the *major* axis. Line k is line 0 translated by k pixels along the minor
/// axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineFamily {
    /// Whether the major axis is y.
    is_steep: bool,
    /// The slope against the major axis, in −1..=1.
    slope: f64,
    /// Whether the polygon is parallel to the screen. Any direction would do then, and the rows are used.
    is_flat: bool,
}

impl LineFamily {
    /// Returns the lines that are perpendicular to the gradient of depth.
    pub fn of(plane: &DepthPlane) -> Self {
        // A depth key has 42 bits. A gradient this small is only the rounding error of the plane.
        const NOISE: i64 = 16;
        let is_steep = plane.dx.abs() > plane.dy.abs();
        let is_flat = plane.dx.abs().max(plane.dy.abs()) <= NOISE;
        let (along, across) = if is_steep { (plane.dy, plane.dx) } else { (plane.dx, plane.dy) };
        Self {
            is_steep: is_steep && !is_flat,
            slope: if is_flat { 0.0 } else { -along as f64 / across as f64 },
            is_flat,
        }
    }

    /// Converts (major, minor) to (x, y), or the reverse.
    fn swap_if_steep<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.is_steep { [b, a] } else { [a, b] }
    }

    /// Returns the minor coordinate of line 0, rounded to a whole pixel.
    fn offset(&self, major: u32) -> i32 {
        // This avoids `floor`, which is a library call when the target processor may be an old one.
        let exact = self.slope * f64::from(major) + 0.5;
        exact as i32 - i32::from(exact < f64::from(exact as i32))
    }

    /// Returns the number of the line that contains a pixel.
    pub fn line_of(&self, pixel: Pixel) -> i32 {
        let [major, minor] = self.swap_if_steep([pixel.x, pixel.y]);
        minor as i32 - self.offset(major)
    }

    /// Returns the range of major coordinates in a box of pixels, and the range of lines that cross the box.
    pub fn across(&self, columns: &Range<u32>, rows: &Range<u32>) -> (Range<u32>, Range<i32>) {
        let [majors, minors] = self.swap_if_steep([columns, rows]);
        let [a, b] = [majors.start, majors.end - 1].map(|major| self.offset(major));
        (majors.clone(), minors.start as i32 - a.max(b)..minors.end as i32 - a.min(b))
    }

    /// Returns a line's pixel at a major coordinate, or `None` if a coordinate of that pixel is negative.
    pub fn pixel(&self, line: i32, major: u32) -> Option<Pixel> {
        let at = IVec2::from(self.swap_if_steep([major as i32, line + self.offset(major)]));
        Some(Pixel::new(at.x.try_into().ok()?, at.y.try_into().ok()?))
    }

    /// Returns the point of the ideal line at a major coordinate. The line's pixel is up to half a pixel away from it.
    pub fn ideal(&self, line: i32, major: f64) -> DVec2 {
        DVec2::from(self.swap_if_steep([major, f64::from(line) + self.slope * major])) + 0.5
    }

    /// Returns the counter-clockwise angle from the rows to the lines, or `None` for a polygon that is parallel to the
    /// screen.
    pub fn degrees(&self, rows: YAxis) -> Option<f64> {
        let [x, y] = self.swap_if_steep([1.0, self.slope]);
        (!self.is_flat).then(|| (rows.upward() * y / x).atan().to_degrees())
    }
}
