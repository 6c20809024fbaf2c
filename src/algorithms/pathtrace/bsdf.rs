//! How a surface scatters light (its BSDF), and choosing at random the direction in which a path goes on.

use super::Intersection;
use crate::{
    base::Rgb,
    pipeline::shading::optics::SecondaryRays,
    scene::Scene,
    step::{SourceFile, this_source},
};
use fastrand::Rng;
use glam::{DVec3, Vec3};

pub const SOURCE: SourceFile = this_source!("bsdf.rs");

/// One of the ways in which a path can leave a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Lobe {
    /// The path has not left a surface yet, or has been absorbed.
    #[default]
    None,
    Matt,
    Mirror,
    Glass,
}

/// The three lobes of a surface, for a path that arrives from one direction.
pub struct Bsdf {
    /// The fractions of the light that are scattered (ρ), mirrored (kr) and transmitted (kt).
    pub matt: Rgb,
    mirror: Rgb,
    glass: Rgb,
    /// The reflected and refracted directions. A purely matt surface has none.
    specular: Option<SecondaryRays>,
    normal: Vec3,
    incoming: DVec3,
}

/// The direction that was chosen for a path.
pub struct BsdfSample {
    pub lobe: Lobe,
    pub direction: DVec3,
    /// The lobe's fraction of the light, divided by the probability of choosing that lobe.
    pub weight: Rgb,
}

impl Bsdf {
    /// The lobes are scaled down if together they would give back more light than arrives.
    #[inline(always)]
    pub fn at(scene: &Scene, hit: &Intersection, incoming: DVec3) -> Self {
        let surface = &hit.surface;
        let material = surface.material;
        let is_specular = material.kr + material.kt != Rgb::ZERO;
        let specular = is_specular.then(|| SecondaryRays::at(scene, surface, incoming, hit.is_back));
        let mut matt = if hit.is_back { Rgb::ZERO } else { surface.color(scene) * material.kd };
        let [mut mirror, mut glass] = specular.map_or([Rgb::ZERO; 2], |rays| [rays.kr, rays.kt]);
        let total = (matt + mirror + glass).max_element();
        if total > 1.0 {
            matt /= total;
            mirror /= total;
            glass /= total;
        }
        Self { matt, mirror, glass, specular, normal: surface.normal, incoming }
    }

    /// Chooses a lobe with a probability in proportion to its strength, and then a direction in that lobe.
    #[inline(always)]
    pub fn sample(&self, rng: &mut Rng) -> BsdfSample {
        let [matt, mirror, glass] = [self.matt, self.mirror, self.glass].map(Rgb::max_element);
        let total = matt + mirror + glass;
        if total == 0.0 {
            return BsdfSample { lobe: Lobe::None, direction: self.incoming, weight: Rgb::ZERO };
        }
        if let Some(rays) = &self.specular {
            let choice = rng.f32() * total;
            if choice < glass {
                let weight = self.glass * (total / glass);
                return BsdfSample { lobe: Lobe::Glass, direction: rays.refracted, weight };
            }
            // Rounding must not choose a matt lobe that the surface does not have.
            if choice < glass + mirror || matt == 0.0 && mirror > 0.0 {
                let weight = self.mirror * (total / mirror);
                return BsdfSample { lobe: Lobe::Mirror, direction: rays.reflected, weight };
            }
        }
        let weight = self.matt * (total / matt.max(f32::MIN_POSITIVE));
        BsdfSample { lobe: Lobe::Matt, direction: sample_cosine_hemisphere(self.normal, rng), weight }
    }
}

/// A direction with the density cos θ / π about `normal`. It is a uniform point of a disc, raised to the hemisphere.
#[inline(always)]
fn sample_cosine_hemisphere(normal: Vec3, rng: &mut Rng) -> DVec3 {
    // One step of Newton's method turns a vector of unit length in 32 bits into one of unit length in 64.
    let normal = normal.as_dvec3() * (1.5 - 0.5 * normal.as_dvec3().length_squared());
    let (tangent, bitangent) = normal.any_orthonormal_pair();
    loop {
        let x = 2.0 * rng.f64() - 1.0;
        let y = 2.0 * rng.f64() - 1.0;
        if x * x + y * y < 1.0 {
            return tangent * x + bitangent * y + normal * (1.0 - x * x - y * y).sqrt();
        }
    }
}
