//! Decides whether one pixel matches, and counts the pixels that a deviation fixes or breaks.

use super::expected_buffer::{ExpectedBuffer, Tolerance};
use crate::base::{Pixel, Size};
use glam::Vec3;
use rayon::prelude::*;

/// Errors are capped at this many times the tolerance.
const MAX_ERROR: f32 = 128.0;

/// How one of the student's pixels compares with ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelMatch {
    Same,
    /// The pixel is on an edge, and has the value of the other side.
    Forgiven,
    Wrong,
}

/// Lists the indices of the pixels in the square that extends `reach` pixels each way from one pixel.
pub fn neighborhood(size: Size, index: usize, reach: u32) -> impl Iterator<Item = usize> + Clone {
    let Pixel { x, y } = size.pixel(index);
    let within = move |at: u32, limit: u32| at.saturating_sub(reach)..(at + reach + 1).min(limit);
    within(y, size.height).flat_map(move |y| within(x, size.width).map(move |x| size.index(Pixel::new(x, y))))
}

impl ExpectedBuffer {
    /// Returns the distance of a value from ours at a pixel, as a multiple of the tolerance.
    pub fn error(&self, index: usize, value: Vec3) -> f32 {
        let ours = self.values[index];
        let Tolerance { absolute, relative } = self.tolerance;
        if ours == value {
            return 0.0;
        }
        let errors = (ours - value).abs() / (ours.abs() * relative + absolute).max(Vec3::splat(f32::MIN_POSITIVE));
        if errors.is_finite() { errors.max_element().min(MAX_ERROR) } else { MAX_ERROR }
    }

    pub fn agrees(&self, index: usize, value: Vec3) -> bool {
        self.error(index, value) <= 1.0
    }

    /// Whether a value agrees with this pixel or a neighbour, or lies between their values.
    pub fn agrees_nearby(&self, size: Size, index: usize, value: Vec3) -> bool {
        let extend = |[least, greatest]: [Vec3; 2], i: usize| [least.min(self.values[i]), greatest.max(self.values[i])];
        let [least, greatest] = neighborhood(size, index, 1).fold([self.values[index]; 2], extend);
        neighborhood(size, index, 1).any(|i| self.agrees(i, value))
            || (value - value.max(least).min(greatest)).abs().max_element() <= self.tolerance.absolute
    }
}

/// The numbers of pixels that a deviation affects in each way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// These were wrong and become right.
    pub fixed: usize,
    /// These were right and become wrong.
    pub broken: usize,
    /// These change but stay wrong, as they would if there were a second fault.
    pub changed: usize,
    /// These are the changed pixels that come nearer to the student's.
    pub improved: usize,
}

impl Evidence {
    pub fn count(before: &ExpectedBuffer, after: &ExpectedBuffer, theirs: &[Vec3]) -> Self {
        let of_pixel = |(i, &value): (usize, &Vec3)| {
            let old = before.error(i, value);
            let new = after.error(i, value);
            let changed = old > 1.0 && new > 1.0 && !before.agrees(i, after.values[i]);
            [old > 1.0 && new <= 1.0, old <= 1.0 && new > 1.0, changed, changed && new < old].map(usize::from)
        };
        let sum = |a: [usize; 4], b: [usize; 4]| std::array::from_fn(|i| a[i] + b[i]);
        let [fixed, broken, changed, improved] =
            theirs.par_iter().enumerate().with_min_len(4096).map(of_pixel).reduce(|| [0; 4], sum);
        Self { fixed, broken, changed, improved }
    }

    /// Whether this is enough to accept a known cause, where there were `wrong` pixels to explain.
    pub fn supports_cause(self, wrong: usize) -> bool {
        let is_masked_by_another_fault = self.improved * 10 >= self.changed * 9 && self.changed <= 4 * self.fixed;
        self.fixed >= wrong.clamp(2, 12).max(wrong / 50)
            && self.broken * 12 <= self.fixed
            && (self.changed <= self.fixed || is_masked_by_another_fault)
    }

    /// Whether this is enough to accept fitted parameters. They were fitted to these very pixels, so they need stronger
    /// evidence.
    pub fn supports_fit(self, wrong: usize) -> bool {
        self.fixed >= 24.max(wrong / 10) && self.broken * 40 <= self.fixed && self.changed * 3 <= self.fixed
    }
}
