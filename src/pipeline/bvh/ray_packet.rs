//! Eight rays through the hierarchy together. Each finds, to the last bit, what it would have found alone.

use super::{
    Hierarchy, RayCaster, Sphere, build, node,
    node::SlabTest,
    primitives::{BvhPrimitive, BvhPrimitives, PrimitiveShape},
    simd_vector,
    simd_vector::SimdVec3,
};
use crate::scene::geometry::Plane;
use fearless_simd::{f32x8, f64x8, mask32x8, mask64x8, prelude::*};

/// Eight rays, each of which looks strictly between two distances.
#[derive(Clone, Copy)]
pub struct RayPacket<S: Simd> {
    pub origin: SimdVec3<f64x8<S>>,
    pub direction: SimdVec3<f64x8<S>>,
    pub t_min: f64x8<S>,
    pub t_max: f64x8<S>,
    /// A bit for each lane that holds a ray.
    pub lanes: u8,
}

/// What the rays of a packet meet.
#[derive(Clone, Copy)]
pub struct PacketHits<S: Simd> {
    pub distance: f64x8<S>,
    /// Each polygon's index, which a float holds exactly.
    pub polygon: f64x8<S>,
    /// A bit for each ray that meets anything.
    pub lanes: u8,
}

/// Which surface a ray is to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HitQuery {
    Nearest,
    Any,
}

/// Where some pieces that are to be tried come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PrimitiveSource {
    /// A list that every packet tries, in the order of its polygons. Neighbouring packets mostly fare alike there, so it
    /// pays to leave a test early.
    List,
    Leaf,
}

impl<S: Simd> PacketHits<S> {
    #[inline(always)]
    fn hit_lanes(&self) -> u8 {
        self.polygon.simd_ge(0.0).to_bitmask() as u8
    }
}

impl RayCaster {
    #[inline(always)]
    pub fn intersect_packet<S: Simd>(&self, packet: &RayPacket<S>, wanted: HitQuery) -> PacketHits<S> {
        let Hierarchy { large_primitives, .. } = &*self.hierarchy;
        let (rays, mut hits) = self.intersect_list(&large_primitives.list, packet);
        if let Some(crowd) = &large_primitives.sphere_around_rest {
            let lanes = rays.lanes & crowd.intersected_lanes(&rays, hits.distance);
            let lanes = if wanted == HitQuery::Any { lanes & !hits.lanes } else { lanes };
            if lanes != 0 {
                hits = self.hierarchy.intersect_packet(&RayPacket { lanes, ..rays }, wanted, hits);
            }
        }
        hits
    }

    /// A packet as seen from the scene's centre, and its nearest hits in a list.
    #[inline(always)]
    pub(super) fn intersect_list<S: Simd>(
        &self,
        list: &[BvhPrimitive],
        packet: &RayPacket<S>,
    ) -> (RayPacket<S>, PacketHits<S>) {
        let (simd, Hierarchy { center, primitives, .. }) = (packet.t_min.simd, &*self.hierarchy);
        let rays = RayPacket { origin: packet.origin - SimdVec3::splat(simd, (*center).into()), ..*packet };
        let mut hits = PacketHits { distance: rays.t_max, polygon: f64x8::splat(simd, -1.0), lanes: 0 };
        primitives.update_nearest_hits(list, PrimitiveSource::List, &rays, rays.lanes, &mut hits);
        (rays, PacketHits { lanes: hits.hit_lanes(), ..hits })
    }
}

impl Hierarchy {
    /// Improves on some `hits`.
    #[inline(never)]
    fn intersect_packet<S: Simd>(
        &self,
        rays: &RayPacket<S>,
        wanted: HitQuery,
        mut hits: PacketHits<S>,
    ) -> PacketHits<S> {
        rays.t_min.simd.vectorize(
            #[inline(always)]
            || {
                self.traverse_packet(rays, wanted, &mut hits);
                PacketHits { lanes: hits.hit_lanes(), ..hits }
            },
        )
    }

    /// A node's boxes are first tested all at once against a beam round the rays. Few are left to test ray by ray.
    #[inline(always)]
    fn traverse_packet<S: Simd>(&self, rays: &RayPacket<S>, wanted: HitQuery, hits: &mut PacketHits<S>) {
        let simd = rays.t_min.simd;
        // An idle lane may hold anything, and an infinity there would seem to cross every box.
        let (mut searching, harmless) =
            (mask32x8::from_bitmask(simd, rays.lanes.into()), SimdVec3::splat(simd, [1.0; 3]));
        let origin = rays.origin.scaled(self.inverse_radius).narrow().select(searching, harmless);
        let direction = rays.direction.narrow().select(searching, harmless);
        let (slabs, beam) = (SlabTest::new(origin, direction), SlabTest::beam(origin, direction, searching));
        let octant = usize::from(direction.x.simd_lt(0.0).any_true())
            | usize::from(direction.y.simd_lt(0.0).any_true()) << 1
            | usize::from(direction.z.simd_lt(0.0).any_true()) << 2;

        // A lane that is idle, or has found what it wants, reaches no box.
        let nowhere = f32x8::splat(simd, -1.0);
        let mut reach = searching.select(self.padded_distances(hits.distance), nowhere);
        // The nodes above the one in hand, each with the ranks of the boxes that are still to be tested.
        let (mut above, mut depth, mut index) = ([[0_u32; 2]; build::MAX_DEPTH + 2], 0_usize, 0);
        let mut node = &self.nodes[0];
        let mut ranks = node.ranks(simd, octant, beam.intersect_children(simd, node, f32::MAX).1);
        loop {
            let Some(rank) = ranks.checked_ilog2() else {
                let Some(up) = depth.checked_sub(1) else { return };
                (depth, [index, ranks]) = (up, above[up]);
                node = &self.nodes[index as usize];
                continue;
            };
            ranks ^= 1 << rank;
            let slot = node.slot(octant, rank);
            let inside = slabs.intersect_child(node, slot, reach);
            if !inside.any_true() {
                continue;
            }
            if let Some(child) = node.children[slot].node() {
                above[depth] = [index, ranks];
                (depth, index, node) = (depth + usize::from(ranks != 0), child as u32, &self.nodes[child]);
                ranks = node.ranks(simd, octant, beam.intersect_children(simd, node, f32::MAX).1);
                continue;
            }
            let pieces = &self.primitives.list[node.children[slot].primitives()];
            self.primitives.update_nearest_hits(pieces, PrimitiveSource::Leaf, rays, inside.to_bitmask() as u8, hits);
            if wanted == HitQuery::Any {
                searching &= simd_vector::narrow(hits.polygon).simd_lt(0.0);
                if !searching.any_true() {
                    return;
                }
            }
            reach = searching.select(self.padded_distances(hits.distance), nowhere);
        }
    }

    /// [`node::reach`] for each lane, and finite.
    #[inline(always)]
    fn padded_distances<S: Simd>(&self, distance: f64x8<S>) -> f32x8<S> {
        (simd_vector::narrow(distance * self.inverse_radius) * (1.0 + node::PADDING)).min(f32::MAX)
    }
}

impl BvhPrimitives {
    /// Keeps in `hits` whichever of some pieces the `active` rays meet first.
    #[inline(always)]
    fn update_nearest_hits<S: Simd>(
        &self,
        pieces: &[BvhPrimitive],
        among: PrimitiveSource,
        rays: &RayPacket<S>,
        active: u8,
        hits: &mut PacketHits<S>,
    ) {
        let (simd, RayPacket { origin, direction, t_min, .. }) = (rays.t_min.simd, rays);
        let axes = [[&origin.x, &direction.x], [&origin.y, &direction.y], [&origin.z, &direction.z], [t_min; 2]];
        let never = f64x8::splat(simd, f64::INFINITY);
        let after = mask64x8::from_bitmask(simd, active.into()).select(*t_min, never);
        // The triangles of one polygon often follow each other, and share where the rays meet its plane.
        let (mut last, mut met, mut is_in_reach) = (None, [after; 3], true);
        for piece in pieces {
            if let PrimitiveShape::Triangle { plane, axes: own, .. }
            | PrimitiveShape::Outline { plane, axes: own, .. } = &piece.shape
            {
                if last.replace(piece.polygon) != Some(piece.polygon) {
                    met = intersect_plane(plane, rays, [axes[usize::from(own[0] & 3)], axes[usize::from(own[1] & 3)]]);
                    is_in_reach = among == PrimitiveSource::Leaf
                        || (met[0].simd_gt(after) & met[0].simd_lt(hits.distance)).any_true();
                }
                if !is_in_reach {
                    continue;
                }
            }
            let Some((distance, inside)) = self.intersect_packet(piece, among, rays, met) else { continue };
            // Written so that a piece waits as little as can be for the outcome of the one before.
            let distance = (inside & distance.simd_gt(after)).select(distance, never);
            let polygon = f64x8::splat(simd, f64::from(piece.polygon.0));
            let tied = match among {
                PrimitiveSource::List => hits.polygon,
                PrimitiveSource::Leaf => {
                    distance.simd_eq(hits.distance).select(polygon.min(hits.polygon), hits.polygon)
                }
            };
            hits.polygon = distance.simd_lt(hits.distance).select(polygon, tied);
            hits.distance = distance.min(hits.distance);
        }
    }

    /// [`Pieces::meet`] for each lane, given where the rays meet the plane of a flat piece.
    #[inline(always)]
    fn intersect_packet<S: Simd>(
        &self,
        piece: &BvhPrimitive,
        among: PrimitiveSource,
        rays: &RayPacket<S>,
        [distance, x, y]: [f64x8<S>; 3],
    ) -> Option<(f64x8<S>, mask64x8<S>)> {
        Some(match &piece.shape {
            PrimitiveShape::Triangle { weights: [first, second], most, .. } => {
                let (u, v) = (x * first.x + y * first.y + first.z, x * second.x + y * second.y + second.z);
                (distance, u.simd_ge(0.0) & v.simd_ge(0.0) & (u + v).simd_le(*most))
            }
            PrimitiveShape::Outline { corners, .. } => {
                let mut inside = mask64x8::splat(x.simd, false);
                for (a, b) in self.edges(corners) {
                    inside ^=
                        (y.simd_lt(a.y) ^ y.simd_lt(b.y)) & x.simd_lt((y - a.y) * ((b.x - a.x) / (b.y - a.y)) + a.x);
                }
                (distance, inside)
            }
            PrimitiveShape::Sphere(index) => {
                (self.spheres[*index].intersect_packet(among, rays)?, mask64x8::splat(x.simd, true))
            }
        })
    }
}

/// The distance to a plane, and there the coordinates along two axes, each given by the rays' origin and direction.
#[inline(always)]
fn intersect_plane<S: Simd>(plane: &Plane, rays: &RayPacket<S>, [across, up]: [[&f64x8<S>; 2]; 2]) -> [f64x8<S>; 3] {
    let simd = rays.t_min.simd;
    let normal = SimdVec3::splat(simd, plane.normal.into());
    let distance = (f64x8::splat(simd, plane.offset) - normal.dot(rays.origin)) / normal.dot(rays.direction);
    [distance, *across[0] + *across[1] * distance, *up[0] + *up[1] * distance]
}

impl Sphere {
    #[inline(always)]
    fn intersect_packet<S: Simd>(&self, among: PrimitiveSource, rays: &RayPacket<S>) -> Option<f64x8<S>> {
        let simd = rays.t_min.simd;
        let (origin, direction) = (rays.origin - SimdVec3::splat(simd, self.offset.into()), rays.direction);
        let (origin, direction, per_square) = if self.radius.is_some() {
            (origin, direction, f64x8::splat(simd, 1.0))
        } else {
            let direction = direction.transformed_by(&self.object_from_world);
            (origin.transformed_by(&self.object_from_world), direction, direction.dot(direction).recip())
        };
        let (middle, radius) = (-origin.dot(direction) * per_square, self.radius.unwrap_or(1.0));
        let closest = origin + direction.scaled(middle);
        let room = f64x8::splat(simd, radius * radius) - closest.dot(closest);
        if among == PrimitiveSource::List && !room.simd_ge(0.0).any_true() {
            return None;
        }
        let half_chord = (room * per_square).sqrt();
        Some((middle - half_chord).simd_gt(rays.t_min).select(middle - half_chord, middle + half_chord))
    }

    /// [`Sphere::normal`] for each lane.
    #[inline(always)]
    pub fn normals<S: Simd>(&self, points: SimdVec3<f64x8<S>>) -> SimdVec3<f64x8<S>> {
        let arm = points - SimdVec3::splat(points.x.simd, self.center.into());
        match self.radius {
            Some(radius) => arm.scaled(radius.recip()),
            None => arm
                .transformed_by(&self.object_from_world)
                .transformed_by(&self.object_from_world.transpose())
                .normalize(),
        }
    }
}
