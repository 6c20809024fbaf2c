//! The known terms of B = E + ρ·ΣF·B for each patch, and the direct light that it gets from the scene's lights.

use super::{
    form_factors::ray_casting::surface_offset,
    mesh::{Patch, PatchMesh, SurfacePoint},
};
use crate::{
    base::{Problem, Rgb, number, text},
    pipeline::{
        bvh::{RayCaster, RaySegment, ray_packet::HitQuery},
        shading::{Surface, phong, surface_point::FrontFace},
    },
    scene::{Material, PolygonIx, Ray, Scene},
};
use fearless_simd::{Level, dispatch};
use glam::{DVec3, Vec4};
use rayon::prelude::*;

/// The number of points of a patch at which its texture and its direct light are sampled.
const SAMPLES_PER_PATCH: u32 = 16;
/// Model files are full of pure white, with which the solution would not converge. The author of a setup did not choose
/// it, so it is taken to reflect this much.
const MAX_FILE_REFLECTANCE: f32 = 0.95;

/// The terms of the radiosity equation that are known before solving, with one entry for each patch.
#[derive(Clone, Debug, PartialEq)]
pub struct PatchLighting {
    /// The emission E.
    pub emission: Vec<Rgb>,
    /// The reflectance ρ.
    pub reflectance: Vec<Rgb>,
    /// The irradiance that comes straight from the scene's lights, which count only where nothing emits.
    pub direct: Option<Vec<Rgb>>,
    /// The power that is put in: ΣE·A, or what arrives from the lights.
    pub power: f64,
}

fn front_surface(scene: &Scene, point_on_polygon: SurfacePoint) -> Surface<'_> {
    FrontFace::of(scene, point_on_polygon.polygon).at(point_on_polygon.point)
}

/// Whether a polygon's colour comes from a texture, or is just as a model file has it.
fn is_from_file(scene: &Scene, polygon: PolygonIx) -> bool {
    let material = scene.material(polygon);
    let object = &scene.geometry.objects[scene.geometry.object_of(polygon)];
    let own = &object.placement.mesh.materials;
    material.has_varying_color() || own.iter().any(|own| (own.color, own.kd) == (material.color, material.kd))
}

/// The reflectance ρ = C·kd at a point.
#[inline(always)]
pub fn reflectance_at(scene: &Scene, surface: &Surface) -> Rgb {
    let reflectance = surface.color(scene) * surface.material.kd;
    let too_white = reflectance.max_element() > MAX_FILE_REFLECTANCE && is_from_file(scene, surface.polygon);
    if too_white { reflectance.min(Rgb::splat(MAX_FILE_REFLECTANCE)) } else { reflectance }
}

/// The origins of the shadow rays from some points of one polygon.
fn shadow_ray_origins(mesh: &PatchMesh, surfaces: &[Surface]) -> impl Iterator<Item = DVec3> {
    let geometry = &mesh.geometry;
    let polygon = surfaces[0].polygon;
    let flat = geometry.plane(polygon).normal.as_vec3();
    let vertices = geometry.vertices_of(polygon);
    let side = |k: usize| geometry.position(vertices[k]) - geometry.position(vertices[(k + 1) % vertices.len()]);
    let width = (0..vertices.len()).map(|k| side(k).length_squared()).fold(f64::MAX, f64::min).sqrt();
    let offset = surface_offset(mesh, polygon);
    // Near the edge of its own shadow a smooth surface is hidden by its facets, so rays start a little way out.
    surfaces.iter().map(move |&Surface { point, normal, .. }| {
        let is_bent = normal.cross(flat).length_squared() > 1e-10;
        point + offset + normal.as_dvec3() * if is_bent { 0.1 * width } else { 0.0 }
    })
}

/// For each of some points, Σ Il·(N·L) over the lights that it sees.
pub fn direct_irradiance(scene: &Scene, mesh: &PatchMesh, surfaces: &[Surface]) -> Vec<Rgb> {
    let caster = RayCaster::faceted(&mesh.geometry);
    let mut starts = Vec::with_capacity(surfaces.len());
    for same in surfaces.chunk_by(|a, b| a.polygon == b.polygon) {
        starts.extend(shadow_ray_origins(mesh, same));
    }
    let mut sums = vec![Rgb::ZERO; surfaces.len()];
    for light in &scene.lights {
        let mut segments = Vec::with_capacity(sums.len());
        let mut gains = Vec::with_capacity(sums.len());
        // These are found in a loop of their own, so that the processor can overlap their square roots and divisions.
        let beams = surfaces.iter().map(|surface| phong::incident(scene, surface, light));
        let beams = Vec::from_iter(beams.map(|beam| (beam.toward_light, beam.distance, beam.intensity)));
        for (k, (toward_light, distance, intensity)) in beams.into_iter().enumerate() {
            let n_dot_l = surfaces[k].normal.dot(toward_light);
            if n_dot_l > 0.0 {
                let ray = Ray { origin: starts[k], direction: toward_light.as_dvec3() };
                segments.push(RaySegment { ray, t_min: 0.0, t_max: distance });
                gains.push((k, intensity * n_dot_l));
            }
        }
        for ((k, gain), blocker) in gains.into_iter().zip(caster.intersect_segments(&segments, HitQuery::Any)) {
            if blocker.is_none() {
                sums[k] += gain;
            }
        }
    }
    sums
}

/// The mean over a patch of the `values` at some of its points.
fn mean_over(scene: &Scene, patch: &Patch, values: impl Fn(&[Surface]) -> Vec<Rgb>) -> Rgb {
    let surfaces = Vec::from_iter((0..SAMPLES_PER_PATCH).map(|k| front_surface(scene, patch.sequence_point(k))));
    values(&surfaces).into_iter().sum::<Rgb>() / SAMPLES_PER_PATCH as f32
}

impl PatchLighting {
    pub fn new(scene: &Scene, mesh: &PatchMesh) -> Result<Self, Problem> {
        let material = |patch: &Patch| scene.material(patch.centre.polygon);
        let emission: Vec<Rgb> = mesh.patches.iter().map(|patch| material(patch).emit).collect();
        let reflects = |patch: &Patch| match material(patch).texture {
            Some(_) => mean_over(scene, patch, |all| all.iter().map(|it| reflectance_at(scene, it)).collect()),
            None => reflectance_at(scene, &front_surface(scene, patch.centre)),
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
        let lit = |patch| mean_over(scene, patch, |all| direct_irradiance(scene, mesh, all));
        let direct: Option<Vec<Rgb>> = (!emits).then(|| mesh.patches.par_iter().map(lit).collect());
        let power = total_power(mesh, direct.as_ref().unwrap_or(&emission));
        Ok(Self { emission, reflectance, direct, power })
    }

    /// What patch i sends out before any light from other patches reaches it.
    #[inline]
    pub fn source(&self, i: usize) -> Rgb {
        self.direct.as_ref().map_or(self.emission[i], |direct| self.reflectance[i] * direct[i])
    }
}

/// The power B·A of each patch, summed over the channels. A solver does this twice for every shot, so it uses SIMD.
pub fn patch_powers(mesh: &PatchMesh, radiosities: &[Rgb]) -> Vec<f32> {
    let mut powers = vec![0.0; radiosities.len()];
    dispatch!(Level::new(), _simd => for ((power, b), area) in powers.iter_mut().zip(radiosities).zip(&mesh.area_fractions) {
        *power = b.element_sum() * area;
    });
    powers
}

/// Σ B·A over all the patches and channels.
pub fn total_power(mesh: &PatchMesh, radiosities: &[Rgb]) -> f64 {
    // Short runs are summed in single precision, which is quicker and loses nothing that shows.
    let powers = patch_powers(mesh, radiosities);
    let (fours, rest) = powers.as_chunks();
    let run = |run: &[[f32; 4]]| run.iter().map(|&four| Vec4::from_array(four)).sum::<Vec4>().element_sum();
    fours.chunks(16).map(run).chain(rest.iter().copied()).map(f64::from).sum()
}

/// Whether two scenes with the same patches are sure to have the same [`PatchLighting`].
pub fn have_same_lighting(a: &Scene, b: &Scene) -> bool {
    let same = |(a, b): (&Material, &Material)| {
        (a.color, a.kd, a.emit, &a.texture, a.uses_vertex_colors)
            == (b.color, b.kd, b.emit, &b.texture, b.uses_vertex_colors)
    };
    let rules = |scene: &Scene| (scene.options.mistakes, scene.options.light_at_infinity, scene.options.normalization);
    // The default light follows the camera, which must not matter where lights do not count.
    let emits = a.materials.iter().any(|material| material.emit != Rgb::ZERO);
    a.materials.iter().zip(&b.materials).all(same) && rules(a) == rules(b) && (emits || a.lights == b.lights)
}
