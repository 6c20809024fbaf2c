//! Vector and colour arithmetic on a SIMD register, in which each lane holds one pixel.

pub use crate::pipeline::visibility::MAX_LANES;
use fearless_simd::prelude::*;
use glam::Vec3;

pub type Lanes<S> = <S as Simd>::f32s;
/// A direction or a colour in each lane.
pub type Vector<S> = [Lanes<S>; 3];

/// A direction or a colour for each pixel of a run, with one row for each component and a register of padding.
pub type ChannelRows = [Vec<f32>; 3];

/// Returns 0, 1, 2, … in successive lanes.
#[inline(always)]
pub fn lane_indices<S: Simd>(simd: S) -> Lanes<S> {
    Lanes::<S>::from_fn(simd, |lane| lane as f32)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32], at: usize) -> Lanes<S> {
    Lanes::<S>::from_slice(simd, &values[at..at + Lanes::<S>::LEN])
}

#[inline(always)]
pub fn load_rows<S: Simd>(simd: S, [x, y, z]: &ChannelRows, at: usize) -> Vector<S> {
    [load(simd, x, at), load(simd, y, at), load(simd, z, at)]
}

#[inline(always)]
pub fn store_rows<S: Simd>(vector: Vector<S>, rows: &mut ChannelRows, at: usize) {
    for (component, row) in vector.into_iter().zip(rows) {
        component.store_slice(&mut row[at..at + Lanes::<S>::LEN]);
    }
}

/// Returns `a` × `b` + `c`, channel by channel.
#[inline(always)]
pub fn product_add<S: Simd>(a: Vector<S>, b: Vector<S>, c: Vector<S>) -> Vector<S> {
    [a[0].mul_add(b[0], c[0]), a[1].mul_add(b[1], c[1]), a[2].mul_add(b[2], c[2])]
}

#[inline(always)]
pub fn product<S: Simd>(a: Vector<S>, b: Vector<S>) -> Vector<S> {
    [a[0] * b[0], a[1] * b[1], a[2] * b[2]]
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, v: Vec3) -> Vector<S> {
    [Lanes::<S>::splat(simd, v.x), Lanes::<S>::splat(simd, v.y), Lanes::<S>::splat(simd, v.z)]
}

#[inline(always)]
pub fn dot<S: Simd>(a: Vector<S>, b: Vector<S>) -> Lanes<S> {
    a[0].mul_add(b[0], a[1].mul_add(b[1], a[2] * b[2]))
}

#[inline(always)]
pub fn scale<S: Simd>(a: Vector<S>, by: Lanes<S>) -> Vector<S> {
    [a[0] * by, a[1] * by, a[2] * by]
}

#[inline(always)]
pub fn multiply_add<S: Simd>(a: Vector<S>, by: Lanes<S>, b: Vector<S>) -> Vector<S> {
    [a[0].mul_add(by, b[0]), a[1].mul_add(by, b[1]), a[2].mul_add(by, b[2])]
}

#[inline(always)]
pub fn normalize<S: Simd>(a: Vector<S>) -> Vector<S> {
    scale::<S>(a, dot::<S>(a, a).sqrt().recip())
}

#[inline(always)]
pub fn normalize_or<S: Simd>(a: Vector<S>, other: Vector<S>) -> Vector<S> {
    let unit = normalize::<S>(a);
    let has_length = dot::<S>(a, a).simd_gt(1e-30);
    [has_length.select(unit[0], other[0]), has_length.select(unit[1], other[1]), has_length.select(unit[2], other[2])]
}

#[inline(always)]
fn polynomial<S: Simd, const N: usize>(simd: S, x: Lanes<S>, highest_first: [f32; N]) -> Lanes<S> {
    let mut sum = Lanes::<S>::splat(simd, highest_first[0]);
    for &coefficient in &highest_first[1..] {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}

const MANTISSA: f32 = (1 << 23) as f32;

/// Approximates log₂ x. It keeps its relative accuracy near 1, where a large power would magnify an error.
#[inline(always)]
pub fn log2<S: Simd>(simd: S, x: Lanes<S>) -> Lanes<S> {
    let bits: S::i32s = x.max(1e-30).bitcast();
    let exponent = (bits - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) & -(1 << 23);
    let near_one: Lanes<S> = (bits - exponent).bitcast();
    let s = (near_one - 1.0) / (near_one + 1.0);
    let artanh = s * polynomial::<S, 4>(simd, s * s, [1.0 / 7.0, 0.2, 1.0 / 3.0, 1.0]);
    artanh * (2.0 * std::f32::consts::LOG2_E) + exponent.to_float::<Lanes<S>>() * (1.0 / MANTISSA)
}

/// Approximates max(x, 0)ⁿ as 2^(n·log₂ x).
#[inline(always)]
pub fn power<S: Simd>(simd: S, x: Lanes<S>, n: f32) -> Lanes<S> {
    let scaled = (log2(simd, x) * n).max(-60.0).min(1.0);
    let whole = scaled.round_ties_even();
    let fraction =
        polynomial::<S, 5>(simd, (scaled - whole) * std::f32::consts::LN_2, [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]);
    let result: Lanes<S> = (fraction.bitcast::<S::i32s>() + (whole * MANTISSA).to_int::<S::i32s>()).bitcast();
    let power_of_zero = if n == 0.0 { 1.0 } else { 0.0 };
    x.simd_gt(0.0).select(result, Lanes::<S>::splat(simd, power_of_zero))
}

/// Encodes a linear value as an 8-bit sRGB level, by a polynomial in its square root that errs by under 0.05 of a level.
#[inline(always)]
pub fn encode_srgb<S: Simd>(simd: S, linear: Lanes<S>) -> S::i32s {
    // The odd and the even powers are each a polynomial in the value itself, so they need not wait for the square root.
    const ODD: [f32; 4] = [470.24188, 3275.403, 1664.8594, 414.107];
    const EVEN: [f32; 4] = [-1927.3223, -3012.4875, -618.61847, -10.664968];
    let linear = linear.simd_gt(0.0).select(linear.min(1.0), Lanes::<S>::splat(simd, 0.0));
    let curve = polynomial::<S, 4>(simd, linear, ODD).mul_add(linear.sqrt(), polynomial::<S, 4>(simd, linear, EVEN));
    linear.simd_lt(0.003_130_8).select(linear.mul_add(12.92 * 255.0, 0.5), curve).to_int()
}
