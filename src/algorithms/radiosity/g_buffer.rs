//! The G-buffer: which patch each pixel sees, and where on it. It is the only part of radiosity that depends on the
//! camera.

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
    /// Its offset from the middle of its patch's cell, in cells.
    pub offset: Vec3,
    /// The normal here, on the patch's side.
    pub normal: Vec3,
    /// The reflectance and the direct light vary within a patch, and need no solving. They are filled in if the scene
    /// has textures or is lit by lights.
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

/// What every pixel sees.
pub struct GBuffer {
    pub lens: Lens,
    pub polygons: Visibility,
    pub has_detail: bool,
    rows: Vec<Vec<GBufferPixel>>,
}

/// The eye rays along one row of pixels. Each starts in the eye's plane, and its step goes one unit deeper.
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
        let first = at(0.5);
        let second = at(1.5);
        Self { first, per_column: [second[0] - first[0], second[1] - first[1]] }
    }

    /// The start of a column's ray, relative to the eye, and its step.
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
            let screen = Screen::of(&self.scene);
            let has_detail = self.has_detail();
            let polygons = visible(&screen);
            let row = |y| self.g_buffer_row(&screen, &polygons, has_detail, y);
            let rows = (0..self.scene.size.height).into_par_iter().with_max_len(8).map(row).collect();
            Arc::new(GBuffer { lens: screen.lens, polygons, has_detail, rows })
        })
    }

    /// Each stage is a loop of its own, since short loops let the processor overlap the square roots and divisions of
    /// successive pixels.
    fn g_buffer_row(&self, screen: &Screen, polygons: &Visibility, has_detail: bool, y: u32) -> Vec<GBufferPixel> {
        let scene = &*self.scene;
        let mesh = self.mesh();
        let lens = &screen.lens;
        let width = self.scene.size.width;
        let rays = RowRays::new(lens, y);
        let epsilon = 0.02 / lens.scale;
        let mut row = vec![GBufferPixel::NOTHING; width as usize];
        let mut surfaces = Vec::with_capacity(row.len());
        let mut covered = Vec::with_capacity(row.len());
        for (polygon, columns) in polygons.0[(y / BAND) as usize].runs(y, width) {
            let normal = scene.geometry.plane(polygon).normal;
            let height = screen.eye_plane(polygon).1;
            let front = FrontFace::of(scene, polygon);
            for x in columns.clone() {
                let [start, step] = rays.at(x);
                row[x as usize].depth = -((height - normal.dot(start)) / normal.dot(step)).min(lens.far).max(lens.near);
            }
            surfaces.extend(columns.clone().map(|x| {
                let [start, step] = rays.at(x);
                front.at(lens.eye + start - step * row[x as usize].depth)
            }));
            covered.extend(columns);
        }
        for (&x, surface) in covered.iter().zip(&surfaces) {
            let [_, step] = rays.at(x);
            let seen = &mut row[x as usize];
            // The point is moved slightly toward the eye, so that rounding cannot put it under something that stands on
            // its polygon.
            seen.item = mesh.item(surface.polygon, surface.point - step * (epsilon * lens.w(seen.depth)), step);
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
            for (&x, surface) in covered.iter().zip(&surfaces) {
                row[x as usize].reflectance = reflectance_at(scene, surface);
            }
        }
        if self.lighting.direct.is_some() {
            for (&x, direct) in covered.iter().zip(direct_irradiance(scene, mesh, &surfaces)) {
                row[x as usize].direct = direct;
            }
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
