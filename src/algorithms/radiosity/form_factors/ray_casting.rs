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

/// The way from a polygon to just in front of it, from where it is not itself in the way.
pub fn surface_offset(mesh: &PatchMesh, polygon: PolygonIx) -> DVec3 {
    mesh.geometry.plane(polygon).normal * (mesh.geometry.bounds.radius() * 2e-5)
}

pub fn offset_point(mesh: &PatchMesh, spot: SurfacePoint) -> DVec3 {
    spot.point + surface_offset(mesh, spot.polygon)
}

/// Finds what rays end on.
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

/// Casts `count` rays from the foot of a hemicube. Points spread evenly over a disc and raised to the hemisphere are
/// as dense as cos θ, so every ray stands for the same part of F.
pub fn cast(mesh: &PatchMesh, from: &Hemicube, count: u32, mut visit: impl FnMut(VisibleItem, f64)) {
    let (caster, golden) = (PatchCaster::new(mesh), DVec2::from_angle(PI * (3.0 - 5.0_f64.sqrt())));
    let (share, mut bearing) = (1.0 / f64::from(count), DVec2::X);
    for k in 0..count {
        let squared = (f64::from(k) + 0.5) * share;
        let direction = (bearing * squared.sqrt()).extend((1.0 - squared).sqrt());
        visit(caster.item(from.eye, from.to_world * direction), share);
        bearing = golden.rotate(bearing);
    }
}

/// Takes the integrand between two centres for its value all over both patches, which holds only when they are far apart.
pub fn between_centres(mesh: &PatchMesh, i: PatchIx) -> RowAccumulator {
    let (caster, mut sum) = (PatchCaster::new(mesh), RowAccumulator::new(mesh));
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
