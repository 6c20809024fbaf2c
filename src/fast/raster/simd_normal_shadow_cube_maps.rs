//! Normal maps, shadow maps, projectors and the environment's cube map, for the fast rasteriser.

use super::{
    linear_interpolant::ScreenGradient,
    simd_math::{ChannelRows, Lanes, Vector, dot, multiply_add, normalize_or, scale, splat},
    simd_phong::SimdPoint,
    simd_texture::SimdTexture,
};
use crate::{
    algorithms::raster_common::RasterInput,
    base::{Pixel, Rgb},
    pipeline::{
        raster::DepthPlane,
        shading::{Surface, normal_map, projector::SlideProjection},
    },
    scene::{
        PolygonIx, Scene,
        render_options::{Filter, Wrap},
        texture::CubeFace,
    },
};
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3, Vec4};
use std::ops::Range;

/// Returns [`normal_map::surface_tangents`], which are constant over a polygon whose coordinates are linear.
pub fn surface_tangents(input: &RasterInput, polygon: PolygonIx, pixel: Pixel) -> ScreenGradient<6> {
    let geometry = &input.scene.geometry;
    let view = geometry.plane(polygon).normal.as_vec3() * if input.screen.faces_viewer(polygon) { 1.0 } else { -1.0 };
    let surface = Surface::on_polygon(&input.scene, polygon, geometry.position(geometry.vertices_of(polygon)[0]), view);
    let [s, t] =
        normal_map::surface_tangents(&input.scene, &Surface { normal: view, ..surface }).map(Vec3::normalize_or_zero);
    ScreenGradient { pixel, values: [s.x, s.y, s.z, t.x, t.y, t.z], per_column: [0.0; 6], per_row: [0.0; 6] }
}

/// Does what [`normal_map::apply`] does, for each lane.
#[inline(always)]
pub fn apply_normal_map<S: Simd>(
    simd: S,
    normal: Vector<S>,
    [along_s, along_t]: [Vector<S>; 2],
    texel: Vector<S>,
    normal_scale: f32,
) -> Vector<S> {
    let perpendicular = multiply_add::<S>(normal, -dot::<S>(along_s, normal), along_s);
    let tangent @ [x, y, z] = normalize_or::<S>(perpendicular, splat(simd, Vec3::ZERO));
    let [a, b, c] = normal;
    let bitangent = [b * z - c * y, c * x - a * z, a * y - b * x];
    let handedness = Lanes::<S>::splat(simd, 1.0).copysign(dot::<S>(bitangent, along_t));
    let outward = scale::<S>(normal, texel[2] * 2.0 - 1.0);
    let partial_sum = multiply_add::<S>(bitangent, (texel[1] * 2.0 - 1.0) * normal_scale * handedness, outward);
    normalize_or::<S>(multiply_add::<S>(tangent, (texel[0] * 2.0 - 1.0) * normal_scale, partial_sum), normal)
}

/// Computes the fraction of each light that passes its shadow map and its slide, for `part` of the run at `first`.
///
/// The smallest difference can move a point into another texel, so points are computed exactly as in the textbook code.
#[inline(never)]
pub fn light_visibility(
    input: &RasterInput,
    projectors: &[Option<SlideProjection>],
    (polygon, plane): (PolygonIx, DepthPlane),
    (first, part): (Pixel, Range<usize>),
    visibility: &mut [ChannelRows],
) {
    /// Each stage processes this many pixels before the next, so that their divisions overlap.
    const BATCH: usize = 32;
    let RasterInput { scene, screen, shadows, .. } = input;
    let material = input.scene.material(polygon);
    for start in part.clone().step_by(BATCH) {
        let mut points = [DVec3::ZERO; BATCH];
        let batch = start..part.end.min(start + BATCH);
        for (point, pixel) in points.iter_mut().zip(batch.clone().map(|at| Pixel::new(first.x + at as u32, first.y))) {
            *point =
                screen.lens.world_at(pixel.center(), screen.z_on(polygon, pixel.center(), plane.at(pixel).0 as f64));
        }
        for (light, (projector, [red, green, blue])) in projectors.iter().zip(&mut *visibility).enumerate() {
            let mut lit_fractions = [1.0; BATCH];
            shadows.lit_fractions(scene, light, polygon, &points[..batch.len()], &mut lit_fractions);
            for (at, (point, lit_fraction)) in batch.clone().zip(points.iter().zip(lit_fractions)) {
                let surface =
                    Surface { material, polygon, point: *point, normal: Vec3::ZERO, view: Vec3::ZERO, coords: Vec4::W };
                let transmittance = match projector {
                    Some(projector) if lit_fraction > 0.0 => projector.transmittance(scene, &surface),
                    _ => Rgb::ONE,
                };
                let visible = transmittance * lit_fraction;
                red[at] = visible.x;
                green[at] = visible.y;
                blue[at] = visible.z;
            }
        }
    }
}

/// Returns the reflected ray's direction, reversed so that it points at the surface.
#[inline(always)]
pub fn reflected_view<S: Simd>(point: &SimdPoint<S>) -> Vector<S> {
    multiply_add::<S>(point.normal, dot::<S>(point.view, point.normal) * -2.0, point.view)
}

/// The environment's six faces.
pub struct SimdCubeMap<'a>([SimdTexture<'a>; 6]);

impl<'a> SimdCubeMap<'a> {
    pub fn of(scene: &'a Scene) -> Option<Self> {
        let cube = scene
            .environment
            .as_ref()
            .filter(|cube| cube.filter != Filter::Nearest && cube.faces.iter().all(|face| face.size.z == 1))?;
        Some(Self(
            cube.faces
                .each_ref()
                .map(|image| SimdTexture::new(image, Filter::Linear, [Wrap::Clamp; 3], scene.conventions.gamma)),
        ))
    }

    /// Returns the colours that arrive from the environment along the directions `back`.
    #[inline(never)]
    pub fn sample<S: Simd>(&self, simd: S, back: Vector<S>) -> Vector<S> {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut color = splat(simd, Rgb::ZERO);
                let zero = Lanes::<S>::splat(simd, 0.0);
                let major = back[0].abs().max(back[1].abs()).max(back[2].abs());
                let mut remaining = major.simd_gt(0.0);
                let per_major = major.recip() * 0.5;
                for (face, texture) in CubeFace::ALL.iter().zip(&self.0) {
                    let here = remaining & dot::<S>(back, splat(simd, -face.outward)).simd_eq(major);
                    if here.any_true() {
                        let s = dot::<S>(back, splat(simd, -face.axes[0])).mul_add(per_major, 0.5);
                        let t = dot::<S>(back, splat(simd, face.axes[1])).mul_add(per_major, 0.5);
                        let ([r, g, b], _) = texture.read(simd, [s, t, zero]);
                        color = [here.select(r, color[0]), here.select(g, color[1]), here.select(b, color[2])];
                        remaining &= !here;
                    }
                }
                color
            },
        )
    }
}
