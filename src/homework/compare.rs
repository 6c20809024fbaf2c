//! Which pixels differ, and what a change to our renderer does for them.

use super::expected::Expected;
use crate::base::{Pixel, Size};
use glam::Vec3;
use rayon::prelude::*;

/// A difference counts for no more than this many tolerances.
const GREATEST_ERROR: f32 = 128.0;

/// How one of their pixels stands to ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Same,
    /// It is on an edge, and has the value of the other side.
    Forgiven,
    Wrong,
}

/// The indices of the pixels within `reach` of one each way, itself among them.
pub fn around(size: Size, index: usize, reach: u32) -> impl Iterator<Item = usize> + Clone {
    let Pixel { x, y } = size.pixel(index);
    let within = move |at: u32, limit: u32| at.saturating_sub(reach)..(at + reach + 1).min(limit);
    within(y, size.height).flat_map(move |y| within(x, size.width).map(move |x| size.index(Pixel::new(x, y))))
}

impl Expected {
    /// How far a value is from ours at a pixel, in tolerances.
    pub fn error(&self, index: usize, value: Vec3) -> f32 {
        let (ours, (absolute, share)) = (self.values[index], self.tolerance);
        if ours == value {
            return 0.0;
        }
        let errors = (ours - value).abs() / (ours.abs() * share + absolute).max(Vec3::splat(f32::MIN_POSITIVE));
        if errors.is_finite() { errors.max_element().min(GREATEST_ERROR) } else { GREATEST_ERROR }
    }

    pub fn agrees(&self, index: usize, value: Vec3) -> bool {
        self.error(index, value) <= 1.0
    }

    /// Whether a value is one that we could have within a pixel of here.
    pub fn is_near(&self, size: Size, index: usize, value: Vec3) -> bool {
        let extend = |[least, greatest]: [Vec3; 2], i: usize| [least.min(self.values[i]), greatest.max(self.values[i])];
        let [least, greatest] = around(size, index, 1).fold([self.values[index]; 2], extend);
        around(size, index, 1).any(|i| self.agrees(i, value))
            || (value - value.max(least).min(greatest)).abs().max_element() <= self.tolerance.0
    }
}

/// Counts of the pixels that a change bears on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// Those that it puts right, and those that it spoils.
    pub mended: usize,
    pub spoiled: usize,
    /// Those that it changes but leaves wrong, as another fault would; and those of them that it brings nearer.
    pub moved: usize,
    pub nearer: usize,
}

impl Evidence {
    pub fn of(before: &Expected, after: &Expected, theirs: &[Vec3]) -> Self {
        let of_pixel = |(i, &value): (usize, &Vec3)| {
            let (old, new) = (before.error(i, value), after.error(i, value));
            let moved = old > 1.0 && new > 1.0 && !before.agrees(i, after.values[i]);
            [old > 1.0 && new <= 1.0, old <= 1.0 && new > 1.0, moved, moved && new < old].map(usize::from)
        };
        let sum = |a: [usize; 4], b: [usize; 4]| std::array::from_fn(|i| a[i] + b[i]);
        let [mended, spoiled, moved, nearer] =
            theirs.par_iter().enumerate().with_min_len(4096).map(of_pixel).reduce(|| [0; 4], sum);
        Self { mended, spoiled, moved, nearer }
    }

    /// Whether a cause fits, where `wrong` pixels were to be explained.
    pub fn bears_out_cause(self, wrong: usize) -> bool {
        let is_hidden = self.nearer * 10 >= self.moved * 9 && self.moved <= 4 * self.mended;
        self.mended >= wrong.clamp(2, 12).max(wrong / 50)
            && self.spoiled * 12 <= self.mended
            && (self.moved <= self.mended || is_hidden)
    }

    /// The same for numbers, which were fitted to these very pixels and so have more to prove.
    pub fn bears_out_numbers(self, wrong: usize) -> bool {
        self.mended >= 24.max(wrong / 10) && self.spoiled * 40 <= self.mended && self.moved * 3 <= self.mended
    }
}
