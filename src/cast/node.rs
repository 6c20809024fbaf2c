//! The hierarchy's nodes, and the slab test that rays put their boxes to.

use super::lanes::Triple;
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::{DVec3, Vec3};
use std::ops::Range;

/// The most children that a node has.
pub const WIDTH: usize = 8;

/// Boxes and rays each give way by this share of their coordinates, which is several times what `f32` can lose.
pub const PADDING: f32 = 1e-6;

/// A distance as the slab test takes it: never less.
#[inline(always)]
pub fn reach(distance: f64) -> f32 {
    distance as f32 * (1.0 + PADDING)
}

/// What a box holds: a node, or a few pieces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Child(u32);

impl Child {
    pub const ROOT: Self = Self(0);

    pub fn of_node(index: usize) -> Self {
        Self((index as u32) << 3)
    }

    /// From one piece to seven.
    pub fn of_pieces(pieces: Range<usize>) -> Self {
        Self((pieces.start as u32) << 3 | pieces.len() as u32)
    }

    #[inline(always)]
    pub fn node(self) -> Option<usize> {
        (self.0 & 7 == 0).then_some(self.0 as usize >> 3)
    }

    /// Empty for a node.
    #[inline(always)]
    pub fn pieces(self) -> Range<usize> {
        let (first, count) = (self.0 as usize >> 3, self.0 as usize & 7);
        if count == 0 { 0..0 } else { first..first + count }
    }
}

/// Up to eight boxes, side by side for SIMD.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub struct Node {
    /// The least corners and the greatest, axis by axis.
    pub sides: [[[f32; WIDTH]; 3]; 2],
    pub children: [Child; WIDTH],
    /// For each octant of directions, the slots from the farthest to the nearest: three bits each, from the top byte's
    /// count downward.
    orders: [u32; 8],
}

impl Node {
    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.orders[0] >> 24
    }

    pub fn corners(&self, slot: usize) -> [Vec3; 2] {
        self.sides.each_ref().map(|side| Vec3::from_array(side.each_ref().map(|axis| axis[slot])))
    }

    /// Records the slots, nearest first, for rays that run backward along the axes whose bits `octant` has.
    pub fn set_order(&mut self, octant: usize, slots: &[u8]) {
        self.orders[octant] =
            (slots.len() as u32) << 24 | slots.iter().fold(0, |packed, &slot| packed << 3 | u32::from(slot));
    }

    /// The slots from the farthest to the nearest.
    #[inline(always)]
    pub fn far_to_near(&self, octant: usize) -> impl Iterator<Item = usize> + use<> {
        let packed = self.orders[octant % 8];
        (0..packed >> 24).map(move |k| (packed >> (3 * k)) as usize % WIDTH)
    }
}

/// Eight rays, or one ray eight times, ready to be tested against boxes.
pub struct Slabs<S: Simd> {
    inverse: [f32x8<S>; 3],
    /// origin · inverse, with the origin moved so as to widen a box's least sides, and its greatest.
    shifts: [[f32x8<S>; 3]; 2],
}

impl<S: Simd> Slabs<S> {
    #[inline(always)]
    pub fn new(origin: Triple<f32x8<S>>, direction: Triple<f32x8<S>>) -> Self {
        let padding = origin.x.abs().max(origin.y.abs()).max(origin.z.abs()) * PADDING;
        // A component of ±0 would make 0·∞ of a side that the origin lies on.
        let x = direction.x.abs().max(1e-12).copysign(direction.x).recip();
        let y = direction.y.abs().max(1e-12).copysign(direction.y).recip();
        let z = direction.z.abs().max(1e-12).copysign(direction.z).recip();
        let least = [(origin.x + padding) * x, (origin.y + padding) * y, (origin.z + padding) * z];
        let greatest = [(origin.x - padding) * x, (origin.y - padding) * y, (origin.z - padding) * z];
        Self { inverse: [x, y, z], shifts: [least, greatest] }
    }

    #[inline(always)]
    pub fn of_one(simd: S, origin: DVec3, direction: DVec3) -> Self {
        Self::new(Triple::splat(simd, origin.as_vec3().into()), Triple::splat(simd, direction.as_vec3().into()))
    }

    /// Where each ray enters its box, and whether it does so within `reach`.
    #[inline(always)]
    fn cross(&self, sides: [[f32x8<S>; 3]; 2], reach: f32x8<S>) -> (f32x8<S>, mask32x8<S>) {
        let (mut entry, mut exit) = (f32x8::splat(reach.simd, 0.0), reach);
        for axis in [0, 1, 2] {
            let least = sides[0][axis].mul_sub(self.inverse[axis], self.shifts[0][axis]);
            let greatest = sides[1][axis].mul_sub(self.inverse[axis], self.shifts[1][axis]);
            (entry, exit) = (entry.max(least.min(greatest)), exit.min(least.max(greatest)));
        }
        (entry, entry.simd_le(exit))
    }

    /// One ray against all of a node's boxes: where it enters each, and a bit for each that it does enter.
    #[inline(always)]
    pub fn cross_all(&self, simd: S, node: &Node, reach: f32) -> ([f32; WIDTH], u32) {
        let [least, greatest] = &node.sides;
        let sides = [Triple::load(simd, least).into_array(), Triple::load(simd, greatest).into_array()];
        let (entries, crossed) = self.cross(sides, f32x8::splat(simd, reach));
        (*entries, crossed.to_bitmask() as u32 & ((1 << node.count()) - 1))
    }

    /// Eight rays against one box.
    #[inline(always)]
    pub fn cross_one(&self, node: &Node, slot: usize, reach: f32x8<S>) -> (f32x8<S>, mask32x8<S>) {
        let [[a, b, c], [d, e, f]] = &node.sides;
        let least = Triple::splat(reach.simd, [a[slot], b[slot], c[slot]]);
        let greatest = Triple::splat(reach.simd, [d[slot], e[slot], f[slot]]);
        self.cross([least.into_array(), greatest.into_array()], reach)
    }
}
