//! The texture coordinates of a point, and how fast they change from pixel to pixel.

use super::{Surface, texture_filtering::TextureLookup};
use crate::{
    base::Mistake,
    scene::{
        Geometry, PolygonIx, Scene,
        coordinate_sets::CoordinateSet,
        geometry::BarycentricBasis,
        mesh::FaceVertex,
        render_options::{Coordinates, Filter},
        texture::{Encoding, TextureMap},
    },
};
use glam::{DVec3, Vec3, Vec4};
use std::f64::consts::{PI, TAU};

/// Returns whether a polygon's coordinates are stored in its mesh, or else how they are generated.
#[inline]
pub fn source_of(geometry: &Geometry, polygon: PolygonIx) -> Coordinates {
    geometry.objects[geometry.object_of(polygon)].placement.coordinates
}

/// Returns whether the coordinates are angles, which are not linear over a polygon and jump at a seam.
pub fn are_angles(source: Coordinates) -> bool {
    matches!(source, Coordinates::Cylinder | Coordinates::Sphere)
}

/// Generates coordinates from a point's position in object space, mapping the cube −1..1 to 0..1.
///
/// Returns `None` if the object uses the coordinates that are stored in its mesh.
#[inline]
pub fn generated(geometry: &Geometry, polygon: PolygonIx, point: DVec3) -> Option<Vec4> {
    let placement = &geometry.objects[geometry.object_of(polygon)].placement;
    if placement.coordinates == Coordinates::Stored {
        return None;
    }
    let local = placement.world_from_object.inverse().transform_point3(point);
    let in_unit_cube = (local + 1.0) / 2.0;
    let longitude = || local.x.atan2(local.z) / TAU + 0.5;
    let coords = match placement.coordinates {
        Coordinates::Plane => in_unit_cube.with_z(0.0),
        Coordinates::Cylinder => DVec3::new(longitude(), in_unit_cube.y, 0.0),
        Coordinates::Sphere => DVec3::new(longitude(), local.y.atan2(local.x.hypot(local.z)) / PI + 0.5, 0.0),
        Coordinates::Solid | Coordinates::Stored => in_unit_cube,
    };
    Some(coords.as_vec3().extend(1.0))
}

/// Returns (s, t, p, q) at a point of a polygon's plane, before the division by q.
pub fn at(scene: &Scene, polygon: PolygonIx, point: DVec3) -> Vec4 {
    let geometry = &scene.geometry;
    generated(geometry, polygon, point).unwrap_or_else(|| geometry.attributes(polygon, point).1)
}

/// Like [`at`], in any set of coordinates. Generated coordinates replace every set.
#[inline]
pub fn at_in(scene: &Scene, set: CoordinateSet, polygon: PolygonIx, point: DVec3) -> Vec4 {
    if set == CoordinateSet::Main {
        return at(scene, polygon, point);
    }
    let geometry = &scene.geometry;
    let stored = || geometry.basis(polygon).interpolate(point, |vertex| geometry.vertex_coords_in(set, vertex));
    generated(geometry, polygon, point).unwrap_or_else(stored)
}

/// Returns (s/q, t/q, p/q, 1).
#[inline]
pub fn divide_by_q(coords: Vec4) -> Vec4 {
    if coords.w == 1.0 || coords.w == 0.0 { coords } else { coords / coords.w }
}

/// Evaluates `value` at the vertices only, and interpolates it linearly over each triangle of a fan.
pub fn interpolate_from_vertices(
    geometry: &Geometry,
    polygon: PolygonIx,
    point: DVec3,
    value: impl Fn(FaceVertex) -> Vec4,
) -> Vec4 {
    let vertices = geometry.vertices_of(polygon);
    let fan = vertices[1..]
        .windows(2)
        .map(|pair| BarycentricBasis::new(&geometry.positions, &[vertices[0], pair[0], pair[1]]));
    // A degenerate triangle gives all the weight to its first vertex, and must not count as containing the point.
    let inside = |basis: &BarycentricBasis| {
        let weights = basis.weights(point);
        if weights == DVec3::X { -1.0 } else { weights.min_element() }
    };
    fan.max_by(|a, b| inside(a).total_cmp(&inside(b))).map_or(Vec4::ZERO, |basis| basis.interpolate(point, value))
}

/// Returns the lookup in a map at (s, t, p).
#[inline]
pub fn lookup<'a>(scene: &Scene, map: &'a TextureMap, encoding: Encoding, at: Vec3) -> TextureLookup<'a> {
    TextureLookup::new(map, encoding, if scene.has_mistake(Mistake::FlippedT) { at.with_y(1.0 - at.y) } else { at })
}

/// Returns how far the surface's point moves for a step of one pixel across the picture, and of one pixel up.
///
/// A point that is seen in a mirror is treated as if the camera looked straight at it.
pub fn pixel_steps(scene: &Scene, surface: &Surface) -> [DVec3; 2] {
    let lens = scene.lens();
    let normal = scene.geometry.plane(surface.polygon).normal;
    let view = lens.toward_eye(surface.point);
    let width = lens.w(lens.to_eye(surface.point).z) / lens.scale;
    [0, 1].map(|i| lens.eye_from_world.row(i)).map(|axis| (axis - view * normal.dot(axis) / normal.dot(view)) * width)
}

/// Returns how much (s, t, p) change over a `step` in the surface's plane, taking the short way round a seam.
pub fn change_over(scene: &Scene, surface: &Surface, set: CoordinateSet, step: DVec3) -> Vec3 {
    let [here, there] =
        [surface.point, surface.point + step].map(|point| divide_by_q(at_in(scene, set, surface.polygon, point)));
    let change = (there - here).truncate();
    if are_angles(source_of(&scene.geometry, surface.polygon)) {
        change.with_x(change.x - change.x.round())
    } else {
        change
    }
}

/// Sets the level of a mipmapped lookup: λ = log₂ of the number of texels that the pixel's longer side spans.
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
