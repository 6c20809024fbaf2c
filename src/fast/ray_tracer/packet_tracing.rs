//! Tracing a packet of eight rays one level down their trees: casting it, finding its surfaces, and spawning its
//! secondary rays.

use crate::{
    algorithms::raytrace::RayTracer,
    base::{Pixel, Rgb, Size},
    pipeline::{
        bvh::{
            ray_packet::{HitQuery, PacketHits, RayPacket},
            simd_vector::{self, LANES, SimdVec3},
        },
        shading,
    },
    scene::{Material, PolygonIx, mesh::ABSENT},
};
use fearless_simd::{f32x8, f64x8, mask32x8, prelude::*, u32x8};
use glam::DVec2;

/// The size of a block, which is the pixels whose rays travel as one packet.
pub const BLOCK_SIZE: Size = Size::new(4, 2);

pub type Points<S> = SimdVec3<f64x8<S>>;
pub type Colors<S> = SimdVec3<f32x8<S>>;

/// The buffers for the eight pixels of a block.
#[derive(Clone, Default)]
pub struct PixelBlock {
    /// The sum of each pixel's samples, channel by channel.
    pub color: [[f32; LANES]; 3],
    /// The hit of each pixel's central sample. A miss has the polygon −1.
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

/// A packet that is waiting to be cast. It has at most one ray for each pixel of a block, and all are on one level.
#[derive(Clone)]
pub struct PendingRays {
    origin: [[f64; LANES]; 3],
    direction: [[f64; LANES]; 3],
    weight: [[f32; LANES]; 3],
    lanes: u8,
    level: u32,
    /// The index of its block in the tile.
    block: usize,
    /// Whether these are the eye rays of the central samples.
    is_central: bool,
}

/// The surfaces that a packet has hit. This struct is large, so it is filled in place.
#[derive(Clone)]
pub struct PacketSurfaces<S: Simd> {
    pub rays: RayPacket<S>,
    pub hits: PacketHits<S>,
    weight: Colors<S>,
    level: u32,
    block: usize,
    pub point: Points<S>,
    /// The vectors N and V of the lighting model.
    pub normal: SimdVec3<f32x8<S>>,
    pub view: SimdVec3<f32x8<S>>,
    leaving: u8,
    materials: [u32; LANES],
}

impl<S: Simd> PacketSurfaces<S> {
    #[inline(always)]
    pub fn blank(simd: S) -> Self {
        let zero = f64x8::splat(simd, 0.0);
        let point = SimdVec3::splat(simd, [0.0; 3]);
        let black = SimdVec3::splat(simd, [0.0; 3]);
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

/// The ray tracer, with a SIMD level and the constants that eye rays need.
pub struct SimdTracer<'a, S: Simd> {
    pub simd: S,
    pub tracer: &'a RayTracer,
    central_sample: u32,
    /// The position of the central sample within a pixel.
    central_offset: DVec2,
    /// The width of a pixel at unit distance.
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
        let simd = self.simd;
        let lens = &self.tracer.lens;
        let per_pixel = self.pixel_width;
        let is_central = sample == self.central_sample;
        let within = if is_central { self.central_offset } else { self.tracer.sample_position(sample) };
        let x = f64x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0]) + f64::from(corner.x);
        let y = f64x8::load_array(simd, [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]) + f64::from(corner.y);
        let size = lens.size.as_dvec2();
        let to_world = lens.eye_from_world.transpose();
        let lanes = (x.simd_lt(size.x) & y.simd_lt(size.y)).to_bitmask() as u8;
        let x = (x + within.x - lens.principal_point.x) * per_pixel;
        let y = (y + within.y - lens.principal_point.y) * (per_pixel * lens.upward);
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
    fn packet(&self, pending_rays: &PendingRays) -> RayPacket<S> {
        let simd = self.simd;
        let RayTracer { lens, scene, ray_offset, .. } = self.tracer;
        let origin = SimdVec3::load(simd, &pending_rays.origin);
        let direction = SimdVec3::load(simd, &pending_rays.direction);
        let t_min = f64x8::splat(simd, if pending_rays.level == 1 { 0.0 } else { *ray_offset });
        let mut packet =
            RayPacket { origin, direction, t_min, t_max: f64x8::splat(simd, f64::INFINITY), lanes: pending_rays.lanes };
        if pending_rays.level == 1 && scene.camera.near.or(scene.camera.far).is_some() {
            let ahead = -SimdVec3::splat(simd, lens.eye_from_world.row(2).into()).dot(direction);
            packet.t_min = f64x8::splat(simd, scene.camera.near.unwrap_or(0.0)) / ahead;
            packet.t_max = f64x8::splat(simd, scene.camera.far.unwrap_or(f64::INFINITY)) / ahead;
        }
        packet
    }

    /// Casts a packet, and adds the background for the rays that miss. Returns whether any ray hits.
    #[inline(always)]
    pub fn cast(
        &self,
        pending_rays: &PendingRays,
        surfaces: &mut PacketSurfaces<S>,
        blocks: &mut [PixelBlock],
    ) -> bool {
        let simd = self.simd;
        let scene = &*self.tracer.scene;
        let block = &mut blocks[pending_rays.block];
        surfaces.weight = SimdVec3::load(simd, &pending_rays.weight);
        surfaces.level = pending_rays.level;
        surfaces.block = pending_rays.block;
        surfaces.rays = self.packet(pending_rays);
        surfaces.hits = self.tracer.caster.intersect_packet(&surfaces.rays, HitQuery::Nearest);
        let PacketSurfaces { rays, hits, weight, .. } = &*surfaces;
        block.count_rays(simd, rays.lanes);
        if pending_rays.is_central {
            block.distance = *hits.distance;
            block.polygon = *simd_vector::narrow(hits.polygon);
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

    /// Adds the light at the surfaces of a wave to their blocks, and their secondary rays to `pending`.
    ///
    /// Each stage is a long chain of square roots and divisions. When a stage is done for all the packets in turn, the
    /// processor can overlap the chains.
    #[inline(always)]
    pub fn shade_wave(
        &self,
        wave: &mut [PacketSurfaces<S>],
        blocks: &mut [PixelBlock],
        pending: &mut Vec<PendingRays>,
    ) {
        for surfaces in &mut *wave {
            self.compute_surfaces(surfaces);
        }
        for surfaces in wave {
            let block = &mut blocks[surfaces.block];
            self.shade(surfaces, block, pending);
        }
    }

    /// Lights a packet's hits and spawns their secondary rays, one material at a time.
    #[inline(always)]
    fn shade(&self, surfaces: &mut PacketSurfaces<S>, block: &mut PixelBlock, pending: &mut Vec<PendingRays>) {
        let simd = self.simd;
        let scene = &*self.tracer.scene;
        let mut left = surfaces.hits.lanes;
        while let Some(first) = simd_vector::active_lanes(left).next() {
            let index = surfaces.materials[first];
            let alike = left & u32x8::load_array(simd, surfaces.materials).simd_eq(index).to_bitmask() as u8;
            let material = &scene.materials[index as usize];
            let mapped = shading::ray_hits::is_mapped(scene, material).then(|| self.scalar_surfaces(surfaces, alike));
            let mapped = mapped.as_deref().unwrap_or_default();
            if material.normal_map.is_some() {
                for (lane, surface) in mapped {
                    surfaces.normal.set(*lane, surface.normal);
                }
            }
            let local = self.local(surfaces, material, alike, mapped, block);
            block.add(alike, local * surfaces.weight);
            if surfaces.level < scene.options.max_depth && (material.kr != Rgb::ZERO || material.kt != Rgb::ZERO) {
                self.spawn_secondary_rays(surfaces, material, alike, pending);
            }
            left &= !alike;
        }
    }

    /// [`RayTracer::surface`] for each lane, a polygon at a time.
    #[inline(always)]
    fn compute_surfaces(&self, surfaces: &mut PacketSurfaces<S>) {
        let PacketSurfaces { rays, hits, .. } = &*surfaces;
        let simd = self.simd;
        let geometry = &*self.tracer.scene.geometry;
        let point = rays.origin + rays.direction.scaled(hits.distance);
        let view = -rays.direction.narrow();
        let mut left = hits.lanes;
        let mut material = u32x8::splat(simd, 0);
        let mut flat = view;
        let mut blended = view;
        let mut round = 0;
        while let Some(first) = simd_vector::active_lanes(left).next() {
            let polygon = PolygonIx(hits.polygon[first] as u32);
            let alike = left & hits.polygon.simd_eq(hits.polygon[first]).to_bitmask() as u8;
            let here = mask(simd, alike);
            let sphere = self.tracer.caster.sphere(polygon);
            let own = match sphere {
                Some(sphere) => sphere.normals(point).narrow(),
                None => SimdVec3::splat(simd, geometry.plane(polygon).normal.as_vec3().into()),
            };
            let is_smooth = sphere.is_none() && geometry.vertices_of(polygon)[0].normal != ABSENT;
            flat = own.select(here, flat);
            blended = if is_smooth { self.interpolated_normals(polygon, point) } else { own }.select(here, blended);
            material = here.select(u32x8::splat(simd, geometry.material_index(polygon)), material);
            round |= if sphere.is_some() { alike } else { 0 };
            left &= !alike;
        }
        let unit = blended.normalize();
        let normal = unit.select(unit.x.is_finite() & !mask(simd, round), flat);
        let facing = flat.dot(view);
        let normal = (-normal).select((flat.dot(normal) * facing).simd_lt(0.0), normal);
        surfaces.point = point;
        surfaces.normal = normal;
        surfaces.view = view;
        surfaces.leaving = facing.simd_lt(0.0).to_bitmask() as u8;
        surfaces.materials = *material;
    }

    /// A polygon's interpolated normal at each point.
    #[inline(always)]
    fn interpolated_normals(&self, polygon: PolygonIx, point: Points<S>) -> SimdVec3<f32x8<S>> {
        let simd = self.simd;
        let geometry = &*self.tracer.scene.geometry;
        let basis = geometry.basis(polygon);
        let [a, b, c] = [0, 1, 2].map(|k| geometry.normals[basis.vertices[k].normal as usize]);
        let arm = point - SimdVec3::splat(simd, basis.origin.into());
        let toward_b = simd_vector::narrow(SimdVec3::splat(simd, basis.duals[0].into()).dot(arm));
        let toward_c = simd_vector::narrow(SimdVec3::splat(simd, basis.duals[1].into()).dot(arm));
        Colors::<S>::splat(simd, a.into())
            + Colors::<S>::splat(simd, (b - a).into()).scaled(toward_b)
            + Colors::<S>::splat(simd, (c - a).into()).scaled(toward_c)
    }

    /// [`shading::optics::SecondaryRays`] for the `lanes` that have hit one material.
    #[inline(always)]
    fn spawn_secondary_rays(
        &self,
        at: &PacketSurfaces<S>,
        material: &Material,
        lanes: u8,
        pending: &mut Vec<PendingRays>,
    ) {
        let simd = self.simd;
        let direction = at.rays.direction;
        let normal = at.normal.widen().normalize();
        let cosine = -direction.dot(normal);
        let one = f64x8::splat(simd, 1.0);
        let mut totally_reflected = 0;
        if material.kt != Rgb::ZERO {
            let leaving = fearless_simd::mask64x8::from_bitmask(simd, at.leaving.into());
            let ratio = leaving.select(f64x8::splat(simd, material.ior), f64x8::splat(simd, material.ior.recip()));
            let squared = one - (one - cosine * cosine) * (ratio * ratio);
            totally_reflected = !squared.simd_ge(0.0).to_bitmask() as u8;
            let refracted = direction.scaled(ratio) + normal.scaled(cosine * ratio - squared.sqrt());
            self.spawn_rays(
                at,
                refracted,
                SimdVec3::splat(simd, material.kt.into()),
                lanes & !totally_reflected,
                pending,
            );
        }
        let joined = Colors::<S>::splat(simd, (material.kr + material.kt).into());
        let kr = joined.select(mask(simd, totally_reflected), SimdVec3::splat(simd, material.kr.into()));
        let mirroring = if material.kr == Rgb::ZERO { lanes & totally_reflected } else { lanes };
        self.spawn_rays(at, direction + normal.scaled(cosine * 2.0), kr, mirroring, pending);
    }

    /// Queues the rays of some `lanes`, except those whose weight is below the limit.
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
            let origin = at.point.store();
            let direction = direction.store();
            let weight = weight.store();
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
