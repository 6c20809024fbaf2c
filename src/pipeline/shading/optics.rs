//! The laws of reflection and refraction. A normal here is on the side that the ray comes from.

use crate::{
    base::{Mistake, Rgb},
    pipeline::shading::Surface,
    scene::Scene,
    step::{SourceFile, this_source},
};
use glam::DVec3;

pub const SOURCE: SourceFile = this_source!("optics.rs");

/// The mirrored direction: θr = θi.
#[inline]
pub fn reflect(direction: DVec3, normal: DVec3) -> DVec3 {
    direction - normal * (2.0 * direction.dot(normal))
}

/// The bent direction, where sin θt = `ratio`·sin θi; `None` if that would be more than 1.
#[inline]
pub fn refract(direction: DVec3, normal: DVec3, ratio: f64) -> Option<DVec3> {
    let cosine = -direction.dot(normal);
    let squared = 1.0 - (1.0 - cosine * cosine) * (ratio * ratio);
    (squared >= 0.0).then(|| direction * ratio + normal * (cosine * ratio - squared.sqrt()))
}

/// The share of unpolarised light that is reflected, given cos θi and cos θt.
pub fn fresnel(incident: f64, transmitted: f64, [from, to]: [f64; 2]) -> f64 {
    let reflectance = |a: f64, b: f64| if a + b == 0.0 { 1.0 } else { ((a - b) / (a + b)).powi(2) };
    reflectance(from * incident, to * transmitted).midpoint(reflectance(to * incident, from * transmitted))
}

/// The angle of incidence beyond which no ray gets out of a medium, in degrees.
pub fn critical_angle(ratio: f64) -> f64 {
    ratio.recip().min(1.0).asin().to_degrees()
}

/// The refractive index where a ray comes from, and where it goes, at the surface of a solid.
#[inline]
pub fn refractive_indices(scene: &Scene, ior: f64, leaving: bool) -> [f64; 2] {
    if leaving && !scene.has_mistake(Mistake::IndexNotInverted) { [ior, 1.0] } else { [1.0, ior] }
}

/// The two ways on from a hit, and the share that each has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SecondaryRays {
    pub kr: Rgb,
    pub reflected: DVec3,
    pub kt: Rgb,
    pub refracted: DVec3,
    /// Whether the surface would transmit, but the reflection is total.
    pub is_total_reflection: bool,
    /// cos θi.
    pub cosine: f64,
    /// The refractive index on this side, and on the other.
    pub indices: [f64; 2],
}

impl SecondaryRays {
    /// For a ray that arrives along `direction`, and is `leaving` the solid or else entering it.
    #[inline]
    pub fn at(scene: &Scene, surface: &Surface, direction: DVec3, leaving: bool) -> Self {
        let (material, normal) = (surface.material, surface.normal.as_dvec3().normalize());
        let indices = refractive_indices(scene, material.ior, leaving);
        let bent = if material.kt == Rgb::ZERO {
            Some(direction)
        } else {
            refract(direction, normal, indices[0] / indices[1])
        };
        let (kr, kt) = match bent {
            Some(bent) if scene.conventions.fresnel => {
                let share = fresnel(-direction.dot(normal), -bent.dot(normal), indices) as f32;
                (material.kr + material.kt * share, material.kt * (1.0 - share))
            }
            Some(_) => (material.kr, material.kt),
            None if scene.has_mistake(Mistake::LostTotalReflection) => (material.kr, Rgb::ZERO),
            None => (material.kr + material.kt, Rgb::ZERO),
        };
        let (reflected, cosine) = (reflect(direction, normal), -direction.dot(normal));
        Self {
            kr,
            reflected,
            kt,
            refracted: bent.unwrap_or(direction),
            is_total_reflection: bent.is_none(),
            cosine,
            indices,
        }
    }

    /// sin θt over sin θi.
    pub fn ratio(&self) -> f64 {
        self.indices[0] / self.indices[1]
    }

    /// θi and θt, in degrees.
    pub fn angles(&self) -> [f64; 2] {
        let incidence = self.cosine.clamp(-1.0, 1.0).acos();
        [incidence, (incidence.sin() * self.ratio()).min(1.0).asin()].map(f64::to_degrees)
    }
}
