//! What the tracers share: where rays start and end, and the surface that one has hit.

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

/// Moves every sample a hair right, and less than that down. Top and left edges then own a centre that lies on them,
/// as they do for the rasterisers.
const SAMPLE_BIAS: DVec2 = DVec2::new(1.0 / 8192.0, 1.0 / 524_288.0);

/// Where a sample lies, from its pixel's top left corner.
#[inline]
pub fn sample_offset(scene: &Scene, sample: u32) -> DVec2 {
    let across = scene.options.samples;
    Pixel::new(sample % across, sample / across).center() / f64::from(across) + SAMPLE_BIAS
}

#[inline]
pub fn eye_ray(scene: &Scene, lens: &Lens, pixel: Pixel, sample: u32) -> Ray {
    lens.ray(DVec2::new(pixel.x.into(), pixel.y.into()) + sample_offset(scene, sample))
}

/// The distances along an eye ray that lie between the near and far planes.
#[inline]
pub fn view_range(scene: &Scene, lens: &Lens, ray: &Ray) -> Range<f64> {
    let camera = &scene.camera;
    if camera.near.or(camera.far).is_none() {
        return 0.0..f64::INFINITY;
    }
    let ahead = -lens.eye_from_world.row(2).dot(ray.direction);
    camera.near.map_or(0.0, |near| near / ahead)..camera.far.map_or(f64::INFINITY, |far| far / ahead)
}

/// A ray that starts on a surface ignores what is nearer than this, lest rounding make it meet that surface again.
pub fn ray_epsilon(scene: &Scene) -> f64 {
    let bounds = scene.geometry.bounds;
    let offset = 1e-8 * bounds.radius() + 1e-13 * (bounds.center().length() + scene.camera.eye.length());
    if scene.has_mistake(Mistake::NoRayOffset) { 0.0 } else { offset }
}

/// The point that a ray has hit, and whether the ray is leaving the solid there.
#[inline(always)]
pub fn surface<'a>(
    scene: &'a Scene,
    caster: &RayCaster,
    ray: &Ray,
    Hit { distance, polygon }: Hit,
) -> (Surface<'a>, bool) {
    let (point, view) = (ray.at(distance), -ray.direction.as_vec3());
    let Some(sphere) = caster.sphere(polygon) else {
        let leaving = scene.geometry.plane(polygon).normal.as_vec3().dot(view) < 0.0;
        return (normal_map::apply_silently(scene, Surface::on_polygon(scene, polygon, point, view)), leaving);
    };
    let (outward, material) = (sphere.normal(point).as_vec3(), scene.material(polygon));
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

/// Whether lighting a material looks anything up in an image, or may.
#[inline]
pub fn is_mapped(scene: &Scene, material: &Material) -> bool {
    material.uses_vertex_colors
        || material.has_maps()
        || scene.code.light().is_some()
        || scene.lights.iter().any(|light| light.projector.is_some())
}

/// What the buffers hold for a pixel of this colour, whose central ray found `hit`.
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

/// Longitude and latitude, as the sphere's mesh stores them at its corners.
fn sphere_coords(sphere: &Sphere, point: DVec3) -> Vec2 {
    let own = sphere.to_object_space(point).as_vec3();
    Vec2::new(own.x.atan2(own.z) / TAU as f32, own.y.clamp(-1.0, 1.0).asin() / PI as f32) + 0.5
}

/// The polygon of a sphere's mesh that lies under these coordinates. A mipmap's level is measured on it.
fn sphere_facet(geometry: &Geometry, first: PolygonIx, coords: Vec2) -> PolygonIx {
    let own = geometry.objects[geometry.object_of(first)].polygons.clone();
    // The faces run round each parallel, from the south up.
    let is_before = |polygon: &crate::scene::geometry::Polygon| {
        let corners = &geometry.vertices[geometry.faces[polygon.face as usize].vertices.range()];
        let stored = corners.iter().map(|&corner| geometry.vertex_coords(corner));
        let (least, most) = stored.fold((Vec4::MAX, Vec4::MIN), |(least, most), at| (least.min(at), most.max(at)));
        most.y < coords.y || least.y <= coords.y && most.x < coords.x
    };
    let before = geometry.polygons[own.start as usize..own.end as usize - 1].partition_point(is_before);
    PolygonIx(own.start + before as u32)
}
