//! The known terms of B = E + ρ·ΣF·B for each patch, and the light that lamps without area put on it.

use super::{
    factors::rays::{PatchCaster, lifted},
    mesh::{Mesh, Patch, Spot},
};
use crate::{
    base::{Problem, Rgb, number, text},
    scene::{Material, PolygonIx, Scene},
    shade::{Surface, phong},
};
use rayon::prelude::*;

/// The points of a patch at which its texture and its direct light are sampled.
const SAMPLES: u32 = 16;
/// Files are full of pure white, which the author of a setup did not choose. It is taken to reflect this much.
const WHITEST: f32 = 0.95;

/// See the module.
#[derive(Clone, Debug, PartialEq)]
pub struct Surfaces {
    /// E.
    pub emission: Vec<Rgb>,
    /// ρ.
    pub reflectance: Vec<Rgb>,
    /// The irradiance that comes straight from the scene's lights, which count only where nothing emits.
    pub direct: Option<Vec<Rgb>>,
    /// The power that is put in: ΣE·A, or what arrives from the lights.
    pub power: f64,
}

fn front(scene: &Scene, spot: Spot) -> Surface<'_> {
    Surface::on_polygon(scene, spot.polygon, spot.point, scene.geometry.plane(spot.polygon).normal.as_vec3())
}

/// Whether a polygon's colour comes from a texture, or is just as a model file has it.
fn is_from_file(scene: &Scene, polygon: PolygonIx) -> bool {
    let (material, object) = (scene.material(polygon), &scene.geometry.objects[scene.geometry.object_of(polygon)]);
    let own = &object.placement.mesh.materials;
    material.is_patterned() || own.iter().any(|own| (own.color, own.kd) == (material.color, material.kd))
}

/// ρ at a point: C·kd.
pub fn reflectance_at(scene: &Scene, spot: Spot) -> Rgb {
    let reflectance = front(scene, spot).color(scene) * scene.material(spot.polygon).kd;
    let too_white = reflectance.max_element() > WHITEST && is_from_file(scene, spot.polygon);
    if too_white { reflectance.min(Rgb::splat(WHITEST)) } else { reflectance }
}

/// Σ Il·(N·L) over the lights that a point sees.
pub fn direct_at(scene: &Scene, mesh: &Mesh, caster: &PatchCaster, spot: Spot) -> Rgb {
    let surface = front(scene, spot);
    // Near the edge of its own shadow a smooth surface is hidden by its facets, so rays start a little way out.
    let bend = surface.normal.cross(scene.geometry.plane(spot.polygon).normal.as_vec3()).length();
    let corners = || scene.geometry.corners_of(spot.polygon).iter().map(|&corner| scene.geometry.position(corner));
    let width = || corners().zip(corners().cycle().skip(1)).map(|(a, b)| a.distance(b)).fold(f64::MAX, f64::min);
    let origin = lifted(mesh, spot) + surface.normal.as_dvec3() * if bend > 1e-5 { 0.1 * width() } else { 0.0 };
    let beams = scene.lights.iter().map(|light| phong::beam(scene, &surface, light));
    beams
        .filter(|beam| beam.n_dot_l > 0.0 && caster.is_clear(origin, beam.toward_light.as_dvec3(), beam.distance))
        .map(|beam| beam.intensity * beam.n_dot_l)
        .sum()
}

fn mean_over(patch: &Patch, value: impl Fn(Spot) -> Rgb) -> Rgb {
    (0..SAMPLES).map(|k| value(patch.spot(k))).sum::<Rgb>() / SAMPLES as f32
}

impl Surfaces {
    pub fn new(scene: &Scene, mesh: &Mesh) -> Result<Self, Problem> {
        let material = |patch: &Patch| scene.material(patch.centre.polygon);
        let emission: Vec<Rgb> = mesh.patches.iter().map(|patch| material(patch).emit).collect();
        let reflects = |patch: &Patch| match material(patch).texture {
            Some(_) => mean_over(patch, |spot| reflectance_at(scene, spot)),
            None => reflectance_at(scene, patch.centre),
        };
        let reflectance: Vec<Rgb> = mesh.patches.iter().map(reflects).collect();
        if let Some((patch, &found)) = mesh.patches.iter().zip(&reflectance).find(|(_, rho)| rho.max_element() >= 1.0) {
            let key = format!("object.{}.kd", scene.geometry.object_of(patch.centre.polygon));
            return Err(Problem::new(text!("problem-reflectance", found = number::rgb(found, 2))).at_key(key));
        }
        let emits = emission.iter().any(|&emitted| emitted != Rgb::ZERO);
        if !emits && scene.lights.is_empty() {
            return Err(Problem::new(text!("problem-nothing-shines")).at_key("light"));
        }
        let direct: Option<Vec<Rgb>> = (!emits).then(|| {
            let caster = PatchCaster::new(mesh);
            mesh.patches
                .par_iter()
                .map(|patch| mean_over(patch, |spot| direct_at(scene, mesh, &caster, spot)))
                .collect()
        });
        let power = power(mesh, direct.as_ref().unwrap_or(&emission));
        Ok(Self { emission, reflectance, direct, power })
    }

    /// What patch i sends out before any light from other patches reaches it.
    #[inline]
    pub fn source(&self, i: usize) -> Rgb {
        self.direct.as_ref().map_or(self.emission[i], |direct| self.reflectance[i] * direct[i])
    }
}

/// Σ B·A over all the patches and channels.
pub fn power(mesh: &Mesh, radiosities: &[Rgb]) -> f64 {
    // Short runs are summed in single precision, which is quicker and loses nothing that shows.
    let run = |(bs, areas): (&[Rgb], &[f32])| bs.iter().zip(areas).map(|(b, area)| b * area).sum::<Rgb>().element_sum();
    radiosities.chunks(32).zip(mesh.shares.chunks(32)).map(run).map(f64::from).sum()
}

/// Whether two scenes with the same patches are sure to have the same surfaces.
pub fn are_alike(a: &Scene, b: &Scene) -> bool {
    let same = |(a, b): (&Material, &Material)| {
        (a.color, a.kd, a.emit, &a.texture, a.is_painted) == (b.color, b.kd, b.emit, &b.texture, b.is_painted)
    };
    let rules = |scene: &Scene| (scene.options.mistakes, scene.options.light_at_infinity, scene.options.normalization);
    // The default light follows the camera, which must not matter where lights do not count.
    let emits = a.materials.iter().any(|material| material.emit != Rgb::ZERO);
    a.materials.iter().zip(&b.materials).all(same) && rules(a) == rules(b) && (emits || a.lights == b.lights)
}
