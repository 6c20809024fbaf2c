//! The laws of reflection and refraction. Every normal here points to the side that the ray comes from.

use crate::{
    base::{Mistake, Rgb},
    pipeline::shading::Surface,
    scene::Scene,
    step::{SourceFile, this_source},
};
use glam::DVec3;

pub const SOURCE: SourceFile = this_source!("optics.rs");

/// Returns the reflected direction, for which θr = θi.
#[inline]
pub fn reflect(direction: DVec3, normal: DVec3) -> DVec3 {
    direction - normal * (2.0 * direction.dot(normal))
}

/// Returns the refracted direction, for which sin θt = `ratio`·sin θi, or `None` on total internal reflection.
#[inline]
pub fn refract(direction: DVec3, normal: DVec3, ratio: f64) -> Option<DVec3> {
    let cosine = -direction.dot(normal);
    let squared = 1.0 - (1.0 - cosine * cosine) * (ratio * ratio);
    (squared >= 0.0).then(|| direction * ratio + normal * (cosine * ratio - squared.sqrt()))
}

/// Returns the fraction of unpolarised light that is reflected, given cos θi, cos θt and the refractive indices.
pub fn fresnel(incident: f64, transmitted: f64, [from, to]: [f64; 2]) -> f64 {
    let reflectance = |a: f64, b: f64| if a + b == 0.0 { 1.0 } else { ((a - b) / (a + b)).powi(2) };
    reflectance(from * incident, to * transmitted).midpoint(reflectance(to * incident, from * transmitted))
}

/// Returns the angle of incidence, in degrees, beyond which reflection is total.
pub fn critical_angle(ratio: f64) -> f64 {
    ratio.recip().min(1.0).asin().to_degrees()
}

/// Returns the refractive indices on the incoming and the outgoing side of a solid's surface.
#[inline]
pub fn refractive_indices(scene: &Scene, ior: f64, leaving: bool) -> [f64; 2] {
    if leaving && !scene.has_mistake(Mistake::IndexNotInverted) { [ior, 1.0] } else { [1.0, ior] }
}

/// The reflected and the refracted ray that start at a hit, each with its coefficient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SecondaryRays {
    pub kr: Rgb,
    pub reflected: DVec3,
    pub kt: Rgb,
    pub refracted: DVec3,
    /// Whether the material is transparent, but total internal reflection lets nothing through.
    pub is_total_reflection: bool,
    /// The cosine of the angle of incidence.
    pub cosine: f64,
    /// The refractive indices on the incoming and the outgoing side.
    pub indices: [f64; 2],
}

impl SecondaryRays {
    /// Computes both rays for a ray that arrives along `direction`, and is either `leaving` the solid or entering it.
    #[inline]
    pub fn at(scene: &Scene, surface: &Surface, direction: DVec3, leaving: bool) -> Self {
        let material = surface.material;
        let normal = surface.normal.as_dvec3().normalize();
        let indices = refractive_indices(scene, material.ior, leaving);
        let refracted = if material.kt == Rgb::ZERO {
            Some(direction)
        } else {
            refract(direction, normal, indices[0] / indices[1])
        };
        let (kr, kt) = match refracted {
            Some(refracted) if scene.conventions.fresnel => {
                let reflectance = fresnel(-direction.dot(normal), -refracted.dot(normal), indices) as f32;
                (material.kr + material.kt * reflectance, material.kt * (1.0 - reflectance))
            }
            Some(_) => (material.kr, material.kt),
            None if scene.has_mistake(Mistake::LostTotalReflection) => (material.kr, Rgb::ZERO),
            None => (material.kr + material.kt, Rgb::ZERO),
        };
        let reflected = reflect(direction, normal);
        let cosine = -direction.dot(normal);
        Self {
            kr,
            reflected,
            kt,
            refracted: refracted.unwrap_or(direction),
            is_total_reflection: refracted.is_none(),
            cosine,
            indices,
        }
    }

    /// Returns sin θt / sin θi.
    pub fn ratio(&self) -> f64 {
        self.indices[0] / self.indices[1]
    }

    /// Returns θi and θt, in degrees.
    pub fn angles(&self) -> [f64; 2] {
        let incidence = self.cosine.clamp(-1.0, 1.0).acos();
        [incidence, (incidence.sin() * self.ratio()).min(1.0).asin()].map(f64::to_degrees)
    }
}
