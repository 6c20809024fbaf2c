//! The local term of eight hits, with their shadow rays, and the colours that a block ends up as.

use super::bundle::{Block, Colors, Contact, Follower, mask};
use crate::{
    base::{Rgb, Srgb8},
    cast::{
        Hit,
        lanes::{self, LANES, Triple},
        packet::{Packet, Wanted},
    },
    fast::raster::lanes::{Lanes, MOST_LANES, encode, power},
    scene::{Light, Material, PolygonIx, Ray, light::Source, options::Specular},
    shade::{Surface, phong, projector::Throw},
};
use fearless_simd::{f32x8, f64x8, i32x8, prelude::*};

/// Puts eight lanes through a function of the processor's own registers, however wide those are.
#[inline(always)]
fn natively<S: Simd>(values: f32x8<S>, function: impl Fn(Lanes<S>) -> Lanes<S>) -> f32x8<S> {
    let mut room = [0.0; MOST_LANES];
    values.store_slice(&mut room[..LANES]);
    for register in room[..LANES.max(Lanes::<S>::LEN)].chunks_exact_mut(Lanes::<S>::LEN) {
        function(Lanes::<S>::from_slice(values.simd, register)).store_slice(register);
    }
    f32x8::from_slice(values.simd, &room[..LANES])
}

impl<'a, S: Simd> Follower<'a, S> {
    /// The Phong model for the `lanes` that have hit one material. Those that are `mapped` are looked up one by one.
    #[inline(always)]
    pub fn local(
        &self,
        at: &Contact<S>,
        material: &Material,
        lanes: u8,
        mapped: &[(usize, Surface)],
        block: &mut Block,
    ) -> Colors<S> {
        let (simd, scene) = (self.simd, &*self.tracer.scene);
        let mut color: Colors<S> = Triple::splat(simd, material.color.into());
        let mut gloss: Colors<S> = Triple::splat(simd, [1.0; 3]);
        for (lane, surface) in mapped {
            color.set(*lane, surface.color(scene));
            gloss.set(*lane, surface.gloss(scene));
        }
        let ambient = color * Triple::splat(simd, (material.ka * scene.options.ambient.rgb()).into());
        let mut sum = ambient + Triple::splat(simd, material.emit.into());
        for light in &scene.lights {
            let mut rays = self.toward(light, at);
            let l = rays.direction.narrow();
            let n_dot_l = at.normal.dot(l);
            let front = n_dot_l.simd_gt(0.0);
            let in_front = if self.tracer.could_shine(material, true) { front.to_bitmask() as u8 } else { 0 };
            let behind = if self.tracer.could_shine(material, false) { !front.to_bitmask() as u8 } else { 0 };
            rays.lanes = lanes & (in_front | behind);
            if rays.lanes == 0 {
                continue;
            }
            if scene.code.light().is_some() {
                let mut answer: Colors<S> = Triple::splat(simd, [0.0; 3]);
                for (lane, surface) in mapped {
                    answer.set(*lane, phong::beam(scene, surface, light).diffuse);
                }
                if self.tracer.has_shadows() {
                    block.count(simd, rays.lanes);
                    answer = answer * self.passed(rays);
                }
                sum = sum + answer;
                continue;
            }
            let mut intensity: Colors<S> = Triple::splat(simd, light.color.into());
            if light.falloff > 0.0 && matches!(light.source, Source::Point(_)) {
                intensity = intensity.times((lanes::narrow(rays.before * rays.before) * light.falloff + 1.0).recip());
            }
            if let Some(throw) = Throw::of(light) {
                for (lane, surface) in mapped {
                    intensity.set(*lane, intensity.get(*lane) * throw.passed(scene, surface));
                }
            }
            if self.tracer.has_shadows() {
                block.count(simd, rays.lanes);
                intensity = intensity * self.passed(rays);
            }
            let kd = Colors::<S>::splat(simd, material.kd.into()).or(front, Triple::splat(simd, material.kdt.into()));
            let mut answer = (kd * color).times(n_dot_l.abs());
            if material.ks != Rgb::ZERO {
                let cosine = match scene.options.specular {
                    Specular::Reflect => (at.normal.times(n_dot_l * 2.0) - l).dot(at.view),
                    Specular::Halfway => (l + at.view).normalize().dot(at.normal),
                };
                // cosⁿ is at most e^(−n·(1 − cos)), so this leaves out nothing above e⁻²⁰.
                if (front & ((cosine.max(0.0) - 1.0) * material.n).simd_gt(-20.0)).any_true() {
                    let highlight = natively(
                        cosine,
                        #[inline(always)]
                        |cosine| power::<S>(simd, cosine, material.n),
                    );
                    let highlight = front.select(highlight, f32x8::splat(simd, 0.0));
                    answer = answer + (gloss * Triple::splat(simd, material.ks.into())).times(highlight);
                }
            }
            sum = (sum + answer * intensity).or(mask(simd, rays.lanes), sum);
        }
        sum
    }

    #[inline(never)]
    pub fn surfaces(&self, at: &Contact<S>, lanes: u8) -> smallvec::SmallVec<[(usize, Surface<'a>); LANES]> {
        let surface = |lane| {
            let ray = Ray { origin: at.rays.origin.get(lane), direction: at.rays.direction.get(lane) };
            let hit = Hit { distance: at.hits.distance[lane], polygon: PolygonIx(at.hits.polygon[lane] as u32) };
            (lane, self.tracer.surface(&ray, hit).0)
        };
        lanes::each(lanes).map(surface).collect()
    }

    /// [`Light::seen_from`] for each lane, as rays that end at the light.
    #[inline(always)]
    fn toward(&self, light: &Light, at: &Contact<S>) -> Packet<S> {
        let simd = self.simd;
        let (direction, before) = match light.source {
            Source::Direction(direction) => (Triple::splat(simd, direction.into()), f64x8::splat(simd, f64::INFINITY)),
            Source::Point(position) => {
                let arm = Triple::splat(simd, position.into()) - at.point;
                let distance = arm.dot(arm).sqrt();
                (arm.times(distance.recip()), distance)
            }
        };
        Packet { origin: at.point, direction, after: f64x8::splat(simd, self.tracer.offset), before, lanes: 0 }
    }

    /// The share of each shadow ray that reaches its light.
    #[inline(always)]
    fn passed(&self, mut rays: Packet<S>) -> Colors<S> {
        let (simd, tracer) = (self.simd, self.tracer);
        let wanted = if tracer.has_glass { Wanted::Nearest } else { Wanted::Any };
        let mut passed: Colors<S> = Triple::splat(simd, [1.0; 3]);
        rays.before -= tracer.offset;
        while rays.lanes != 0 {
            let hits = tracer.caster.cast(&rays, wanted);
            if hits.lanes == 0 {
                break;
            }
            let mut kt: Colors<S> = Triple::splat(simd, [0.0; 3]);
            for lane in lanes::each(if tracer.has_glass { hits.lanes } else { 0 }) {
                kt.set(lane, tracer.scene.material(PolygonIx(hits.polygon[lane] as u32)).kt);
            }
            passed = (passed * kt).or(mask(simd, hits.lanes), passed);
            let is_left = passed.x.simd_ne(0.0) | passed.y.simd_ne(0.0) | passed.z.simd_ne(0.0);
            (rays.lanes, rays.after) = (hits.lanes & is_left.to_bitmask() as u8, hits.distance + tracer.offset);
        }
        passed
    }

    /// A finished block's pixels.
    #[inline(always)]
    pub fn develop(&self, block: &Block) -> [Srgb8; LANES] {
        let (simd, mut packed) = (self.simd, i32x8::splat(self.simd, 0));
        let exposure = self.tracer.scene.options.exposure as f32 / self.tracer.samples() as f32;
        for channel in block.color.iter().rev() {
            let exposed = f32x8::load_array_ref(simd, channel) * exposure;
            let level = natively(
                exposed,
                #[inline(always)]
                |linear| encode::<S>(simd, linear).bitcast(),
            );
            packed = packed << 8 | level.bitcast::<i32x8<S>>();
        }
        packed.to_array().map(|word| {
            let [r, g, b, _] = word.to_le_bytes();
            [r, g, b]
        })
    }
}
