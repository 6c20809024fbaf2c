//! Form factors by casting rays, and the estimate from centre to centre that a mistake puts in their place.

use super::{RowAccumulator, analytic, hemicube::Hemicube};
use crate::{
    algorithms::radiosity::mesh::{PatchIx, PatchMesh, SurfacePoint, VisibleItem},
    pipeline::bvh::RayCaster,
    scene::{PolygonIx, Ray},
    step::{SourceFile, this_source},
};
use glam::{DVec2, DVec3};
use std::f64::consts::PI;

pub const SOURCE: SourceFile = this_source!("ray_casting.rs");

/// The small offset from a polygon to just in front of it, from where a ray cannot hit the polygon itself.
pub fn surface_offset(mesh: &PatchMesh, polygon: PolygonIx) -> DVec3 {
    mesh.geometry.plane(polygon).normal * (mesh.geometry.bounds.radius() * 2e-5)
}

pub fn offset_point(mesh: &PatchMesh, on_polygon: SurfacePoint) -> DVec3 {
    on_polygon.point + surface_offset(mesh, on_polygon.polygon)
}

/// Finds the patches that rays hit.
pub struct PatchCaster<'a> {
    mesh: &'a PatchMesh,
    caster: RayCaster,
}

impl<'a> PatchCaster<'a> {
    pub fn new(mesh: &'a PatchMesh) -> Self {
        Self { mesh, caster: RayCaster::faceted(&mesh.geometry) }
    }

    pub fn item(&self, origin: DVec3, direction: DVec3) -> VisibleItem {
        let ray = Ray { origin, direction };
        let hit = self.caster.intersect_within(&ray, f64::INFINITY);
        hit.map_or(VisibleItem::Nothing, |hit| self.mesh.item(hit.polygon, ray.at(hit.distance), direction))
    }

    /// Whether nothing lies within `distance` of `origin` along `direction`.
    pub fn is_clear(&self, origin: DVec3, direction: DVec3, distance: f64) -> bool {
        self.caster.intersect_within(&Ray { origin, direction }, distance).is_none()
    }
}

/// Casts `count` rays from the centre of a hemicube. Points that are spread evenly over a disc and raised to the
/// hemisphere have the density cos θ, so every ray stands for the same part of F.
pub fn cast(mesh: &PatchMesh, from: &Hemicube, count: u32, mut visit: impl FnMut(VisibleItem, f64)) {
    let caster = PatchCaster::new(mesh);
    let golden = DVec2::from_angle(PI * (3.0 - 5.0_f64.sqrt()));
    let share = 1.0 / f64::from(count);
    let mut bearing = DVec2::X;
    for k in 0..count {
        let squared = (f64::from(k) + 0.5) * share;
        let direction = (bearing * squared.sqrt()).extend((1.0 - squared).sqrt());
        visit(caster.item(from.eye, from.to_world * direction), share);
        bearing = golden.rotate(bearing);
    }
}

/// Uses the integrand between two centres as its value all over both patches. That is right only when they are far
/// apart.
pub fn between_centres(mesh: &PatchMesh, i: PatchIx) -> RowAccumulator {
    let caster = PatchCaster::new(mesh);
    let mut sum = RowAccumulator::new(mesh);
    let end = |patch: PatchIx| (offset_point(mesh, mesh[patch].centre), mesh[patch].normal.as_dvec3());
    for j in mesh.indices().filter(|&j| j != i) {
        let factor = analytic::KernelTerms::new(end(i), end(j)).kernel() * mesh[j].area;
        let (direction, distance) = (end(j).0 - end(i).0).normalize_and_length();
        if factor > 1e-12 && caster.is_clear(end(i).0, direction, distance) {
            sum.add(VisibleItem::Patch(j), factor);
        }
    }
    sum
}
