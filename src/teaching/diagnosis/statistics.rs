//! Small statistics of pixel values: the median, the mode, the range, and an even subsample.

use glam::Vec3;

/// Returns the median of the finite values.
pub fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.filter(|value| value.is_finite()).collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

pub fn most_common(values: impl Iterator<Item = Vec3>) -> Option<Vec3> {
    let mut bits: Vec<_> = values.map(|value| value.to_array().map(f32::to_bits)).collect();
    bits.sort_unstable();
    bits.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0].map(f32::from_bits).into())
}

pub fn min_max(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[least, greatest], value| [least.min(value), greatest.max(value)])
}

/// Picks at most `count` evenly spread items. The picks are jittered by the golden ratio, so that they follow no grid.
pub fn subsample<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    if items.len() <= count {
        return items.to_vec();
    }
    let stride = items.len() as f64 / count as f64;
    (0..count).map(|i| items[((i as f64 + (i as f64 * 0.618_034).fract()) * stride) as usize]).collect()
}
