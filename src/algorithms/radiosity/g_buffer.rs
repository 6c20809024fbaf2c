//! What each pixel sees of the patches. Only this depends on the camera.

use super::{
    Radiosity,
    mesh::{PatchIx, VisibleItem},
    patch_lighting::{direct_irradiance, reflectance_at},
};
use crate::{
    base::{Pixel, Rgb},
    pipeline::{
        raster::Screen,
        shading::surface_point::FrontFace,
        visibility::{BAND, Visibility, visible},
    },
    scene::Lens,
};
use glam::{DVec2, DVec3, Vec2, Vec3, Vec4Swizzles};
use rayon::prelude::*;
use std::sync::Arc;

/// What one pixel sees.
#[derive(Clone, Copy, Debug)]
pub struct GBufferPixel {
    pub item: VisibleItem,
    pub depth: f64,
    pub uv: Vec2,
    /// Where it is from the middle of its patch's cell, in cells.
    pub offset: Vec3,
    /// The normal here, on the patch's side.
    pub normal: Vec3,
    /// What varies within a patch and needs no solving, if the scene has textures or is lit by lights.
    pub reflectance: Rgb,
    pub direct: Rgb,
}

impl GBufferPixel {
    const NOTHING: Self = Self {
        item: VisibleItem::Nothing,
        depth: f64::NEG_INFINITY,
        uv: Vec2::ZERO,
        offset: Vec3::ZERO,
        normal: Vec3::ZERO,
        reflectance: Rgb::ZERO,
        direct: Rgb::ZERO,
    };
}

/// See the module.
pub struct GBuffer {
    pub lens: Lens,
    pub polygons: Visibility,
    pub has_detail: bool,
    rows: Vec<Vec<GBufferPixel>>,
}

/// The lines of sight along a row. Each goes from its start, on the eye's plane, one unit deeper with every step.
struct RowRays {
    first: [DVec3; 2],
    per_column: [DVec3; 2],
}

impl RowRays {
    fn new(lens: &Lens, y: u32) -> Self {
        let at = |x: f64| {
            let [start, ahead] = [0.0, -1.0].map(|z| lens.unproject(DVec2::new(x, f64::from(y) + 0.5), z));
            [start, ahead - start].map(|seen| lens.eye_from_world.transpose() * seen)
        };
        let (first, second) = (at(0.5), at(1.5));
        Self { first, per_column: [second[0] - first[0], second[1] - first[1]] }
    }

    /// The start, from the eye, and the step.
    #[inline]
    fn at(&self, x: u32) -> [DVec3; 2] {
        [self.first[0] + self.per_column[0] * f64::from(x), self.first[1] + self.per_column[1] * f64::from(x)]
    }
}

impl Radiosity {
    /// Whether the picture has anything finer than patches to show.
    pub(super) fn has_detail(&self) -> bool {
        self.lighting.direct.is_some() || self.scene.materials.iter().any(|material| material.has_varying_color())
    }

    #[inline]
    pub(super) fn g_buffer(&self) -> &Arc<GBuffer> {
        self.g_buffer.get_or_init(|| {
            let (screen, has_detail) = (Screen::of(&self.scene), self.has_detail());
            let polygons = visible(&screen);
            let row = |y| self.g_buffer_row(&screen, &polygons, has_detail, y);
            let rows = (0..self.scene.size.height).into_par_iter().with_max_len(8).map(row).collect();
            Arc::new(GBuffer { lens: screen.lens, polygons, has_detail, rows })
        })
    }

    /// Each step is a loop of its own, since short loops let one pixel's roots and quotients overlap the next one's.
    fn g_buffer_row(&self, screen: &Screen, polygons: &Visibility, has_detail: bool, y: u32) -> Vec<GBufferPixel> {
        let (scene, mesh, lens, width) = (&*self.scene, self.mesh(), &screen.lens, self.scene.size.width);
        let (sights, hair, mut row) =
            (RowRays::new(lens, y), 0.02 / lens.scale, vec![GBufferPixel::NOTHING; width as usize]);
        let (mut surfaces, mut covered) = (Vec::with_capacity(row.len()), Vec::with_capacity(row.len()));
        for (polygon, columns) in polygons.0[(y / BAND) as usize].runs(y, width) {
            let (normal, height) = (scene.geometry.plane(polygon).normal, screen.eye_plane(polygon).1);
            let front = FrontFace::of(scene, polygon);
            for x in columns.clone() {
                let [start, step] = sights.at(x);
                row[x as usize].depth = -((height - normal.dot(start)) / normal.dot(step)).min(lens.far).max(lens.near);
            }
            surfaces.extend(columns.clone().map(|x| {
                let [start, step] = sights.at(x);
                front.at(lens.eye + start - step * row[x as usize].depth)
            }));
            covered.extend(columns);
        }
        for (&x, surface) in covered.iter().zip(&surfaces) {
            let ([_, step], seen) = (sights.at(x), &mut row[x as usize]);
            // A hair toward the eye, lest rounding put the point under something that stands on its polygon.
            seen.item = mesh.item(surface.polygon, surface.point - step * (hair * lens.w(seen.depth)), step);
            seen.uv = surface.coords.xy();
        }
        for (&x, surface) in covered.iter().zip(&mut surfaces) {
            let seen = &mut row[x as usize];
            let VisibleItem::Patch(i) = seen.item else { continue };
            seen.offset = mesh.offset_in_cell(&mesh[i], surface.point).as_vec3();
            seen.normal = surface.normal * 1_f32.copysign(surface.normal.dot(mesh[i].normal));
            if scene.geometry.plane(surface.polygon).normal.as_vec3().dot(mesh[i].normal) < 0.0 {
                // It is the other side of a thin wall that shows.
                *surface = FrontFace::of(scene, mesh[i].centre.polygon).at(surface.point);
            }
        }
        if has_detail {
            covered.iter().zip(&surfaces).for_each(|(&x, it)| row[x as usize].reflectance = reflectance_at(scene, it));
        }
        if self.lighting.direct.is_some() {
            covered
                .iter()
                .zip(direct_irradiance(scene, mesh, &surfaces))
                .for_each(|(&x, direct)| row[x as usize].direct = direct);
        }
        row
    }
}

impl GBuffer {
    #[inline]
    pub fn at(&self, pixel: Pixel) -> &GBufferPixel {
        &self.rows[pixel.y as usize][pixel.x as usize]
    }

    #[inline]
    pub fn item(&self, pixel: Pixel) -> VisibleItem {
        self.at(pixel).item
    }

    #[inline]
    pub fn patch(&self, pixel: Pixel) -> Option<PatchIx> {
        if let VisibleItem::Patch(i) = self.item(pixel) { Some(i) } else { None }
    }
}
