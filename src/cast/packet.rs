//! Eight rays through the hierarchy together. Each finds, to the last bit, what it would have found alone.

use super::{
    Caster, Hierarchy, Sphere, build,
    lanes::{self, Triple},
    node::{self, Slabs},
    pieces::{Form, Piece, Pieces},
};
use crate::scene::geometry::Plane;
use fearless_simd::{f32x8, f64x8, mask32x8, mask64x8, prelude::*};

/// Eight rays, each of which looks strictly between two distances.
#[derive(Clone, Copy)]
pub struct Packet<S: Simd> {
    pub origin: Triple<f64x8<S>>,
    pub direction: Triple<f64x8<S>>,
    pub after: f64x8<S>,
    pub before: f64x8<S>,
    /// A bit for each lane that holds a ray.
    pub lanes: u8,
}

/// What the rays of a packet meet.
#[derive(Clone, Copy)]
pub struct Hits<S: Simd> {
    pub distance: f64x8<S>,
    /// Each polygon's index, which a float holds exactly.
    pub polygon: f64x8<S>,
    /// A bit for each ray that meets anything.
    pub lanes: u8,
}

/// Which surface a ray is to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Nearest,
    Any,
}

/// Where some pieces that are to be tried come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Among {
    /// A list that every packet tries, in the order of its polygons. Neighbouring packets mostly fare alike there, so it
    /// pays to leave a test early.
    List,
    Leaf,
}

impl<S: Simd> Hits<S> {
    #[inline(always)]
    fn met(&self) -> u8 {
        self.polygon.simd_ge(0.0).to_bitmask() as u8
    }
}

impl Caster {
    #[inline(always)]
    pub fn cast<S: Simd>(&self, packet: &Packet<S>, wanted: Wanted) -> Hits<S> {
        let Hierarchy { outskirts, .. } = &*self.hierarchy;
        let (rays, mut hits) = self.try_list(&outskirts.loose, packet);
        if let Some(crowd) = &outskirts.crowd {
            let lanes = rays.lanes & crowd.crossed(&rays, hits.distance);
            let lanes = if wanted == Wanted::Any { lanes & !hits.lanes } else { lanes };
            if lanes != 0 {
                hits = self.hierarchy.search_boxes(&Packet { lanes, ..rays }, wanted, hits);
            }
        }
        hits
    }

    /// A packet as seen from the scene's centre, and its nearest hits in a list.
    #[inline(always)]
    pub(super) fn try_list<S: Simd>(&self, list: &[Piece], packet: &Packet<S>) -> (Packet<S>, Hits<S>) {
        let (simd, Hierarchy { center, pieces, .. }) = (packet.after.simd, &*self.hierarchy);
        let rays = Packet { origin: packet.origin - Triple::splat(simd, (*center).into()), ..*packet };
        let mut hits = Hits { distance: rays.before, polygon: f64x8::splat(simd, -1.0), lanes: 0 };
        pieces.try_all(list, Among::List, &rays, rays.lanes, &mut hits);
        (rays, Hits { lanes: hits.met(), ..hits })
    }
}

impl Hierarchy {
    /// Improves on some `hits`.
    #[inline(never)]
    fn search_boxes<S: Simd>(&self, rays: &Packet<S>, wanted: Wanted, mut hits: Hits<S>) -> Hits<S> {
        rays.after.simd.vectorize(
            #[inline(always)]
            || {
                self.descend(rays, wanted, &mut hits);
                Hits { lanes: hits.met(), ..hits }
            },
        )
    }

    /// A node's boxes are first tested all at once against a beam round the rays. Few are left to test ray by ray.
    #[inline(always)]
    fn descend<S: Simd>(&self, rays: &Packet<S>, wanted: Wanted, hits: &mut Hits<S>) {
        let simd = rays.after.simd;
        // An idle lane may hold anything, and an infinity there would seem to cross every box.
        let (mut searching, harmless) =
            (mask32x8::from_bitmask(simd, rays.lanes.into()), Triple::splat(simd, [1.0; 3]));
        let origin = rays.origin.times(self.per_radius).narrow().or(searching, harmless);
        let direction = rays.direction.narrow().or(searching, harmless);
        let (slabs, beam) = (Slabs::new(origin, direction), Slabs::beam(origin, direction, searching));
        let octant = usize::from(direction.x.simd_lt(0.0).any_true())
            | usize::from(direction.y.simd_lt(0.0).any_true()) << 1
            | usize::from(direction.z.simd_lt(0.0).any_true()) << 2;

        // A lane that is idle, or has found what it wants, reaches no box.
        let nowhere = f32x8::splat(simd, -1.0);
        let mut reach = searching.select(self.reach(hits.distance), nowhere);
        // The nodes above the one in hand, each with the ranks of the boxes that are still to be tested.
        let (mut above, mut depth, mut index) = ([[0_u32; 2]; build::DEPTH + 2], 0_usize, 0);
        let mut node = &self.nodes[0];
        let mut ranks = node.ranks(simd, octant, beam.cross_all(simd, node, f32::MAX).1);
        loop {
            let Some(rank) = ranks.checked_ilog2() else {
                let Some(up) = depth.checked_sub(1) else { return };
                (depth, [index, ranks]) = (up, above[up]);
                node = &self.nodes[index as usize];
                continue;
            };
            ranks ^= 1 << rank;
            let slot = node.slot(octant, rank);
            let inside = slabs.cross_one(node, slot, reach);
            if !inside.any_true() {
                continue;
            }
            if let Some(child) = node.children[slot].node() {
                above[depth] = [index, ranks];
                (depth, index, node) = (depth + usize::from(ranks != 0), child as u32, &self.nodes[child]);
                ranks = node.ranks(simd, octant, beam.cross_all(simd, node, f32::MAX).1);
                continue;
            }
            let pieces = &self.pieces.list[node.children[slot].pieces()];
            self.pieces.try_all(pieces, Among::Leaf, rays, inside.to_bitmask() as u8, hits);
            if wanted == Wanted::Any {
                searching &= lanes::narrow(hits.polygon).simd_lt(0.0);
                if !searching.any_true() {
                    return;
                }
            }
            reach = searching.select(self.reach(hits.distance), nowhere);
        }
    }

    /// [`node::reach`] for each lane, and finite.
    #[inline(always)]
    fn reach<S: Simd>(&self, distance: f64x8<S>) -> f32x8<S> {
        (lanes::narrow(distance * self.per_radius) * (1.0 + node::PADDING)).min(f32::MAX)
    }
}

impl Pieces {
    /// Keeps in `hits` whichever of some pieces the `active` rays meet first.
    #[inline(always)]
    fn try_all<S: Simd>(&self, pieces: &[Piece], among: Among, rays: &Packet<S>, active: u8, hits: &mut Hits<S>) {
        let (simd, Packet { origin, direction, after, .. }) = (rays.after.simd, rays);
        let axes = [[&origin.x, &direction.x], [&origin.y, &direction.y], [&origin.z, &direction.z], [after; 2]];
        let never = f64x8::splat(simd, f64::INFINITY);
        let after = mask64x8::from_bitmask(simd, active.into()).select(*after, never);
        // The triangles of one polygon often follow each other, and share where the rays meet its plane.
        let (mut last, mut met, mut is_in_reach) = (None, [after; 3], true);
        for piece in pieces {
            if let Form::Triangle { plane, axes: own, .. } | Form::Outline { plane, axes: own, .. } = &piece.form {
                if last.replace(piece.polygon) != Some(piece.polygon) {
                    met = onto(plane, rays, [axes[usize::from(own[0] & 3)], axes[usize::from(own[1] & 3)]]);
                    is_in_reach =
                        among == Among::Leaf || (met[0].simd_gt(after) & met[0].simd_lt(hits.distance)).any_true();
                }
                if !is_in_reach {
                    continue;
                }
            }
            let Some((distance, inside)) = self.meet_all(piece, among, rays, met) else { continue };
            // Written so that a piece waits as little as can be for the outcome of the one before.
            let distance = (inside & distance.simd_gt(after)).select(distance, never);
            let polygon = f64x8::splat(simd, f64::from(piece.polygon.0));
            let tied = match among {
                Among::List => hits.polygon,
                Among::Leaf => distance.simd_eq(hits.distance).select(polygon.min(hits.polygon), hits.polygon),
            };
            hits.polygon = distance.simd_lt(hits.distance).select(polygon, tied);
            hits.distance = distance.min(hits.distance);
        }
    }

    /// [`Pieces::meet`] for each lane, given where the rays meet the plane of a flat piece.
    #[inline(always)]
    fn meet_all<S: Simd>(
        &self,
        piece: &Piece,
        among: Among,
        rays: &Packet<S>,
        [distance, x, y]: [f64x8<S>; 3],
    ) -> Option<(f64x8<S>, mask64x8<S>)> {
        Some(match &piece.form {
            Form::Triangle { weights: [first, second], most, .. } => {
                let (u, v) = (x * first.x + y * first.y + first.z, x * second.x + y * second.y + second.z);
                (distance, u.simd_ge(0.0) & v.simd_ge(0.0) & (u + v).simd_le(*most))
            }
            Form::Outline { corners, .. } => {
                let mut inside = mask64x8::splat(x.simd, false);
                for (a, b) in self.edges(corners) {
                    inside ^=
                        (y.simd_lt(a.y) ^ y.simd_lt(b.y)) & x.simd_lt((y - a.y) * ((b.x - a.x) / (b.y - a.y)) + a.x);
                }
                (distance, inside)
            }
            Form::Sphere(index) => (self.spheres[*index].meet_all(among, rays)?, mask64x8::splat(x.simd, true)),
        })
    }
}

/// The distance to a plane, and there the coordinates along two axes, each given by the rays' origin and direction.
#[inline(always)]
fn onto<S: Simd>(plane: &Plane, rays: &Packet<S>, [across, up]: [[&f64x8<S>; 2]; 2]) -> [f64x8<S>; 3] {
    let simd = rays.after.simd;
    let normal = Triple::splat(simd, plane.normal.into());
    let distance = (f64x8::splat(simd, plane.offset) - normal.dot(rays.origin)) / normal.dot(rays.direction);
    [distance, *across[0] + *across[1] * distance, *up[0] + *up[1] * distance]
}

impl Sphere {
    #[inline(always)]
    fn meet_all<S: Simd>(&self, among: Among, rays: &Packet<S>) -> Option<f64x8<S>> {
        let simd = rays.after.simd;
        let (origin, direction) = (rays.origin - Triple::splat(simd, self.offset.into()), rays.direction);
        let (origin, direction, per_square) = if self.radius.is_some() {
            (origin, direction, f64x8::splat(simd, 1.0))
        } else {
            let direction = direction.through(&self.own_from_world);
            (origin.through(&self.own_from_world), direction, direction.dot(direction).recip())
        };
        let (middle, radius) = (-origin.dot(direction) * per_square, self.radius.unwrap_or(1.0));
        let closest = origin + direction.times(middle);
        let room = f64x8::splat(simd, radius * radius) - closest.dot(closest);
        if among == Among::List && !room.simd_ge(0.0).any_true() {
            return None;
        }
        let half_chord = (room * per_square).sqrt();
        Some((middle - half_chord).simd_gt(rays.after).select(middle - half_chord, middle + half_chord))
    }

    /// [`Sphere::normal`] for each lane.
    #[inline(always)]
    pub fn normals<S: Simd>(&self, points: Triple<f64x8<S>>) -> Triple<f64x8<S>> {
        let arm = points - Triple::splat(points.x.simd, self.center.into());
        match self.radius {
            Some(radius) => arm.times(radius.recip()),
            None => arm.through(&self.own_from_world).through(&self.own_from_world.transpose()).normalize(),
        }
    }
}
