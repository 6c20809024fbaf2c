//! Eight rays through the hierarchy together. Each finds, to the last bit, what it would have found alone.

use super::{
    Caster, Hierarchy, Sphere, build,
    lanes::{self, LANES, Triple},
    node::{self, Child, Slabs},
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

/// The boxes that a packet has still to enter, each with where its rays do. It is kept from one packet to the next.
pub struct Waiting {
    children: [Child; Self::ROOM],
    entries: [[f32; LANES]; Self::ROOM],
}

impl Waiting {
    const ROOM: usize = (build::DEPTH * node::WIDTH).next_power_of_two();
}

impl Default for Waiting {
    fn default() -> Self {
        Self { children: [Child::ROOT; Self::ROOM], entries: [[0.0; LANES]; Self::ROOM] }
    }
}

impl Caster {
    #[inline(never)]
    pub fn cast<S: Simd>(&self, simd: S, packet: &Packet<S>, wanted: Wanted, waiting: &mut Waiting) -> Hits<S> {
        simd.vectorize(
            #[inline(always)]
            || self.hierarchy.cast(simd, packet, wanted, waiting),
        )
    }
}

impl Hierarchy {
    #[inline(always)]
    fn cast<S: Simd>(&self, simd: S, packet: &Packet<S>, wanted: Wanted, waiting: &mut Waiting) -> Hits<S> {
        let rays = Packet { origin: packet.origin - Triple::splat(simd, self.center.into()), ..*packet };
        // An idle lane may hold anything, and an infinity there would seem to cross every box.
        let (mut searching, harmless) =
            (mask32x8::from_bitmask(simd, rays.lanes.into()), Triple::splat(simd, [1.0; 3]));
        let direction = rays.direction.narrow().or(searching, harmless);
        let slabs = Slabs::new(rays.origin.times(self.per_radius).narrow().or(searching, harmless), direction);
        let leader = rays.lanes.trailing_zeros() as usize % LANES;
        let octant = usize::from(direction.x[leader] < 0.0)
            | usize::from(direction.y[leader] < 0.0) << 1
            | usize::from(direction.z[leader] < 0.0) << 2;

        // A lane that is idle, or has found what it wants, reaches no box.
        let (nowhere, never) = (f32x8::splat(simd, -1.0), f32x8::splat(simd, f32::INFINITY));
        let mut hits = Hits { distance: rays.before, polygon: f64x8::splat(simd, -1.0), lanes: 0 };
        let mut reach = searching.select(self.reach(hits.distance), nowhere);
        let (mut child, mut inside, mut top) = (Child::ROOT, searching, 0);
        loop {
            if let Some(index) = child.node() {
                let node = &self.nodes[index];
                for slot in node.far_to_near(octant) {
                    let (entry, crossed) = slabs.cross_one(node, slot, reach);
                    waiting.children[top % Waiting::ROOM] = node.children[slot];
                    waiting.entries[top % Waiting::ROOM] = *crossed.select(entry, never);
                    top += usize::from(crossed.any_true());
                }
            } else {
                let inside = mask64x8::from_bitmask(simd, inside.to_bitmask());
                for piece in &self.pieces.list[child.pieces()] {
                    let (distance, met) = self.pieces.meet_all(piece, &rays);
                    let polygon = f64x8::splat(simd, f64::from(piece.polygon.0));
                    let wins_tie = distance.simd_eq(hits.distance) & polygon.simd_lt(hits.polygon);
                    let nearer = inside & met & (distance.simd_lt(hits.distance) | wins_tie);
                    hits.distance = nearer.select(distance, hits.distance);
                    hits.polygon = nearer.select(polygon, hits.polygon);
                }
                if wanted == Wanted::Any {
                    searching &= lanes::narrow(hits.polygon).simd_lt(0.0);
                }
                reach = searching.select(self.reach(hits.distance), nowhere);
            }
            loop {
                let Some(next) = top.checked_sub(1) else {
                    return Hits { lanes: hits.polygon.simd_ge(0.0).to_bitmask() as u8, ..hits };
                };
                (top, child) = (next, waiting.children[next % Waiting::ROOM]);
                inside = f32x8::load_array_ref(simd, &waiting.entries[next % Waiting::ROOM]).simd_le(reach);
                if inside.any_true() {
                    break;
                }
            }
        }
    }

    /// [`node::reach`] for each lane, and finite.
    #[inline(always)]
    fn reach<S: Simd>(&self, distance: f64x8<S>) -> f32x8<S> {
        (lanes::narrow(distance * self.per_radius) * (1.0 + node::PADDING)).min(f32::MAX)
    }
}

impl Pieces {
    /// [`Pieces::meet`] for each lane.
    #[inline(always)]
    fn meet_all<S: Simd>(&self, piece: &Piece, rays: &Packet<S>) -> (f64x8<S>, mask64x8<S>) {
        let (distance, inside) = match &piece.form {
            Form::Triangle { plane, axes, weights: [first, second], most } => {
                let [distance, x, y] = onto(plane, *axes, rays);
                let (u, v) = (x * first.x + y * first.y + first.z, x * second.x + y * second.y + second.z);
                (distance, u.simd_ge(0.0) & v.simd_ge(0.0) & (u + v).simd_le(*most))
            }
            Form::Outline { plane, axes, corners } => {
                let [distance, x, y] = onto(plane, *axes, rays);
                let mut inside = mask64x8::splat(x.simd, false);
                for (a, b) in self.edges(corners) {
                    inside ^=
                        (y.simd_lt(a.y) ^ y.simd_lt(b.y)) & x.simd_lt((y - a.y) * ((b.x - a.x) / (b.y - a.y)) + a.x);
                }
                (distance, inside)
            }
            Form::Sphere(index) => (self.spheres[*index].meet_all(rays), mask64x8::splat(rays.after.simd, true)),
        };
        (distance, inside & distance.simd_gt(rays.after))
    }
}

/// The distance to a plane, and the two coordinates there.
#[inline(always)]
fn onto<S: Simd>(plane: &Plane, axes: [u8; 2], rays: &Packet<S>) -> [f64x8<S>; 3] {
    let (Packet { origin, direction, .. }, simd) = (rays, rays.after.simd);
    let normal = Triple::splat(simd, plane.normal.into());
    let distance = (f64x8::splat(simd, plane.offset) - normal.dot(*origin)) / normal.dot(*direction);
    let [across, up] = [usize::from(axes[0]) % 3, usize::from(axes[1]) % 3];
    let (origin, direction) = ([&origin.x, &origin.y, &origin.z], [&direction.x, &direction.y, &direction.z]);
    [distance, *origin[across] + *direction[across] * distance, *origin[up] + *direction[up] * distance]
}

impl Sphere {
    #[inline(always)]
    fn meet_all<S: Simd>(&self, rays: &Packet<S>) -> f64x8<S> {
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
        let half_chord = ((f64x8::splat(simd, radius * radius) - closest.dot(closest)) * per_square).sqrt();
        (middle - half_chord).simd_gt(rays.after).select(middle - half_chord, middle + half_chord)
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
