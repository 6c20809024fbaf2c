//! Any number of rays, eight at a time wherever that is quicker than one by one.

use super::{
    Caster, Hit,
    lanes::{LANES, Triple},
    packet::{Packet, Wanted},
};
use crate::scene::{PolygonIx, Ray};
use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

/// A ray that looks strictly between two distances.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub ray: Ray,
    pub after: f64,
    pub before: f64,
}

impl Caster {
    /// The first surface along a segment.
    #[inline]
    pub fn first(&self, Segment { ray, after, before }: &Segment) -> Option<Hit> {
        self.search(ray, *after..*before, |_| {})
    }

    /// What each segment meets, in their order.
    pub fn search_all(&self, segments: &[Segment], wanted: Wanted) -> Vec<Option<Hit>> {
        let mut found = Vec::with_capacity(segments.len());
        dispatch!(self.level, simd => for some in segments.chunks(LANES) {
            let packet = packed(simd, some);
            let hits = if self.is_tight(&packet, &some[0].ray) {
                self.cast(&packet, wanted)
            } else if let Some(all) = &self.hierarchy.outskirts.all {
                self.try_list(all, &packet).1
            } else {
                found.extend(some.iter().map(|segment| self.first(segment)));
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
    fn is_tight<S: Simd>(&self, packet: &Packet<S>, one: &Ray) -> bool {
        let simd = packet.after.simd;
        let apart = (packet.origin - Triple::splat(simd, one.origin.into())).times(self.hierarchy.per_radius);
        let along = packet.direction.dot(Triple::splat(simd, one.direction.into()));
        (along.simd_gt(0.9) & apart.dot(apart).simd_lt(0.01)).all_true()
    }
}

/// Up to eight segments. Idle lanes repeat the first.
#[inline(always)]
fn packed<S: Simd>(simd: S, segments: &[Segment]) -> Packet<S> {
    let all: [&Segment; LANES] = std::array::from_fn(|lane| segments.get(lane).unwrap_or(&segments[0]));
    Packet {
        origin: Triple {
            x: column(simd, all, |it| it.ray.origin.x),
            y: column(simd, all, |it| it.ray.origin.y),
            z: column(simd, all, |it| it.ray.origin.z),
        },
        direction: Triple {
            x: column(simd, all, |it| it.ray.direction.x),
            y: column(simd, all, |it| it.ray.direction.y),
            z: column(simd, all, |it| it.ray.direction.z),
        },
        after: column(simd, all, |it| it.after),
        before: column(simd, all, |it| it.before),
        lanes: u8::MAX >> (LANES - segments.len()),
    }
}

#[inline(always)]
fn column<S: Simd>(simd: S, segments: [&Segment; LANES], part: impl Fn(&Segment) -> f64) -> f64x8<S> {
    f64x8::from_fn(simd, |lane| part(segments[lane]))
}
