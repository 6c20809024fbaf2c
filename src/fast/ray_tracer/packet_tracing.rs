//! Following eight rays one level down their trees.

use crate::{
    algorithms::raytrace::RayTracer,
    base::{Pixel, Rgb, Size},
    pipeline::{
        bvh::{
            ray_packet::{HitQuery, PacketHits, RayPacket},
            simd_vector,
            simd_vector::{LANES, SimdVec3},
        },
        shading,
    },
    scene::{Material, PolygonIx, mesh::ABSENT},
};
use fearless_simd::{f32x8, f64x8, mask32x8, prelude::*, u32x8};
use glam::DVec2;

/// The pixels whose rays travel together.
pub const BLOCK_SIZE: Size = Size::new(4, 2);

pub type Points<S> = SimdVec3<f64x8<S>>;
pub type Colors<S> = SimdVec3<f32x8<S>>;

/// What is known of eight pixels.
#[derive(Clone, Default)]
pub struct PixelBlock {
    /// The sum over their samples.
    pub color: [[f32; LANES]; 3],
    /// What their central samples met. A polygon of −1 is none.
    pub distance: [f64; LANES],
    pub polygon: [f32; LANES],
    pub rays: [u32; LANES],
}

impl PixelBlock {
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, lanes: u8, light: Colors<S>) {
        let simd = light.x.simd;
        self.color = (light.select(mask(simd, lanes), SimdVec3::splat(simd, [0.0; 3]))
            + SimdVec3::load(simd, &self.color))
        .store();
    }

    #[inline(always)]
    pub fn count_rays<S: Simd>(&mut self, simd: S, lanes: u8) {
        self.rays = *(mask(simd, lanes).select(u32x8::splat(simd, 1), u32x8::splat(simd, 0))
            + u32x8::load_array(simd, self.rays));
    }
}

/// A ray from each of some of a block's trees, all on one level.
#[derive(Clone)]
pub struct PendingRays {
    origin: [[f64; LANES]; 3],
    direction: [[f64; LANES]; 3],
    weight: [[f32; LANES]; 3],
    lanes: u8,
    level: u32,
    /// Its block among the tile's, and whether these are the eye rays of its central samples.
    block: usize,
    is_central: bool,
}

/// Where a bundle's rays have hit. It is large, and so is filled in where it stands.
#[derive(Clone)]
pub struct PacketSurfaces<S: Simd> {
    pub rays: RayPacket<S>,
    pub hits: PacketHits<S>,
    weight: Colors<S>,
    level: u32,
    block: usize,
    pub point: Points<S>,
    /// N and V.
    pub normal: SimdVec3<f32x8<S>>,
    pub view: SimdVec3<f32x8<S>>,
    leaving: u8,
    materials: [u32; LANES],
}

impl<S: Simd> PacketSurfaces<S> {
    #[inline(always)]
    pub fn blank(simd: S) -> Self {
        let (zero, point, black) =
            (f64x8::splat(simd, 0.0), SimdVec3::splat(simd, [0.0; 3]), SimdVec3::splat(simd, [0.0; 3]));
        Self {
            rays: RayPacket { origin: point, direction: point, t_min: zero, t_max: zero, lanes: 0 },
            hits: PacketHits { distance: zero, polygon: zero, lanes: 0 },
            weight: black,
            level: 0,
            block: 0,
            point,
            normal: black,
            view: black,
            leaving: 0,
            materials: [0; LANES],
        }
    }
}

#[inline(always)]
pub fn mask<S: Simd>(simd: S, lanes: u8) -> mask32x8<S> {
    mask32x8::from_bitmask(simd, lanes.into())
}

/// The tracer, with what following bundles needs at hand.
pub struct SimdTracer<'a, S: Simd> {
    pub simd: S,
    pub tracer: &'a RayTracer,
    central_sample: u32,
    /// Where the central sample lies in a pixel, and a pixel's width at unit distance.
    central_offset: DVec2,
    pixel_width: f64,
}

impl<'a, S: Simd> SimdTracer<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, tracer: &'a RayTracer) -> Self {
        let central_sample = tracer.central_sample();
        Self {
            simd,
            tracer,
            central_sample,
            central_offset: tracer.sample_position(central_sample),
            pixel_width: tracer.lens.scale.recip(),
        }
    }

    /// [`RayTracer::eye_ray`] for a block, whose top left pixel is `corner`.
    #[inline(always)]
    pub fn eye_rays(&self, block: usize, corner: Pixel, sample: u32) -> PendingRays {
        let (simd, lens, per_pixel) = (self.simd, &self.tracer.lens, self.pixel_width);
        let is_central = sample == self.central_sample;
        let within = if is_central { self.central_offset } else { self.tracer.sample_position(sample) };
        let x = f64x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0]) + f64::from(corner.x);
        let y = f64x8::load_array(simd, [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]) + f64::from(corner.y);
        let (size, to_world) = (lens.size.as_dvec2(), lens.eye_from_world.transpose());
        let lanes = (x.simd_lt(size.x) & y.simd_lt(size.y)).to_bitmask() as u8;
        let (x, y) = (
            (x + within.x - lens.principal_point.x) * per_pixel,
            (y + within.y - lens.principal_point.y) * (per_pixel * lens.upward),
        );
        let eye = SimdVec3::splat(simd, lens.eye.into());
        let (origin, direction) = if lens.perspective {
            (eye, SimdVec3 { x, y, z: f64x8::splat(simd, -1.0) }.normalize().transformed_by(&to_world))
        } else {
            let start = SimdVec3 { x, y, z: f64x8::splat(simd, 0.0) };
            (eye + start.transformed_by(&to_world), SimdVec3::splat(simd, (-to_world.z_axis).into()))
        };
        PendingRays {
            origin: origin.store(),
            direction: direction.store(),
            weight: [[1.0; LANES]; 3],
            lanes,
            level: 1,
            block,
            is_central,
        }
    }

    /// [`RayTracer::range`] for each lane.
    #[inline(always)]
    fn packet(&self, bundle: &PendingRays) -> RayPacket<S> {
        let (simd, RayTracer { lens, scene, ray_offset, .. }) = (self.simd, self.tracer);
        let (origin, direction) = (SimdVec3::load(simd, &bundle.origin), SimdVec3::load(simd, &bundle.direction));
        let t_min = f64x8::splat(simd, if bundle.level == 1 { 0.0 } else { *ray_offset });
        let mut packet =
            RayPacket { origin, direction, t_min, t_max: f64x8::splat(simd, f64::INFINITY), lanes: bundle.lanes };
        if bundle.level == 1 && scene.camera.near.or(scene.camera.far).is_some() {
            let ahead = -SimdVec3::splat(simd, lens.eye_from_world.row(2).into()).dot(direction);
            packet.t_min = f64x8::splat(simd, scene.camera.near.unwrap_or(0.0)) / ahead;
            packet.t_max = f64x8::splat(simd, scene.camera.far.unwrap_or(f64::INFINITY)) / ahead;
        }
        packet
    }

    /// Casts a bundle, and adds the sky for the rays that meet nothing. Says whether any meets something.
    #[inline(always)]
    pub fn cast(&self, bundle: &PendingRays, contact: &mut PacketSurfaces<S>, blocks: &mut [PixelBlock]) -> bool {
        let (simd, scene, block) = (self.simd, &*self.tracer.scene, &mut blocks[bundle.block]);
        (contact.weight, contact.level, contact.block) =
            (SimdVec3::load(simd, &bundle.weight), bundle.level, bundle.block);
        contact.rays = self.packet(bundle);
        contact.hits = self.tracer.caster.intersect_packet(&contact.rays, HitQuery::Nearest);
        let PacketSurfaces { rays, hits, weight, .. } = &*contact;
        block.count_rays(simd, rays.lanes);
        if bundle.is_central {
            (block.distance, block.polygon) = (*hits.distance, *simd_vector::narrow(hits.polygon));
        }
        let missed = rays.lanes & !hits.lanes;
        if missed != 0 {
            let mut sky: Colors<S> = SimdVec3::splat(simd, scene.background.into());
            for lane in simd_vector::active_lanes(if scene.environment.is_some() { missed } else { 0 }) {
                sky.set(lane, shading::background(scene, rays.direction.get(lane).as_vec3()));
            }
            block.add(missed, sky * *weight);
        }
        hits.lanes != 0
    }

    /// Adds the light at some contacts to their blocks, and the rays that they send on to `pending`.
    ///
    /// Each stage is a long chain of roots and quotients. Done for all the contacts in turn, the chains overlap.
    #[inline(always)]
    pub fn shade_wave(
        &self,
        wave: &mut [PacketSurfaces<S>],
        blocks: &mut [PixelBlock],
        pending: &mut Vec<PendingRays>,
    ) {
        for contact in &mut *wave {
            self.compute_surfaces(contact);
        }
        for contact in wave {
            let block = &mut blocks[contact.block];
            self.shade(contact, block, pending);
        }
    }

    /// Lights a bundle's hits and sends their rays on, a material at a time.
    #[inline(always)]
    fn shade(&self, contact: &mut PacketSurfaces<S>, block: &mut PixelBlock, pending: &mut Vec<PendingRays>) {
        let (simd, scene, mut left) = (self.simd, &*self.tracer.scene, contact.hits.lanes);
        while let Some(first) = simd_vector::active_lanes(left).next() {
            let index = contact.materials[first];
            let alike = left & u32x8::load_array(simd, contact.materials).simd_eq(index).to_bitmask() as u8;
            let material = &scene.materials[index as usize];
            let mapped = shading::ray_hits::is_mapped(scene, material).then(|| self.scalar_surfaces(contact, alike));
            let mapped = mapped.as_deref().unwrap_or_default();
            for (lane, surface) in mapped.iter().filter(|_| material.normal_map.is_some()) {
                contact.normal.set(*lane, surface.normal);
            }
            let local = self.local(contact, material, alike, mapped, block);
            block.add(alike, local * contact.weight);
            if contact.level < scene.options.max_depth && (material.kr != Rgb::ZERO || material.kt != Rgb::ZERO) {
                self.spawn_secondary_rays(contact, material, alike, pending);
            }
            left &= !alike;
        }
    }

    /// [`RayTracer::surface`] for each lane, a polygon at a time.
    #[inline(always)]
    fn compute_surfaces(&self, contact: &mut PacketSurfaces<S>) {
        let PacketSurfaces { rays, hits, .. } = &*contact;
        let (simd, geometry) = (self.simd, &*self.tracer.scene.geometry);
        let (point, view) = (rays.origin + rays.direction.scaled(hits.distance), -rays.direction.narrow());
        let (mut left, mut material) = (hits.lanes, u32x8::splat(simd, 0));
        let (mut flat, mut blended, mut round) = (view, view, 0);
        while let Some(first) = simd_vector::active_lanes(left).next() {
            let polygon = PolygonIx(hits.polygon[first] as u32);
            let alike = left & hits.polygon.simd_eq(hits.polygon[first]).to_bitmask() as u8;
            let (here, sphere) = (mask(simd, alike), self.tracer.caster.sphere(polygon));
            let own = match sphere {
                Some(sphere) => sphere.normals(point).narrow(),
                None => SimdVec3::splat(simd, geometry.plane(polygon).normal.as_vec3().into()),
            };
            let is_smooth = sphere.is_none() && geometry.vertices_of(polygon)[0].normal != ABSENT;
            flat = own.select(here, flat);
            blended = if is_smooth { self.interpolated_normals(polygon, point) } else { own }.select(here, blended);
            material = here.select(u32x8::splat(simd, geometry.face(polygon).material), material);
            round |= if sphere.is_some() { alike } else { 0 };
            left &= !alike;
        }
        let unit = blended.normalize();
        let normal = unit.select(unit.x.is_finite() & !mask(simd, round), flat);
        let facing = flat.dot(view);
        let normal = (-normal).select((flat.dot(normal) * facing).simd_lt(0.0), normal);
        (contact.point, contact.normal, contact.view) = (point, normal, view);
        (contact.leaving, contact.materials) = (facing.simd_lt(0.0).to_bitmask() as u8, *material);
    }

    /// A polygon's interpolated normal at each point.
    #[inline(always)]
    fn interpolated_normals(&self, polygon: PolygonIx, point: Points<S>) -> SimdVec3<f32x8<S>> {
        let (simd, geometry) = (self.simd, &*self.tracer.scene.geometry);
        let basis = geometry.basis(polygon);
        let [a, b, c] = [0, 1, 2].map(|k| geometry.normals[basis.vertices[k].normal as usize]);
        let arm = point - SimdVec3::splat(simd, basis.origin.into());
        let toward_b = simd_vector::narrow(SimdVec3::splat(simd, basis.duals[0].into()).dot(arm));
        let toward_c = simd_vector::narrow(SimdVec3::splat(simd, basis.duals[1].into()).dot(arm));
        Colors::<S>::splat(simd, a.into())
            + Colors::<S>::splat(simd, (b - a).into()).scaled(toward_b)
            + Colors::<S>::splat(simd, (c - a).into()).scaled(toward_c)
    }

    /// [`shading::optics::Onward`] for the `lanes` that have hit one material.
    #[inline(always)]
    fn spawn_secondary_rays(
        &self,
        at: &PacketSurfaces<S>,
        material: &Material,
        lanes: u8,
        pending: &mut Vec<PendingRays>,
    ) {
        let (simd, direction, normal) = (self.simd, at.rays.direction, at.normal.widen().normalize());
        let (cosine, one) = (-direction.dot(normal), f64x8::splat(simd, 1.0));
        let mut total = 0;
        if material.kt != Rgb::ZERO {
            let leaving = fearless_simd::mask64x8::from_bitmask(simd, at.leaving.into());
            let ratio = leaving.select(f64x8::splat(simd, material.ior), f64x8::splat(simd, material.ior.recip()));
            let squared = one - (one - cosine * cosine) * (ratio * ratio);
            total = !squared.simd_ge(0.0).to_bitmask() as u8;
            let bent = direction.scaled(ratio) + normal.scaled(cosine * ratio - squared.sqrt());
            self.spawn_rays(at, bent, SimdVec3::splat(simd, material.kt.into()), lanes & !total, pending);
        }
        let joined = Colors::<S>::splat(simd, (material.kr + material.kt).into());
        let kr = joined.select(mask(simd, total), SimdVec3::splat(simd, material.kr.into()));
        let mirroring = if material.kr == Rgb::ZERO { lanes & total } else { lanes };
        self.spawn_rays(at, direction + normal.scaled(cosine * 2.0), kr, mirroring, pending);
    }

    #[inline(always)]
    fn spawn_rays(
        &self,
        at: &PacketSurfaces<S>,
        direction: Points<S>,
        share: Colors<S>,
        lanes: u8,
        pending: &mut Vec<PendingRays>,
    ) {
        let weight = share * at.weight;
        let lanes = lanes & weight.x.max(weight.y).max(weight.z).simd_ge(self.tracer.min_weight()).to_bitmask() as u8;
        if lanes != 0 {
            let (origin, direction, weight) = (at.point.store(), direction.store(), weight.store());
            pending.push(PendingRays {
                origin,
                direction,
                weight,
                lanes,
                level: at.level + 1,
                block: at.block,
                is_central: false,
            });
        }
    }
}
