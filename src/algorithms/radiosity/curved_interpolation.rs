//! Interpolating the irradiance on a curved surface, where a patch may have a hundred neighbours. They are weighted
//! eight at a time.

use super::mesh::{Neighbour, PatchIx, PatchMesh};
use crate::pipeline::bvh::simd_vector::LANES;
use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use glam::{Vec3, Vec4};

/// A neighbour's weight falls as its normal differs more. Below this cosine, as across a crease, it is zero.
const CREASE_COSINE: f32 = 0.72;

/// Eight neighbours, axis by axis and channel by channel. Those that are missing have no area.
#[derive(Default)]
struct NeighbourLanes {
    normals: [[f32; LANES]; 3],
    /// −1 for a cell before the patch's, 0 for one level with it, and 1 for one after.
    sides: [[f32; LANES]; 3],
    weighted_irradiance: [[f32; LANES]; 4],
}

/// The neighbours of one patch.
pub struct CurvedNeighbours(Vec<NeighbourLanes>);

impl CurvedNeighbours {
    pub fn new(mesh: &PatchMesh, i: PatchIx, weighted_irradiance: &[Vec4]) -> Self {
        let pack = |some: &[Neighbour]| {
            let mut lanes = NeighbourLanes::default();
            for (lane, &Neighbour { patch, side }) in some.iter().enumerate() {
                for axis in [0, 1, 2] {
                    lanes.normals[axis][lane] = mesh[patch].normal[axis];
                    lanes.sides[axis][lane] = f32::from(side[axis]) - 1.0;
                }
                for (channel, values) in lanes.weighted_irradiance.iter_mut().enumerate() {
                    values[lane] = weighted_irradiance[patch.index()][channel];
                }
            }
            lanes
        };
        Self(mesh[i].neighbours.chunks(LANES).map(pack).collect())
    }

    /// The weighted sum of the neighbours, for a point with this `normal` at the offset `t` from the middle of its
    /// patch's cell.
    #[inline]
    pub fn weighted_sum(&self, t: Vec3, normal: Vec3) -> Vec4 {
        // The quadratic B-spline's three weights are written as one parabola in the neighbour's side.
        let [level, slope, bend] = [0.75 - t * t, t / 2.0, 1.5 * t * t - 0.625];
        dispatch!(Level::new(), simd => {
            let mut sums = [f32x8::splat(simd, 0.0); 4];
            for lanes in &self.0 {
                let mut facing = f32x8::splat(simd, -CREASE_COSINE);
                let mut near = f32x8::splat(simd, 1.0);
                for axis in [0, 1, 2] {
                    let side = f32x8::load_array_ref(simd, &lanes.sides[axis]);
                    near *= side.mul_add(bend[axis], slope[axis]).mul_add(side, level[axis]);
                    facing = f32x8::load_array_ref(simd, &lanes.normals[axis]).mul_add(normal[axis], facing);
                }
                let weight = facing.max(0.0) * facing * near;
                for (sum, channel) in sums.iter_mut().zip(&lanes.weighted_irradiance) {
                    *sum = weight.mul_add(f32x8::load_array_ref(simd, channel), *sum);
                }
            }
            Vec4::new(sums[0].reduce_sum(), sums[1].reduce_sum(), sums[2].reduce_sum(), sums[3].reduce_sum())
        })
    }
}
