//! The local lighting of a packet's eight hits, with their shadow rays, and the encoding of a finished block for
//! display.

use super::packet_tracing::{Colors, PacketSurfaces, PixelBlock, SimdTracer, mask};
use crate::{
    algorithms::raytrace::LightSide,
    base::{Rgb, Srgb8},
    fast::raster::simd_math::{Lanes, MAX_LANES, encode_srgb, power},
    pipeline::{
        bvh::{
            Hit,
            ray_packet::{HitQuery, RayPacket},
            simd_vector::{self, LANES, SimdVec3},
        },
        shading::{Surface, phong, projector::SlideProjection},
    },
    scene::{Light, Material, PolygonIx, Ray, light::LightSource, render_options::Specular},
};
use fearless_simd::{f32x8, f64x8, i32x8, prelude::*};

/// Applies a function to eight lanes. The function works on the processor's native registers, however wide those are.
#[inline(always)]
fn map_native_lanes<S: Simd>(values: f32x8<S>, function: impl Fn(Lanes<S>) -> Lanes<S>) -> f32x8<S> {
    let mut buffer = [0.0; MAX_LANES];
    values.store_slice(&mut buffer[..LANES]);
    for register in buffer[..LANES.max(Lanes::<S>::LEN)].chunks_exact_mut(Lanes::<S>::LEN) {
        function(Lanes::<S>::from_slice(values.simd, register)).store_slice(register);
    }
    f32x8::from_slice(values.simd, &buffer[..LANES])
}

impl<'a, S: Simd> SimdTracer<'a, S> {
    /// The Phong model for the `lanes` that have hit one material. `mapped` has the surfaces whose textures are looked
    /// up one by one.
    #[inline(always)]
    pub fn local(
        &self,
        surfaces: &PacketSurfaces<S>,
        material: &Material,
        lanes: u8,
        mapped: &[(usize, Surface)],
        block: &mut PixelBlock,
    ) -> Colors<S> {
        let simd = self.simd;
        let scene = &*self.tracer.scene;
        let mut color: Colors<S> = SimdVec3::splat(simd, material.color.into());
        let mut gloss: Colors<S> = SimdVec3::splat(simd, [1.0; 3]);
        for (lane, surface) in mapped {
            color.set(*lane, surface.color(scene));
            gloss.set(*lane, surface.gloss(scene));
        }
        let ambient = color * SimdVec3::splat(simd, (material.ka * scene.options.ambient.rgb()).into());
        let mut sum = ambient + SimdVec3::splat(simd, material.emit.into());
        for light in &scene.lights {
            let mut rays = self.shadow_rays(light, surfaces);
            let l = rays.direction.narrow();
            let n_dot_l = surfaces.normal.dot(l);
            let front = n_dot_l.simd_gt(0.0);
            let in_front =
                if self.tracer.needs_shadow_ray(material, LightSide::Front) { front.to_bitmask() as u8 } else { 0 };
            let behind =
                if self.tracer.needs_shadow_ray(material, LightSide::Back) { !front.to_bitmask() as u8 } else { 0 };
            rays.lanes = lanes & (in_front | behind);
            if rays.lanes == 0 {
                continue;
            }
            if scene.code.light().is_some() {
                let mut reflected: Colors<S> = SimdVec3::splat(simd, [0.0; 3]);
                for (lane, surface) in mapped {
                    reflected.set(*lane, phong::light_terms(scene, surface, light).diffuse);
                }
                if self.tracer.has_shadows() {
                    block.count_rays(simd, rays.lanes);
                    reflected = reflected * self.transmittance(rays);
                }
                sum = sum + reflected;
                continue;
            }
            let mut intensity: Colors<S> = SimdVec3::splat(simd, light.color.into());
            if light.falloff > 0.0 && matches!(light.source, LightSource::Point(_)) {
                intensity =
                    intensity.scaled((simd_vector::narrow(rays.t_max * rays.t_max) * light.falloff + 1.0).recip());
            }
            if let Some(throw) = SlideProjection::of(light) {
                for (lane, surface) in mapped {
                    intensity.set(*lane, intensity.get(*lane) * throw.transmittance(scene, surface));
                }
            }
            if self.tracer.has_shadows() {
                block.count_rays(simd, rays.lanes);
                intensity = intensity * self.transmittance(rays);
            }
            let kd =
                Colors::<S>::splat(simd, material.kd.into()).select(front, SimdVec3::splat(simd, material.kdt.into()));
            let mut reflected = (kd * color).scaled(n_dot_l.abs());
            if material.ks != Rgb::ZERO {
                let cosine = match scene.options.specular {
                    Specular::Reflect => (surfaces.normal.scaled(n_dot_l * 2.0) - l).dot(surfaces.view),
                    Specular::Halfway => (l + surfaces.view).normalize().dot(surfaces.normal),
                };
                // cosⁿ is at most e^(−n·(1 − cos)), so this leaves out nothing above e⁻²⁰.
                if (front & ((cosine.max(0.0) - 1.0) * material.n).simd_gt(-20.0)).any_true() {
                    let highlight = map_native_lanes(
                        cosine,
                        #[inline(always)]
                        |cosine| power::<S>(simd, cosine, material.n),
                    );
                    let highlight = front.select(highlight, f32x8::splat(simd, 0.0));
                    reflected = reflected + (gloss * SimdVec3::splat(simd, material.ks.into())).scaled(highlight);
                }
            }
            sum = (sum + reflected * intensity).select(mask(simd, rays.lanes), sum);
        }
        sum
    }

    /// The surface of each of some lanes, found by the stepped ray tracer's own code.
    #[inline(never)]
    pub fn scalar_surfaces(
        &self,
        surfaces: &PacketSurfaces<S>,
        lanes: u8,
    ) -> smallvec::SmallVec<[(usize, Surface<'a>); LANES]> {
        let surface = |lane| {
            let ray = Ray { origin: surfaces.rays.origin.get(lane), direction: surfaces.rays.direction.get(lane) };
            let hit =
                Hit { distance: surfaces.hits.distance[lane], polygon: PolygonIx(surfaces.hits.polygon[lane] as u32) };
            (lane, self.tracer.surface(&ray, hit).0)
        };
        simd_vector::active_lanes(lanes).map(surface).collect()
    }

    /// [`Light::direction_and_distance`] for each lane, as rays that end at the light.
    #[inline(always)]
    fn shadow_rays(&self, light: &Light, surfaces: &PacketSurfaces<S>) -> RayPacket<S> {
        let simd = self.simd;
        let (direction, t_max) = match light.source {
            LightSource::Direction(direction) => {
                (SimdVec3::splat(simd, direction.into()), f64x8::splat(simd, f64::INFINITY))
            }
            LightSource::Point(position) => {
                let arm = SimdVec3::splat(simd, position.into()) - surfaces.point;
                let distance = arm.dot(arm).sqrt();
                (arm.scaled(distance.recip()), distance)
            }
        };
        RayPacket {
            origin: surfaces.point,
            direction,
            t_min: f64x8::splat(simd, self.tracer.ray_offset),
            t_max,
            lanes: 0,
        }
    }

    /// The fraction of its light that each shadow ray lets through.
    #[inline(always)]
    fn transmittance(&self, mut rays: RayPacket<S>) -> Colors<S> {
        let simd = self.simd;
        let tracer = self.tracer;
        let query = if tracer.has_glass { HitQuery::Nearest } else { HitQuery::Any };
        let mut transmittance: Colors<S> = SimdVec3::splat(simd, [1.0; 3]);
        rays.t_max -= tracer.ray_offset;
        while rays.lanes != 0 {
            let hits = tracer.caster.intersect_packet(&rays, query);
            if hits.lanes == 0 {
                break;
            }
            let mut kt: Colors<S> = SimdVec3::splat(simd, [0.0; 3]);
            for lane in simd_vector::active_lanes(if tracer.has_glass { hits.lanes } else { 0 }) {
                kt.set(lane, tracer.scene.material(PolygonIx(hits.polygon[lane] as u32)).kt);
            }
            transmittance = (transmittance * kt).select(mask(simd, hits.lanes), transmittance);
            let is_left = transmittance.x.simd_ne(0.0) | transmittance.y.simd_ne(0.0) | transmittance.z.simd_ne(0.0);
            rays.lanes = hits.lanes & is_left.to_bitmask() as u8;
            rays.t_min = hits.distance + tracer.ray_offset;
        }
        transmittance
    }

    /// The sRGB pixels of a finished block.
    #[inline(always)]
    pub fn encode_block(&self, block: &PixelBlock) -> [Srgb8; LANES] {
        let simd = self.simd;
        let mut packed = i32x8::splat(self.simd, 0);
        let exposure = self.tracer.scene.options.exposure as f32 / self.tracer.samples() as f32;
        for channel in block.color.iter().rev() {
            let exposed = f32x8::load_array_ref(simd, channel) * exposure;
            let level = map_native_lanes(
                exposed,
                #[inline(always)]
                |linear| encode_srgb::<S>(simd, linear).bitcast(),
            );
            packed = packed << 8 | level.bitcast::<i32x8<S>>();
        }
        packed.to_array().map(|word| {
            let [r, g, b, _] = word.to_le_bytes();
            [r, g, b]
        })
    }
}
