//! Direct lighting, or next event estimation: at each matt hit, a shadow ray is sent straight toward a light source.

use super::PathTracer;
use crate::{
    base::Rgb,
    pipeline::{
        bvh::{Hit, RaySegment},
        shading::{Surface, phong},
    },
    scene::{PolygonIx, Ray},
    step::{SourceFile, this_source},
};
use fastrand::Rng;
use glam::DVec3;
use std::f64::consts::PI;

pub const SOURCE: SourceFile = this_source!("direct_light.rs");

/// A ray toward an emitter or a light, with what the path gains if nothing blocks it.
#[derive(Clone, Copy)]
pub struct ShadowRay {
    pub segment: RaySegment,
    /// The emitter that the ray must hit first. A ray toward a light must hit nothing.
    emitter: Option<PolygonIx>,
    contribution: Rgb,
}

impl ShadowRay {
    /// What the path gains, given the ray's first hit.
    #[inline]
    pub fn contribution_given(&self, first_hit: Option<Hit>) -> Rgb {
        let is_unblocked = first_hit.map(|hit| hit.polygon) == self.emitter;
        // A product is faster than a branch here, since the outcome cannot be predicted.
        self.contribution * f32::from(is_unblocked)
    }
}

/// The result of direct lighting at one hit.
#[derive(Default)]
pub struct DirectLight {
    /// The radiance that the path gains.
    pub radiance: Rgb,
    /// The point of an emitter that was sampled.
    pub emitter_point: Option<DVec3>,
}

impl PathTracer {
    /// A light has no area for a path to hit, so lights are always sampled. For emitters it is an option.
    #[inline]
    pub fn samples_direct_light(&self) -> bool {
        if self.has_emitters { self.scene.options.sample_lamps } else { !self.scene.lights.is_empty() }
    }

    /// `weight` times the light that arrives straight from one random point of an emitter, or else from the scene's
    /// lights. `trace_shadow` says what each shadow ray contributes.
    #[inline(always)]
    pub fn sample_direct_light(
        &self,
        surface: &Surface,
        weight: Rgb,
        rng: &mut Rng,
        mut trace_shadow: impl FnMut(ShadowRay) -> Rgb,
    ) -> DirectLight {
        if !self.has_emitters {
            return DirectLight { radiance: self.sum_lights(surface, weight, trace_shadow), emitter_point: None };
        }
        let Some(sample) = self.emitters.sample(rng) else { return DirectLight::default() };
        let to_emitter = sample.point - surface.point;
        let distance_squared = to_emitter.length_squared();
        // Both cosines are still multiplied by the distance, which saves a square root if either faces away.
        let cos_surface = surface.normal.as_dvec3().dot(to_emitter);
        let cos_emitter = -sample.normal.dot(to_emitter);
        if cos_surface <= 0.0 || cos_emitter <= 0.0 {
            return DirectLight { radiance: Rgb::ZERO, emitter_point: Some(sample.point) };
        }
        let geometry_term = cos_surface * cos_emitter / (PI * distance_squared * distance_squared);
        let distance = distance_squared.sqrt();
        let shadow_ray = ShadowRay {
            segment: self.shadow_segment(surface, to_emitter * distance.recip(), distance * 1.001),
            emitter: Some(sample.polygon),
            contribution: weight * sample.power * geometry_term as f32,
        };
        DirectLight { radiance: trace_shadow(shadow_ray), emitter_point: Some(sample.point) }
    }

    /// `weight` times the light that arrives from all of the scene's lights.
    #[inline(always)]
    fn sum_lights(&self, surface: &Surface, weight: Rgb, mut trace_shadow: impl FnMut(ShadowRay) -> Rgb) -> Rgb {
        let mut sum = Rgb::ZERO;
        for light in &self.scene.lights {
            let incident = phong::incident(&self.scene, surface, light);
            let cosine = surface.normal.dot(incident.toward_light);
            if cosine > 0.0 {
                let t_max = incident.distance - self.ray_offset;
                let segment = self.shadow_segment(surface, incident.toward_light.as_dvec3(), t_max);
                sum += trace_shadow(ShadowRay {
                    segment,
                    emitter: None,
                    contribution: weight * incident.intensity * cosine,
                });
            }
        }
        sum
    }

    #[inline(always)]
    fn shadow_segment(&self, surface: &Surface, direction: DVec3, t_max: f64) -> RaySegment {
        RaySegment { ray: Ray { origin: surface.point, direction }, t_min: self.ray_offset, t_max }
    }

    /// Casts a shadow ray, and returns what it contributes.
    pub(super) fn trace_shadow(&self, ray: ShadowRay) -> Rgb {
        ray.contribution_given(self.caster.intersect_segment(&ray.segment))
    }
}
