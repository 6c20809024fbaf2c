//! Normal maps: a texel is a direction in the frame that the texture coordinates give the surface.

use super::{LightingStep, Surface, phong::LightingValue, texture_coordinates};
use crate::{
    base::Mistake,
    scene::{Scene, render_options::Shading, texture::Encoding},
    step::{Break, Line, Place, Probe, Silent, SourceFile, this_source, uninterrupted},
};
use glam::{Mat3, Vec3};

pub const SOURCE: SourceFile = this_source!("normal_map.rs");
pub const READ: Line = Line::inner("bump-read", 1);
pub const TRANSFORM: Line = Line::inner("bump-tilt", 1).calling(&SOURCE, "tangent_frame");

/// What a normal map does at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MappedNormal {
    /// The texel, and 2 × that − 1.
    pub texel: Vec3,
    pub local: Vec3,
    /// T, B and N.
    pub frame: Mat3,
}

impl MappedNormal {
    pub fn normal(&self) -> Vec3 {
        (self.frame * self.local).normalize_or(self.frame.z_axis)
    }
}

/// Whether any normal is tilted. Flat and Gouraud shading have none for each pixel.
pub fn is_used(scene: &Scene) -> bool {
    scene.options.shading == Shading::Phong && scene.materials.iter().any(|material| material.normal_map.is_some())
}

/// The direction that a texel stands for, with what it is read as.
pub fn decode_texel(scene: &Scene, read: impl Fn(Encoding) -> Vec3) -> [Vec3; 2] {
    let texel = read(if scene.has_mistake(Mistake::DecodedNormals) { Encoding::Srgb } else { Encoding::Linear });
    let local = 2.0 * texel - 1.0;
    [texel, if scene.has_mistake(Mistake::FlippedGreen) { local.with_y(-local.y) } else { local }]
}

/// The ways along the polygon in which s grows, and t. Seen from behind, a bump is a dent.
pub fn surface_tangents(scene: &Scene, surface: &Surface) -> [Vec3; 2] {
    let (geometry, normal) = (&scene.geometry, surface.normal);
    let (flat, corners) = (geometry.plane(surface.polygon).normal, geometry.vertices_of(surface.polygon));
    let across = corners.iter().map(|&corner| geometry.position(corner).distance(surface.point)).fold(0.0, f64::max);
    let (a, b) = flat.any_orthonormal_pair();
    let [da, db] = [a, b].map(|step| texture_coordinates::change_over(scene, surface, step * across / 8.0).truncate());
    let (a, b, side) = (a.as_vec3(), b.as_vec3(), da.perp_dot(db).signum() * flat.as_vec3().dot(normal).signum());
    [a * db.y - b * da.y, b * da.x - a * db.x].map(|along| along * side)
}

/// T lies along s and B along t, both made square to N.
fn tangent_frame(scene: &Scene, surface: &Surface) -> Mat3 {
    let ([along_s, along_t], normal) = (surface_tangents(scene, surface), surface.normal.normalize_or_zero());
    let tangent = along_s.reject_from_normalized(normal).normalize_or_zero();
    let bitangent = normal.cross(tangent);
    Mat3::from_cols(tangent, bitangent * bitangent.dot(along_t).signum(), normal)
}

/// The surface with the normal that its map gives it, if it has one.
#[inline]
pub fn apply<'a, D: From<LightingStep>>(
    scene: &Scene,
    surface: Surface<'a>,
    place: Place,
    probe: &mut impl Probe<D>,
) -> Result<Surface<'a>, Break> {
    let Some(map) = surface.material.normal_map.as_ref().filter(|_| scene.options.shading == Shading::Phong) else {
        return Ok(surface);
    };
    let found = |tilt| LightingStep(surface.polygon, LightingValue::NormalMap(tilt));
    let frame = tangent_frame(scene, &surface);
    let [texel, local] = decode_texel(scene, |encoding| surface.lookup(scene, map, encoding).value());
    probe.report(&READ, place, found(MappedNormal { texel, local, frame }))?;
    let normal = MappedNormal { texel, local, frame }.normal();
    probe.report(&TRANSFORM, place, found(MappedNormal { texel, local, frame }))?;
    Ok(Surface { normal, ..surface })
}

/// The same, with nobody watching.
#[inline(always)]
pub fn apply_silently<'a>(scene: &Scene, mut surface: Surface<'a>) -> Surface<'a> {
    if surface.material.normal_map.is_some() {
        surface.normal = uninterrupted(apply::<LightingStep>(scene, surface, Place::NOWHERE, &mut Silent)).normal;
    }
    surface
}
