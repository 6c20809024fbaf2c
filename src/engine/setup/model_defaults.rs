//! What is guessed about a model that is opened alone: which way is up, and where its light is.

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

/// STL comes from CAD, where z is up, unless the model plainly stands on its least y. Other formats have y up.
pub fn guess_up_axis(path: &Path, mesh: &Mesh) -> Up {
    let base = |axis: usize| {
        let (least, most) =
            mesh.positions.iter().fold((f64::MAX, f64::MIN), |(a, b), p| (a.min(p[axis]), b.max(p[axis])));
        let faces = mesh.faces.iter().map(|face| &mesh.vertices[face.vertices.range()]);
        let is_low = |position: u32| mesh.positions[position as usize][axis] - least <= 1e-3 * (most - least);
        faces
            .filter(|corners| corners.iter().all(|corner| is_low(corner.position)))
            .map(|corners| area_vector(&mesh.positions, corners).length())
            .sum::<f64>()
    };
    if files::extension(path) == "stl" && base(1) <= 2.0 * base(2) { Up::Z } else { Up::Y }
}

/// A light just in front of the strongest glowing material, if that is inside a room.
pub fn guess_light(geometry: &Arc<Geometry>, materials: &[Material]) -> Option<Light> {
    const LOOKS: u32 = 64;
    let brightest = materials.iter().map(|material| color::mean(material.emit)).fold(0.0, f32::max);
    let glowing = geometry
        .faces
        .iter()
        .filter(|face| brightest > 0.0 && color::mean(materials[face.material as usize].emit) == brightest);
    let (mut middle, mut facing, mut total) = (DVec3::ZERO, DVec3::ZERO, 0.0);
    for face in glowing {
        let area = area_vector(&geometry.positions, &geometry.vertices[face.vertices.range()]);
        middle += geometry.outline(face.vertices).sum::<DVec3>() / f64::from(face.vertices.len) * area.length();
        (facing, total) = (facing + area, total + area.length());
    }
    // A closed lamp faces no way, and would shut a light in. Its light goes toward the middle of the room.
    let middle = Some(middle / total).filter(|middle| middle.is_finite())?;
    let inward = (geometry.bounds.center() - middle).normalize_or_zero();
    let origin = middle
        + inward
            * (0.1 * geometry.bounds.radius() + if facing.length() < total / 2.0 { total.sqrt() / 2.0 } else { 0.0 });
    let caster = RayCaster::exact(geometry);
    let is_walled = |&look: &u32| {
        let (z, turn) = (1.0 - f64::from(2 * look + 1) / f64::from(LOOKS), f64::from(look) * 2.399_963);
        let direction = (glam::DVec2::from_angle(turn) * (1.0 - z * z).sqrt()).extend(z);
        caster
            .intersect_within(&Ray { origin, direction }, f64::INFINITY)
            .is_some_and(|hit| hit.distance > 0.05 * geometry.bounds.radius())
    };
    ((0..LOOKS).filter(is_walled).count() as u32 * 3 >= LOOKS * 2)
        .then(|| Light::new(LightSource::Point(origin), Rgb::ONE))
}
