//! Values that are linear on the screen over a polygon, and a cache for whatever was worked out lately.

use super::simd_math::{Lanes, lane_indices};
use crate::base::Pixel;
use fearless_simd::prelude::*;

/// See the module.
#[derive(Clone, Copy)]
pub struct ScreenGradient<const N: usize> {
    /// A pixel of the polygon, and the values there.
    pub pixel: Pixel,
    pub values: [f32; N],
    pub per_column: [f32; N],
    pub per_row: [f32; N],
}

impl<const N: usize> ScreenGradient<N> {
    /// One of its values in a register of pixels, from `first` on.
    #[inline(always)]
    pub fn lanes_at<S: Simd>(&self, simd: S, i: usize, first: Pixel) -> Lanes<S> {
        let [across, down] =
            [first.x as i32 - self.pixel.x as i32, first.y as i32 - self.pixel.y as i32].map(|it| it as f32);
        lane_indices(simd)
            .mul_add(self.per_column[i], self.values[i] + self.per_column[i] * across + self.per_row[i] * down)
    }
}

/// Each value is in a slot that its key chooses, until another takes that.
pub struct DirectMappedCache<T> {
    keys: Vec<u64>,
    values: Vec<Option<T>>,
}

impl<T> Default for DirectMappedCache<T> {
    fn default() -> Self {
        Self { keys: vec![u64::MAX; 1 << Self::BITS], values: (0..1 << Self::BITS).map(|_| None).collect() }
    }
}

impl<T> DirectMappedCache<T> {
    const BITS: u32 = 11;

    pub fn clear(&mut self) {
        self.keys.fill(u64::MAX);
    }

    #[inline(always)]
    pub fn get(&mut self, key: u64, make: impl FnOnce() -> Option<T>) -> Option<&T> {
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - Self::BITS)) as usize;
        if self.keys[slot] != key {
            (self.keys[slot], self.values[slot]) = (key, make());
        }
        self.values[slot].as_ref()
    }
}
