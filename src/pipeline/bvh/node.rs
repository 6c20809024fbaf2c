//! The hierarchy's nodes, and the slab test of rays against their boxes.

use super::simd_vector::SimdVec3;
use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};
use glam::{DVec3, Vec3};
use std::ops::Range;

/// The most children that a node has.
pub const WIDTH: usize = 8;

/// Boxes and rays are each widened by this fraction of their coordinates, which is several times the rounding error of
/// `f32`.
pub const PADDING: f32 = 1e-6;

/// A distance in `f32` for the slab test. It is never less than the true one.
#[inline(always)]
pub fn padded_distance(distance: f64) -> f32 {
    distance as f32 * (1.0 + PADDING)
}

/// What a box holds: a node, or a few primitives. The low three bits count the primitives, and the rest are an index.
#[derive(Clone, Copy, Debug, Default)]
pub struct Child(u32);

impl Child {
    pub const ROOT: Self = Self(0);

    pub fn of_node(index: usize) -> Self {
        Self((index as u32) << 3)
    }

    /// A leaf of one to seven primitives.
    pub fn of_primitives(primitives: Range<usize>) -> Self {
        Self((primitives.start as u32) << 3 | primitives.len() as u32)
    }

    #[inline(always)]
    pub fn node(self) -> Option<usize> {
        (self.0 & 7 == 0).then_some(self.0 as usize >> 3)
    }

    /// The primitives of a leaf. A node has none.
    #[inline(always)]
    pub fn primitives(self) -> Range<usize> {
        let first = self.0 as usize >> 3;
        let count = self.0 as usize & 7;
        if count == 0 { 0..0 } else { first..first + count }
    }
}

/// Up to eight boxes, side by side for SIMD.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub struct Node {
    /// The minimum corners of the boxes and then their maximum corners, axis by axis.
    pub sides: [[[f32; WIDTH]; 3]; 2],
    pub children: [Child; WIDTH],
    /// For each octant of ray directions, the slots in order of distance. Each takes three bits, with the farthest
    /// lowest. The top byte holds the number of slots.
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

    /// Records the order of the slots, nearest first, for the rays of one octant. A bit of `octant` is set for each
    /// axis along which they run backward.
    pub fn set_order(&mut self, octant: usize, slots: &[u8]) {
        self.orders[octant] =
            (slots.len() as u32) << 24 | slots.iter().fold(0, |packed, &slot| packed << 3 | u32::from(slot));
    }

    /// The slot that has this rank, counting from the farthest.
    #[inline(always)]
    pub fn slot(&self, octant: usize, rank: u32) -> usize {
        (self.orders[octant % 8] >> (3 * rank)) as usize % WIDTH
    }

    /// Converts a bit set of slots into the bit set of their ranks.
    #[inline(always)]
    pub fn ranks<S: Simd>(&self, simd: S, octant: usize, slots: u32) -> u32 {
        let in_order = u32x8::splat(simd, self.orders[octant % 8]) >> u32x8::from_fn(simd, |rank| 3 * rank as u32) & 7;
        (u32x8::splat(simd, slots) >> in_order & 1).simd_eq(1).to_bitmask() as u32 & ((1 << self.count()) - 1)
    }
}

/// Eight rays, or one ray eight times, ready to be tested against boxes.
pub struct SlabTest<S: Simd> {
    /// For a box's minimum and maximum sides: 1 / direction, and that times the origin. The origin is moved so as to
    /// widen the box.
    inverse_directions: [[f32x8<S>; 3]; 2],
    scaled_origins: [[f32x8<S>; 3]; 2],
}

/// An origin moved slightly in the positive direction of every axis, and slightly in the negative.
#[inline(always)]
fn padded_origins<S: Simd>(origin: SimdVec3<f32x8<S>>) -> [SimdVec3<f32x8<S>>; 2] {
    let by = origin.x.abs().max(origin.y.abs()).max(origin.z.abs()) * PADDING;
    [origin + SimdVec3 { x: by, y: by, z: by }, origin - SimdVec3 { x: by, y: by, z: by }]
}

/// The reciprocal of a direction. A component of ±0 would give 0·∞ for a side that the origin lies on, so it is taken
/// as tiny instead.
#[inline(always)]
fn inverse_direction<S: Simd>(SimdVec3 { x, y, z }: SimdVec3<f32x8<S>>) -> SimdVec3<f32x8<S>> {
    SimdVec3 {
        x: x.abs().max(1e-12).copysign(x).recip(),
        y: y.abs().max(1e-12).copysign(y).recip(),
        z: z.abs().max(1e-12).copysign(z).recip(),
    }
}

impl<S: Simd> SlabTest<S> {
    #[inline(always)]
    pub fn new(origin: SimdVec3<f32x8<S>>, direction: SimdVec3<f32x8<S>>) -> Self {
        let [ahead, behind] = padded_origins(origin);
        let inverse = inverse_direction(direction);
        let scaled_origins = [(ahead * inverse).into_array(), (behind * inverse).into_array()];
        Self { inverse_directions: [inverse.into_array(); 2], scaled_origins }
    }

    /// One thick ray that enters every box that any of the `active` rays does.
    #[inline(always)]
    pub fn beam(origin: SimdVec3<f32x8<S>>, direction: SimdVec3<f32x8<S>>, active: mask32x8<S>) -> Self {
        let [ahead, behind] = padded_origins(origin);
        let inverse = inverse_direction(direction).into_array();
        let ahead = ahead.into_array();
        let behind = behind.into_array();
        let simd = origin.x.simd;
        let zero = f32x8::splat(simd, 0.0);
        let high = f32x8::splat(simd, f32::MAX);
        // An axis along which the rays go both ways rules nothing out.
        let mut beam = Self { inverse_directions: [[zero; 3]; 2], scaled_origins: [[high; 3], [-high; 3]] };
        for axis in [0, 1, 2] {
            let least = active.select(inverse[axis], high).reduce_min();
            let most = active.select(inverse[axis], -high).reduce_max();
            if (least < 0.0) == (most < 0.0) {
                beam.inverse_directions[0][axis] = f32x8::splat(simd, least);
                beam.inverse_directions[1][axis] = f32x8::splat(simd, most);
                beam.scaled_origins[0][axis] =
                    f32x8::splat(simd, active.select(ahead[axis], -high).reduce_max() * least);
                beam.scaled_origins[1][axis] =
                    f32x8::splat(simd, active.select(behind[axis], high).reduce_min() * most);
            }
        }
        beam
    }

    #[inline(always)]
    pub fn of_one_ray(simd: S, origin: DVec3, direction: DVec3) -> Self {
        Self::new(SimdVec3::splat(simd, origin.as_vec3().into()), SimdVec3::splat(simd, direction.as_vec3().into()))
    }

    /// Where each ray enters its box, and whether it does so within `reach`.
    #[inline(always)]
    fn intersect(&self, sides: [[f32x8<S>; 3]; 2], reach: f32x8<S>) -> (f32x8<S>, mask32x8<S>) {
        let mut entry = f32x8::splat(reach.simd, 0.0);
        let mut exit = reach;
        for axis in [0, 1, 2] {
            let least = sides[0][axis].mul_sub(self.inverse_directions[0][axis], self.scaled_origins[0][axis]);
            let greatest = sides[1][axis].mul_sub(self.inverse_directions[1][axis], self.scaled_origins[1][axis]);
            entry = entry.max(least.min(greatest));
            exit = exit.min(least.max(greatest));
        }
        (entry, entry.simd_le(exit))
    }

    /// Tests one ray against all of a node's boxes. Returns its entry distances, and a bit for each box that it enters.
    #[inline(always)]
    pub fn intersect_children(&self, simd: S, node: &Node, reach: f32) -> ([f32; WIDTH], u32) {
        let [least, greatest] = &node.sides;
        let sides = [SimdVec3::load(simd, least).into_array(), SimdVec3::load(simd, greatest).into_array()];
        let (entries, entered) = self.intersect(sides, f32x8::splat(simd, reach));
        (*entries, entered.to_bitmask() as u32 & ((1 << node.count()) - 1))
    }

    /// Which of eight rays enter one box.
    #[inline(always)]
    pub fn intersect_child(&self, node: &Node, slot: usize, reach: f32x8<S>) -> mask32x8<S> {
        let [[a, b, c], [d, e, f]] = &node.sides;
        let least = SimdVec3::splat(reach.simd, [a[slot], b[slot], c[slot]]);
        let greatest = SimdVec3::splat(reach.simd, [d[slot], e[slot], f[slot]]);
        self.intersect([least.into_array(), greatest.into_array()], reach).1
    }
}
