//! Values that vary linearly on the screen across a polygon, and a small cache to keep them in.

use super::simd_math::{Lanes, lane_indices};
use crate::base::Pixel;
use fearless_simd::prelude::*;

/// `N` values that are linear functions of the column and the row.
#[derive(Clone, Copy)]
pub struct ScreenGradient<const N: usize> {
    /// Any pixel of the polygon. `values` are the values at this pixel.
    pub pixel: Pixel,
    pub values: [f32; N],
    pub per_column: [f32; N],
    pub per_row: [f32; N],
}

impl<const N: usize> ScreenGradient<N> {
    /// Evaluates value `i` for a register of pixels that starts at `first`.
    #[inline(always)]
    pub fn lanes_at<S: Simd>(&self, simd: S, i: usize, first: Pixel) -> Lanes<S> {
        let across = (first.x as i32 - self.pixel.x as i32) as f32;
        let down = (first.y as i32 - self.pixel.y as i32) as f32;
        lane_indices(simd)
            .mul_add(self.per_column[i], self.values[i] + self.per_column[i] * across + self.per_row[i] * down)
    }
}

/// A cache in which each key hashes to one slot, and evicts whatever that slot held.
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

    /// Returns the value for `key`, calling `make` if it is not in the cache.
    #[inline(always)]
    pub fn get(&mut self, key: u64, make: impl FnOnce() -> Option<T>) -> Option<&T> {
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - Self::BITS)) as usize;
        if self.keys[slot] != key {
            self.keys[slot] = key;
            self.values[slot] = make();
        }
        self.values[slot].as_ref()
    }
}
