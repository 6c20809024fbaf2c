//! Normal maps, shadow maps, projectors and the environment, for the tuned rasteriser.

use super::{
    screen_gradient::ScreenGradient,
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

/// [`normal_map::slants`], which are the same all over a polygon whose coordinates are linear.
pub fn surface_tangents(input: &RasterInput, polygon: PolygonIx, pixel: Pixel) -> ScreenGradient<6> {
    let geometry = &input.scene.geometry;
    let view = geometry.plane(polygon).normal.as_vec3() * if input.screen.faces_viewer(polygon) { 1.0 } else { -1.0 };
    let surface = Surface::on_polygon(&input.scene, polygon, geometry.position(geometry.vertices_of(polygon)[0]), view);
    let [s, t] =
        normal_map::surface_tangents(&input.scene, &Surface { normal: view, ..surface }).map(Vec3::normalize_or_zero);
    ScreenGradient { pixel, values: [s.x, s.y, s.z, t.x, t.y, t.z], per_column: [0.0; 6], per_row: [0.0; 6] }
}

/// [`normal_map::tilted`] for each lane.
#[inline(always)]
pub fn apply_normal_map<S: Simd>(
    simd: S,
    normal: Vector<S>,
    [along_s, along_t]: [Vector<S>; 2],
    texel: Vector<S>,
) -> Vector<S> {
    let square = multiply_add::<S>(normal, -dot::<S>(along_s, normal), along_s);
    let (tangent @ [x, y, z], [a, b, c]) = (normalize_or::<S>(square, splat(simd, Vec3::ZERO)), normal);
    let bitangent = [b * z - c * y, c * x - a * z, a * y - b * x];
    let handedness = Lanes::<S>::splat(simd, 1.0).copysign(dot::<S>(bitangent, along_t));
    let outward = scale::<S>(normal, texel[2] * 2.0 - 1.0);
    let tilted = multiply_add::<S>(bitangent, (texel[1] * 2.0 - 1.0) * handedness, outward);
    normalize_or::<S>(multiply_add::<S>(tangent, texel[0] * 2.0 - 1.0, tilted), normal)
}

/// For `part` of the run that starts at `first`, the share of each light that gets past its map and its slide.
///
/// A hair decides which texel a point lands in, so the points are the textbook's own, to the last bit.
#[inline(never)]
pub fn light_visibility(
    input: &RasterInput,
    throws: &[Option<SlideProjection>],
    (polygon, plane): (PolygonIx, DepthPlane),
    (first, part): (Pixel, Range<usize>),
    passed: &mut [ChannelRows],
) {
    /// The work is done for this many pixels a stage at a time, so that their divisions overlap.
    const BATCH: usize = 32;
    let (RasterInput { scene, screen, shadows, .. }, material) = (input, input.scene.material(polygon));
    for start in part.clone().step_by(BATCH) {
        let (mut points, batch) = ([DVec3::ZERO; BATCH], start..part.end.min(start + BATCH));
        for (point, pixel) in points.iter_mut().zip(batch.clone().map(|at| Pixel::new(first.x + at as u32, first.y))) {
            *point =
                screen.lens.world_at(pixel.center(), screen.z_on(polygon, pixel.center(), plane.at(pixel).0 as f64));
        }
        for (light, (throw, [red, green, blue])) in throws.iter().zip(&mut *passed).enumerate() {
            let mut shares = [1.0; BATCH];
            shadows.lit_fractions(scene, light, polygon, &points[..batch.len()], &mut shares);
            for (at, (point, share)) in batch.clone().zip(points.iter().zip(shares)) {
                let surface =
                    Surface { material, polygon, point: *point, normal: Vec3::ZERO, view: Vec3::ZERO, coords: Vec4::W };
                let thrown = throw
                    .as_ref()
                    .filter(|_| share > 0.0)
                    .map_or(Rgb::ONE, |throw| throw.transmittance(scene, &surface));
                (red[at], green[at], blue[at]) = (thrown * share).into();
            }
        }
    }
}

/// The way back along a ray that the surface has mirrored.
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

    /// What is seen by rays that come back along these directions.
    #[inline(never)]
    pub fn sample<S: Simd>(&self, simd: S, back: Vector<S>) -> Vector<S> {
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut seen, zero) = (splat(simd, Rgb::ZERO), Lanes::<S>::splat(simd, 0.0));
                let major = back[0].abs().max(back[1].abs()).max(back[2].abs());
                let (mut open, per_major) = (major.simd_gt(0.0), major.recip() * 0.5);
                for (face, reader) in CubeFace::ALL.iter().zip(&self.0) {
                    let here = open & dot::<S>(back, splat(simd, -face.outward)).simd_eq(major);
                    if here.any_true() {
                        let s = dot::<S>(back, splat(simd, -face.axes[0])).mul_add(per_major, 0.5);
                        let t = dot::<S>(back, splat(simd, face.axes[1])).mul_add(per_major, 0.5);
                        let ([r, g, b], _) = reader.read(simd, [s, t, zero]);
                        seen = [here.select(r, seen[0]), here.select(g, seen[1]), here.select(b, seen[2])];
                        open &= !here;
                    }
                }
                seen
            },
        )
    }
}
