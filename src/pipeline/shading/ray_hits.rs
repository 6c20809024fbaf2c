//! What the ray tracer and the path tracer share: eye rays, the range of a ray, and the surface at a hit.

use super::{Surface, normal_map, texture_coordinates};
use crate::{
    base::{Mistake, Pixel, Rgb},
    pipeline::bvh::{Hit, RayCaster, Sphere},
    scene::{Geometry, Lens, Material, PolygonIx, Ray, Scene},
    step::PixelSample,
};
use glam::{DVec2, DVec3, Vec2, Vec4};
use std::{
    f64::consts::{PI, TAU},
    ops::Range,
};

/// Moves every sample very slightly right, and even less down. A sample that lies exactly on a top or left edge then
/// hits that polygon, which matches the rasterisers' fill rule.
const SAMPLE_BIAS: DVec2 = DVec2::new(1.0 / 8192.0, 1.0 / 524_288.0);

/// Returns the position of a sample, relative to its pixel's top left corner.
#[inline]
pub fn sample_offset(scene: &Scene, sample: u32) -> DVec2 {
    let across = scene.options.samples;
    Pixel::new(sample % across, sample / across).center() / f64::from(across) + SAMPLE_BIAS
}

#[inline]
pub fn eye_ray(scene: &Scene, lens: &Lens, pixel: Pixel, sample: u32) -> Ray {
    lens.ray(DVec2::new(pixel.x.into(), pixel.y.into()) + sample_offset(scene, sample))
}

/// Returns the range of distances along an eye ray that lie between the near and far planes.
#[inline]
pub fn view_range(scene: &Scene, lens: &Lens, ray: &Ray) -> Range<f64> {
    let camera = &scene.camera;
    if camera.near.or(camera.far).is_none() {
        return 0.0..f64::INFINITY;
    }
    let ahead = -lens.eye_from_world.row(2).dot(ray.direction);
    camera.near.map_or(0.0, |near| near / ahead)..camera.far.map_or(f64::INFINITY, |far| far / ahead)
}

/// Returns the distance within which a secondary ray ignores hits, so that rounding cannot make it hit its own surface.
pub fn ray_epsilon(scene: &Scene) -> f64 {
    let bounds = scene.geometry.bounds;
    let offset = 1e-8 * bounds.radius() + 1e-13 * (bounds.center().length() + scene.camera.eye.length());
    if scene.has_mistake(Mistake::NoRayOffset) { 0.0 } else { offset }
}

/// Returns the surface at a hit, and whether the ray is leaving the solid there.
#[inline(always)]
pub fn surface<'a>(
    scene: &'a Scene,
    caster: &RayCaster,
    ray: &Ray,
    Hit { distance, polygon }: Hit,
) -> (Surface<'a>, bool) {
    let point = ray.at(distance);
    let view = -ray.direction.as_vec3();
    let Some(sphere) = caster.sphere(polygon) else {
        let leaving = scene.geometry.plane(polygon).normal.as_vec3().dot(view) < 0.0;
        return (normal_map::apply_silently(scene, Surface::on_polygon(scene, polygon, point, view)), leaving);
    };
    let outward = sphere.normal(point).as_vec3();
    let material = scene.material(polygon);
    let leaving = outward.dot(view) < 0.0;
    let normal = if leaving { -outward } else { outward };
    let mut surface = Surface { material, polygon, point, normal, view, coords: Vec4::W };
    if is_mapped(scene, material) {
        let stored = sphere_coords(sphere, point);
        surface.polygon = sphere_facet(&scene.geometry, polygon, stored);
        surface.coords =
            texture_coordinates::generated(&scene.geometry, polygon, point).unwrap_or(stored.extend(0.0).extend(1.0));
    }
    (normal_map::apply_silently(scene, surface), leaving)
}

/// Returns whether lighting this material may need texture coordinates or vertex colours.
#[inline]
pub fn is_mapped(scene: &Scene, material: &Material) -> bool {
    material.uses_vertex_colors
        || material.has_maps()
        || scene.code.light().is_some()
        || scene.lights.iter().any(|light| light.projector.is_some())
}

/// Returns the buffers' contents for a pixel of this colour, whose central ray found `hit`.
pub fn sample(scene: &Scene, lens: &Lens, caster: &RayCaster, ray: &Ray, hit: Option<Hit>, color: Rgb) -> PixelSample {
    let Some(Hit { distance, polygon }) = hit else {
        return PixelSample { color, depth: f64::NEG_INFINITY, polygon: None, uv: Vec2::ZERO, work: 0 };
    };
    let point = ray.at(distance);
    let coords = match caster.sphere(polygon) {
        Some(sphere) => texture_coordinates::generated(&scene.geometry, polygon, point)
            .unwrap_or_else(|| sphere_coords(sphere, point).extend(0.0).extend(1.0)),
        None => texture_coordinates::divide_by_q(texture_coordinates::at(scene, polygon, point)),
    };
    PixelSample {
        color,
        depth: lens.to_eye(point).z,
        polygon: Some(polygon),
        uv: coords.truncate().truncate(),
        work: 0,
    }
}

/// Returns longitude and latitude, scaled as the sphere's mesh stores them at its vertices.
fn sphere_coords(sphere: &Sphere, point: DVec3) -> Vec2 {
    let local = sphere.to_object_space(point).as_vec3();
    Vec2::new(local.x.atan2(local.z) / TAU as f32, local.y.clamp(-1.0, 1.0).asin() / PI as f32) + 0.5
}

/// Finds the polygon of a sphere's mesh that contains these coordinates. The mipmap level is measured on that polygon.
fn sphere_facet(geometry: &Geometry, first: PolygonIx, coords: Vec2) -> PolygonIx {
    let polygons = geometry.objects[geometry.object_of(first)].polygons.clone();
    // The faces are stored in rings of equal latitude, from south to north.
    let is_before = |polygon: &crate::scene::geometry::Polygon| {
        let vertices = &geometry.vertices[geometry.faces[polygon.face as usize].vertices.range()];
        let stored = vertices.iter().map(|&vertex| geometry.vertex_coords(vertex));
        let (min, max) = stored.fold((Vec4::MAX, Vec4::MIN), |(min, max), at| (min.min(at), max.max(at)));
        max.y < coords.y || min.y <= coords.y && max.x < coords.x
    };
    let before = geometry.polygons[polygons.start as usize..polygons.end as usize - 1].partition_point(is_before);
    PolygonIx(polygons.start + before as u32)
}
