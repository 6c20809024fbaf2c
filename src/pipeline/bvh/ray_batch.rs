//! Any number of rays, eight at a time wherever that is quicker than one by one.

use super::{
    Hit, RayCaster,
    ray_packet::{HitQuery, RayPacket},
    simd_vector::{LANES, SimdVec3},
};
use crate::scene::{PolygonIx, Ray};
use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

/// A ray that looks strictly between two distances.
#[derive(Clone, Copy, Debug)]
pub struct RaySegment {
    pub ray: Ray,
    pub t_min: f64,
    pub t_max: f64,
}

impl RayCaster {
    /// The first surface along a segment.
    #[inline]
    pub fn intersect_segment(&self, RaySegment { ray, t_min, t_max }: &RaySegment) -> Option<Hit> {
        self.intersect(ray, *t_min..*t_max, |_| {})
    }

    /// What each segment meets, in their order.
    pub fn intersect_segments(&self, segments: &[RaySegment], wanted: HitQuery) -> Vec<Option<Hit>> {
        let mut found = Vec::with_capacity(segments.len());
        dispatch!(self.level, simd => for some in segments.chunks(LANES) {
            let packet = pack_segments(simd, some);
            let hits = if self.is_coherent(&packet, &some[0].ray) {
                self.intersect_packet(&packet, wanted)
            } else if let Some(all) = &self.hierarchy.large_primitives.whole_scene {
                self.intersect_list(all, &packet).1
            } else {
                found.extend(some.iter().map(|segment| self.intersect_segment(segment)));
                continue;
            };
            let (distances, polygons) = (*hits.distance, *hits.polygon);
            let hit = |lane: usize| Hit { distance: distances[lane], polygon: PolygonIx(polygons[lane] as u32) };
            found.extend((0..some.len()).map(|lane| (hits.lanes >> lane & 1 == 1).then_some(hit(lane))));
        });
        found
    }

    /// Whether all the rays start near one, and go about its way.
    #[inline(always)]
    fn is_coherent<S: Simd>(&self, packet: &RayPacket<S>, one: &Ray) -> bool {
        let simd = packet.t_min.simd;
        let apart = (packet.origin - SimdVec3::splat(simd, one.origin.into())).scaled(self.hierarchy.inverse_radius);
        let along = packet.direction.dot(SimdVec3::splat(simd, one.direction.into()));
        (along.simd_gt(0.9) & apart.dot(apart).simd_lt(0.01)).all_true()
    }
}

/// Up to eight segments. Idle lanes repeat the first.
#[inline(always)]
fn pack_segments<S: Simd>(simd: S, segments: &[RaySegment]) -> RayPacket<S> {
    let all: [&RaySegment; LANES] = std::array::from_fn(|lane| segments.get(lane).unwrap_or(&segments[0]));
    RayPacket {
        origin: SimdVec3 {
            x: gather_lanes(simd, all, |it| it.ray.origin.x),
            y: gather_lanes(simd, all, |it| it.ray.origin.y),
            z: gather_lanes(simd, all, |it| it.ray.origin.z),
        },
        direction: SimdVec3 {
            x: gather_lanes(simd, all, |it| it.ray.direction.x),
            y: gather_lanes(simd, all, |it| it.ray.direction.y),
            z: gather_lanes(simd, all, |it| it.ray.direction.z),
        },
        t_min: gather_lanes(simd, all, |it| it.t_min),
        t_max: gather_lanes(simd, all, |it| it.t_max),
        lanes: u8::MAX >> (LANES - segments.len()),
    }
}

#[inline(always)]
fn gather_lanes<S: Simd>(simd: S, segments: [&RaySegment; LANES], part: impl Fn(&RaySegment) -> f64) -> f64x8<S> {
    f64x8::from_fn(simd, |lane| part(segments[lane]))
}
