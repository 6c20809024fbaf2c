//! The texture coordinates of a point, and how fast they change from pixel to pixel.

use super::{Surface, texture_filtering::TextureLookup};
use crate::{
    base::Mistake,
    scene::{
        Geometry, PolygonIx, Scene,
        geometry::BarycentricBasis,
        mesh::FaceVertex,
        render_options::{Coordinates, Filter},
        texture::{Encoding, TextureMap},
    },
};
use glam::{DVec3, Vec3, Vec4};
use std::f64::consts::{PI, TAU};

/// Where a polygon's coordinates come from.
#[inline]
pub fn source_of(geometry: &Geometry, polygon: PolygonIx) -> Coordinates {
    geometry.objects[geometry.object_of(polygon)].placement.coordinates
}

/// Whether the coordinates are angles, which are not linear over a polygon and jump at a seam.
pub fn are_angles(origin: Coordinates) -> bool {
    matches!(origin, Coordinates::Cylinder | Coordinates::Sphere)
}

/// The coordinates made from a point's place in its object, whose cube −1..1 goes to 0..1; `None` if they are stored.
#[inline]
pub fn generated(geometry: &Geometry, polygon: PolygonIx, point: DVec3) -> Option<Vec4> {
    let placement = &geometry.objects[geometry.object_of(polygon)].placement;
    if placement.coordinates == Coordinates::Stored {
        return None;
    }
    let own = placement.world_from_object.inverse().transform_point3(point);
    let (boxed, around) = ((own + 1.0) / 2.0, || own.x.atan2(own.z) / TAU + 0.5);
    let coords = match placement.coordinates {
        Coordinates::Plane => boxed.with_z(0.0),
        Coordinates::Cylinder => DVec3::new(around(), boxed.y, 0.0),
        Coordinates::Sphere => DVec3::new(around(), own.y.atan2(own.x.hypot(own.z)) / PI + 0.5, 0.0),
        Coordinates::Solid | Coordinates::Stored => boxed,
    };
    Some(coords.as_vec3().extend(1.0))
}

/// (s, t, p, q) at a point of a polygon's plane, before the divide by q.
pub fn at(scene: &Scene, polygon: PolygonIx, point: DVec3) -> Vec4 {
    let geometry = &scene.geometry;
    generated(geometry, polygon, point).unwrap_or_else(|| geometry.attributes(polygon, point).1)
}

/// (s/q, t/q, p/q, 1).
#[inline]
pub fn divide_by_q(coords: Vec4) -> Vec4 {
    if coords.w == 1.0 || coords.w == 0.0 { coords } else { coords / coords.w }
}

/// A value that is worked out at the corners only, and is linear over each triangle of a fan.
pub fn interpolate_from_vertices(
    geometry: &Geometry,
    polygon: PolygonIx,
    point: DVec3,
    value: impl Fn(FaceVertex) -> Vec4,
) -> Vec4 {
    let corners = geometry.vertices_of(polygon);
    let fan =
        corners[1..].windows(2).map(|pair| BarycentricBasis::new(&geometry.positions, &[corners[0], pair[0], pair[1]]));
    // A triangle with no area gives its first corner all the weight, and holds no point.
    let inside = |basis: &BarycentricBasis| {
        Some(basis.weights(point)).filter(|&w| w != DVec3::X).map_or(-1.0, DVec3::min_element)
    };
    fan.max_by(|a, b| inside(a).total_cmp(&inside(b))).map_or(Vec4::ZERO, |basis| basis.interpolate(point, value))
}

/// The question that (s, t, p) puts to a map.
#[inline]
pub fn lookup<'a>(scene: &Scene, map: &'a TextureMap, encoding: Encoding, at: Vec3) -> TextureLookup<'a> {
    TextureLookup::new(map, encoding, if scene.has_mistake(Mistake::FlippedT) { at.with_y(1.0 - at.y) } else { at })
}

/// How far the surface's point moves for one pixel across the picture, and for one pixel up.
///
/// A point that is seen in a mirror is treated as if the camera looked straight at it.
pub fn pixel_steps(scene: &Scene, surface: &Surface) -> [DVec3; 2] {
    let (lens, normal) = (scene.lens(), scene.geometry.plane(surface.polygon).normal);
    let (sight, width) = (lens.toward_eye(surface.point), lens.w(lens.to_eye(surface.point).z) / lens.scale);
    [0, 1].map(|i| lens.eye_from_world.row(i)).map(|axis| (axis - sight * normal.dot(axis) / normal.dot(sight)) * width)
}

/// How much a surface's own (s, t, p) change over a `step` in its plane, taking the short way round a seam.
pub fn change_over(scene: &Scene, surface: &Surface, step: DVec3) -> Vec3 {
    let [here, there] =
        [surface.point, surface.point + step].map(|point| divide_by_q(at(scene, surface.polygon, point)));
    let change = (there - here).truncate();
    if are_angles(source_of(&scene.geometry, surface.polygon)) {
        change.with_x(change.x - change.x.round())
    } else {
        change
    }
}

/// Gives a mipmapped lookup its level: λ = log₂ of the texels that the pixel's longer side spans.
#[inline]
pub fn with_mipmap_level<'a>(
    scene: &Scene,
    surface: &Surface,
    lookup: TextureLookup<'a>,
    change: impl Fn(DVec3) -> Vec3,
) -> TextureLookup<'a> {
    if lookup.filter != Filter::Mipmap {
        return lookup;
    }
    let size = lookup.image.size.as_vec3();
    let texels = Vec3::select(size.cmpgt(Vec3::ONE), size, Vec3::ZERO);
    let [across, up] = pixel_steps(scene, surface).map(|step| (change(step) * texels).length());
    TextureLookup { level: across.max(up).log2(), ..lookup }
}
