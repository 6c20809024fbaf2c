//! Flat and Gouraud light as ramps. A vertex is lit once, however many triangles of a band share it.

use super::screen_gradient::{DirectMappedCache, ScreenGradient};
use crate::{
    algorithms::raster_common::RasterInput,
    base::Pixel,
    pipeline::{
        raster::SubpixelPoint,
        shading::{LightSum, Surface},
    },
    scene::{
        PolygonIx,
        mesh::{ABSENT, FaceVertex},
        render_options::Shading,
    },
};
use glam::{DVec2, Vec3, Vec4};

/// A vertex on the screen, with its diffuse and specular light.
#[derive(Clone, Copy)]
pub struct LitVertex {
    at: DVec2,
    light: [f32; 6],
}

#[inline(always)]
fn channels(LightSum { diffuse, specular }: LightSum) -> [f32; 6] {
    [diffuse.x, diffuse.y, diffuse.z, specular.x, specular.y, specular.z]
}

/// `None` if it is clipped away.
#[inline(always)]
fn vertex(input: &RasterInput, polygon: PolygonIx, corner: FaceVertex, normal: Vec3) -> Option<LitVertex> {
    let (scene, lens, point) = (&*input.scene, &input.screen.lens, input.scene.geometry.position(corner));
    let (material, view, eye) = (scene.material(polygon), lens.toward_eye(point).as_vec3(), lens.to_eye(point));
    let light = channels(LightSum::at(scene, &Surface { material, polygon, point, normal, view, coords: Vec4::W }));
    (input.screen.outcode(eye) == 0).then(|| LitVertex { at: SubpixelPoint::new(lens.project(eye)).point(), light })
}

/// The light of a polygon that covers `pixel`; `None` under Gouraud shading if it is clipped.
#[inline(always)]
pub fn light_gradient(
    input: &RasterInput,
    polygon: PolygonIx,
    pixel: Pixel,
    recent: &mut DirectMappedCache<LitVertex>,
) -> Option<ScreenGradient<6>> {
    let (scene, geometry) = (&*input.scene, &*input.scene.geometry);
    let corners = geometry.vertices_of(polygon);
    if scene.options.shading == Shading::Flat {
        let surface = Surface::shading_point(scene, &input.screen.lens, polygon, geometry.position(corners[0]));
        return Some(ScreenGradient {
            pixel,
            values: channels(LightSum::at(scene, &surface)),
            per_column: [0.0; 6],
            per_row: [0.0; 6],
        });
    }
    let flat = geometry.plane(polygon).normal.as_vec3() * if input.screen.faces_viewer(polygon) { 1.0 } else { -1.0 };
    let material = geometry.face(polygon).material;
    let mut lit = |corner: FaceVertex| {
        if corner.normal == ABSENT || material >= 1 << 10 || corner.position.max(corner.normal) >= 1 << 26 {
            let own = geometry.vertex_normal(corner).map_or(flat, |normal| normal.normalize_or(flat));
            return vertex(input, polygon, corner, own * own.dot(flat).signum());
        }
        let normal = geometry.normals[corner.normal as usize];
        let is_turned = normal.dot(flat) < 0.0;
        let key = u64::from(corner.position)
            | u64::from(corner.normal) << 26
            | u64::from(material) << 52
            | u64::from(is_turned) << 62;
        recent
            .get(key, || vertex(input, polygon, corner, if is_turned { -normal } else { normal }.try_normalize()?))
            .copied()
    };
    let &[a, b, c] = corners else { return None };
    let (a, b, c) = (lit(a)?, lit(b)?, lit(c)?);
    let (ab, ac, ap) = (b.at - a.at, c.at - a.at, pixel.center() - a.at);
    let per_area = ab.perp_dot(ac).recip();
    // How much of b and of c there is at the pixel, and how that changes with a column and with a row.
    let blend = |of_b: f64, of_c: f64, of_a: f32| {
        let (of_b, of_c) = ((of_b * per_area) as f32, (of_c * per_area) as f32);
        std::array::from_fn(|i| a.light[i] * of_a + (b.light[i] - a.light[i]) * of_b + (c.light[i] - a.light[i]) * of_c)
    };
    Some(ScreenGradient {
        pixel,
        values: blend(ap.perp_dot(ac), ab.perp_dot(ap), 1.0),
        per_column: blend(ac.y, -ab.y, 0.0),
        per_row: blend(-ac.x, ab.x, 0.0),
    })
}
