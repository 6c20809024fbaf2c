//! Normal mapping. Each texel stores a normal in tangent space, the frame that the texture coordinates define.

use super::{LightingStep, Surface, phong::LightingValue, texture_coordinates};
use crate::{
    base::Mistake,
    scene::{Scene, coordinate_sets::CoordinateSet, render_options::Shading, texture::Encoding},
    step::{Break, Line, Place, Probe, Silent, SourceFile, this_source, uninterrupted},
};
use glam::{Mat3, Vec3};

pub const SOURCE: SourceFile = this_source!("normal_map.rs");
pub const READ: Line = Line::inner("bump-read", 1);
pub const TRANSFORM: Line = Line::inner("bump-tilt", 1).calling(&SOURCE, "tangent_frame");

/// The values of normal mapping at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MappedNormal {
    /// The texel, with each channel in 0..=1.
    pub texel: Vec3,
    /// The normal in tangent space, which is 2 × texel − 1.
    pub local: Vec3,
    /// The tangent frame, whose columns are T, B and N.
    pub frame: Mat3,
    /// The material's factor for x and y, which makes the bumps steeper or flatter.
    pub scale: f32,
}

impl MappedNormal {
    /// Returns the normal in tangent space, with its scale applied.
    pub fn scaled(&self) -> Vec3 {
        self.local * Vec3::new(self.scale, self.scale, 1.0)
    }

    /// Returns the mapped normal in world space.
    pub fn normal(&self) -> Vec3 {
        (self.frame * self.scaled()).normalize_or(self.frame.z_axis)
    }
}

/// Returns whether the scene uses normal mapping. Flat and Gouraud shading have no per-pixel normal to change.
pub fn is_used(scene: &Scene) -> bool {
    scene.options.shading == Shading::Phong && scene.materials.iter().any(|material| material.normal_map.is_some())
}

/// Reads a texel with `read`, and returns it together with the tangent-space normal that it encodes.
pub fn decode_texel(scene: &Scene, read: impl Fn(Encoding) -> Vec3) -> [Vec3; 2] {
    let texel = read(if scene.has_mistake(Mistake::DecodedNormals) { Encoding::Srgb } else { Encoding::Linear });
    let local = 2.0 * texel - 1.0;
    [texel, if scene.has_mistake(Mistake::FlippedGreen) { local.with_y(-local.y) } else { local }]
}

/// Returns the directions along the polygon in which the normal map's s and t increase.
///
/// Both are reversed on the back of the polygon, where a bump appears as a dent.
pub fn surface_tangents(scene: &Scene, surface: &Surface) -> [Vec3; 2] {
    let geometry = &scene.geometry;
    let normal = surface.normal;
    let face_normal = geometry.plane(surface.polygon).normal;
    let vertices = geometry.vertices_of(surface.polygon);
    let extent = vertices.iter().map(|&vertex| geometry.position(vertex).distance(surface.point)).fold(0.0, f64::max);
    let (a, b) = face_normal.any_orthonormal_pair();
    let set = surface.material.normal_map.as_ref().map_or(CoordinateSet::Main, |map| map.set);
    let [da, db] =
        [a, b].map(|step| texture_coordinates::change_over(scene, surface, set, step * extent / 8.0).truncate());
    let a = a.as_vec3();
    let b = b.as_vec3();
    let side = da.perp_dot(db).signum() * face_normal.as_vec3().dot(normal).signum();
    [a * db.y - b * da.y, b * da.x - a * db.x].map(|along| along * side)
}

/// Returns the tangent frame: T follows s and B follows t, and both are made perpendicular to N.
fn tangent_frame(scene: &Scene, surface: &Surface) -> Mat3 {
    let [along_s, along_t] = surface_tangents(scene, surface);
    let normal = surface.normal.normalize_or_zero();
    let tangent = along_s.reject_from_normalized(normal).normalize_or_zero();
    let bitangent = normal.cross(tangent);
    Mat3::from_cols(tangent, bitangent * bitangent.dot(along_t).signum(), normal)
}

/// Replaces the surface's normal with the one from its normal map, if it has a normal map.
#[inline]
pub fn apply<'a, D: From<LightingStep>>(
    scene: &Scene,
    surface: Surface<'a>,
    place: Place,
    probe: &mut impl Probe<D>,
) -> Result<Surface<'a>, Break> {
    let (Some(map), Shading::Phong) = (&surface.material.normal_map, scene.options.shading) else {
        return Ok(surface);
    };
    let step = |mapped| LightingStep(surface.polygon, LightingValue::NormalMap(mapped));
    let scale = surface.material.normal_scale;
    let frame = tangent_frame(scene, &surface);
    let [texel, local] = decode_texel(scene, |encoding| surface.lookup(scene, map, encoding).value());
    probe.report(&READ, place, step(MappedNormal { texel, local, frame, scale }))?;
    let normal = MappedNormal { texel, local, frame, scale }.normal();
    probe.report(&TRANSFORM, place, step(MappedNormal { texel, local, frame, scale }))?;
    Ok(Surface { normal, ..surface })
}

/// Does the same as [`apply`], without reporting any steps.
#[inline(always)]
pub fn apply_silently<'a>(scene: &Scene, mut surface: Surface<'a>) -> Surface<'a> {
    if surface.material.normal_map.is_some() {
        surface.normal = uninterrupted(apply::<LightingStep>(scene, surface, Place::NOWHERE, &mut Silent)).normal;
    }
    surface
}
