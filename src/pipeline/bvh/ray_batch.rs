//! Casting any number of rays. They go eight at a time wherever that is quicker than one by one.

use super::{
    Hit, RayCaster,
    ray_packet::{HitQuery, RayPacket},
    simd_vector::{LANES, SimdVec3},
};
use crate::scene::{PolygonIx, Ray};
use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

/// A ray that can hit only strictly between two distances.
#[derive(Clone, Copy, Debug)]
pub struct RaySegment {
    pub ray: Ray,
    pub t_min: f64,
    pub t_max: f64,
}

impl RayCaster {
    /// The first hit along a segment.
    #[inline]
    pub fn intersect_segment(&self, RaySegment { ray, t_min, t_max }: &RaySegment) -> Option<Hit> {
        self.intersect(ray, *t_min..*t_max, |_| {})
    }

    /// The hit of each segment, in the same order.
    pub fn intersect_segments(&self, segments: &[RaySegment], query: HitQuery) -> Vec<Option<Hit>> {
        let mut found = Vec::with_capacity(segments.len());
        dispatch!(self.level, simd => for chunk in segments.chunks(LANES) {
            let packet = pack_segments(simd, chunk);
            let hits = if self.is_coherent(&packet, &chunk[0].ray) {
                self.intersect_packet(&packet, query)
            } else if let Some(all) = &self.hierarchy.large_primitives.whole_scene {
                self.intersect_list(all, &packet).1
            } else {
                found.extend(chunk.iter().map(|segment| self.intersect_segment(segment)));
                continue;
            };
            let distances = *hits.distance;
            let polygons = *hits.polygon;
            let hit = |lane: usize| Hit { distance: distances[lane], polygon: PolygonIx(polygons[lane] as u32) };
            found.extend((0..chunk.len()).map(|lane| (hits.lanes >> lane & 1 == 1).then_some(hit(lane))));
        });
        found
    }

    /// Whether all the rays start near a reference ray, and go in about its direction.
    #[inline(always)]
    fn is_coherent<S: Simd>(&self, packet: &RayPacket<S>, reference: &Ray) -> bool {
        let simd = packet.t_min.simd;
        let apart =
            (packet.origin - SimdVec3::splat(simd, reference.origin.into())).scaled(self.hierarchy.inverse_radius);
        let along = packet.direction.dot(SimdVec3::splat(simd, reference.direction.into()));
        (along.simd_gt(0.9) & apart.dot(apart).simd_lt(0.01)).all_true()
    }
}

/// Packs up to eight segments into a packet. The idle lanes repeat the first.
#[inline(always)]
fn pack_segments<S: Simd>(simd: S, segments: &[RaySegment]) -> RayPacket<S> {
    let all: [&RaySegment; LANES] = std::array::from_fn(|lane| segments.get(lane).unwrap_or(&segments[0]));
    RayPacket {
        origin: SimdVec3 {
            x: gather_lanes(simd, all, |segment| segment.ray.origin.x),
            y: gather_lanes(simd, all, |segment| segment.ray.origin.y),
            z: gather_lanes(simd, all, |segment| segment.ray.origin.z),
        },
        direction: SimdVec3 {
            x: gather_lanes(simd, all, |segment| segment.ray.direction.x),
            y: gather_lanes(simd, all, |segment| segment.ray.direction.y),
            z: gather_lanes(simd, all, |segment| segment.ray.direction.z),
        },
        t_min: gather_lanes(simd, all, |segment| segment.t_min),
        t_max: gather_lanes(simd, all, |segment| segment.t_max),
        lanes: u8::MAX >> (LANES - segments.len()),
    }
}

#[inline(always)]
fn gather_lanes<S: Simd>(simd: S, segments: [&RaySegment; LANES], part: impl Fn(&RaySegment) -> f64) -> f64x8<S> {
    f64x8::from_fn(simd, |lane| part(segments[lane]))
}
