//! Flat and Gouraud shading as screen gradients. A vertex is lit once, however many triangles of a band share it.

use super::linear_interpolant::{DirectMappedCache, ScreenGradient};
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

/// Projects and lights a vertex. Returns `None` if it is outside the frustum.
#[inline(always)]
fn light_vertex(input: &RasterInput, polygon: PolygonIx, vertex: FaceVertex, normal: Vec3) -> Option<LitVertex> {
    let scene = &*input.scene;
    let lens = &input.screen.lens;
    let point = input.scene.geometry.position(vertex);
    let material = scene.material(polygon);
    let view = lens.toward_eye(point).as_vec3();
    let eye = lens.to_eye(point);
    let light = channels(LightSum::at(scene, &Surface { material, polygon, point, normal, view, coords: Vec4::W }));
    (input.screen.outcode(eye) == 0).then(|| LitVertex { at: SubpixelPoint::new(lens.project(eye)).point(), light })
}

/// Returns the light across a polygon that covers `pixel`, or `None` if it is Gouraud shaded and clipped.
#[inline(always)]
pub fn light_gradient(
    input: &RasterInput,
    polygon: PolygonIx,
    pixel: Pixel,
    cache: &mut DirectMappedCache<LitVertex>,
) -> Option<ScreenGradient<6>> {
    let scene = &*input.scene;
    let geometry = &*input.scene.geometry;
    let vertices = geometry.vertices_of(polygon);
    if scene.options.shading == Shading::Flat {
        let surface = Surface::shading_point(scene, &input.screen.lens, polygon, geometry.position(vertices[0]));
        return Some(ScreenGradient {
            pixel,
            values: channels(LightSum::at(scene, &surface)),
            per_column: [0.0; 6],
            per_row: [0.0; 6],
        });
    }
    let face_normal =
        geometry.plane(polygon).normal.as_vec3() * if input.screen.faces_viewer(polygon) { 1.0 } else { -1.0 };
    let material = geometry.material_index(polygon);
    let mut lit = |vertex: FaceVertex| {
        if vertex.normal == ABSENT || material >= 1 << 10 || vertex.position.max(vertex.normal) >= 1 << 26 {
            let normal = geometry.vertex_normal(vertex).map_or(face_normal, |normal| normal.normalize_or(face_normal));
            return light_vertex(input, polygon, vertex, normal * normal.dot(face_normal).signum());
        }
        let normal = geometry.normals[vertex.normal as usize];
        let is_flipped = normal.dot(face_normal) < 0.0;
        let key = u64::from(vertex.position)
            | u64::from(vertex.normal) << 26
            | u64::from(material) << 52
            | u64::from(is_flipped) << 62;
        cache
            .get(key, || {
                light_vertex(input, polygon, vertex, if is_flipped { -normal } else { normal }.try_normalize()?)
            })
            .copied()
    };
    let &[a, b, c] = vertices else { return None };
    let a = lit(a)?;
    let b = lit(b)?;
    let c = lit(c)?;
    let ab = b.at - a.at;
    let ac = c.at - a.at;
    let ap = pixel.center() - a.at;
    let per_area = ab.perp_dot(ac).recip();
    // The barycentric weights of b and c give the light at the pixel, and their derivatives give its gradient.
    let blend = |of_b: f64, of_c: f64, of_a: f32| {
        let of_b = (of_b * per_area) as f32;
        let of_c = (of_c * per_area) as f32;
        std::array::from_fn(|i| a.light[i] * of_a + (b.light[i] - a.light[i]) * of_b + (c.light[i] - a.light[i]) * of_c)
    };
    Some(ScreenGradient {
        pixel,
        values: blend(ap.perp_dot(ac), ab.perp_dot(ap), 1.0),
        per_column: blend(ac.y, -ab.y, 0.0),
        per_row: blend(-ac.x, ab.x, 0.0),
    })
}
