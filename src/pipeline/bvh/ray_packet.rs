//! Casting a packet of eight rays through the hierarchy together. Each finds exactly the hit that it would find alone.

use super::{
    Hierarchy, RayCaster, Sphere, build,
    node::{self, SlabTest},
    primitives::{BvhPrimitive, BvhPrimitives, PrimitiveShape},
    simd_vector::{self, SimdVec3},
};
use crate::scene::geometry::Plane;
use fearless_simd::{f32x8, f64x8, mask32x8, mask64x8, prelude::*};

/// Eight rays, each of which can hit only strictly between two distances.
#[derive(Clone, Copy)]
pub struct RayPacket<S: Simd> {
    pub origin: SimdVec3<f64x8<S>>,
    pub direction: SimdVec3<f64x8<S>>,
    pub t_min: f64x8<S>,
    pub t_max: f64x8<S>,
    /// A bit for each lane that holds a ray.
    pub lanes: u8,
}

/// What the rays of a packet hit.
#[derive(Clone, Copy)]
pub struct PacketHits<S: Simd> {
    pub distance: f64x8<S>,
    /// The index of each polygon, which a float holds exactly. A miss has −1.
    pub polygon: f64x8<S>,
    /// A bit for each ray that hits anything.
    pub lanes: u8,
}

/// Whether a ray needs its nearest hit, or only to know that it has one, as a shadow ray does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HitQuery {
    Nearest,
    Any,
}

/// Where the primitives that are being tested come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PrimitiveSource {
    /// A list that every packet tests, in the order of its polygons. Neighbouring packets mostly have the same outcome
    /// there, so it pays to leave a test early.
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
    /// Casts a packet. It tests the large primitives first, and traverses the hierarchy only with the rays that may hit
    /// the rest.
    #[inline(always)]
    pub fn intersect_packet<S: Simd>(&self, packet: &RayPacket<S>, query: HitQuery) -> PacketHits<S> {
        let Hierarchy { large_primitives, .. } = &*self.hierarchy;
        let (rays, mut hits) = self.intersect_list(&large_primitives.list, packet);
        if let Some(rest) = &large_primitives.sphere_around_rest {
            let lanes = rays.lanes & rest.intersected_lanes(&rays, hits.distance);
            let lanes = if query == HitQuery::Any { lanes & !hits.lanes } else { lanes };
            if lanes != 0 {
                hits = self.hierarchy.intersect_packet(&RayPacket { lanes, ..rays }, query, hits);
            }
        }
        hits
    }

    /// Tests a packet against a list. Returns the packet relative to the scene's centre, and its nearest hits.
    #[inline(always)]
    pub(super) fn intersect_list<S: Simd>(
        &self,
        list: &[BvhPrimitive],
        packet: &RayPacket<S>,
    ) -> (RayPacket<S>, PacketHits<S>) {
        let simd = packet.t_min.simd;
        let Hierarchy { center, primitives, .. } = &*self.hierarchy;
        let rays = RayPacket { origin: packet.origin - SimdVec3::splat(simd, (*center).into()), ..*packet };
        let mut hits = PacketHits { distance: rays.t_max, polygon: f64x8::splat(simd, -1.0), lanes: 0 };
        primitives.update_nearest_hits(list, PrimitiveSource::List, &rays, rays.lanes, &mut hits);
        (rays, PacketHits { lanes: hits.hit_lanes(), ..hits })
    }
}

impl Hierarchy {
    /// Traverses the hierarchy, and replaces any of `hits` by a nearer one.
    #[inline(never)]
    fn intersect_packet<S: Simd>(
        &self,
        rays: &RayPacket<S>,
        query: HitQuery,
        mut hits: PacketHits<S>,
    ) -> PacketHits<S> {
        rays.t_min.simd.vectorize(
            #[inline(always)]
            || {
                self.traverse_packet(rays, query, &mut hits);
                PacketHits { lanes: hits.hit_lanes(), ..hits }
            },
        )
    }

    /// A node's boxes are first tested all at once against a beam round the rays, which leaves few to be tested ray by
    /// ray.
    #[inline(always)]
    fn traverse_packet<S: Simd>(&self, rays: &RayPacket<S>, query: HitQuery, hits: &mut PacketHits<S>) {
        let simd = rays.t_min.simd;
        // An idle lane may hold anything, and an infinity there would seem to cross every box.
        let mut searching = mask32x8::from_bitmask(simd, rays.lanes.into());
        let harmless = SimdVec3::splat(simd, [1.0; 3]);
        let origin = rays.origin.scaled(self.inverse_radius).narrow().select(searching, harmless);
        let direction = rays.direction.narrow().select(searching, harmless);
        let slabs = SlabTest::new(origin, direction);
        let beam = SlabTest::beam(origin, direction, searching);
        let octant = usize::from(direction.x.simd_lt(0.0).any_true())
            | usize::from(direction.y.simd_lt(0.0).any_true()) << 1
            | usize::from(direction.z.simd_lt(0.0).any_true()) << 2;

        // A lane that is idle, or whose query is answered, reaches no box.
        let nowhere = f32x8::splat(simd, -1.0);
        let mut reach = searching.select(self.padded_distances(hits.distance), nowhere);
        // The stack holds the nodes above the current one, each with the ranks of its boxes that are still to be
        // tested.
        let mut stack = [[0_u32; 2]; build::MAX_DEPTH + 2];
        let mut depth = 0_usize;
        let mut index = 0;
        let mut node = &self.nodes[0];
        let mut ranks = node.ranks(simd, octant, beam.intersect_children(simd, node, f32::MAX).1);
        loop {
            let Some(rank) = ranks.checked_ilog2() else {
                let Some(up) = depth.checked_sub(1) else { return };
                depth = up;
                [index, ranks] = stack[up];
                node = &self.nodes[index as usize];
                continue;
            };
            ranks &= !(1 << rank);
            let slot = node.slot(octant, rank);
            let inside = slabs.intersect_child(node, slot, reach);
            if !inside.any_true() {
                continue;
            }
            if let Some(child) = node.children[slot].node() {
                stack[depth] = [index, ranks];
                depth += usize::from(ranks != 0);
                index = child as u32;
                node = &self.nodes[child];
                ranks = node.ranks(simd, octant, beam.intersect_children(simd, node, f32::MAX).1);
                continue;
            }
            let primitive_list = &self.primitives.list[node.children[slot].primitives()];
            self.primitives.update_nearest_hits(
                primitive_list,
                PrimitiveSource::Leaf,
                rays,
                inside.to_bitmask() as u8,
                hits,
            );
            if query == HitQuery::Any {
                searching &= simd_vector::narrow(hits.polygon).simd_lt(0.0);
                if !searching.any_true() {
                    return;
                }
            }
            reach = searching.select(self.padded_distances(hits.distance), nowhere);
        }
    }

    /// [`node::padded_distance`] for each lane, kept finite.
    #[inline(always)]
    fn padded_distances<S: Simd>(&self, distance: f64x8<S>) -> f32x8<S> {
        (simd_vector::narrow(distance * self.inverse_radius) * (1.0 + node::PADDING)).min(f32::MAX)
    }
}

impl BvhPrimitives {
    /// Tests the `active` rays against some primitives, and keeps the nearest hit of each ray in `hits`.
    #[inline(always)]
    fn update_nearest_hits<S: Simd>(
        &self,
        primitive_list: &[BvhPrimitive],
        source: PrimitiveSource,
        rays: &RayPacket<S>,
        active: u8,
        hits: &mut PacketHits<S>,
    ) {
        let simd = rays.t_min.simd;
        let RayPacket { origin, direction, t_min, .. } = rays;
        let axes = [[&origin.x, &direction.x], [&origin.y, &direction.y], [&origin.z, &direction.z], [t_min; 2]];
        let never = f64x8::splat(simd, f64::INFINITY);
        let t_min = mask64x8::from_bitmask(simd, active.into()).select(*t_min, never);
        // The triangles of one polygon often follow each other, and share the intersection with its plane.
        let mut last = None;
        let mut plane_hit = [t_min; 3];
        let mut is_in_reach = true;
        for primitive in primitive_list {
            if let PrimitiveShape::Triangle { plane, axes: plane_axes, .. }
            | PrimitiveShape::Outline { plane, axes: plane_axes, .. } = &primitive.shape
            {
                if last.replace(primitive.polygon) != Some(primitive.polygon) {
                    plane_hit = intersect_plane(
                        plane,
                        rays,
                        [axes[usize::from(plane_axes[0] & 3)], axes[usize::from(plane_axes[1] & 3)]],
                    );
                    is_in_reach = source == PrimitiveSource::Leaf
                        || (plane_hit[0].simd_gt(t_min) & plane_hit[0].simd_lt(hits.distance)).any_true();
                }
                if !is_in_reach {
                    continue;
                }
            }
            let Some((distance, inside)) = self.intersect_packet(primitive, source, rays, plane_hit) else { continue };
            // This is arranged so that a primitive's test depends as little as possible on the result of the one
            // before.
            let distance = (inside & distance.simd_gt(t_min)).select(distance, never);
            let polygon = f64x8::splat(simd, f64::from(primitive.polygon.0));
            let tied = match source {
                PrimitiveSource::List => hits.polygon,
                PrimitiveSource::Leaf => {
                    distance.simd_eq(hits.distance).select(polygon.min(hits.polygon), hits.polygon)
                }
            };
            hits.polygon = distance.simd_lt(hits.distance).select(polygon, tied);
            hits.distance = distance.min(hits.distance);
        }
    }

    /// [`BvhPrimitives::intersect`] for each lane. For a flat primitive, the intersection with its plane is given.
    #[inline(always)]
    fn intersect_packet<S: Simd>(
        &self,
        primitive: &BvhPrimitive,
        source: PrimitiveSource,
        rays: &RayPacket<S>,
        [distance, x, y]: [f64x8<S>; 3],
    ) -> Option<(f64x8<S>, mask64x8<S>)> {
        Some(match &primitive.shape {
            PrimitiveShape::Triangle { weights: [first, second], max_sum, .. } => {
                let u = x * first.x + y * first.y + first.z;
                let v = x * second.x + y * second.y + second.z;
                (distance, u.simd_ge(0.0) & v.simd_ge(0.0) & (u + v).simd_le(*max_sum))
            }
            PrimitiveShape::Outline { vertices, .. } => {
                let mut inside = mask64x8::splat(x.simd, false);
                for (a, b) in self.edges(vertices) {
                    let spans_row = y.simd_lt(a.y) ^ y.simd_lt(b.y);
                    let is_to_the_right = x.simd_lt((y - a.y) * ((b.x - a.x) / (b.y - a.y)) + a.x);
                    // By the even-odd rule, each edge that is crossed swaps inside and outside.
                    inside ^= spans_row & is_to_the_right;
                }
                (distance, inside)
            }
            PrimitiveShape::Sphere(index) => {
                (self.spheres[*index].intersect_packet(source, rays)?, mask64x8::splat(x.simd, true))
            }
        })
    }
}

/// The distance at which each ray hits a plane, and two coordinates of that point. Each of the two axes is given by the
/// components of the rays' origin and direction along it.
#[inline(always)]
fn intersect_plane<S: Simd>(plane: &Plane, rays: &RayPacket<S>, [across, up]: [[&f64x8<S>; 2]; 2]) -> [f64x8<S>; 3] {
    let simd = rays.t_min.simd;
    let normal = SimdVec3::splat(simd, plane.normal.into());
    let distance = (f64x8::splat(simd, plane.offset) - normal.dot(rays.origin)) / normal.dot(rays.direction);
    [distance, *across[0] + *across[1] * distance, *up[0] + *up[1] * distance]
}

impl Sphere {
    #[inline(always)]
    fn intersect_packet<S: Simd>(&self, source: PrimitiveSource, rays: &RayPacket<S>) -> Option<f64x8<S>> {
        let simd = rays.t_min.simd;
        let origin = rays.origin - SimdVec3::splat(simd, self.offset.into());
        let direction = rays.direction;
        let (origin, direction, inverse_length_squared) = if self.radius.is_some() {
            (origin, direction, f64x8::splat(simd, 1.0))
        } else {
            let direction = direction.transformed_by(&self.object_from_world);
            (origin.transformed_by(&self.object_from_world), direction, direction.dot(direction).recip())
        };
        let middle = -origin.dot(direction) * inverse_length_squared;
        let radius = self.radius.unwrap_or(1.0);
        let closest = origin + direction.scaled(middle);
        let room = f64x8::splat(simd, radius * radius) - closest.dot(closest);
        if source == PrimitiveSource::List && !room.simd_ge(0.0).any_true() {
            return None;
        }
        let half_chord = (room * inverse_length_squared).sqrt();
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
