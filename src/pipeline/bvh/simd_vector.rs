//! Vectors whose components are SIMD registers, so that the code for eight rays reads like the code for one.
//!
//! No operation is fused or reordered, so each lane gets exactly the result that `glam` gives.

use fearless_simd::{f32x8, f64x8, prelude::*};
use std::ops::{Add, Mul, Neg, Sub};

/// The number of rays in a packet.
pub const LANES: usize = 8;

/// A vector or a colour for each lane.
#[derive(Clone, Copy, Debug)]
pub struct SimdVec3<F> {
    pub x: F,
    pub y: F,
    pub z: F,
}

/// The lanes whose bits are set.
#[inline(always)]
pub fn active_lanes(mut lanes: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

/// Converts each lane to `f32`.
#[inline(always)]
pub fn narrow<S: Simd>(wide: f64x8<S>) -> f32x8<S> {
    let (low, high) = wide.split();
    low.narrow(high)
}

impl<F: Copy> SimdVec3<F> {
    #[inline(always)]
    pub fn splat<S: Simd>(simd: S, [x, y, z]: [F::Element; 3]) -> Self
    where
        F: SimdBase<S>,
    {
        Self { x: F::splat(simd, x), y: F::splat(simd, y), z: F::splat(simd, z) }
    }

    #[inline(always)]
    pub fn load<S: Simd>(simd: S, [x, y, z]: &[F::Array; 3]) -> Self
    where
        F: SimdBase<S>,
    {
        Self { x: F::load_array_ref(simd, x), y: F::load_array_ref(simd, y), z: F::load_array_ref(simd, z) }
    }

    #[inline(always)]
    pub fn store<S: Simd>(self) -> [F::Array; 3]
    where
        F: SimdBase<S>,
    {
        [self.x.to_array(), self.y.to_array(), self.z.to_array()]
    }

    /// Takes this vector in the lanes of `mask`, and `other` in the rest.
    #[inline(always)]
    pub fn select<S: Simd>(self, mask: F::Mask, other: Self) -> Self
    where
        F: SimdBase<S>,
    {
        Self { x: mask.select(self.x, other.x), y: mask.select(self.y, other.y), z: mask.select(self.z, other.z) }
    }

    #[inline(always)]
    pub fn normalize<S: Simd>(self) -> Self
    where
        F: SimdFloat<S>,
    {
        self.scaled(self.dot(self).sqrt().recip())
    }

    #[inline(always)]
    pub fn into_array(self) -> [F; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub fn scaled<T: Copy>(self, factor: T) -> Self
    where
        F: Mul<T, Output = F>,
    {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> F
    where
        F: Add<Output = F> + Mul<Output = F>,
    {
        self.x * other.x + self.y * other.y + self.z * other.z
    }
}

#[inline(always)]
fn widen<S: Simd>(narrow: f32x8<S>) -> f64x8<S> {
    let (low, high) = narrow.widen();
    low.combine(high)
}

impl<S: Simd> SimdVec3<f32x8<S>> {
    #[inline(always)]
    pub fn widen(self) -> SimdVec3<f64x8<S>> {
        SimdVec3 { x: widen(self.x), y: widen(self.y), z: widen(self.z) }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> glam::Vec3 {
        glam::Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: glam::Vec3) {
        self.x[lane] = value.x;
        self.y[lane] = value.y;
        self.z[lane] = value.z;
    }
}

impl<S: Simd> SimdVec3<f64x8<S>> {
    #[inline(always)]
    pub fn narrow(self) -> SimdVec3<f32x8<S>> {
        SimdVec3 { x: narrow(self.x), y: narrow(self.y), z: narrow(self.z) }
    }

    /// `matrix` times each vector.
    #[inline(always)]
    pub fn transformed_by(self, matrix: &glam::DMat3) -> Self {
        let simd = self.x.simd;
        Self::splat(simd, matrix.x_axis.into()).scaled(self.x)
            + Self::splat(simd, matrix.y_axis.into()).scaled(self.y)
            + Self::splat(simd, matrix.z_axis.into()).scaled(self.z)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> glam::DVec3 {
        glam::DVec3::new(self.x[lane], self.y[lane], self.z[lane])
    }
}

macro_rules! componentwise {
    ($($operation:ident $method:ident),*) => {$(
        impl<F: $operation<Output = F>> $operation for SimdVec3<F> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y), z: self.z.$method(other.z) }
            }
        }
    )*};
}
componentwise!(Add add, Sub sub, Mul mul);

impl<F: Neg<Output = F>> Neg for SimdVec3<F> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z }
    }
}
