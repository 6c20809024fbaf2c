//! Which pixels differ, and what a change to our renderer does for them.

use super::expected_buffer::ExpectedBuffer;
use crate::base::{Pixel, Size};
use glam::Vec3;
use rayon::prelude::*;

/// A difference counts for no more than this many tolerances.
const MAX_ERROR: f32 = 128.0;

/// How one of their pixels stands to ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelMatch {
    Same,
    /// It is on an edge, and has the value of the other side.
    Forgiven,
    Wrong,
}

/// The indices of the pixels within `reach` of one each way, itself among them.
pub fn neighborhood(size: Size, index: usize, reach: u32) -> impl Iterator<Item = usize> + Clone {
    let Pixel { x, y } = size.pixel(index);
    let within = move |at: u32, limit: u32| at.saturating_sub(reach)..(at + reach + 1).min(limit);
    within(y, size.height).flat_map(move |y| within(x, size.width).map(move |x| size.index(Pixel::new(x, y))))
}

impl ExpectedBuffer {
    /// How far a value is from ours at a pixel, in tolerances.
    pub fn error(&self, index: usize, value: Vec3) -> f32 {
        let (ours, (absolute, share)) = (self.values[index], self.tolerance);
        if ours == value {
            return 0.0;
        }
        let errors = (ours - value).abs() / (ours.abs() * share + absolute).max(Vec3::splat(f32::MIN_POSITIVE));
        if errors.is_finite() { errors.max_element().min(MAX_ERROR) } else { MAX_ERROR }
    }

    pub fn agrees(&self, index: usize, value: Vec3) -> bool {
        self.error(index, value) <= 1.0
    }

    /// Whether a value is one that we could have within a pixel of here.
    pub fn agrees_nearby(&self, size: Size, index: usize, value: Vec3) -> bool {
        let extend = |[least, greatest]: [Vec3; 2], i: usize| [least.min(self.values[i]), greatest.max(self.values[i])];
        let [least, greatest] = neighborhood(size, index, 1).fold([self.values[index]; 2], extend);
        neighborhood(size, index, 1).any(|i| self.agrees(i, value))
            || (value - value.max(least).min(greatest)).abs().max_element() <= self.tolerance.0
    }
}

/// Counts of the pixels that a change bears on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// Those that it puts right, and those that it spoils.
    pub fixed: usize,
    pub broken: usize,
    /// Those that it changes but leaves wrong, as another fault would; and those of them that it brings nearer.
    pub changed: usize,
    pub improved: usize,
}

impl Evidence {
    pub fn count(before: &ExpectedBuffer, after: &ExpectedBuffer, theirs: &[Vec3]) -> Self {
        let of_pixel = |(i, &value): (usize, &Vec3)| {
            let (old, new) = (before.error(i, value), after.error(i, value));
            let moved = old > 1.0 && new > 1.0 && !before.agrees(i, after.values[i]);
            [old > 1.0 && new <= 1.0, old <= 1.0 && new > 1.0, moved, moved && new < old].map(usize::from)
        };
        let sum = |a: [usize; 4], b: [usize; 4]| std::array::from_fn(|i| a[i] + b[i]);
        let [fixed, broken, changed, improved] =
            theirs.par_iter().enumerate().with_min_len(4096).map(of_pixel).reduce(|| [0; 4], sum);
        Self { fixed, broken, changed, improved }
    }

    /// Whether a cause fits, where `wrong` pixels were to be explained.
    pub fn supports_cause(self, wrong: usize) -> bool {
        let is_hidden = self.improved * 10 >= self.changed * 9 && self.changed <= 4 * self.fixed;
        self.fixed >= wrong.clamp(2, 12).max(wrong / 50)
            && self.broken * 12 <= self.fixed
            && (self.changed <= self.fixed || is_hidden)
    }

    /// The same for numbers, which were fitted to these very pixels and so have more to prove.
    pub fn supports_fit(self, wrong: usize) -> bool {
        self.fixed >= 24.max(wrong / 10) && self.broken * 40 <= self.fixed && self.changed * 3 <= self.fixed
    }
}
