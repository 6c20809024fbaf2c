//! Finding the flat surfaces. Each is made of the polygons of one material in one plane, however a model has divided
//! them.

use crate::scene::{Geometry, PolygonIx, mesh::area_vector};
use glam::DVec3;
use std::collections::HashMap;

/// One flat surface.
#[derive(Clone, Debug)]
pub struct PlanarRegion {
    pub polygons: Vec<PolygonIx>,
    pub area: f64,
    pub normal: DVec3,
    /// The middle of its first polygon.
    pub origin: DVec3,
    material: u32,
}

pub fn area_of(geometry: &Geometry, polygon: PolygonIx) -> f64 {
    area_vector(&geometry.positions, geometry.vertices_of(polygon)).length()
}

pub fn vertex_positions(geometry: &Geometry, polygon: PolygonIx) -> impl Iterator<Item = DVec3> + Clone {
    geometry.vertices_of(polygon).iter().map(|&vertex| geometry.position(vertex))
}

/// The regions with at least the `least` area, in the order of their first polygons. A polygon belongs to none if its
/// normals show that it approximates a curved surface.
pub fn find(geometry: &Geometry, least: f64) -> Vec<PlanarRegion> {
    const STEPS: f64 = 2000.0;
    let mut regions = Vec::<PlanarRegion>::new();
    let mut known = HashMap::new();
    for polygon in geometry.indices() {
        let plane = geometry.plane(polygon);
        let material = geometry.material_index(polygon);
        let area = area_of(geometry, polygon);
        let mut normals = geometry.vertices_of(polygon).iter().filter_map(|&vertex| geometry.vertex_normal(vertex));
        if area == 0.0 || normals.any(|normal| normal.as_dvec3().dot(plane.normal).abs() < 0.9998) {
            continue;
        }
        let rounded = (plane.normal.extend(5.0 * plane.offset / geometry.bounds.radius()) * STEPS).round().as_ivec4();
        let index = *known.entry((material, rounded)).or_insert_with(|| {
            let origin =
                vertex_positions(geometry, polygon).sum::<DVec3>() / geometry.vertices_of(polygon).len() as f64;
            regions.push(PlanarRegion { polygons: Vec::new(), area: 0.0, normal: plane.normal, origin, material });
            regions.len() - 1
        });
        regions[index].polygons.push(polygon);
        regions[index].area += area;
    }
    regions.retain(|region| region.area >= least);
    join_nearly_coplanar(regions)
}

/// Joins regions that lie in one plane to within a degree or so, as the two halves of a measured wall do.
fn join_nearly_coplanar(regions: Vec<PlanarRegion>) -> Vec<PlanarRegion> {
    /// The halves of a face follow one another, so a region is compared with only this many before it.
    const LOOK_BACK: usize = 64;
    let mut joined: Vec<PlanarRegion> = Vec::new();
    for region in regions {
        let fits = |other: &&mut PlanarRegion| {
            let apart = region.origin - other.origin;
            other.material == region.material
                && other.normal.dot(region.normal) > 0.9998
                && other.normal.dot(apart).abs() < 0.005 * apart.length().min(region.area.sqrt())
        };
        match joined.iter_mut().rev().take(LOOK_BACK).find(fits) {
            Some(other) => {
                other.polygons.extend(region.polygons);
                other.area += region.area;
            }
            None => joined.push(region),
        }
    }
    joined
}
