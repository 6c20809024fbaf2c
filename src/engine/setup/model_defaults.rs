//! Guesses for a model that is opened without a setup: which way is up, and where its light is.

use crate::{
    base::{Rgb, color, files},
    pipeline::bvh::RayCaster,
    scene::{
        Geometry, Light, Material, Ray,
        light::LightSource,
        mesh::{Mesh, area_vector},
        render_options::Up,
    },
};
use glam::DVec3;
use std::{path::Path, sync::Arc};

/// An STL file comes from CAD, so z is up unless the model clearly has a flat base at its lowest y. Other formats have
/// y up.
pub fn guess_up_axis(path: &Path, mesh: &Mesh) -> Up {
    let base_area = |axis: usize| {
        let (least, most) =
            mesh.positions.iter().fold((f64::MAX, f64::MIN), |(a, b), p| (a.min(p[axis]), b.max(p[axis])));
        let faces = mesh.faces.iter().map(|face| &mesh.vertices[face.vertices.range()]);
        let is_low = |position: u32| mesh.positions[position as usize][axis] - least <= 1e-3 * (most - least);
        faces
            .filter(|vertices| vertices.iter().all(|vertex| is_low(vertex.position)))
            .map(|vertices| area_vector(&mesh.positions, vertices).length())
            .sum::<f64>()
    };
    if files::extension(path) == "stl" && base_area(1) <= 2.0 * base_area(2) { Up::Z } else { Up::Y }
}

/// Returns a light just in front of the brightest emitter, if that point is inside a room.
pub fn guess_light(geometry: &Arc<Geometry>, materials: &[Material]) -> Option<Light> {
    const RAYS: u32 = 64;
    let brightest = materials.iter().map(|material| color::mean(material.emit)).fold(0.0, f32::max);
    let emitters = geometry
        .faces
        .iter()
        .filter(|face| brightest > 0.0 && color::mean(materials[face.material as usize].emit) == brightest);
    let mut centroid = DVec3::ZERO;
    let mut net_area = DVec3::ZERO;
    let mut total_area = 0.0;
    for face in emitters {
        let area = area_vector(&geometry.positions, &geometry.vertices[face.vertices.range()]);
        centroid += geometry.outline(face.vertices).sum::<DVec3>() / f64::from(face.vertices.len) * area.length();
        net_area += area;
        total_area += area.length();
    }
    let centroid = centroid / total_area;
    if !centroid.is_finite() {
        return None;
    }
    // The light moves toward the centre of the room. A closed emitter, whose area vectors cancel, would shut it in, so
    // then it also moves by the emitter's size.
    let inward = (geometry.bounds.center() - centroid).normalize_or_zero();
    let clearance = if net_area.length() < total_area / 2.0 { total_area.sqrt() / 2.0 } else { 0.0 };
    let origin = centroid + inward * (0.1 * geometry.bounds.radius() + clearance);
    // The point is inside a room if two thirds of some rays hit a wall. A golden-angle spiral spreads them evenly.
    let caster = RayCaster::exact(geometry);
    let hits_wall = |&ray: &u32| {
        let z = 1.0 - f64::from(2 * ray + 1) / f64::from(RAYS);
        let angle = f64::from(ray) * 2.399_963;
        let direction = (glam::DVec2::from_angle(angle) * (1.0 - z * z).sqrt()).extend(z);
        caster
            .intersect_within(&Ray { origin, direction }, f64::INFINITY)
            .is_some_and(|hit| hit.distance > 0.05 * geometry.bounds.radius())
    };
    let hits = (0..RAYS).filter(hits_wall).count() as u32;
    (hits * 3 >= RAYS * 2).then(|| Light::new(LightSource::Point(origin), Rgb::ONE))
}
